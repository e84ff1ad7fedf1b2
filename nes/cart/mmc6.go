package cart

const (
	mmc6RAMSize = kib
	mmc6RAMOn   = 0x20 // in Select

	// In RAMControl, for the first half of the RAM; the second's are two bits higher.
	mmc6Writable = 0x10
	mmc6Readable = 0x20
)

// mmc6 is an MMC3 with 1 KiB of RAM inside, at $7000, protected by halves.
type mmc6 struct{ *mmc3 }

func newMMC6(c *Cartridge) board {
	c.PRGRAMSize, c.chipRAMSize = 0, mmc6RAMSize
	b := mmc6{newMMC3(c)}
	b.RAMControl = 0
	return b
}

func (b mmc6) permissions(addr uint16) uint8 { return b.RAMControl >> (addr >> 8 & 2) }

func (b mmc6) read(addr uint16, openBus uint8) uint8 {
	switch {
	case addr < 0x7000 || b.RAMControl&(mmc6Readable|mmc6Readable<<2) == 0:
		return openBus
	case b.permissions(addr)&mmc6Readable == 0:
		return 0
	}
	return b.cart.chipRAM[addr%mmc6RAMSize]
}

func (b mmc6) write(addr uint16, value uint8) {
	const both = mmc6Readable | mmc6Writable
	if addr&0xF000 == 0x7000 && b.permissions(addr)&both == both {
		b.cart.chipRAM[addr%mmc6RAMSize] = value
	}
	if b.mmc3.write(addr, value); b.Select&mmc6RAMOn == 0 {
		b.RAMControl = 0
	}
}
