package play

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/emu/romfile"
	"twoup/saves"
)

// SaveExtensions are those of other emulators' battery saves.
func SaveExtensions() []string { return []string{"srm", "sav"} }

// FoundSave is a battery save from elsewhere, which can become the player's own.
type FoundSave struct {
	saves.External
	// Name says which it is: its file's name, or the earlier version that it is from.
	Name string
	// Caution is a sentence on why it may not fit the game, or empty.
	Caution string

	save *saves.Save
	// ram is the save at the game's size.
	ram []byte
	// needsConsent says that it is not imported unasked, even into a game that has no save.
	needsConsent bool
}

// ReadSave reads any emulator's battery save for a game.
func ReadSave(store *saves.Store, game *Game, path string) (*FoundSave, error) {
	if !game.Info.Battery {
		return nil, errNoBattery
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	external, err := saves.ReadExternal(path)
	if err != nil {
		return nil, err
	}
	if slices.Contains(romfile.Extensions(), romfile.Extension(path)) && isROM(external.RAM) {
		return nil, fmt.Errorf("%s is a game, not a save", filepath.Base(path))
	}
	console, err := game.Boot(emu.Config{})
	if err == nil {
		err = InsertSave(console, external.RAM)
	}
	if err == nil && game.Info.DiskSides == 0 && game.savesInROM() && len(external.RAM) != len(console.CartridgeRAM()) {
		err = errors.New("this game's save is a whole copy of its flash chip, and the file is not")
	}
	if err != nil {
		return nil, fmt.Errorf("%s does not fit: %w", filepath.Base(path), err)
	}
	found := &FoundSave{External: external, Name: filepath.Base(path), save: store.Save(saves.Own, game.Info.SHA256), ram: console.CartridgeRAM()}
	if game.Info.DiskSides == 0 { // InsertSave has checked that disks are this game's
		found.Caution = sizeCaution(external.RAM, len(found.ram))
	}
	return found, nil
}

// savesInROM reports whether the game saves by rewriting its own flash chip or disk.
func (g *Game) savesInROM() bool {
	blank := g.blankRAM()
	return len(blank) > 0 && bytes.Count(blank, blank[:1]) != len(blank)
}

// Import makes a copy of the save the player's own, in a game that is not running.
// The progress that it replaces goes to the history.
func (f *FoundSave) Import() error { return f.save.Import(f.External, f.ram) }

// Decline keeps a copy of the save in the history, and stops FindSave from finding it
// until it changes.
func (f *FoundSave) Decline() error { return f.save.Decline(f.External) }

// FindSave looks for progress that the player should be asked about before a game
// starts: the newest of the saves beside the ROM and in the save folder that
// has changed, or the save of an earlier version. It gives nil if there is none, or
// if starting the game imports it unasked. own is the save that it would replace.
func FindSave(store *saves.Store, game *Game, notify func(string)) (found *FoundSave, own saves.Battery) {
	if !game.Info.Battery {
		return nil, own
	}
	own, err := ownBattery(store, game, notify)
	if err != nil {
		return nil, own // starting the game reports it
	}
	if found = newestSave(store, game, own, func(error) {}); found != nil && own.RAM == nil && !found.needsConsent {
		return nil, own
	}
	return found, own
}

func newestSave(store *saves.Store, game *Game, own saves.Battery, unreadable func(error)) (newest *FoundSave) {
	folder, _ := SaveFolderFile(store).Load() // the settings screen reports a damaged file
	beside := game.savesIn(game.romFolder())
	for _, path := range slices.Concat(beside, folder.savesOf(game)) {
		found, err := ReadSave(store, game, path)
		if err != nil {
			unreadable(err)
		} else if !bytes.Equal(found.ram, own.RAM) && found.save.IsNews(found.External, own) && (newest == nil || found.SavedAt.After(newest.SavedAt)) {
			// In a folder for all games, another console's game may have the same name.
			newest, found.needsConsent = found, found.Caution != "" && !slices.Contains(beside, path)
		}
	}
	if own.RAM != nil {
		return newest
	}
	// A save beside the ROM may be the one that an earlier version started from, long ago.
	if earlier := earlierVersionsSave(store, game); earlier != nil && (newest == nil || earlier.outdates(newest)) {
		return earlier
	}
	return newest
}

// outdates reports whether f is the later of two saves, and has not been declined.
func (f *FoundSave) outdates(other *FoundSave) bool {
	return f.save.IsNews(f.External, saves.Battery{RAM: other.ram, SavedAt: other.SavedAt})
}

// importFirstSave gives the RAM that a game with no save starts with, or nil.
func importFirstSave(store *saves.Store, game *Game, notify func(string)) []byte {
	found := newestSave(store, game, saves.Battery{}, func(err error) { notify(plaintext.Sentence(err.Error())) })
	if found == nil || found.needsConsent {
		return nil
	}
	_ = found.Import() // if this fails, the run writes the same RAM and reports that
	notify("Imported a copy of " + found.Name + ".")
	if found.Caution != "" {
		notify(found.Caution)
	}
	return found.ram
}
