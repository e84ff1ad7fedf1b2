package cart

import "twoup/emu"

// namco108 is the MMC3's ancestor: the same banks, and nothing else. Its boards
// differ in how they wire the CHR lines.
type namco108 struct {
	cart *Cartridge
	namco108Registers
	wire func(b *namco108)
}

type namco108Registers struct {
	Select uint8
	Banks  [8]uint8
	// LastWrite is for the 3453 board, which latches one bit of every write.
	LastWrite uint8
}

func newNamco108(wire func(*namco108)) func(*Cartridge) board {
	return func(c *Cartridge) board {
		return &namco108{c, namco108Registers{Banks: [8]uint8{7: 1}}, wire}
	}
}

func (b *namco108) sections() []emu.Section { return registerSection(&b.namco108Registers) }

func (b *namco108) write(addr uint16, value uint8) {
	if addr < 0x8000 {
		return
	}
	switch b.LastWrite = value; addr & 0xE001 {
	case 0x8000:
		b.Select = value
	case 0x8001:
		b.Banks[b.Select%8] = value & 0x3F
	}
	b.remap()
}

func (b *namco108) remap() {
	const submapperUnbanked = 1
	if b.cart.Submapper != submapperUnbanked {
		b.cart.mapPRG8(int(b.Banks[6]), int(b.Banks[7]), -2, false)
	}
	b.wire(b)
}

// mapChipCHR is the chip's own layout, with the second pattern table's banks
// counted from highTable.
func (b *namco108) mapChipCHR(highTable int) {
	b.cart.mapCHR(0x0000, 2*kib, int(b.Banks[0]>>1))
	b.cart.mapCHR(0x0800, 2*kib, int(b.Banks[1]>>1))
	for i, bank := range b.Banks[2:6] {
		b.cart.mapCHR(0x1000+i*kib, kib, highTable+int(bank))
	}
}

func wireDxROM(b *namco108) { b.mapChipCHR(0) }

// Each pattern table has its own 64 KiB.
func wireNamco3443(b *namco108) { b.mapChipCHR(64) }

func wireNamco3453(b *namco108) {
	wireNamco3443(b)
	b.cart.mirror(oneScreen(b.LastWrite&0x40 != 0))
}

// The 1 KiB banks are 2 KiB, and the others unused.
func wireNamco3446(b *namco108) { b.cart.mapCHRBanks(b.Banks[2:6]) }

// The top CHR line picks the screen.
func wireNamco3425(b *namco108) {
	b.mapChipCHR(0)
	top, bottom := b.Banks[0]>>5&1, b.Banks[1]>>5&1
	b.cart.mirror(Mirroring{top, top, bottom, bottom})
}
