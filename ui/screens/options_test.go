package screens_test

import (
	"bytes"
	"image"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/ui/input"
	"twoup/ui/uitest"
	"twoup/ui/video"
	"twoup/ui/widget"
)

func openSettings(t *testing.T, device widget.Device, tab string) *uitest.Window {
	t.Helper()
	w := uitest.Headless(t, uitest.Options{Device: device, ROM: uitest.Counter(t)})
	w.AwaitCount(0)
	w.OpenMenu()
	w.Choose("Settings")
	w.ChooseTab(tab)
	return w
}

func backToTheGame(w *uitest.Window) {
	for !w.View().Picture.Game || w.Has("Resume") {
		w.Back()
	}
}

func TestSettingsAreChangedByAnyDeviceAndKept(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		w := openSettings(t, device, "Picture")
		w.Choose("Scaling", "CRT effect")
		w.ChooseTab("Sound")
		w.Choose("Mute")
		w.ChooseTab("General")
		w.Fill("Your name", "Jo")
		w.Close()
		got := uitest.Headless(t, w.Options).Shell().Settings
		if got.Picture.Scaling != video.Integer || !got.Picture.CRT || !got.Sound.Muted || got.Name != "Jo" {
			t.Errorf("after a restart: %+v", got.Settings)
		}
	})
}

func TestAPaletteFileRecoloursTheRunningGame(t *testing.T) {
	w := uitest.Headless(t, uitest.Options{ROM: uitest.Counter(t)})
	folder := t.TempDir()
	for _, red := range []byte{90, 140} { // the second is the same file, edited
		w.Shell().Screens.Drop(uitest.WriteFile(t, folder, "plum.PAL", bytes.Repeat([]byte{red, 20, 70}, 64)))
		w.Await("the new colour", func() bool { return w.View().Middle == emu.RGB(red, 20, 70) })
	}
}

func TestAPadWithoutAMappingIsSetUpButtonByButton(t *testing.T) {
	w := openSettings(t, widget.Keyboard, "Controls")
	odd := input.Pad{Model: "odd", Name: "Odd Pad"}
	w.Plug(odd)
	w.PressPad("button-11")
	w.AwaitText("Its buttons are a guess")
	w.Choose("Player 1", "All buttons")
	for _, control := range []input.Control{"button-10", "button-11", "axis-0-plus", "axis-0-minus", "button-7"} {
		w.HoldPad(odd, control)
		w.Release()
	}
	w.Device = widget.Mouse
	w.Choose("Skip the rest")
	w.AwaitText("Button 10")
	backToTheGame(w)
	w.Score(func() { w.HoldPad(odd, "button-7") })
}

func TestAHotkeyTakesACombination(t *testing.T) {
	w := openSettings(t, widget.Gamepad, "Controls")
	w.Choose("Hotkeys", "pad Quick save")
	w.HoldPad(uitest.StandardPad, "select")
	w.PressPad("right-shoulder")
	w.AwaitText("Select + R1")
	backToTheGame(w)
	w.PressPad("select", "right-shoulder")
	w.AwaitText("Quick slot saved")
}

func TestDefaultsCanBeRestored(t *testing.T) {
	w := openSettings(t, widget.Mouse, "Controls")
	w.Choose("Player 1", "key A", "Unbind")
	if got := w.Shell().Settings.Input.Keys(0).Of("a"); got != "" {
		t.Errorf("A is still on %q", got)
	}
	w.Choose("Restore the defaults", "Restore")
	backToTheGame(w)
	w.ScoreOwn()
}

func TestCancellingAllKeysChangesNothingAndFinishingNamesWhatWasTaken(t *testing.T) {
	w := openSettings(t, widget.Mouse, "Controls")
	config := &w.Shell().Settings.Input
	w.Choose("Player 1", "All keys")
	w.Press("i")
	w.AwaitText("Taken from player 2's Up.")
	if w.Press("escape"); config.Keys(0).Of("up") != "arrowup" || config.Keys(1).Of("up") != "i" {
		t.Errorf("after Esc: %+v", config.Players)
	}
	w.Choose("All keys")
	w.Press("i")
	w.Press("p")
	w.Choose("Skip the rest")
	if w.AwaitText("Taken from Pause, player 2's Up."); config.Keys(0).Of("up") != "i" {
		t.Errorf("after finishing: %+v", config.Players)
	}
}

