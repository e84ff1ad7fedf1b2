package nesppu

import "twoup/emu"

// renderer makes the pixels of whole tiles and lines at once. It only reads the chip,
// and none of it is state.
type renderer struct {
	screen
	strip strip
	extra extraSprites

	chip   *state
	memory *memory
	index  *spriteIndex
}

// SetDrawing says whether pixels are wanted from here on.
func (p *PPU) SetDrawing(drawing bool) { p.renderer.drawing = drawing }

// Picture is a live view of the pixels drawn.
func (p *PPU) Picture() emu.Picture {
	return emu.Picture{Width: Width, Height: Height, Pixels: p.renderer.pixels[margin : margin+Width*Height]}
}

// restored drops all that was derived from the state.
func (r *renderer) restored() {
	r.extra.count = 0
	r.setTint(r.chip.Mask)
	// At power-on the beam has passed some pixels, which must not be another frame's.
	if r.chip.Line < Height {
		r.refreshColours()
		fillPixels(r.pixels[:r.place(min(int(r.chip.Dot), Width))], r.blankColour())
	}
}

// place is where a pixel of the current line lies in pixels.
func (r *renderer) place(x int) int { return margin + int(r.chip.Line)*Width + x }

// blankColour is shown while rendering is off: the backdrop, unless V points
// into palette RAM.
func (r *renderer) blankColour() emu.Pixel {
	if r.chip.V&addressMask >= paletteBase {
		return r.colour(paletteIndex(r.chip.V))
	}
	return r.colour(0)
}

// drawBlank draws pixels of this line that pass while rendering is off.
func (r *renderer) drawBlank(x, width int) {
	if r.drawing {
		fillPixels(r.pixels[r.place(x):][:width], r.blankColour())
	}
}

// composeTiles makes the pixels of this line from x on. They begin in the first of
// the tiles and end in the last. It reports whether sprite 0 hit.
func (r *renderer) composeTiles(tiles []tile, x int, now int64) (hit bool) {
	r.prepareColours()
	for i, t := range tiles {
		r.strip[i].set(uint64(t.low), uint64(t.high), &r.tileColours[t.palette%4])
	}
	width := (len(tiles) - 1) * 8
	if r.drawing {
		r.drawBackground(r.place(x), x, width, 0, 1)
	}
	return r.composeUnits(x, width, now)
}
