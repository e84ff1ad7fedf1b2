package cart

import "twoup/emu"

const vrc3ByteCounter = 4 // in Control, beside the later chips' two enables

// vrc3 is Salamander's chip: UNROM with a rising cycle counter of 8 or 16 bits.
type vrc3 struct {
	cart *Cartridge
	vrc3Registers
}

type vrc3Registers struct {
	Counter, CounterSetting uint16
	Control                 uint8
	IRQPending              bool
	PRG                     uint8
	_                       [1]byte
}

func newVRC3(c *Cartridge) board { return &vrc3{cart: c} }

func (b *vrc3) sections() []emu.Section { return registerSection(&b.vrc3Registers) }

func (b *vrc3) write(addr uint16, value uint8) {
	switch register := int(addr >> 12); register {
	case 0x8, 0x9, 0xA, 0xB:
		setField(&b.CounterSetting, 4, register-8, value)
	case 0xC:
		if b.Control, b.IRQPending = value, false; value&vrcEnabled != 0 {
			b.Counter = b.CounterSetting
		}
	case 0xD:
		b.Control, b.IRQPending = acknowledged(b.Control), false
	case 0xF:
		b.PRG = bankIn(value, 7, b.cart.prg, 16*kib)
		b.remap()
	}
}

func (b *vrc3) remap() { b.cart.mapPRG16(int(b.PRG)) }

func (b *vrc3) counterMask() uint16 {
	if b.Control&vrc3ByteCounter != 0 {
		return 0xFF
	}
	return 0xFFFF
}

func (b *vrc3) run(from, to int64) {
	if mask := b.counterMask(); b.Control&vrcEnabled != 0 {
		count, wrapped := countUp(int64(b.Counter&mask), int64(b.CounterSetting&mask), int64(mask)+1, to-from)
		b.Counter, b.IRQPending = b.Counter&^mask|uint16(count), b.IRQPending || wrapped
	}
}

func (b *vrc3) irq() (asserted bool, deadline int64) {
	return b.cart.dueIn(b.IRQPending, b.Control&vrcEnabled != 0, int64(^b.Counter&b.counterMask())+1)
}
