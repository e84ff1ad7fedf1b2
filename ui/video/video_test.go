package video

import (
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
)

func plainFrame(width, height int, region emu.Region) *Frame {
	return &Frame{Picture: emu.Picture{Width: width, Height: height, Interlaced: height > 240}, Region: region}
}

func TestPictureKeepsItsShapeInAnyWindow(t *testing.T) {
	fullHD, nes := image.Pt(1920, 1080), plainFrame(256, 240, emu.NTSC)
	for name, tc := range map[string]struct {
		options        Options
		frame          *Frame
		window         image.Point
		source, target image.Rectangle
	}{
		"television":      {DefaultOptions(), nes, fullHD, image.Rect(0, 8, 256, 232), image.Rect(254, 0, 1665, 1080)},
		"4:3, uncropped":  {Options{Aspect: FourByThree}, nes, fullHD, image.Rect(0, 0, 256, 240), image.Rect(240, 0, 1680, 1080)},
		"whole multiples": {Options{Scaling: Integer, Aspect: Square}, nes, fullHD, image.Rect(0, 0, 256, 240), image.Rect(448, 60, 1472, 1020)},
		"tiny window":     {Options{Scaling: Integer, Aspect: Square}, nes, image.Pt(128, 200), image.Rect(0, 0, 256, 240), image.Rect(0, 40, 128, 160)},
		"PAL is wider":    {DefaultOptions(), plainFrame(256, 240, emu.PAL), fullHD, image.Rect(0, 0, 256, 240), image.Rect(161, 0, 1758, 1080)},
		"hi-res is not":   {DefaultOptions(), plainFrame(512, 448, emu.NTSC), fullHD, image.Rect(0, 0, 512, 448), image.Rect(254, 0, 1665, 1080)},
	} {
		if got := tc.options.Place(tc.frame, tc.window); got.Source != tc.source || got.Target != tc.target {
			t.Errorf("%s: %v goes to %v, want %v to %v", name, got.Source, got.Target, tc.source, tc.target)
		}
	}
}

func TestDotAtFindsTheDotUnderThePointerInAnyView(t *testing.T) {
	window := image.Pt(1920, 1080)
	var feed Feed
	feed.Clear(emu.NTSC)
	feed.Show(emu.Picture{Width: 256, Height: 240, Pixels: make([]emu.Pixel, 256*240)})
	if x, y, inside := feed.DotAt(DefaultOptions(), window, 1664, 1079); !inside || int(x) != 255 || int(y) != 231 {
		t.Errorf("the last corner is %v, %v, %v", x, y, inside)
	}
	if _, _, inside := feed.DotAt(DefaultOptions(), window, 253, 500); inside {
		t.Error("the border counts as picture")
	}
	width := 2 * (256 + 2*emu.Wide.Margin())
	feed.Show(emu.Picture{Width: width, Height: 448, Pixels: make([]emu.Pixel, width*448), Viewport: emu.Wide, Interlaced: true})
	if x, y, inside := feed.DotAt(DefaultOptions(), window, 961, 541); !inside || int(x) != 128 || int(y) != 112 {
		t.Errorf("the middle of a wide picture in high resolution is %v, %v, %v", x, y, inside)
	}
	if x, _, inside := feed.DotAt(DefaultOptions(), window, 100, 541); inside || x >= 0 {
		t.Errorf("the wide picture's margin is at %v, %v", x, inside)
	}
}

// The meter and the pacer together decide a game's speed.
func TestSpeedIsRightOnEveryDisplay(t *testing.T) {
	const ntsc, pal = 60.0988, 50.007
	for _, tc := range []struct{ console, display, want float64 }{
		{ntsc, 50, ntsc}, {ntsc, 59.94, 59.94}, {ntsc, 60, 60}, {ntsc, 75, ntsc}, {ntsc, 144, ntsc}, {ntsc, 240, 60},
		{pal, 50, 50}, {pal, 60, pal}, {pal, 144, pal},
	} {
		synctest.Test(t, func(t *testing.T) {
			const seconds = 200
			random, epoch := rand.New(rand.NewPCG(1, 2)), time.Now()
			pacer := emu.NewPacer(emu.FrameRate{Frames: uint64(tc.console * 1e4), Seconds: 1e4}, 0)
			var meter RefreshMeter
			frames := 0
			for refresh := range int(seconds * tc.display) {
				at := time.Duration((float64(refresh)/tc.display + 0.0004*random.Float64()) * float64(time.Second))
				for ; pacer.Due() < at; frames++ {
					latest, period := meter.Refresh()
					pacer.AdvanceWith(emu.Refresh{At: latest.Sub(epoch), Period: period}, pacer.Due())
				}
				if missed := random.IntN(100) == 0; !missed {
					meter.Presented(epoch.Add(at))
				}
			}
			if hz := float64(frames) / seconds; math.Abs(hz-tc.want) > 0.02 {
				t.Errorf("%v Hz on a %v Hz display runs at %.3f, want %v", tc.console, tc.display, hz, tc.want)
			}
		})
	}
}

func TestUnevenOrStoppedDrawingIsNotFollowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var meter RefreshMeter
		present := func(gaps ...time.Duration) time.Duration {
			for i := range 2 * sampleCount {
				time.Sleep(gaps[i%len(gaps)] * time.Millisecond)
				meter.Presented(time.Now())
			}
			_, period := meter.Refresh()
			return period
		}
		if uneven := present(8, 25, 17); uneven != 0 || !meter.Unsteady(time.Now()) {
			t.Errorf("uneven drawing has a period of %v", uneven)
		}
		time.Sleep(retryAfter)
		if even := present(17); even.Round(time.Millisecond) != 17*time.Millisecond || meter.Unsteady(time.Now()) {
			t.Errorf("even drawing has a period of %v", even)
		}
		time.Sleep(time.Second)
		if _, period := meter.Refresh(); period != 0 {
			t.Errorf("a second after the last frame the period is %v", period)
		}
	})
}

func TestPalettesHaveTheConsolesHues(t *testing.T) {
	for _, name := range Palettes[1:] {
		palette, err := LoadPalette(" " + strings.ToUpper(name))
		if err != nil {
			t.Fatal(err)
		}
		for strongest, color := range []int{0x16, 0x1A, 0x12} { // red, green, blue
			level := func(channel int) uint8 { return uint8(palette[color] >> (8 * (channel % 3))) }
			if level(strongest) <= max(level(strongest+1), level(strongest+2)) {
				t.Errorf("%s: colour $%02X is %08X", name, color, palette[color])
			}
		}
		if palette[0x0F] != emu.RGB(0, 0, 0) || palette[0x30] != emu.RGB(255, 255, 255) {
			t.Errorf("%s: black is %08X and white %08X", name, palette[0x0F], palette[0x30])
		}
	}
}

func TestAFileThatIsNoPaletteIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "short.pal")
	if err := os.WriteFile(path, make([]byte, 100), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := LoadPalette(path); err == nil || !strings.Contains(err.Error(), "short.pal") {
		t.Errorf("got %v", err)
	}
}
