package cart

// The wiring of each discrete board. A comment shows the latch's bits: P for
// the PRG bank, C for the CHR bank and M for the mirroring.

// With 48 KiB, the ROM takes every address that the console leaves free.
func wireNROM(c *Cartridge, _ int) {
	const firstFree, romStart = 0x4800, 0x4000
	if len(c.prg) == 48*kib {
		c.mapCPU(firstFree, 0x10000-firstFree, c.prg[firstFree-romStart:], 0, readOnly)
	}
}

func wireUxROM(c *Cartridge, value int) { c.mapPRG16(value) }

// ...PPP..
func wireUN1ROM(c *Cartridge, value int) { c.mapPRG16(value >> 2 & 7) }

func wireUNROMFixedFirst(c *Cartridge, value int) {
	c.mapPRG(0x8000, 16*kib, 0)
	c.mapPRG(0xC000, 16*kib, value)
}

func wireCNROM(c *Cartridge, value int) { c.mapCHR(0x0000, 8*kib, value) }

func wireCPROM(c *Cartridge, value int) { c.mapCHR(0x1000, 4*kib, value&3) }

func wireBNROM(c *Cartridge, value int) { c.mapPRG(0x8000, 32*kib, value) }

// ...MPPPP
func wireAxROM(c *Cartridge, value int) {
	c.mapPRG(0x8000, 32*kib, value&0x0F)
	c.mirror(oneScreen(value&0x10 != 0))
}

// mapWhole switches all of PRG and all of CHR.
func (c *Cartridge) mapWhole(prg, chr int) {
	c.mapPRG(0x8000, 32*kib, prg)
	c.mapCHR(0x0000, 8*kib, chr)
}

// mapLowPRGAndCHR switches the first half of PRG, and all of CHR.
func (c *Cartridge) mapLowPRGAndCHR(prg, chr int) {
	c.mapPRG16(prg)
	c.mapCHR(0x0000, 8*kib, chr)
}

// PPPPCCCC
func wireGxROM(c *Cartridge, value int) { c.mapWhole(value>>4, value&0x0F) }

// CCCC..PP
func wireColorDreams(c *Cartridge, value int) {
	c.mapWhole(int(bankIn(uint8(value)&0x0F, 3, c.prg, 32*kib)), value>>4)
}

// ....PCCC
func wireNINA03(c *Cartridge, value int) { c.mapWhole(value>>3&1, value&7) }

// MCPPPCCC
func wireNINAMulticart(c *Cartridge, value int) {
	c.mapWhole(value>>3&7, value>>3&8|value&7)
	c.mirror(horizontalIf(value&0x80 == 0))
}

// .CPP..CC
func wireJF13(c *Cartridge, value int) { c.mapWhole(value>>4&3, value>>4&4|value&3) }

// ......CC, with the two bits exchanged
func wireJF05(c *Cartridge, value int) { c.mapCHR(0x0000, 8*kib, value&1<<1|value>>1&1) }

// PPPPCCCC
func wireBandai74161(c *Cartridge, value int) { c.mapLowPRGAndCHR(value>>4, value&0x0F) }

// MPPPCCCC
func wireBandaiOneScreen(c *Cartridge, value int) {
	c.mapLowPRGAndCHR(value>>4&7, value&0x0F)
	c.mirror(oneScreen(value&0x80 != 0))
}

// .CCC.CCC, for $1000 and for $0000. The former's top bit is always set.
func wireSunsoft1(c *Cartridge, value int) {
	c.mapCHR(0x0000, 4*kib, value&7)
	c.mapCHR(0x1000, 4*kib, value>>4&3|4)
}

// CPPPMCCC
func wireSunsoft2(c *Cartridge, value int) {
	c.mapLowPRGAndCHR(value>>4&7, value>>4&8|value&7)
	c.mirror(oneScreen(value&8 != 0))
}

// .PPP....
func wireSunsoft3R(c *Cartridge, value int) { c.mapPRG16(value >> 4 & 7) }

// M..PPPPP, with the last bank first
func wireTAMS1(c *Cartridge, value int) {
	c.mapPRG(0x8000, 16*kib, -1)
	c.mapPRG(0xC000, 16*kib, value&0x1F)
	c.mirror(horizontalIf(value&0x80 == 0))
}

// CCCCPPPP, where only the first 2 KiB of patterns are ROM
func wireLROG017(c *Cartridge, value int) {
	c.mapPRG(0x8000, 32*kib, value&0x0F)
	c.mapCHR(0x0000, 2*kib, value>>4)
	for bank := 1; bank < 4; bank++ {
		c.mapPPU(bank*2*kib, 2*kib, c.chrRAM, bank, true)
	}
}

// newLROG017 has four screens, whatever the header says.
func newLROG017(c *Cartridge) board {
	c.FourScreen = true
	return discrete{wire: wireLROG017, conflicts: conflictsByDesign, chrRAM: 8 * kib}.build(c)
}

// newIF12OrJF16 is CCCCMPPP on two boards that read M differently. Before NES
// 2.0, Irem's was marked with the four-screen flag.
func newIF12OrJF16(c *Cartridge) board {
	const submapperIrem = 3
	irem := c.Submapper == submapperIrem || c.Submapper == 0 && c.FourScreen
	c.FourScreen = false
	return discrete{conflicts: conflictsByDesign, wire: func(c *Cartridge, value int) {
		c.mapLowPRGAndCHR(value&7, value>>4)
		if irem {
			c.mirror(horizontalIf(value&8 == 0))
		} else {
			c.mirror(oneScreen(value&8 != 0))
		}
	}}.build(c)
}

// newMagicFloor has no pattern memory: one PPU address line, which the header
// picks, chooses between the console's two screens at every address.
func newMagicFloor(c *Cartridge) board {
	line := map[Mirroring]int{Vertical: 10, Horizontal: 11}[c.Mirroring]
	if c.FourScreen {
		line = map[Mirroring]int{Horizontal: 12, Vertical: 13}[c.Mirroring]
	}
	return discrete{wire: func(c *Cartridge, _ int) {
		for addr := 0; addr < 0x4000; addr += kib {
			c.mapPPU(addr, kib, c.vram, addr>>line&1, true)
		}
	}}.build(c)
}
