package snesapu

// writeQueue holds the SPC700's writes to the voices and the keys until the DSP
// reaches their time, so that a driver's many writes do not break a batch up.
type writeQueue struct {
	writes       [256]queuedWrite
	taken, count int
	// latest is the registers as the SPC700 sees them, while count is not zero.
	latest [dspRegisters]uint8
}

type queuedWrite struct {
	clock      int32
	reg, value uint8
}

// canWait reports whether a batch can take a write to a register in its stride.
func canWait(reg uint8) bool { return reg%registerRow <= regGAIN || reg == regKON || reg == regKOFF }

func (q *writeQueue) pending() []queuedWrite { return q.writes[q.taken:q.count] }

func (q *writeQueue) forget() { q.taken, q.count = 0, 0 }

// before returns the pending writes that come before a cycle.
func (q *writeQueue) before(clock int32) []queuedWrite {
	writes := q.pending()
	for len(writes) > 0 && writes[len(writes)-1].clock >= clock {
		writes = writes[:len(writes)-1]
	}
	return writes
}

// enqueue reports whether there is no room for another write.
func (d *dsp) enqueue(reg, value uint8, clock int32) (full bool) {
	q := &d.queue
	if q.count == 0 {
		q.latest = d.Registers
	}
	q.latest[reg] = value
	q.writes[q.count] = queuedWrite{clock, reg, value}
	q.count++
	return q.count == len(q.writes)
}

// latest is a register's value after the queued writes.
func (d *dsp) latest(reg uint8) uint8 {
	if d.queue.count == 0 {
		return d.Registers[reg]
	}
	return d.queue.latest[reg]
}

// stepWithWrites is stepTo, with each queued write made at its time.
func (d *dsp) stepWithWrites(clock int32) {
	for _, w := range d.queue.pending() {
		if w.clock > clock {
			break
		}
		d.stepTo(w.clock)
		d.write(w.reg, w.value)
		d.queue.taken++
	}
	d.stepTo(clock)
}
