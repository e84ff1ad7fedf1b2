package nes

import "twoup/nes/cart"

// longestInstruction is the most cycles that an instruction on the fast path takes.
const longestInstruction = 7

// runFastPath runs the instructions that touch only RAM and ROM, while the
// deadline is far off. No other chip can see their bus cycles, so the cycles are
// merely counted, and OpenBus falls behind. The instruction that follows them
// brings it up to date. runFastPath reports whether it has run that one too;
// otherwise the caller must.
func (c *processor) runFastPath() bool {
	if next := c.Clock + 1; next >= c.deadline {
		c.service(next)
	}
	budget := c.deadline - c.Clock - longestInstruction
	if budget <= 0 || c.frameDone || c.Jammed || c.OAMDMA || c.sampleWanted ||
		c.Interrupt || c.NMIPending || c.irq && c.P&flagI == 0 {
		return false
	}
	if c.cheats.pages != 0 {
		c.Clock += budget - c.runAroundCheats(budget)
		return false
	}
	left := runPlain(c, budget)
	c.Clock += budget - left
	return left > 0 && c.runRegisterAccess()
}

// runRegisterAccess runs the usual instruction that stops runPlain: a load or a
// store that names a chip's register by its address. The three cycles that fetch
// the instruction are counted, and the rest are made on the bus.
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
	if reads {
		c.operate(code.operation, c.read(addr))
	} else {
		c.write(addr, c.stored(code.operation))
	}
	return true
}

// idleLoop is the CPU as it was at its last backward jump, by which runPlain
// recognises a loop that only waits.
type idleLoop struct {
	// registers packs the CPU's registers, with bit 63 set. A write to memory sets
	// it to 0, since a loop that writes is not idle. The next backward jump then
	// sets it to 1, and only the jump after that packs the registers again.
	registers uint64
	left      int64 // the cycles of the budget that were left
}
