package cart

import "twoup/emu"

// sunsoft3 has 2 KiB CHR banks and a cycle counter that stops when it fires.
type sunsoft3 struct {
	cart *Cartridge
	sunsoft3Registers
}

type sunsoft3Registers struct {
	countdown
	CHR              [4]uint8
	PRG, Arrangement uint8
	SecondWrite      bool // the counter's low byte comes next
	_                [1]byte
}

func newSunsoft3(c *Cartridge) board { return &sunsoft3{cart: c} }

func (b *sunsoft3) sections() []emu.Section { return registerSection(&b.sunsoft3Registers) }

func (b *sunsoft3) write(addr uint16, value uint8) {
	switch register := addr >> 12; {
	case addr < 0x8000:
	case addr&0x0800 == 0:
		b.Pending = false
	case register < 0xC:
		b.CHR[register-8] = value
	case register == 0xC && b.SecondWrite:
		setField(&b.Counter, 8, 0, value)
		b.SecondWrite = false
	case register == 0xC:
		setField(&b.Counter, 8, 1, value)
		b.SecondWrite = true
	case register == 0xD:
		b.Counting, b.SecondWrite = value&0x10 != 0, false
	case register == 0xE:
		b.Arrangement = value
	default:
		b.PRG = bankIn(value, 0x0F, b.cart.prg, 16*kib)
	}
	b.remap()
}

func (b *sunsoft3) remap() {
	b.cart.mapPRG16(int(b.PRG))
	b.cart.mapCHRBanks(b.CHR[:])
	b.cart.mirror(twoBitMirroring(b.Arrangement))
}

func (b *sunsoft3) run(from, to int64) {
	if b.pass(min(to-from, b.cyclesToWrap(0xFFFF)), 0xFFFF) {
		b.Counting, b.Pending = false, true
	}
}

func (b *sunsoft3) irq() (asserted bool, deadline int64) {
	return b.cart.dueIn(b.Pending, b.Counting, b.cyclesToWrap(0xFFFF))
}
