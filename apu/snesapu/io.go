package snesapu

// The SPC700's memory-mapped registers.
const (
	regTEST    = 0xF0
	regCONTROL = 0xF1
	regDSPADDR = 0xF2
	regDSPDATA = 0xF3
	regCPUIO   = 0xF4 // four ports
	regAUXIO   = 0xF8 // two, with nothing wired to them
	regTDIV    = 0xFA // each timer's target
	regTOUT    = 0xFD // each timer's output
)

const (
	testTimersStopped = 1 << 0
	testRAMWritable   = 1 << 1
	testRAMDisabled   = 1 << 2
	testTimersRun     = 1 << 3
	testWaitStates    = 0xF0
	testInternalWaits = 0xC0
	testFatalWaits    = 0x80 // that setting locks the SPC700 up

	controlClearPorts01 = 1 << 4
	controlClearPorts23 = 1 << 5
	controlBootProgram  = 1 << 7
)

func isRegister(addr uint16) bool { return addr&^0xF == regTEST }
func isPort(addr uint16) bool     { return addr&^3 == regCPUIO }

// meetsConsole reports whether a write must wait for the console. CONTROL can clear the ports.
func meetsConsole(addr uint16) bool { return isPort(addr) || addr == regCONTROL }

// registerFile is all that surrounds the SPC700 on its chip, the S-SMP.
type registerFile struct {
	Test        uint8
	BootProgram bool // it hides the last 64 bytes of RAM
	DSPAddress  uint8
	In, Out     [4]uint8 // the ports, from and to the console
	Aux         [2]uint8

	// Prescaler counts cycles for all three timers, and never stops.
	Prescaler uint8 `max:"127"`
	Timers    [timerCount]timer

	Paused journal
}

func (r *registerFile) reset() {
	fresh := registerFile{Test: testTimersRun | testRAMWritable, BootProgram: true, Prescaler: r.Prescaler}
	for i := range r.Timers {
		fresh.Timers[i].Target = r.Timers[i].Target
	}
	*r = fresh
}

// normal reports whether TEST leaves RAM and the length of cycles alone.
func (r *registerFile) normal() bool {
	return r.Test&(testWaitStates|testRAMDisabled|testRAMWritable) == testRAMWritable
}

func (r *registerFile) showsBootProgram(addr uint16) bool {
	return addr >= bootAddress && r.BootProgram
}

func (a *APU) readRegister(addr uint16) uint8 {
	switch {
	case addr >= regTOUT:
		return a.readTimer(addr - regTOUT)
	case isPort(addr):
		return a.io.In[addr&3]
	case addr == regDSPADDR:
		return a.io.DSPAddress
	case addr == regDSPDATA:
		return a.readDSP(a.io.DSPAddress % dspRegisters)
	case addr&^1 == regAUXIO:
		return a.io.Aux[addr&1]
	}
	return 0 // write-only
}

func (a *APU) readDSP(reg uint8) uint8 {
	switch {
	case reg == regENDX && a.dsp.prediction.covers(a.Clock):
		a.loops.predictedAt = a.Clock
	case reg == regENDX:
		a.catchUpDSP()
		a.dsp.predictENDX()
	case isStatus(reg):
		a.catchUpDSP()
	default:
		return a.dsp.latest(reg)
	}
	return a.dsp.Registers[reg]
}

func (a *APU) readTimer(index uint16) uint8 {
	a.catchUpTimers()
	t := &a.io.Timers[index]
	output := t.Output
	t.Output = 0
	a.loops.polledAt[index] = a.Clock
	if output != 0 {
		a.disturb()
	}
	return output
}

func (a *APU) writeRegister(addr uint16, value uint8) {
	switch {
	case isPort(addr):
		a.set(&a.io.Out[addr&3], value)
	case addr == regDSPADDR:
		a.set(&a.io.DSPAddress, value)
	case addr == regDSPDATA:
		a.writeDSP(a.io.DSPAddress, value)
	case addr&^1 == regAUXIO:
		a.set(&a.io.Aux[addr&1], value)
	case addr == regTEST:
		a.writeTest(value)
	case addr == regCONTROL:
		a.writeControl(value)
	case addr < regTOUT:
		a.catchUpTimers()
		a.set(&a.io.Timers[addr-regTDIV].Target, value)
	}
}

func (a *APU) set(register *uint8, value uint8) {
	if *register != value {
		*register = value
		a.disturb()
	}
}

func (a *APU) writeDSP(reg, value uint8) {
	// The upper half of the addresses is a read-only mirror.
	if reg >= dspRegisters {
		return
	}
	if !a.stepped && a.dsp.ignores(reg, value, a.Clock) {
		if reg == regENDX {
			a.loops.predictedAt = a.Clock
		}
		return
	}
	a.disturb()
	a.dsp.prediction.invalidate(a.Clock)
	if a.stepped || !canWait(reg) {
		a.dsp.runTo(a.Clock)
		a.dsp.write(reg, value)
		a.guardEcho()
	} else if full := a.dsp.enqueue(reg, value, a.Clock); full {
		a.catchUpDSP()
	}
}

func (a *APU) writeTest(value uint8) {
	if a.PSW&flagP != 0 {
		return // the register is locked while the direct page is page 1
	}
	a.catchUpTimers()
	a.catchUpDSP()
	wereRunning := a.io.timersRun()
	a.io.Test, a.Halted = value, value&testInternalWaits == testFatalWaits
	if wereRunning && !a.io.timersRun() {
		a.io.dropTimerClocks()
	}
	a.applyTest()
}

func (a *APU) writeControl(value uint8) {
	a.catchUpTimers()
	for i := range a.io.Timers {
		a.io.Timers[i].enable(value>>i&1 != 0)
	}
	if value&controlClearPorts01 != 0 {
		a.io.In[0], a.io.In[1] = 0, 0
	}
	if value&controlClearPorts23 != 0 {
		a.io.In[2], a.io.In[3] = 0, 0
	}
	a.io.BootProgram = value&controlBootProgram != 0
	a.disturb()
}
