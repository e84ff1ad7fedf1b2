package sa1

import "twoup/snes/w65816"

// While the SA-1 may interrupt the console, stopping both CPUs for every look at its
// IRQ line costs more than running them. So the SA-1 is run ahead, from one sample
// of the console's bus to the next. If it sends the console nothing, the looks
// would have found nothing. If it does, or if the console then touches what they
// share, it goes back to a checkpoint and lags as usual.

const (
	// longestPause is the most samples for which failures keep the SA-1 from running ahead.
	longestPause = 63
	// longestConsoleCycle bounds how late the console takes an event.
	longestConsoleCycle = 12
	mostOpenPages       = 64
)

// checkpoint is the chip as it was before it ran ahead.
type checkpoint struct {
	cpu       w65816.State
	registers registers
	iRAM      w65816.Page
	// Pages of BW-RAM are saved as they are first written.
	bwRAM []savedPage
}

type savedPage struct {
	page     *w65816.Page
	contents w65816.Page
}

// runAhead is no part of the state.
type runAhead struct {
	active    bool
	signalled bool // the SA-1 has changed what it sends the console
	// After a failure, so many samples pass before the next try.
	pause, nextPause int
	checkpoint
	// opened lists the pages of BW-RAM that the CPU can write without its bus.
	opened []uint32
}

// tryAhead runs the SA-1 to the next sample, unless that has lately been in vain.
func (c *chip) tryAhead() {
	a := &c.ahead
	if a.pause > 0 {
		a.pause--
		return
	}
	c.closePages()
	a.cpu, a.registers, a.bwRAM = c.cpu.State, c.registers, a.bwRAM[:0]
	copy(a.iRAM[:], c.iRAM[:]) // which is faster than an assignment
	a.active, a.signalled = true, false
	if c.catchUp(c.nextSample); a.signalled {
		c.giveUpAhead()
	}
}

// confirmAhead follows the console's arrival at the time that the SA-1 has run to.
func (c *chip) confirmAhead() {
	if a := &c.ahead; a.active {
		a.active, a.nextPause = false, a.nextPause/2
	}
}

func (c *chip) giveUpAhead() {
	if a := &c.ahead; a.active {
		a.pause, a.nextPause = a.nextPause, min(2*a.nextPause+1, longestPause)
		c.returnToCheckpoint()
	}
}

func (c *chip) returnToCheckpoint() {
	a := &c.ahead
	c.cpu.State, c.registers, a.active = a.cpu, a.registers, false
	copy(c.iRAM[:], a.iRAM[:])
	for i := range a.bwRAM {
		copy(a.bwRAM[i].page[:], a.bwRAM[i].contents[:])
	}
	c.cpu.Restored()
	c.idle = false
	c.remap()
	c.planTimer()
	if a.signalled {
		c.mapVectors()
	}
}

// Settle implements cart.Speculative.
func (c *chip) Settle(clock int64) {
	if c.ahead.active {
		c.returnToCheckpoint()
		c.catchUp(clock)
	}
}

// deadlineWhileAhead is the next sample, or a look so close to it that the console
// may take both at once. The look would then come before a pause for refresh that
// the sample comes after.
func (c *chip) deadlineWhileAhead(clock int64) int64 {
	if look := c.nextSample - c.nextSample%irqLatency; look > clock && c.nextSample-look <= longestConsoleCycle {
		return look
	}
	return c.nextSample
}

// savePage comes before any write to a page of BW-RAM that is not open.
func (a *runAhead) savePage(page *w65816.Page) {
	if !a.active {
		return
	}
	for i := range a.bwRAM {
		if a.bwRAM[i].page == page {
			return
		}
	}
	a.bwRAM = a.bwRAM[:len(a.bwRAM)+1]
	saved := &a.bwRAM[len(a.bwRAM)-1]
	saved.page = page
	copy(saved.contents[:], page[:])
}

// openPage follows a write by the SA-1's CPU. If that was to BW-RAM, the CPU can
// make the next ones to the page by itself.
func (c *chip) openPage(address uint32) {
	index, m := w65816.PageOf(address), &c.cpu.Map
	device, offset := c.decode(ownSide, index*w65816.PageSize)
	if device != bwRAM || !c.Banks.writable(offset) || m.Write[index] == m.Read[index] {
		return
	}
	if len(c.ahead.opened) == cap(c.ahead.opened) {
		c.closePages()
	}
	m.Write[index], c.ahead.opened = m.Read[index], append(c.ahead.opened, index)
}

func (c *chip) closePages() {
	for _, index := range c.ahead.opened {
		c.cpu.Map.Write[index] = nil
	}
	c.ahead.opened = c.ahead.opened[:0]
}
