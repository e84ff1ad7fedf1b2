package nesapu

import (
	"math/rand/v2"
	"testing"

	"twoup/emu"
)

const (
	ntscCycles, ntscSeconds = 19_687_500, 11
	frameCycles             = 29_781
)

// rig is an NTSC APU whose CPU does nothing but serve its DMA.
type rig struct {
	*APU
	sample uint8 // every byte of memory
}

func newRig(stepped bool) *rig {
	r := &rig{APU: New(emu.NTSC, NewSynth(ntscCycles, ntscSeconds), stepped)}
	r.write(regFrameCounter, 0x40)
	r.write(RegStatus, 0x0F)
	return r
}

// write writes consecutive registers.
func (r *rig) write(addr uint16, values ...uint8) {
	for i, value := range values {
		r.Write(addr+uint16(i), value, r.now+4)
	}
}

func (r *rig) wait(cycles int64) {
	for end := r.now + cycles; r.now < end; r.RunTo(min(end, r.Deadline())) {
		if r.WantsSample() {
			r.DeliverSample(r.sample, r.now)
		}
	}
	r.Finish(r.now)
}

func TestFrameIRQTiming(t *testing.T) {
	for parity := range int64(2) {
		r := newRig(false)
		r.wait(parity)
		r.write(regFrameCounter, 0)
		wrote, want := r.now, int64(29_831)
		if IsGet(wrote) {
			want++
		}
		for !r.IRQ() {
			r.RunTo(r.Deadline())
		}
		if r.now-wrote != want {
			t.Errorf("IRQ after %d cycles, want %d", r.now-wrote, want)
		}
		first, second := r.ReadStatus(r.now+10), r.ReadStatus(r.now+4)
		if first != statusFrameIRQ || second != 0 || r.IRQ() {
			t.Errorf("status $%02X, then $%02X", first, second)
		}
	}
}

func TestNotesLastTheirLength(t *testing.T) {
	for channel := range uint16(4) {
		r := newRig(false)
		r.write(regPulse1+4*channel+3, 0) // ten half frames
		r.wait(9 * 14_915)
		playing := r.ReadStatus(r.now + 1000)
		if over := r.ReadStatus(r.now + 14_915); playing != 1<<channel || over&0x0F != 0 {
			t.Errorf("channel %d: status $%02X, then $%02X", channel, playing, over)
		}
	}
}

func TestSweepsDifferInTheirCarry(t *testing.T) {
	r := newRig(false)
	r.write(regPulse1, 0x30, sweepEnable|sweepNegate|2, 0x00, 1, 0x30, sweepEnable|sweepNegate|2, 0x00, 1)
	r.wait(15_000)
	if first, second := r.Pulse[0].Period, r.Pulse[1].Period; first != 0xBF || second != 0xC0 {
		t.Errorf("$100 swept to $%X and $%X", first, second)
	}
}

func TestEnvelopeFallsAStepEachQuarterFrame(t *testing.T) {
	r := newRig(false)
	r.write(regNoise, 0x00, 0, 0, 0x08)
	for want := 15; want >= -1; want-- {
		if r.wait(7_460); int(r.Noise.volume()) != max(want, 0) {
			t.Fatalf("volume %d, want %d", r.Noise.volume(), want)
		}
	}
}

func TestNoiseRepeatsAfterItsPeriod(t *testing.T) {
	for short, steps := range map[bool]int32{false: 32_767, true: 93} {
		n := noise{Timer: 4, Shifter: 1, Short: short}
		n.advance(4*(steps-1), &ntscTiming)
		early := n.Shifter
		if n.advance(4, &ntscTiming); early == 1 || n.Shifter != 1 {
			t.Errorf("short %v: $%04X, then $%04X after %d steps", short, early, n.Shifter, steps)
		}
	}
}

func TestSampleRaisesTheLevelThenTheIRQ(t *testing.T) {
	r := newRig(false)
	r.sample = 0xFF
	r.write(regDMC, 0x8F, 10, 0, 0) // one byte
	r.write(RegStatus, statusDMC)
	r.wait(5_000)
	if status := r.ReadStatus(r.now + 1); r.DMC.Level != 10+8*2 || status != statusDMCIRQ || !r.IRQ() {
		t.Errorf("level %d and status $%02X", r.DMC.Level, status)
	}
}

func TestHiddenShownAndSteppedAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	stepped, shown, hidden := newRig(true), newRig(false), newRig(false)
	for round := range 600 {
		addr, value := regPulse1+uint16(random.IntN(0x18)), uint8(random.Uint32())
		cycles := int64(random.IntN([]int{4, 300, 9_000}[random.IntN(3)]))
		for _, r := range []*rig{stepped, shown, hidden} {
			r.sample = value
			r.synth.BeginFrame(r.now, r != hidden)
			r.write(addr, value)
			r.wait(cycles)
			r.synth.EndFrame(r.now)
		}
		if shown.state != stepped.state || hidden.state != stepped.state {
			t.Fatalf("round %d:\n%+v stepped\n%+v shown\n%+v hidden", round, stepped.state, shown.state, hidden.state)
		}
	}
}
