package nesppu

import (
	"bytes"
	"math/bits"
)

// runLines is the fastest path: undisturbed lines, each from dot 257 to dot
// 257, straight from memory and the sprite index. It keeps only the scroll, the
// flags and A12. All other state that a line leaves is overwritten by the next
// fetches up to dot 336, so runLines stops while there is still time to run those.
func (p *PPU) runLines(dots int) {
	if p.interceptor != nil && p.skipper == nil || !p.evaluationUntouched() {
		return
	}
	stripScroll := uint16(0xFFFF) // where the strip was fetched from: nowhere yet
	for ; dots >= dotsPerLine+dotLineTail-dotSpriteFetch && p.Line < Height-1; dots -= dotsPerLine {
		found := p.spritesOn(p.Line)
		mayHit := found&1 != 0 && p.hitPossible()
		if p.skipper != nil && !p.skipper.SkipLine(p.now+dotsPerLine, p.drawing || mayHit) {
			return
		}
		if found != 0 && p.Status&statusOverflow == 0 && p.overflows(p.Line) {
			p.Status |= statusOverflow
		}
		if p.watcher != nil {
			p.driveLine(found)
		}
		p.reloadScroll(scrollHorizontal)
		p.Counting, p.ZeroLoaded = true, mayHit

		if p.drawing || mayHit {
			if scroll := p.V &^ scrollFineY; scroll != stripScroll {
				p.fetchStrip()
				stripScroll = scroll
			}
			units := p.fetchUnits(found)
			p.Line++
			p.compose(0, Width, uint(p.V>>12), units)
		} else {
			p.Line++
		}
		p.V = nextRow(p.V)
		p.now += dotsPerLine
	}
}

// LineMayFetch tells a LineSkipper whether the line that it is asked to skip could read a tile's
// pattern, for the background or a sprite.
func (p *PPU) LineMayFetch(name uint8) bool {
	if p.TallSprites() || name == emptySlotTile {
		return true
	}
	for found := p.spritesOn(p.Line); found != 0; found &= found - 1 {
		if p.firstSprite(found)[spriteTile] == name {
			return true
		}
	}
	rowHolds := func(v uint16) bool {
		return bytes.IndexByte(p.pages[nameAddress(v)/PageSize][v&scrollCoarseY:][:32], name) >= 0
	}
	return rowHolds(p.V) || rowHolds(p.V^scrollNametableX)
}

// fetchStrip fetches all eight rows of the tiles that a line from V crosses.
func (p *PPU) fetchStrip() {
	if p.skipper != nil {
		p.fetchSkippedStrip()
		return
	}
	table := (*[4]*Page)(p.pages[p.tileRow()/PageSize&4:])
	v := p.V
	for tiles := p.strip[:stripLength]; len(tiles) > 0; {
		// Up to the nametable's edge, only the column changes.
		page, column := p.pages[nameAddress(v)/PageSize], uint(v&scrollCoarseX)
		names := (*[32]uint8)(page[v&scrollCoarseY:])
		attributes := (*[8]uint8)(page[attributeAddress(v&^scrollCoarseX)%PageSize:])
		half := v >> 4 & 4
		count := min(len(tiles), int(32-column))
		for i := range tiles[:count] {
			name := uint(names[column%32])
			planes := (*Pattern)(table[name/64][name%64*16 : name%64*16+16])
			palette := attributes[column/4%8] >> (uint(half) | column&2) % 4
			tiles[i].setPattern(planes, &p.quads[palette])
			column++
		}
		v, tiles = skipTiles(v, uint16(count)), tiles[count:]
	}
}

func (p *PPU) fetchSkippedStrip() {
	v, table := p.V, p.tileRow()&addressA12
	for i := range stripLength {
		at := nameAddress(v)
		planes, palette := p.skipper.SkippedTile(at, table|uint16(p.Peek(at))<<4, paletteOf(p.Peek(attributeAddress(v)), v))
		p.strip[i].setPattern(planes, &p.quads[palette%4])
		v = nextTile(v)
	}
}

// fetchUnits loads as many units as there are sprites to draw.
func (p *PPU) fetchUnits(found uint64) []spriteUnit {
	if !p.drawing {
		found &= 1
	}
	if p.extra.wanted {
		p.fetchExtraSprites()
	}
	return p.Units[:p.fillUnits(p.Units[:], found)]
}

// fillUnits gives each unit a sprite's row for the next line, read straight from
// memory, and returns how many it filled.
func (p *PPU) fillUnits(units []spriteUnit, found uint64) (count int) {
	for ; found != 0 && count < len(units); found &= found - 1 {
		sprite := p.firstSprite(found)
		attributes := sprite[spriteAttributes]
		addr := p.spriteAddress(sprite[spriteY], sprite[spriteTile], attributes)
		units[count] = spriteUnit{
			X:          sprite[spriteX],
			Low:        flipped(p.Peek(addr), attributes),
			High:       flipped(p.Peek(addr|planeOffset), attributes),
			Attributes: attributes,
		}
		count++
	}
	return count
}

// firstSprite is the lowest-numbered of a set, which must not be empty.
func (p *PPU) firstSprite(set uint64) *[spriteSize]uint8 {
	return (*[spriteSize]uint8)(p.OAM[bits.TrailingZeros64(set)%64*spriteSize:])
}

// driveLine shows the watcher the A12 of a line from dot 257. Where fetches in
// a row use the same table, the first makes all the edges that count.
func (p *PPU) driveLine(found uint64) {
	fetch := func(dot int, pattern uint16) {
		start := p.now + 1 + int64(dot-dotSpriteFetch)
		p.drive(nametableBase, start)
		p.drive(pattern, start+4)
	}
	if p.Control&controlTallSprites == 0 || found&p.index.lowTable == 0 {
		fetch(dotSpriteFetch, p.spriteAddress(0, emptySlotTile, 0))
	} else {
		for dot := dotSpriteFetch; dot < dotPrefetch; dot, found = dot+8, found&(found-1) {
			tile := uint8(emptySlotTile)
			if found != 0 {
				tile = p.firstSprite(found)[spriteTile]
			}
			fetch(dot, p.spriteAddress(0, tile, 0))
		}
	}
	// The background's dips are too short to count, up to the next dot 257.
	fetch(dotPrefetch, p.tileRow())
}
