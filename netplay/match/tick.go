package match

import (
	"time"

	"twoup/emu"
)

// Output is a frame to show and hear. It is valid until the match's next call.
type Output struct {
	Frame   int
	Picture emu.Picture
	Sound   []int16
}

// NextDeadline is when Tick should next be called. It may have passed, and any
// other call may move it.
func (m *Match) NextDeadline() time.Duration {
	deadline := m.runner.frameDeadline()
	for _, p := range m.peers {
		if m.sender.sendsTo(p) {
			deadline = min(deadline, m.sender.sendDeadline(p))
		}
	}
	return deadline
}

// Tick does whatever is due, and shows a frame if one is. No frame is ever
// shown twice.
func (m *Match) Tick(now time.Duration) (out Output, shown bool) {
	m.setTime(now)
	m.meter.steps = 0
	if now >= m.runner.frameDeadline() {
		if m.ended() {
			m.clock.due = now + m.period
		} else {
			out, shown = m.runner.runDue()
		}
	}
	if !m.ended() {
		m.verifier.checkPeers()
	}
	m.sender.flush()
	// A match that has just ended has rewound to its last confirmed frame, so a
	// predicted frame must not be shown.
	return out, shown && (!m.ended() || out.Frame == m.engine.Confirmed()-1)
}
