package snesppu

import (
	"twoup/emu"
	"twoup/ppu/snesppu/raster"
)

const black emu.Pixel = 0xFF << 24

// frame gathers the lines of a field, and makes a picture of them.
type frame struct {
	// dots is the width of a row until a hi-res line doubles all of them.
	dots, width int
	pixels      []emu.Pixel
	spare       colorRow
	kept        []keptLine // for each row

	// woven has the rows of the last two fields in turn, while they interlace.
	woven   []emu.Pixel
	lastOdd bool

	picture emu.Picture
}

func newFrame(viewport emu.Viewport) frame {
	dots := screenWidth + 2*viewport.Margin()
	f := frame{dots: dots, width: dots, picture: emu.Picture{Viewport: viewport}}
	f.pixels = make([]emu.Pixel, 2*dots*overscanHeight+raster.Slack)
	f.kept = make([]keptLine, overscanHeight)
	f.finish(0, false, false)
	return f
}

func (f *frame) begin() { f.width = f.dots }

func (f *frame) row(y int) []emu.Pixel { return f.pixels[y*f.width:][:f.width] }

// widen doubles the rows up to and including y, unless they are doubled already.
func (f *frame) widen(y int) {
	if f.width > f.dots {
		return
	}
	f.forgetFrom(0)
	for ; y >= 0; y-- {
		narrow := f.pixels[y*f.dots:][:f.dots]
		raster.Interleave(f.spare[:2*f.dots], narrow, narrow)
		copy(f.pixels[2*y*f.dots:], f.spare[:2*f.dots])
	}
	f.width = 2 * f.dots
}

// finish makes the picture of a field that had so many rows.
func (f *frame) finish(rows int, interlaced, odd bool) {
	height := screenHeight
	if rows > screenHeight {
		height = overscanHeight
	}
	f.forgetFrom(rows)
	for i := rows * f.width; i < height*f.width; i++ {
		f.pixels[i] = black
	}
	before := f.picture
	f.picture = emu.Picture{Width: f.width, Height: height, Pixels: f.pixels[:height*f.width], Viewport: before.Viewport}
	if interlaced {
		f.weave(before, odd)
	}
}

// weave puts the field between the rows of the picture before. If that was not
// the other field, the rows are doubled instead.
func (f *frame) weave(before emu.Picture, odd bool) {
	if f.woven == nil {
		f.woven = make([]emu.Pixel, 2*f.dots*2*overscanHeight)
	}
	p := &f.picture
	p.Height, p.Pixels, p.Interlaced = 2*p.Height, f.woven[:2*len(p.Pixels)], true
	paired := before.Interlaced && before.Width == p.Width && before.Height == p.Height && f.lastOdd != odd
	f.lastOdd = odd
	for y := range p.Height {
		if !paired || y&1 == int(bit(odd)) {
			copy(p.Pixels[y*p.Width:], f.row(y/2))
		}
	}
}
