package match

import (
	"time"

	"twoup/emu"
)

// skipsPerTick bounds the hidden frames of one Tick, so that packets are still
// served while catching up.
const skipsPerTick = 8

// runner runs each frame when it is due, and runs again those that were mispredicted.
type runner struct {
	*shared
	clock    *clock
	inputs   *inputs
	sender   *sender
	verifier *verifier
	splicer  soundSplicer
}

func (r *runner) frameDeadline() time.Duration {
	c := r.clock
	switch {
	case r.ended() || c.held:
		return c.due
	case r.engine.Head() < c.skipTo:
		return r.now
	case c.waiting && !r.canAdvance():
		return c.stallMark + c.period
	default:
		return c.due
	}
}

func (r *runner) runDue() (Output, bool) {
	c := r.clock
	if c.held {
		c.due = r.now + c.period
		r.correct()
		return Output{}, false
	}
	r.clock.followBacklog()
	for range skipsPerTick {
		if r.engine.Head() >= c.skipTo {
			break
		}
		if !r.step(emu.Hidden) {
			c.skipTo = r.engine.Head()
		}
	}
	if r.engine.Head() < c.skipTo || r.now < c.due {
		return Output{}, false
	}

	frame := r.engine.Head()
	if !r.step(emu.Shown) {
		if lost := c.wait(r.now); frame < r.end() {
			r.countStalls(lost)
		}
		return Output{}, false
	}
	c.advance(r.now, r.clock.frameAdvantage())
	console := r.cfg.Console
	return Output{Frame: frame, Picture: console.Picture(), Sound: r.splicer.join(console.Sound())}, true
}

// step runs the next frame, if canAdvance allows.
func (r *runner) step(visibility emu.Visibility) bool {
	if r.ended() {
		return false
	}
	r.applySchedule()
	// Input leaves before the emulation, which may take milliseconds.
	r.inputs.produce()
	r.sender.flush()
	r.correct()
	if r.ended() || !r.canAdvance() {
		return false
	}
	r.engine.Advance(visibility)
	r.meter.steps++
	if visibility == emu.Hidden {
		r.splicer.broken = true
	}
	r.verifier.confirm()
	return true
}

// canAdvance reports whether the next frame has enough real input to run.
func (r *runner) canAdvance() bool {
	maxPrediction := r.cfg.MaxPrediction
	if r.spectating() {
		maxPrediction = 0
	}
	return r.engine.Head() < r.end() && r.engine.CanAdvance(maxPrediction)
}

func (r *runner) correct() {
	if depth := r.engine.Correct(); depth > 0 {
		r.meter.rollbacks++
		r.meter.maxRollback = max(r.meter.maxRollback, depth)
		r.meter.steps += depth
		r.splicer.broken = true
	}
	r.verifier.confirm()
}

// runKnown runs and confirms every frame whose input is already here.
func (r *runner) runKnown() {
	if !r.ended() {
		r.correct()
	}
	for !r.ended() && r.engine.CanAdvance(0) {
		r.engine.Advance(emu.Hidden)
		r.verifier.confirm()
	}
}

func (r *runner) countStalls(lost int) {
	r.meter.stalls += lost
	seats, _ := r.clock.awaited()
	for seat, awaited := range seats {
		if awaited {
			r.meter.stallsBySeat[seat] += lost
		}
	}
}
