package snesppu

import (
	"slices"

	"twoup/ppu/snesppu/raster"
)

// A line finds the next line's sprites while it is drawn, and fetches their
// slivers (eight dots of one row each) in horizontal blank.
const (
	maxSpritesPerLine = 32
	maxSliversPerLine = 34

	scanEndClock = 1024

	maxSpriteColumns = 8
	// maxRowSlivers leaves room for those that a wide view shows beside the screen,
	// and for those that the chip would drop.
	maxRowSlivers = 128
)

type spriteSliver struct {
	raster.Sliver
	planes [2]uint16
	x      int16
}

// spriteRow is the slivers of one line. Later ones cover earlier ones, whatever
// their priorities.
type spriteRow struct {
	count   int
	slivers [maxRowSlivers]spriteSliver
}

// evaluateSprites ends a line: it sets the overflow flags and, in a shown frame,
// fetches the next line's sprites. A line that ends in forced blank has none.
func (p *PPU) evaluateSprites() {
	b, row := &p.Beam, &p.renderer.sprites
	row.count = 0
	if p.Registers.forcedBlank() {
		return
	}
	line := uint8(b.Line)
	all, counted := p.spritesOn(line)
	if all == (spriteSet{}) {
		return
	}
	b.RangeOver = b.RangeOver || counted.size() > maxSpritesPerLine
	if p.shown || p.stepped {
		timeOver := p.fetchSprites(row, line, p.renderer.spriteMargin)
		b.TimeOver = b.TimeOver || timeOver
		if p.unlimited && (timeOver || counted.size() > maxSpritesPerLine) {
			p.fetchUnlimited(row, all, line)
		}
	} else {
		b.TimeOver = b.TimeOver || p.timeRunsOut(counted, line)
	}
}

// firstSprite is the one in front of all others. With rotation it follows the
// OAM address, and moves on with each line if that rests on a sprite's last byte.
func (p *PPU) firstSprite(line uint8) uint8 {
	io := &p.Ports
	if !io.OAMRotation {
		return 0
	}
	first := uint8(io.OAMAddress >> 2)
	if io.OAMAddress&3 == 3 {
		first += line
	}
	return first % spriteCount
}

// lastSpriteFound is where the latest scan that found a sprite stopped.
func (p *PPU) lastSpriteFound(h int) uint8 {
	lines := p.Registers.vblankLine()
	for back := range lines {
		line := uint8((int(p.Beam.Line) - int(bit(h < scanEndClock)) - back + lines) % lines)
		if _, counted := p.spritesOn(line); counted != (spriteSet{}) {
			found := counted.appendFrom(p.found[:0], p.firstSprite(line))
			return found[min(len(found), maxSpritesPerLine)-1]
		}
	}
	return 0
}

// columnsWithin gives those of a sprite's 8-dot columns that reach the screen or
// a margin beside it.
func (s sprite) columnsWithin(size spriteSize, margin int) (from, to int) {
	columns := int(size.width / 8)
	return min(max(-margin-s.x, 0)>>3, columns), min((screenWidth+margin+7-s.x)>>3, columns)
}

// fetchedColumns are those that take time.
func (s sprite) fetchedColumns(size spriteSize) (from, to int) {
	if s.x == -256 {
		s.x = 0
	}
	return s.columnsWithin(size, 0)
}

// timeRunsOut is what fetchSprites reports, without the fetching.
func (p *PPU) timeRunsOut(counted spriteSet, line uint8) bool {
	if p.index.sliversAtMost(counted) <= maxSliversPerLine {
		return false
	}
	found, slivers := counted.appendFrom(p.found[:0], p.firstSprite(line)), 0
	for _, number := range found[:min(len(found), maxSpritesPerLine)] {
		s, large := p.OAM.sprite(number)
		from, to := s.fetchedColumns(p.index.sizes[large])
		slivers += to - from
	}
	return slivers > maxSliversPerLine
}

