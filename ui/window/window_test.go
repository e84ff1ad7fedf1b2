package window_test

import (
	"image"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/ui/input"
	"twoup/ui/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

func TestAnEveningAlone(t *testing.T) {
	w := uitest.Real(t, uitest.Options{})
	w.AwaitText("Ready to play")
	w.Choose("Open a ROM")
	w.Type(uitest.Counter(t))
	w.Press("enter")
	w.AwaitCount(0)
	w.AwaitText("Esc opens the menu")
	w.ScoreOwn()

	// Rebinding: a key for player 1, and a button for the second of two pads.
	second := input.Pad{ID: 1, Model: "0400 Second Pad", Name: "Second Pad", Standard: true}
	w.Plug(uitest.StandardPad)
	w.Plug(second)
	w.PressPad("north")
	w.HoldPad(second, "north")
	w.Release()
	w.AwaitText("Second Pad is player 2")
	w.OpenMenu()
	w.Choose("Settings")
	w.ChooseTab("Controls")
	w.Choose("Player 1", "key A")
	w.Press("space")
	w.Back()
	w.Choose("Player 2", "pad A")
	w.HoldPad(second, "left-stick")
	w.Release()
	for range 3 {
		w.Back()
	}
	w.Score(func() { w.Hold("space") })

	// Hot-plug: alone and under the first pad's number, it is still player 2's.
	w.Unplug(uitest.StandardPad)
	w.Unplug(second)
	w.AwaitText("Second Pad is disconnected")
	second.ID = 0
	w.Plug(second)
	w.Await("the pad to be seated", func() bool { return strings.HasSuffix(strings.Join(w.Texts(), ""), "Second Pad is player 2.") })
	w.Score(func() { w.HoldPad(second, "left-stick") })

	w.Press("f5")
	w.AwaitText("Quick slot saved")
	w.Score(func() { w.Hold("space") })
	w.Press("f8")
	w.AwaitCount(3)

	w.Score(func() { w.Hold("space") })
	w.AwaitFrames(10)
	w.Press("p")
	w.Hold("backspace")
	w.AwaitText("Rewind")
	w.Await("the count to go back", func() bool { return w.Count() != 4 })
	w.Release()
	w.AwaitText("Paused")

	w.OpenMenu()
	left := w.Count()
	if w.Choose("Quit"); w.View().Running {
		t.Fatal("the program is still running")
	}
	w = uitest.Real(t, w.Options)
	w.Choose("Continue")
	w.AwaitCount(left)
	w.Score(func() { w.Hold("space") })
}

func TestThePictureIsDrawnInItsShape(t *testing.T) {
	for settings, inset := range map[string]image.Point{
		"aspect = '8:7'":                         {7, 0},
		"aspect = 'square'\nscaling = 'integer'": {64, 16},
		"aspect = '4:3'\ncrt = true":             {0, 0},
	} {
		data := t.TempDir()
		uitest.WriteFile(t, data, "settings.toml", []byte("[picture]\n"+settings))
		w := uitest.Real(t, uitest.Options{DataDir: data, ROM: uitest.Counter(t)})
		w.AwaitCount(0)
		pixels, want := w.Pixels(), w.View().Middle
		lit := func(x, y int) bool { return pixels.RGBAAt(x, y).B > 100 }
		if !lit(inset.X+1, 240) || lit(inset.X-2, 240) || !lit(320, inset.Y) || lit(320, inset.Y-1) {
			t.Errorf("%q: the picture does not start at %v", settings, inset)
		}
		middle := pixels.RGBAAt(320, 240)
		if isPlain := emu.RGB(middle.R, middle.G, middle.B) == want; isPlain == strings.Contains(settings, "crt") {
			t.Errorf("%q: the middle is %v, where the console drew %08X", settings, middle, want)
		}
		w.Close()
	}
}
