package nesppu

import "twoup/emu"

// composeSprites puts some units over the pixels of this line from x on, whose
// background is a row of the strip. Unless it is drawing, it only looks for a hit.
func (p *PPU) composeSprites(x, width int, row uint, units []spriteUnit) {
	if p.Show&maskSprites == 0 {
		return
	}
	var covered [64]uint8 // by sprites in front, even those behind the background
	for i := range units {
		u := &units[i]
		offset := p.offset(u)
		if u.Low|u.High == 0 || offset >= width {
			continue
		}
		opaque := (u.Low | u.High) &^ (0xFF >> min(width-offset, 8)) & p.unclipped(maskLeftSprites, x+offset)
		// The last pixel of a line never hits.
		if i == 0 && p.ZeroLoaded && opaque&p.opaqueBackground(x, offset, row)&^(0xFF>>(Width-1-x-offset)) != 0 {
			p.Status |= statusHit
		}
		if !p.drawing {
			return
		}
		opaque &^= cover(&covered, offset, opaque)
		if u.Attributes&attributeBehind != 0 {
			opaque &^= p.opaqueBackground(x, offset, row)
		}
		p.drawSprite(u, x+offset, opaque)
	}
	if p.extra.count > 0 {
		p.composeExtraSprites(x, width, row, &covered)
	}
}

// drawBackground draws rows of the strip, from pixel x of one line and those below
// it. The first of those pixels lies at a place in pixels.
func (p *PPU) drawBackground(place, x, width int, row uint, lines int) {
	hidden := 0
	if p.Show&maskBackground == 0 {
		hidden = width
	} else {
		drawTiles(p.pixels[place-margin:place+(lines-1)*Width+width+margin], p.strip[:width/8+1], uint(p.FineX), row, lines)
		if x == 0 && p.Show&maskLeftBackground == 0 {
			hidden = 8
		}
	}
	for ; hidden > 0 && lines > 0; lines, place = lines-1, place+Width {
		fillPixels(p.pixels[place:place+hidden], p.colours[0])
	}
}

// unclipped is those of eight pixels from x that the left edge does not hide.
func (p *PPU) unclipped(leftEdge uint8, x int) uint8 {
	if x >= 8 || p.Show&leftEdge != 0 {
		return 0xFF
	}
	return 0xFF >> (8 - x)
}

// opaqueBackground is the opaque background among eight pixels, some way into a strip
// that starts at x.
func (p *PPU) opaqueBackground(x, offset int, row uint) uint8 {
	if p.Show&maskBackground == 0 {
		return 0
	}
	at := uint(offset) + uint(p.FineX)
	sixteen := p.strip[at/8].opaque(row)<<8 | p.strip[at/8+1].opaque(row)
	return uint8(sixteen<<(at%8)>>8) & p.unclipped(maskLeftBackground, x+offset)
}

// cover marks some of eight pixels, and returns those that already were.
func cover(covered *[64]uint8, offset int, pixels uint8) uint8 {
	at := uint(offset)
	left, right := &covered[at/8%64], &covered[(at/8+1)%64]
	before := uint8((uint(*left)<<8 | uint(*right)) << (at % 8) >> 8)
	*left |= pixels >> (at % 8)
	*right |= pixels << (8 - at%8)
	return before
}

func (p *PPU) drawSprite(u *spriteUnit, x int, pixels uint8) {
	drawSpriteRow((*[8]emu.Pixel)(p.pixels[p.place(x):]), (*[4]emu.Pixel)(p.colours[u.paletteBase():]), u.Low, u.High, pixels)
}