// fetchSprites fills row from the first 32 sprites that count, and reports
// whether time ran out. It takes the hindmost first, so those in front are
// lost. What lies in the margin beside the screen is added for free.
func (p *PPU) fetchSprites(row *spriteRow, line uint8, margin int) (timeOver bool) {
	all, counted := p.spritesOn(line)
	if margin == 0 {
		all = counted
	}
	found, sizes := all.appendFrom(p.found[:0], p.firstSprite(line)), p.Registers.spriteSizes()
	ahead, timeLeft := counted.size(), maxSliversPerLine
	row.count = 0
	for _, number := range slices.Backward(found) {
		s, large := p.OAM.sprite(number)
		size := sizes[large]
		var from, to int
		switch {
		case s.counts(size):
			if ahead--; ahead >= maxSpritesPerLine {
				continue
			}
			from, to = s.fetchedColumns(size)
			p.fetchColumns(row, s, size, line, from, min(to, from+timeLeft))
			timeLeft -= to - from
		case s.x < margin-screenWidth:
			s.x += 2 * screenWidth // nine bits wrap, so it is right of the screen
		default: // all of it is left of the screen
			from, to = maxSpriteColumns, maxSpriteColumns
		}
		if margin > 0 && row.count <= maxRowSlivers-maxSliversPerLine-maxSpriteColumns {
			left, right := s.columnsWithin(size, margin)
			p.fetchColumns(row, s, size, line, left, min(from, right))
			p.fetchColumns(row, s, size, line, to, right)
		}
	}
	return timeLeft < 0
}

// fetchUnlimited fills row afresh with all of a line's sprites, for drawing only.
// If they outgrow even the row, those at the back are left out.
func (p *PPU) fetchUnlimited(row *spriteRow, all spriteSet, line uint8) {
	sizes, margin := p.Registers.spriteSizes(), p.renderer.spriteMargin
	place := func(number uint8) (s sprite, size spriteSize, from, to int) {
		s, large := p.OAM.sprite(number)
		if size = sizes[large]; !s.counts(size) && s.x < margin-screenWidth {
			s.x += 2 * screenWidth
		}
		from, to = s.columnsWithin(size, margin)
		return s, size, from, max(from, to)
	}
	found, room := all.appendFrom(p.found[:0], p.firstSprite(line)), maxRowSlivers
	for i, number := range found {
		_, _, from, to := place(number)
		if room -= to - from; room < 0 {
			found = found[:i]
			break
		}
	}
	row.count = 0
	for _, number := range slices.Backward(found) {
		s, size, from, to := place(number)
		p.fetchColumns(row, s, size, line, from, to)
	}
}

// fetchColumns adds some of a sprite's slivers on a line to row.
func (p *PPU) fetchColumns(row *spriteRow, s sprite, size spriteSize, line uint8, from, to int) {
	r := &p.Registers
	y := line - s.y
	if r.SETINI&setiniSpriteInterlace != 0 {
		y = y<<1 | bit(p.Beam.Odd)
	}
	y ^= s.attributes / attributeMirrorY * (size.width - 1) // an oblong sprite flips as two squares
	mirror := s.attributes / attributeMirrorX & 1 * (size.width/8 - 1)

	// Tiles form two sheets of 16 by 16, each of which wraps both ways.
	sheet := uint16(r.OBSEL&7)<<13 + uint16(s.attributes&attributeSecondSheet*(r.OBSEL>>3&3+1))<<12
	tileRow := sheet + uint16((s.tile+y>>3<<4)&0xF0)<<4 + uint16(y&7)
	style, count := spriteStyles[s.attributes], row.count
	for column := from; column < to; column++ {
		address := (tileRow + uint16((s.tile+(uint8(column)^mirror))&15)<<4) & 0x7FF7
		sliver := &row.slivers[uint(count)%maxRowSlivers]
		sliver.Sliver, sliver.x = style, int16(s.x+8*column)
		sliver.planes[0], sliver.planes[1] = p.VRAM.Words[address], p.VRAM.Words[address+8]
		count++
	}
	row.count = count
}

// spriteStyles has the depth, palette and mirroring for each value of a sprite's attributes.
var spriteStyles = func() (styles [256]raster.Sliver) {
	for i := range styles {
		attributes := uint8(i)
		palette, tag := attributes>>1&7, uint8(sprites)
		if palette < 4 {
			tag = tagPlainSprite
		}
		styles[i] = raster.Sliver(spriteRank(attributes>>4&3)<<rankShift|tag)<<raster.SliverDepthShift |
			raster.Sliver(128+16*palette)<<raster.SliverPaletteShift |
			raster.Sliver(bit(attributes&attributeMirrorX != 0))*raster.SliverMirrored
	}
	return styles
}()
