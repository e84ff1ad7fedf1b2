package snesppu

import "twoup/ppu/snesppu/raster"

// The bits of a map entry, besides its palette number in bits 10 to 12.
const (
	entryTile     = 0x3FF
	entryPriority = 1 << 13
	entryMirrorX  = 1 << 14
	entryMirrorY  = 1 << 15
)

// In offset-per-tile modes, an entry of BG3's map is a scroll with these flags.
const (
	offsetForBG1   = 1 << 13 // and the next bit for BG2
	offsetVertical = 1 << 15 // mode 4 only
)

// tileMap is the layout of a background's map: one, two or four screens of 32
// by 32 entries.
type tileMap struct {
	address int
	// right and below are how far on those screens lie, or 0 if the map repeats.
	right, below int
	// columns and rows are 1 where an entry spans 16 dots or lines, not 8.
	columns, rows uint8
}

func (r *registers) tileMap(bg layer) tileMap {
	control, large := int(r.BGSC[bg&3]), r.BGMODE>>(4+bg&3)&1
	m := tileMap{address: control >> 2 << 10, right: control & 1 << 10, columns: large, rows: large}
	if control&2 != 0 {
		m.below = 0x400 + m.right
	}
	if r.wideTiles() {
		m.columns = 0
	}
	return m
}

// entryAddress finds the entry for an 8-dot column and a line.
func (m *tileMap) entryAddress(column, y int) int {
	x, y := column>>(m.columns&1), y>>(3+m.rows&1)
	return (m.address + x>>5&1*m.right + y>>5&1*m.below + y&31<<5 + x&31) & 0x7FFF
}

// tileSet turns a background's map entries into slivers.
type tileSet struct {
	tileMap
	base, tileWords uint32
	// styles has the depth, first colour and mirroring for an entry's top six bits.
	styles [64]raster.Sliver
	// wide is 1 where an entry has two tiles side by side.
	wide uint32
	// density is the pixels to a dot.
	density int
}

func (t *tileSet) load(r *registers, bg layer) {
	planes := uint32(modes[r.mode()][bg&3].planes)
	*t = tileSet{tileMap: r.tileMap(bg), base: r.tileBase(bg), tileWords: 4 * planes, density: 1}
	if t.wide = uint32(t.columns); r.wideTiles() {
		t.wide, t.density = 1, 2
	}
	var firstColor, paletteStep raster.Sliver
	if r.mode() == 0 {
		firstColor = 32 * raster.Sliver(bg) << raster.SliverPaletteShift
	}
	if planes < 8 {
		paletteStep = 1 << planes << raster.SliverPaletteShift
	} else if r.directColor() {
		paletteStep = 1 << raster.SliverDepthShift
	}
	depths := r.depths(bg)
	for i := range raster.Sliver(16) {
		style := raster.Sliver(depths[i/8])<<raster.SliverDepthShift + firstColor + i%8*paletteStep
		const upsideDown = 7
		t.styles[i], t.styles[i+16] = style, style|raster.SliverMirrored
		t.styles[i+32], t.styles[i+48] = style|upsideDown, style|raster.SliverMirrored|upsideDown
	}
}

// topSliver is the first row that is seen of an entry's own tile.
func (t *tileSet) topSliver(entry uint16) raster.Sliver {
	return (t.base+uint32(entry&entryTile)*t.tileWords)&raster.SliverAddress | t.styles[entry>>10]
}

// sliver is row y of an entry's left or right half, as it is seen.
func (t *tileSet) sliver(entry, half, y uint32) raster.Sliver {
	tile := entry + (half^entry/entryMirrorX)&t.wide + (y>>3^entry/entryMirrorY)&uint32(t.rows)<<4
	return t.topSliver(uint16(entry&^entryTile|tile&entryTile)) ^ y&7
}

// columnScroll is the scroll of a background's nth visible column. In an
// offset-per-tile mode BG3's map may replace it, for all columns but the first.
// The low three bits of the horizontal scroll are never replaced.
func (r *registers) columnScroll(memory *raster.Memory, bg layer, n int) (x, y int) {
	x, y = int(r.HOFS[bg&3]), int(r.VOFS[bg&3])
	if n < 1 || !r.offsetPerTile() {
		return x, y
	}
	offsets, column, line := r.tileMap(bg3), n-1+int(r.HOFS[bg3]>>3), int(r.VOFS[bg3])
	horizontal, vertical := int(memory.Words[offsets.entryAddress(column, line)]), 0
	if r.mode() != 4 {
		vertical = int(memory.Words[offsets.entryAddress(column, line+8)])
	} else if horizontal&offsetVertical != 0 {
		horizontal, vertical = 0, horizontal
	}
	if horizontal&(offsetForBG1<<bg) != 0 {
		x = horizontal&^7 | x&7
	}
	if vertical&(offsetForBG1<<bg) != 0 {
		y = vertical
	}
	return x, y
}
