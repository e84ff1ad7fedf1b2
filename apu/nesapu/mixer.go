package nesapu

import "math/bits"

// The pulses share one output pin and the other three channels another. On
// each, channels load one another, so the sum is less than its parts.

// PulseLevel is the first pin, from the sum of two pulse outputs:
// 95.88 / (8128/sum + 100).
func PulseLevel(sum uint8) int32 {
	return int32(FullScale * 9588 / 100 * uint32(sum) / (8128 + 100*uint32(sum)))
}

// tndLevel is the second pin, with the triangle in half steps:
// 159.79 / (1/(triangle/8227 + noise/12241 + dmc/22638) + 100).
func tndLevel(triangle, noise, dmc uint8) int32 {
	const one = 1 << 28
	load := uint64(triangle)*(one/2/8227) + uint64(noise)*(one/12241) + uint64(dmc)*(one/22638)
	return int32(FullScale * 15979 / 100 * load / (one + 100*load))
}

// runWaves catches up the channels that the CPU cannot notice.
func (a *APU) runWaves() {
	a.runPulses()
	a.runOthers()
}

// runPulses advances the pulses, from edge to edge if they are heard.
func (a *APU) runPulses() {
	first, second := &a.Pulse[0], &a.Pulse[1]
	volumes := [...]uint8{first.volume(), second.volume()}
	for a.pulsesNow < a.now {
		span := int32(a.now - a.pulsesNow)
		if a.synth.Listening() {
			a.synth.Set(&a.pulseVoice, a.pulsesNow, PulseLevel(volumes[0]*first.high()+volumes[1]*second.high()))
			if volumes[0] != 0 {
				span = min(span, first.cyclesToEdge())
			}
			if volumes[1] != 0 {
				span = min(span, second.cyclesToEdge())
			}
		}
		first.advance(span)
		second.advance(span)
		a.pulsesNow += int64(span)
	}
}

// runDMC advances the sample player from now. If it is heard, the channels that
// share its pin are played up to each of its steps.
func (a *APU) runDMC(cycles int32) {
	d, period, now := &a.DMC, a.timing.dmcPeriods[a.DMC.Rate%16], a.now
	for d.busy() && int32(d.Timer) <= cycles {
		now, cycles = now+int64(d.Timer), cycles-int32(d.Timer)
		if a.synth.Listening() {
			a.playOthers(now)
		}
		d.Timer = timer(period)
		d.step()
	}
	d.BitsPlayed = (d.BitsPlayed + uint8(d.Timer.advance(cycles, period))) % 8
}

// runOthers catches up the triangle and noise.
func (a *APU) runOthers() {
	if a.synth.Listening() {
		a.playOthers(a.now)
	}
	if a.triangleNow < a.now {
		a.Triangle.advance(int32(a.now - a.triangleNow))
	}
	if a.noiseNow < a.now {
		a.Noise.advance(int32(a.now-a.noiseNow), a.timing)
	}
	a.triangleNow, a.noiseNow = a.now, a.now
}

// playOthers mixes the second pin up to a cycle, from one of the triangle's steps to
// the next. Noise is left behind for as long as that makes no difference.
func (a *APU) playOthers(cycle int64) {
	volume := a.Noise.volume()
	for a.triangleNow < cycle {
		span, triangle := min(int32(cycle-a.triangleNow), a.Triangle.cyclesToChange()), a.Triangle.output()
		noise := volume * uint8(^a.Noise.Shifter&1)
		a.synth.Set(&a.tndVoice, a.triangleNow, tndLevel(triangle, noise, a.DMC.Level))
		a.Triangle.advance(span)
		a.triangleNow += int64(span)
		if behind := int32(a.triangleNow - a.noiseNow); volume != 0 && behind >= int32(a.Noise.Timer) {
			a.playNoise(behind, tndLevel(triangle, volume-noise, a.DMC.Level))
		}
	}
}

// playNoise moves the pin between its level and another, as the shifter's low bit
// changes. The bits above are the next outputs, so they show where the edges will be.
func (a *APU) playNoise(cycles, otherLevel int32) {
	n := &a.Noise
	shifter, tap, period := uint(n.Shifter), n.tap(), a.timing.noisePeriods[n.Rate%16]
	nextStep, height := a.noiseNow+int64(n.Timer), otherLevel-a.tndVoice.level
	for left := uint(n.Timer.advance(cycles, period)); left > 0; {
		steps := min(left, shifterBits-tap)
		for edges := (shifter ^ shifter>>1) & (1<<(steps&15) - 1); edges != 0; edges &= edges - 1 {
			a.synth.step(nextStep+int64(bits.TrailingZeros(edges))*int64(period), height)
			a.tndVoice.level, height = a.tndVoice.level+height, -height
		}
		shifter, left = shifted(shifter, tap, steps), left-steps
		nextStep += int64(steps) * int64(period)
	}
	n.Shifter = uint16(shifter)
	a.noiseNow += int64(cycles)
}
