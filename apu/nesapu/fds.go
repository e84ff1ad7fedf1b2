package nesapu

import "twoup/emu"

// The Disk System's sound registers.
const (
	FDSFirstRegister = 0x4040 // 64 samples of the wave
	FDSLastRegister  = 0x4097

	regFDSVolume        = 0x4080
	regFDSPitchLow      = 0x4082
	regFDSPitchHigh     = 0x4083
	regFDSModGain       = 0x4084
	regFDSModCounter    = 0x4085
	regFDSModPitchLow   = 0x4086
	regFDSModPitchHigh  = 0x4087
	regFDSModTable      = 0x4088
	regFDSMaster        = 0x4089
	regFDSEnvelopeSpeed = 0x408A

	regFDSReadVolume     = 0x4090
	regFDSReadPhase      = 0x4091
	regFDSReadModGain    = 0x4092
	regFDSReadModPhase   = 0x4093
	regFDSReadModProduct = 0x4094
	regFDSReadModStep    = 0x4095
	regFDSReadSample     = 0x4096
	regFDSReadModCounter = 0x4097
)

const (
	fdsHalt          = 0x80 // in PitchHigh and ModPitchHigh
	fdsHoldEnvelopes = 0x40 // in PitchHigh
	fdsForceModStep  = 0x40 // in ModPitchHigh
	fdsWaveWritable  = 0x80 // in Master, above the master volume

	fdsEnvelopeOff   = 0x80 // in an envelope's Control, above its speed
	fdsEnvelopeRises = 0x40

	fdsFullGain      = 32
	fdsCyclesPerTick = 16

	// The wave's place is the top six of Phase's 24 bits. The modulator's is the top
	// five of ModPhase's 18, and it takes a step whenever the low twelve carry.
	fdsPhaseMask, fdsSampleShift                 = 1<<24 - 1, 18
	fdsModPhaseMask, fdsModEntryShift, fdsModOne = 1<<18 - 1, 13, 1 << 12

	// fdsLowPass is the share of a change, in 65536ths, that the chip's 2 kHz filter
	// lets through in a tick: 1 - exp(-2*pi*2000*16/1789773).
	fdsLowPass = 6964
)

// fdsModSteps is what each entry of the modulation table adds to the counter.
// Entry fdsModReset clears the counter instead.
var fdsModSteps = [8]int8{0, 1, 2, 4, -4, -4, -2, -1}

const fdsModReset = 4

// FDS is the Disk System's wavetable channel, whose pitch a second table
// modulates. At its loudest it is 2.4 times an APU pulse.
type FDS struct {
	fdsState
	synth *Synth
	voice Voice
	// filtered is the level after the low-pass filter. It is output, not state.
	filtered int32
}

type fdsState struct {
	Phase           uint32 `max:"0xFFFFFF"`
	ModPhase        uint32 `max:"0x3FFFF"`
	Volume, ModGain fdsEnvelope
	Timer           timer `max:"16"`

	PitchLow, PitchHigh       uint8
	ModPitchLow, ModPitchHigh uint8
	ModCounter                int8 `min:"-64" max:"63"`
	Master, EnvelopeSpeed     uint8
	// Sample and Gain are what the output has now. A new gain waits for the wave to
	// begin again, and the sample is held while the wave can be written.
	Sample uint8 `max:"63"`
	Gain   uint8 `max:"32"`
	_      [1]byte

	Wave     [64]uint8 `max:"63"`
	ModTable [32]uint8 `max:"7"`
}

type fdsEnvelope struct {
	Elapsed int32 `min:"0" max:"0x20000"` // CPU cycles since the last step
	Control uint8
	Gain    uint8 `max:"63"`
	_       [2]byte
}

func (e *fdsEnvelope) write(value uint8) {
	if e.Control, e.Elapsed = value, 0; value&fdsEnvelopeOff != 0 {
		e.Gain = value & 0x3F
	}
}

func (e *fdsEnvelope) advance(cycles int32, masterSpeed uint8) {
	if e.Control&fdsEnvelopeOff != 0 {
		return
	}
	period := 8 * (int32(e.Control&0x3F) + 1) * (int32(masterSpeed) + 1)
	for e.Elapsed = min(e.Elapsed, period-1) + cycles; e.Elapsed >= period; e.Elapsed -= period {
		if rises := e.Control&fdsEnvelopeRises != 0; rises && e.Gain < fdsFullGain {
			e.Gain++
		} else if !rises && e.Gain > 0 {
			e.Gain--
		}
	}
}

// NewFDS powers the chip on, silent.
func NewFDS(synth *Synth) *FDS {
	f := &FDS{synth: synth}
	f.PitchHigh, f.ModPitchHigh, f.Timer = fdsHalt, fdsHalt, fdsCyclesPerTick
	return f
}

// Section is the chip's part of the console's state.
func (f *FDS) Section() emu.Section { return emu.Struct("fds", emu.PartSound, &f.fdsState) }

// Run passes the cycles after from, up to and including to.
func (f *FDS) Run(from, to int64) { f.synth.play(f, &f.voice, from, to) }

