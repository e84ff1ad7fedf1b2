package snesapu

import "slices"

// Each voice has a row of sixteen registers, which begins with these.
const (
	regVOL    = 0x0 // left, then right
	regPITCHL = 0x2
	regPITCHH = 0x3
	regSRCN   = 0x4
	regADSR1  = 0x5
	regADSR2  = 0x6
	regGAIN   = 0x7
	regENVX   = 0x8
	regOUTX   = 0x9
)

// The other registers run down the last columns.
const (
	regMVOL = 0x0C // left, and a row later right
	regEVOL = 0x2C // likewise
	regKON  = 0x4C
	regKOFF = 0x5C
	regFLG  = 0x6C
	regENDX = 0x7C
	regEFB  = 0x0D
	regPMON = 0x2D
	regNON  = 0x3D
	regEON  = 0x4D
	regDIR  = 0x5D
	regESA  = 0x6D
	regEDL  = 0x7D
	regFIR  = 0x0F // a tap in each row

	registerRow  = 0x10
	dspRegisters = 0x80
)

const (
	flgNoiseRate   = 0x1F
	flgEchoProtect = 1 << 5
	flgMute        = 1 << 6
	flgReset       = 1 << 7
)

const (
	voiceCount = 8

	left, right = 0, 1
)

// stereo is a left and a right sample.
type stereo = [2]int16

// latches holds what the DSP has read from its registers and from RAM ahead of
// using it. The voices take turns with one set.
type latches struct {
	Entry     uint16 // the address of a sample's entry in the directory
	NextBlock uint16 // where that sample starts, or loops to
	Pitch     uint16 `max:"0x7FFF"`

	Source, ADSR1, Header, FirstByte uint8
	PMON, NON, EON, DIR, FLG         uint8
	_                                uint8
}

// results holds what a voice has worked out, on its way to the registers.
type results struct {
	Output           int16
	Ended            uint8
	ENDX, ENVX, OUTX uint8
}

type dspState struct {
	Registers [dspRegisters]uint8
	Voices    [voiceCount]voice
	Latched   latches
	Result    results
	Echo      echo
	Main      stereo // the voices mixed so far

	// Counter goes down once a sample, and paces the envelopes and the noise.
	Counter uint16 `max:"30719"`
	Noise   uint16 `max:"0x7FFF"`

	// Keys are polled on every other sample. PendingKON is the register as the
	// DSP sees it, whose bits clear once they have been acted on.
	PollsKeys             bool
	PendingKON, KON, KOFF uint8
}

// dsp is the S-DSP, which makes a sample in 32 steps.
type dsp struct {
	dspState
	clock int32 // steps made, on the SPC700's clock

	ram         *memory
	overwritten history
	readOnly    bool // the TEST register protects RAM

	stepped    bool
	audible    bool
	samples    []int16
	queue      writeQueue
	batch      batch
	prediction endxPrediction
	blocks     blockCache
}

func (d *dsp) reset() {
	d.dspState = dspState{Registers: d.Registers, Noise: 0x4000, PollsKeys: true}
	d.Registers[regFLG] = flgReset | flgMute | flgEchoProtect
	d.Latched.FLG = d.Registers[regFLG]
	d.prediction.invalidate(d.clock)
}

// isStatus reports whether the DSP writes a register itself.
func isStatus(reg uint8) bool { return reg%registerRow&^1 == regENVX || reg == regENDX }

// ignores reports whether a write will change nothing, however far the DSP lags.
func (d *dsp) ignores(reg, value uint8, clock int32) bool {
	if reg == regENDX {
		return d.Registers[reg] == 0 && d.prediction.covers(clock)
	}
	return d.latest(reg) == value && !isStatus(reg) && (reg != regKON || value|d.PendingKON == 0)
}

func (d *dsp) write(reg, value uint8) {
	d.Registers[reg] = value
	// A write to a status register also replaces a result that is on its way.
	switch {
	case reg%registerRow == regENVX:
		d.Result.ENVX = value
	case reg%registerRow == regOUTX:
		d.Result.OUTX = value
	case reg == regENDX:
		d.Registers[reg], d.Result.ENDX = 0, 0
	case reg == regKON:
		d.PendingKON = value
	}
}

// peek reads RAM as it was at the DSP's own time.
func (d *dsp) peek(addr uint16) uint8 {
	if d.overwritten.holds(addr) {
		return d.overwritten.at(d.clock, addr, d.ram[addr])
	}
	return d.ram[addr]
}

func (d *dsp) peekWord(addr uint16) uint16 {
	if d.overwritten.overlaps(span{addr, 2}) {
		return word(d.peek(addr), d.peek(addr+1))
	}
	return word(d.ram[addr], d.ram[addr+1])
}

