package cart

import (
	"twoup/emu"
	"twoup/ppu/nesppu"
)

// Submappers 4 to 7 name the latch value that enables the patterns.
const submapperFirstKey = 4

// lockedCNROM uses its latch to disconnect the pattern ROM. A game refuses to
// run unless it can read something wrong, and then something right.
type lockedCNROM struct {
	*latch
	// Without a submapper the key is unknown, but every game wants its first
	// two reads to fail.
	guess struct{ Reads uint8 }
}

func newLockedCNROM(c *Cartridge) board {
	return &lockedCNROM{latch: discrete{wire: func(*Cartridge, int) {}, conflicts: conflictsByDesign}.newLatch(c)}
}

func (b *lockedCNROM) sections() []emu.Section {
	return append(b.latch.sections(), emu.Struct("lock", emu.PartCartridge, &b.guess))
}

func (b *lockedCNROM) reset() {
	b.cart.syncPPU()
	b.guess.Reads = 0
}

func (b *lockedCNROM) write(addr uint16, value uint8) {
	b.cart.syncPPU()
	b.latch.write(addr, value)
}

// Intercept implements nesppu.Interceptor.
func (b *lockedCNROM) Intercept(addr uint16, why nesppu.Fetch, _ int64) uint8 {
	if addr < 0x2000 && b.locked(why) {
		return uint8(addr) | 1 // the address left on the bus, with a pull-up on D0
	}
	return b.cart.PPU.Peek(addr)
}

func (b *lockedCNROM) locked(why nesppu.Fetch) bool {
	if b.cart.Submapper >= submapperFirstKey {
		return int(b.registers.Value&3) != b.cart.Submapper-submapperFirstKey
	}
	if why != nesppu.FetchPort || b.guess.Reads >= 2 {
		return false
	}
	b.guess.Reads++
	return true
}
