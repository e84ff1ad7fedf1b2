package cart

import "twoup/emu"

// iremBanks is what Irem's two chips share.
type iremBanks struct {
	PRG         [2]uint8
	CHR         [8]uint8
	SwapPRG     bool
	Arrangement uint8
}

func (i *iremBanks) store(addr uint16, value uint8) {
	switch addr & 0xF000 {
	case 0x8000, 0xA000:
		i.PRG[addr>>13&1] = value
	case 0xB000:
		i.CHR[addr%8] = value
	}
}

func (i *iremBanks) apply(c *Cartridge) {
	c.mapPRG8(int(i.PRG[0]), int(i.PRG[1]), -2, i.SwapPRG)
	c.mapCHRBanks(i.CHR[:])
	c.mirror(twoBitMirroring(i.Arrangement))
}

// Major League's board has one screen, and no register at $9000.
const submapperMajorLeague = 1

// g101 is Irem's G-101.
type g101 struct {
	cart *Cartridge
	iremBanks
}

func newG101(c *Cartridge) board {
	b := &g101{cart: c}
	if c.Submapper == submapperMajorLeague {
		b.Arrangement = 3
	}
	return b
}

func (b *g101) sections() []emu.Section { return registerSection(&b.iremBanks) }

func (b *g101) write(addr uint16, value uint8) {
	if addr&0xF000 == 0x9000 && b.cart.Submapper != submapperMajorLeague {
		b.Arrangement, b.SwapPRG = value&1, value&2 != 0
	}
	b.store(addr, value)
	b.remap()
}

func (b *g101) remap() { b.apply(b.cart) }

// h3001 adds a cycle counter that fires on reaching zero, and stays there.
type h3001 struct {
	cart *Cartridge
	h3001Registers
}

type h3001Registers struct {
	countdown
	CounterSetting uint16
	iremBanks
}

func newH3001(c *Cartridge) board {
	return &h3001{c, h3001Registers{iremBanks: iremBanks{PRG: [2]uint8{0, 1}}}}
}

func (b *h3001) sections() []emu.Section { return registerSection(&b.h3001Registers) }

func (b *h3001) write(addr uint16, value uint8) {
	switch addr & 0xF007 {
	case 0x9000:
		b.SwapPRG = value&0x80 != 0
	case 0x9001:
		b.Arrangement = [...]uint8{0, 2, 1, 2}[value>>6]
	case 0x9003:
		b.Counting, b.Pending = value&0x80 != 0, false
	case 0x9004:
		b.Counter, b.Pending = b.CounterSetting, false
	case 0x9005, 0x9006:
		setField(&b.CounterSetting, 8, int(addr&1), value)
	}
	b.store(addr, value)
	b.remap()
}

func (b *h3001) remap() { b.apply(b.cart) }

func (b *h3001) run(from, to int64) {
	if b.Counting && b.Counter != 0 {
		b.pass(min(to-from, int64(b.Counter)), 0xFFFF)
		b.Pending = b.Pending || b.Counter == 0
	}
}

func (b *h3001) irq() (asserted bool, deadline int64) {
	return b.cart.dueIn(b.Pending, b.Counting && b.Counter != 0, int64(b.Counter))
}
