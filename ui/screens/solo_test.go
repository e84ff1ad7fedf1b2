package screens_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"twoup/ui/input"
	"twoup/ui/shell"
	"twoup/ui/window"

	"twoup/emu"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/solo"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func counter(t *testing.T, device widget.Device) *uitest.Window {
	t.Helper()
	return uitest.Headless(t, uitest.Options{Device: device, ROM: uitest.Counter(t)})
}

// standsStill reports whether the game shows nothing new for several frames' time.
func standsStill(w *uitest.Window) bool {
	w.Step()
	w.Step()
	before, until := w.View().Frames, time.Now().Add(100*time.Millisecond)
	w.Await("a moment", func() bool { return time.Now().After(until) })
	return w.View().Frames == before
}

func TestStatesAreSavedAndLoadedFromTheMenu(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		w := counter(t, device)
		w.ScoreOwn()
		w.OpenMenu()
		w.Choose("Save state", "Slot 10")
		w.AwaitText("Slot 10 saved")
		w.ScoreOwn()
		w.OpenMenu()
		w.Choose("Load state", "Slot 10")
		w.AwaitCount(1)
		w.OpenMenu()
		w.Choose("Load state", "Undo load")
		w.AwaitCount(2)
	})
}

func TestUndoTakesBackAQuickSaveOrLoad(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.Press("f8")
	w.AwaitText("Quick slot is empty")
	for range 2 {
		w.ScoreOwn()
		w.Press("f5")
		w.AwaitText("Quick slot saved")
		w.Press("f7")
		w.AwaitText("Slot 1: empty")
		w.Press("f6")
	}
	w.ScoreOwn()
	w.Press("f9")
	w.Press("f8")
	w.AwaitCount(1)
	w.Press("f9")
	w.AwaitCount(3)
}

func TestADamagedStateIsRefusedAndPlayGoesOn(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.ScoreOwn()
	w.Shell().Screens.Drop(uitest.WriteFile(t, t.TempDir(), "bad.state", []byte("not a state")))
	w.AwaitText("is not a twoup state")
	if w.ScoreOwn(); w.Count() != 2 {
		t.Errorf("the count is %d", w.Count())
	}
}

func TestLosingTheFocusNeverUndoesThePlayersPause(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.SetFocused(false)
	w.AwaitFrames(5) // by default the game plays on
	w.Shell().Settings.Play.PauseUnfocused = true
	w.Await("the game to pause in the background", func() bool { return standsStill(w) })
	w.SetFocused(true)
	w.AwaitFrames(5)
	w.Press("p")
	w.SetFocused(false)
	if w.SetFocused(true); !standsStill(w) || !w.Shows("Paused") {
		t.Error("the focus ended the player's pause")
	}
	before := w.View().Frames
	w.Press("period")
	if w.Await("a frame", func() bool { return w.View().Frames > before }); !standsStill(w) || w.View().Frames != before+1 {
		t.Errorf("one advance showed %d frames", w.View().Frames-before)
	}
}

func TestThePressThatClosesTheMenuDoesNotReachTheGame(t *testing.T) {
	w := counter(t, widget.Gamepad)
	w.AwaitFrames(5)
	w.OpenMenu()
	w.HoldPad(uitest.StandardPad, "east") // Back in a menu, and A in the game
	if w.AwaitFrames(10); w.Count() != 0 {
		t.Error("the game saw the press")
	}
}

func TestCheatsApplyAtOnceAndAreKept(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		w := counter(t, device)
		w.OpenMenu()
		w.Choose("Cheats", "Add a cheat")
		w.Fill("Codes", "c043:24") // the first of the eight hues becomes the fourth
		w.Choose("Keep")
		w.Back()
		w.Back()
		w.AwaitCount(3)
		w.Close()
		again := uitest.Headless(t, w.Options)
		again.AwaitCount(3)
		again.OpenMenu()
		again.Choose("Cheats", "Cheat")
		again.Back()
		again.Back()
		again.AwaitCount(0)
	})
}

func TestADroppedPatchRestartsTheGameAndCanBeTakenOff(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.AwaitCount(0)
	w.Shell().Screens.Drop(uitest.WriteFile(t, t.TempDir(), "hue.ips", []byte("PATCH\x00\x00\x53\x00\x01\x26EOF")))
	w.AwaitCount(5)
	w.OpenMenu()
	w.Choose("This game", "Play without the patch")
	w.AwaitCount(0)
}

// spy passes every frame's input to a function first.
type spy struct {
	emu.Console
	see func(emu.Console, emu.Input)
}

func (s spy) Step(in emu.Input, visibility emu.Visibility) {
	s.see(s.Console, in)
	s.Console.Step(in, visibility)
}

