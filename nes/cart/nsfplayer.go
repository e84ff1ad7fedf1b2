package cart

import "twoup/emu"

// nsfPlayer is a homebrew board for music albums, with the eight 4 KiB banks of
// the NSF format.
type nsfPlayer struct {
	cart      *Cartridge
	registers struct{ PRG [8]uint8 }
}

func newNSFPlayer(c *Cartridge) board {
	b := &nsfPlayer{cart: c}
	b.registers.PRG[7] = 0xFF
	return b
}

func (b *nsfPlayer) sections() []emu.Section { return registerSection(&b.registers) }

func (b *nsfPlayer) write(addr uint16, value uint8) {
	if addr&0xF000 == 0x5000 {
		b.registers.PRG[addr%8] = value
		b.remap()
	}
}

func (b *nsfPlayer) remap() {
	for i, bank := range b.registers.PRG {
		b.cart.mapPRG(0x8000+i*4*kib, 4*kib, int(bank))
	}
}
