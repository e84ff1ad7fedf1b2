package play

import (
	"fmt"
	"slices"

	"twoup/emu"
	"twoup/emu/cheat"
	"twoup/emu/diskfile"
	"twoup/emu/romfile"
	"twoup/saves"
)

// CheatExtension is that of other emulators' cheat files.
const CheatExtension = "cht"

// CheatList is a game's cheats.
type CheatList struct {
	Entries []cheat.Entry `toml:"cheat"`
}

// Cheats is the file in which a game's cheats are kept, beside its saves. Until
// the player changes them, they are those of another emulator's file beside the ROM.
func (g *Game) Cheats(store *saves.Store) saves.Document[CheatList] {
	const name = "cheats.toml"
	return saves.NewGameDocument(store, g.Info.SHA256, name, func() (list CheatList) {
		if g.Source == "" || store.HasGameFile(g.Info.SHA256, name) {
			return list
		}
		for _, rom := range (gameFile{name: g.Source, onDisk: true}).namesFor(g.entry) {
			if path := romfile.Beside(rom, CheatExtension); path != "" && list.Entries == nil {
				list.Entries, _ = g.ReadCheats(path) // it may be another console's, and importing it says what is wrong
			}
		}
		return list
	})
}

// ReadCheats reads another emulator's cheat file.
func (g *Game) ReadCheats(path string) ([]cheat.Entry, error) {
	file, err := diskfile.Read(path, cheat.MaxFileSize)
	if err != nil {
		return nil, err
	}
	entries, err := cheat.ParseFile(g.Info.System, file)
	if err != nil {
		return nil, diskfile.Error("import", path, err)
	}
	return entries, nil
}

// Missing gives those of the entries that the list does not have yet.
func (l CheatList) Missing(entries []cheat.Entry) []cheat.Entry {
	has := map[[2]string]bool{}
	for _, entry := range l.Entries {
		has[[2]string{entry.Name, entry.Codes}] = true
	}
	return slices.DeleteFunc(slices.Clone(entries), func(entry cheat.Entry) bool { return has[[2]string{entry.Name, entry.Codes}] })
}

// Active gives the enabled entries for emu.Config. One that cannot be read is
// left out, and named in the error.
func (l CheatList) Active(system emu.System) (active []emu.Cheat, problem error) {
	for _, entry := range l.Entries {
		if !entry.Enabled {
			continue
		}
		cheats, err := cheat.Parse(system, entry.Codes)
		if err == nil && len(active)+len(cheats) > cheat.MaxCodes {
			cheats, err = nil, fmt.Errorf("only %d codes can be on at once", cheat.MaxCodes)
		}
		if err != nil {
			problem = fmt.Errorf("the cheat %.40q is left out: %w", entry.Name, err)
		}
		active = append(active, cheats...)
	}
	return active, problem
}
