package nesppu

import "math/bits"

// extraSprites is those of a line's sprites that the chip has no units for. They
// are drawn behind the first eight when the limit is lifted. Nothing here is
// state, and they are fetched without the bus, so a game cannot tell.
type extraSprites struct {
	wanted bool
	// units keep their X as it is in OAM. They belong to the dots before until.
	units [256/spriteSize - spritesPerLine]spriteUnit
	count int
	until int64
}

// SetSpriteLimit says whether a line shows only its first eight sprites.
func (p *PPU) SetSpriteLimit(limited bool) { p.extra.wanted = !limited }

// fetchExtraSprites runs at dot 257, for the next line.
func (p *PPU) fetchExtraSprites() {
	e := &p.extra
	e.count, e.until = 0, p.now+dotsPerLine
	if !p.drawing || p.Line >= Height {
		return
	}
	found := p.spritesOn(p.Line)
	for rest := pastLimit(found) &^ p.droppedSprites(found); rest != 0; rest &= rest - 1 {
		sprite := p.firstSprite(rest)
		attributes := sprite[spriteAttributes]
		addr := p.spriteAddress(sprite[spriteY], sprite[spriteTile], attributes)
		e.units[e.count] = spriteUnit{
			X:          sprite[spriteX],
			Low:        flipped(p.Peek(addr), attributes),
			High:       flipped(p.Peek(addr|planeOffset), attributes),
			Attributes: attributes,
		}
		e.count++
	}
}

// pastLimit is a line's sprites but for the first eight.
func pastLimit(found uint64) uint64 {
	for range spritesPerLine {
		found &= found - 1
	}
	return found
}

// droppedSprites is those of a line's sprites that are not drawn.
func (p *PPU) droppedSprites(found uint64) uint64 {
	if bits.OnesCount64(found) <= spritesPerLine || p.extra.wanted && !p.masksSprites(found) {
		return 0
	}
	return pastLimit(found)
}

// masksSprites reports whether a game fills the line on purpose, by piling eight
// of its first nine sprites on one spot. The Legend of Zelda hides Link in a
// dungeon's doorways that way, so there the limit must stay.
func (p *PPU) masksSprites(found uint64) bool {
	second, piled := p.firstSprite(found&(found-1)), 0
	for range spritesPerLine + 1 {
		if sprite := p.firstSprite(found); sprite[spriteX] == second[spriteX] && sprite[spriteY] == second[spriteY] {
			piled++
		}
		found &= found - 1
	}
	return piled >= spritesPerLine
}

func (p *PPU) extraUnits() []spriteUnit {
	if !p.drawing || p.now >= p.extra.until {
		return nil
	}
	return p.extra.units[:p.extra.count]
}

// extraSpritePixel is the palette index at pixel x, given the background's there,
// where none of the first eight sprites is opaque.
func (p *PPU) extraSpritePixel(x int, background uint8) uint8 {
	for _, u := range p.extraUnits() {
		column := x - int(u.X)
		switch {
		case column < 0 || column >= 8 || u.colour(column) == 0:
		case background != 0 && u.Attributes&attributeBehind != 0, !p.shows(maskSprites, maskLeftSprites, x):
			return background
		default:
			return paletteBaseOf(u.Attributes) | u.colour(column)
		}
	}
	return background
}
