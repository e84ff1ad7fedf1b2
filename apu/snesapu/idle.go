package snesapu

// A sound driver spends most of its time in a loop that waits for a timer, a port
// or a voice. Once an iteration has come back to the same registers and RAM, it will
// repeat until one of those changes, so whole iterations up to then need not be run.

// loops watches for such iterations. It is no part of the state.
type loops struct {
	visits [32]visit // by the low bits of the address
	// disturbedAt is the last cycle that changed more than RAM, or that read a
	// value which may be different next time.
	disturbedAt int32
	polledAt    [timerCount]int32
	predictedAt int32 // the last cycle that relied on the prediction of ENDX
}

// visit is an arrival at the target of a backward jump.
type visit struct {
	registers
	clock   int32
	changes int32 // how many the history held
}

func (a *APU) disturb() { a.loops.disturbedAt = a.Clock }

func (a *APU) forgetLoops() { a.loops = loops{disturbedAt: a.Clock + 1} }

// skipIdleLoop is called after every backward jump.
func (a *APU) skipIdleLoop() {
	before := &a.loops.visits[int(a.PC)%len(a.loops.visits)]
	if before.clock > a.loops.disturbedAt && 2*a.Clock-before.clock <= a.due>>1 && before.registers == a.registers {
		a.repeatIteration(before)
	}
	*before = visit{a.registers, a.Clock, a.dsp.overwritten.count}
}

func (a *APU) repeatIteration(start *visit) {
	period := a.Clock - start.clock
	iterations := (a.quietUntil(start.clock, a.due>>1) - a.Clock) / period
	// An iteration may change RAM, such as the stack, and restore it. The DSP could read
	// the passing values, so the history records them for each skipped iteration.
	if h := &a.dsp.overwritten; iterations > 0 && h.cancelOut(start.changes, &a.ram) {
		a.Clock += period * h.repeat(start.changes, period, iterations)
		a.loops.disturbedAt = a.Clock - 1
	}
}

// quietUntil is the last cycle, up to last, at which everything that the loop has
// polled after the cycle since still reads the same.
func (a *APU) quietUntil(since, last int32) int32 {
	if a.loops.predictedAt > since {
		last = min(last, a.dsp.prediction.until)
	}
	a.catchUpTimers()
	for i, polledAt := range a.loops.polledAt {
		if polledAt > since {
			last = min(last, a.Clock+a.io.cyclesToOutput(i)-1)
		}
	}
	return last
}
