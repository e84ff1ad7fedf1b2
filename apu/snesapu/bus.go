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

// guard gives the reasons why an access to an address is more than a look at RAM.
type guard uint8

const (
	guardData  guard = 1 << iota
	guardCode        // an instruction that starts here may reach a guarded address
	guardTimer       // even a read whose value is dropped has an effect
)

type guards [0x10000]guard

var allGuarded = func() (g guards) {
	g.mark(allRAM, guardData|guardCode|guardTimer)
	return g
}()

func (g *guards) mark(s span, reasons guard) {
	for offset := range s.size {
		g[s.start+uint16(offset)] |= reasons
	}
}

// cover guards the registers, the boot program and the echo buffer. An echo
// buffer over the stack guards everything, so that runWhole need not check for it.
func (g *guards) cover(echo span) {
	if echo.overlaps(span{stackPage, 0x100}) {
		*g = allGuarded
		return
	}
	*g = guards{}
	for _, s := range []span{{regTEST, 16}, {bootAddress, int32(len(bootProgram))}, echo} {
		if s.size > 0 {
			g.mark(s, guardData|guardCode)
			g.mark(span{s.start - codeBytes, codeBytes}, guardCode)
		}
	}
	g.mark(span{regTOUT, timerCount}, guardTimer)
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
	if a.guarded[addr]&guardData == 0 {
		a.Clock++
		a.store(addr, value, a.Clock)
		return
	}
	if _, ok := a.replayed(); ok {
		return
	}
	speed := a.speedAt(addr)
	if meetsConsole(addr) && a.pausesFor(2*speed.cycles) {
		return
	}
	a.spend(speed)
	a.record(0)
	a.save(addr, value)
}

// save also writes to the RAM under the registers and the boot program.
func (a *APU) save(addr uint16, value uint8) {
	switch {
	case a.io.Test&(testRAMWritable|testRAMDisabled) != testRAMWritable:
	case a.shared.holds(addr):
		a.catchUpDSP()
		a.ram[addr] = value
	default:
		a.store(addr, value, a.Clock)
	}
	if isRegister(addr) {
		a.writeRegister(addr, value)
	}
}

// store changes RAM that the DSP does not write, but may have yet to read.
func (a *APU) store(addr uint16, value uint8, clock int32) {
	old := a.ram[addr]
	if value == old {
		return
	}
	a.ram[addr] = value
	a.dsp.prediction.noticeStore(addr)
	if full := a.dsp.overwritten.note(addr, old, clock); full {
		a.Clock = clock
		a.catchUpDSP()
	}
}
