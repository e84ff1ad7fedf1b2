package screens_test

import (
	"testing"

	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func TestSpeedsStayOnUntilTheyAreSwitchedOff(t *testing.T) {
	w := uitest.Headless(t, uitest.Options{Device: widget.Gamepad, ROM: uitest.Counter(t)})
	w.Press("f4")
	w.AwaitText("4×")
	w.Press("f2")
	w.AwaitText("Slow motion")
	w.Hold("tab")
	w.AwaitText("4×")
	w.Release()
	if w.Press("f2"); w.Shows("Slow motion") || w.Shows("4×") {
		t.Errorf("the window shows %q", w.Texts())
	}
	w.OpenMenu()
	w.Choose("This game", "Speed")
	w.Back()
	w.Back()
	w.AwaitText("4×")
}

func TestAGameKeepsItsRunAheadAndShowsThatItHasCheats(t *testing.T) {
	w := uitest.Headless(t, uitest.Options{ROM: uitest.Counter(t)})
	w.AwaitCount(0)
	if w.Shows("Cheats on") {
		t.Error("a game without cheats has the sign")
	}
	w.OpenMenu()
	w.Choose("This game", "Run-ahead", "Run-ahead", "Run-ahead")
	w.Back()
	w.Choose("Cheats", "Add a cheat")
	w.Fill("Codes", "075A:09")
	w.Choose("Keep")
	w.Close()

	runAhead := func(w *uitest.Window) string {
		w.OpenMenu()
		w.Choose("This game")
		w.Reach("Run-ahead")
		defer w.Close()
		return w.Focused().Value
	}
	options := w.Options
	again := uitest.Headless(t, options)
	again.AwaitText("Cheats on")
	if got := runAhead(again); got != "2 frames" {
		t.Errorf("after a restart, run-ahead is %q", got)
	}
	options.ROM = "builtin:nes"
	if got := runAhead(uitest.Headless(t, options)); got != "As in Settings" {
		t.Errorf("another game's run-ahead is %q", got)
	}
}
