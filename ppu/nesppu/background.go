package nesppu

// The fields of V and T.
const (
	scrollCoarseX    = 0x001F
	scrollCoarseY    = 0x03E0
	scrollNametableX = 0x0400
	scrollNametableY = 0x0800
	scrollFineY      = 0x7000

	scrollNametables = scrollNametableX | scrollNametableY
	scrollHorizontal = scrollCoarseX | scrollNametableX
	scrollVertical   = scrollCoarseY | scrollNametableY | scrollFineY
	scrollAll        = scrollHorizontal | scrollVertical
)

// The pre-render line reloads the vertical scroll throughout these dots.
const (
	dotFirstVerticalReload = 280
	dotLastVerticalReload  = 304
)

// planeOffset leads from a pattern's low bit plane to its high one.
const planeOffset = 8

// background is the tile pipeline. Pixels leave the shifters at the top.
type background struct {
	LowShifter, HighShifter uint16
	PaletteShifter          uint16 // two bits a pixel
	PaletteLatch            uint8  `max:"3"` // what PaletteShifter is fed

	// The tile being fetched.
	Name        uint8
	NextPalette uint8 `max:"3"`
	NextLow     uint8
}

func nextTile(v uint16) uint16 {
	if v&scrollCoarseX == scrollCoarseX {
		return v ^ scrollHorizontal
	}
	return v + 1
}

func nextRow(v uint16) uint16 {
	if v&scrollFineY != scrollFineY {
		return v + 0x1000
	}
	v &^= scrollFineY
	switch v & scrollCoarseY >> 5 {
	case 29:
		return v&^scrollCoarseY ^ scrollNametableY
	case 31: // scrolled into the attributes, which wraps within the nametable
		return v &^ scrollCoarseY
	}
	return v + 0x20
}

func (r *registers) reloadScroll(fields uint16) { r.V = r.V&^fields | r.T&fields }

// reloadScrollAt copies what a dot among the sprite fetches does from T to V.
func (p *PPU) reloadScrollAt(dot uint16) {
	if dot == dotSpriteFetch {
		p.reloadScroll(scrollHorizontal)
	} else if p.Line == p.preRender && dot >= dotFirstVerticalReload && dot <= dotLastVerticalReload {
		p.reloadScroll(scrollVertical)
	}
}

func nameAddress(v uint16) uint16 { return nametableBase | v&0x0FFF }

func attributeAddress(v uint16) uint16 {
	return nametableBase | v&scrollNametables | 0x3C0 | v>>4&0x38 | v>>2&7
}

// paletteOf picks v's quarter of an attribute byte.
func paletteOf(attribute uint8, v uint16) uint8 { return attribute >> (v>>4&4 | v&2) & 3 }

// tileRow is where the current row of tile 0 lies.
func (r *registers) tileRow() uint16 { return uint16(r.Control&controlTileTable)<<8 | r.V>>12 }

func (p *PPU) tileAddress() uint16 { return p.tileRow() | uint16(p.Name)<<4 }

// stepTile is one of the eight dots that fetch a tile.
func (p *PPU) stepTile() {
	// The bits shifted in show only if a reload is missed by toggling rendering.
	p.LowShifter <<= 1
	p.HighShifter = p.HighShifter<<1 | 1
	p.PaletteShifter = p.PaletteShifter<<2 | uint16(p.PaletteLatch)

	switch (p.Dot - 1) / 2 % 4 {
	case 0:
		p.stepName()
	case 1:
		if p.stepRead(attributeAddress(p.V), FetchAttribute) {
			p.NextPalette = paletteOf(p.Data, p.V)
		}
	case 2:
		if p.stepRead(p.tileAddress(), FetchTile) {
			p.NextLow = p.Data
		}
	case 3:
		if p.stepRead(p.tileAddress()|planeOffset, FetchTile) {
			p.LowShifter = p.LowShifter&0xFF00 | uint16(p.NextLow)
			p.HighShifter = p.HighShifter&0xFF00 | uint16(p.Data)
			p.PaletteLatch = p.NextPalette
			p.V = nextTile(p.V)
		}
	}
}

func (p *PPU) stepName() {
	why := FetchName
	if p.Dot >= dotLineTail {
		why = FetchUnused
	}
	if p.stepRead(nameAddress(p.V), why) {
		p.Name = p.Data
	}
}

// backgroundPixel is the palette index under fine X, or 0 if transparent.
func (p *PPU) backgroundPixel() uint8 {
	colour := uint8(p.LowShifter<<p.FineX>>15 | p.HighShifter<<p.FineX>>15<<1)
	if colour == 0 {
		return 0
	}
	return uint8(p.PaletteShifter<<(2*p.FineX)>>14)<<2 | colour
}
