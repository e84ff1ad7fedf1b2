package nesapu

import (
	"math/rand/v2"
	"testing"
)

// fdsPlaying is a square wave at full volume, after some more writes.
func fdsPlaying(synth *Synth, pitch uint16, writes ...uint16) *FDS {
	chip := NewFDS(synth)
	chip.Write(regFDSMaster, fdsWaveWritable)
	for i := range uint16(32) {
		chip.Write(FDSFirstRegister+i, 63)
	}
	writes = append([]uint16{regFDSMaster, 0, regFDSVolume, 0xBF, regFDSPitchLow, pitch, regFDSPitchHigh, pitch >> 8}, writes...)
	for ; len(writes) > 0; writes = writes[2:] {
		chip.Write(writes[0], uint8(writes[1]))
	}
	return chip
}

func TestFDSModulationBendsThePitch(t *testing.T) {
	for _, tc := range []struct{ counter, gain, factor uint16 }{
		{0, 63, 64}, {16, 16, 80}, {1, 1, 66}, {0x7F, 1, 63}, {0x40, 16, 0}, {0x40, 17, 252}, {63, 63, 56},
	} {
		chip := fdsPlaying(NewSynth(1, 1), 100, regFDSModCounter, tc.counter, regFDSModGain, 0x80|tc.gain)
		if chip.advance(fdsCyclesPerTick); chip.Phase != 100*uint32(tc.factor) {
			t.Errorf("counter $%02X at gain %d: a step of %d, want 100 times %d", tc.counter, tc.gain, chip.Phase, tc.factor)
		}
	}
}

func TestFDSModulatorTakesEachEntryTwiceAndWraps(t *testing.T) {
	chip := fdsPlaying(NewSynth(1, 1), 100, regFDSModCounter, 58)
	for _, entry := range [32]uint8{3, 7, 4, 5} {
		chip.Write(regFDSModTable, entry)
	}
	chip.Write(regFDSModPitchHigh, 0x08) // a step in every second tick
	for i, want := range []uint8{62, 0x42, 0x41, 0x40, 0, 0, 0x7C, 0x78, 0x78} {
		if chip.advance(2 * fdsCyclesPerTick); chip.Read(regFDSReadModCounter, 0x40) != want {
			t.Fatalf("after step %d the counter is %d, want $%02X", i+1, chip.ModCounter, want)
		}
	}
}

func TestFDSVolumeFadesAndWaitsForTheWave(t *testing.T) {
	chip := fdsPlaying(NewSynth(1, 1), 64, regFDSEnvelopeSpeed, 9, regFDSVolume, 0xA0)
	chip.advance(2000)
	chip.Write(regFDSVolume, 4) // down by one every 8 * 5 * 10 cycles
	if chip.advance(4000); chip.Read(regFDSReadVolume, 0x40) != 0x40|22 || chip.Gain != 32 {
		t.Errorf("the envelope is at %d and the output at %d, want 22 and 32", chip.Volume.Gain, chip.Gain)
	}
	if chip.Write(regFDSVolume, 0x80); chip.Gain != 0 {
		t.Error("muting waited for the wave")
	}
}

func TestFDSReachesOneStateHoweverItsCyclesAreDivided(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole, divided := fdsPlaying(NewSynth(1, 1), 900), fdsPlaying(NewSynth(1, 1), 900)
	for range 2000 {
		reg, value, cycles := uint16(regFDSVolume-1+random.IntN(12)), uint8(random.Uint32()>>random.IntN(32)), random.Int32N(300)
		whole.Write(reg, value)
		divided.Write(reg, value)
		whole.advance(cycles)
		for range cycles {
			divided.advance(1)
		}
		if whole.fdsState != divided.fdsState {
			t.Fatalf("after $%04X=$%02X:\n%+v, want\n%+v", reg, value, whole.fdsState, divided.fdsState)
		}
	}
}
