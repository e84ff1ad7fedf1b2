package gsu

import (
	"twoup/snes/cart"
	"twoup/snes/w65816"
)

// Where the console sees the ROM and the RAM.
var (
	romHalfBanks  = cart.Area{FirstBank: 0x00, LastBank: 0x3F, First: 0x8000, Last: 0xFFFF, Mirrored: true}
	romWholeBanks = cart.Area{FirstBank: 0x40, LastBank: 0x5F, First: 0x0000, Last: 0xFFFF, Mirrored: true}
	ramWindow     = cart.Area{FirstBank: 0x00, LastBank: 0x3F, First: 0x6000, Last: 0x7FFF, Mirrored: true}
	ramBanks      = cart.Area{FirstBank: 0x60, LastBank: 0x7D, First: 0x0000, Last: 0xFFFF, Mirrored: true}
	// A hack can outgrow the 2 MiB that the chip addresses. The console then has
	// the rest to itself, in place of the mirror of the RAM.
	oversizeROM = cart.Area{FirstBank: 0xE0, LastBank: 0xFF, First: 0x0000, Last: 0xFFFF}
)

// consoleView is the chip's part of the console's address space. A memory that
// the chip holds is unmapped, so that the console's accesses come to the chip.
//
// A game starts the chip many times a frame, and uses few of the thousands of pages
// in between. So after a STOP each page is mapped only when the console touches it.
type consoleView struct {
	live           *w65816.Map
	plain          w65816.Map // with nothing held
	romOut, ramOut bool       // unmapped, but for the pages in touched
	touched        []uint32
	oversize       bool
}

func (v *consoleView) mapBoard(slot cart.Slot) {
	romWholeBanks.MapROM(slot.Map, slot.ROM, func(address uint32) int { return int(address % romSpan) })
	ramWindow.MapRAM(slot.Map, slot.RAM, func(address uint32) int { return int(uint16(address) - ramWindow.First) })
	ramBanks.MapRAM(slot.Map, slot.RAM, func(address uint32) int { return int(address % ramSpan) })
	cart.Area{FirstBank: 0xFE, LastBank: 0xFF, Last: 0xFFFF}.Unmap(slot.Map)
	if v.oversize = len(slot.ROM) > romSpan; v.oversize {
		oversizeROM.MapROM(slot.Map, slot.ROM, cart.HiROM.Offset)
	}
	v.live, v.plain, v.touched = slot.Map, *slot.Map, make([]uint32, 0, w65816.Pages)
}

// touch maps a page of a memory, while the chip is stopped.
func (v *consoleView) touch(page uint32) {
	if v.live.Read[page] != v.plain.Read[page] {
		v.live.Read[page], v.live.Write[page] = v.plain.Read[page], v.plain.Write[page]
		v.touched = append(v.touched, page)
	}
}

// share maps all of each memory, or none of it.
func (v *consoleView) share(romOut, ramOut bool) {
	for _, page := range v.touched {
		v.live.Read[page], v.live.Write[page] = nil, nil
	}
	v.touched = v.touched[:0]
	if romOut != v.romOut {
		v.withhold(romOut, romHalfBanks, romWholeBanks)
	}
	if ramOut != v.ramOut {
		v.withhold(ramOut, ramWindow, ramBanks)
		if v.oversize {
			oversizeROM.CopyPages(v.live, &v.plain)
		}
	}
	v.romOut, v.ramOut = romOut, ramOut
}

func (v *consoleView) withhold(out bool, areas ...cart.Area) {
	for _, area := range areas {
		if out {
			area.Unmap(v.live)
		} else {
			area.CopyPages(v.live, &v.plain)
		}
	}
}

// heldROM is what the console reads in place of the ROM: interrupt vectors that
// lead into work RAM.
var heldROM = [16]uint8{0, 1, 0, 1, 0x04, 1, 0, 1, 0, 1, 0x08, 1, 0, 1, 0x0C, 1}

// The console's ports, from $3000. The sixteen registers come first.
const (
	portSFR   = 0x30
	portPBR   = 0x34
	portROMBR = 0x36
	portCFGR  = 0x37
	portSCBR  = 0x38
	portCLSR  = 0x39
	portSCMR  = 0x3A
	portVCR   = 0x3B
	portRAMBR = 0x3C
	portCBR   = 0x3E

	portsStart, portsEnd = 0x3000, 0x3500
	cacheStart           = 0x3100

	versionGSU2 = 4
)

