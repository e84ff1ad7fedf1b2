package cart

import "twoup/emu"

// solderedTxROM leaves the chip's mirroring output unconnected.
type solderedTxROM struct{ *Cartridge }

func newSolderedTxROM(c *Cartridge) board {
	b := newMMC3(c)
	b.pins = solderedTxROM{c}
	return b
}

func (w solderedTxROM) mirror(Mirroring) {}

// txsROM takes each nametable's page from the top bit of the CHR bank at the
// same place in the first pattern table.
type txsROM struct{ *Cartridge }

func newTxSROM(c *Cartridge) board {
	b := newMMC3(c)
	b.pins = txsROM{c}
	return b
}

func (w txsROM) mirror(Mirroring) {}

func (w txsROM) mapCHR(addr, size, bank int) {
	if w.Cartridge.mapCHR(addr, size, bank); addr < 0x1000 {
		w.mapNametable(addr/kib, w.vram, bank>>7, true)
	}
}

// tqROM has both CHR ROM and CHR RAM, which bit 6 of a bank chooses.
type tqROM struct{ *Cartridge }

func newTQROM(c *Cartridge) board {
	c.CHRRAMSize = 8 * kib
	b := newMMC3(c)
	b.pins = tqROM{c}
	return b
}

func (w tqROM) mapCHR(addr, size, bank int) {
	if bank&0x40 != 0 {
		w.mapPPU(addr, size, w.chrRAM, bank, true)
	} else {
		w.Cartridge.mapCHR(addr, size, bank&0x3F)
	}
}

// gameBlocks gives the first PRG bank of a multicart's game, its number of PRG
// banks, and its 128 KiB block of CHR.
type gameBlocks func(game uint8) (firstPRG, prgCount, chrBlock int)

func twoGameBlocks(game uint8) (firstPRG, prgCount, chrBlock int) {
	return 16 * int(game&1), 16, int(game & 1)
}

func threeGameBlocks(game uint8) (firstPRG, prgCount, chrBlock int) {
	switch chrBlock = int(game >> 2 & 1); {
	case game&3 == 3:
		return 16*chrBlock + 8, 8, chrBlock
	case chrBlock == 1:
		return 16, 16, 1
	}
	return 0, 8, 0
}

// mmc3Multicart has a latch that picks the game where the RAM would be.
type mmc3Multicart struct {
	*mmc3
	blocks gameBlocks
	outer  struct{ Game uint8 }
}

func newMMC3Multicart(blocks gameBlocks) func(*Cartridge) board {
	return func(c *Cartridge) board {
		c.PRGRAMSize = 0
		b := &mmc3Multicart{mmc3: newMMC3(c), blocks: blocks}
		b.pins = b
		return b
	}
}

func (b *mmc3Multicart) sections() []emu.Section {
	return append(b.mmc3.sections(), emu.Struct("outer", emu.PartCartridge, &b.outer))
}

func (b *mmc3Multicart) reset() {
	b.outer.Game = 0
	b.remap()
}

func (b *mmc3Multicart) write(addr uint16, value uint8) {
	if addr&0xE000 == 0x6000 && b.RAMControl&(mmc3RAMOn|mmc3RAMReadOnly) == mmc3RAMOn {
		b.outer.Game = value
		b.remap()
	}
	b.mmc3.write(addr, value)
}

func (b *mmc3Multicart) mapPRG(addr, size, bank int) {
	first, count, _ := b.blocks(b.outer.Game)
	b.cart.mapPRG(addr, size, first+bank&(count-1))
}

func (b *mmc3Multicart) mapCHR(addr, size, bank int) {
	_, _, block := b.blocks(b.outer.Game)
	b.cart.mapCHR(addr, size, block<<7|bank&0x7F)
}

func (b *mmc3Multicart) mirror(pages Mirroring) { b.cart.mirror(pages) }