func TestAPadAloneCancelsRebinding(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := uitest.Headless(t, uitest.Options{Device: widget.Gamepad})
		w.Choose("Settings")
		w.ChooseTab("Controls")
		w.Choose("Player 1", "All keys")
		w.AwaitText("any button of a pad cancels")
		if w.PressPad("east"); !w.Has("All keys") {
			t.Fatalf("a pad's button did not cancel All keys: %q", w.Texts())
		}
		usual := w.Shell().Settings.Input.PadLayout(uitest.StandardPad).Of("up")
		for _, opener := range []string{"All buttons", "pad Up"} {
			w.Choose(opener)
			if opener == "All buttons" {
				w.PressPad("north")
			}
			w.HoldPad(uitest.StandardPad, "west")
			time.Sleep(2 * time.Second)
			w.Step()
			w.Release()
			if up := w.Shell().Settings.Input.PadLayout(uitest.StandardPad).Of("up"); !w.Has(opener) || up != usual {
				t.Errorf("after cancelling %s, Up is on %q and the window shows %q", opener, up, w.Texts())
			}
		}
	})
}

func TestAPadAloneUnbinds(t *testing.T) {
	w := openSettings(t, widget.Gamepad, "Controls")
	w.Choose("Hotkeys")
	w.Reach("pad Pause")
	w.PressPad("north")
	if got := w.Shell().Settings.Input.PadLayout(uitest.StandardPad).Of(input.Pause); got != "" {
		t.Errorf("Pause is still on %q", got)
	}
}

func TestPictureSettingsShowThePictureAsTheyChange(t *testing.T) {
	for name, rom := range map[string]string{"a game": uitest.Counter(t), "a sample without one": ""} {
		t.Run(name, func(t *testing.T) {
			w := uitest.Headless(t, uitest.Options{Device: widget.Gamepad, ROM: rom})
			if rom != "" {
				w.AwaitCount(0)
				w.OpenMenu()
			}
			w.Choose("Settings")
			w.Await("the preview", func() bool { return !w.View().Picture.Preview.Empty() })
			small, colour := w.View().Picture.Preview, w.View().Middle
			if w.Choose("NES palette"); rom != "" {
				w.Await("the new colour", func() bool { return w.View().Middle != colour })
			}
			w.Reach("Crop the left")
			w.PressPad("north")
			w.PressPad("dpad-right")
			if view := w.View(); view.Source != image.Rect(1, 8, 256, 232) || view.Picture.Preview.Dy() < 2*small.Dy() || w.Focused().Visible.Empty() {
				t.Errorf("enlarged, %v is shown in %v, and the focus is %+v", view.Source, view.Picture.Preview, w.Focused())
			}
			w.Back()
			if w.ChooseTab("Sound"); !w.View().Picture.Preview.Empty() {
				t.Error("the picture covers the next tab")
			}
		})
	}
}

func TestAConsoleAndAGameKeepBindingsOfTheirOwn(t *testing.T) {
	w := openSettings(t, widget.Gamepad, "Controls")
	w.Choose("Player 1", "Bindings for", "pad A")
	w.PressPad("north")
	w.Choose("Bindings for", "Bindings for", "pad A")
	w.PressPad("west")
	w.Close()

	again := uitest.Headless(t, w.Options)
	again.Score(func() { again.HoldPad(uitest.StandardPad, "west") })
	again.Close()

	w.ROM = uitest.WriteFile(t, t.TempDir(), "Other.nes", uitest.CounterROM(1))
	other := uitest.Headless(t, w.Options)
	other.Score(func() { other.HoldPad(uitest.StandardPad, "north") })
	other.Close()

	w.ROM = "builtin:snes"
	if got := uitest.Headless(t, w.Options).Shell().Devices.InForce().PadLayout(uitest.StandardPad).Of("a"); got != "east" {
		t.Errorf("an SNES game has A on %q", got)
	}
}
