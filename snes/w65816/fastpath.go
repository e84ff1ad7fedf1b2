package w65816

// cost is a time, so that one addition counts both of its measures: clocks above
// cycleBits, and bus cycles below.
type cost int64

const (
	cycleBits = 20
	// longestRun keeps the cycles of a run within their bits.
	longestRun = 1<<cycleBits - 1
	// refillClocks bounds Map.Refill's wait, which is spent after the budget is checked.
	refillClocks = 4
)

func inClocks[T uint8 | int64](clocks T) cost { return cost(clocks) << cycleBits }

// beginRun readies the fast path, unless the deadline is too near. That path runs the
// instructions that touch only plain memory and Latches. Nothing can see their bus
// cycles, so those are merely counted. It leaves OpenBus stale only if an opcode is
// sure to be fetched from plain memory next.
func (c *CPU) beginRun() bool {
	clocks := min(c.limit, c.until) - c.Clock - refillClocks - 1
	if clocks <= 0 || c.Emulation {
		return false
	}
	c.run.budget, c.run.clock, c.run.cycles = cost(min(clocks, longestRun))<<cycleBits, c.Clock-c.Stolen, c.Cycles
	return true
}

// setTime brings Clock and Cycles to the moment when so much of the budget is left.
func (c *CPU) setTime(left cost) {
	spent := c.run.budget - left
	c.Clock, c.Cycles = c.run.clock+c.Stolen+int64(spent>>cycleBits), c.run.cycles+int64(spent&longestRun)
}

// plainRun is those of runPlain's variables that it seldom reads, and that would
// crowd the others out of the host's registers.
type plainRun struct {
	// The run began with this budget, at this Clock less Stolen, and these Cycles.
	budget        cost
	clock, cycles int64
	// The instruction being run began at this offset, with this much left to spend.
	at   uint32
	left cost
	// The page of code has this index, this first value of the PC and this Map.Refill.
	page   uint32
	start  uint16
	refill cost

	assembly assemblyRun
}

// tableFor gives the opcodes as they are under M and X, when fetched from a page.
func (c *CPU) tableFor(page uint32) *[256]decoded {
	return &c.tables[c.Map.Clocks[page%Pages]/2%speeds][c.widths%4]
}

// reachLatch makes an instruction's read or write, if its address is one of the
// Latches. The operand ends with lastByte, and the instruction with so much left.
func (c *CPU) reachLatch(in *decoded, address uint32, lastByte uint8, left cost) (value uint16, found bool) {
	// After a pointer, the open bus would not be the operand's last byte.
	if in.pointer != 0 || c.Decimal {
		return 0, false
	}
	c.OpenBus = lastByte
	c.setTime(left + c.accessCost(in, PageOf(address)) + cost(in.accesses))
	if in.operation == opStore {
		c.Disturbed = true
		return 0, c.bus.WriteLatch(address, *in.register, in.high == 0)
	}
	c.idleLoop.readsRegister = true
	return c.bus.ReadLatch(address, in.high == 0)
}

// set gives an instruction's register a result.
func (c *CPU) set(in *decoded, value uint16) {
	*in.register = *in.register&^in.mask | c.flagged(value, in.width)
}

func (c *CPU) accessCost(in *decoded, page uint32) cost {
	return inClocks(int64(in.accesses) * int64(c.Map.Clocks[page]))
}
