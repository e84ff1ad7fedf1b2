package nesppu

import "math/bits"

// composeBand makes the pixels of the lines after this one, which all cross the
// tiles in the strip. Each sprite's rows among them are drawn together. It
// reports whether sprite 0 hit.
func (r *renderer) composeBand(lines int) (hit bool) {
	firstRow, place := int(r.chip.V>>12), r.place(0)+Width
	if r.drawing {
		r.drawBackground(place, 0, Width, uint(firstRow), lines)
	}
	var found, everDropped uint64
	var dropped [8]uint64
	for i := range lines {
		onLine := r.index.spritesOn(r.chip.Line + uint16(i))
		if found |= onLine; bits.OnesCount64(onLine) > spritesPerLine {
			dropped[i%8] = r.droppedSprites(onLine)
			everDropped |= dropped[i%8]
		}
	}
	if !r.drawing {
		found &= 1
	}
	if found == 0 || r.chip.Show&maskSprites == 0 {
		return false
	}

	c := canvas{place: place - firstRow*Width, width: Width}
	for ; found != 0; found &= found - 1 {
		this, rows := found&-found, ^block(0)>>(64-8*lines)
		for i := 0; everDropped&this != 0 && i < lines; i++ {
			if dropped[i%8]&this != 0 {
				rows &^= 0xFF << (8 * i)
			}
		}
		sprite := r.chip.firstSprite(found)
		low, high := r.nextSpriteRows(sprite)
		shown := spriteBlock{low & rows << (8 * firstRow), high & rows << (8 * firstRow), sprite[spriteAttributes], this == 1}
		hit = r.composeSprite(&c, int(sprite[spriteX]), shown) || hit
	}
	return hit
}

// nextSpriteRows is a sprite's bit planes on the eight lines after this one.
func (r *renderer) nextSpriteRows(sprite *[spriteSize]uint8) (low, high block) {
	attributes := sprite[spriteAttributes]
	for top := uint16(0); top < r.chip.spriteHeight(); top += 8 {
		// This many of a tile's rows have been passed. Below zero, it starts further down.
		passed := int(r.chip.Line) - int(sprite[spriteY]) - int(top)
		if passed <= -8 || passed >= 8 {
			continue
		}
		tileLow, tileHigh := bitPlanes((*Pattern)(r.memory.MappedFrom(r.chip.spriteRowAddress(top, sprite[spriteTile], attributes) &^ 7)))
		if attributes&attributeFlipY != 0 {
			tileLow, tileHigh = bits.ReverseBytes64(tileLow), bits.ReverseBytes64(tileHigh)
		}
		up, down := uint(max(passed, 0))*8%64, uint(max(-passed, 0))*8%64
		low, high = low|tileLow>>up<<down, high|tileHigh>>up<<down
	}
	if attributes&attributeFlipX != 0 {
		return bits.ReverseBytes64(bits.Reverse64(low)), bits.ReverseBytes64(bits.Reverse64(high))
	}
	return low, high
}
