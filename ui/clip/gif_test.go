package clip

import (
	"bufio"
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu"
)

func TestGIFShowsEachPictureForItsTime(t *testing.T) {
	for _, tc := range []struct{ colors, tolerance int }{{2, 0}, {5, 0}, {128, 0}, {maxColors, 0}, {4000, 40}} {
		random := rand.New(rand.NewPCG(1, uint64(tc.colors)))
		colors := make([]emu.Pixel, tc.colors)
		for i := range colors {
			colors[i] = random.Uint32() | emu.RGB(0, 0, 0)
		}
		var file bytes.Buffer
		var want []*image.RGBA
		encoder := gifEncoder{out: bufio.NewWriter(&file)}
		picture := emu.Picture{Width: 80, Height: 60, Pixels: make([]emu.Pixel, 80*60)}
		for i, changed := range [][]emu.Pixel{picture.Pixels, picture.Pixels[900:2000], nil, picture.Pixels[4750:]} {
			for at := range changed {
				changed[at] = colors[random.IntN(len(colors))]
			}
			if must(0, encoder.add(picture, 3*i)); changed != nil {
				want = append(want, picture.Image())
			}
		}
		must(0, encoder.finish(11))

		decoded := must(gif.DecodeAll(&file))
		if !slices.Equal(decoded.Delay, []int{3, 6, 2}) || decoded.LoopCount != 0 {
			t.Fatalf("%d colours: the delays are %v, and the loop count %d", tc.colors, decoded.Delay, decoded.LoopCount)
		}
		screen := image.NewRGBA(want[0].Rect)
		for i, part := range decoded.Image {
			draw.Draw(screen, part.Rect, part, part.Rect.Min, draw.Over)
			for at, got := range screen.Pix {
				if off := int(got) - int(want[i].Pix[at]); max(off, -off) > tc.tolerance {
					t.Fatalf("%d colours: byte %d of picture %d is off by %d", tc.colors, at, i, off)
				}
			}
		}
	}
}
