package snesppu

import (
	"slices"

	"twoup/ppu/snesppu/raster"
)

const maxRowColumns = raster.RowSize / 8

// mapRow keeps a background's slivers from one line to the next, since eight
// lines in a row usually cross the same tiles. It holds only while VRAM does.
type mapRow struct {
	known bool
	setup tileSetup
	tiles tileSet

	span    rowSpan
	slivers [maxRowColumns]raster.Sliver
	// blank says that they are all one empty tile, as most of a status layer is.
	blank bool
	// The slivers come from these parts of VRAM. regionsRead works out the tiles' when it needs them.
	mapRegions, tileRegions regions

	// With offset-per-tile, each column has its own place on the map.
	offsets offsetSetup
	columns [maxRowColumns / 2]offsetColumn
}

// tileSetup is the registers behind a tileSet.
type tileSetup struct {
	mode, control, tiles uint8
	directColor          bool
}

// rowSpan counts 8-dot columns and 8-line rows.
type rowSpan struct{ first, count, row int32 }

// offsetSetup is the registers behind a row's offsetColumns.
type offsetSetup struct {
	own, bg3   [2]uint16
	bg3Control uint16
}

type offsetColumn struct {
	column, scrollY int32
	// y is the line of the map that the column's slivers are from.
	y int32
}

// read gives the slivers of count columns on a line, and the row to decode them with.
func (m *mapRow) read(regs *registers, memory *raster.Memory, bg layer, first, count, line int) ([]raster.Sliver, uint32) {
	setup := tileSetup{regs.BGMODE, regs.BGSC[bg&3], regs.BGNBA[bg>>1&1], regs.CGWSEL&cgwselDirectColor != 0}
	if !m.known || setup != m.setup {
		m.known, m.setup, m.span, m.blank = true, setup, rowSpan{}, false
		m.tiles.load(regs, bg)
	}
	slivers, span := m.slivers[:count*m.tiles.density], rowSpan{first: int32(first), count: int32(count)}
	if regs.offsetPerTile() {
		m.placeColumns(regs, memory, bg, span)
		m.readOffsetColumns(slivers, memory, int32(line))
		return slivers, 0
	}
	y := line + int(regs.VOFS[bg&3])
	if span.row = int32(y >> 3); span != m.span {
		m.span = span
		m.readColumns(slivers, memory, first, y&^7)
	}
	return slivers, uint32(y & 7)
}

func (m *mapRow) readColumns(slivers []raster.Sliver, memory *raster.Memory, column, y int) {
	t := &m.tiles
	screens := [2]int{t.entryAddress(0, y), t.entryAddress(32<<t.columns, y)}
	m.mapRegions, m.tileRegions = regionOf(screens[0])|regionOf(screens[1]), 0
	half := uint32(column * t.density)
	for rest := slivers; len(rest) > 0; {
		x := half >> (t.wide & 1)
		entries := memory.Words[screens[x>>5&1]:][x&31 : 32]
		n := min(len(entries), len(rest))
		if t.wide == 0 {
			t.readNarrow(rest, entries[:n])
		} else {
			n = min(2*len(entries)-int(half&1), len(rest))
			t.readWide(rest[:n], entries, half&1, uint32(y))
		}
		rest, half = rest[n:], half+uint32(n)
	}
	tile := memory.Words[slivers[0]&raster.SliverAddress&^7:][:t.tileWords]
	m.blank = slices.Equal(slivers[1:], slivers[:len(slivers)-1]) && slices.Max(tile) == 0
}

func (t *tileSet) readNarrow(slivers []raster.Sliver, entries []uint16) {
	slivers = slivers[:len(entries)]
	for i, entry := range entries {
		slivers[i] = t.topSliver(entry)
	}
}

func (t *tileSet) readWide(slivers []raster.Sliver, entries []uint16, half, y uint32) {
	for i := range slivers {
		slivers[i] = t.sliver(uint32(entries[half/2]), half, y)
		half++
	}
}

func (m *mapRow) placeColumns(regs *registers, memory *raster.Memory, bg layer, span rowSpan) {
	offsets := offsetSetup{
		[2]uint16{regs.HOFS[bg&3], regs.VOFS[bg&3]}, [2]uint16{regs.HOFS[bg3], regs.VOFS[bg3]}, uint16(regs.BGSC[bg3]),
	}
	if span == m.span && offsets == m.offsets {
		return
	}
	m.span, m.offsets = span, offsets
	for i := range m.columns[:span.count] {
		n := int(span.first) + i - int(regs.HOFS[bg&3]>>3)
		x, y := regs.columnScroll(memory, bg, n)
		m.columns[i] = offsetColumn{column: int32(n + x>>3), scrollY: int32(y), y: -1 << 16}
	}
}

// readOffsetColumns moves each column's slivers to a line, which within a tile
// changes only their row.
func (m *mapRow) readOffsetColumns(slivers []raster.Sliver, memory *raster.Memory, line int32) {
	t := &m.tiles
	for i := range m.columns[:m.span.count] {
		c := &m.columns[i]
		y := line + c.scrollY
		moved, own := uint32(y^c.y), slivers[i*t.density:][:t.density]
		if c.y = y; moved < 8 {
			for half := range own {
				own[half] ^= moved
			}
			continue
		}
		entry := uint32(memory.Words[t.entryAddress(int(c.column), int(y))])
		for half := range own {
			own[half] = t.sliver(entry, uint32(int(c.column)*t.density+half), uint32(y))
		}
	}
}
