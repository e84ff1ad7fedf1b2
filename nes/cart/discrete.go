package cart

import "twoup/emu"

// conflicts says when a board's ROM drives the bus while its latch is written.
type conflicts uint8

const (
	conflictsNever conflicts = iota
	conflictsBySubmapper
	// conflictsByDesign applies to NES 2.0 files only. The real games work
	// either way, and older files are often hacks that never met the hardware.
	conflictsByDesign
)

// submapperConflicts marks a discrete board with bus conflicts.
const submapperConflicts = 2

// decoding is the addresses at which a latch listens: those with these bits
// under a mask. The zero value stands for $8000-$FFFF.
type decoding struct{ mask, bits uint16 }

var (
	in4100    = decoding{0xE100, 0x4100}
	in6000    = decoding{0xE000, 0x6000}
	in6000Low = decoding{0xF000, 0x6000}
	in8000    = decoding{0x8000, 0x8000}
	in8000Low = decoding{0xC000, 0x8000}
)

// discrete describes a board of discrete logic: one register, and wires from
// its bits to the memories' address lines.
type discrete struct {
	wire      func(c *Cartridge, value int)
	at        decoding
	conflicts conflicts
	// romBits are the data bits that the ROM always decides, whatever is written.
	// Death Race has a resistor on D0 for that, and does not run without it.
	romBits uint8
	chrRAM  int // the board always has this much
}

func (d discrete) build(c *Cartridge) board { return d.newLatch(c) }

func (d discrete) newLatch(c *Cartridge) *latch {
	if d.at == (decoding{}) {
		d.at = in8000
	}
	if d.at.bits == 0x6000 {
		c.PRGRAMSize = 0
	}
	c.CHRRAMSize = max(c.CHRRAMSize, d.chrRAM)
	return &latch{
		cart: c, wire: d.wire, at: d.at, romBits: d.romBits,
		conflicts: d.conflicts == conflictsByDesign && c.NES2 || d.conflicts == conflictsBySubmapper && c.Submapper == submapperConflicts,
	}
}

// latch is a discrete board.
type latch struct {
	cart      *Cartridge
	registers struct{ Value uint8 }
	wire      func(c *Cartridge, value int)
	at        decoding
	conflicts bool
	romBits   uint8
}

func (b *latch) sections() []emu.Section { return registerSection(&b.registers) }

func (b *latch) remap() { b.wire(b.cart, int(b.registers.Value)) }

func (b *latch) write(addr uint16, value uint8) {
	if addr&b.at.mask != b.at.bits {
		return
	}
	if b.conflicts || b.romBits != 0 {
		value = b.cart.conflict(addr, value|b.romBits)
	}
	b.registers.Value = value
	b.remap()
}
