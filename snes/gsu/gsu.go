// Package gsu is the Super FX (GSU-1 and GSU-2): a 16-bit processor that draws
// into the cartridge's RAM, and takes the ROM and the RAM away from the console
// while it does.
//
// It lags behind the console's CPU, and catches up whole instructions at a time.
package gsu

import (
	"twoup/emu"
	"twoup/snes/cart"
	"twoup/snes/w65816"
)

// The registers that instructions use by name.
const (
	regPlotX      = 1
	regPlotY      = 2
	regLowProduct = 4
	regFactor     = 6
	regMergeHigh  = 7
	regMergeLow   = 8
	regLink       = 11
	regLoopCount  = 12
	regLoopStart  = 13
	regROMPointer = 14
	regPC         = 15
)

const (
	cfgrFastMultiply = 0x20
	cfgrMaskIRQ      = 0x80

	scmrDepth   = 0x03
	scmrHeight0 = 0x04
	scmrOwnsRAM = 0x08
	scmrOwnsROM = 0x10
	scmrHeight1 = 0x20
)

// irqGrid is how often a running chip is looked at when its STOP would
// interrupt, in master clocks. The console hears of the IRQ at most this late.
const irqGrid = 128

// prefix is what TO, FROM, WITH and the ALTs leave for the next instruction.
type prefix struct {
	Source, Destination uint8 `max:"15"`
	Alt                 uint8 `max:"3"`
	With                bool
}

type state struct {
	// Clock is the master clock at which the next instruction begins.
	Clock int64 `min:"0" max:"0x100000000000000"`
	// The ROM and RAM buffers work in the background, until these times.
	ROMBusyUntil, RAMBusyUntil int64 `min:"0" max:"0x100000000000000"`
	pixelRow

	CachedLines uint32 // a bit for each 16 bytes from CBR
	R           [16]uint16
	CBR         uint16
	RAMAddress  uint16 // the last one used, for SBK
	prefix

	// The flags are kept as what set them: Z as a result that is zero, and S
	// and OV as bit 15.
	Nonzero, Sign, Overflow uint16
	Carry                   uint8 `max:"1"`
	Running, IRQ            bool

	Next      uint8 // the opcode that is already fetched
	ROMBuffer uint8
	Latch     uint8 // the console writes a register's low byte here first

	PBR, ROMBR, RAMBR, SCBR, SCMR, CFGR uint8
	Fast                                bool // 21 MHz
	Colour, PlotOptions                 uint8
	_                                   [3]byte

	Cache [cacheSize]uint8
}

// GSU is the chip. It implements cart.Chip and cart.Processor.
type GSU struct {
	state

	rom [romSpan / w65816.PageSize]*w65816.Page
	ram []byte // a power of two

	// The lengths of a cycle and of a memory access follow from Fast.
	cycle, access int64
	// noStopBefore is what earliestStop last found. A write by the console voids it.
	noStopBefore int64
	until        int64 // when the present run ends
	pen          pen

	consoleView
	decoder
}

// New is a cart.Builder.
func New(slot cart.Slot) cart.Chip {
	g := &GSU{ram: slot.RAM}
	g.stepped, g.crossings = slot.Config.NoFastPaths, make([]*instruction, 0, rememberedCount)
	for page := range g.rom {
		g.rom[page] = (*w65816.Page)(slot.ROM[cart.Fold(page*w65816.PageSize, len(slot.ROM)):])
	}
	g.mapBoard(slot)
	return g
}

// Sections implements cart.Chip.
func (g *GSU) Sections() []emu.Section {
	return []emu.Section{emu.Struct("gsu", emu.PartCartridge, &g.state)}
}

// CheckState implements cart.Chip. The fields' bounds say it all.
func (g *GSU) CheckState() error { return nil }

// Restored implements cart.Chip.
func (g *GSU) Restored(clock int64) {
	g.Clock = max(g.Clock, clock) // only a damaged state is behind
	g.noStopBefore = 0
	g.forget()
	g.replan()
	g.applySettings()
}

// Reset implements cart.Chip.
func (g *GSU) Reset(clock int64) {
	g.state = state{Clock: clock, Next: opNOP, Nonzero: 1}
	g.Restored(clock)
}

func (g *GSU) applySettings() {
	g.cycle, g.access = 2, 6
	if g.Fast {
		g.cycle, g.access = 1, 5
	}
	g.pen = penFor(g.PlotOptions, g.planes())
	if g.Running || g.stepped {
		g.share(g.holds(scmrOwnsROM), g.holds(scmrOwnsRAM))
	}
}

// holds reports whether the console is shut out of a memory.
func (g *GSU) holds(memory uint8) bool { return g.Running && g.SCMR&memory != 0 }

// RunTo implements cart.Processor.
func (g *GSU) RunTo(clock int64) (irq bool, deadline int64) {
	g.catchUp(clock)
	if g.CFGR&cfgrMaskIRQ != 0 {
		return false, cart.Never
	}
	if !g.Running {
		return g.IRQ, cart.Never
	}
	if g.noStopBefore <= clock {
		g.noStopBefore = g.earliestStop()
	}
	// The points of the grid before a STOP can come would show nothing new.
	deadline = clock + irqGrid
	if !g.stepped {
		deadline = max(deadline, g.noStopBefore)
	}
	return g.IRQ, deadline - deadline%irqGrid
}

func (g *GSU) catchUp(clock int64) {
	if g.Running && g.Clock < clock {
		if g.run(clock); !g.Running {
			g.applySettings()
		}
	}
	g.Clock = max(g.Clock, clock)
}

// run starts instructions until a time, a STOP, or the need of a memory that
// the console has not granted.
func (g *GSU) run(until int64) {
	if g.SCMR&(scmrOwnsROM|scmrOwnsRAM) == scmrOwnsROM|scmrOwnsRAM {
		g.execute(until)
		return
	}
	for g.Running && g.Clock < until && g.memoriesNeeded()&^g.SCMR == 0 {
		g.execute(g.Clock + 1)
	}
}
