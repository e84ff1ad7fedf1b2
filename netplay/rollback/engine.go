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
	console emu.Console
	state   *emu.State
	lanes   [Lanes]Lane
	used    []int // the lanes of the seats that exist, and ResetLane

	start, confirmed, head int
	// firstIncorrect is the first frame that was run on a wrong guess, or head.
	firstIncorrect int

	snapshots [kept][]byte    // the state before each frame
	rows      [kept]emu.Input // the input that each frame was run with
}

// Confirmed is a frame that will never be run again.
type Confirmed struct {
	Frame int
	Input emu.Input
	// State is the snapshot after the frame, valid until the engine's next call.
	State  []byte
	Digest emu.Digest
}

// New takes over a console that is about to run the frame start. Pads beyond
// seats stay neutral.
func New(console emu.Console, seats, start int) *Engine {
	e := &Engine{console: console, state: console.State(), start: start, confirmed: start, head: start, firstIncorrect: start}
	for lane := range Lanes {
		e.lanes[lane].first, e.lanes[lane].next = start, start
		if lane < seats || lane == ResetLane {
			e.used = append(e.used, lane)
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

// UsedLanes lists the lanes that a complete row needs.
func (e *Engine) UsedLanes() []int { return e.used }

// Lane gives one lane's inputs so far.
func (e *Engine) Lane(lane int) *Lane { return &e.lanes[lane] }

// Known is the first frame whose row is incomplete.
func (e *Engine) Known() int {
	known := e.lanes[ResetLane].next
	for _, lane := range e.used {
		known = min(known, e.lanes[lane].next)
	}
	return known
}

// Append gives a lane the input of its next frame. It reports false, and does
// nothing, if that would push out an input that is still needed.
func (e *Engine) Append(lane int, value uint16) bool {
	l := &e.lanes[lane]
	frame := l.next
	if frame-e.confirmed >= History {
		return false
	}
	l.values[frame%History] = value
	l.next++
	if frame < e.firstIncorrect && value != LaneOf(e.rows[frame%kept], lane) {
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

// Advance runs the next frame, which Admits must have allowed, after Correct.
func (e *Engine) Advance(visibility emu.Visibility) {
	e.head++
	e.run(visibility)
}

func (e *Engine) run(visibility emu.Visibility) {
	row := e.row(e.firstIncorrect)
	e.rows[e.firstIncorrect%kept] = row
	e.console.Step(row, visibility)
	e.firstIncorrect++
	e.state.Save(e.snapshots[e.firstIncorrect%kept])
}

// row guesses that a pad stays as it was, and that nobody resets.
func (e *Engine) row(frame int) (in emu.Input) {
	for seat := range in.Pads {
		if l := &e.lanes[seat]; frame < l.next {
			in.Pads[seat] = emu.Buttons(l.At(frame))
		} else {
			in.Pads[seat] = emu.Buttons(l.Last())
		}
	}
	resets := &e.lanes[ResetLane]
	in.Reset = frame < resets.next && resets.At(frame) != 0
	return in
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
	return Confirmed{Frame: frame, Input: e.rows[frame%kept], State: after, Digest: e.state.DigestsOf(after).Whole()}, true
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
		e.console.Step(e.rows[frame%kept], emu.Shown)
	}
	e.state.Restore(e.snapshots[e.confirmed%kept])
}
