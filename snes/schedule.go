package snes

import (
	"twoup/ppu/snesppu"
	"twoup/snes/cart"
)

const never = cart.Never

const (
	// Once a line, the CPU is paused while work RAM is refreshed. The pause
	// begins on the DMA's 8-clock grid, at this position or up to 6 before it.
	refreshPosition = 538
	refreshClocks   = 40
	refreshCycles   = 5 // as the multiplier counts it

	shortestLineClocks = 1360
)

// beam is where the present line began. The PPU knows which line it is.
type beam struct {
	LineStart int64 `min:"0"`
	// The timer compares a position that lags into the line before.
	PreviousLine   uint16
	PreviousClocks uint16
	_              [4]byte
}

// The events that come unasked.
const (
	eventLine = iota
	eventRefresh
	eventHDMA
	eventTimer
	eventCartridge
	eventCount
)

// schedule follows from the state, and is worked out afresh for each frame.
type schedule struct {
	due       [eventCount]int64
	nextEvent int64
	// steadyUntil is when the status that the CPU has lately read may change.
	steadyUntil  int64
	sawChipBusy  bool // the CPU has lately read that status from cart.Awaited
	line         snesppu.Line
	cartridgeIRQ bool
	frameDone    bool
	addressBus   uint32 // see cart.Slot
}

// h is the time since the line began.
func (c *Console) h() int { return int(c.cpu.Clock - c.beam.LineStart) }

func (c *Console) planFrame() {
	c.schedule = schedule{line: c.ppu.Line(), steadyUntil: never}
	c.cpu.Disturbed = true
	c.planLine(c.cpu.Clock)
	c.syncCartridge()
}

// planLine schedules what is left of the line after a time.
func (c *Console) planLine(now int64) {
	start := c.beam.LineStart
	c.due[eventLine] = start + int64(c.line.Clocks)
	c.due[eventRefresh] = ifAfter(now, start+refreshPosition-start%dmaClocks)
	c.planHDMA(now)
	c.planTimer(now)
}

func ifAfter(now, clock int64) int64 {
	if clock > now {
		return clock
	}
	return never
}

func (s *schedule) findNextEvent() {
	due := &s.due
	s.nextEvent = min(due[eventLine], due[eventRefresh], due[eventHDMA], due[eventTimer], due[eventCartridge])
}

// plan tells the CPU how far it may run alone. It cannot notice a refresh or the
// end of most lines, so those wait for its next cycle on the bus.
func (c *Console) plan() {
	c.findNextEvent()
	c.cpu.Deadline = 0
	if !c.stepped && !c.dma.busy() {
		c.cpu.Deadline = max(c.nextEvent, c.lessRefreshes(c.quietUntil()))
	}
	c.cpu.Hold = c.frameDone || c.dma.holdsCPU()
}

// advance lets time pass.
func (c *Console) advance(clocks int64) {
	if c.cpu.Clock += clocks; c.cpu.Clock >= c.nextEvent {
		c.runEvents()
	}
}

func (c *Console) runEvents() {
	for c.nextEvent <= c.cpu.Clock {
		switch now := c.nextEvent; now {
		case c.due[eventLine]:
			c.beginLine(now)
		case c.due[eventRefresh]:
			c.due[eventRefresh] = never
			c.cpu.Clock += refreshClocks
			c.cpu.Stolen += refreshClocks
			c.math.cycle -= refreshCycles
		case c.due[eventHDMA]:
			c.requestHDMA(now)
		case c.due[eventTimer]:
			c.tickTimer(now)
		default:
			c.cpu.Disturbed = true
			c.syncCartridge()
		}
		c.findNextEvent()
	}
	c.plan()
}

func (c *Console) beginLine(now int64) {
	last := c.line
	if last.Number == c.ports.scopeLine {
		c.latchAtScope()
	}
	c.beam.LineStart, c.beam.PreviousLine, c.beam.PreviousClocks = now, uint16(last.Number), uint16(last.Clocks)
	c.line = c.ppu.NextLine()
	if c.line.VBlank && !last.VBlank {
		c.frameDone = true
		c.ports.beginVBlank(now)
	}
	c.planLine(now)
}

// skip passes whole iterations of an idle loop that takes period clocks, and counts them.
func (c *Console) skip(period int64) (iterations int64) {
	steadyUntil, sawChipBusy := c.steadyUntil, c.sawChipBusy
	c.steadyUntil, c.sawChipBusy = never, false
	for c.cpu.Deadline != 0 && !c.frameDone {
		limit := c.cpu.Deadline
		if steadyUntil != never {
			limit = min(limit, c.lessRefreshes(steadyUntil))
		}
		if sawChipBusy {
			limit = min(limit, c.lessRefreshes(c.cart.Awaited.RunWhileBusy(limit)))
		}
		room := limit - c.cpu.Clock - joypadClocks - 1 // for one more cycle
		if room < period {
			break
		}
		more := int64(uint32(room) / uint32(period))
		c.advance(more * period)
		iterations += more
	}
	return iterations
}

// quietUntil is a time before which nothing happens that the CPU could notice.
func (c *Console) quietUntil() int64 {
	lines := c.timer.quietLines(c.line.Number, c.line.AlikeAfter)
	quiet := int64(lines) * shortestLineClocks
	if lines > 0 && c.dma.liveChannels() != 0 && !c.line.VBlank {
		quiet = hdmaPosition
	}
	return min(c.due[eventLine]+quiet, c.due[eventHDMA], c.due[eventTimer], c.due[eventCartridge])
}

// lessRefreshes converts a time into a deadline for the CPU. While the CPU runs
// alone its clock leaves out the pauses for refresh, so the most that can fall
// before that time are taken off.
func (c *Console) lessRefreshes(until int64) int64 {
	var refreshes int64
	if beyond := until - c.due[eventLine] - (refreshPosition - dmaClocks); beyond > 0 {
		refreshes = int64(uint32(beyond)/shortestLineClocks) + 1
	}
	if c.due[eventRefresh] < until {
		refreshes++
	}
	return until - refreshes*refreshClocks
}
