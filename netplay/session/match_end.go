package session

import (
	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// The steps of ending a match that the host and a guest both take: stopMatch,
// and then closeMatch or reloadMatch.

// ending is why a match ends.
type ending struct {
	end End
	// cause is what the other computers are told.
	cause wire.Event
	// err, unless nil, is what this computer's player is told instead. It may name
	// the player's files, so it never crosses the wire.
	err error
}

// endingOf explains an end that the match came to by itself.
func (l *local) endingOf(result match.Result) ending {
	switch result.End {
	case match.Desync:
		return ending{end: Desync, cause: l.event(wire.Desync, result.Desynced)}
	case match.FellBehind:
		return ending{end: FellBehind, cause: l.event(wire.FellBehind, l.self)}
	}
	return ending{end: Finished, cause: wire.Event{Kind: wire.MatchFinished}}
}

func (l *local) crashEnding() ending {
	return ending{end: Crashed, cause: l.event(wire.Crashed, l.self), err: l.match.crash}
}

// stopMatch stops the console at its last confirmed frame, and says how the match
// went. If the match had already ended by itself, that ending replaces why.
func (l *local) stopMatch(why ending) Result {
	run := &l.match
	result := Result{Number: run.number, SeatCount: l.room.Settings.Seats, Link: l.slowestLink()}
	if me := l.room.Member(l.self); me != nil {
		result.Seats = me.Seats
	}
	if run.started() {
		run.stop(why.end)
	}
	switch {
	case run.phase == phaseCrashed:
		why = l.crashEnding()
	case run.phase == phaseStreaming:
		result.Frames, result.Took = run.stream.Frame+1, run.lastShown-run.firstShown
		result.Stream = run.stream.finish(result.Took)
	case run.started():
		outcome, _ := run.engine.Result()
		// Another computer's word of a desync counts even if our own match saw none.
		if own := l.endingOf(outcome); outcome.End != match.Stopped && own.end != why.end && why.end != Desync {
			why = own
		}
		status := run.engine.Status()
		result.Seats = seatsOf(status.Seating, l.self)
		result.Frames, result.Digest, result.Took = outcome.Frames, outcome.Digest, run.lastShown-run.firstShown
		result.Rollbacks, result.MaxRollback = status.Rollbacks, status.MaxRollback
		result.StalledFrames, result.StallsBySeat = status.StalledFrames, status.StallsBySeat
	}
	return l.explained(result, why)
}

func (l *local) explained(result Result, why ending) Result {
	result.End, result.cause, result.Sentence = why.end, why.cause, l.words().ending(why)
	return result
}

// slowestLink is a guest's link to the host, or the host's slowest to a player.
func (l *local) slowestLink() (slowest LinkInfo) {
	for _, m := range l.room.Members {
		ours := m.ID == l.self || l.self == room.Host && m.Seats != 0
		if link := l.linkInfo(m.ID); ours && link.RTT >= slowest.RTT {
			slowest = link
		}
	}
	return slowest
}

// closeMatch returns to the waiting room from a stopped match, and tells the player.
func (l *local) closeMatch(result Result) {
	last := l.closeRecorder(result)
	l.match.enter(phaseIdle)
	l.lastResult = &result
	l.log.add(LogEntry{Kind: Announcement, Text: result.Sentence})
	if l.player.OnResult != nil {
		l.player.OnResult(result, last)
	}
}

// reloadMatch closes a stopped match that another replaces at once. To the player
// it is all one match, so no result is given.
func (l *local) reloadMatch(result Result) {
	l.closeRecorder(result)
	l.match.enter(phaseReloading)
}

// closeRecorder gives the console at its last confirmed frame, if there is one.
func (l *local) closeRecorder(result Result) (last emu.Console) {
	if l.match.started() {
		last = l.match.console
	}
	if l.match.recorder != nil {
		l.match.recorder.Ended(result, last)
	}
	return last
}
