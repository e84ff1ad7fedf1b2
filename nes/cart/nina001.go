package cart

import "twoup/emu"

const nina001FirstRegister = 0x7FFD

// newBNROMOrNINA tells apart the two unrelated boards of mapper 34.
func newBNROMOrNINA(c *Cartridge) board {
	const submapperNINA = 1
	if c.Submapper == submapperNINA || c.Submapper == 0 && len(c.chr) > 8*kib {
		c.PRGRAMSize = 8 * kib
		return &nina001{cart: c}
	}
	return discrete{wire: wireBNROM, conflicts: conflictsBySubmapper}.build(c)
}

// nina001 has its registers on top of the last three bytes of its RAM.
type nina001 struct {
	cart      *Cartridge
	registers struct {
		PRG uint8
		CHR [2]uint8
	}
}

func (b *nina001) sections() []emu.Section { return registerSection(&b.registers) }

func (b *nina001) write(addr uint16, value uint8) {
	if addr < 0x6000 || addr >= 0x8000 {
		return
	}
	b.cart.prgRAM[addr-0x6000] = value
	if r := &b.registers; addr >= nina001FirstRegister {
		*[...]*uint8{&r.PRG, &r.CHR[0], &r.CHR[1]}[addr-nina001FirstRegister] = value
		b.remap()
	}
}

func (b *nina001) remap() {
	b.cart.mapPRGRAM(0x8000-PageSize, PageSize, -1, readOnly) // so that writes to it come here
	b.cart.mapPRG(0x8000, 32*kib, int(b.registers.PRG))
	b.cart.mapCHRBanks(b.registers.CHR[:])
}