const (
	sfrZero = 2 << iota
	sfrCarry
	sfrSign
	sfrOverflow
	sfrRunning
	sfrReadingROM
)

// In the second byte of SFR, above the two ALT bits.
const (
	sfrWith = 0x10
	sfrIRQ  = 0x80
)

func isPort(address uint32) bool {
	return address&0x400000 == 0 && uint16(address) >= portsStart && uint16(address) < portsEnd
}

func bitIf(set bool, bit uint8) uint8 {
	if set {
		return bit
	}
	return 0
}

func (g *GSU) meetConsole(address uint32, clock int64) {
	if g.catchUp(clock); !g.Running {
		g.touch(w65816.PageOf(address))
	}
}

// Read implements cart.Chip.
func (g *GSU) Read(address uint32, openBus uint8, clock int64) uint8 {
	g.meetConsole(address, clock)
	switch page := address / w65816.PageSize; {
	case g.live.Read[page] != nil:
		return g.live.Read[page][address%w65816.PageSize]
	case g.plain.Read[page] != nil && g.plain.Write[page] == nil:
		return heldROM[address%16]
	case !isPort(address):
		return openBus
	}
	if offset := uint16(address) - cacheStart; offset < cacheSize {
		return g.Cache[offset]
	}
	return g.readPort(uint8(address%0x40), clock)
}

func (g *GSU) readPort(port uint8, clock int64) uint8 {
	if port < 2*uint8(len(g.R)) {
		return uint8(g.R[port/2] >> (port % 2 * 8))
	}
	switch port | portSFR {
	case portSFR:
		return bitIf(g.Nonzero == 0, sfrZero) | g.Carry*sfrCarry | uint8(g.Sign>>15)*sfrSign | uint8(g.Overflow>>15)*sfrOverflow |
			bitIf(g.Running, sfrRunning) | bitIf(g.ROMBusyUntil > clock, sfrReadingROM)
	case portSFR + 1:
		value := g.Alt | bitIf(g.With, sfrWith) | bitIf(g.IRQ, sfrIRQ)
		g.IRQ = false
		return value
	case portPBR:
		return g.PBR
	case portROMBR:
		return g.ROMBR
	case portVCR:
		return versionGSU2
	case portRAMBR:
		return g.RAMBR
	case portCBR, portCBR + 1:
		return uint8(g.CBR >> (port % 2 * 8))
	}
	return 0
}

// Write implements cart.Chip.
func (g *GSU) Write(address uint32, value uint8, clock int64) {
	g.meetConsole(address, clock)
	g.noStopBefore = 0
	offset := uint16(address) - cacheStart
	switch page := g.live.Write[address/w65816.PageSize]; {
	case page != nil:
		page[address%w65816.PageSize] = value
	case !isPort(address):
	case offset < cacheSize:
		g.forget()
		g.foreign = true
		if g.Cache[offset] = value; offset%cacheLineSize == cacheLineSize-1 {
			g.CachedLines |= 1 << ((offset - g.CBR) % cacheSize / cacheLineSize)
		}
	default:
		g.writePort(uint8(address%0x40), value)
		g.applySettings()
	}
}

func (g *GSU) writePort(port, value uint8) {
	switch {
	case port >= 2*uint8(len(g.R)):
		g.writeControl(port|portSFR, value)
	case port%2 == 0:
		g.Latch = value
	default:
		if g.R[port/2] = uint16(value)<<8 | uint16(g.Latch); port/2 == regROMPointer {
			g.fillROMBuffer()
		}
		g.Running = g.Running || port/2 == regPC
	}
}

func (g *GSU) writeControl(port, value uint8) {
	switch port {
	case portSFR:
		g.Nonzero, g.Carry = uint16(^value&sfrZero), value/sfrCarry&1
		g.Sign, g.Overflow = uint16(value/sfrSign)<<15, uint16(value/sfrOverflow)<<15
		if g.Running = value&sfrRunning != 0; !g.Running {
			g.CBR, g.CachedLines, g.Next, g.prefix = 0, 0, opNOP, prefix{}
			g.replan()
		}
	case portPBR:
		g.PBR, g.CachedLines = value, 0
		g.replan()
	case portCFGR:
		g.CFGR = value
	case portSCBR:
		g.SCBR = value
	case portCLSR:
		if fast := value&1 != 0; fast != g.Fast {
			g.Fast = fast
			g.forget()
		}
	case portSCMR:
		g.SCMR = value
	}
}
