package nesppu

import (
	"math/bits"

	"twoup/emu"
)

// quadColour is the colour number of one of a quad's pixels.
func quadColour(quad uint8, x uint) uint8 { return quad>>(3-x)&1 | quad>>(6-x)&2 }

// The portable functions have twins in vector instructions, which draw the same pixels.

// drawTilesPortable draws rows of whole tiles, a line of the picture apart. The
// first line starts at out[margin], less fineX pixels that are left out. Up to
// eight pixels past its end are drawn too, and must be drawn over later.
func drawTilesPortable(out []emu.Pixel, tiles []stripTile, fineX, row uint, lines int) {
	var pairs pairTable
	var kept [8][margin]emu.Pixel
	// Going from the right lets the first tile draw over the last one's overshoot.
	for i := len(tiles) - 1; i >= 0; i-- {
		if i == len(tiles)-1 || tiles[i].colours != tiles[i+1].colours {
			pairs.paint(&tiles[i].colours)
		}
		for line := 0; i == 0 && line < lines; line++ {
			kept[line] = [margin]emu.Pixel(out[line*Width:])
		}
		pairs.drawTile(out[margin-fineX+uint(i)*8:], &tiles[i], row, lines)
	}
	for line := range lines {
		*(*[margin]emu.Pixel)(out[line*Width:]) = kept[line]
	}
}

// pairTable has two pixels for every quad whose left half is cleared.
type pairTable [rightPair + 1][2]emu.Pixel

// rightPair is the bits of a quad's last two pixels.
const rightPair = 0x33

func (t *pairTable) paint(colours *[4]emu.Pixel) {
	for high := range 4 {
		left, right := (*[2]emu.Pixel)(colours[high&2:]), (*[2]emu.Pixel)(colours[high&1*2:])
		pairs := (*[4][2]emu.Pixel)(t[high<<4:])
		pairs[0], pairs[1] = [2]emu.Pixel{left[0], right[0]}, [2]emu.Pixel{left[0], right[1]}
		pairs[2], pairs[3] = [2]emu.Pixel{left[1], right[0]}, [2]emu.Pixel{left[1], right[1]}
	}
}

func (t *pairTable) drawTile(out []emu.Pixel, tile *stripTile, row uint, lines int) {
	for at := 0; at < lines*Width; at, row = at+Width, row+1 {
		left, right := uint(tile.left[row%8]), uint(tile.right[row%8])
		eight := out[at : at+8 : at+8]
		*(*[2]emu.Pixel)(eight[0:]), *(*[2]emu.Pixel)(eight[2:]) = t[left>>2&rightPair], t[left&rightPair]
		*(*[2]emu.Pixel)(eight[4:]), *(*[2]emu.Pixel)(eight[6:]) = t[right>>2&rightPair], t[right&rightPair]
	}
}

// drawSpritePortable draws some of a tile's pixels, in rows a line of the picture
// apart. out reaches to the end of the last row that has any.
func drawSpritePortable(out []emu.Pixel, tile *stripTile, pixels block) {
	for ; pixels != 0; pixels &= pixels - 1 {
		bit := uint(bits.TrailingZeros64(pixels))
		row, x := bit/8%8, 7-bit%8
		quad := tile.left[row]
		if x >= 4 {
			quad = tile.right[row]
		}
		out[row*Width+x] = tile.colours[quadColour(quad, x%4)]
	}
}

// fillPixels goes by eights, which the compiler moves in wide registers.
func fillPixels(pixels []emu.Pixel, colour emu.Pixel) {
	eight := [8]emu.Pixel{colour, colour, colour, colour, colour, colour, colour, colour}
	for ; len(pixels) >= 8; pixels = pixels[8:] {
		*(*[8]emu.Pixel)(pixels) = eight
	}
	for i := range pixels {
		pixels[i] = colour
	}
}
