package nesppu

// tile is eight fetched background pixels.
type tile struct{ low, high, palette uint8 }

// evenPalette spreads a palette number over a whole PaletteShifter.
const evenPalette = 0x5555

// paletteShifterEven is false only just after rendering was toggled mid-tile.
func (b *background) paletteShifterEven() bool {
	return b.PaletteShifter == b.PaletteShifter&3*evenPalette
}

// runTiles runs whole tiles: their fetches, and their pixels on a visible line.
func (p *PPU) runTiles(count int) {
	var run [2 + Width/8]tile // the two in the shifters, then those fetched
	run[0] = tile{low: uint8(p.LowShifter >> 8), high: uint8(p.HighShifter >> 8), palette: uint8(p.PaletteShifter & 3)}
	run[1] = tile{low: uint8(p.LowShifter), high: uint8(p.HighShifter), palette: p.PaletteLatch}

	visible := p.Line < Height && p.Dot <= dotLastPixel
	needsPixels := visible && (p.renderer.drawing || p.ZeroLoaded && p.hitPossible())
	p.driveFetch(p.tileRow(), p.now+1)
	skipped := 0
	if !needsPixels && p.interceptor == nil {
		skipped = max(count-2, 0) // only the last two stay in the shifters
	}
	p.V = skipTiles(p.V, uint16(skipped))
	if p.interceptor != nil {
		p.interceptTiles(run[2 : 2+count])
	} else {
		p.fetchTiles(run[2+skipped : 2+count])
	}

	shown, next := run[count], run[count+1]
	p.LowShifter = uint16(shown.low)<<8 | uint16(next.low)
	p.HighShifter = uint16(shown.high)<<8 | uint16(next.high)
	p.PaletteShifter, p.PaletteLatch = uint16(shown.palette)*evenPalette, next.palette
	p.NextPalette, p.NextLow, p.Data = next.palette, next.low, next.high
	p.Address = p.tileAddress() | planeOffset

	if needsPixels && p.renderer.composeTiles(run[:count+1], int(p.Dot)-1, p.now) {
		p.Status |= statusHit
	}
	if visible {
		p.shiftSprites(count * 8)
	}
	if p.advance(count * 8); p.Dot == dotSpriteFetch {
		p.V = nextRow(p.V)
	}
}

// skipTiles is nextTile, count times over.
func skipTiles(v, count uint16) uint16 {
	column := v&scrollCoarseX + count
	return v&^scrollCoarseX ^ column&32<<5 | column&scrollCoarseX
}

// fetchTiles reads straight from the pages.
func (p *PPU) fetchTiles(tiles []tile) {
	for i := range tiles {
		p.Name = p.Peek(nameAddress(p.V))
		addr := p.tileAddress()
		tiles[i] = tile{p.Peek(addr), p.Peek(addr | planeOffset), paletteOf(p.Peek(attributeAddress(p.V)), p.V)}
		p.V = nextTile(p.V)
	}
}

// interceptTiles asks the board for every byte.
func (p *PPU) interceptTiles(tiles []tile) {
	for i := range tiles {
		start := p.now + 1 + int64(i)*8
		p.Name = p.interceptor.Intercept(nameAddress(p.V), FetchName, start+1)
		tiles[i].palette = paletteOf(p.interceptor.Intercept(attributeAddress(p.V), FetchAttribute, start+3), p.V)
		tiles[i].low = p.interceptor.Intercept(p.tileAddress(), FetchTile, start+5)
		tiles[i].high = p.interceptor.Intercept(p.tileAddress()|planeOffset, FetchTile, start+7)
		p.V = nextTile(p.V)
	}
}
