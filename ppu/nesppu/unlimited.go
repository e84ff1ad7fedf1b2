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
func (p *PPU) SetSpriteLimit(limited bool) { p.renderer.extra.wanted = !limited }

// fetchExtraSprites runs at dot 257, for the next line.
func (r *renderer) fetchExtraSprites(now int64) {
	e := &r.extra
	e.count, e.until = 0, now+dotsPerLine
	if !r.drawing || r.chip.Line >= Height {
		return
	}
	found := r.index.spritesOn(r.chip.Line)
	for rest := pastLimit(found) &^ r.droppedSprites(found); rest != 0; rest &= rest - 1 {
		sprite := r.chip.firstSprite(rest)
		attributes := sprite[spriteAttributes]
		addr := r.chip.spriteAddress(sprite[spriteY], sprite[spriteTile], attributes)
		e.units[e.count] = spriteUnit{
			X:          sprite[spriteX],
			Low:        flipped(r.memory.Peek(addr), attributes),
			High:       flipped(r.memory.Peek(addr|planeOffset), attributes),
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
func (r *renderer) droppedSprites(found uint64) uint64 {
	if bits.OnesCount64(found) <= spritesPerLine || r.extra.wanted && !r.masksSprites(found) {
		return 0
	}
	return pastLimit(found)
}

// masksSprites reports whether a game fills the line on purpose, by piling eight
// of its first nine sprites on one spot. The Legend of Zelda hides Link in a
// dungeon's doorways that way, so there the limit must stay.
func (r *renderer) masksSprites(found uint64) bool {
	second, piled := r.chip.firstSprite(found&(found-1)), 0
	for range spritesPerLine + 1 {
		if sprite := r.chip.firstSprite(found); sprite[spriteX] == second[spriteX] && sprite[spriteY] == second[spriteY] {
			piled++
		}
		found &= found - 1
	}
	return piled >= spritesPerLine
}

func (r *renderer) extraUnits(now int64) []spriteUnit {
	if !r.drawing || now >= r.extra.until {
		return nil
	}
	return r.extra.units[:r.extra.count]
}

// extraSpritePixel is the palette index at pixel x, given the background's there,
// where none of the first eight sprites is opaque.
func (r *renderer) extraSpritePixel(x int, background uint8, now int64) uint8 {
	for _, u := range r.extraUnits(now) {
		column := x - int(u.X)
		switch {
		case column < 0 || column >= 8 || u.colour(column) == 0:
		case background != 0 && u.Attributes&attributeBehind != 0, !r.chip.shows(maskSprites, maskLeftSprites, x):
			return background
		default:
			return paletteBaseOf(u.Attributes) | u.colour(column)
		}
	}
	return background
}
