package session

import (
	"errors"

	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// requestEnd is the host's player's order to return to the waiting room.
func (c *matchControl) requestEnd() error {
	switch run := &c.local.match; {
	case !run.active():
		return errNoMatch
	case run.live():
		c.nextState = nil
		c.finish()
	default:
		c.endAsStopped()
	}
	return nil
}

// finish names a last frame, so that everyone who can reach it stops in the same state.
func (c *matchControl) finish() {
	if run := &c.local.match; run.phase != phaseFinishing {
		run.enter(phaseFinishing)
		run.engine.Host.Finish()
		c.deadline = c.local.clock.now() + finishTimeout
	}
}

func (c *matchControl) checkFinishTimeout() {
	if c.local.match.phase == phaseFinishing && c.local.clock.now() >= c.deadline {
		c.endAsStopped()
	}
}

// reloadOncePlayersHaveFinished starts the match that replaces a finishing one. The
// spectators would take their time over frames that the load then discards.
func (c *matchControl) reloadOncePlayersHaveFinished() {
	if c.local.match.phase == phaseFinishing && c.nextState != nil && c.local.match.engine.Finished() {
		c.end(ending{end: Finished, cause: wire.Event{Kind: wire.MatchFinished}})
	}
}

func (c *matchControl) endAsStopped() {
	c.end(ending{end: Stopped, cause: c.local.event(wire.MatchStopped, room.Host)})
}

func (c *matchControl) onEnded(why ending) { c.end(why) }

func (c *matchControl) leave() {
	c.nextState = nil
	c.end(ending{end: Left, cause: c.local.event(wire.Left, room.Host)})
}

// end is the one way in which the host's match ends, for everyone.
func (c *matchControl) end(why ending) {
	l := c.local
	neverStarted := l.match.phase == phaseBooting
	result := l.stopMatch(why)
	reloading := !neverStarted && c.nextState != nil && (result.End == Finished || result.End == Stopped)
	c.lastEnd = wire.MatchEnd{
		Match: l.match.id, End: string(result.End), Cause: result.cause,
		Frames: uint32(result.Frames), Digest: result.Digest, Reloading: reloading,
	}
	if !reloading && result.End != Left {
		c.streams.sendLastPicture()
	}
	for g := range c.guests.all {
		// When the host leaves, the guests learn of it from the room's closing.
		if result.End != Left {
			c.guests.send(g, &c.lastEnd)
		}
	}
	if reloading {
		l.reloadMatch(result)
		c.boot()
		return
	}
	if l.beginDesyncReport(result) {
		if g := c.guests.find(result.cause.Member); g != nil {
			c.guests.send(g, l.match.desyncStates())
		}
	}
	played := l.match.group
	if l.match.started() {
		c.lastConsole, c.lastNote = l.match.console, played.note()
	}
	l.closeMatch(result)
	l.room.EndMatch()
	// After a start that failed, the next match starts from the same state.
	if !neverStarted || c.nextState == nil || l.room.Continue() != nil {
		c.nextState = nil
	}
	c.chooser.onMatchEnded(played)
}

// missedEnd is the message for a guest that comes back with a match that it is no longer in.
func (c *matchControl) missedEnd(g *guestConn, id wire.MatchID) *wire.MatchEnd {
	if id == c.lastEnd.Match {
		return &c.lastEnd
	}
	// If the match has gone on without the guest, a snapshot will bring it back in.
	rejoins := c.local.match.is(id) && g.state != guestExcluded
	return &wire.MatchEnd{Match: id, End: string(Dropped), Cause: wire.Event{Kind: wire.MatchMissed}, Reloading: rejoins}
}

func (c *matchControl) onLeaveMatch(g *guestConn, m *wire.LeaveMatch) {
	if !c.local.match.is(m.Match) || !g.state.inMatch() {
		return
	}
	switch End(m.End) {
	case Desync:
		c.onDesync(g)
	case BootFailed:
		c.exclude(g, BootFailed, wire.BootFailed)
	case Crashed:
		c.exclude(g, PeerLeft, wire.Crashed)
	default:
		c.exclude(g, PeerLeft, wire.LeftMatch)
	}
}

func (c *matchControl) onPeerDropped(id room.ID, why error) {
	switch g := c.guests.find(id); {
	case g == nil:
	case errors.Is(why, match.ErrDesync):
		c.onDesync(g)
	default:
		// A guest acts on the first MatchEnd that it gets, so this one reads Dropped
		// to the guest, while exclude may end the others' match as PeerLeft.
		c.guests.send(g, &wire.MatchEnd{Match: c.local.match.id, End: string(Dropped), Cause: c.local.event(wire.FellBehind, id)})
		c.exclude(g, PeerLeft, wire.FellBehind)
	}
}

// onDesync stops everyone for a player's desync, and a spectator for its own.
func (c *matchControl) onDesync(g *guestConn) {
	run := &c.local.match
	if run.started() && g.state != guestStreamed && seatsOf(run.engine.Status().Seating, g.id) != 0 {
		c.end(ending{end: Desync, cause: c.local.event(wire.Desync, g.id)})
		return
	}
	c.exclude(g, Desync, wire.Desync)
	// Packing states costs the players time, so spectators get them once a match.
	if run.live() && !c.sentSpectatorStates {
		c.sentSpectatorStates = true
		c.guests.send(g, run.desyncStates())
	}
}

// onDesyncStates passes the states of the guest who differed on to the others who ran the game.
func (c *matchControl) onDesyncStates(from *guestConn, m *wire.DesyncStates) {
	if !c.local.awaitsStates(m.Match) || from.id != c.local.desync.desynced {
		return
	}
	for g := range c.guests.all {
		if g != from && g.state.inMatch() && g.state != guestStreamed {
			c.guests.send(g, m)
		}
	}
	c.local.writeDesyncReport(m)
}

// exclude takes a guest out of the match, but not out of the room.
func (c *matchControl) exclude(g *guestConn, end End, cause wire.EventKind) {
	why := ending{end: end, cause: c.local.event(cause, g.id)}
	c.guests.send(g, &wire.MatchEnd{Match: c.local.match.id, End: string(end), Cause: why.cause})
	if !c.goOnWithout(g, why) {
		c.guests.announce(why.cause)
	}
}

// goOnWithout takes a guest out of any match. If the match cannot go on, it ends
// the match with why, and reports that.
func (c *matchControl) goOnWithout(g *guestConn, why ending) (endedMatch bool) {
	run := &c.local.match
	if !run.active() || !g.state.inMatch() {
		return false
	}
	// Nobody waits for a streamed player, so its lost link is no reason to stop either.
	lostStream := g.state == guestStreamed && why.end == PeerLost
	g.state = guestExcluded
	seatsPlayed := 0
	for _, holder := range c.guests.seating() {
		if holder != room.Nobody {
			seatsPlayed++
		}
	}
	if !lostStream && c.guests.seated(g) && (run.phase == phaseBooting || seatsPlayed < room.MinSeats) {
		c.end(why)
		return true
	}
	if run.started() {
		run.engine.Host.Remove(g.id)
	}
	return false
}
