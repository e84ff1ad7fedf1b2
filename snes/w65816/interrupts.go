package w65816

type interrupt uint8

const (
	noInterrupt interrupt = iota
	dueIRQ
	dueNMI
)

// poll is what the next cycle does about the interrupt lines.
type poll uint8

const (
	pollLines poll = iota
	pollAlreadyMade
	pollNothing
)

// vector is where a handler's address is kept, in native and emulation mode.
type vector struct{ native, emulation uint16 }

var (
	vectorCOP = vector{0xFFE4, 0xFFF4}
	vectorBRK = vector{0xFFE6, 0xFFFE}
	vectorNMI = vector{0xFFEA, 0xFFFA}
	vectorIRQ = vector{0xFFEE, 0xFFFE}
)

const resetVector = 0xFFFC

// pollInterrupts comes before each cycle on the bus. The poll that counts is
// the one before an instruction's last cycle, which is why CLI, SEI and PLP act
// one instruction late.
func (c *CPU) pollInterrupts() {
	switch {
	case c.NextPoll == pollAlreadyMade:
	case c.NextPoll == pollNothing:
		c.Due = noInterrupt
	case c.NMI:
		c.Due = dueNMI
	case c.IRQ && !c.IRQDisable:
		c.Due = dueIRQ
	default:
		c.Due = noInterrupt
	}
	c.NextPoll = pollLines
}

// interruptNear is false when a poll would change nothing.
func (c *CPU) interruptNear() bool {
	return c.NMI || c.IRQ && !c.IRQDisable || c.Due != noInterrupt || c.NextPoll != pollLines
}

// MissNextPoll makes the next cycle see no interrupt.
func (c *CPU) MissNextPoll() { c.NextPoll = pollNothing }

// Pause tells a held CPU that time will pass without it. Inside an instruction
// it has already polled for the cycle that is kept waiting.
func (c *CPU) Pause() {
	if c.Stage != stageReady {
		c.pollInterrupts()
		c.NextPoll = pollAlreadyMade
	}
}

func (c *CPU) maskIRQ(disable bool) {
	if c.IRQDisable = disable; c.IRQ && !disable {
		c.limit = 0
	}
}

func (c *CPU) serveInterrupt() {
	handler := vectorIRQ
	if c.Stage == stageNMI {
		handler, c.NMI = vectorNMI, false
	}
	c.Stage, c.Opcode = stageReady, 0
	c.idle()
	status := c.Status()
	if c.Emulation {
		status &^= flagShortIndex
	}
	c.enter(handler, status)
}

func (c *CPU) enter(handler vector, status uint8) {
	address := handler.emulation
	if !c.Emulation {
		address = handler.native
		c.pushByte(c.PB)
	}
	c.push(c.PC, false)
	c.pushByte(status)
	c.IRQDisable, c.Decimal = true, false
	c.PB = 0
	c.transfer(c.loadWord(uint32(address)))
}

func (c *CPU) returnFromInterrupt() {
	c.idle()
	c.idle()
	c.setStatus(uint8(c.pull(true)))
	target := c.pull(false)
	if !c.Emulation {
		c.PB = uint8(c.pull(true))
	}
	c.transfer(target)
}

// Reset runs the reset sequence: an interrupt whose pushes only read.
func (c *CPU) Reset() {
	c.State = State{Clock: c.Clock, Registers: c.Registers, IRQ: c.IRQ}
	c.Emulation, c.IRQDisable, c.Decimal = true, true, false
	c.D, c.DB, c.PB = 0, 0, 0
	c.confineStack()
	c.Restored()
	c.setLimit()
	c.read(c.programAddress())
	c.idle()
	for range 3 {
		c.read(uint32(c.S))
		c.S--
		c.confineStack()
	}
	c.PC = c.loadWord(resetVector)
}

// halt is WAI and STP.
func (c *CPU) halt(until stage) { c.Stage, c.limit = until, 0 }

// sleep spends time halted. Either line ends a WAI, even with IRQs masked.
func (c *CPU) sleep() {
	if c.Stage == stageWaiting && (c.NMI || c.IRQ) {
		c.Stage = stageReady
		c.idle()
	} else {
		cycles, _ := c.bus.Skip(Loop{Period: c.idleClocks, Ends: endAt(c.idleClocks)})
		c.Cycles += cycles
		c.setLimit()
	}
	c.idle()
}
