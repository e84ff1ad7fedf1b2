package w65816

import "math/bits"

// Loop is an idle loop: one that writes nothing, reads nothing that changes
// unannounced, and comes round with the same registers. Such a loop changes only
// the clock, so the bus may add whole iterations to the clock.
type Loop struct {
	// Period is the clocks of an iteration.
	Period int64
	// Ends has bit n set if a cycle ends 2n+2 clocks into the iteration. It is 0
	// unless the bus has asked for it.
	Ends  uint64
	Reads Reads
}

// Reads is what a Loop's course depends on.
type Reads uint8

const (
	// ReadsMemory is a loop that reads only plain memory.
	ReadsMemory Reads = iota
	// ReadsSign is a loop that only waits on the top bit of one register. It counts
	// as idle while the other bits change, since the instruction that follows the
	// skipped iterations reads them afresh.
	ReadsSign
	// ReadsRegisters is any other loop.
	ReadsRegisters
)

// LongestTraced is the longest Period whose Ends can be told.
const LongestTraced = 128

func endAt(clocks int64) uint64 { return 1 << uint(clocks/2-1) }

// CycleAfter gives the time from a phase of the iteration to the next end of a cycle.
func (l Loop) CycleAfter(phase int64) int64 {
	return 2*int64(bits.TrailingZeros64(l.Ends>>(uint(phase/2)%64))) + 2 - phase%2
}

// idleLoop is the CPU as it was at its last backward jump. It is no part of the
// state, since skipping an idle loop gives the same state as running it.
type idleLoop struct {
	registers     Registers
	clock, cycles int64 // the clock leaves out stolen time
	valid         bool
	// readsRegister says that something other than plain memory has been read since.
	readsRegister bool
	// While tracing, every cycle goes to the bus and is noted in ends.
	tracing bool
	ends    uint64
	// sample is some of the registers, at the last such jump of the fast path.
	sample uint64
}

// jumpedBack looks for an idle loop, after a jump by the instruction that ends at end.
func (c *CPU) jumpedBack(end uint16) {
	if c.Disturbed {
		c.Disturbed, c.idleLoop.valid = false, false
		return
	}
	c.finishIteration(end)
}

// mayBeIdle is the fast path's jumpedBack, which leaves to that one the loops
// that look idle. The jump is at an offset of its page.
func (c *CPU) mayBeIdle(offset uint32) bool {
	if c.Disturbed {
		c.Disturbed, c.idleLoop.valid = false, false
		return false
	}
	last := c.idleLoop.sample
	c.idleLoop.sample = uint64(c.A) | uint64(c.X)<<16 | uint64(c.Y)<<32 | uint64(offset)<<48
	return c.idleLoop.sample == last
}

func (c *CPU) finishIteration(end uint16) {
	last := &c.idleLoop
	loop, cycles := Loop{Period: c.Clock - c.Stolen - last.clock}, c.Cycles-last.cycles
	if last.tracing {
		last.tracing, loop.Ends = false, last.ends
		c.setLimit()
	}
	repeats, wantsEnds := last.registers == c.Registers, false
	if last.readsRegister {
		loop.Reads = ReadsRegisters
		if last.registers.PC == c.PC && last.registers.PB == c.PB && c.waitedOnSign(end, cycles) {
			loop.Reads, repeats = ReadsSign, true
		}
	}
	if last.valid && repeats && c.limit != 0 {
		var iterations int64
		iterations, wantsEnds = c.bus.Skip(loop)
		c.Cycles += iterations * cycles
		c.setLimit()
	}
	last.registers, last.clock, last.cycles = c.Registers, c.Clock-c.Stolen, c.Cycles
	last.valid, last.readsRegister = true, false
	if wantsEnds {
		last.tracing, last.ends, c.limit = true, 0, 0
	}
}

// traceCycle follows each cycle of an iteration that is being traced.
func (c *CPU) traceCycle() {
	last := &c.idleLoop
	clocks := c.Clock - c.Stolen - last.clock
	last.ends |= endAt(clocks)
	last.tracing = clocks <= LongestTraced
}

// waitedOnSign reports whether the code from the PC to end only loads a byte and
// branches back by its top bit, and whether the last so many cycles were one pass of it.
func (c *CPU) waitedOnSign(end uint16, cycles int64) bool {
	const ldaAbsolute, ldaLong, bitAbsolute, andImmediate, bpl, bne = 0xAD, 0xAF, 0x2C, 0x29, 0x10, 0xD0
	index, offset := locate(c.programAddress())
	page, length := c.Map.Read[index], uint32(end-c.PC)
	if page == nil || !c.ShortA || length < 5 || cycles != int64(length)+2 || offset+length > PageSize {
		return false
	}
	code := page[offset : offset+length]
	switch code[0] {
	case ldaAbsolute, bitAbsolute:
		code = code[3:]
	case ldaLong:
		code = code[4:]
	default:
		return false
	}
	if len(code) == 4 && code[0] == andImmediate && code[1] == 0x80 && page[offset] != bitAbsolute {
		return code[2]&^opcodeSets == bne || code[2]&^opcodeSets == bpl
	}
	return len(code) == 2 && code[0]&^opcodeSets == bpl
}
