// Package sa1 is the SA-1: a second 65816 at 10.74 MHz, with 2 KiB of fast RAM
// (I-RAM), a share of the cartridge's RAM (BW-RAM), a ROM mapper, a timer, DMA
// and an arithmetic unit.
//
// It lags the console, and catches up, to the end of an instruction, whenever
// the console touches anything that they share.
package sa1

import (
	"twoup/emu"
	"twoup/snes/cart"
	"twoup/snes/w65816"
)

const (
	// While the SA-1 may interrupt the console, it is looked at this often.
	irqLatency = 256
)

// The bits of CCNT and SCNT, by which each CPU signals to the other, and of the
// flag, enable and clear registers that go with them.
const (
	signalMessage = 0x0F
	signalIRQ     = 1 << 7

	ccntNMI   = 1 << 4
	ccntReset = 1 << 5
	ccntWait  = 1 << 6

	scntNMIVector = 1 << 4
	scntIRQVector = 1 << 6

	flagDMA   = 1 << 5
	flagTimer = 1 << 6
)

// inbox is what one CPU has been sent.
type inbox struct {
	NMIVector, IRQVector uint16
	Control              uint8 // as the other CPU wrote it
	Flags, Enabled       uint8
	_                    byte
}

func (i *inbox) raised() uint8 { return i.Flags & i.Enabled }

type registers struct {
	Timer      timer
	Arithmetic arithmetic
	DMA        dma
	Bits       bitReader

	ToSA1, ToConsole inbox
	ResetVector      uint16
	Banks            banks
	// Each bit lets one CPU write to 256 bytes of I-RAM.
	ConsoleIRAMWrites uint8
	TwoBitPixels      bool
	ConsoleBlock      uint8  // of BW-RAM, at $6000
	Contested         device `max:"4"` // what the console was last seen to use
	_                 [1]byte
}

type chip struct {
	registers
	slot       cart.Slot
	frameLines int64

	timerDue   int64
	nextSample int64 // at the console's bus
	target     int64 // how far the CPU is being run
	// idle says that the CPU will do nothing new until the console writes.
	idle   bool
	mapped banks
	timed  device // what the page table's clocks take to be contested

	ahead runAhead
	cpu   w65816.CPU
	iRAM  w65816.Page
	// Each CPU sees the last page of bank 0 with some vectors replaced.
	ownVectors, consoleVectors w65816.Page
	vectorROM                  *w65816.Page
}

// New is a cart.Builder.
func New(slot cart.Slot) cart.Chip {
	c := &chip{slot: slot, frameLines: 262}
	if slot.Region == emu.PAL {
		c.frameLines = 312
	}
	c.cpu.Connect((*cpuBus)(c), cycleClocks)
	c.cpu.Wait, c.cpu.Map.Clocks = c.advance, pageClocks[c.timed]
	c.mapRefills()
	c.ahead.bwRAM, c.ahead.opened = make([]savedPage, 0, len(slot.RAM)/w65816.PageSize), make([]uint32, 0, mostOpenPages)
	c.mapFixedAreas()
	c.Reset(0)
	return c
}

func (c *chip) Sections() []emu.Section {
	return []emu.Section{
		emu.Struct("sa1.cpu", emu.PartCartridge, &c.cpu.State),
		emu.Struct("sa1", emu.PartCartridge, &c.registers),
		emu.Memory("sa1.iram", emu.PartCartridge, c.iRAM[:]),
	}
}

func (*chip) CheckState() error { return nil }

func (c *chip) Restored(clock int64) {
	// Only a damaged state is behind, or ahead by more than a DMA.
	c.cpu.Clock = min(max(c.cpu.Clock, clock), clock+longestStall)
	c.cpu.Restored()
	c.idle, c.ahead.active, c.nextSample = false, false, nextMultiple(clock, samplePeriod)
	c.retime()
	c.remap()
	c.mapVectors()
	c.planTimer()
}

func (c *chip) Reset(clock int64) {
	c.registers = registers{Banks: banks{ROM: [4]uint8{0, 1, 2, 3}, ProtectedSize: 0xF}}
	c.ToSA1.Control, c.Timer.Origin = ccntReset, clock
	c.cpu.Clock = clock
	c.driveInterrupts()
	c.Restored(clock)
}

func (c *chip) RunTo(clock int64) (irq bool, deadline int64) {
	sampled := clock >= c.nextSample
	if sampled {
		c.confirmAhead()
		c.catchUp(c.nextSample)
		c.sampleConsoleBus()
		c.nextSample = nextMultiple(clock, samplePeriod)
	}
	c.catchUp(clock)
	if sampled && c.mayInterrupt() && !c.slot.Config.NoFastPaths {
		c.tryAhead()
	}
	switch {
	case c.ahead.active:
		deadline = c.deadlineWhileAhead(clock)
	case !c.running():
		deadline = cart.Never
	case !c.mayInterrupt():
		deadline = c.nextSample
	default:
		deadline = min(c.nextSample, nextMultiple(clock, irqLatency))
	}
	return c.ToConsole.raised() != 0, deadline
}

func (c *chip) mayInterrupt() bool { return c.running() && c.ToConsole.Enabled != 0 && !c.idle }

func nextMultiple(clock, period int64) int64 { return clock - clock%period + period }

func (c *chip) running() bool { return c.ToSA1.Control&(ccntReset|ccntWait) == 0 }

func (c *chip) catchUp(clock int64) {
	switch c.target = clock; {
	case clock <= c.cpu.Clock:
	case c.running():
		c.cpu.RunUntil(clock)
	default:
		c.advance(clock - c.cpu.Clock)
	}
}

func (c *chip) advance(clocks int64) {
	if c.cpu.Clock += clocks; c.cpu.Clock >= c.timerDue {
		c.timerMatched()
	}
}

func (c *chip) raise(flags uint8) {
	c.setInterrupts(c.ToSA1.Flags|flags, c.ToSA1.Enabled)
}

func (c *chip) setInterrupts(flags, enabled uint8) {
	if flags&enabled&^c.ToSA1.raised()&ccntNMI != 0 {
		c.cpu.NMI = true
	}
	c.ToSA1.Flags, c.ToSA1.Enabled = flags, enabled
	c.driveInterrupts()
}

func (c *chip) driveInterrupts() {
	c.cpu.IRQ = c.ToSA1.raised()&^ccntNMI != 0
	c.cpu.Disturbed = true
}

// control is the console writing CCNT.
func (c *chip) control(value uint8) {
	released := c.ToSA1.Control&^value&ccntReset != 0
	c.ToSA1.Control = value
	if released {
		c.Banks.OwnIRAMWrites = 0
		c.remap()
		c.cpu.Reset()
	}
	c.raise(value & (signalIRQ | ccntNMI))
}
