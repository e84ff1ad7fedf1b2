//go:build !purego

package nesppu

import (
	"golang.org/x/sys/cpu"

	"twoup/emu"
)

// Without vectors, each of these functions goes on to its portable twin.
var vectors = cpu.X86.HasAVX2 //nolint:unused // the assembly reads it

// quadShuffles is, for every quad, the bytes that it takes from a tile's colours.
var quadShuffles = func() (table [256][4]uint32) { //nolint:unused // the assembly reads it
	for quad := range table {
		for x := range uint(4) {
			table[quad][x] = 0x03020100 + 0x04040404*uint32(quadColour(uint8(quad), x))
		}
	}
	return table
}()

//go:noescape
func drawTiles(out []emu.Pixel, tiles []stripTile, fineX, row uint, lines int)

//go:noescape
func drawSprite(out []emu.Pixel, tile *stripTile, pixels block)
