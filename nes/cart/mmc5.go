package cart

import (
	"twoup/apu/nesapu"
	"twoup/emu"
	"twoup/ppu/nesppu"
)

// The uses of the MMC5's own 1 KiB of RAM.
const (
	exRAMNametable = iota
	exRAMAttributes
	exRAMReadWrite
	exRAMReadOnly
)

const (
	mmc5ExRAMStart = 0x5C00

	mmc5IsROM = 0x80 // in each of PRG

	mmc5IRQFlag = 0x80 // in $5204 and $5209
	mmc5InFrame = 0x40
)

// mmc5 is Nintendo's ExROM family. This file is its registers and banks, and
// mmc5video.go is what it does by watching the PPU's reads.
type mmc5 struct {
	cart *Cartridge
	mmc5Registers
	beam  mmc5Beam
	exRAM nesppu.Page
	sound *nesapu.MMC5

	// These follow from the registers.
	tilePages           [8]*nesppu.Page // the PPU's own pages are the sprites'
	fillPage, blankPage nesppu.Page
	// pcmPages is $8000-$BFFF while the CPU's reads there must be seen.
	pcmPages [16 * kib / PageSize]*Page
}

type mmc5Registers struct {
	// CHR is $5120-$512B in KiB. The chip shifts a value by the CHR mode as it is
	// written, and copies D0 to bit 0 in every mode. A later change of mode leaves
	// these ten bits alone.
	CHR   [12]uint16
	Timer uint16

	PRGMode, CHRMode, ExRAMMode uint8    `max:"3"`
	RAMKeys                     [2]uint8 // 2 and 1 allow writing
	Nametables                  uint8
	FillTile, FillPalette       uint8
	PRG                         [5]uint8 // $5113-$5117
	CHRHigh                     uint8
	TileBanksLast               bool // which set of CHR was written last

	Split, SplitScroll, SplitBank uint8
	IRQLine                       uint8
	IRQEnabled                    bool
	Factors                       [2]uint8
	TimerRunning, TimerPending    bool
}

func newMMC5(c *Cartridge) board {
	if !c.NES2 {
		c.PRGRAMSize = 64 * kib // every board's arrangement fits in this
	}
	b := &mmc5{cart: c, sound: nesapu.NewMMC5(c.Synth)}
	b.CHRMode, b.Factors = 3, [2]uint8{0xFF, 0xFF}
	b.resetRegisters()
	return b
}

func (b *mmc5) sections() []emu.Section {
	return registerSection(&b.mmc5Registers, b.sound.Section(),
		emu.Struct("beam", emu.PartCartridge, &b.beam), emu.Memory("exRAM", emu.PartCartridge, b.exRAM[:]))
}

func (b *mmc5) reset() {
	b.cart.syncPPU()
	b.resetRegisters()
	b.sound.Reset()
	b.remap()
}

func (b *mmc5) resetRegisters() {
	b.PRGMode, b.PRG[4], b.RAMKeys, b.ExRAMMode, b.CHRHigh = 3, 0xFF, [2]uint8{1, 2}, exRAMReadOnly, 0
	b.Split, b.SplitScroll, b.IRQEnabled = 0, 0, false
	b.Timer, b.TimerRunning, b.TimerPending = 0, false, false
}

func (b *mmc5) read(addr uint16, openBus uint8) uint8 {
	switch product := uint16(b.Factors[0]) * uint16(b.Factors[1]); {
	case addr >= 0x8000 && addr < 0xC000:
		if page := b.pcmPages[(addr-0x8000)/PageSize]; page != nil {
			openBus = page[addr%PageSize]
		}
		b.sound.SnoopRead(openBus)
	case addr >= mmc5ExRAMStart && addr < 0x6000 && b.ExRAMMode >= exRAMReadWrite:
		return b.exRAM[addr-mmc5ExRAMStart]
	case addr == 0x5204:
		b.cart.syncPPU()
		return takeFlag(&b.beam.IRQPending) | bitIf(b.inFrame(), mmc5InFrame) | openBus&0x3E
	case addr == 0x5205:
		return uint8(product)
	case addr == 0x5206:
		return uint8(product >> 8)
	case addr == 0x5209:
		return takeFlag(&b.TimerPending)
	case addr < 0x5100:
		return b.sound.Read(addr, openBus)
	}
	return openBus
}

