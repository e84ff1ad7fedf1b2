package cart

import "twoup/emu"

// addressLatch is a discrete board that latches the address of a write to
// $8000-$FFFF, and perhaps its value as well. In the comments on the wiring, P
// is the PRG bank, C the CHR bank, M the mirroring and S the size of a PRG bank.
type addressLatch struct {
	cart      *Cartridge
	registers struct {
		Address uint16
		Value   uint8
		_       [1]byte
	}
	wire func(c *Cartridge, addr, value int)
}

func newAddressLatch(wire func(c *Cartridge, addr, value int)) func(*Cartridge) board {
	return func(c *Cartridge) board { return &addressLatch{cart: c, wire: wire} }
}

func (b *addressLatch) sections() []emu.Section { return registerSection(&b.registers) }

func (b *addressLatch) remap() {
	b.wire(b.cart, int(b.registers.Address), int(b.registers.Value))
}

func (b *addressLatch) write(addr uint16, value uint8) {
	if addr >= 0x8000 {
		b.registers.Address, b.registers.Value = addr, value
		b.remap()
	}
}

// reset clears the latch, which brings back a multicart's menu.
func (b *addressLatch) reset() { b.write(0x8000, 0) }

// mapNROM shows one game of a multicart: a 16 KiB bank twice, or the 32 KiB
// that the bank lies in.
func (c *Cartridge) mapNROM(bank16K int, mirrored bool) {
	if mirrored {
		c.mapPRG(0x8000, 16*kib, bank16K)
		c.mapPRG(0xC000, 16*kib, bank16K)
	} else {
		c.mapPRG(0x8000, 32*kib, bank16K>>1)
	}
}

// Address: ........ ....PPCC
func wireN715021(c *Cartridge, addr, _ int) { c.mapLowPRGAndCHR(addr>>2&3, addr&3) }

// Address: .PPPPMCC SP...CCC
func wireNTD03(c *Cartridge, addr, _ int) {
	c.mapNROM(addr>>10&0x1E|addr>>6&1, addr&0x80 != 0)
	c.mapCHR(0x0000, 8*kib, addr>>5&0x18|addr&7)
	c.mirror(horizontalIf(addr&0x400 != 0))
}

// Address: ..MPPPPP PPS.CCCC, and value: ......CC. The top two P bits choose a
// 512 KiB chip. Action 52 has chips 0, 1 and 3, and its file leaves no gap for
// the missing one.
func wireActiveEnterprises(c *Cartridge, addr, value int) {
	const chipSize, banksPerChip, missingChip = 512 * kib, 32, 2
	bank, mirrored := addr>>6&0x7F, addr&0x20 != 0
	switch chip := bank / banksPerChip; {
	case len(c.prg) != 3*chipSize || chip < missingChip:
		c.mapNROM(bank, mirrored)
	case chip == missingChip:
		c.mapCPU(0x8000, 32*kib, nil, 0, disabled)
	default:
		c.mapNROM(bank-banksPerChip, mirrored)
	}
	c.mapCHR(0x0000, 8*kib, addr&0x0F<<2|value&3)
	c.mirror(horizontalIf(addr&0x2000 != 0))
}
