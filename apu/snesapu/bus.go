package snesapu

// span is a stretch of RAM, which may wrap around its end.
type span struct {
	start uint16
	size  int32
}

var allRAM = span{size: 0x10000}

func (s span) holds(addr uint16) bool { return int32(addr-s.start) < s.size }

func (s span) overlaps(other span) bool {
	return s.size > 0 && other.size > 0 && (s.holds(other.start) || other.holds(s.start))
}

// guards marks the addresses at which a read is more than a look at RAM.
type guards [0x10000]bool

var allGuarded = func() (g guards) {
	g.mark(allRAM)
	return g
}()

func (g *guards) mark(s span) {
	for offset := range s.size {
		g[s.start+uint16(offset)] = true
	}
}

// cover guards the registers, the boot program and the echo buffer.
func (g *guards) cover(echo span) {
	if echo == allRAM {
		*g = allGuarded
		return
	}
	*g = guards{}
	g.mark(span{regTEST, 16})
	g.mark(span{bootAddress, int32(len(bootProgram))})
	g.mark(echo)
}

// guardEcho follows the RAM that the DSP writes.
func (a *APU) guardEcho() {
	shared := a.dsp.echoWrites()
	if a.stepped {
		shared = allRAM
	}
	if shared != a.shared {
		a.shared = shared
		a.guards.cover(shared)
	}
}

// applyGuards tells the SPC700 which of its cycles must go through the bus.
func (a *APU) applyGuards() {
	a.watchIdle = a.attempt.active || !a.io.normal()
	if a.watchIdle {
		a.guarded = &allGuarded
	} else {
		a.guarded = &a.guards
	}
}

// applyTest puts the TEST register into effect.
func (a *APU) applyTest() {
	a.dsp.readOnly = a.io.Test&testRAMWritable == 0
	a.guardEcho()
	a.applyGuards()
}

// speed is the length of a cycle under one setting of the TEST register's wait
// states. The timers miss some of the wait.
type speed struct{ cycles, missed int32 }

var speeds = [4]speed{{1, 0}, {2, 0}, {5, 1}, {10, 2}}

func (a *APU) internalSpeed() speed { return speeds[a.io.Test>>6] }

func (a *APU) speedAt(addr uint16) speed {
	if isRegister(addr) || a.io.showsBootProgram(addr) {
		return a.internalSpeed()
	}
	return speeds[a.io.Test>>4&3]
}

func (a *APU) spend(s speed) {
	a.Clock += s.cycles
	a.timersAt += s.missed
}

func (a *APU) idleCycle() {
	if _, ok := a.replayed(); !ok {
		a.spend(a.internalSpeed())
		a.record(0)
	}
}

func (a *APU) readCycle(addr uint16) uint8 {
	if value, ok := a.replayed(); ok {
		return value
	}
	speed := a.speedAt(addr)
	// A port is read halfway through the cycle. Kishin Douji Zenki needs that.
	if isPort(addr) && a.pausesFor(speed.cycles) {
		return 0
	}
	a.spend(speed)
	value := a.load(addr)
	a.record(value)
	return value
}

// disabledRAM is what RAM reads as while the TEST register has it turned off.
const disabledRAM = 0x5A

func (a *APU) load(addr uint16) uint8 {
	switch {
	case isRegister(addr):
		return a.readRegister(addr)
	case a.io.showsBootProgram(addr):
		return bootProgram[addr-bootAddress]
	case a.io.Test&testRAMDisabled != 0:
		return disabledRAM
	case a.shared.holds(addr):
		a.catchUpDSP()
	}
	return a.ram[addr]
}

func (a *APU) writeCycle(addr uint16, value uint8) {
	if !a.guarded[addr] {
		a.Clock++
		a.store(addr, value)
		return
	}
	if _, ok := a.replayed(); ok {
		return
	}
	speed := a.speedAt(addr)
	if (isPort(addr) || addr == regCONTROL) && a.pausesFor(2*speed.cycles) {
		return
	}
	a.spend(speed)
	a.record(0)

	// Writes reach the RAM under the registers and the boot program too.
	switch {
	case a.io.Test&(testRAMWritable|testRAMDisabled) != testRAMWritable:
	case a.shared.holds(addr):
		a.catchUpDSP()
		a.ram[addr] = value
	default:
		a.store(addr, value)
	}
	if isRegister(addr) {
		a.writeRegister(addr, value)
	}
}

// store changes RAM that the DSP does not write, but may have yet to read.
func (a *APU) store(addr uint16, value uint8) {
	old := a.ram[addr]
	if value == old {
		return
	}
	a.ram[addr] = value
	a.dsp.prediction.noticeStore(addr)
	if full := a.dsp.overwritten.note(addr, old, a.Clock); full {
		a.catchUpDSP()
	}
}
