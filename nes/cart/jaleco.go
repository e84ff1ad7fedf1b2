package cart

import (
	"math/bits"

	"twoup/emu"
)

// jf17 has two latches behind one address. Each takes the value's low bits as
// its own bit (7 for PRG, 6 for CHR) rises.
type jf17 struct {
	cart      *Cartridge
	registers struct{ PRG, CHR, LastWrite uint8 }
	switched  int // the address of the half of PRG that moves
}

func newJF17(switched int) func(*Cartridge) board {
	return func(c *Cartridge) board { return &jf17{cart: c, switched: switched} }
}

func (b *jf17) sections() []emu.Section { return registerSection(&b.registers) }

func (b *jf17) write(addr uint16, value uint8) {
	if addr < 0x8000 {
		return
	}
	r := &b.registers
	risen := value &^ r.LastWrite
	if r.LastWrite = value; risen&0x80 != 0 {
		r.PRG = value & 0x0F
	}
	if risen&0x40 != 0 {
		r.CHR = value & 0x0F
	}
	b.remap()
}

func (b *jf17) remap() {
	b.cart.mapLowPRGAndCHR(0, int(b.registers.CHR))
	b.cart.mapPRG(b.switched, 16*kib, int(b.registers.PRG))
}

// ss88006 takes every value four bits at a time. Its cycle counter can be
// narrowed to 12, 8 or 4 bits.
type ss88006 struct {
	cart *Cartridge
	ss88006Registers
}

type ss88006Registers struct {
	countdown
	CounterSetting uint16
	CounterControl uint8
	PRG            [3]uint8
	RAMControl     uint8
	CHR            [8]uint8
	Arrangement    uint8
}

func newSS88006(c *Cartridge) board { return &ss88006{cart: c} }

func (b *ss88006) sections() []emu.Section { return registerSection(&b.ss88006Registers) }

func (b *ss88006) write(addr uint16, value uint8) {
	switch register := int(addr>>10&0x1C | addr&3); {
	case addr < 0x8000:
	case register < 6:
		setField(&b.PRG[register/2], 4, register%2, value)
	case register == 6:
		b.RAMControl = value
	case register == 7:
	case register < 24:
		setField(&b.CHR[register/2-4], 4, register%2, value)
	case register < 28:
		setField(&b.CounterSetting, 4, register-24, value)
	case register == 28:
		b.Counter, b.Pending = b.CounterSetting, false
	case register == 29:
		b.CounterControl, b.Counting, b.Pending = value, value&1 != 0, false
	case register == 30:
		b.Arrangement = value
	}
	b.remap()
}

func (b *ss88006) remap() {
	b.cart.mapPRG8(int(b.PRG[0]), int(b.PRG[1]), int(b.PRG[2]), false)
	b.cart.mapPRGRAM(0x6000, 8*kib, 0, b.cart.ramAccess(b.RAMControl&1 != 0, b.RAMControl&2 != 0))
	b.cart.mapCHRBanks(b.CHR[:])
	b.cart.mirror([...]Mirroring{Horizontal, Vertical, lowerScreen, upperScreen}[b.Arrangement&3])
}

func (b *ss88006) counterMask() uint16 {
	return 0xFFFF >> (4 * bits.Len8(b.CounterControl>>1&7))
}

func (b *ss88006) run(from, to int64) { b.Pending = b.pass(to-from, b.counterMask()) || b.Pending }

func (b *ss88006) irq() (asserted bool, deadline int64) {
	return b.cart.dueIn(b.Pending, b.Counting, b.cyclesToWrap(b.counterMask()))
}
