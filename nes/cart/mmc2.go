package cart

import (
	"twoup/emu"
	"twoup/ppu/nesppu"
)

// The high planes of tiles $FD and $FE, within a pattern table.
const mmc2TileFD, mmc2TileFE = 0x0FD8, 0x0FE8

// mmc2 is the MMC2 or the MMC4. Each pattern table has two banks, and changes
// between them after the PPU has fetched tile $FD or $FE from it.
type mmc2 struct {
	cart *Cartridge
	mmc2Registers
	isMMC4 bool
}

type mmc2Registers struct {
	PRG        uint8
	CHR        [2][2]uint8
	Latch      [2]uint8 `max:"1"`
	Horizontal bool
}

func newMMC2(c *Cartridge) board { return &mmc2{cart: c} }
func newMMC4(c *Cartridge) board { return &mmc2{cart: c, isMMC4: true} }

func (b *mmc2) sections() []emu.Section { return registerSection(&b.mmc2Registers) }

func (b *mmc2) write(addr uint16, value uint8) {
	switch register := addr >> 12; {
	case register == 0xA:
		b.PRG = bankIn(value, 0x0F, b.cart.prg, b.prgBankSize())
	case register == 0xF:
		b.Horizontal = value&1 != 0
	case register >= 0xB:
		b.cart.syncPPU()
		b.CHR[(register-0xB)/2][(register-0xB)%2] = bankIn(value, 0x1F, b.cart.chr, 4*kib)
	}
	b.remap()
}

func (b *mmc2) prgBankSize() int {
	if b.isMMC4 {
		return 16 * kib
	}
	return 8 * kib
}

func (b *mmc2) remap() {
	if b.isMMC4 {
		b.cart.mapPRG16(int(b.PRG))
	} else {
		b.cart.mapPRG8(int(b.PRG), -3, -2, false)
	}
	b.remapTable(0)
	b.remapTable(1)
	b.cart.mirror(horizontalIf(b.Horizontal))
}

func (b *mmc2) remapTable(table int) {
	b.cart.mapCHR(table*4*kib, 4*kib, int(b.CHR[table][b.Latch[table]]))
}

// Intercept implements nesppu.Interceptor.
func (b *mmc2) Intercept(addr uint16, _ nesppu.Fetch, _ int64) uint8 {
	value, tile := b.cart.PPU.Peek(addr), addr&^0x1007
	// In the MMC2's first table, only a tile's top row counts.
	if (tile == mmc2TileFD || tile == mmc2TileFE) && (b.isMMC4 || addr >= 0x1000 || addr == tile) {
		table := int(addr >> 12)
		b.Latch[table] = uint8((tile - mmc2TileFD) >> 4)
		b.remapTable(table)
	}
	return value
}

// SkipLine implements nesppu.LineSkipper, for lines without the two tiles.
func (b *mmc2) SkipLine(int64, bool) bool {
	return !b.cart.PPU.LineMayFetch(0xFD) && !b.cart.PPU.LineMayFetch(0xFE)
}

// SkippedTile implements nesppu.LineSkipper.
func (b *mmc2) SkippedTile(_, patternAddr uint16, palette uint8) (*nesppu.Pattern, uint8) {
	return (*nesppu.Pattern)(b.cart.PPU.MappedFrom(patternAddr)), palette
}
