package cart

import "twoup/emu"

// vrc1 is Konami's first chip. Control is .....CCM: the top bit of each CHR
// bank, and the mirroring.
type vrc1 struct {
	cart *Cartridge
	vrc1Registers
}

type vrc1Registers struct {
	PRG     [3]uint8
	CHR     [2]uint8
	Control uint8
}

func newVRC1(c *Cartridge) board { return &vrc1{cart: c} }

func (b *vrc1) sections() []emu.Section { return registerSection(&b.vrc1Registers) }

func (b *vrc1) write(addr uint16, value uint8) {
	switch register := addr >> 12; register {
	case 0x8, 0xA, 0xC:
		b.PRG[(register-8)/2] = bankIn(value, 0x0F, b.cart.prg, 8*kib)
	case 0x9:
		b.Control = value
	case 0xE, 0xF:
		b.CHR[register-0xE] = value & 0x0F
	}
	b.remap()
}

func (b *vrc1) remap() {
	b.cart.mapPRG8(int(b.PRG[0]), int(b.PRG[1]), int(b.PRG[2]), false)
	for table, bank := range b.CHR {
		b.cart.mapCHR(table*4*kib, 4*kib, int(b.Control>>(1+table)&1<<4|bank))
	}
	b.cart.mirror(horizontalIf(b.Control&1 != 0))
}
