package match

import (
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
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
		s.WaitingFor, s.WaitingForHost = m.awaited()
	}
	if s.WaitingForHost || slices.Contains(s.WaitingFor[:], true) {
		s.Waited = m.now - m.clock.progressAt
	}
	return s
}

// hostSilence is the gap after which a guest blames the host for all that it
// lacks, since the other guests' inputs come the same way.
const hostSilence = 100 * time.Millisecond

// awaited says who holds the match up.
func (m *Match) awaited() (seats [emu.MaxSeats]bool, host bool) {
	if !m.clock.waiting && !m.clock.held {
		return seats, false
	}
	known := m.engine.Known()
	if !m.isHost() {
		silent := len(m.peers) == 0 || m.now-m.peers[0].link.heardAt > hostSilence
		host = silent || (m.clock.waiting && m.engine.Queue(rollback.EventQueue).Next() == known)
	}
	for seat := range m.cfg.Seats {
		holder := m.schedule.Holder(seat, known)
		p := m.peer(holder)
		switch {
		case holder == m.cfg.Self || holder == room.Nobody || holder.IsViaHost():
		case host:
			seats[seat] = holder == room.Host
		case m.clock.held:
			seats[seat] = m.isHost() && !p.link.measured()
		case known >= m.end():
			seats[seat] = m.isHost() && p.agreed < m.end()
		default:
			seats[seat] = m.engine.Queue(seat).Next() == known
		}
	}
	return seats, host
}

func (m *Match) countStalls(lost int) {
	m.meter.stalls += lost
	seats, _ := m.awaited()
	for seat, awaited := range seats {
		if awaited {
			m.meter.stallsBySeat[seat] += lost
		}
	}
}
