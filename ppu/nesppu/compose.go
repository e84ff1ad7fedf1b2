package nesppu

import (
	"encoding/binary"
	"math/bits"

	"twoup/emu"
)

// stripLength is the tiles that a line can cross.
const stripLength = Width/8 + 1

// strip is a run of background tiles, ready to draw.
type strip [stripLength + 1]stripTile

// stripTile holds each of a tile's rows as two indexes into quads: four pixels'
// low bits in the low nibble, and their high bits in the high one.
type stripTile struct {
	left, right [8]uint8
	quads       *quads
}

// set takes the bit planes with a byte to a row, the first lowest.
func (t *stripTile) set(low, high uint64, quads *quads) {
	const nibbles = 0x0F0F0F0F0F0F0F0F
	binary.LittleEndian.PutUint64(t.left[:], low>>4&nibbles|high&^nibbles)
	binary.LittleEndian.PutUint64(t.right[:], low&nibbles|high&nibbles<<4)
	t.quads = quads
}

func (t *stripTile) setPattern(planes *Pattern, quads *quads) {
	t.set(binary.LittleEndian.Uint64(planes[:]), binary.LittleEndian.Uint64(planes[planeOffset:]), quads)
}

// opaque is a row's pixels that are not transparent. Here and below, a set of
// eight pixels has the leftmost in bit 7.
func (t *stripTile) opaque(row uint) uint {
	left, right := t.left[row%8], t.right[row%8]
	return uint((left|left<<4)&0xF0 | (right|right>>4)&0x0F)
}

// compose makes some pixels of this line from x on, out of a row of the strip
// and some sprite units. Unless it is drawing, it only looks for a hit.
func (p *PPU) compose(x, width int, row uint, units []spriteUnit) {
	if p.drawing {
		p.drawBackground(x, width, row)
	}
	if p.Show&maskSprites == 0 || len(units) == 0 {
		return
	}
	var covered [64]uint8 // by sprites in front, even those behind the background
	for i := range units {
		u := &units[i]
		offset := p.offset(u)
		if u.Low|u.High == 0 || offset >= width {
			continue
		}
		opaque := (u.Low | u.High) &^ (0xFF >> min(width-offset, 8)) & p.unclipped(maskLeftSprites, x+offset)
		// The last pixel of a line never hits.
		if i == 0 && p.ZeroLoaded && opaque&p.opaqueBackground(x, offset, row)&^(0xFF>>(Width-1-x-offset)) != 0 {
			p.Status |= statusHit
		}
		if !p.drawing {
			return
		}
		opaque &^= cover(&covered, offset, opaque)
		if u.Attributes&attributeBehind != 0 {
			opaque &^= p.opaqueBackground(x, offset, row)
		}
		p.drawSprite(u, x+offset, opaque)
	}
	if p.extra.count > 0 {
		p.composeExtraSprites(x, width, row, &covered)
	}
}

// drawBackground draws whole tiles, so fine X makes it overshoot at both ends:
// the left is put back, and the right is drawn over later.
func (p *PPU) drawBackground(x, width int, row uint) {
	if p.coloursStale || p.quadsStale {
		p.refreshQuads()
	}
	at, backdrop := p.place(x), p.colours[0]
	if p.Show&maskBackground == 0 {
		fill(p.pixels[at:at+width], backdrop)
		return
	}
	left := (*[margin]emu.Pixel)(p.pixels[at-margin:])
	kept := *left
	drawTiles(p.strip[:width/8+1], row, (*[stripLength * 8]emu.Pixel)(p.pixels[at-int(p.FineX):]))
	*left = kept
	if x == 0 && p.Show&maskLeftBackground == 0 {
		fill(p.pixels[at:at+8], backdrop)
	}
}

// drawTiles is the core's hottest loop, shaped so that it has no bounds checks.
// Inlined, it would run out of registers.
//
//go:noinline
func drawTiles(tiles []stripTile, row uint, out *[stripLength * 8]emu.Pixel) {
	row %= 8
	for i := range min(len(tiles), stripLength) {
		t := &tiles[i]
		quads, left, right := t.quads, t.left[row], t.right[row]
		eight := (*[8]emu.Pixel)(out[i*8 : i*8+8])
		*(*[4]emu.Pixel)(eight[:4]) = quads[left]
		*(*[4]emu.Pixel)(eight[4:]) = quads[right]
	}
}

// unclipped is those of eight pixels from x that the left edge does not hide.
func (p *PPU) unclipped(leftEdge uint8, x int) uint8 {
	if x >= 8 || p.Show&leftEdge != 0 {
		return 0xFF
	}
	return 0xFF >> (8 - x)
}

// opaqueBackground is the opaque background among eight pixels, some way into a strip
// that starts at x.
func (p *PPU) opaqueBackground(x, offset int, row uint) uint8 {
	if p.Show&maskBackground == 0 {
		return 0
	}
	at := uint(offset) + uint(p.FineX)
	sixteen := p.strip[at/8].opaque(row)<<8 | p.strip[at/8+1].opaque(row)
	return uint8(sixteen<<(at%8)>>8) & p.unclipped(maskLeftBackground, x+offset)
}

// cover marks some of eight pixels, and returns those that already were.
func cover(covered *[64]uint8, offset int, pixels uint8) uint8 {
	at := uint(offset)
	left, right := &covered[at/8%64], &covered[(at/8+1)%64]
	before := uint8((uint(*left)<<8 | uint(*right)) << (at % 8) >> 8)
	*left |= pixels >> (at % 8)
	*right |= pixels << (8 - at%8)
	return before
}

func (p *PPU) drawSprite(u *spriteUnit, x int, pixels uint8) {
	out := (*[8]emu.Pixel)(p.pixels[p.place(x):])
	colours := (*[4]emu.Pixel)(p.colours[u.paletteBase():])
	low, high := uint(u.Low), uint(u.High)<<1
	for rest := uint(pixels); rest != 0; rest &= rest - 1 {
		bit := uint(bits.TrailingZeros(rest)) % 8
		out[7-bit] = colours[low>>bit&1|high>>bit&2]
	}
}
