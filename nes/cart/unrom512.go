package cart

import "twoup/emu"

const submapperUNROM512Switched = 3 // M picks horizontal or vertical

// unrom512 is a homebrew UNROM with the latch MCCPPPPP. With the battery flag,
// the game saves by rewriting its own flash, which is then state.
type unrom512 struct {
	cart *Cartridge
	flashLatch
	// Here the four-screen flag means one switched screen, or with vertical
	// mirroring four screens in the last bank of CHR RAM.
	oneScreen, screensInCHR bool
	conflicts               bool
}

func newUNROM512(c *Cartridge) board {
	b := &unrom512{
		cart:         c,
		oneScreen:    c.FourScreen && c.Mirroring == Horizontal,
		screensInCHR: c.FourScreen && c.Mirroring == Vertical,
		conflicts:    c.Submapper == submapperConflicts || c.NES2 && c.Submapper == 0 && !c.Battery,
	}
	if !c.NES2 || b.screensInCHR {
		c.CHRRAMSize = 32 * kib
	}
	if c.Battery {
		c.saveInFlash()
	}
	return b
}

func (b *unrom512) sections() []emu.Section {
	if !b.cart.Battery {
		return registerSection(&b.flashLatch)
	}
	return registerSection(&b.flashLatch, b.cart.flashSection())
}

func (b *unrom512) write(addr uint16, value uint8) {
	switch {
	case addr < 0x8000:
	case addr >= 0xC000 || !b.cart.Battery && (b.cart.Submapper == 0 || b.conflicts):
		if b.conflicts {
			value = b.cart.conflict(addr, value)
		}
		b.Value = value
	case b.cart.Battery:
		b.flash.write(b.cart.prg, int(b.Value&0x1F)*16*kib+int(addr-0x8000), value)
	}
	b.remap()
}

func (b *unrom512) read(addr uint16, openBus uint8) uint8 {
	return flashIdentity(b.cart.prg, addr, openBus)
}

func (b *unrom512) remap() {
	if b.Identifying {
		b.cart.mapCPU(0x8000, 32*kib, nil, 0, disabled)
	} else {
		b.cart.mapPRG16(int(b.Value & 0x1F))
	}
	b.cart.mapCHR(0x0000, 8*kib, int(b.Value>>5&3))
	switch m := b.Value&0x80 != 0; {
	case b.cart.Submapper == submapperUNROM512Switched:
		b.cart.mirror(horizontalIf(!m))
	case b.screensInCHR:
		b.cart.mapPPU(0x2000, 8*kib, b.cart.chrRAM, -1, true)
	case b.oneScreen:
		for table, page := range oneScreen(m) {
			b.cart.mapNametable(table, b.cart.vram, int(page), true)
		}
	}
}
