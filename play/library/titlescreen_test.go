package library

import (
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu"
)

// drawing is a black screen with a block of random dots in its middle.
func drawing(width, height, colors int, brightness uint8) emu.Picture {
	picture := emu.Picture{Width: 256, Height: 240, Pixels: slices.Repeat([]emu.Pixel{emu.RGB(0, 0, 0)}, 256*240)}
	random := rand.New(rand.NewPCG(1, 2))
	for y := 120 - height/2; y < 120+height/2; y++ {
		for x := 128 - width/2; x < 128+width/2; x++ {
			if color := uint8(random.IntN(colors + 1)); random.IntN(2) == 0 {
				picture.Pixels[y*256+x] = emu.RGB(color&1*brightness, color>>1&1*brightness, color>>2*brightness)
			}
		}
	}
	return picture
}

func TestTheTitleScreenIsPickedFromWhatAGameShows(t *testing.T) {
	blank, logo, largeLogo := drawing(0, 0, 0, 0), drawing(96, 32, 3, 255), drawing(256, 224, 7, 255)
	legalText, title, dimTitle := drawing(208, 48, 1, 255), drawing(160, 144, 5, 255), drawing(160, 144, 5, 80)
	menu := drawing(256, 200, 6, 255)
	splash := drawing(200, 200, 6, 255) // on white, and the only one without music
	for i, dot := range splash.Pixels {
		if dot == emu.RGB(0, 0, 0) {
			splash.Pixels[i] = emu.RGB(255, 255, 255)
		}
	}
	type step struct {
		picture emu.Picture
		// The step lasts so many seconds, or else until one of the buttons is pressed.
		seconds int
		until   emu.Buttons
	}
	for name, tc := range map[string]struct {
		steps []step
		want  emu.Picture
	}{
		"after logos":          {[]step{{blank, 1, 0}, {logo, 3, 0}, {blank, 1, 0}, {largeLogo, 2, 0}, {blank, 1, 0}, {title, 0, emu.ButtonStart}, {menu, 0, 0}}, title},
		"after a fade":         {[]step{{dimTitle, 2, 0}, {title, 0, 0}}, title},
		"after a long notice":  {[]step{{legalText, 9, 0}, {title, 0, emu.ButtonStart}, {menu, 0, 0}}, title},
		"behind Start":         {[]step{{logo, 0, emu.ButtonStart}, {title, 0, 0}}, title},
		"behind a splash":      {[]step{{splash, 0, emu.ButtonStart}, {title, 0, 0}}, title},
		"behind A":             {[]step{{legalText, 0, emu.ButtonA}, {title, 0, 0}}, title},
		"after a long wait":    {[]step{{blank, 20, 0}, {title, 0, 0}}, title},
		"before a demo's fade": {[]step{{title, 4, 0}, {blank, 0, 0}}, title},
		"never":                {[]step{{blank, 0, 0}}, emu.Picture{}},
	} {
		steps, frames := tc.steps, 0
		got, err := pickScene(t.Context(), func(buttons emu.Buttons) (emu.Picture, bool) {
			if now := steps[0]; buttons&now.until != 0 || now.seconds > 0 && frames >= 60*now.seconds {
				steps, frames = steps[1:], 0
			}
			frames += sampleFrames
			return steps[0].picture, !slices.Equal(steps[0].picture.Pixels, splash.Pixels)
		})
		if err != nil || !slices.Equal(got.Pixels, tc.want.Pixels) {
			at := slices.IndexFunc(tc.steps, func(s step) bool { return slices.Equal(s.picture.Pixels, got.Pixels) })
			t.Errorf("%s: picked step %d (%v)", name, at, err)
		}
	}
}
