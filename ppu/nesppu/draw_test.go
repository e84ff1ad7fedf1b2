package nesppu

import (
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

func TestDrawingMatchesItsPortableTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(0, 2))
	for range emutest.Seeds(t, 480) {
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

		x, pixels := random.IntN(Width), random.Uint64()>>random.IntN(64)|1
		drawSprite(got[x:], &tiles[0], pixels)
		drawSpritePortable(want[x:], &tiles[0], pixels)
		if !slices.Equal(got, want) {
			t.Fatalf("the pixels %016X of a sprite differ", pixels)
		}
	}
}