// Write sets a register.
func (f *FDS) Write(reg uint16, value uint8) {
	switch reg {
	case regFDSVolume:
		if f.Volume.write(value); f.Volume.Gain == 0 {
			f.Gain = 0 // muting does not wait for the wave
		}
	case regFDSPitchLow:
		f.PitchLow = value
	case regFDSPitchHigh:
		if f.PitchHigh = value; value&fdsHalt != 0 {
			f.Phase = 0
		}
		if value&fdsHoldEnvelopes != 0 {
			f.Volume.Elapsed, f.ModGain.Elapsed = 0, 0
		}
	case regFDSModGain:
		f.ModGain.write(value)
	case regFDSModCounter:
		f.ModCounter = int8(value<<1) >> 1
	case regFDSModPitchLow:
		f.ModPitchLow = value
	case regFDSModPitchHigh:
		if f.ModPitchHigh = value; value&fdsHalt != 0 {
			f.ModPhase &^= 1<<fdsModEntryShift - 1
		}
	case regFDSModTable:
		if f.ModPitchHigh&fdsHalt != 0 {
			f.ModTable[f.ModPhase>>fdsModEntryShift] = value & 7
			f.ModPhase = (f.ModPhase + 1<<fdsModEntryShift) & fdsModPhaseMask
		}
	case regFDSMaster:
		f.Master = value
	case regFDSEnvelopeSpeed:
		f.EnvelopeSpeed = value
	default:
		if reg < regFDSVolume && f.Master&fdsWaveWritable != 0 {
			f.Wave[reg-FDSFirstRegister] = value & 0x3F
		}
	}
}

// Read reads a register. The bits that the chip does not drive come from openBus.
func (f *FDS) Read(reg uint16, openBus uint8) uint8 {
	switch {
	case reg < regFDSVolume && f.Master&fdsWaveWritable != 0:
		return openBus&0xC0 | f.Wave[reg-FDSFirstRegister]
	case reg < regFDSVolume, reg == regFDSReadSample:
		return openBus&0xC0 | f.Wave[f.Phase>>fdsSampleShift]
	case reg == regFDSReadVolume:
		return openBus&0xC0 | f.Volume.Gain
	case reg == regFDSReadPhase:
		return uint8(f.Phase >> 12)
	case reg == regFDSReadModGain:
		return openBus&0xC0 | f.ModGain.Gain
	case reg == regFDSReadModPhase:
		return openBus&0x80 | uint8(f.ModPhase>>5)&0x7F
	case reg == regFDSReadModProduct:
		return uint8(f.modProduct() >> 4)
	case reg == regFDSReadModStep:
		return uint8(fdsModSteps[f.ModTable[f.ModPhase>>fdsModEntryShift]]) & 0x0F
	case reg == regFDSReadModCounter:
		return openBus&0x80 | uint8(f.ModCounter)&0x7F
	}
	return openBus
}

func (f *FDS) level() int32 { return f.filtered }

// output is the level before the filter. The master volume is 2/2, 2/3, 2/4 or 2/5.
func (f *FDS) output() int32 {
	loudest := PulseLevel(15) * 24 / 10
	return int32(f.Sample) * int32(f.Gain) * loudest / (63 * fdsFullGain) * 2 / int32(2+f.Master&3)
}

func (f *FDS) cyclesToChange() int32 { return int32(f.Timer) }

func (f *FDS) advance(cycles int32) {
	for cycles > 0 {
		span := min(cycles, max(int32(f.Timer), 1))
		if f.PitchHigh&(fdsHalt|fdsHoldEnvelopes) == 0 && f.EnvelopeSpeed != 0 {
			f.Volume.advance(span, f.EnvelopeSpeed)
			f.ModGain.advance(span, f.EnvelopeSpeed)
		}
		if f.Timer.advance(span, fdsCyclesPerTick) > 0 {
			f.tick()
		}
		cycles -= span
	}
}

func (f *FDS) tick() {
	before := f.Phase
	if f.PitchHigh&fdsHalt == 0 {
		f.stepModulator()
		f.Phase = (f.Phase + f.modulatedPitch()) & fdsPhaseMask
	}
	if f.Phase < before || f.Phase>>fdsSampleShift == 0 {
		f.Gain = min(f.Volume.Gain, fdsFullGain)
	}
	if f.Master&fdsWaveWritable == 0 {
		f.Sample = f.Wave[f.Phase>>fdsSampleShift]
	}
	if f.synth.listening {
		f.filtered += (f.output() - f.filtered) * fdsLowPass / 65536
	}
}

func (f *FDS) stepModulator() {
	if f.ModPitchHigh&fdsHalt != 0 {
		return
	}
	entry := f.ModTable[f.ModPhase>>fdsModEntryShift]
	sum := f.ModPhase%fdsModOne + (uint32(f.ModPitchHigh&0x0F)<<8 | uint32(f.ModPitchLow))
	if f.ModPitchHigh&fdsForceModStep != 0 {
		sum |= fdsModOne
	}
	f.ModPhase = (f.ModPhase&^(fdsModOne-1) + sum) & fdsModPhaseMask
	switch {
	case sum < fdsModOne:
	case entry == fdsModReset:
		f.ModCounter = 0
	default:
		f.ModCounter = (f.ModCounter + fdsModSteps[entry]) << 1 >> 1 // seven bits wrap
	}
}

func (f *FDS) modProduct() int32 { return int32(f.ModCounter) * int32(f.ModGain.Gain) }

// modulatedPitch is the pitch times an eight-bit factor, in which 64 leaves it
// as it is. The factor is rounded up only where the product's bit 11 is clear.
func (f *FDS) modulatedPitch() uint32 {
	product := f.modProduct()
	factor := 64 + product>>4
	if product&0x0F != 0 && product&0x800 == 0 {
		factor += 2
	}
	return (uint32(f.PitchHigh&0x0F)<<8 | uint32(f.PitchLow)) * uint32(uint8(factor))
}