func playSpied(t *testing.T, see func(emu.Console, emu.Input)) (*uitest.Window, *play.Game) {
	t.Helper()
	game, err := play.Load(uitest.Counter(t), play.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	w := uitest.Headless(t, uitest.Options{})
	solo.Play(w.Shell(), game.Wrapped(func(console emu.Console) emu.Console { return spy{console, see} }))
	return w, game
}

func TestAPanicInACoreReturnsToTheMenuWithAReportAndTheSave(t *testing.T) {
	w, game := playSpied(t, func(console emu.Console, in emu.Input) {
		if in.Ports[0].Buttons()&emu.ButtonSelect != 0 {
			console.CartridgeRAM()[0] = 7
			panic("a bug in the core")
		}
	})
	w.ScoreOwn()
	w.ScoreOwn()
	w.Hold("shiftright")
	w.AwaitText("a bug in the core")
	w.Release()
	if reports, _ := filepath.Glob(filepath.Join(w.DataDir, "*", "*crash*")); len(reports) != 1 {
		t.Errorf("the reports are %q", reports)
	}
	if ram, err := saves.ReadCartridgeRAM(w.Shell().Store.Save(saves.Own, game.Info.SHA256).BatteryPath()); err != nil || ram[0] != 2 {
		t.Fatalf("the save is damaged: %v", err)
	}
	w.Choose("OK", "Continue")
	w.AwaitCount(2)
}

func TestCrashesThatRepeatAtOnceEndTheProgram(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, err := saves.Open(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		sh, err := window.NewShell(store, shell.System{Speaker: uitest.Silence{}})
		if err != nil {
			t.Fatal(err)
		}
		crashAfter := func(pause time.Duration) {
			time.Sleep(pause)
			sh.Dialogs.AlertOnClose("The game has stopped", &play.CrashError{Cause: "a bug in the core"})
			sh.Update(0, shell.Display{Size: image.Pt(widget.MinWidth, widget.MinHeight), DeviceScale: 1}, &input.Snapshot{})
		}
		for range 4 {
			crashAfter(time.Minute)
		}
		if crashAfter(time.Second); !sh.Screens.Running() {
			t.Error("crashes now and then ended the program")
		}
		crashAfter(time.Second)
		if running, err := sh.Screens.Running(), sh.Close(); running || err == nil {
			t.Errorf("running: %v; the reason: %v", running, err)
		}
	})
}

func TestAPadAndAMouseHaveAHoldOnTime(t *testing.T) {
	pad := counter(t, widget.Gamepad)
	pad.PressPad("select", "right-trigger")
	pad.AwaitText("Quick slot saved")
	pad.ScoreOwn()
	pad.PressPad("select", "left-trigger")
	pad.AwaitCount(0)
	pad.PressPad("select", "left-stick")
	pad.AwaitText("Paused")
	pad.Await("the pause", func() bool { return standsStill(pad) })
	before := pad.View().Frames
	pad.PressPad("right-trigger")
	pad.Await("one frame", func() bool { return pad.View().Frames == before+1 })

	mouse := counter(t, widget.Mouse)
	mouse.ScoreOwn()
	mouse.PointAt(300, 300)
	mouse.Choose("rewind")
	mouse.Await("the count to go back", func() bool { return mouse.Count() != 1 })
	mouse.PointAt(300, 300)
	mouse.Choose("fast-forward")
	mouse.AwaitText("4×")
}

func TestClosingAGameThatCannotBeSavedAsksFirst(t *testing.T) {
	data := t.TempDir()
	obstacle := uitest.WriteFile(t, data, "saves", nil) // a file where the folder should be
	w := uitest.Headless(t, uitest.Options{DataDir: data, ROM: uitest.Counter(t)})
	w.ScoreOwn()
	w.AwaitText("Play goes on")
	w.OpenMenu()
	w.Choose("Close the game")
	w.AwaitText("Lose your progress?")
	if err := os.Remove(obstacle); err != nil {
		t.Fatal(err)
	}
	w.AwaitText("The game is saved again.")
	if w.Choose("Cancel", "Close the game"); w.View().Title != "" {
		t.Errorf("the game is still open: %q", w.Texts())
	}
}

func TestStartingOverCanBeUndone(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.ScoreOwn()
	w.OpenMenu()
	w.Choose("Start over", "Start over")
	w.ScoreOwn()
	w.OpenMenu()
	w.Choose("Load state", "Undo load")
	w.AwaitCount(1)
}

func TestADroppedSaveIsImportedAndTheOwnOneKept(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.ScoreOwn()
	w.Shell().Screens.Drop(uitest.WriteFile(t, t.TempDir(), "theirs.SRM", []byte{5}))
	w.AwaitText("may be from another game")
	w.Choose("Import")
	w.AwaitCount(5)
	w.OpenMenu()
	w.Choose("Save history")
	w.AwaitText("Before a save was imported")
	w.Choose("Entry 1", "Bring it back")
	w.AwaitCount(1)
}

func TestTheMouseIsTheZapper(t *testing.T) {
	shots := make(chan emu.PortInput, 1)
	w, _ := playSpied(t, func(_ emu.Console, in emu.Input) {
		if in.Ports[1]&emu.PointerPrimary != 0 && len(shots) == 0 {
			shots <- in.Ports[1]
		}
	})
	w.AwaitFrames(2)
	w.OpenMenu()
	w.Choose("This game", "Controllers", "Port 2")
	w.Back()
	w.Back()
	w.Back()
	w.PointAt(widget.MinWidth/2+1, widget.MinHeight/2)
	w.HoldMouse()
	w.Await("a shot", func() bool { return len(shots) > 0 })
	if shot := <-shots; shot != emu.PointAt(128, 120)|emu.PointerPrimary {
		t.Errorf("the shot is %+v", shot)
	}
}

func TestAScreenshotIsSavedAndNamed(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.AwaitFrames(2)
	w.Press("f12")
	w.AwaitText("Saved")
	if files, _ := os.ReadDir(filepath.Join(w.DataDir, "screenshots")); len(files) != 1 {
		t.Errorf("there are %d screenshots", len(files))
	}
}

func TestThePlayingWindowAllocatesNothing(t *testing.T) {
	w := counter(t, widget.Gamepad)
	w.Hold("arrowleft")
	w.AwaitFrames(2)
	if allocations := w.AllocationsPerUpdate(); allocations != 0 {
		t.Errorf("%v allocations an update", allocations)
	}
}
