package nesppu

import "twoup/emu"

// margin is room before and after the picture for a span's overshoot.
const margin = 8

// screen is the output side of the chip. None of it is state.
type screen struct {
	drawing bool
	pixels  *[margin + Width*Height + margin]emu.Pixel // apart, so that it starts a cache line
	palette emu.Palette
	tint    uint8 // the mask's greyscale and emphasis, as the output sees them

	// colours is palette RAM as it looks on screen, under that tint. Each
	// background palette starts with the backdrop in tileColours.
	colours      [32]emu.Pixel
	tileColours  [4][4]emu.Pixel
	coloursStale bool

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
	p.prepareColours()
	return p.colours[index%32]
}

// prepareColours must come before any use of colours or tileColours that is seen.
func (p *PPU) prepareColours() {
	if p.coloursStale && p.drawing {
		p.refreshColours()
	}
}

func (p *PPU) refreshColours() {
	emphasis := p.tint >> 5
	if p.region != emu.NTSC { // red and green trade places
		emphasis = emphasis&4 | emphasis&1<<1 | emphasis&2>>1
	}
	for i, colour := range p.Palette {
		p.colours[i] = p.palette[int(emphasis)*colourCount+int(colour&hueMask(p.tint))]
	}
	for palette := range p.tileColours {
		p.tileColours[palette] = [4]emu.Pixel(p.colours[palette*4:])
		p.tileColours[palette][0] = p.colours[0]
	}
	p.coloursStale = false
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
