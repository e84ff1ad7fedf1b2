package cart

import "twoup/ppu/nesppu"

// dueIn gives the results of interrupter.irq for a cycle counter that, if it is
// armed, fires after the given number of cycles.
func (c *Cartridge) dueIn(pending, armed bool, cycles int64) (asserted bool, deadline int64) {
	if pending || !armed {
		return pending, never
	}
	return false, c.now + cycles
}

// countdown is the usual cycle counter: it falls by one a cycle, and fires as it
// wraps below zero.
type countdown struct {
	Counter           uint16
	Counting, Pending bool
}

// pass counts cycles in the bits of mask, and reports whether they wrapped.
func (d *countdown) pass(cycles int64, mask uint16) (wrapped bool) {
	if !d.Counting {
		return false
	}
	wrapped = cycles > int64(d.Counter&mask)
	d.Counter = d.Counter&^mask | (d.Counter-uint16(cycles))&mask
	return wrapped
}

func (d *countdown) cyclesToWrap(mask uint16) int64 { return int64(d.Counter&mask) + 1 }

// lineCounter is the MMC3's counter of A12 rises, which other makers copied.
type lineCounter struct {
	Counter, CounterSetting uint8
	// Reloading follows a write that cleared the counter.
	Reloading  bool
	IRQEnabled bool
}

func (l *lineCounter) restart() { l.Counter, l.Reloading = 0, true }

// clock reports whether the counter is now zero with the IRQ enabled.
func (l *lineCounter) clock() (fires bool) {
	if l.Counter == 0 {
		l.Counter = l.CounterSetting
	} else {
		l.Counter--
	}
	l.Reloading = false
	return l.IRQEnabled && l.Counter == 0
}

// clocksToFire counts the clocks until the counter next reaches zero. It may give
// too few, which only makes a deadline early.
func (l *lineCounter) clocksToFire() int {
	if l.Counter == 0 {
		return int(l.CounterSetting) + 1
	}
	return int(l.Counter)
}

func (l *lineCounter) deadline(ppu *nesppu.PPU) int64 {
	if !l.IRQEnabled {
		return never
	}
	return ppu.EarliestA12Rise(l.clocksToFire())
}

// delayedIRQ is the CPU cycle from which the line is asserted, or 0.
type delayedIRQ int64

func (d *delayedIRQ) fireAt(cycle int64) {
	if *d == 0 {
		*d = delayedIRQ(cycle)
	}
}

// state gives the results of interrupter.irq for a board whose counter next fires
// no sooner than deadline.
func (d delayedIRQ) state(now, deadline int64) (bool, int64) {
	switch {
	case d == 0:
		return false, deadline
	case int64(d) > now:
		return false, min(int64(d), never)
	}
	return true, never
}
