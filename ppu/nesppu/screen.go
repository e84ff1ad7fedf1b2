package nesppu

import "twoup/emu"

// margin is room before the picture for a span's overshoot. After it there is
// room for a whole strip.
const margin = 8

// quads holds four pixels for every pair of bit plane nibbles.
type quads [256][4]emu.Pixel

// screen is the output side of the chip. None of it is state.
type screen struct {
	drawing bool
	pixels  [margin + Width*Height + stripLength*8]emu.Pixel
	palette emu.Palette
	tint    uint8 // the mask's greyscale and emphasis, as the output sees them

	// colours is palette RAM as it looks on screen, under that tint.
	colours      [32]emu.Pixel
	coloursStale bool
	// quads is for each background palette, drawn in the colours quadColours.
	quads       [4]quads
	quadColours [4][4]emu.Pixel
	quadsStale  bool

	strip strip
}

// SetDrawing says whether pixels are wanted from here on.
func (s *screen) SetDrawing(drawing bool) { s.drawing = drawing }

// Picture is a live view of the pixels drawn.
func (s *screen) Picture() emu.Picture {
	return emu.Picture{Width: Width, Height: Height, Pixels: s.pixels[margin : margin+Width*Height]}
}

// place is where a pixel of the current line lies in pixels.
func (p *PPU) place(x int) int { return margin + int(p.Line)*Width + x }

// paletteIndex folds the sprite palettes' first entries onto the background's.
func paletteIndex(addr uint16) uint8 {
	if addr&3 == 0 {
		return uint8(addr & 0x0F)
	}
	return uint8(addr & 0x1F)
}

func (p *PPU) writePalette(index, colour uint8) {
	if p.Palette[index] != colour {
		p.Palette[index] = colour
		p.coloursStale = true
	}
}

// tintLeadDots is how far back greyscale and emphasis reach: they act at the
// end of the pipeline, on pixels that are already chosen. The two nmi_sync
// demos mark where consoles put the edge.
func (p *PPU) tintLeadDots() int64 {
	if p.region == emu.PAL {
		return 1
	}
	return 3
}

func (s *screen) setTint(mask uint8) { s.tint, s.coloursStale = mask&maskTint, true }

func hueMask(mask uint8) uint8 {
	if mask&maskGreyscale != 0 {
		return 0x30
	}
	return 0x3F
}

func (p *PPU) colour(index uint8) emu.Pixel {
	if p.coloursStale {
		p.refreshColours()
	}
	return p.colours[index%32]
}

func (p *PPU) refreshColours() {
	emphasis := p.tint >> 5
	if p.region != emu.NTSC { // red and green trade places
		emphasis = emphasis&4 | emphasis&1<<1 | emphasis&2>>1
	}
	for i, colour := range p.Palette {
		p.colours[i] = p.palette[int(emphasis)*colourCount+int(colour&hueMask(p.tint))]
	}
	p.coloursStale, p.quadsStale = false, true
}

// refreshQuads redraws the quads of the palettes that have changed.
func (p *PPU) refreshQuads() {
	backdrop := p.colour(0)
	p.quadsStale = false
	for palette := range p.quads {
		colours := [4]emu.Pixel(p.colours[palette*4:])
		if colours[0] = backdrop; colours == p.quadColours[palette] {
			continue
		}
		p.quadColours[palette] = colours
		p.quads[palette].paint(&colours)
	}
}

// paint goes by pairs of pixels, since a raster effect can ask for it on every line.
func (q *quads) paint(colours *[4]emu.Pixel) {
	var pairs [4][4][2]emu.Pixel // by two high bits, and two low
	for high := range pairs {
		for low := range pairs[high] {
			pairs[high][low] = [2]emu.Pixel{colours[high&2|low>>1], colours[high&1<<1|low&1]}
		}
	}
	for high := range 16 {
		row, lefts, rights := (*[16][4]emu.Pixel)(q[high*16:]), &pairs[high/4], &pairs[high%4]
		for low := range row {
			*(*[2]emu.Pixel)(row[low][:2]), *(*[2]emu.Pixel)(row[low][2:]) = lefts[low/4], rights[low%4]
		}
	}
}

// blankColour is shown while rendering is off: the backdrop, unless V points
// into palette RAM.
func (p *PPU) blankColour() emu.Pixel {
	if p.V&addressMask >= paletteBase {
		return p.colour(paletteIndex(p.V))
	}
	return p.colour(0)
}

// shows reports whether a layer is on at pixel x.
func (p *PPU) shows(layer, leftEdge uint8, x int) bool {
	return p.Show&layer != 0 && (x >= 8 || p.Show&leftEdge != 0)
}

// stepPixel produces one pixel of a visible line.
func (p *PPU) stepPixel() {
	x := int(p.Dot) - 1
	if !p.rendering() {
		p.countSprites(1)
		if p.drawing {
			p.pixels[p.place(x)] = p.blankColour()
		}
		return
	}
	var index uint8
	if p.shows(maskBackground, maskLeftBackground, x) {
		index = p.backgroundPixel()
	}
	if sprite, unit := p.stepSprites(); sprite != 0 && p.shows(maskSprites, maskLeftSprites, x) {
		if index != 0 && unit == 0 && p.ZeroLoaded && x != Width-1 {
			p.Status |= statusHit
		}
		if index == 0 || p.Units[unit].Attributes&attributeBehind == 0 {
			index = sprite
		}
	} else if p.extra.count > 0 {
		index = p.extraSpritePixel(x, index)
	}
	if p.drawing {
		p.pixels[p.place(x)] = p.colour(index)
	}
}
