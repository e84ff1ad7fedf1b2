package cart

import "twoup/emu"

const (
	vrc7RAMOn = 0x80 // in Control

	submapperVRC7b, submapperVRC7a = 1, 2
)

// vrc7 is Konami's last chip, without its FM synthesiser.
type vrc7 struct {
	cart *Cartridge
	vrc7Registers
	pins pins
}

type vrc7Registers struct {
	vrcIRQ
	CHR     [8]uint8
	PRG     [3]uint8
	Control uint8
}

func newVRC7(c *Cartridge) board {
	b := &vrc7{cart: c, pins: pins{a3 | a4}}
	switch c.Submapper {
	case submapperVRC7b:
		b.pins = pins{a3}
		return b // this board has no sound
	case submapperVRC7a:
		b.pins = pins{a4}
	}
	c.Caveat = "The VRC7's FM sound is not emulated, so music that uses it is missing."
	return b
}

func (b *vrc7) sections() []emu.Section { return registerSection(&b.vrc7Registers) }

func (b *vrc7) write(addr uint16, value uint8) {
	register := b.pins.register(addr)
	switch index := register>>11&14 | register&1; {
	case addr < 0x8000:
	case index < 3:
		b.PRG[index] = bankIn(value, 0x3F, b.cart.prg, 8*kib)
	case index == 3: // the synthesiser
	case index < 12:
		b.CHR[index-4] = value
	case index == 12:
		b.Control = value
	case index == 13:
		b.CounterSetting = value
	case index == 14:
		b.writeControl(value)
	default:
		b.acknowledge()
	}
	b.remap()
}

func (b *vrc7) remap() {
	b.cart.mapPRG8(int(b.PRG[0]), int(b.PRG[1]), int(b.PRG[2]), false)
	b.cart.mapCHRBanks(b.CHR[:])
	b.cart.mirror(twoBitMirroring(b.Control))
	b.cart.mapPRGRAM(0x6000, 8*kib, 0, b.cart.ramAccess(b.Control&vrc7RAMOn != 0, true))
}

func (b *vrc7) run(from, to int64) { b.pass(to - from) }

func (b *vrc7) irq() (asserted bool, deadline int64) { return b.state(b.cart) }
