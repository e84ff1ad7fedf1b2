//go:build !amd64 || purego

package nesppu

import "twoup/emu"

func drawTiles(out []emu.Pixel, tiles []stripTile, fineX, row uint, lines int) {
	drawTilesPortable(out, tiles, fineX, row, lines)
}

func drawSprite(out []emu.Pixel, tile *stripTile, pixels block) {
	drawSpritePortable(out, tile, pixels)
}