func bitIf(set bool, bit uint8) uint8 {
	if set {
		return bit
	}
	return 0
}

func takeFlag(pending *bool) uint8 {
	flag := bitIf(*pending, mmc5IRQFlag)
	*pending = false
	return flag
}

func (b *mmc5) write(addr uint16, value uint8) {
	switch {
	case addr >= 0x6000:
	case addr >= mmc5ExRAMStart:
		b.writeExRAM(addr-mmc5ExRAMStart, value)
	case addr >= 0x5205:
		b.writeArithmetic(addr, value)
	case addr >= 0x5120 && addr <= 0x512B:
		b.cart.syncPPU()
		b.CHR[addr-0x5120] = (uint16(b.CHRHigh)<<8|uint16(value))<<(3-b.CHRMode)&0x3FF | uint16(value&1)
		b.TileBanksLast = addr >= 0x5128
		b.remapCHR()
	case addr >= 0x5113 && addr <= 0x5117:
		b.PRG[addr-0x5113] = value
		b.remapPRG()
	case addr >= 0x5200:
		b.cart.syncPPU()
		b.writeEffects(addr, value)
	case addr >= 0x5100:
		b.cart.syncPPU()
		b.writeMode(addr, value)
		b.remap()
	default:
		snooped := b.sound.SnoopsReads()
		if b.sound.Write(addr, value); b.sound.SnoopsReads() != snooped {
			b.remapPRG()
		}
	}
}

// writeExRAM cannot get its value through while the RAM belongs to a PPU that
// is not drawing.
func (b *mmc5) writeExRAM(offset uint16, value uint8) {
	switch {
	case b.ExRAMMode == exRAMReadOnly:
	case b.ExRAMMode == exRAMReadWrite || b.inFrame():
		b.exRAM[offset] = value
	default:
		b.exRAM[offset] = 0
	}
}

func (b *mmc5) writeMode(addr uint16, value uint8) {
	switch addr {
	case 0x5100:
		b.PRGMode = value & 3
	case 0x5101:
		b.CHRMode = value & 3
	case 0x5102, 0x5103:
		b.RAMKeys[addr&1] = value & 3
	case 0x5104:
		b.ExRAMMode = value & 3
	case 0x5105:
		b.Nametables = value
	case 0x5106:
		b.FillTile = value
	case 0x5107:
		b.FillPalette = value & 3
	case 0x5130:
		b.CHRHigh = value & 3
	}
}

func (b *mmc5) writeEffects(addr uint16, value uint8) {
	switch addr {
	case 0x5200:
		b.Split = value
	case 0x5201:
		b.SplitScroll = value
	case 0x5202:
		b.SplitBank = value
	case 0x5203:
		b.IRQLine = value
	case 0x5204:
		b.IRQEnabled = value&mmc5IRQFlag != 0
	}
}

func (b *mmc5) writeArithmetic(addr uint16, value uint8) {
	switch addr {
	case 0x5205, 0x5206:
		b.Factors[addr-0x5205] = value
	case 0x5209:
		setField(&b.Timer, 8, 0, value)
		b.TimerRunning = b.Timer != 0
	case 0x520A:
		setField(&b.Timer, 8, 1, value)
		b.TimerRunning = b.TimerRunning && b.Timer != 0
	}
}

func (b *mmc5) remap() {
	b.remapPRG()
	b.remapCHR()
	b.remapNametables()
}

