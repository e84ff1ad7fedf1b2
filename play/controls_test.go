package play

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"twoup/emu"
	"twoup/emu/emutest"
)

func TestFastForwardAndFrameAdvance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.SetSpeed(4 * NormalSpeed)
		rig.hold(0, 10)
		rig.SetPaused(true)
		rig.AdvanceFrame()
		rig.hold(0, 10)
		if frames := rig.toy().Core.Frames; frames != 1+40+1 || rig.frontend.shown != 1+10+1 {
			t.Errorf("%d frames ran and %d were shown", frames, rig.frontend.shown)
		}
	})
}

func TestSlowMotionSlowsTheSoundWithTheGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.SetSpeed(50)
		rig.hold(0, 20)
		rig.SetPaused(true)
		toy := rig.toy()
		if frames := toy.Core.Frames; frames != 1+1+9 || rig.frontend.sampleRate != toy.Info().SampleRate/2 {
			t.Errorf("%d frames ran, and were played at %d Hz", frames, rig.frontend.sampleRate)
		}
	})
}

func TestRunAheadShowsTheFutureAndChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plain, ahead := startToy(t, tempStore(t)), emutest.NewToy("toy")
		if err := plain.SetRunAhead(2); err != nil {
			t.Fatal(err)
		}
		plain.hold(emu.ButtonA, 5)
		ahead.Step(emu.Input{}, emu.Shown)
		for frame := range 7 {
			if frame == 5 && ahead.Core != plain.toy().Core {
				t.Error("running ahead changed the game")
			}
			ahead.Step(emu.Pads(emu.ButtonA), emu.Shown)
		}
		if plain.frontend.pixel != ahead.Picture().Pixels[0] {
			t.Error("the picture is not that of two frames later")
		}
	})
}

func TestRewindRetracesPlayInSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.KeepHistory(true)
		rig.hold(emu.ButtonA, 21)
		earlier := rig.toy().Core
		rig.hold(emu.ButtonB, 40)
		heard := rig.frontend.heard
		rig.SetRewinding(true)
		if rig.hold(emu.ButtonUp, 20); rig.toy().Core != earlier || rig.frontend.heard != heard {
			t.Errorf("rewound to %+v, want %+v", rig.toy().Core, earlier)
		}
		if rig.hold(0, 100); rig.toy().Core.Frames != 2 {
			t.Errorf("the history ends at frame %d", rig.toy().Core.Frames)
		}
	})
}

type plainMemory struct{}

func (plainMemory) CheckState() error { return nil }
func (plainMemory) Restored()         {}

// Deltas that will not compress make the ring wrap at uneven places.
func TestRewindHistoryForgetsOnlyTheOldest(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	memory := make([]byte, 256)
	state := emu.NewState(plainMemory{}, emu.Memory("ram", emu.PartCPU, memory))
	var history rewinder
	var kept [][]byte
	goBack := func(moments int) {
		for range moments {
			history.back(state)
			if kept = kept[:len(kept)-1]; !bytes.Equal(memory, kept[len(kept)-1]) {
				t.Fatalf("moment %d came back wrong", len(kept))
			}
		}
	}
	for moment := range 3 * maxRewindMoments {
		_, _ = random.Read(memory[:random.Uint64()%256])
		for range max(history.wait, 1) {
			history.record(state, emu.Input{})
		}
		if kept = append(kept, bytes.Clone(memory)); moment%1000 == 999 {
			goBack(300)
		}
	}
	if history.count < maxRewindMoments/4 || history.count == maxRewindMoments {
		t.Errorf("%d moments are kept", history.count)
	}
	goBack(history.count)
}

func TestRewindHoldsAMinuteOfAGameThatChangesEverything(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	memory := make([]byte, 4096)
	state := emu.NewState(plainMemory{}, emu.Memory("ram", emu.PartCPU, memory))
	var history rewinder
	const minute = 3606
	for frame := range uint32(3 * minute) {
		_, _ = random.Read(memory)
		binary.LittleEndian.PutUint32(memory, frame)
		history.record(state, emu.Input{})
	}
	for history.count > 0 {
		history.back(state)
	}
	if kept := 3*minute - binary.LittleEndian.Uint32(memory); kept < minute {
		t.Errorf("the history goes back %d frames", kept)
	}
}

// BenchmarkRewindHistory reports what a minute of a built-in game takes.
func BenchmarkRewindHistory(b *testing.B) {
	for _, source := range BuiltinGames() {
		b.Run(source, func(b *testing.B) {
			game, err := Load(source, LoadOptions{})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				console, _ := game.Boot(emu.Config{}) // Load has booted it
				history := new(rewinder)
				for frame := range 3606 {
					var input emu.Input
					if frame%60 == 0 && frame < 400 {
						input.Ports[0] = emu.PortInput(emu.ButtonStart)
					}
					history.record(console.State(), input)
					console.Step(input, emu.Hidden)
				}
				last := history.at(history.count - 1)
				b.ReportMetric(float64(last.offset+last.size)/1e6, "MB/minute")
				b.ReportMetric(float64(len(history.arena))/1e6, "MB-at-most")
			}
		})
	}
}

func TestReconfigureKeepsTheMoment(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := startToy(t, tempStore(t))
		rig.hold(emu.ButtonStart, 5)
		rig.SetPaused(true)
		before := rig.toy()
		if err := rig.Reconfigure(emu.Config{Machine: emu.Machine{Players: 4}}); err != nil || rig.toy() == before || rig.toy().Core != before.Core {
			t.Errorf("%v: went from %+v to %+v", err, before.Core, rig.toy().Core)
		}
	})
}
