package nesapu

import (
	"math"
	"math/cmplx"
	"testing"
)

const cpuHz = float64(ntscCycles) / ntscSeconds

// record gives half a second of sound, once the filters have settled.
func (r *rig) record() (samples []float64) {
	for frame := range 40 {
		r.synth.BeginFrame(r.now, true)
		r.wait(frameCycles)
		stereo := r.synth.EndFrame(r.now)
		for i := 0; frame >= 10 && i < len(stereo); i += 2 {
			samples = append(samples, float64(stereo[i])/gain)
		}
	}
	return samples
}

// amplitude is of one frequency, under a Hann window.
func amplitude(samples []float64, hz float64) float64 {
	var sum complex128
	for i, sample := range samples {
		window := 1 - math.Cos(2*math.Pi*float64(i)/float64(len(samples)))
		sum += cmplx.Rect(sample*window, 2*math.Pi*hz*float64(i)/SampleRate)
	}
	return 2 * cmplx.Abs(sum) / float64(len(samples))
}

// filterGain is the console's three analogue filters.
func filterGain(hz float64) float64 {
	return hz / math.Hypot(hz, 90) * hz / math.Hypot(hz, 440) * 14_000 / math.Hypot(hz, 14_000)
}

func decibels(ratio float64) float64 { return 20 * math.Log10(ratio) }

func square(period uint16) (samples []float64, hz float64) {
	r := newRig(false)
	r.write(regPulse1, 0xBF, sweepNegate, uint8(period), uint8(period>>8))
	return r.record(), cpuHz / 16 / float64(period+1)
}

func TestSquareHasItsPitchAndLoudnessThroughTheFilters(t *testing.T) {
	for _, period := range []uint16{2033, 253, 63, 15} { // 55 Hz to 7 kHz
		samples, hz := square(period)
		got, want := amplitude(samples, hz), FullScale*95.88/(8128.0/15+100)*2/math.Pi*filterGain(hz)
		if math.Abs(decibels(got/want)) > 0.7 {
			t.Errorf("%.0f Hz: amplitude %.0f, want %.0f", hz, got, want)
		}
		if beside := max(amplitude(samples, hz-2), amplitude(samples, hz+2)); beside > got*0.6 {
			t.Errorf("%.0f Hz: 2 Hz away the amplitude is %.0f of %.0f", hz, beside, got)
		}
	}
}

func TestTriangleIsAnOctaveLowerAndSilentWhenUltrasonic(t *testing.T) {
	const hz = cpuHz / 32 / 127
	r := newRig(false)
	r.write(regTriangle, 0xFF, 0, 126, 0)
	got, want := amplitude(r.record(), hz), FullScale*159.79/(8227.0/15+100)*4/math.Pi/math.Pi*filterGain(hz)
	if math.Abs(decibels(got/want)) > 1 {
		t.Errorf("amplitude %.0f, want %.0f", got, want)
	}
	r.write(regTriangle+2, 0)
	for _, sample := range r.record() {
		if sample != 0 {
			t.Fatalf("a sample of %v from period 0", sample)
		}
	}
}

func TestHighNotesDoNotAlias(t *testing.T) {
	for _, period := range []uint16{8, 12, 30} {
		samples, hz := square(period)
		fundamental := amplitude(samples, hz)
		for harmonic := 3 * hz; harmonic < 400_000; harmonic += 2 * hz {
			folded := math.Abs(math.Remainder(harmonic, SampleRate))
			genuine := math.Abs(math.Remainder(folded-hz, 2*hz)) < 10
			if level := decibels(amplitude(samples, folded) / fundamental); !genuine && folded < 20_000 && level > -60 {
				t.Errorf("%.0f Hz folds to %.0f Hz at %.0f dB", harmonic, folded, level)
			}
		}
	}
}

func TestMixFollowsTheMeasuredCurves(t *testing.T) {
	if got, want := float64(PulseLevel(30)), FullScale*95.88/(8128.0/30+100); math.Abs(got-want) > 2 {
		t.Errorf("both pulses: %.0f, want %.0f", got, want)
	}
	for _, tnd := range [][3]float64{{15, 0, 0}, {0, 15, 0}, {0, 0, 127}, {15, 15, 127}} {
		got := float64(tndLevel(uint8(2*tnd[0]), uint8(tnd[1]), uint8(tnd[2])))
		if want := FullScale * 159.79 / (1/(tnd[0]/8227+tnd[1]/12241+tnd[2]/22638) + 100); math.Abs(got-want) > 2 {
			t.Errorf("%v: %.0f, want %.0f", tnd, got, want)
		}
	}
}

func TestTheVolumeReturnsWithinASecondOfALoudSound(t *testing.T) {
	var calm, startled limiter
	const quiet = FullScale / 4 * kernelUnit
	want := calm.turnDown(quiet)
	if peak, after := startled.turnDown(2*FullScale*kernelUnit), startled.turnDown(quiet); peak != math.MaxInt16 || after > want/3 {
		t.Errorf("the loud sound is %d, and the quiet one then %d", peak, after)
	}
	for range SampleRate {
		startled.turnDown(0)
	}
	if got := startled.turnDown(quiet); got != want || !startled.idle(quiet) {
		t.Errorf("a step makes a sample of %d, want %d", got, want)
	}
}

func TestPowerOnIsSilent(t *testing.T) {
	r := newRig(false)
	r.synth.BeginFrame(r.now, true)
	r.wait(frameCycles)
	for _, sample := range r.synth.EndFrame(r.now) {
		if sample != 0 {
			t.Fatalf("a sample of %d", sample)
		}
	}
}
