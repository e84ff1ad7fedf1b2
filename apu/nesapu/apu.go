// Package nesapu is the sound half of the RP2A03 and RP2A07: two pulse
// channels, triangle, noise, the sample player, and the frame counter that
// paces them.
//
// The chip lags behind the CPU until RunTo catches it up. It jumps from event
// to event, and in a hidden frame advances its timers by arithmetic alone.
package nesapu

import (
	"math"

	"twoup/emu"
)

// The registers, by their CPU addresses.
const (
	regPulse1   = 0x4000
	regPulse2   = 0x4004
	regTriangle = 0x4008
	regNoise    = 0x400C
	regDMC      = 0x4010

	// RegStatus enables the channels, and is the only one that can be read.
	RegStatus       = 0x4015
	regFrameCounter = 0x4017
)

const (
	statusDMC      = 1 << 4
	statusFrameIRQ = 1 << 6
	statusDMCIRQ   = 1 << 7
)

// forever is more cycles than any wait.
const forever = math.MaxInt32

// state is all of the chip that a snapshot holds.
type state struct {
	Pulse    [2]pulse
	Triangle triangle
	Noise    noise
	DMC      dmc
	Frame    frameCounter
}

// APU is one sound chip.
type APU struct {
	state
	timing  *timing
	stepped bool // no fast paths

	// The last CPU cycle run by the frame counter and the sample player, and by
	// the channels that lag behind them.
	now, pulsesNow, triangleNow, noiseNow int64

	synth                *Synth
	pulseVoice, tndVoice Voice
}

// New powers an APU on. With stepped, it takes no fast path.
func New(region emu.Region, synth *Synth, stepped bool) *APU {
	a := &APU{timing: &ntscTiming, synth: synth, stepped: stepped}
	if region == emu.PAL {
		a.timing = &palTiming
	}
	a.Noise.Shifter = 1
	a.DMC.Timer = 2 // it expires on put cycles
	// The triangle rests at the top of its wave, which must not start with a thump.
	a.tndVoice.level = tndLevel(a.Triangle.output(), 0, 0)
	return a
}

// Section is the chip's part of the console's state.
func (a *APU) Section() emu.Section { return emu.Struct("apu", emu.PartSound, &a.state) }

// Restored tells the chip at which CPU cycle its state was saved.
func (a *APU) Restored(cycle int64) {
	a.now, a.pulsesNow, a.triangleNow, a.noiseNow = cycle, cycle, cycle, cycle
}

// PauseUntil stops the chip up to a CPU cycle, which must be an even number of
// cycles ahead. Accesses until then act at once. The chip must be caught up.
func (a *APU) PauseUntil(cycle int64) { a.Restored(cycle) }

// Reset is the console's reset button.
func (a *APU) Reset() {
	a.writeStatus(0)
	a.Triangle.Step = 0
	a.DMC.Level &= 1
	a.Frame.Flag, a.Frame.Inhibit = false, false
	a.Frame.RestartIn = a.cyclesToGet(0)
}

// IsGet reports whether a CPU cycle is the first half of an APU cycle, in which
// DMA can read. The other half is the put cycle, in which it can write.
func IsGet(cycle int64) bool { return cycle&1 != 0 }

// cyclesToGet counts from now to the next get cycle, and some APU cycles more.
func (a *APU) cyclesToGet(more uint8) uint8 {
	if IsGet(a.now) {
		return 2 + 2*more
	}
	return 1 + 2*more
}

// IRQ is the level of the interrupt output.
func (a *APU) IRQ() bool { return a.Frame.Flag && !a.Frame.Inhibit || a.DMC.Flag }

// Deadline is the first CPU cycle in which IRQ or WantsSample may change.
func (a *APU) Deadline() int64 {
	return a.now + int64(min(a.Frame.cyclesToIRQ(a.timing), a.DMC.cyclesToRequest(a.timing)))
}

// RunTo catches up all that the CPU can notice to one of its cycles, whose bus
// access comes after the APU's part. The waves lag further, until they change.
func (a *APU) RunTo(cycle int64) {
	for a.now < cycle {
		cycles := int32(min(cycle-a.now, int64(a.Frame.cyclesToEvent(a.timing))))
		if a.stepped || a.DMC.SwitchIn != 0 {
			cycles = 1
		}
		a.runDMC(cycles)
		a.now += int64(cycles)
		a.DMC.stepSwitch()
		if clock := a.Frame.advance(cycles, a.timing); clock != noClock || a.stepped {
			a.runWaves()
			a.clockUnits(clock)
		}
	}
}

// Finish catches the whole chip up, as a frame ends.
func (a *APU) Finish(cycle int64) {
	a.RunTo(cycle)
	a.runWaves()
}

func (a *APU) clockUnits(clock frameClock) {
	if clock == noClock {
		return
	}
	a.Pulse[0].Envelope.clock(a.Pulse[0].Length.Halt)
	a.Pulse[1].Envelope.clock(a.Pulse[1].Length.Halt)
	a.Noise.Envelope.clock(a.Noise.Length.Halt)
	a.Triangle.clockLinear()
	if clock != halfFrame {
		return
	}
	for channel := range a.Pulse {
		a.Pulse[channel].clockSweep(channel)
	}
	for _, length := range a.lengths() {
		length.clock()
	}
}

// lengths is the length counters in the order of their status bits.
func (a *APU) lengths() [4]*lengthCounter {
	return [...]*lengthCounter{&a.Pulse[0].Length, &a.Pulse[1].Length, &a.Triangle.Length, &a.Noise.Length}
}

// ReadStatus reads $4015, but for bit 5, which nothing drives.
func (a *APU) ReadStatus(cycle int64) uint8 {
	a.RunTo(cycle)
	var status uint8
	for bit, length := range a.lengths() {
		if length.Count != 0 {
			status |= 1 << bit
		}
	}
	if a.DMC.BytesLeft != 0 {
		status |= statusDMC
	}
	if a.Frame.Flag {
		status |= statusFrameIRQ
	}
	if a.DMC.Flag {
		status |= statusDMCIRQ
	}
	a.Frame.ClearIn = a.cyclesToGet(0)
	if cycle < a.now { // paused, and an IRQ handler cannot wait for the pause to end
		a.Frame.Flag = false
	}
	return status
}

// Write writes a register.
func (a *APU) Write(addr uint16, value uint8, cycle int64) {
	a.RunTo(cycle)
	if addr < regTriangle || addr == RegStatus {
		a.runPulses()
	}
	if addr >= regTriangle {
		a.runOthers()
	}
	racing := a.Frame.halfFrameNext(a.timing)
	switch reg := addr % 4; addr - reg {
	case regPulse1:
		a.Pulse[0].write(reg, value, racing)
	case regPulse2:
		a.Pulse[1].write(reg, value, racing)
	case regTriangle:
		a.Triangle.write(reg, value, racing)
	case regNoise:
		a.Noise.write(reg, value, racing)
	case regDMC:
		a.DMC.write(reg, value)
	}
	switch addr {
	case RegStatus:
		a.writeStatus(value)
	case regFrameCounter:
		a.Frame.write(value, a.cyclesToGet(1))
	}
}

func (a *APU) writeStatus(value uint8) {
	for bit, length := range a.lengths() {
		length.enable(value>>bit&1 != 0)
	}
	a.DMC.enable(value&statusDMC != 0, a.cyclesToGet(1))
}
