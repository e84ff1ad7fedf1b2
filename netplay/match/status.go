package match

import (
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/wire"
)

// Status is how a match stands on one peer.
type Status struct {
	// Frame is the next to run, and Confirmed the first that is not final.
	Frame, Confirmed int
	// End is the first frame that will not be played. In an open match it is months away.
	End     int
	Delay   int
	Seating wire.Seating
	// Held says that the match has yet to start, or is in a pause.
	Held bool

	// WaitingFor marks the seats whose players hold the match up, and
	// WaitingForHost says that the host does. Waited is for how long.
	WaitingFor     [emu.MaxSeats]bool
	WaitingForHost bool
	Waited         time.Duration

	// Rollbacks counts corrections, and MaxRollback is the deepest, in frames.
	Rollbacks, MaxRollback int
	// StalledFrames counts the frames' worth of time lost to waiting, and
	// StallsBySeat those for which each seat was waited for.
	StalledFrames int
	StallsBySeat  [emu.MaxSeats]int
}

// Status is as of the last Tick or Receive.
func (m *Match) Status() Status {
	s := Status{
		Frame: m.engine.Head(), Confirmed: m.engine.Confirmed(), End: m.end(), Delay: m.delay, Seating: m.seating, Held: m.clock.held,
		Rollbacks: m.meter.rollbacks, MaxRollback: m.meter.maxRollback,
		StalledFrames: m.meter.stalls, StallsBySeat: m.meter.stallsBySeat,
	}
	if !m.ended() {
		s.WaitingFor, s.WaitingForHost = m.clock.awaited()
	}
	if s.WaitingForHost || slices.Contains(s.WaitingFor[:], true) {
		s.Waited = m.now - m.clock.progressAt
	}
	return s
}
