package snes

import (
	"twoup/ppu/snesppu"
	"twoup/snes/cart"
	"twoup/snes/w65816"
)

const never = cart.Never

const (
	// Once a line, the CPU is paused while work RAM is refreshed. The pause
	// begins on the DMA's 8-clock grid, at this position or up to 6 before it.
	refreshPosition = 538
	refreshClocks   = 40
	refreshCycles   = 5 // as the multiplier counts it

	shortestLineClocks, longestLineClocks = 1360, 1368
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

// schedule lets time pass, and runs the events that come due. All but its beam
// follows from the state, and is worked out afresh for each frame.
type schedule struct {
	due       [eventCount]int64
	nextEvent int64
	beam      beam
	line      snesppu.Line

	arbitrating  bool // DMA is busy, and must see each of the CPU's cycles
	cartridgeIRQ bool
	frameDone    bool
	stepped      bool // no fast paths

	cpu   *w65816.CPU
	timer *timer
	dma   *dma
	math  *mathUnit
	ports *ports
	ppu   *snesppu.PPU
	cart  *cart.Cartridge
}

// h is the time since the line began.
func (s *schedule) h() int { return int(s.cpu.Clock - s.beam.LineStart) }

func (s *schedule) planFrame() {
	s.line, s.frameDone, s.cpu.Disturbed = s.ppu.Line(), false, true
	s.planLine(s.cpu.Clock)
	s.syncCartridge()
}

// planLine schedules what is left of the line after a time.
func (s *schedule) planLine(now int64) {
	start := s.beam.LineStart
	s.due[eventLine] = start + int64(s.line.Clocks)
	s.due[eventRefresh] = ifAfter(now, start+refreshPosition-start&(dmaClocks-1))
	s.dma.planHDMA(now)
	s.timer.plan(now)
}

func ifAfter(now, clock int64) int64 {
	if clock > now {
		return clock
	}
	return never
}

// syncCartridge runs the cartridge's chips up to the present, and takes their
// word for the IRQ line and for when they may next change it.
func (s *schedule) syncCartridge() {
	s.cartridgeIRQ, s.due[eventCartridge] = s.cart.RunTo(s.cpu.Clock)
	s.driveIRQ()
	s.plan()
}

func (s *schedule) driveIRQ() { s.cpu.IRQ = s.timer.IRQLine || s.cartridgeIRQ }

// plan follows any change to what is due.
func (s *schedule) plan() {
	due := &s.due
	s.nextEvent = min(due[eventLine], due[eventRefresh], due[eventHDMA], due[eventTimer], due[eventCartridge])
	s.planCPU()
}

// planCPU tells the CPU how far it may run alone. It cannot notice a refresh or the
// end of most lines, so those wait for its next cycle on the bus.
func (s *schedule) planCPU() {
	s.arbitrating, s.cpu.Deadline = s.dma.busy(), 0
	s.cpu.Hold = s.frameDone || s.dma.holdsCPU()
	if s.stepped || s.arbitrating {
		return
	}
	until := min(s.quietUntil(), s.due[eventHDMA])
	if s.dma.liveChannels() != 0 && !s.line.VBlank {
		until = min(until, s.due[eventLine]+hdmaPosition)
	}
	s.cpu.Deadline = max(s.nextEvent, s.lessRefreshes(until))
}

// quietUntil is a time before which the CPU could notice nothing but HDMA.
func (s *schedule) quietUntil() int64 {
	lines := s.timer.quietLines(s.line.Number, s.line.AlikeAfter)
	return min(s.due[eventLine]+int64(lines)*shortestLineClocks, s.due[eventTimer], s.due[eventCartridge])
}

// lessRefreshes converts a time into a deadline for the CPU. While the CPU runs
// alone its clock leaves out the pauses for refresh, so the most that can fall
// before that time are taken off.
func (s *schedule) lessRefreshes(until int64) int64 {
	var refreshes int64
	if beyond := until - s.due[eventLine] - (refreshPosition - dmaClocks); beyond > 0 {
		refreshes = int64(uint32(beyond)/shortestLineClocks) + 1
	}
	if s.due[eventRefresh] < until {
		refreshes++
	}
	return until - refreshes*refreshClocks
}

// advance lets time pass.
func (s *schedule) advance(clocks int64) {
	cpu := s.cpu
	if cpu.Clock += clocks; cpu.Clock >= s.nextEvent {
		s.runEvents()
	}
}

func (s *schedule) runEvents() {
	s.takeEvents()
	s.planCPU()
}

// takeEvents takes the events that are due, a line at a time. Within a line, only the
// cartridge can tell the order in which they come: its chips run up to the clock,
// which a refresh moves on.
func (s *schedule) takeEvents() {
	for cpu, due := s.cpu, &s.due; ; {
		if due[eventRefresh] <= min(cpu.Clock, due[eventCartridge]) {
			due[eventRefresh] = never
			cpu.Clock += refreshClocks
			cpu.Stolen += refreshClocks
			s.math.cycle -= refreshCycles
		}
		if due[eventHDMA] <= cpu.Clock {
			s.dma.requestHDMA(due[eventHDMA])
			continue
		}
		switch next := min(due[eventLine], due[eventTimer], due[eventCartridge]); {
		case next > cpu.Clock:
			s.nextEvent = min(next, due[eventRefresh], due[eventHDMA])
			return
		case next == due[eventLine]:
			s.beginLine(next)
		case next == due[eventTimer]:
			s.timer.tick(next)
		default:
			cpu.Disturbed = true
			s.syncCartridge()
		}
	}
}

func (s *schedule) beginLine(now int64) {
	last := s.line
	if last.Number == s.ports.scopeLine && !last.VBlank {
		s.ports.latchAtScope(s.ppu)
	}
	s.beam.LineStart, s.beam.PreviousLine, s.beam.PreviousClocks = now, uint16(last.Number), uint16(last.Clocks)
	s.line = s.ppu.NextLine()
	if s.line.VBlank && !last.VBlank {
		s.frameDone = true
		s.ports.beginVBlank(now)
	}
	s.planLine(now)
}
