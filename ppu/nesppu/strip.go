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
func (r *renderer) fetchStrip() {
	r.prepareColours()
	if r.memory.skipper != nil {
		r.fetchSkippedStrip()
		return
	}
	// The strip goes on in the other nametable after the edge of this one.
	column := uint(r.chip.V & scrollCoarseX)
	r.fetchNametableRow(r.strip[:32-column], r.chip.V)
	r.fetchNametableRow(r.strip[32-column:stripLength], r.chip.V&^scrollCoarseX^scrollNametableX)
}

func (r *renderer) fetchNametableRow(tiles []stripTile, v uint16) {
	page := r.memory.pages[nameAddress(v)/PageSize]
	// One nibble of each attribute byte has two palettes, for two columns each.
	// They are spread out to two bits for every column.
	attributes := binary.LittleEndian.Uint64(page[attributeAddress(v&^scrollCoarseX)%PageSize:]) >> (v >> 4 & 4)
	palettes := attributes&0x0303030303030303*0b0101 | attributes&0x0C0C0C0C0C0C0C0C*0b10100
	palettes >>= v & scrollCoarseX * 2
	table := (*[4]*Page)(r.memory.pages[r.chip.tileRow()/PageSize&4:])
	for i, name := range page[v&(scrollCoarseY|scrollCoarseX):][:len(tiles)] {
		low, high := bitPlanes((*Pattern)(table[name/64][uint(name)%64*16:][:16]))
		tiles[i].set(low, high, &r.tileColours[palettes%4])
		palettes >>= 2
	}
}

func (r *renderer) fetchSkippedStrip() {
	v, table := r.chip.V, r.chip.tileRow()&addressA12
	for i := range stripLength {
		at := nameAddress(v)
		pattern, palette := r.memory.skipper.SkippedTile(at, table|uint16(r.memory.Peek(at))<<4, paletteOf(r.memory.Peek(attributeAddress(v)), v))
		low, high := bitPlanes(pattern)
		r.strip[i].set(low, high, &r.tileColours[palette%4])
		v = nextTile(v)
	}
}
