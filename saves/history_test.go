package saves

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/emu/diskfile"
)

// keptFor lists, in order, the battery saves that the history holds for a reason.
func keptFor(save *Save, reason Reason) (contents []string) {
	for _, kept := range save.History() {
		if kept.Reason == reason {
			contents = append(contents, string(kept.Battery.RAM))
		}
	}
	return contents
}

func TestEachDayKeepsTheSaveFromBeforeItsFirstPlay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newStore(t)
		for day := range 4 {
			time.Sleep(24 * time.Hour)
			startPlaying(t, store, Own).write(t, "erased by the game")
			startPlaying(t, store, Own).write(t, fmt.Sprint("day ", day))
		}
		if kept := keptFor(store.Save(Own, emu.Hash{1}), FirstPlayOfTheDay); !slices.Equal(kept[1:], []string{"day 0", "day 1", "day 2"}) {
			t.Errorf("kept %q", kept)
		}
	})
}

func TestTheHistoryHasWhatWasReplacedAMomentAgo(t *testing.T) {
	store := newStore(t)
	startPlaying(t, store, Own).write(t, "before")
	save := store.Save(Own, emu.Hash{1})
	save.Begin(Start{Slot: ResumeSlot, Reason: StateLoaded, RAM: []byte("the state"), Notify: func(string) {}}).SetRAM([]byte("after"))
	if kept := keptFor(save, StateLoaded); !slices.Equal(kept, []string{"before"}) {
		t.Errorf("kept %q", kept)
	}
}

func TestTwoCopiesLoseNeitherSave(t *testing.T) {
	store := newStore(t)
	startPlaying(t, store, Own).write(t, "before")
	one, two := startPlaying(t, store, Own), startPlaying(t, store, Own)
	for _, round := range []string{"1", "2", "3"} {
		one.write(t, "one "+round)
		time.Sleep(2 * time.Millisecond) // entries are named by the millisecond
		two.write(t, "two "+round)
	}
	kept := keptFor(two.save, OtherProgram)
	if ramIn(t, two.save.BatteryPath()) != "two 3" || !slices.Contains(kept, "one 3") || len(kept) > 2 || len(two.notices) != 1 {
		t.Errorf("kept %q, notices %q", kept, two.notices)
	}
}

func TestManyQuickLoadsDoNotPushOutWhatHoursOfPlayMade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		save := newStore(t).Save(Own, emu.Hash{1})
		// playFor loads a state, plays on from it, and saves as that name.
		playFor := func(length time.Duration, name string) {
			run := save.Begin(Start{Slot: ResumeSlot, Reason: StateLoaded, RAM: []byte("the state"), Notify: func(string) {}})
			time.Sleep(length)
			run.SetRAM([]byte(name))
			if err := save.Flush(); err != nil {
				t.Fatal(err)
			}
		}
		for evening := range 2 {
			for range 5 {
				playFor(10*time.Second, "a try")
			}
			playFor(2*time.Hour, fmt.Sprint("evening ", evening))
			for try := range maxHistory {
				playFor(10*time.Second, fmt.Sprint("try ", try))
			}
			time.Sleep(20 * time.Hour)
		}
		names, _ := save.history.files()
		kept := keptFor(save, StateLoaded)
		if len(names) != maxHistory || !slices.Contains(kept, "evening 0") || !slices.Contains(kept, "evening 1") || kept[len(kept)-alwaysKept] != "try 39" {
			t.Errorf("%d entries: %q", len(names), kept)
		}
	})
}

func TestAClockThatIsSetBackLosesNothingRecent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		save := newStore(t).Save(Own, emu.Hash{1})
		for day := range maxHistory {
			name := entryName{time.Now().AddDate(20, 0, day), FirstPlayOfTheDay}
			mustWrite(t, save.history.path(name, ".sav"), string(encodeBattery([]byte("before the clock was reset"))))
		}
		var want []string
		for load := range alwaysKept + 1 {
			time.Sleep(time.Hour)
			want = append(want, fmt.Sprint("load ", load))
			save.Begin(Start{Slot: ResumeSlot, Reason: StateLoaded, RAM: []byte(want[load]), Notify: func(string) {}})
			if err := save.Flush(); err != nil {
				t.Fatal(err)
			}
		}
		if kept := keptFor(save, StateLoaded); !slices.Equal(kept, want[:alwaysKept]) {
			t.Errorf("kept %q", kept)
		}
	})
}

func TestTheHistoryListsTheCopiesThatTheFirstReleaseMade(t *testing.T) {
	save := newStore(t).Save(Netplay, emu.Hash{1})
	files := map[string]Reason{
		"battery.sav": Latest, "battery.sav.bak": Backup, "earlier/2026-12-25.sav": FirstPlayOfTheDay,
		"battery.sav.replaced-2": Imported, "battery.sav.other-1": OtherProgram,
	}
	for name := range files {
		mustWrite(t, save.path(name), string(encodeBattery([]byte(name))))
	}
	for name, reason := range files {
		if kept := keptFor(save, reason); !slices.Equal(kept, []string{name}) {
			t.Errorf("for %s it lists %q", name, kept)
		}
	}
}

func TestOnlyTheLatestReportsOfEachKindAreKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newStore(t)
		crash, _ := store.WriteReport("crash", "")
		var latest string
		for range maxReports + 5 {
			time.Sleep(time.Second)
			latest, _ = store.WriteReport("desync", "")
		}
		if entries, _ := os.ReadDir(store.Path(reportFolder)); len(entries) != maxReports+1 || diskfile.Modified(crash).IsZero() || diskfile.Modified(latest).IsZero() {
			t.Errorf("the reports are %v", entries)
		}
	})
}
