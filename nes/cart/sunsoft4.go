package cart

import "twoup/emu"

const (
	sunsoft4ROMNametables = 0x10 // in Arrangement
	sunsoft4RAMOn         = 0x10 // in PRG
)

// sunsoft4 can take its two nametables from the last 128 KiB of CHR ROM.
type sunsoft4 struct {
	cart *Cartridge
	sunsoft4Registers
}

type sunsoft4Registers struct {
	CHR              [4]uint8
	Nametables       [2]uint8
	Arrangement, PRG uint8
}

func newSunsoft4(c *Cartridge) board {
	const submapperDual = 1
	if size := len(c.prg); c.Submapper == submapperDual || size > dualMainSize && size < 2*dualMainSize {
		return &dualCartridge{sunsoft4: sunsoft4{cart: c}}
	}
	return &sunsoft4{cart: c}
}

func (b *sunsoft4) sections() []emu.Section { return registerSection(&b.sunsoft4Registers) }

func (b *sunsoft4) write(addr uint16, value uint8) {
	b.store(addr, value)
	b.remap()
}

func (b *sunsoft4) store(addr uint16, value uint8) {
	switch register := addr >> 12; register {
	case 0x8, 0x9, 0xA, 0xB:
		b.CHR[register-0x8] = value
	case 0xC, 0xD:
		b.Nametables[register-0xC] = value
	case 0xE:
		b.Arrangement = value
	case 0xF:
		b.PRG = value
	}
}

func (b *sunsoft4) remap() {
	b.cart.mapPRG16(int(b.PRG & 0x0F))
	b.cart.mapPRGRAM(0x6000, 8*kib, 0, accessOf(b.PRG&sunsoft4RAMOn != 0, true))
	b.cart.mapCHRBanks(b.CHR[:])
	pages := twoBitMirroring(b.Arrangement)
	if b.Arrangement&sunsoft4ROMNametables == 0 {
		b.cart.mirror(pages)
		return
	}
	for table, page := range pages {
		b.cart.mapPatternsAsNametable(table, int(b.Nametables[page]|0x80))
	}
}

const (
	dualMainSize = 128 * kib // in a file, the second cartridge follows this
	dualMainROM  = 0x08      // in PRG
	dualBank     = 0x07

	dualLicenceCycles = 105 * 1024
)

// dualCartridge is Nantettatte!! Baseball, which has a slot for a second ROM.
// That one answers only for a while after each write to the disabled RAM.
type dualCartridge struct {
	sunsoft4
	licence struct{ Until int64 } // a CPU cycle
}

func (b *dualCartridge) sections() []emu.Section {
	return append(b.sunsoft4.sections(), emu.Struct("licence", emu.PartCartridge, &b.licence))
}

func (b *dualCartridge) read(addr uint16, openBus uint8) uint8 {
	if addr < 0x8000 || len(b.cart.prg) <= dualMainSize || b.cart.now >= b.licence.Until {
		return openBus
	}
	second := b.cart.prg[dualMainSize:]
	return second[(int(b.PRG&dualBank)*16*kib+int(addr-0x8000))%len(second)]
}

func (b *dualCartridge) write(addr uint16, value uint8) {
	if addr&0xE000 == 0x6000 && b.PRG&sunsoft4RAMOn == 0 {
		b.licence.Until = b.cart.now + dualLicenceCycles
	}
	b.store(addr, value)
	b.remap()
}

func (b *dualCartridge) remap() {
	b.sunsoft4.remap()
	b.cart.mapCPU(0x8000, 16*kib, b.cart.prg, int(b.PRG&dualBank), accessOf(b.PRG&dualMainROM != 0, false))
	b.cart.mapPRG(0xC000, 16*kib, dualMainSize/(16*kib)-1)
}
