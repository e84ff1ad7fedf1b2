package nesppu

import "bytes"

// runLines is the fastest path: undisturbed lines, each from dot 257 to dot
// 257, straight from memory and the sprite index. It keeps only the scroll, the
// flags and A12. All other state that a line leaves is overwritten by the next
// fetches up to dot 336, so runLines stops while there is still time to run those.
func (p *PPU) runLines(dots int) {
	lines := min((dots-(dotLineTail-dotSpriteFetch))/dotsPerLine, Height-1-int(p.Line))
	if lines <= 0 || p.interceptor != nil && p.skipper == nil || !p.evaluationUntouched() {
		return
	}
	stripScroll := uint16(0xFFFF) // where the strip was fetched from: nowhere yet
	for lines > 0 {
		// A band is lines that cross the same tiles.
		band := min(lines, 8-int(p.V>>12))
		if p.skipper != nil {
			band = 1
		}
		seen := p.renderer.drawing || p.mayHit(band)
		if p.skipper != nil && !p.skipper.SkipLine(p.now+dotsPerLine, seen) {
			return
		}
		if int(p.index.nextOverflow(p.Line)-p.Line) < band {
			p.Status |= statusOverflow
		}
		if p.watcher != nil {
			p.driveLines(band)
		}
		p.reloadScroll(scrollHorizontal)
		p.Counting = true
		if seen {
			if scroll := p.V &^ scrollFineY; scroll != stripScroll {
				p.renderer.fetchStrip()
				stripScroll = scroll
			}
			if p.renderer.composeBand(band) {
				p.Status |= statusHit
			}
		}
		p.Line += uint16(band)
		p.now += int64(band) * dotsPerLine
		p.V = nextRow(p.V + uint16(band-1)<<12)
		lines -= band
	}
}

// mayHit reports whether sprite 0 could set its flag in the lines after this one.
func (p *PPU) mayHit(lines int) bool {
	y := int(p.OAM[spriteY])
	return y < int(p.Line)+lines && y+int(p.spriteHeight()) > int(p.Line) && p.hitPossible()
}

// LineMayFetch tells a LineSkipper whether the line that it is asked to skip could read a tile's
// pattern, for the background or a sprite.
func (p *PPU) LineMayFetch(name uint8) bool {
	if p.TallSprites() || name == emptySlotTile {
		return true
	}
	for found := p.index.spritesOn(p.Line); found != 0; found &= found - 1 {
		if p.firstSprite(found)[spriteTile] == name {
			return true
		}
	}
	rowHolds := func(v uint16) bool {
		return bytes.IndexByte(p.pages[nameAddress(v)/PageSize][v&scrollCoarseY:][:32], name) >= 0
	}
	return rowHolds(p.V) || rowHolds(p.V^scrollNametableX)
}

// driveLines shows the watcher the A12 of some lines from dot 257. A line whose
// sprites all come from the empty slots' table repeats such a line before it.
func (p *PPU) driveLines(lines int) {
	spriteTable, tileTable := p.spriteAddress(0, emptySlotTile, 0)&addressA12, p.tileRow()&addressA12
	repeats := false
	for i := range lines {
		start, found := p.now+1+int64(i)*dotsPerLine, p.index.spritesOn(p.Line+uint16(i))
		mixed := p.TallSprites() && found&p.index.lowTable != 0
		switch {
		case mixed:
			for slot := range int64(spritesPerLine) {
				tile := uint8(emptySlotTile)
				if found != 0 {
					tile, found = p.firstSprite(found)[spriteTile], found&(found-1)
				}
				p.driveFetch(p.spriteAddress(0, tile, 0), start+slot*8)
			}
			p.driveFetch(tileTable, start+spriteFetchDots)
		case !repeats:
			p.driveFetch(spriteTable, start)
			p.driveFetch(tileTable, start+spriteFetchDots)
		case spriteTable > tileTable:
			p.watcher.A12Rose(start + 4)
			p.A12FellAt = start + spriteFetchDots
		case spriteTable < tileTable:
			p.watcher.A12Rose(start + spriteFetchDots + 4)
		}
		repeats = !mixed
	}
}

// driveFetch is the A12 of a fetch, and of all that follow it from the same
// table: their dips are too short to count.
func (p *PPU) driveFetch(pattern uint16, start int64) {
	p.drive(nametableBase, start)
	p.drive(pattern, start+4)
}
