package cart

import "twoup/emu"

const (
	namcoPRGBank = 0x3F // in each of PRG; the other two bits differ

	submapperNamco175 = 1
)

// namcoBanks is what the 163, 175 and 340 share: a register in every 2 KiB from
// $8000.
type namcoBanks struct {
	CHR        [8]uint8
	Nametables [4]uint8
	PRG        [3]uint8
	Protection uint8
}

func (n *namcoBanks) store(addr uint16, value uint8) {
	switch register := addr >> 11 & 15; {
	case register < 8:
		n.CHR[register] = value
	case register < 12:
		n.Nametables[register-8] = value
	case register < 15:
		n.PRG[register-12] = value
	default:
		n.Protection = value
	}
}

func (n *namcoBanks) remapPRG(c *Cartridge) {
	c.mapPRG8(int(n.PRG[0]&namcoPRGBank), int(n.PRG[1]&namcoPRGBank), int(n.PRG[2]&namcoPRGBank), false)
}

// arrangement is the 340's mirroring. The 175's games ask for their own too.
func (n *namcoBanks) arrangement() Mirroring {
	return [...]Mirroring{lowerScreen, Vertical, upperScreen, Horizontal}[n.PRG[0]>>6]
}

// namco175 is the Namco 175, which has RAM, or the 340, which switches mirroring.
type namco175 struct {
	cart *Cartridge
	namcoBanks
}

func newNamco175(c *Cartridge) board {
	if !c.NES2 {
		c.PRGRAMSize = 2 * kib // Family Circuit '91 uses its mirrors
	}
	return &namco175{cart: c}
}

func (b *namco175) sections() []emu.Section { return registerSection(&b.namcoBanks) }

func (b *namco175) write(addr uint16, value uint8) {
	if addr >= 0x8000 {
		b.store(addr, value)
		b.remap()
	}
}

func (b *namco175) remap() {
	b.remapPRG(b.cart)
	b.cart.mapCHRBanks(b.CHR[:])
	b.cart.mapPRGRAM(0x6000, 8*kib, 0, b.cart.ramAccess(b.Nametables[0]&1 != 0, true))
	if b.cart.Submapper != submapperNamco175 {
		b.cart.mirror(b.arrangement())
	}
}
