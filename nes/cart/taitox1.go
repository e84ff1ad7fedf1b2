package cart

import (
	"math/bits"

	"twoup/emu"
)

const (
	x1FirstRegister = 0x7EF0
	x1Control       = 6 // the register after the six CHR banks
)

// taitoX1 is what Taito's X1 chips share: sixteen registers below $7F00, and
// RAM of their own that opens only to a key.
type taitoX1 struct {
	cart *Cartridge
	x1   struct{ Registers [16]uint8 }
}

func (b *taitoX1) sections() []emu.Section { return registerSection(&b.x1) }

// remapCHR puts the two 2 KiB banks in the pattern table at low.
func (b *taitoX1) remapCHR(low int) {
	r := &b.x1.Registers
	b.cart.mapCHR(low, 2*kib, int(r[0]>>1))
	b.cart.mapCHR(low+2*kib, 2*kib, int(r[1]>>1))
	for i, bank := range r[2:x1Control] {
		b.cart.mapCHR(low^0x1000+i*kib, kib, int(bank))
	}
}

const (
	x1005RAMSize = 128
	x1005RAMKey  = 0xA3
	x1005Key     = 8 // the register that takes it
)

// x1005 has 128 bytes at $7F00. From x1005Key up, its registers come in
// mirrored pairs.
type x1005 struct {
	taitoX1
	// bankedScreens takes the screens from the top bit of the 2 KiB CHR banks.
	bankedScreens bool
}

func newX1005(bankedScreens bool) func(*Cartridge) board {
	return func(c *Cartridge) board {
		c.PRGRAMSize, c.chipRAMSize = 0, x1005RAMSize
		return &x1005{taitoX1{cart: c}, bankedScreens}
	}
}

func (b *x1005) isOpenRAM(addr uint16) bool {
	return addr&0xFF00 == 0x7F00 && b.x1.Registers[x1005Key] == x1005RAMKey
}

func (b *x1005) read(addr uint16, openBus uint8) uint8 {
	if b.isOpenRAM(addr) {
		return b.cart.chipRAM[addr%x1005RAMSize]
	}
	return openBus
}

func (b *x1005) write(addr uint16, value uint8) {
	if b.isOpenRAM(addr) {
		b.cart.chipRAM[addr%x1005RAMSize] = value
	}
	if register := addr % 16; (addr|0x80)-register == x1FirstRegister { // A7 is not decoded
		if register >= x1005Key {
			register &^= 1
		}
		b.x1.Registers[register] = value
		b.remap()
	}
}

func (b *x1005) remap() {
	r := &b.x1.Registers
	b.cart.mapPRG8(int(r[10]), int(r[12]), int(r[14]), false)
	b.remapCHR(0x0000)
	if b.bankedScreens {
		b.cart.mirror(Mirroring{r[0] >> 7, r[0] >> 7, r[1] >> 7, r[1] >> 7})
	} else {
		b.cart.mirror(horizontalIf(r[x1Control]&1 == 0))
	}
}

// x1017 has 5 KiB at $6000, in three parts with a key each. No game uses its IRQ.
type x1017 struct {
	taitoX1
	prgBank func(register uint8) int
}

func newX1017(prgBank func(register uint8) int) func(*Cartridge) board {
	return func(c *Cartridge) board {
		c.PRGRAMSize = 5 * kib
		return &x1017{taitoX1{cart: c}, prgBank}
	}
}

// x1017ReversedBank is how the ROM is really wired: the register's six low bits
// reach its address lines in reverse order.
func x1017ReversedBank(register uint8) int { return int(bits.Reverse8(register) >> 2) }

// x1017ShiftedBank is the order of the dumps that were made before that was known.
func x1017ShiftedBank(register uint8) int { return int(register >> 2) }

// read gives zeros where nothing answers, since the chip pulls the bus down.
func (b *x1017) read(uint16, uint8) uint8 { return 0 }

func (b *x1017) write(addr uint16, value uint8) {
	if addr&0xFFF0 == x1FirstRegister {
		b.x1.Registers[addr%16] = value
		b.remap()
	}
}

func (b *x1017) remap() {
	r := &b.x1.Registers
	b.cart.mapPRG8(b.prgBank(r[10]), b.prgBank(r[11]), b.prgBank(r[12]), false)
	b.remapCHR(int(r[x1Control]&2) << 11)
	b.cart.mirror(horizontalIf(r[x1Control]&1 == 0))
	b.cart.mapPRGRAM(0x6000, 8*kib, 0, disabled)
	for part, key := range [...]uint8{0xCA, 0x69, 0x84} {
		if r[7+part] == key {
			b.cart.mapPRGRAM(0x6000+part*2*kib, 2*kib, part, readWrite)
		}
	}
}
