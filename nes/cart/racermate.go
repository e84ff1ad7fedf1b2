package cart

import (
	"twoup/emu"
	"twoup/ppu/nesppu"
)

const (
	racerMateChipSize = 32 * kib
	racerMateSaved    = 8    // the CHR bank bit that selects the battery-backed chip
	racerMateHold     = 4    // in a write to $C000-$FFFF
	racerMateIRQBit   = 1024 // the line follows this bit of the counter
)

// racerMate is RacerMate Challenge II: UNROM with two chips of CHR RAM, one of
// them battery-backed, and a free-running cycle counter.
type racerMate struct {
	cart      *Cartridge
	registers struct {
		Counter uint16 `max:"2047"`
		Banks   uint8  // PP..CCCC
		// Held keeps the counter at zero. The saved chip is disconnected until Held
		// first falls, which sets Unlocked.
		Held, Unlocked bool
		_              [1]byte
	}
	// openBus is what the PPU reads from a disconnected chip: the address's low byte.
	openBus nesppu.Page
}

func newRacerMate(c *Cartridge) board {
	c.PRGRAMSize, c.CHRRAMSize, c.chipRAMSize = 0, racerMateChipSize, racerMateChipSize
	c.Battery, c.Mirroring = true, Vertical
	c.Caveat = "This game needs its exercise bicycle, which is not emulated."
	b := &racerMate{cart: c}
	for i := range b.openBus {
		b.openBus[i] = uint8(i)
	}
	return b
}

func (b *racerMate) sections() []emu.Section { return registerSection(&b.registers) }

func (b *racerMate) write(addr uint16, value uint8) {
	switch r := &b.registers; {
	case addr >= 0xC000 && value&racerMateHold != 0:
		r.Held, r.Counter = true, 0
	case addr >= 0xC000:
		r.Held, r.Unlocked = false, r.Unlocked || r.Held
	case addr >= 0x8000:
		r.Banks = value
	}
	b.remap()
}

func (b *racerMate) remap() {
	b.cart.mapPRG16(int(b.registers.Banks >> 6))
	b.cart.mapPPU(0x0000, 4*kib, b.cart.chrRAM, 0, true)
	switch bank := int(b.registers.Banks & 0x0F); {
	case bank&racerMateSaved == 0:
		b.cart.mapPPU(0x1000, 4*kib, b.cart.chrRAM, bank, true)
	case b.registers.Unlocked:
		b.cart.mapPPU(0x1000, 4*kib, b.cart.chipRAM, bank, true)
	default:
		b.cart.mapPPU(0x1000, 4*kib, b.openBus[:], 0, false)
	}
}

func (b *racerMate) run(from, to int64) {
	if r := &b.registers; !r.Held {
		r.Counter = (r.Counter + uint16(to-from)) % (2 * racerMateIRQBit)
	}
}

func (b *racerMate) irq() (asserted bool, deadline int64) {
	r := &b.registers
	if r.Held {
		return false, never
	}
	return r.Counter&racerMateIRQBit != 0, b.cart.now + int64(racerMateIRQBit-r.Counter%racerMateIRQBit)
}
