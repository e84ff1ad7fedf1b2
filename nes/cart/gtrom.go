package cart

import "twoup/emu"

// gtROM is a homebrew board with the latch ..NCPPPP at $5000 and $7000, where N
// picks one of two sets of four screens. Any game may rewrite its own flash.
type gtROM struct {
	cart *Cartridge
	flashLatch
}

func newGTROM(c *Cartridge) board {
	c.CHRRAMSize = 32 * kib
	c.saveInFlash()
	return &gtROM{cart: c}
}

func (b *gtROM) sections() []emu.Section {
	return registerSection(&b.flashLatch, b.cart.flashSection())
}

func (b *gtROM) write(addr uint16, value uint8) {
	switch {
	case addr >= 0x8000:
		b.flash.write(b.cart.prg, int(b.Value&0x0F)*32*kib+int(addr-0x8000), value)
	case addr&0x5000 == 0x5000:
		b.Value = value
	}
	b.remap()
}

func (b *gtROM) read(addr uint16, openBus uint8) uint8 {
	return flashIdentity(b.cart.prg, addr, openBus)
}

func (b *gtROM) remap() {
	if b.Identifying {
		b.cart.mapCPU(0x8000, 32*kib, nil, 0, disabled)
	} else {
		b.cart.mapPRG(0x8000, 32*kib, int(b.Value&0x0F))
	}
	b.cart.mapPPU(0x0000, 8*kib, b.cart.chrRAM, int(b.Value>>4&1), true)
	b.cart.mapPPU(0x2000, 8*kib, b.cart.chrRAM, int(b.Value>>5&1|2), true)
}
