package nesppu

import (
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu"
)

func TestDrawingMatchesItsPortableTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(0, 2))
	for range 20 * *seeds {
		tiles := make([]stripTile, 2+random.IntN(stripLength-1))
		for i := range tiles {
			colours := [4]emu.Pixel{random.Uint32(), random.Uint32(), random.Uint32(), random.Uint32()}
			tiles[i].set(random.Uint64(), random.Uint64(), &colours)
		}
		fineX, row := random.UintN(8), random.UintN(8)
		lines := 1 + random.IntN(int(8-row))
		got := slices.Repeat([]emu.Pixel{1, 2, 3}, 3*Width)
		want := slices.Clone(got)
		drawTiles(got, tiles, fineX, row, lines)
		drawTilesPortable(want, tiles, fineX, row, lines)
		if !slices.Equal(got, want) {
			t.Fatalf("%d tiles differ in %d lines from row %d, with fine X %d", len(tiles), lines, row, fineX)
		}

		x, low, high, pixels := random.IntN(Width), uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32())
		drawSpriteRow((*[8]emu.Pixel)(got[x:]), &tiles[0].colours, low, high, pixels)
		drawSpriteRowPortable((*[8]emu.Pixel)(want[x:]), &tiles[0].colours, low, high, pixels)
		if !slices.Equal(got, want) {
			t.Fatalf("pixels %08b of a sprite with the planes %08b and %08b differ", pixels, low, high)
		}
	}
}