func (b *mmc5) remapPRG() {
	b.mapRAM(0x6000, b.PRG[0])
	// For each 8 KiB in each mode: its register, and the bank bits that come from the address.
	windows := [4][4]struct{ register, fromAddress uint8 }{
		{{4, 3}, {4, 3}, {4, 3}, {4, 3}},
		{{2, 1}, {2, 1}, {4, 1}, {4, 1}},
		{{2, 1}, {2, 1}, {3, 0}, {4, 0}},
		{{1, 0}, {2, 0}, {3, 0}, {4, 0}},
	}
	for i, window := range windows[b.PRGMode] {
		addr, bank := 0x8000+i*8*kib, b.PRG[window.register]&^window.fromAddress|uint8(i)&window.fromAddress
		if bank&mmc5IsROM != 0 || window.register == 4 {
			b.cart.mapPRG(addr, 8*kib, int(bank&^mmc5IsROM))
		} else {
			b.mapRAM(addr, bank)
		}
	}
	if b.sound.SnoopsReads() {
		copy(b.pcmPages[:], b.cart.Pages.Read[0x8000/PageSize:])
		b.cart.mapCPU(0x8000, 16*kib, nil, 0, disabled)
	} else {
		clear(b.pcmPages[:])
	}
}

// mapRAM takes bit 2 of the bank as the choice between two chips.
func (b *mmc5) mapRAM(addr int, bank uint8) {
	allowed, secondChip := readOnly, bank&4 != 0
	if b.RAMKeys == [2]uint8{2, 1} {
		allowed = readWrite
	}
	switch size := len(b.cart.prgRAM); {
	case size == 16*kib:
		bank >>= 2
	case size <= 32*kib && secondChip:
		allowed = disabled
	}
	b.cart.mapPRGRAM(addr, 8*kib, int(bank&0x0F), allowed)
}

func (b *mmc5) remapCHR() {
	memory, writable := b.cart.patterns()
	fromAddress := 7 >> b.CHRMode // a bank is this many KiB, plus one
	bankAt := func(register, slot int) int { return int(b.CHR[register])&^fromAddress | slot&fromAddress }
	for slot := range b.tilePages {
		b.cart.mapPPU(slot*kib, kib, memory, bankAt(slot|fromAddress, slot), writable)
		b.tilePages[slot] = (*nesppu.Page)(memory[bankOffset(memory, kib, bankAt(8+(slot|fromAddress)%4, slot)):])
	}
}

func (b *mmc5) remapNametables() {
	const attributes = 0x3C0
	if fill := &b.fillPage; fill[0] != b.FillTile || fill[attributes] != everyQuarter(b.FillPalette) {
		for i := range fill {
			if fill[i] = b.FillTile; i >= attributes {
				fill[i] = everyQuarter(b.FillPalette)
			}
		}
	}
	for table := range 4 {
		switch source := int(b.Nametables >> (2 * table) & 3); {
		case source < 2:
			b.cart.mapNametable(table, b.cart.vram, source, true)
		case source == 3:
			b.cart.mapNametable(table, b.fillPage[:], 0, false)
		case b.ExRAMMode < exRAMReadWrite:
			b.cart.mapNametable(table, b.exRAM[:], 0, true)
		default:
			b.cart.mapNametable(table, b.blankPage[:], 0, false)
		}
	}
}

func (b *mmc5) run(from, to int64) {
	b.sound.Run(from, to)
	if b.TimerRunning {
		b.Timer -= uint16(min(to-from, int64(b.Timer)))
		b.TimerRunning, b.TimerPending = b.Timer != 0, b.TimerPending || b.Timer == 0
	}
}

func (b *mmc5) irq() (asserted bool, deadline int64) {
	_, deadline = b.cart.dueIn(false, b.TimerRunning, int64(b.Timer))
	if b.IRQEnabled {
		deadline = min(deadline, b.lineDeadline())
	}
	return b.IRQEnabled && b.beam.IRQPending || b.TimerPending || b.sound.IRQ(), deadline
}