// runTo catches up with the SPC700.
func (d *dsp) runTo(clock int32) {
	if !d.stepped {
		d.runBatches(clock)
	}
	d.stepWithWrites(clock)
	d.queue.forget()
	d.overwritten.forget()
}

// stepTo is the chip's schedule. A voice takes nine stages, and a new one begins
// every three steps; voice 0 alone is spread out, around the echo.
func (d *dsp) stepTo(clock int32) {
	for ; d.clock < clock; d.clock++ {
		step := uint(d.clock) % cyclesPerSample
		switch v := step / 3; step {
		case 0:
			d.mixRight(0)
			d.readDirectory(1)
		case 1:
			d.holdOUTX()
			d.play(1)
		case 2, 5, 8, 11, 14, 17, 20:
			d.publishENDX(v)
			d.advance(v + 1)
			d.readSource((v + 3) % voiceCount)
		case 3, 6, 9, 12, 15, 18, 21:
			d.publishOUTX(v - 1)
			d.mixRight(v)
			d.readDirectory((v + 1) % voiceCount)
		case 4, 7, 10, 13, 16, 19:
			d.publishENVX(v - 1)
			d.holdOUTX()
			d.play(v + 1)
		case 22:
			d.readPitch(0)
			d.publishENVX(6)
			d.holdOUTX()
			d.beginEcho()
			d.readEcho(left)
			d.addTaps(0, 0)
		case 23:
			d.publishENDX(7)
			d.readEcho(right)
			d.addTaps(1, 2)
		case 24:
			d.publishOUTX(7)
			d.addTaps(3, 5)
		case 25:
			d.readBlock(0)
			d.publishENVX(7)
			d.finishFilter()
		case 26:
			d.Main[left] = d.masterMix(left, d.Main[left], d.Echo.Filtered[left])
			d.feedBack()
		case 27:
			d.emit(stereo{d.Main[left], d.masterMix(right, d.Main[right], d.Echo.Filtered[right])})
			d.Main, d.Echo.Filtered = stereo{}, stereo{}
			d.Latched.PMON = d.Registers[regPMON]
		case 28:
			d.readSwitches()
		case 29:
			d.PollsKeys = !d.PollsKeys
			if d.PollsKeys {
				d.PendingKON &^= d.KON
			}
			d.writeEcho(left)
			d.advanceEcho()
			d.Latched.FLG = d.Registers[regFLG]
		case 30:
			if d.PollsKeys {
				d.KON, d.KOFF = d.PendingKON, d.Registers[regKOFF]
			}
			d.count()
			d.sound(0)
			d.writeEcho(right)
		case 31:
			d.advance(0)
			d.readSource(2)
		}
	}
}

func (d *dsp) readSwitches() {
	l, r := &d.Latched, &d.Registers
	l.NON, l.EON, l.DIR, l.FLG = r[regNON], r[regEON], r[regDIR], r[regFLG]
}

// count runs the counter and the noise generator for one sample.
func (d *dsp) count() {
	d.Counter = counterAfter(d.Counter, 1)
	if samplesToRate(d.Counter, d.Registers[regFLG]&flgNoiseRate) == 0 {
		d.Noise = nextNoise(d.Noise)
	}
}

func nextNoise(noise uint16) uint16 { return noise>>1 | (noise^noise>>1)&1<<14 }

func noiseSample(noise uint16) int32 { return int32(int16(noise << 1)) }

func saturate(sample int32) int32 {
	if sample == int32(int16(sample)) {
		return sample
	}
	return sample>>31 ^ 0x7FFF
}

func addSaturating(a int16, b int32) int16 { return int16(saturate(int32(a) + b)) }

// amplify applies a gain in 128ths. The one product that is too large wraps.
func amplify(sample, gain int16) int16 { return int16(int32(sample) * int32(gain) >> 7) }

// scale applies a signed volume.
func scale(sample int16, volume uint8) int16 { return amplify(sample, int16(int8(volume))) }

func (d *dsp) masterMix(side int, voices, echo int16) int16 {
	row := side * registerRow
	return addSaturating(scale(voices, d.Registers[regMVOL+row]), int32(scale(echo, d.Registers[regEVOL+row])))
}

func (d *dsp) emit(frames ...stereo) {
	if !d.audible {
		return
	}
	used := len(d.samples)
	d.samples = slices.Grow(d.samples, 2*len(frames))[:used+2*len(frames)]
	fresh := d.samples[used:]
	if d.Registers[regFLG]&flgMute != 0 {
		clear(fresh)
		return
	}
	for i, frame := range frames {
		*(*stereo)(fresh[2*i:]) = frame
	}
}
