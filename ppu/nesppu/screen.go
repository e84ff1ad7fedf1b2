package nesppu

import "twoup/emu"

// margin is room before and after the picture for a span's overshoot.
const margin = 8

// screen is the picture, and the colours that it is drawn in.
type screen struct {
	drawing bool
	pixels  *[margin + Width*Height + margin]emu.Pixel // apart, so that it starts a cache line
	palette emu.Palette
	tint    uint8 // the mask's greyscale and emphasis, as the output sees them

	paletteRAM *[32]uint8
	// swapsRedAndGreen is how the PAL and Dendy chips wire the emphasis bits.
	swapsRedAndGreen bool

	// colours is palette RAM as it looks on screen, under that tint. Each
	// background palette starts with the backdrop in tileColours.
	colours      [32]emu.Pixel
	tileColours  [4][4]emu.Pixel
	coloursStale bool
}

func newScreen(region emu.Region, paletteRAM *[32]uint8) screen {
	s := screen{paletteRAM: paletteRAM, swapsRedAndGreen: region != emu.NTSC}
	s.pixels = new([len(s.pixels)]emu.Pixel)
	return s
}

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
		p.renderer.coloursStale = true
	}
}

func (s *screen) setTint(mask uint8) { s.tint, s.coloursStale = mask&maskTint, true }

func hueMask(mask uint8) uint8 {
	if mask&maskGreyscale != 0 {
		return 0x30
	}
	return 0x3F
}

func (s *screen) colour(index uint8) emu.Pixel {
	s.prepareColours()
	return s.colours[index%32]
}

// prepareColours must come before any use of colours or tileColours that is seen.
func (s *screen) prepareColours() {
	if s.coloursStale && s.drawing {
		s.refreshColours()
	}
}

func (s *screen) refreshColours() {
	emphasis := s.tint >> 5
	if s.swapsRedAndGreen {
		emphasis = emphasis&4 | emphasis&1<<1 | emphasis&2>>1
	}
	for i, colour := range s.paletteRAM {
		s.colours[i] = s.palette[int(emphasis)*colourCount+int(colour&hueMask(s.tint))]
	}
	for palette := range s.tileColours {
		s.tileColours[palette] = [4]emu.Pixel(s.colours[palette*4:])
		s.tileColours[palette][0] = s.colours[0]
	}
	s.coloursStale = false
}
