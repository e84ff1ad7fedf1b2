package w65816

// idleLoop is the CPU as it was at its last backward jump. It is no part of the
// state, since skipping an idle loop gives the same state as running it.
type idleLoop struct {
	registers     Registers
	clock, cycles int64 // the clock leaves out stolen time
	valid         bool
}

// jumpedBack looks for an idle loop: one that wrote nothing, read nothing that
// changes unannounced, and came round with the same registers. Such a loop
// changes only the clock, so the bus may add whole iterations to the clock.
func (c *CPU) jumpedBack() {
	if c.Disturbed {
		c.Disturbed, c.idleLoop.valid = false, false
		return
	}
	c.finishIteration()
}

func (c *CPU) finishIteration() {
	last := &c.idleLoop
	if last.valid && last.registers == c.Registers && c.limit != 0 {
		iterations := c.bus.Skip(c.Clock - c.Stolen - last.clock)
		c.Cycles += iterations * (c.Cycles - last.cycles)
		c.setLimit()
	}
	last.registers, last.clock, last.cycles, last.valid = c.Registers, c.Clock-c.Stolen, c.Cycles, true
}
