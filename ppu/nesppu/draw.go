package nesppu

import (
	"math/bits"

	"twoup/emu"
)

// quadColours is the colour numbers of every quad's pixels.
var quadColours = func() (table [256][4]uint8) {
	for quad := range table {
		for x := range table[quad] {
			table[quad][x] = uint8(quad>>(3-x)&1 | quad>>(6-x)&2)
		}
	}
	return table
}()

// The portable functions have twins in vector instructions, which draw the same pixels.

// drawTilesPortable draws rows of whole tiles, a line of the picture apart. The
// first line starts at out[margin], less fineX pixels that are left out. Up to
// eight pixels past its end are drawn too, and must be drawn over later.
func drawTilesPortable(out []emu.Pixel, tiles []stripTile, fineX, row uint, lines int) {
	for line := range lines {
		pixels := out[line*Width:]
		kept := [margin]emu.Pixel(pixels)
		for i := range tiles {
			t, eight := &tiles[i], (*[8]emu.Pixel)(pixels[margin-fineX+uint(i)*8:])
			drawQuad((*[4]emu.Pixel)(eight[:4]), t.left[(row+uint(line))%8], &t.colours)
			drawQuad((*[4]emu.Pixel)(eight[4:]), t.right[(row+uint(line))%8], &t.colours)
		}
		*(*[margin]emu.Pixel)(pixels) = kept
	}
}

func drawQuad(out *[4]emu.Pixel, quad uint8, colours *[4]emu.Pixel) {
	picks := &quadColours[quad]
	out[0], out[1], out[2], out[3] = colours[picks[0]%4], colours[picks[1]%4], colours[picks[2]%4], colours[picks[3]%4]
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
		out[row*Width+x] = tile.colours[quadColours[quad][x%4]%4]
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
