package match

import (
	"time"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// End is how a match ended. The zero End means that it has not.
type End uint8

// The ways in which a match ends.
const (
	// Finished means that every player reached the last frame with the same state.
	Finished End = iota + 1
	// Desync means that two peers' games differed.
	Desync
	// FellBehind means that the match finished before this peer had all of it.
	FellBehind
	// Stopped means that Stop cut the match short.
	Stopped
)

// How long a match that has ended goes on sending packets to peers that have not
// answered. The host's time is longer, because a spectator may still need its inputs.
const (
	hostLinger  = 6 * time.Second
	guestLinger = time.Second
)

// Result is how a match ended.
type Result struct {
	End End
	// Frames is the first frame that was not confirmed, and Digest is of the
	// state before it.
	Frames int
	Digest emu.Digest
	// Desynced is the guest whose game differed from the host's, after a Desync.
	Desynced room.ID
}

type ending struct {
	result Result
	// The match is over at lingerUntil, if the others have not answered by then.
	lingerUntil time.Duration
	// hostFinished says, on a guest, that all the players have agreed.
	hostFinished bool
}

// Result says how the match ended, once it is over: until then the others may
// need its packets. The console is left after the last confirmed frame, with
// that frame's picture.
func (m *Match) Result() (result Result, over bool) {
	if !m.ended() {
		return Result{}, false
	}
	if m.now < m.ending.lingerUntil {
		for _, p := range m.peers {
			if !p.ended || (!m.isHost() && !p.heardEnd) {
				return Result{}, false
			}
		}
	}
	return m.ending.result, true
}

// Finished reports whether every player has reached the last frame with the same
// state. Result may still be waiting for the spectators.
func (m *Match) Finished() bool { return m.ending.result.End == Finished }

// Stop ends the match here and now, as Stopped, Desync or Finished. The other
// peers must be told some other way. A match that has already ended keeps its End.
func (m *Match) Stop(end End) {
	if end == Finished {
		m.runKnown()
		if m.engine.Confirmed() < m.end() {
			end = FellBehind
		}
	}
	m.endWith(end, room.Nobody)
	m.ending.lingerUntil = m.now
}

// runKnown runs and confirms every frame whose input is already here.
func (m *Match) runKnown() {
	if !m.ended() {
		m.correct()
	}
	for !m.ended() && m.engine.CanAdvance(0) {
		m.engine.Advance(emu.Hidden)
		m.confirm()
	}
}

func (m *Match) ended() bool { return m.ending.result.End != 0 }

func (m *Match) endWith(end End, desynced room.ID) {
	if m.ended() {
		return
	}
	m.engine.RewindToConfirmed()
	m.ending.result = Result{End: end, Frames: m.engine.Confirmed(), Digest: m.cfg.Console.State().Digest(), Desynced: desynced}
	m.ending.lingerUntil = m.now + guestLinger
	if m.isHost() {
		m.ending.lingerUntil = m.now + hostLinger
	}
	m.sendToAllNow()
}

// finishIfAgreed ends a match whose last frame every player has sent a matching checksum for.
func (m *Match) finishIfAgreed() {
	if m.engine.Confirmed() < m.end() || (!m.isHost() && !m.ending.hostFinished) {
		return
	}
	for _, p := range m.peers {
		if m.isPlayer(p) && p.agreed < m.end() {
			return
		}
	}
	m.endWith(Finished, room.Nobody)
}

func (m *Match) phase() wire.Phase {
	switch {
	case m.ending.result.End == Finished:
		return wire.Finished
	case m.ending.result.End == Desync:
		return wire.Desynced
	case m.clock.held:
		return wire.Holding
	default:
		return wire.Running
	}
}

func (m *Match) takePhase(p *peer, packet *wire.Packet) {
	if packet.Phase < wire.Finished {
		return
	}
	p.urgent = p.urgent || !p.ended
	p.ended, p.heardEnd = true, p.heardEnd || packet.HeardEnd
	switch {
	case m.ended() || m.peer(p.id) == nil:
	case packet.Phase == wire.Finished:
		m.ending.hostFinished = !m.isHost()
	case m.isHost():
		m.onDesync(p)
	default:
		m.followHostsDesync(p, packet.DesyncedPeer)
	}
}

func (m *Match) followHostsDesync(host *peer, desynced room.ID) {
	// The report needs the bad frame, whose input has come by now.
	m.runKnown()
	switch {
	case m.ended():
	case desynced == m.cfg.Self:
		m.onDesync(host)
	default:
		// We may have agreed with the host well beyond the bad frame.
		m.keepDesyncStates(0)
		m.endWith(Desync, desynced)
	}
}
