package match

import (
	"time"

	"twoup/emu"
	"twoup/netplay/room"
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

// ending decides when the match has ended, and when the others no longer need its packets.
type ending struct {
	*shared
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
	return m.result, true
}

// Finished reports whether every player has reached the last frame with the same
// state. Result may still be waiting for the spectators.
func (m *Match) Finished() bool { return m.result.End == Finished }

// Stop ends the match here and now, as Stopped, Desync or Finished. The other
// peers must be told some other way. A match that has already ended keeps its End.
func (m *Match) Stop(end End) {
	if end == Finished {
		m.runner.runKnown()
		if m.engine.Confirmed() < m.end() {
			end = FellBehind
		}
	}
	m.ending.endWith(end, room.Nobody)
	m.ending.lingerUntil = m.now
}

func (e *ending) endWith(end End, desynced room.ID) {
	if e.ended() {
		return
	}
	e.engine.RewindToConfirmed()
	e.result = Result{End: end, Frames: e.engine.Confirmed(), Digest: e.cfg.Console.State().Digest(), Desynced: desynced}
	e.lingerUntil = e.now + guestLinger
	if e.isHost() {
		e.lingerUntil = e.now + hostLinger
	}
	e.sendToAllNow()
}

// finishIfAgreed ends a match whose last frame every player has sent a matching checksum for.
func (e *ending) finishIfAgreed() {
	if e.engine.Confirmed() < e.end() || (!e.isHost() && !e.hostFinished) {
		return
	}
	for _, p := range e.peers {
		if e.isPlayer(p) && p.agreed < e.end() {
			return
		}
	}
	e.endWith(Finished, room.Nobody)
}
