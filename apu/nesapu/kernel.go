package nesapu

const (
	kernelTaps  = 16
	kernelWords = kernelTaps/2 + 1
	phaseBits   = 8 // a step is placed to 1/256 of a sample
	kernelBits  = 13
	kernelUnit  = 1 << kernelBits

	cutoffHz = 19000

	// unit is 1 in the fixed point that the kernel is worked out in.
	unit = 1 << 28
)

// stepKernel holds what a step of height 1 adds to the differences between
// samples, for each position within a pair of samples. Two taps share a word,
// as low + high<<32, so that one multiplication serves both.
var stepKernel = makeStepKernel()

func makeStepKernel() (kernel [2 << phaseBits][kernelWords]int64) {
	const phases = 1 << phaseBits
	const length = (kernelTaps - 1) * phases

	// The step is the running sum of a sinc under a Blackman window. Both are
	// even, so only the half after the centre is worked out, by half phases.
	var half [length/2 + 1]int64
	wave, window := newRotor(cutoffHz, 2*phases*SampleRate), newRotor(1, 2*length)
	for i := range int64(length / 2) {
		blackman := unit*34/100 + window.cos/2 + window.cos*window.cos/unit*16/100
		half[i+1] = half[i] + wave.sin*blackman/unit/(2*i+1)
		wave.turn()
		window.turn()
	}
	// heights is the step, with room for a word of taps on both sides.
	var heights [(2*kernelWords + 3) * phases]int16
	const centre = 2*phases + length/2
	for i := range len(heights) - centre {
		rise := int16((half[min(i, length/2)]*kernelUnit/half[length/2] + 1) / 2)
		heights[centre+i], heights[max(centre-i, 0)] = kernelUnit/2+rise, kernelUnit/2-rise
	}
	for position := range kernel {
		for word := range kernelWords {
			at := heights[(2*word+2)*phases-position:]
			kernel[position][word] = int64(at[phases]-at[0]) + int64(at[2*phases]-at[phases])<<32
		}
	}
	return kernel
}

// rotor gives the cosine and sine of an angle's odd multiples, one after another.
type rotor struct{ cos, sin, stepCos, stepSin int64 }

// newRotor starts at part/whole of a turn.
func newRotor(part, whole int64) rotor {
	sine := func(part int64) int64 { return cosine(4*part-whole, 4*whole) }
	return rotor{cosine(part, whole), sine(part), cosine(2*part, whole), sine(2 * part)}
}

func (r *rotor) turn() {
	r.cos, r.sin = (r.cos*r.stepCos-r.sin*r.stepSin)/unit, (r.sin*r.stepCos+r.cos*r.stepSin)/unit
}

// cosine is the cosine of part/whole of a turn, by its Taylor series. Floats
// would round differently from one CPU to the next.
func cosine(part, whole int64) int64 {
	const twoPi = 1686629713 // times unit
	part = max(part, -part) % whole
	angle := twoPi * min(part, whole-part) / whole
	square := angle * angle / unit
	sum, term := int64(unit), int64(unit)
	for n := int64(2); term != 0; n += 2 {
		term = -term * square / unit / (n * (n - 1))
		sum += term
	}
	return sum
}
