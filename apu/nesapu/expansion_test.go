package nesapu

import (
	"math"
	"testing"
)

// recordChip gives half a second of a cartridge's chip, which start sets playing.
func recordChip(start func(*Synth) (run func(from, to int64))) (samples []float64) {
	synth := NewSynth(ntscCycles, ntscSeconds)
	run := start(synth)
	for frame := range int64(40) {
		from, to := frame*frameCycles, (frame+1)*frameCycles
		synth.BeginFrame(from, true)
		run(from, to)
		stereo := synth.EndFrame(to)
		for i := 0; frame >= 10 && i < len(stereo); i += 2 {
			samples = append(samples, float64(stereo[i])/gain)
		}
	}
	return samples
}

func vrc6Playing(channel uint16, control, period uint8) func(*Synth) func(from, to int64) {
	return func(synth *Synth) func(from, to int64) {
		chip := NewVRC6(synth)
		chip.Write(channel, control)
		chip.Write(channel+1, period)
		chip.Write(channel+2, 0x80)
		return chip.Run
	}
}

func namcoPlaying(channels uint8) func(*Synth) func(from, to int64) {
	return func(synth *Synth) func(from, to int64) {
		// A square of eight samples, stepped by a quarter in each turn.
		ram := &[Namco163RAMSize]uint8{0xFF, 0xFF, 0x7A: 0x40, 0x7C: 256 - 8, 0x7F: (channels-1)<<4 | 15}
		chip := NewNamco163(synth, 40)
		return func(from, to int64) { chip.Run(ram, true, from, to) }
	}
}

func sunsoftPlaying(registers ...uint8) func(*Synth) func(from, to int64) {
	return func(synth *Synth) func(from, to int64) {
		chip := NewSunsoft5B(synth)
		for register, value := range registers {
			chip.Select(uint8(register))
			chip.Write(value)
		}
		return chip.Run
	}
}

func TestCartridgeChipsHaveTheirPitchAndLoudness(t *testing.T) {
	reference, referenceHz := square(253)
	apuPulse := amplitude(reference, referenceHz) / filterGain(referenceHz)
	for name, tc := range map[string]struct {
		start func(*Synth) func(from, to int64)
		// cycles is the wave's period, and decibels is its fundamental against an APU pulse's.
		cycles, decibels float64
	}{
		"VRC6 pulse":         {vrc6Playing(0xA000, 0x7F, 253), 16 * 254, 0},
		"VRC6 quarter pulse": {vrc6Playing(0x9000, 0x3F, 99), 16 * 100, -3},
		"VRC6 sawtooth":      {vrc6Playing(0xB000, 42, 199), 14 * 200, 2},
		"MMC5 pulse": {func(synth *Synth) func(from, to int64) {
			chip := NewMMC5(synth)
			chip.Write(0x5015, 2)
			for i, value := range []uint8{0xBF, 0x8F, 253, 0} { // the sweep must do nothing
				chip.Write(0x5004+uint16(i), value)
			}
			return chip.Run
		}, 16 * 254, 0},
		// 2.4 times a pulse is 7.6 dB, less what the 2 kHz filter and the master volume take.
		"FDS":                          {func(synth *Synth) func(from, to int64) { return fdsPlaying(synth, 1024).Run }, 4096, 7.4},
		"FDS, high and at half volume": {func(synth *Synth) func(from, to int64) { return fdsPlaying(synth, 4000, regFDSMaster, 2).Run }, 1 << 22 / 4000.0, -0.8},
		"Namco 163 alone":              {namcoPlaying(1), 15 * 32, 12},
		"Namco 163, one of four":       {namcoPlaying(4), 4 * 15 * 32, 0},
		"5B tone":                      {sunsoftPlaying(127, 0, 0, 0, 0, 0, 0, 0x3E, 12), 32 * 127, -1.3},
		"5B tone, 9 dB down":           {sunsoftPlaying(127, 0, 0, 0, 0, 0, 0, 0x3E, 9), 32 * 127, -10.3},
		"5B triangle envelope":         {sunsoftPlaying(0, 0, 0, 0, 0, 0, 0, 0x3F, 0x10, 0, 0, 4, 0, 0x0A), 1024 * 4, 1.2},
	} {
		hz := cpuHz / tc.cycles
		if got := decibels(amplitude(recordChip(tc.start), hz) / filterGain(hz) / apuPulse); math.Abs(got-tc.decibels) > 0.5 {
			t.Errorf("%s: %.1f dB at %.0f Hz, want %v", name, got, hz, tc.decibels)
		}
	}
}

func TestMMC5SampleStepsMatchTheAPUs(t *testing.T) {
	chip := NewMMC5(nil)
	chip.Write(0x5011, 127)
	if got, want := -chip.level(), tndLevel(0, 0, 127); got != want {
		t.Errorf("127 is a level of %d, want %d", got, want)
	}
}

func TestALoneNamcoChannelAtFullVolumeKeepsItsShape(t *testing.T) {
	record := func(loudness int32, step uint8) []float64 {
		return recordChip(func(synth *Synth) func(from, to int64) {
			ram := &[Namco163RAMSize]uint8{0xFF, 0xFF, 0x7A: step, 0x7C: 256 - 8, 0x7F: 15}
			chip := NewNamco163(synth, loudness)
			return func(from, to int64) { chip.Run(ram, true, from, to) }
		})
	}
	for _, step := range []uint8{2, 8, 32} { // squares of 117, 466 and 1864 Hz
		quiet := record(10, step)
		for _, loudness := range []int32{40, 67, 87} {
			var both, quietPower, loudPower float64
			for i, loud := range record(loudness, step) {
				both, quietPower, loudPower = both+loud*quiet[i], quietPower+quiet[i]*quiet[i], loudPower+loud*loud
			}
			if distortion := math.Sqrt(1 - both*both/quietPower/loudPower); distortion > 0.02 {
				t.Errorf("step %d at loudness %d: %.1f%% distortion", step, loudness, 100*distortion)
			}
		}
	}
}

func TestSunsoftEnvelopeShapes(t *testing.T) {
	// The level at the start and the end of each of three ramps.
	for shape, want := range map[uint8][6]uint8{
		0x00: {31, 0, 0, 0, 0, 0},
		0x07: {0, 31, 0, 0, 0, 0},
		0x08: {31, 0, 31, 0, 31, 0},
		0x0A: {31, 0, 0, 31, 31, 0},
		0x0B: {31, 0, 31, 31, 31, 31},
		0x0D: {0, 31, 31, 31, 31, 31},
		0x0F: {0, 31, 0, 0, 0, 0},
	} {
		chip := NewSunsoft5B(nil)
		chip.Tick = ymCyclesPerTick
		chip.Select(ymShape)
		chip.Write(shape)
		var got [6]uint8
		for i := range got {
			got[i] = chip.envelope()
			chip.advance(ymCyclesPerTick * [...]int32{31, 1}[i%2])
		}
		if got != want {
			t.Errorf("shape $%X: %v, want %v", shape, got, want)
		}
	}
}
