package nesppu

import (
	"encoding/binary"

	"twoup/emu"
)

// stripLength is the tiles that a line can cross.
const stripLength = Width/8 + 1

// strip is a run of background tiles, ready to draw.
type strip [stripLength + 1]stripTile

// stripTile holds each of a tile's rows as two quads. A quad is four pixels, with
// their low bits in the low nibble and their high bits in the high one.
type stripTile struct {
	left, right [8]uint8
	colours     [4]emu.Pixel
}

// set takes the bit planes with a byte to a row, the first lowest.
func (t *stripTile) set(low, high uint64, colours *[4]emu.Pixel) {
	swapped := (low>>4 ^ high) & (everyRow * 0x0F)
	binary.LittleEndian.PutUint64(t.left[:], high^swapped)
	binary.LittleEndian.PutUint64(t.right[:], low^swapped<<4)
	t.colours = *colours
}

func bitPlanes(pattern *Pattern) (low, high uint64) {
	return binary.LittleEndian.Uint64(pattern[:]), binary.LittleEndian.Uint64(pattern[planeOffset:])
}

// opaque is the pixels that are not transparent.
func (t *stripTile) opaque() block {
	left, right := binary.LittleEndian.Uint64(t.left[:]), binary.LittleEndian.Uint64(t.right[:])
	return (left|left<<4)&(everyRow*0xF0) | (right|right>>4)&(everyRow*0x0F)
}

// fetchStrip fetches all eight rows of the tiles that a line from V crosses.
func (p *PPU) fetchStrip() {
	p.prepareColours()
	if p.skipper != nil {
		p.fetchSkippedStrip()
		return
	}
	// The strip goes on in the other nametable after the edge of this one.
	column := uint(p.V & scrollCoarseX)
	p.fetchNametableRow(p.strip[:32-column], p.V)
	p.fetchNametableRow(p.strip[32-column:stripLength], p.V&^scrollCoarseX^scrollNametableX)
}

func (p *PPU) fetchNametableRow(tiles []stripTile, v uint16) {
	page := p.pages[nameAddress(v)/PageSize]
	// One nibble of each attribute byte has two palettes, for two columns each.
	// They are spread out to two bits for every column.
	attributes := binary.LittleEndian.Uint64(page[attributeAddress(v&^scrollCoarseX)%PageSize:]) >> (v >> 4 & 4)
	palettes := attributes&0x0303030303030303*0b0101 | attributes&0x0C0C0C0C0C0C0C0C*0b10100
	palettes >>= v & scrollCoarseX * 2
	table := (*[4]*Page)(p.pages[p.tileRow()/PageSize&4:])
	for i, name := range page[v&(scrollCoarseY|scrollCoarseX):][:len(tiles)] {
		low, high := bitPlanes((*Pattern)(table[name/64][uint(name)%64*16:][:16]))
		tiles[i].set(low, high, &p.tileColours[palettes%4])
		palettes >>= 2
	}
}

func (p *PPU) fetchSkippedStrip() {
	v, table := p.V, p.tileRow()&addressA12
	for i := range stripLength {
		at := nameAddress(v)
		pattern, palette := p.skipper.SkippedTile(at, table|uint16(p.Peek(at))<<4, paletteOf(p.Peek(attributeAddress(v)), v))
		low, high := bitPlanes(pattern)
		p.strip[i].set(low, high, &p.tileColours[palette%4])
		v = nextTile(v)
	}
}
