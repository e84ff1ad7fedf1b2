package cart

import (
	"twoup/apu/nesapu"
	"twoup/emu"
)

const (
	namcoSoundOff = 0x40 // in PRG[0]
	namcoLowIsROM = 0x40 // in PRG[1]; the next bit is for the other pattern table

	// From this bank up, the 163 maps the console's nametable RAM.
	namcoFirstVRAMBank = 0xE0

	namcoCounting   = 0x8000 // in Counter
	namcoCounterEnd = 0xFFFF

	namcoAutoIncrement = 0x80 // in Address
	namcoWriteKey      = 0x40 // the high nibble of Protection, to allow any write
)

// namco163 has ROM nametables, a cycle counter, and 128 bytes of RAM that hold
// either a save or its wavetable sound.
type namco163 struct {
	cart *Cartridge
	namco163Registers
	sound *nesapu.Namco163
}

type namco163Registers struct {
	namcoBanks
	Counter uint16
	Address uint8 // into chipRAM
	// Proven is false while the game could be for the 175 or 340, which many iNES
	// files give this number. Only the 163's games need its nametable registers.
	Proven bool
}

func newNamco163(c *Cartridge) board {
	c.chipRAMSize = nesapu.Namco163RAMSize
	b := &namco163{c, namco163Registers{Proven: c.NES2}, nesapu.NewNamco163(c.Synth, namcoLoudness(c.Submapper))}
	if c.Battery {
		b.PRG[0] = namcoSoundOff // or it would play the save, and write its phases over it
	}
	return b
}

// namcoLoudness is the board's mixing resistor, in tenths of an APU pulse.
func namcoLoudness(submapper int) int32 {
	switch submapper {
	case 1, 2:
		return 0
	case 3:
		return 40
	case 5:
		return 87
	}
	return 67
}

func (b *namco163) sections() []emu.Section {
	return registerSection(&b.namco163Registers, b.sound.Section())
}

// port is the byte behind $4800.
func (b *namco163) port() *uint8 {
	cell := &b.cart.chipRAM[b.Address%nesapu.Namco163RAMSize]
	if b.Address&namcoAutoIncrement != 0 && b.Address != 0xFF { // it stops at the last byte
		b.Address++
	}
	return cell
}

func (b *namco163) read(addr uint16, openBus uint8) uint8 {
	switch addr & 0xF800 {
	case 0x4800:
		return *b.port()
	case 0x5000:
		return uint8(b.Counter)
	case 0x5800:
		return uint8(b.Counter >> 8)
	}
	return openBus
}

func (b *namco163) write(addr uint16, value uint8) {
	switch addr & 0xF800 {
	case 0x4800:
		*b.port() = value
	case 0x5000, 0x5800:
		setField(&b.Counter, 8, int(addr>>11&1), value)
	case 0xC800, 0xD000, 0xD800: // the 175 has a register at $C000
		b.Proven = true
	case 0xF800:
		b.Address = value
	}
	if addr >= 0x8000 {
		b.store(addr, value)
		b.remap()
	}
}

func (b *namco163) remap() {
	b.remapPRG(b.cart)
	b.remapRAM()
	if !b.Proven {
		b.cart.mapCHRBanks(b.CHR[:])
		b.cart.mirror(b.arrangement())
		return
	}
	for i, bank := range b.CHR {
		if bank >= namcoFirstVRAMBank && b.PRG[1]&(namcoLowIsROM<<(i/4)) == 0 {
			b.cart.mapPPU(i*kib, kib, b.cart.vram, int(bank&1), true)
		} else {
			b.cart.mapCHR(i*kib, kib, int(bank))
		}
	}
	for table, bank := range b.Nametables {
		if bank >= namcoFirstVRAMBank {
			b.cart.mapNametable(table, b.cart.vram, int(bank&1), true)
		} else {
			b.cart.mapPatternsAsNametable(table, int(bank))
		}
	}
}

func (b *namco163) remapRAM() {
	for quarter := range 4 {
		writable := b.Protection&0xF0 == namcoWriteKey && b.Protection>>quarter&1 == 0
		b.cart.mapPRGRAM(0x6000+quarter*2*kib, 2*kib, quarter, b.cart.ramAccess(true, writable))
	}
}

func (b *namco163) run(from, to int64) {
	if b.Counter&namcoCounting != 0 {
		b.Counter = uint16(min(int64(b.Counter)+to-from, namcoCounterEnd))
	}
	b.sound.Run((*[nesapu.Namco163RAMSize]uint8)(b.cart.chipRAM), b.PRG[0]&namcoSoundOff == 0, from, to)
}

func (b *namco163) irq() (asserted bool, deadline int64) {
	return b.cart.dueIn(b.Counter == namcoCounterEnd, b.Counter&namcoCounting != 0, int64(namcoCounterEnd-b.Counter))
}
