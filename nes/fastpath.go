package nes

import "twoup/nes/cart"

const (
	// longestInstruction is the most cycles that an instruction on the fast path takes.
	longestInstruction = 7
	// sampleStall is the cycles of a sample DMA that halts the CPU on a put cycle.
	sampleStall = 4
)

// runFastPath runs the instructions that touch only RAM and ROM, while the
// deadline is far off. No other chip can see their bus cycles, so the cycles are
// merely counted, and OpenBus falls behind. The next instruction that makes cycles
// brings it up to date. If runFastPath returns false, the caller must run that one.
func (c *processor) runFastPath() bool {
	if next := c.Clock + 1; next >= c.deadline {
		c.service(next)
	}
	switch {
	case c.frameDone, c.Jammed, c.OAMDMA, c.sampleWanted, c.Interrupt, c.NMIPending, c.irq && c.P&flagI == 0:
		return false
	case c.cheats.pages != 0:
		budget := c.budget()
		c.Clock += budget - c.runAroundCheats(budget)
		return false
	case c.sampleRoutine && c.sampleIsPlain():
		return c.runThroughSample() || c.budget() > 0 && c.runRegisterAccess()
	}
	for budget := c.budget(); budget > 0; {
		left := runPlain(c, budget)
		if c.Clock += budget - left; left <= 0 || !c.runRegisterAccess() {
			break
		}
		// An access that could disturb the next instruction has cleared the deadline.
		if budget = c.budget(); budget <= 0 {
			return true
		}
	}
	return false
}

// budget is the cycles in which a fast path may start instructions.
func (c *processor) budget() int64 { return c.deadline - c.Clock - longestInstruction }

// sampleIsPlain reports whether the next sample fetch reads ROM, and is over well
// before another chip is due.
func (c *processor) sampleIsPlain() bool {
	page := c.apu.SampleAddress() / cart.PageSize
	return c.apuDue+longestInstruction+sampleStall < min(c.ppuDue, c.cartDue) && c.pages.Read[page] != nil && c.pages.Write[page] == nil
}

// runThroughSample runs plain instructions into the cycle in which the sample player
// asks for a byte, and reports whether they got there. A DMA only makes such an
// instruction repeat a read, so its cycles can be added afterwards.
func (c *processor) runThroughSample() bool {
	request := c.apuDue
	left := runPlain(c, request-1-c.Clock)
	if c.Clock = request - 1 - left; left > 0 {
		return false
	}
	// A write cannot be halted. If the last one fell in the cycle of the request,
	// the DMA starts a cycle later, and needs none to align itself.
	if c.Clock += sampleStall; c.history.wroteAt == -1 {
		c.Clock--
	}
	addr := c.apu.SampleAddress()
	c.apu.DeliverSample(c.pages.Read[addr/cart.PageSize][addr%cart.PageSize], request+sampleStall-1)
	c.askAgain(&c.apuDue)
	return true
}

// runRegisterAccess runs the usual instruction that stops runPlain: a load or a
// store that names a chip's register by its address. The three cycles that fetch
// the instruction are counted, and the rest are made on the bus. The budget must not be spent.
func (c *processor) runRegisterAccess() bool {
	page, at := c.pages.Read[c.PC/cart.PageSize], c.PC%cart.PageSize
	if page == nil || at >= cart.PageSize-2 {
		return false
	}
	code, addr := opcodes[page[at]], word(page[at+1], page[at+2])
	if code.mode < abs || code.mode > aby || code.operation > opSTY {
		return false
	}
	c.Clock, c.PC = c.Clock+3, c.PC+3
	c.OpenBus, c.Data = page[at+2], page[at+2]

	reads := code.operation <= opNOP
	if code.mode != abs {
		addr = c.settle(addr, addr+c.index(code.mode), reads)
	}
	// No DMA or interrupt is due in the last cycle, unless the read before a carry touched a chip.
	if c.Clock++; c.deadline == 0 {
		c.service(c.Clock)
		c.pollInterrupts()
		c.deadline = 0
	}
	switch {
	case !reads:
		c.Data = c.stored(code.operation)
		c.store(addr, c.Data)
		return true
	case isIO(addr):
		c.Data = c.readIO(addr, c.Data)
	default:
		c.Data = c.readOutside(addr)
	}
	if code.operation == opLDA { // the usual case, in short
		c.A = c.result(c.Data)
	} else {
		c.operate(code.operation, c.Data)
	}
	return true
}

// history is what runPlain remembers of one run. It tells time by the cycles of the
// budget that were left, so an earlier time is a greater number.
type history struct {
	wroteAt  int64 // as the last write cycle ended
	loopedAt int64 // as the last backward jump ended

	// The registers are noted at a backward jump, if nothing was written since the
	// one before. They are packed, with bit 63 set, and 0 until then.
	registers uint64
	notedAt   int64
}
