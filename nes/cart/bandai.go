package cart

import "twoup/emu"

const (
	submapperFCG, submapperLZ93D50 = 4, 5

	bandaiEEPROMOut   = 0x10 // as read from $6000
	bandaiEEPROMClock = 0x20 // as written to register $D
	bandaiEEPROMData  = 0x40
	bandaiEEPROMRead  = 0x80 // lets go of the data line
)

// bandaiFCG is Bandai's FCG, with registers at $6000, or its successor the
// LZ93D50, with them at $8000, a latch before the counter, and often an EEPROM.
// Without a submapper it is whichever the game addresses.
type bandaiFCG struct {
	cart *Cartridge
	bandaiRegisters
	eeprom eeprom
}

type bandaiRegisters struct {
	countdown
	CounterSetting   uint16
	CHR              [8]uint8
	PRG, Arrangement uint8
}

// newMapper16 allows for iNES files, which often give this number to any of
// Bandai's boards.
func newMapper16(c *Cartridge) board {
	switch {
	case len(c.prg) > 256*kib && len(c.chr) == 0:
		return newFamicomJump(c)
	case !c.NES2:
		return newBandai(c, unknownEEPROM, x24C02Size)
	case c.BatteryRAMSize == 0 || c.Submapper == submapperFCG:
		return newBandai(c, unknownEEPROM, 0)
	case c.BatteryRAMSize == x24C01Size:
		return newBandai24C01(c)
	}
	return newBandai(c, x24C02, x24C02Size)
}

func newBandai24C01(c *Cartridge) board { return newBandai(c, x24C01, x24C01Size) }

func newBandai(c *Cartridge, chip eepromChip, saveSize int) board {
	// An EEPROM needs no battery, so many headers leave the flag off.
	c.PRGRAMSize, c.chipRAMSize, c.Battery = 0, saveSize, saveSize > 0
	return &bandaiFCG{cart: c, eeprom: eeprom{Chip: chip}}
}

func (b *bandaiFCG) sections() []emu.Section {
	return registerSection(&b.bandaiRegisters, emu.Struct("eeprom", emu.PartCartridge, &b.eeprom))
}

func (b *bandaiFCG) read(addr uint16, openBus uint8) uint8 {
	switch {
	case addr < 0x6000 || len(b.cart.chipRAM) == 0:
		return openBus
	case b.eeprom.line():
		return openBus | bandaiEEPROMOut
	}
	return openBus &^ bandaiEEPROMOut
}

func (b *bandaiFCG) write(addr uint16, value uint8) {
	b.store(addr, value)
	b.remap()
}

func (b *bandaiFCG) store(addr uint16, value uint8) {
	latched := addr >= 0x8000
	if addr < 0x6000 || latched && b.cart.Submapper == submapperFCG || !latched && b.cart.Submapper == submapperLZ93D50 {
		return
	}
	switch register := int(addr % 16); {
	case register < 8:
		b.CHR[register] = value
	case register == 0x8:
		b.PRG = value & 0x0F
	case register == 0x9:
		b.Arrangement = value
	case register == 0xA:
		if b.Counting, b.Pending = value&1 != 0, false; latched {
			b.Counter = b.CounterSetting
		}
	case register <= 0xC && latched:
		setField(&b.CounterSetting, 8, register-0xB, value)
	case register <= 0xC:
		setField(&b.Counter, 8, register-0xB, value)
	case register == 0xD && len(b.cart.chipRAM) > 0:
		b.eeprom.drive(b.cart.chipRAM, value&bandaiEEPROMClock != 0, value&(bandaiEEPROMData|bandaiEEPROMRead) != 0)
	}
}

func (b *bandaiFCG) remap() {
	b.cart.mapPRG16(int(b.PRG))
	if len(b.cart.chr) > 0 {
		b.cart.mapCHRBanks(b.CHR[:])
	}
	b.cart.mirror(twoBitMirroring(b.Arrangement))
}

func (b *bandaiFCG) run(from, to int64) { b.Pending = b.pass(to-from, 0xFFFF) || b.Pending }

func (b *bandaiFCG) irq() (asserted bool, deadline int64) {
	return b.cart.dueIn(b.Pending, b.Counting, b.cyclesToWrap(0xFFFF))
}

// famicomJump is the LZ93D50 with RAM in the EEPROM's place, and a CHR line
// wired to pick a half of its 512 KiB of PRG.
type famicomJump struct{ bandaiFCG }

func newFamicomJump(c *Cartridge) board {
	// Famicom Jump II hangs if its RAM starts as zeros.
	c.PRGRAMSize, c.blankRAM, c.Battery = 8*kib, 0xFF, true
	return &famicomJump{bandaiFCG{cart: c}}
}

func (b *famicomJump) write(addr uint16, value uint8) {
	if addr >= 0x8000 {
		b.store(addr, value)
		b.remap()
	}
}

func (b *famicomJump) remap() {
	half := int(b.CHR[0]&1) << 4
	b.cart.mapPRG(0x8000, 16*kib, half|int(b.PRG))
	b.cart.mapPRG(0xC000, 16*kib, half|0x0F)
	b.cart.mirror(twoBitMirroring(b.Arrangement))
}
