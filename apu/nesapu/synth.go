package nesapu

import "math"

const (
	// SampleRate is the Synth's output rate in hertz.
	SampleRate = 48000
	// FullScale is the level of all the APU's channels at their loudest.
	FullScale = 1 << 15

	// gain spreads FullScale over both signs of a sample.
	gain = 2
	// maxSamples is more than the longest frame makes.
	maxSamples = 1 << 11
	// fractionBits is the precision of a position between two samples.
	fractionBits = 32
)

// The console's filters, from their poles: 65536 * exp(-2*pi*hertz/SampleRate).
const (
	highPass90  = 64768
	highPass440 = 61868
	lowPass14k  = 65536 - 10486
)

// A cartridge's chip can be far louder than the APU. In place of clipping, the
// output is turned down to fit its recent peak.
const (
	loudest = math.MaxInt16 * (kernelUnit / gain)
	// The peak fades by one part in 1<<peakFadeBits a sample: 13 dB a second.
	peakFadeBits = 15
)

// filters holds each stage's last output. It is passed by value, to stay in registers.
type filters struct{ above90, above440, out int64 }

// next takes the level's change since the last sample.
func (f filters) next(change int64) filters {
	above90 := (f.above90 + change) * highPass90 >> 16
	above440 := (f.above440 + above90 - f.above90) * highPass440 >> 16
	return filters{above90, above440, f.out + (above440-f.out)*lowPass14k>>16}
}

// limiter is the recent peak, while that is too loud, and otherwise 0.
type limiter int64

// idle reports whether an output of the filters can do without turnDown.
func (l *limiter) idle(out int64) bool { return *l == 0 && uint64(out+loudest) <= 2*loudest }

// turnDown scales an output of the filters to a sample.
func (l *limiter) turnDown(out int64) int16 {
	peak := max(int64(*l-*l>>peakFadeBits), out, -out)
	if *l = limiter(peak); peak <= loudest {
		*l, peak = 0, loudest
	}
	return int16(out * math.MaxInt16 / peak)
}

// Voice is one source of sound, as the Synth last heard it.
type Voice struct{ level int32 }

// Synth turns levels that change on CPU cycles into samples. It draws each
// change as a band-limited step, so that nothing aliases, and then applies the
// console's filters. It is output only: none of it is state, and a hidden frame
// leaves it untouched.
type Synth struct {
	samplesPerCycle uint64
	listening       bool
	start           int64  // the frame's first CPU cycle
	offset          uint64 // where that falls within the first sample

	// changes holds the difference from each sample to the next, two to a word
	// (see stepKernel).
	changes [maxSamples/2 + kernelWords]int64
	filters filters
	limiter limiter
	stereo  [2 * maxSamples]int16
}

// NewSynth makes a Synth for a CPU that runs a number of cycles in some seconds.
func NewSynth(cycles, seconds uint64) *Synth {
	return &Synth{samplesPerCycle: SampleRate * seconds << fractionBits / cycles}
}

// BeginFrame starts a frame at a CPU cycle, with or without sound.
func (s *Synth) BeginFrame(cycle int64, listening bool) { s.start, s.listening = cycle, listening }

// Listening reports whether this frame's sound is wanted. Set may only be
// called while it is.
func (s *Synth) Listening() bool { return s.listening }

func (s *Synth) position(cycle int64) uint64 {
	return s.offset + uint64(cycle-s.start)*s.samplesPerCycle
}

// Set changes a voice's level at a CPU cycle of this frame.
func (s *Synth) Set(v *Voice, cycle int64, level int32) {
	if level != v.level {
		s.step(cycle, level-v.level)
		v.level = level
	}
}

func (s *Synth) step(cycle int64, height int32) {
	at := s.position(cycle)
	kernel := &stepKernel[at>>(fractionBits-phaseBits)%(2<<phaseBits)]
	out := (*[kernelWords]int64)(s.changes[at>>(fractionBits+1)%(maxSamples/2):])
	h := int64(height)
	// Unrolled by hand: this is the hottest code in the mix.
	out[0] += h * kernel[0]
	out[1] += h * kernel[1]
	out[2] += h * kernel[2]
	out[3] += h * kernel[3]
	out[4] += h * kernel[4]
	out[5] += h * kernel[5]
	out[6] += h * kernel[6]
	out[7] += h * kernel[7]
	out[8] += h * kernel[8]
}

// EndFrame returns the interleaved stereo up to a CPU cycle, or nothing if the
// frame was not listened to. The next frame overwrites it.
func (s *Synth) EndFrame(cycle int64) []int16 {
	if !s.listening {
		return nil
	}
	// Whole words are taken, and an odd sample waits for the next frame.
	end := s.position(cycle)
	words := int(end >> (fractionBits + 1) % (maxSamples / 2))
	s.offset = end % (2 << fractionBits)

	s.filter(s.changes[:words])
	copy(s.changes[:kernelWords], s.changes[words:])
	clear(s.changes[kernelWords : words+kernelWords])
	return s.stereo[:4*words]
}

// filter turns changes into the samples in stereo.
func (s *Synth) filter(changes []int64) {
	f := s.filters
	for i, word := range changes {
		low := int64(int32(word))
		first := f.next(low)
		f = first.next((word - low) >> 32)

		a, b := int16(first.out/(kernelUnit/gain)), int16(f.out/(kernelUnit/gain))
		if !s.limiter.idle(first.out) || !s.limiter.idle(f.out) {
			a, b = s.limiter.turnDown(first.out), s.limiter.turnDown(f.out)
		}
		*(*[4]int16)(s.stereo[uint(i)%(maxSamples/2)*4:][:4]) = [...]int16{a, a, b, b}
	}
	s.filters = f
}
