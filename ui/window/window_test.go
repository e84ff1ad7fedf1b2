package window_test

import (
	"image"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"twoup/emu"
	"twoup/ui/input"
	"twoup/ui/uitest"
	"twoup/ui/video"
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

// stripes is a game of thin black and white stripes above a plain red half.
func stripes() emu.Picture {
	picture := emu.Picture{Width: 256, Height: 240, Pixels: make([]emu.Pixel, 256*240)}
	for i := range picture.Pixels {
		if picture.Pixels[i] = emu.RGB(200, 40, 30); i < len(picture.Pixels)/2 {
			grey := uint8(i % 2 * 255)
			picture.Pixels[i] = emu.RGB(grey, grey, grey)
		}
	}
	return picture
}

func TestFiltersChangeOnlyWhatTheyShould(t *testing.T) {
	uitest.NeedDisplay(t)
	var feed video.Feed
	feed.Show(stripes())
	renderer := video.NewRenderer(&feed)
	renderer.Fetch()
	// draw gives the strongest tint among the stripes, and the range of the red half's brightness.
	draw := func(options video.Options) (tint int, darkest, brightest uint8) {
		options.Aspect = video.Square
		screen, pixels := ebiten.NewImage(1024, 960), image.NewRGBA(image.Rect(0, 0, 1024, 960))
		renderer.Draw(screen, screen.Bounds(), options)
		screen.ReadPixels(pixels.Pix)
		darkest = 255
		for i := range 144 {
			grey, red := pixels.RGBAAt(500+i%12, 200+i/12), pixels.RGBAAt(500+i%12, 700+i/12).R
			tint = max(tint, int(max(grey.R, grey.G, grey.B)-min(grey.R, grey.G, grey.B)))
			darkest, brightest = min(darkest, red), max(brightest, red)
		}
		return tint, darkest, brightest
	}
	if tint, darkest, brightest := draw(video.Options{Composite: true}); tint < 20 || darkest < 199 || brightest > 201 {
		t.Errorf("NTSC tints stripes by %d, and makes a red of 200 into %d to %d", tint, darkest, brightest)
	}
	weaker := -1
	for _, strength := range []int{0, 50, 100} {
		_, darkest, brightest := draw(video.Options{CRT: true, CRTStrength: strength})
		depth := int(brightest - darkest)
		if depth <= weaker || strength == 0 && depth > 0 {
			t.Errorf("at %d%% the scanlines are %d deep, after %d", strength, depth, weaker)
		}
		weaker = depth
	}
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
		if !lit(inset.X+1, 240) || lit(inset.X-2, 240) || !lit(320, 479-inset.Y) || lit(320, 480-inset.Y) {
			t.Errorf("%q: the picture is not inset by %v", settings, inset)
		}
		middle := pixels.RGBAAt(320, 240)
		if isPlain := emu.RGB(middle.R, middle.G, middle.B) == want; isPlain == strings.Contains(settings, "crt") {
			t.Errorf("%q: the middle is %v, where the console drew %08X", settings, middle, want)
		}
		w.Close()
	}
}
