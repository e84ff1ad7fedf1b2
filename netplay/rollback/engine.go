// Package rollback runs a console ahead of its inputs. It guesses the missing
// ones, keeps a snapshot of every recent frame, and when a guess proves wrong
// goes back and replays, hidden. It knows nothing of peers, packets or time,
// and allocates nothing after New.
package rollback

import "twoup/emu"

const (
	// MaxPrediction is the most frames that may be run on guesses.
	MaxPrediction = 12

	// kept is the number of snapshots. Rolling back needs only MaxPrediction of
	// them; the rest let a desync be examined a round trip after it happened.
	kept = 64
)

// Engine drives one console. It is not safe for concurrent use.
//
// Frames before Confirmed are final. Those from there up to Head have been
// run, perhaps on guesses.
type Engine struct {
	console     emu.Console
	state       *emu.State
	controllers emu.Controllers
	queues      [QueueCount]InputQueue
	used        []int // the queues of the seats that exist, and EventQueue

	start, confirmed, head int
	// firstIncorrect is the first frame that was run on a wrong guess, or head.
	firstIncorrect int

	snapshots [kept][]byte // the state before each frame
	rows      [kept]row    // the input that each frame was run with
}

// Confirmed is a frame that will never be run again.
type Confirmed struct {
	Frame int
	Input emu.Input
	// State is the snapshot after the frame, valid until the engine's next call.
	State  []byte
	Digest emu.Digest
}

// New takes over a console that is about to run the frame start. Ports beyond
// seats stay neutral.
func New(console emu.Console, seats, start int) *Engine {
	e := &Engine{console: console, state: console.State(), controllers: console.Machine().Controllers, start: start, confirmed: start, head: start, firstIncorrect: start}
	for queue := range QueueCount {
		e.queues[queue].first, e.queues[queue].next = start, start
		if queue < seats || queue == EventQueue {
			e.used = append(e.used, queue)
		}
	}
	for i := range e.snapshots {
		e.snapshots[i] = e.state.Save(nil)
	}
	return e
}

// Head is the next frame to run.
func (e *Engine) Head() int { return e.head }

// Confirmed is the first frame that is not final.
func (e *Engine) Confirmed() int { return e.confirmed }

// UsedQueues lists the queues that a complete row needs.
func (e *Engine) UsedQueues() []int { return e.used }

// Queue gives one queue's inputs so far.
func (e *Engine) Queue(queue int) *InputQueue { return &e.queues[queue] }

// Known is the first frame whose row is incomplete.
func (e *Engine) Known() int {
	known := e.queues[EventQueue].next
	for _, queue := range e.used {
		known = min(known, e.queues[queue].next)
	}
	return known
}

// Append gives a queue the input of its next frame. It reports false, and does
// nothing, if that would push out an input that is still needed.
func (e *Engine) Append(queue int, value uint32) bool {
	q := &e.queues[queue]
	frame := q.next
	if frame-e.confirmed >= History {
		return false
	}
	q.values[frame%History] = value
	q.next++
	if frame < e.firstIncorrect && value != e.rows[frame%kept][queue] {
		e.firstIncorrect = frame
	}
	return true
}

// CanAdvance reports whether the next frame may run with no more than
// maxPrediction frames resting on guesses. 0 is lockstep.
func (e *Engine) CanAdvance(maxPrediction int) bool {
	return e.head < e.Known()+min(maxPrediction, MaxPrediction)
}

// Correct replays every frame since the first wrong guess, and says how many
// there were.
func (e *Engine) Correct() (depth int) {
	depth = e.head - e.firstIncorrect
	if depth > 0 {
		e.state.Restore(e.snapshots[e.firstIncorrect%kept])
	}
	for e.firstIncorrect < e.head {
		e.run(emu.Hidden)
	}
	return depth
}

// Advance runs the next frame, which CanAdvance must have allowed, after Correct.
func (e *Engine) Advance(visibility emu.Visibility) {
	e.head++
	e.run(visibility)
}

func (e *Engine) run(visibility emu.Visibility) {
	row := &e.rows[e.firstIncorrect%kept]
	for _, queue := range e.used {
		row[queue] = e.value(queue, e.firstIncorrect)
	}
	e.console.Step(row.input(), visibility)
	e.firstIncorrect++
	e.state.Save(e.snapshots[e.firstIncorrect%kept])
}

// value is a queue's input for a frame, or the prediction if that has not arrived.
func (e *Engine) value(queue, frame int) uint32 {
	if q := &e.queues[queue]; frame < q.next {
		return q.At(frame)
	}
	return e.Prediction(queue)
}

// Prediction is the value that a queue is taken to have in the frames that are not
// known. A seat's device makes it from the newest input; an event is never expected.
func (e *Engine) Prediction(queue int) uint32 {
	q := &e.queues[queue]
	switch {
	case q.next == q.first:
		return 0
	case queue == EventQueue:
		return q.At(q.next-1) &^ eventBits
	}
	return uint32(e.controllers.Device(queue).Predict(emu.PortInput(q.At(q.next - 1))))
}

// Confirm makes the next frame final, if it has been run on its true input.
// Call it until it reports false after every Advance.
func (e *Engine) Confirm() (Confirmed, bool) {
	frame := e.confirmed
	if frame >= min(e.firstIncorrect, e.Known()) {
		return Confirmed{}, false
	}
	e.confirmed++
	after := e.snapshots[e.confirmed%kept]
	return Confirmed{Frame: frame, Input: e.rows[frame%kept].input(), State: after, Digest: e.state.DigestsOf(after).Whole()}, true
}

// Oldest is the first frame that still has a Snapshot.
func (e *Engine) Oldest() int { return max(e.start, e.head-kept+1) }

// Snapshot is the final state before a frame from Oldest to Confirmed. It is
// valid until the next Advance.
func (e *Engine) Snapshot(frame int) []byte { return e.snapshots[frame%kept] }

// WithConfirmed lends out the console as it was after the last final frame.
func (e *Engine) WithConfirmed(use func(emu.Console)) {
	if e.confirmed < e.head {
		e.state.Restore(e.snapshots[e.confirmed%kept])
		defer e.state.Restore(e.snapshots[e.head%kept])
	}
	use(e.console)
}

// RewindToConfirmed leaves the console after the last final frame, with that frame's
// picture. Afterwards the engine can only be read.
func (e *Engine) RewindToConfirmed() {
	// An interlaced picture is woven from two frames.
	from := max(e.start, e.confirmed-2)
	e.state.Restore(e.snapshots[from%kept])
	for frame := from; frame < e.confirmed; frame++ {
		e.console.Step(e.rows[frame%kept].input(), emu.Shown)
	}
	e.state.Restore(e.snapshots[e.confirmed%kept])
}
