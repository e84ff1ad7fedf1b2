package play

import (
	"bytes"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/emu/cheat"
	"twoup/saves"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSavingAndLoadingCanBothBeUndone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		expect := func(frames uint32, slot saves.Slot) {
			t.Helper()
			if must(t, rig.LoadSlot(slot)); rig.toy().Core.Frames != frames {
				t.Errorf("%s holds frame %d, want %d", slot, rig.toy().Core.Frames, frames)
			}
		}
		must(t, rig.SaveSlot(3))
		rig.hold(emu.ButtonStart, 9)
		must(t, rig.SaveSlot(3))
		rig.hold(emu.ButtonStart, 10)
		rig.SetPaused(true)
		expect(10, 3)
		expect(20, saves.UndoSlot)
		must(t, rig.Slots().Undo(3))
		expect(1, 3)

		state, err := rig.Slots().Read(3)
		must(t, err)
		if _, err := png.Decode(bytes.NewReader(state.Note().Thumbnail)); err != nil || time.Since(state.Note().SavedAt) > time.Second {
			t.Errorf("saved at %v, thumbnail: %v", state.Note().SavedAt, err)
		}
	})
}

func TestBadSlotLeavesTheGameUntouched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		must(t, rig.SaveSlot(1))
		must(t, os.Truncate(rig.Slots().Path(1), 100))
		rig.hold(emu.ButtonA, 5)
		before := rig.toy().Core
		damaged, empty := rig.LoadSlot(1), rig.LoadSlot(2)
		if !errors.Is(damaged, emu.ErrDamagedState) || !errors.Is(empty, saves.ErrEmptySlot) || rig.toy().Core != before {
			t.Errorf("damaged: %v; empty: %v", damaged, empty)
		}
		must(t, rig.Stop())
		if err := rig.SaveSlot(1); !errors.Is(err, ErrEnded) {
			t.Errorf("after the end: %v", err)
		}
	})
}

func TestResumeNeverUndoesANewerBatterySave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := tempStore(t)
		rig := startToy(t, store)
		rig.hold(emu.ButtonStart, 9)
		must(t, rig.Stop())
		rig = startRig(t, ResumeOffline, toyGame(), store)
		if rig.toy().Core.Frames != 11 || rig.frontend.notices != nil {
			t.Errorf("resumed at frame %d, notices %q", rig.toy().Core.Frames, rig.frontend.notices)
		}

		// A crash leaves the old resume point beside a newer battery save.
		rig.hold(emu.ButtonStart, 5)
		rig.hold(emu.ButtonSelect, 1)
		rig = startRig(t, ResumeOffline, toyGame(), store)
		if toy := rig.toy(); toy.Core.Frames != 1 || toy.CartridgeRAM()[0] != 14 || len(rig.frontend.notices) != 1 {
			t.Errorf("frame %d, count %d, notices %q", toy.Core.Frames, toy.CartridgeRAM()[0], rig.frontend.notices)
		}
	})
}

func TestAnotherEmulatorsSaveIsImportedOnceAsACopy(t *testing.T) {
	for _, name := range []string{"game.srm", "game.SAV", "game.nes.sav"} {
		synctest.Test(t, func(t *testing.T) {
			store, game := tempStore(t), toyGame()
			game.Source = filepath.Join(t.TempDir(), "game.nes")
			theirs := filepath.Join(filepath.Dir(game.Source), name)
			must(t, os.WriteFile(theirs, []byte{40}, 0o600))
			rig := startRig(t, StartOffline, game, store)
			rig.hold(emu.ButtonStart, 2)
			must(t, rig.Stop())
			original, _ := os.ReadFile(theirs)
			count := startRig(t, StartOffline, game, store).toy().CartridgeRAM()[0]
			if count != 42 || !bytes.Equal(original, []byte{40}) || !strings.Contains(strings.Join(rig.frontend.notices, ""), "Imported") {
				t.Errorf("%s: count %d, original %v, notices %q", name, count, original, rig.frontend.notices)
			}
		})
	}
}

func TestScreenshotIsNamedSafelyAfterTheGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, game := tempStore(t), toyGame()
		game.Info.Title = "../up"
		path, err := startRig(t, StartOffline, game, store).Screenshot()
		if _, missing := os.Stat(path); err != nil || missing != nil || filepath.Dir(path) != store.Path("screenshots") {
			t.Errorf("%s: %v, %v", path, err, missing)
		}
	})
}

func TestOnlyEnabledAndReadableCheatsAreActive(t *testing.T) {
	document := toyGame().Cheats(tempStore(t))
	must(t, document.Update(func(list *CheatList) {
		list.Entries = []cheat.Entry{{Name: "lives", Codes: "075A:09", Enabled: true}, {Name: "typo", Codes: "SXIOP", Enabled: true}, {Name: "off", Codes: "SXIOPO"}}
	}))
	list, err := document.Load()
	must(t, err)
	active, problem := list.Active(emu.NES)
	if len(active) != 1 || active[0].Address != 0x075A || problem == nil || !strings.Contains(problem.Error(), "typo") {
		t.Errorf("%+v, %v", active, problem)
	}
}
