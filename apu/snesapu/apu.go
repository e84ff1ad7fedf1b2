// Package snesapu is the SNES's sound module: an SPC700 processor with three
// timers, the S-DSP, and the 64 KiB of RAM that they share. It has its own
// crystal, and meets the console only at four ports.
//
// Each part lags behind the one that drives it. The SPC700 runs when the console
// touches a port, and skips the iterations of a loop that only waits. The DSP runs
// when the SPC700 could notice, and takes each voice through a batch of samples.
package snesapu

import (
	"errors"
	"slices"

	"twoup/emu"
)

// SampleRate is the DSP's output rate. The nominal 32,000 Hz comes from a
// ceramic resonator, which in measured consoles runs this much fast.
const SampleRate = 32040

const (
	cyclesPerSample = 32
	// Ports are read in the middle of a cycle, so the console's time is kept in halves.
	halvesPerSecond = 2 * cyclesPerSample * SampleRate

	longestInstruction = 12 // cycles, for DIV
)

type memory = [0x10000]uint8

// pace ties the module's time to the console's, as of the start of a frame.
type pace struct {
	// Remainder is the fraction of a half cycle, in units of 1/masterClocks.
	Remainder uint32
	// Due is the console's time in half cycles. Like the SPC700's clock, it is
	// wound back by whole samples after every frame.
	Due int32 `min:"0" max:"511"`
}

// APU is one sound module. Its methods take the console's time in master clocks.
type APU struct {
	cpu
	io   registerFile
	pace pace
	dsp  dsp

	masterClocks, halves uint64 // so many of one last as long as so many of the other
	frameStart           int64  // in master clocks
	due                  int32  // the console's time in half cycles

	timersAt int32 // the cycle that the timers have reached
	attempt  attempt
	loops    loops
	guards   guards
	// shared is the RAM that the DSP may write before it is next caught up.
	shared  span
	stepped bool // no fast paths
}

// New powers a module on, beside a console that counts masterClocks in so many
// seconds. With stepped, it takes no fast path.
func New(masterClocks, seconds uint64, stepped bool) *APU {
	a := &APU{masterClocks: masterClocks, halves: halvesPerSecond * seconds, stepped: stepped}
	a.bus = a
	a.dsp.ram, a.dsp.stepped = &a.ram, stepped
	a.dsp.samples = make([]int16, 0, 2*SampleRate/25) // two PAL frames
	for v := range a.dsp.batch.events {
		a.dsp.batch.events[v] = make([]event, 0, 2*len(a.dsp.queue.writes))
	}
	a.guards.cover(span{})
	a.restart()
	return a
}

// Sections are the module's parts of the console's state.
func (a *APU) Sections() []emu.Section {
	return []emu.Section{
		emu.Struct("spc700", emu.PartSound, &a.cpuState),
		emu.Struct("smp", emu.PartSound, &a.io),
		emu.Struct("apu", emu.PartSound, &a.pace),
		emu.Struct("dsp", emu.PartSound, &a.dsp.dspState),
		emu.Memory("aram", emu.PartSound, a.ram[:]),
	}
}

// CheckState reports whether an untrusted state is safe to run.
func (a *APU) CheckState() error {
	if uint64(a.pace.Remainder) >= a.masterClocks {
		return errors.New("the sound module's clock has more than a whole tick left over")
	}
	if paused := &a.io.Paused; slices.Max(paused.Values[paused.Cycles:]) != 0 {
		return errors.New("the SPC700's paused instruction has read more than its cycles allow")
	}
	return nil
}

// Restored tells the module at which time its state was saved, which must have
// been straight after EndFrame.
func (a *APU) Restored(clock int64) {
	a.frameStart = clock
	a.timersAt, a.dsp.clock = a.Clock, a.Clock
	a.forgetLoops()
	a.dsp.overwritten.forget()
	a.dsp.queue.forget()
	a.dsp.prediction.invalidate(a.Clock)
	a.applyTest()
}

// Reset is the console's reset button. RAM and the timers' targets survive it.
func (a *APU) Reset(clock int64) {
	a.catchUp(clock)
	a.restart()
}

func (a *APU) restart() {
	a.registers = registers{PC: bootAddress}
	a.io.reset()
	a.dsp.reset()
	a.forgetLoops()
	a.applyTest()
}

// BeginFrame says whether EndFrame's samples are wanted.
func (a *APU) BeginFrame(audible bool) {
	a.dsp.audible, a.dsp.samples = audible, a.dsp.samples[:0]
}

// Read returns what the SPC700 last wrote to a port, 0 to 3.
func (a *APU) Read(port uint8, clock int64) uint8 {
	a.runTo(clock)
	return a.io.Out[port&3]
}

// Write sets what the SPC700 reads from a port, 0 to 3.
func (a *APU) Write(port, value uint8, clock int64) {
	a.runTo(clock)
	a.io.In[port&3] = value
	a.disturb()
}

// EndFrame catches everything up, and returns the frame's interleaved stereo
// samples, which the next frame overwrites.
func (a *APU) EndFrame(clock int64) []int16 {
	a.catchUp(clock)

	a.pace.Remainder = uint32(a.elapsed(clock) % a.masterClocks)
	past := min(a.Clock, a.due/2) &^ (cyclesPerSample - 1)
	a.Clock -= past
	a.pace.Due = a.due - 2*past
	a.Restored(clock)
	return a.dsp.samples
}

// elapsed is the time since the frame began, in half cycles times masterClocks.
func (a *APU) elapsed(clock int64) uint64 {
	return uint64(clock-a.frameStart)*a.halves + uint64(a.pace.Remainder)
}

// runTo runs the SPC700 until it has made every access to a port that comes
// before the console's time, and none after.
func (a *APU) runTo(clock int64) {
	a.due = a.pace.Due + int32(a.elapsed(clock)/a.masterClocks)
	for 2*a.Clock < a.due {
		ordinary := a.io.Paused.Cycles == 0 && a.io.normal()
		if ordinary && !a.stepped && !a.Halted && a.runWhole() {
			return
		}
		// An instruction that starts by this cycle ends before the console's time.
		if lastSafe := a.due/2 - longestInstruction; ordinary && a.Clock <= lastSafe {
			a.stepFreely()
		} else if !a.attemptInstruction() {
			return
		}
	}
}

// catchUp brings every part to the console's time. Unlike runTo, it also begins
// an instruction that then has to wait at a port.
func (a *APU) catchUp(clock int64) {
	a.runTo(clock)
	for 2*a.Clock < a.due && a.attemptInstruction() {
		continue
	}
	a.catchUpTimers()
	a.catchUpDSP()
}

// stepFreely runs an instruction that cannot have to pause.
func (a *APU) stepFreely() {
	pc := a.PC
	a.step()
	switch {
	case a.stepped || a.watchIdle:
	case a.Halted && !isRegister(a.PC):
		a.Clock += (a.due>>1 - a.Clock) &^ 1 // whole rounds of halt's two cycles
	case a.PC <= pc:
		a.skipIdleLoop()
	}
}

func (a *APU) catchUpDSP() {
	a.dsp.runTo(a.Clock)
	a.guardEcho()
	a.disturb()
}
