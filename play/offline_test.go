package play

import (
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/saves"
)

// fakeFrontend holds a pad, and counts what it is given.
type fakeFrontend struct {
	mu           sync.Mutex
	pad          emu.Buttons
	shown, heard int
	sampleRate   int
	pixel        emu.Pixel
	notices      []string
}

func (f *fakeFrontend) with(action func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	action()
}

func (f *fakeFrontend) Input() (input emu.Input) {
	f.with(func() { input.Ports[0] = emu.PortInput(f.pad) })
	return input
}
func (f *fakeFrontend) Show(picture emu.Picture) {
	f.with(func() { f.shown, f.pixel = f.shown+1, picture.Pixels[0] })
}
func (f *fakeFrontend) Play(_ []int16, rate int) {
	f.with(func() { f.heard, f.sampleRate = f.heard+1, rate })
}
func (f *fakeFrontend) Refresh() (time.Time, time.Duration) { return time.Time{}, 0 }
func (f *fakeFrontend) Notify(text string)                  { f.with(func() { f.notices = append(f.notices, text) }) }

// fragileToy wrecks its cartridge RAM and panics when Select is pressed.
type fragileToy struct{ *emutest.Toy }

func (c fragileToy) Step(in emu.Input, visibility emu.Visibility) {
	if in.Ports[0].Buttons()&emu.ButtonSelect != 0 {
		c.CartridgeRAM()[0] = 0xEE
		panic("a bug in the core")
	}
	c.Toy.Step(in, visibility)
}

// offlineRig plays a Toy, which counts Start in its first byte of cartridge RAM.
// It needs a synctest bubble.
type offlineRig struct {
	*Offline
	frontend *fakeFrontend
}

// console is the running one, for a look between frames.
func (r *offlineRig) console() (console emu.Console) {
	r.do(func(l *offlineLoop) { console = l.console })
	synctest.Wait()
	return console
}

func (r *offlineRig) toy() *emutest.Toy { return r.console().(fragileToy).Toy }

func tempStore(t *testing.T) *saves.Store {
	t.Helper()
	store, err := saves.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func toyGame() *Game {
	return &Game{Info: emutest.NewToy("toy").Info(), core: &core{
		boot:    func([]byte, emu.Config) (emu.Console, error) { return fragileToy{emutest.NewToy("toy")}, nil },
		builtin: func() []byte { return nil },
	}}
}

func startToy(t *testing.T, store *saves.Store) *offlineRig {
	t.Helper()
	return startRig(t, StartOffline, toyGame(), store)
}

func startRig(t *testing.T, start func(*Game, emu.Config, *saves.Store, Frontend) (*Offline, error), game *Game, store *saves.Store) *offlineRig {
	t.Helper()
	rig := &offlineRig{frontend: &fakeFrontend{}}
	var err error
	if rig.Offline, err = start(game, emu.Config{}, store, rig.frontend); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = rig.Stop() })
	// Frame 0 runs at once; from here the test acts half-way between frames.
	time.Sleep(game.Info.FrameRate.Period() / 2)
	return rig
}

// hold keeps buttons down for the time of some frames.
func (r *offlineRig) hold(buttons emu.Buttons, frames int) {
	// On the loop's goroutine, so that all the test has read so far is ordered before the frames.
	r.do(func(*offlineLoop) { r.frontend.pad = buttons })
	time.Sleep(time.Duration(frames) * r.game.Info.FrameRate.Period())
	synctest.Wait()
}

func (r *offlineRig) savedCount() int {
	return countOnDisk(r.store, saves.Own, r.game)
}

// countOnDisk is the first byte of a battery file, or -1 if there is none.
func countOnDisk(store *saves.Store, owner saves.Owner, game *Game) int {
	ram, err := saves.ReadCartridgeRAM(store.Save(owner, game.Info.SHA256).BatteryPath())
	if err != nil {
		return -1
	}
	return int(ram[0])
}

func TestOfflineKeepsTheConsolesTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.hold(0, 599)
		rig.SetPaused(true)
		must(t, rig.Reset())
		rig.hold(0, 600)
		if f := rig.frontend; f.shown != 600 || f.heard != 600 || rig.toy().Core.Resets != 0 {
			t.Errorf("ten seconds and a pause showed %d frames and played %d", f.shown, f.heard)
		}
		rig.SetPaused(false)
		rig.hold(0, 10)
		if rig.frontend.shown != 611 || rig.toy().Core.Resets != 1 {
			t.Errorf("after the pause: %d frames, %d resets", rig.frontend.shown, rig.toy().Core.Resets)
		}
	})
}

func TestBatteryIsSavedWithinTwoSecondsAndOnStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := tempStore(t)
		rig := startToy(t, store)
		if rig.hold(0, 200); rig.savedCount() != -1 {
			t.Error("RAM that never changed was written")
		}
		rig.hold(emu.ButtonStart, 3)
		if rig.hold(0, 117); rig.savedCount() != 3 {
			t.Errorf("after two seconds the save holds %d", rig.savedCount())
		}
		rig.hold(emu.ButtonStart, 1)
		if err := rig.Stop(); err != nil || startToy(t, store).toy().CartridgeRAM()[0] != 4 {
			t.Errorf("Stop gave %v, and the save holds %d", err, rig.savedCount())
		}
	})
}

func TestPlayGoesOnWhileSavingFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := tempStore(t)
		if err := os.WriteFile(store.Path("saves"), nil, 0o600); err != nil { // a file where the folder should be
			t.Fatal(err)
		}
		rig := startToy(t, store)
		rig.hold(emu.ButtonStart, 2)
		rig.hold(0, 300)
		if notices := rig.frontend.notices; len(notices) != 1 || !strings.Contains(notices[0], "not saved") || rig.frontend.shown != 303 {
			t.Fatalf("%d frames, notices %q", rig.frontend.shown, notices)
		}
		os.Remove(store.Path("saves"))
		if rig.hold(0, 120); rig.savedCount() != 2 || len(rig.frontend.notices) != 2 {
			t.Errorf("once it could, it saved %d; notices %q", rig.savedCount(), rig.frontend.notices)
		}
	})
}

func TestPanicInACoreEndsTheGameAndKeepsTheSave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.hold(emu.ButtonStart, 5)
		rig.hold(emu.ButtonSelect, 1)
		<-rig.Done()
		crash, ok := errors.AsType[*CrashError](rig.Err())
		if !ok || rig.savedCount() != 5 {
			t.Fatalf("error %v, save %d", rig.Err(), rig.savedCount())
		}
		if report, _ := os.ReadFile(crash.Report); !strings.Contains(string(report), "fragileToy.Step") {
			t.Errorf("the report does not say where:\n%s", report)
		}
	})
}

func TestOfflineFrameAllocatesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.KeepHistory(true)
		_ = rig.SetRunAhead(2)
		rig.hold(emu.ButtonStart, 1)
		rig.do(func(l *offlineLoop) {
			if allocations := testing.AllocsPerRun(100, l.tick); allocations != 0 {
				t.Errorf("%v allocations a frame", allocations)
			}
		})
	})
}

func TestInsertSaveTakesAnySizeThatASaveComesIn(t *testing.T) {
	whole := "0123456789abcdef0123456789ABCDEF"
	for saved, want := range map[string]struct{ fits, caution bool }{
		"short": {true, true}, whole: {true, false}, whole + "\xFF\xFF": {true, false}, whole + whole + whole: {true, false},
		whole + "leftovers": {true, true}, strings.Repeat(whole, 1<<15): {false, false},
	} {
		toy := emutest.NewToy("toy")
		err, caution := InsertSave(toy, []byte(saved)), sizeCaution([]byte(saved), len(whole))
		if (err == nil) != want.fits || (toy.CartridgeRAM()[0] == saved[0]) != want.fits || (caution != "") != want.caution {
			t.Errorf("%.50q gave %v, and the caution %q", saved, err, caution)
		}
	}
}
