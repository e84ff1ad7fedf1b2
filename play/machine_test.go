package play

import (
	"bytes"
	"testing"

	"twoup/emu"
)

// corrected is the game as a database might later describe it.
func corrected(game *Game, correct func(*emu.Info)) *Game {
	later := *game
	correct(&later.Info)
	return &later
}

func TestStatesOutliveCorrectionsOfTheMachine(t *testing.T) {
	for _, tc := range []struct {
		name, source string
		correct      func(*emu.Info)
		// gains says that the state runs on the corrected board, and not on its own.
		gains bool
	}{
		{"mirroring", "builtin:nes", func(i *emu.Info) { i.Resolved.Vertical = !i.Resolved.Vertical }, true},
		{"more RAM", "builtin:snes", func(i *emu.Info) { i.Resolved.RAMSize *= 2 }, true},
		{"region", "builtin:snes", func(i *emu.Info) { i.Region = emu.PAL }, true},
		{"no RAM", "builtin:nes", func(i *emu.Info) { i.Resolved.RAMSize, i.Resolved.BatteryRAMSize = 0, 0 }, false},
		{"mapper", "builtin:nes", func(i *emu.Info) { i.Resolved.Mapper = 4 }, false},
	} {
		game, err := Load(tc.source, LoadOptions{})
		must(t, err)
		saved := playedFor(t, game, 10)
		saved.CartridgeRAM()[100] = 0x5A
		later := corrected(game, tc.correct)

		// The release's states do not name their board.
		for _, from := range []emu.Console{saved, unnamedBoard{saved}} {
			console, err := later.BootState(emu.Config{}, emu.NewStateFile(from, saved.State().Save(nil), emu.StateNote{}))
			if err != nil {
				t.Fatalf("%s: %v", tc.name, err)
			}
			want := map[bool]*Game{true: later, false: game}[tc.gains].Info.Resolved
			if got := console.Machine(); got.Board != want || got.Region != game.Info.Region {
				t.Errorf("%s: the state runs on %+v", tc.name, got)
			}
			if !bytes.Equal(console.WorkRAM(), saved.WorkRAM()) || !bytes.HasPrefix(console.CartridgeRAM(), saved.CartridgeRAM()) {
				t.Errorf("%s: the state lost some of its RAM", tc.name)
			}
		}
	}
}

type unnamedBoard struct{ emu.Console }

func (unnamedBoard) Machine() emu.Machine { return emu.Machine{} }
