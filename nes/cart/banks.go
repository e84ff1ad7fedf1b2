package cart

import (
	"math/bits"

	"twoup/ppu/nesppu"
)

// PageSize is the unit in which the CPU's addresses are mapped.
const PageSize = 2 * kib

// Page is one mapped stretch of ROM or RAM.
type Page = [PageSize]byte

// Pages is the plain memory that the CPU sees. An access to a nil page goes to
// a chip's registers, or to nothing. A page that can be written can be read.
type Pages struct {
	Read, Write [0x10000 / PageSize]*Page
}

// access is what the CPU may do with mapped RAM.
type access uint8

const (
	disabled access = iota
	readOnly
	readWrite
)

// accessOf is the access that a chip's enable and write-enable bits allow.
func accessOf(enabled, writable bool) access {
	switch {
	case !enabled:
		return disabled
	case !writable:
		return readOnly
	}
	return readWrite
}

// ramAccess is accessOf if the header names the exact chip. An iNES header does
// not, and the same bits may mean something else on the game's real chip, so under
// such a header the RAM is always readable and writable.
func (c *Cartridge) ramAccess(enabled, writable bool) access {
	return accessOf(enabled || !c.NES2, writable || !c.NES2)
}

// Mirroring gives the page of video RAM behind each of the four nametables.
type Mirroring [4]uint8

// The usual arrangements.
var (
	Horizontal  = Mirroring{0, 0, 1, 1}
	Vertical    = Mirroring{0, 1, 0, 1}
	lowerScreen = Mirroring{0, 0, 0, 0}
	upperScreen = Mirroring{1, 1, 1, 1}
	fourScreens = Mirroring{0, 1, 2, 3}
)

// twoBitMirroring is the order that most chips with four arrangements use.
func twoBitMirroring(value uint8) Mirroring {
	return [...]Mirroring{Vertical, Horizontal, lowerScreen, upperScreen}[value&3]
}

func horizontalIf(horizontal bool) Mirroring {
	if horizontal {
		return Horizontal
	}
	return Vertical
}

func oneScreen(upper bool) Mirroring {
	if upper {
		return upperScreen
	}
	return lowerScreen
}

// bankOffset finds a bank of some size. Numbers wrap as unconnected address
// lines make them, and negative ones count from the end.
func bankOffset(memory []byte, size, bank int) int {
	offset := bank * size % len(memory)
	if offset < 0 {
		offset += len(memory)
	}
	return offset
}

// bankIn takes a bank number from a register that has the usual bits on the real
// chip. A hack whose ROM has outgrown those gets as many more as it needs.
func bankIn(value, usual uint8, rom []byte, bankSize int) uint8 {
	needed := 1<<bits.Len(uint(max(len(rom)-1, 0)/bankSize)) - 1
	return value & (usual | uint8(needed))
}

// mapCPU shows a bank of any memory to the CPU. Empty memory maps nothing.
func (c *Cartridge) mapCPU(addr, size int, memory []byte, bank int, allowed access) {
	first, count := addr/PageSize, size/PageSize
	reads, writes := c.Pages.Read[first:first+count], c.Pages.Write[first:first+count]
	clear(writes)
	if len(memory) == 0 || allowed == disabled {
		clear(reads)
		return
	}
	offset := bankOffset(memory, size, bank)
	for i := range reads {
		reads[i] = (*Page)(memory[offset:])
		if offset += PageSize; offset == len(memory) {
			offset = 0
		}
	}
	if allowed == readWrite {
		copy(writes, reads)
	}
}

func (c *Cartridge) mapPRG(addr, size, bank int) { c.mapCPU(addr, size, c.prg, bank, readOnly) }

func (c *Cartridge) mapPRGRAM(addr, size, bank int, allowed access) {
	c.mapCPU(addr, size, c.prgRAM, bank, allowed)
}

// mapPPU shows a bank of any memory, which must not be empty, to the PPU.
func (c *Cartridge) mapPPU(addr, size int, memory []byte, bank int, writable bool) {
	offset := bankOffset(memory, size, bank)
	for slot := addr / nesppu.PageSize; slot < (addr+size)/nesppu.PageSize; slot++ {
		page := (*nesppu.Page)(memory[offset:])
		if was, wasWritable := c.PPU.Mapped(slot); page != was || writable != wasWritable {
			c.syncPPU()
			c.PPU.Map(slot, page, writable)
		}
		if offset += nesppu.PageSize; offset == len(memory) {
			offset = 0
		}
	}
}

// patterns is the pattern ROM, or RAM where there is no ROM.
func (c *Cartridge) patterns() (memory []byte, writable bool) {
	if len(c.chr) > 0 {
		return c.chr, false
	}
	return c.chrRAM, true
}

func (c *Cartridge) mapCHR(addr, size, bank int) {
	memory, writable := c.patterns()
	c.mapPPU(addr, size, memory, bank, writable)
}

// mapCHRBanks divides the pattern tables evenly among some bank registers.
func (c *Cartridge) mapCHRBanks(banks []uint8) {
	size := 8 * kib / len(banks)
	for i, bank := range banks {
		c.mapCHR(i*size, size, int(bank))
	}
}

// mapPRG16 is one switched 16 KiB bank, then the last.
func (c *Cartridge) mapPRG16(bank int) {
	c.mapPRG(0x8000, 16*kib, bank)
	c.mapPRG(0xC000, 16*kib, -1)
}

// mapPRG8 is three 8 KiB banks, then the last. Many chips can swap the first
// and the third.
func (c *Cartridge) mapPRG8(first, second, third int, swapped bool) {
	if swapped {
		first, third = third, first
	}
	for i, bank := range [...]int{first, second, third, -1} {
		c.mapPRG(0x8000+i*8*kib, 8*kib, bank)
	}
}

// mapPatternsAsNametable puts a bank of pattern memory in a nametable's place.
func (c *Cartridge) mapPatternsAsNametable(table, bank int) {
	memory, writable := c.patterns()
	c.mapNametable(table, memory, bank, writable)
}

// mapNametable maps one of the four nametables, and its mirror from $3000.
func (c *Cartridge) mapNametable(table int, memory []byte, bank int, writable bool) {
	c.mapPPU(0x2000+table*nesppu.PageSize, nesppu.PageSize, memory, bank, writable)
	c.mapPPU(0x3000+table*nesppu.PageSize, nesppu.PageSize, memory, bank, writable)
}

// mirror arranges the nametables, unless the board has RAM for all four.
func (c *Cartridge) mirror(pages Mirroring) {
	if c.FourScreen {
		pages = fourScreens
	}
	for table, page := range pages {
		c.mapNametable(table, c.vram, int(page), true)
	}
}

// conflict is a written value on a board whose ROM drives the bus at the same
// time: zeros win.
func (c *Cartridge) conflict(addr uint16, value uint8) uint8 {
	if page := c.Pages.Read[addr/PageSize]; page != nil {
		return value & page[addr%PageSize]
	}
	return value
}

// setField replaces the nth field of a register, counting from its low end,
// for chips that take a wide value in several narrow writes.
func setField[T uint8 | uint16](register *T, width, n int, value uint8) {
	mask := T(1<<width-1) << (width * n)
	*register = *register&^mask | T(value)<<(width*n)&mask
}
