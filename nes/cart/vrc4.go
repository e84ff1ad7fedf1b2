package cart

import "twoup/emu"

const (
	vrc4RAMOn   = 1 // in Control
	vrc4SwapPRG = 2

	submapperVRC2 = 3
)

// vrc4 is Konami's VRC4, or the VRC2, which lacks the counter, the PRG swap and
// one-screen mirroring.
type vrc4 struct {
	cart *Cartridge
	vrc4Registers
	pins     pins
	isVRC2   bool
	chrShift int
}

type vrc4Registers struct {
	CHR [8]uint16
	vrcIRQ
	PRG         [2]uint8
	Arrangement uint8
	Control     uint8
	// Bit is what a VRC2 without RAM remembers at $6000. Contra checks for it.
	Bit uint8
	_   [1]byte
}

// newVRC4 serves a mapper number with two wirings, for submappers 1 and 2.
func newVRC4(first, second pins) func(*Cartridge) board {
	return func(c *Cartridge) board {
		b := &vrc4{cart: c, pins: first, isVRC2: c.Submapper == submapperVRC2}
		switch c.Submapper {
		case 0:
			b.pins = pins{first[0] | second[0], first[1] | second[1]}
		case 2:
			b.pins = second
		}
		return b
	}
}

// newVRC2a is the board that leaves the lowest CHR line unconnected.
func newVRC2a(c *Cartridge) board {
	return &vrc4{cart: c, pins: pins{a1, a0}, isVRC2: true, chrShift: 1}
}

func (b *vrc4) sections() []emu.Section { return registerSection(&b.vrc4Registers) }

func (b *vrc4) read(addr uint16, openBus uint8) uint8 {
	if b.isVRC2 && addr&0xF000 == 0x6000 {
		return openBus&^1 | b.Bit&1
	}
	return openBus
}

func (b *vrc4) write(addr uint16, value uint8) {
	register := b.pins.register(addr)
	switch group := register & 0xF000; {
	case group == 0x6000:
		b.Bit = value & 1
	case group == 0x8000 || group == 0xA000:
		b.PRG[group>>13&1] = bankIn(value, 0x1F, b.cart.prg, 8*kib)
	case group == 0x9000:
		b.writeLayout(register, value)
	case group == 0xF000:
		b.writeIRQ(register, value)
		return
	case group >= 0xB000:
		bank := &b.CHR[(group-0xB000)>>11|register>>1&1]
		if register&1 == 0 {
			*bank = *bank&^0x0F | uint16(value&0x0F)
		} else {
			*bank = *bank&0x0F | uint16(value&0x1F)<<4
		}
	}
	b.remap()
}

func (b *vrc4) writeLayout(register uint16, value uint8) {
	switch {
	// Wai Wai World, whose old header does not say VRC2, writes $FF for horizontal.
	case b.isVRC2 || b.cart.Submapper == 0 && value == 0xFF:
		b.Arrangement = value & 1
	case register == 0x9000:
		b.Arrangement = value & 3
	case register == 0x9002:
		b.Control = value
	}
}

func (b *vrc4) writeIRQ(register uint16, value uint8) {
	switch {
	case b.isVRC2:
	case register == 0xF002:
		b.writeControl(value)
	case register == 0xF003:
		b.acknowledge()
	default:
		setField(&b.CounterSetting, 4, int(register&1), value)
	}
}

func (b *vrc4) remap() {
	b.cart.mapPRG8(int(b.PRG[0]), int(b.PRG[1]), -2, b.Control&vrc4SwapPRG != 0)
	for i, bank := range b.CHR {
		b.cart.mapCHR(i*kib, kib, int(bank)>>b.chrShift)
	}
	b.cart.mirror(twoBitMirroring(b.Arrangement))
	b.cart.mapPRGRAM(0x6000, 8*kib, 0, b.cart.ramAccess(b.isVRC2 || b.cart.Submapper == 0 || b.Control&vrc4RAMOn != 0, true))
	if len(b.cart.prgRAM) == 2*kib {
		b.cart.mapPRGRAM(0x7000, 4*kib, 0, disabled)
	}
}

func (b *vrc4) run(from, to int64) { b.pass(to - from) }

func (b *vrc4) irq() (asserted bool, deadline int64) { return b.state(b.cart) }
