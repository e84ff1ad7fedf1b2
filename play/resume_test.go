package play

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/saves"
)

// afterAKill is a copy of a data folder, which nothing that the program writes as it closes reaches.
func afterAKill(t *testing.T, store *saves.Store) *saves.Store {
	t.Helper()
	from, survivor := store.Path(), tempStore(t)
	must(t, os.CopyFS(survivor.Path(), os.DirFS(from)))
	must(t, filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return os.Chtimes(survivor.Path(path[len(from):]), time.Time{}, info.ModTime())
	}))
	return survivor
}

func TestAKillCostsAtMostHalfAMinute(t *testing.T) {
	for name, buttons := range map[string]emu.Buttons{"a game that never saves": 0, "a game that works in its battery RAM": emu.ButtonStart} {
		synctest.Test(t, func(t *testing.T) {
			rig := startToy(t, tempStore(t))
			rig.hold(buttons, 50*60)
			store := afterAKill(t, rig.store)
			moment, ok := ResumePoint(store, rig.game.Info.SHA256)
			lastSave := countOnDisk(store, saves.Own, rig.game)
			again := startRig(t, ResumeOffline, toyGame(), store)
			if frames := again.toy().Core.Frames; frames < 30*60 || !ok || moment.Picture == nil || time.Since(moment.At) > resumeInterval {
				t.Errorf("%s continued at frame %d, from %+v", name, frames, moment)
			}
			must(t, again.Stop())
			if buttons != 0 && !slices.ContainsFunc(History(store, rig.game), func(e HistoryEntry) bool { return int(e.ram[0]) == lastSave }) {
				t.Errorf("%s lost its last save", name)
			}
		})
	}
}

func TestAKillSoonAfterTheGameSavedKeepsThatSaveAndThePlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.hold(0, 600)
		rig.hold(emu.ButtonStart, 3)
		rig.hold(0, 90)
		again := startRig(t, ResumeOffline, toyGame(), afterAKill(t, rig.store))
		if toy := again.toy(); toy.Core.Frames < 600 || toy.CartridgeRAM()[0] != 3 || again.frontend.notices != nil {
			t.Errorf("frame %d, count %d, notices %q", toy.Core.Frames, toy.CartridgeRAM()[0], again.frontend.notices)
		}
	})
}

func TestASaveCopiedInByHandWinsOverTheResumePoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.hold(emu.ButtonStart, 200)
		store := afterAKill(t, rig.store)
		writeNow(t, store.Save(saves.Own, rig.game.Info.SHA256).BatteryPath(), rig.game.fitSave([]byte{77}))
		again := startRig(t, ResumeOffline, toyGame(), store)
		if count, notices := again.toy().CartridgeRAM()[0], strings.Join(again.frontend.notices, " "); count != 77 || strings.Contains(notices, "damaged") {
			t.Errorf("count %d, notices %q", count, notices)
		}
	})
}

func TestADamagedSaveGivesWayToAWholeResumePoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, game := tempStore(t), toyOnDisk(t)
		playCount(t, store, game, 10)
		playCount(t, store, game, 50)
		want, path := countOnDisk(store, saves.Own, game), store.Save(saves.Own, game.Info.SHA256).BatteryPath()
		writeNow(t, path, []byte{})
		offerFor(store, game) // as the window does before it starts a game
		rig := startRig(t, ResumeOffline, game, store)
		if got := int(rig.toy().CartridgeRAM()[0]); got != want {
			t.Errorf("began with %d, want %d: %q", got, want, rig.frontend.notices)
		}
		if must(t, rig.Stop()); countOnDisk(store, saves.Own, game) != want {
			t.Error("the battery save is still the backup")
		}
	})
}

func TestRewindingPastASaveKeepsItInTheHistory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.KeepHistory(true)
		rig.hold(0, 60)
		rig.hold(emu.ButtonStart, 9)
		rig.SetRewinding(true)
		rig.hold(0, 120)
		must(t, rig.Stop())
		if history := History(rig.store, rig.game); rig.savedCount() != 0 || history[0].Reason != saves.Rewound || history[0].ram[0] != 9 {
			t.Errorf("the save counts %d, and the history is %+v", rig.savedCount(), history)
		}
	})
}

func TestAMatchKeepsTheMomentBeforeAReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, guest := newSide(t, toyGame()), newSide(t, toyGame())
		meet(host, guest, HostOptions{}, Automation{})
		time.Sleep(10 * time.Second)
		host.Reset()
		time.Sleep(3 * time.Second)
		history := History(host.store, host.game)
		entry := history[max(0, slices.IndexFunc(history, func(e HistoryEntry) bool { return e.Reason == saves.Reset }))]
		console, err := host.game.BootState(emu.Config{}, entry.state)
		must(t, err)
		if core := console.(fragileToy).Core; entry.Reason != saves.Reset || core.Resets != 0 || core.Frames < 9*60 {
			t.Errorf("kept %+v, for %q", core, entry.Reason)
		}
	})
}

func TestAReleasesResumePointIsNotTakenForOneThatWasCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := tempStore(t)
		must(t, os.CopyFS(store.Path(), os.DirFS("../testdata/formats/1/data")))
		game, err := Load("../testdata/formats/1/game.nes", LoadOptions{})
		must(t, err)
		slots := store.Slots(saves.Own, game.Info.SHA256)
		must(t, os.Remove(store.Save(saves.Own, game.Info.SHA256).BatteryPath()))
		must(t, os.Rename(slots.Path(1), slots.Path(saves.ResumeSlot)))
		rig := startRig(t, ResumeOffline, game, store)
		rig.hold(0, 3)
		must(t, rig.Stop())
		if history := History(store, game); len(history) != 1 || history[0].Reason != saves.FirstPlayOfTheDay {
			t.Errorf("the history is %+v", history)
		}
	})
}
