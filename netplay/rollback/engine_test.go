package rollback

import (
	"testing"

	"pgregory.net/rapid"

	"twoup/emu"
	"twoup/emu/emutest"
)

func runAdmitted(e *Engine, maxPrediction int) (frames int) {
	e.Correct()
	for ; e.CanAdvance(maxPrediction); frames++ {
		e.Advance(emu.Shown)
	}
	return frames
}

func TestGateOpensAHorizonPastTheLastCompleteRow(t *testing.T) {
	for _, maxPrediction := range []int{0, 8} {
		e := New(emutest.NewToy("toy"), 2, 100)
		for range 20 {
			e.Append(0, 1)
			e.Append(EventQueue, 0)
		}
		e.Append(1, 1)
		if got := runAdmitted(e, maxPrediction); got != 1+maxPrediction {
			t.Errorf("maxPrediction %d: ran %d frames", maxPrediction, got)
		}
	}
}

func TestPadsAreGuessedToStayButResetsAreNot(t *testing.T) {
	toy := emutest.NewToy("toy")
	e := New(toy, 1, 0)
	e.Append(0, uint32(emu.ButtonB))
	e.Append(EventQueue, 1)
	runAdmitted(e, 4)
	if toy.Core.Ports[0].Buttons() != emu.ButtonB || toy.Core.Resets != 1 {
		t.Errorf("the console saw %+v", toy.Core)
	}
}

func TestAMouseIsGuessedToStopAndAGunToStay(t *testing.T) {
	toy := emutest.NewToy("toy")
	toy.Config.Controllers = emu.Controllers{Port1: emu.DeviceMouse, Port2: emu.DeviceSuperScope}
	e := New(toy, 2, 0)
	e.Append(0, uint32(emu.PointerPrimary|emu.MoveBy(5, -5)))
	e.Append(1, uint32(emu.PointAt(9, 9)))
	runAdmitted(e, 4)
	if toy.Core.Ports != [emu.MaxSeats]emu.PortInput{emu.PointerPrimary, emu.PointAt(9, 9)} {
		t.Errorf("the console saw %08X", toy.Core.Ports)
	}
}

func TestOnlyAWrongGuessIsReplayedAndOnlyFromItsFrame(t *testing.T) {
	e := New(emutest.NewToy("toy"), 1, 0)
	runAdmitted(e, 8)
	for i, step := range []struct {
		value uint32
		depth int
	}{{0, 0}, {0, 0}, {5, 6}, {5, 0}} {
		e.Append(0, step.value)
		if got := e.Correct(); got != step.depth {
			t.Errorf("the input of frame %d replayed %d frames, want %d", i, got, step.depth)
		}
	}
}

func TestQueueRefusesToOverwriteUnconfirmedInput(t *testing.T) {
	e := New(emutest.NewToy("toy"), 1, 7)
	for e.Append(0, uint32(e.Queue(0).Next())) {
	}
	if queue := e.Queue(0); queue.Next() != 7+History || queue.At(7) != 7 {
		t.Errorf("filled up to frame %d, leaving %d on frame 7", queue.Next(), queue.At(7))
	}
}

// trial is an engine beside a plain run of the true inputs.
type trial struct {
	*Engine
	maxPrediction int
	plain         *emutest.Toy
	truth         map[int]emu.Input
}

func (e *trial) arrive(t *rapid.T, queue int) {
	frame, value := e.Queue(queue).Next(), rapid.IntRange(0, 1).Draw(t, "value")
	row := e.truth[frame]
	if queue == EventQueue {
		row.Events = emu.Events(value)
	} else {
		row.Ports[queue] = emu.PortInput(value << queue)
	}
	e.truth[frame] = row
	if queue == EventQueue {
		e.Append(queue, uint32(row.Events))
	} else {
		e.Append(queue, uint32(row.Ports[queue]))
	}
}

func (e *trial) oneInputArrives(t *rapid.T) {
	e.arrive(t, rapid.SampledFrom(e.UsedQueues()).Draw(t, "queue"))
}

func (e *trial) rowsArrive(t *rapid.T) {
	for range rapid.IntRange(1, 30).Draw(t, "rows") {
		for _, queue := range e.UsedQueues() {
			e.arrive(t, queue)
		}
	}
}

func (e *trial) framesComeDue(t *rapid.T) {
	for range rapid.IntRange(1, 30).Draw(t, "frames") {
		if depth := e.Correct(); depth > e.maxPrediction {
			t.Fatalf("replayed %d frames", depth)
		}
		if e.CanAdvance(e.maxPrediction) {
			e.Advance(emu.Shown)
		}
		for got, ok := e.Confirm(); ok; got, ok = e.Confirm() {
			e.plain.Step(e.truth[got.Frame], emu.Shown)
			if got.Input != e.truth[got.Frame] || got.Digest != e.plain.State().Digest() {
				t.Fatalf("frame %d was confirmed wrongly", got.Frame)
			}
		}
	}
}

func (e *trial) consoleIsBorrowed(t *rapid.T) {
	e.WithConfirmed(func(console emu.Console) {
		if console.State().Digest() != e.plain.State().Digest() {
			t.Fatal("lent a state that is not the confirmed one")
		}
	})
}

func TestConfirmedFramesEqualAPlainRunHoweverInputsArrive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		toy := emutest.NewToy("toy")
		start := rapid.SampledFrom([]int{0, History - 20, 1<<30 - 5000}).Draw(t, "start")
		e := &trial{
			Engine:        New(toy, rapid.IntRange(1, emu.MaxSeats).Draw(t, "seats"), start),
			maxPrediction: rapid.IntRange(0, MaxPrediction).Draw(t, "maxPrediction"),
			plain:         emutest.NewToy("toy"), truth: map[int]emu.Input{},
		}
		t.Repeat(map[string]func(*rapid.T){"input": e.oneInputArrives, "rows": e.rowsArrive, "run": e.framesComeDue, "borrow": e.consoleIsBorrowed})
		e.RewindToConfirmed()
		if toy.Core != e.plain.Core || (e.Confirmed() > start && toy.Picture().Pixels[0] != e.plain.Picture().Pixels[0]) {
			t.Fatal("settled on another state or picture")
		}
	})
}

func TestRollingBackAllocatesNothing(t *testing.T) {
	e := New(emutest.NewToy("toy"), 1, 0)
	allocations := testing.AllocsPerRun(100, func() {
		e.Append(0, e.Prediction(0)^1)
		e.Append(EventQueue, 0)
		runAdmitted(e, 8)
		e.Confirm()
	})
	if allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}
