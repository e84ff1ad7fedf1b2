package nesppu

import (
	"math/bits"

	"twoup/emu"
)

// block is a set of pixels in an eight by eight square. Byte n is those that lie
// over the strip's row n, with the leftmost in bit 7.
type block = uint64

// everyRow spreads one row's pixels over a block.
const everyRow = 0x0101010101010101

// straddle is the block that starts some pixels into one, and goes on into the next.
func straddle(left, right block, pixels uint) block {
	fromLeft := everyRow * block(uint8(0xFF)<<(pixels%8))
	return left<<(pixels%8)&fromLeft | right>>(8-pixels%8)&^fromLeft
}

// canvas is a stretch of one or more lines whose background is in the strip.
type canvas struct {
	place    int // in pixels, of the first pixel as if it were over the strip's row 0
	x, width int
	// covered has the pixels of the sprites so far, even those behind the background.
	covered [Width/8 + 1]block
}

// cover marks pixels that start some way into the canvas, and returns those that already were.
func (c *canvas) cover(offset uint, pixels block) block {
	pair := (*[2]block)(c.covered[offset/8:])
	before := straddle(pair[0], pair[1], offset)
	inLeft := everyRow * block(uint8(0xFF)>>(offset%8))
	pair[0] |= pixels >> (offset % 8) & inLeft
	pair[1] |= pixels << (8 - offset%8) &^ inLeft
	return before
}

// spriteBlock is a sprite's bit planes, as they lie over the strip's rows.
type spriteBlock struct {
	low, high  block
	attributes uint8
	canHit     bool
}

// composeUnits puts the sprite units over the pixels of this line from x on, whose
// background is the strip's row 0. It reports whether sprite 0 hit.
func (r *renderer) composeUnits(x, width int, now int64) (hit bool) {
	if r.chip.Show&maskSprites == 0 || !r.chip.spritesLoaded() && r.extra.count == 0 {
		return false
	}
	c := canvas{place: r.place(x), x: x, width: width}
	for i := range r.chip.Units {
		if u := &r.chip.Units[i]; u.Low|u.High != 0 && (r.drawing || i == 0) {
			shown := spriteBlock{block(u.Low), block(u.High), u.Attributes, i == 0 && r.chip.ZeroLoaded}
			hit = r.composeSprite(&c, r.chip.offset(u), shown) || hit
		}
	}
	for _, u := range r.extraUnits(now) {
		offset := int(u.X) - x
		if offset < 0 { // its left part was drawn with the pixels before x
			u.Low, u.High, offset = u.Low<<-offset, u.High<<-offset, 0
		}
		r.composeSprite(&c, offset, spriteBlock{low: block(u.Low), high: block(u.High), attributes: u.Attributes})
	}
	return hit
}

// composeSprite puts a sprite some way into a canvas, behind those before it.
// It reports whether that is a hit, which is all that it finds out in a hidden frame.
func (r *renderer) composeSprite(c *canvas, offset int, sprite spriteBlock) (hit bool) {
	if offset >= c.width {
		return false
	}
	x := c.x + offset
	opaque := (sprite.low | sprite.high) & (everyRow * block(r.chip.unclipped(maskLeftSprites, x)&^(0xFF>>min(c.width-offset, 8))))
	var background block
	if sprite.canHit || sprite.attributes&attributeBehind != 0 {
		background = r.opaqueBackground(c.x, offset)
	}
	// The last pixel of a line never hits.
	hit = sprite.canHit && opaque&background&^(everyRow*(0xFF>>(Width-1-x))) != 0
	if !r.drawing {
		return hit
	}
	opaque &^= c.cover(uint(offset), opaque)
	if sprite.attributes&attributeBehind != 0 {
		opaque &^= background
	}
	if opaque == 0 {
		return hit
	}
	above := bits.TrailingZeros64(opaque) &^ 7
	var tile stripTile
	tile.set(sprite.low>>above, sprite.high>>above, (*[4]emu.Pixel)(r.colours[paletteBaseOf(sprite.attributes):]))
	first, last := c.place+offset+above/8*Width, c.place+offset+(bits.Len64(opaque)-1)/8*Width
	drawSprite(r.pixels[first:last+8], &tile, opaque>>above)
	return hit
}

// drawBackground draws rows of the strip, from pixel x of one line and those below
// it. The first of those pixels lies at a place in pixels.
func (r *renderer) drawBackground(place, x, width int, row uint, lines int) {
	hidden := 0
	if r.chip.Show&maskBackground == 0 {
		hidden = width
	} else {
		drawTiles(r.pixels[place-margin:place+(lines-1)*Width+width+margin], r.strip[:width/8+1], uint(r.chip.FineX), row, lines)
		if x == 0 && r.chip.Show&maskLeftBackground == 0 {
			hidden = 8
		}
	}
	for ; hidden > 0 && lines > 0; lines, place = lines-1, place+Width {
		fillPixels(r.pixels[place:place+hidden], r.colours[0])
	}
}

// unclipped is those of eight pixels from x that the left edge does not hide.
func (r *registers) unclipped(leftEdge uint8, x int) uint8 {
	if x >= 8 || r.Show&leftEdge != 0 {
		return 0xFF
	}
	return 0xFF >> (8 - x)
}

// opaqueBackground is the background's opaque pixels, some way into a strip that starts at x.
func (r *renderer) opaqueBackground(x, offset int) block {
	if r.chip.Show&maskBackground == 0 {
		return 0
	}
	at := uint(offset) + uint(r.chip.FineX)
	return straddle(r.strip[at/8].opaque(), r.strip[at/8+1].opaque(), at) & (everyRow * block(r.chip.unclipped(maskLeftBackground, x+offset)))
}
