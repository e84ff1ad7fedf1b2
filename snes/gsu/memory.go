package gsu

import "twoup/snes/w65816"

const (
	// The most ROM and RAM that the chip's address lines reach.
	romSpan = 2 << 20
	ramSpan = 128 << 10

	firstWholeBank, firstRAMBank = 0x40, 0x60

	cacheSize, cacheLineSize = 512, 16
)

// romFrom is the ROM from an address to the end of its page.
func (g *GSU) romFrom(bank uint8, address uint16) []uint8 {
	offset := uint32(bank)<<16 | uint32(address)
	if bank&firstWholeBank == 0 {
		offset = uint32(bank)<<15 | uint32(address&0x7FFF)
	}
	return g.rom[offset%romSpan/w65816.PageSize][offset%w65816.PageSize:]
}

func (g *GSU) ramCell(offset uint32) *uint8 { return &g.ram[int(offset)&(len(g.ram)-1)] }

func (g *GSU) runsFromRAM() bool { return g.PBR&0x7F >= firstRAMBank }

// cached is false for any address beyond the cache, whose bit is shifted out.
func (g *GSU) cached(address uint16) bool {
	return g.CachedLines>>((address-g.CBR)/cacheLineSize)&1 != 0
}

// origin is a set of the ways in which code is fetched.
type origin uint8

const (
	fromCache origin = 1 << iota
	fromROM
	fromRAM
	byFilling // a line of the cache
)

// fetch refills the pipeline from the PC.
func (g *GSU) fetch() origin {
	switch pc := g.R[regPC]; {
	case pc-g.CBR >= cacheSize:
		if g.Next = g.programByte(pc); g.runsFromRAM() {
			return fromRAM
		}
		return fromROM
	case g.cached(pc):
		g.Next = g.Cache[pc%cacheSize]
		g.Clock += g.cycle
		return fromCache
	default:
		g.fillCacheLine(pc)
		g.Next = g.Cache[pc%cacheSize]
		return byFilling
	}
}

func (g *GSU) fillCacheLine(pc uint16) {
	first := pc &^ (cacheLineSize - 1)
	line := (*[cacheLineSize]uint8)(g.Cache[first%cacheSize:])
	if g.runsFromRAM() {
		for i := range line {
			line[i] = g.programByte(first + uint16(i))
		}
	} else {
		*line = [cacheLineSize]uint8(g.romFrom(g.PBR, first))
		g.Clock = max(g.Clock, g.ROMBusyUntil) + cacheLineSize*g.access
	}
	g.CachedLines |= 1 << ((pc - g.CBR) / cacheLineSize)
}

func (g *GSU) programByte(address uint16) uint8 {
	if g.runsFromRAM() {
		g.Clock = max(g.Clock, g.RAMBusyUntil) + g.access
		return *g.ramCell(uint32(g.PBR)<<16 | uint32(address))
	}
	g.Clock = max(g.Clock, g.ROMBusyUntil) + g.access
	return g.romFrom(g.PBR, address)[0]
}

// moveCache empties the cache, and has it cover the code from an address on.
func (g *GSU) moveCache(address uint16) {
	g.CBR, g.CachedLines = address&^(cacheLineSize-1), 0
	g.replan()
}

// fillROMBuffer follows any write to the ROM pointer.
func (g *GSU) fillROMBuffer() {
	g.ROMBuffer, g.ROMBusyUntil = g.romFrom(g.ROMBR, g.R[regROMPointer])[0], g.Clock+g.access
}

// dataCell is a byte of a word in RAM. At an odd address the two are exchanged.
func (g *GSU) dataCell(n uint16) *uint8 {
	return g.ramCell(uint32(g.RAMBR)<<16 | uint32(g.RAMAddress^n))
}

// occupyRAM waits for the RAM, and keeps it busy for some accesses.
func (g *GSU) occupyRAM(accesses int64) {
	g.Clock = max(g.Clock, g.RAMBusyUntil)
	g.RAMBusyUntil = g.Clock + accesses*g.access
}

func (g *GSU) load(address uint16, isByte bool) uint16 {
	g.RAMAddress = address
	value, size := uint16(*g.dataCell(0)), int64(1)
	if !isByte {
		value, size = value|uint16(*g.dataCell(1))<<8, 2
	}
	g.occupyRAM(size)
	g.Clock = g.RAMBusyUntil
	return value
}

// store lets the next instruction begin while its bytes are still on their way.
func (g *GSU) store(address, value uint16, isByte bool) {
	g.RAMAddress = address
	size := int64(1)
	if *g.dataCell(0) = uint8(value); !isByte {
		*g.dataCell(1), size = uint8(value>>8), 2
	}
	g.occupyRAM(size)
}

// memoriesNeeded is the bits of SCMR that the next instruction must wait for.
func (g *GSU) memoriesNeeded() (needs uint8) {
	op := kinds[g.Next]
	switch {
	case op == kindStore, op == kindLoad, op == kindStoreBack, op == kindPlot:
		needs = scmrOwnsRAM
	case op == kindGetByte, op == kindGetColour && g.Alt < alt2:
		needs = scmrOwnsROM
	case op == kindByteImmediate, op == kindWordImmediate:
		needs = bitIf(g.Alt != 0, scmrOwnsRAM)
	}
	switch pc := g.R[regPC]; {
	case g.cached(pc) && g.cached(pc+uint16(operandSizes[op])):
		return needs
	case g.runsFromRAM():
		return needs | scmrOwnsRAM
	}
	return needs | scmrOwnsROM
}
