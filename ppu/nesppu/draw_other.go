//go:build !amd64 || purego

package nesppu

import "twoup/emu"

func drawTiles(out []emu.Pixel, tiles []stripTile, fineX, row uint, lines int) {
	drawTilesPortable(out, tiles, fineX, row, lines)
}

func drawSpriteRow(out *[8]emu.Pixel, colours *[4]emu.Pixel, low, high, pixels uint8) {
	drawSpriteRowPortable(out, colours, low, high, pixels)
}
