package session

import (
	"twoup/netplay/match"
	"twoup/netplay/room"
)

// status works out all of a Status that is alike on both sides. Nothing in the
// session ever reads a Status back.
func (l *local) status() Status {
	if !l.room.Equal(&l.publishedRoom) {
		l.publishedRoom = l.room.Clone()
	}
	status := Status{
		Phase: l.phase(), Err: l.err, Self: l.self, Room: l.publishedRoom, Log: l.log.entries,
		SuggestedDelay: l.hostHeartbeat.SuggestedDelay, Slots: l.slots, HighlightedSlot: l.highlightedSlot, Last: l.lastResult,
	}
	for _, m := range l.room.Members {
		status.Links[m.ID] = l.linkInfo(m.ID)
	}
	if l.match.started() || l.match.phase == phaseStreaming {
		l.describeMatch(&status)
	}
	return status
}

func (l *local) phase() Phase {
	switch phase := l.match.phase; {
	case phase == phaseIdle:
		return Waiting
	case phase == phaseBooting || phase == phaseReloading:
		return Loading
	case phase != phaseFinishing && l.match.framesShown == 0 && !l.room.Paused():
		return Loading
	}
	return Playing
}

func (l *local) linkInfo(id room.ID) LinkInfo {
	if id == room.Host {
		return LinkInfo{Buttons: l.hostHeartbeat.Buttons}
	}
	stats := l.hostHeartbeat.Links[id]
	return LinkInfo{RTT: stats.RTT, Jitter: stats.Jitter, Loss: float64(stats.LossPercent) / 100, Path: l.paths[id], Buttons: stats.Buttons}
}

func (l *local) describeMatch(status *Status) {
	running := match.Status{Delay: l.hostHeartbeat.Delay}
	if l.match.started() {
		running = l.match.engine.Status()
	} else {
		running.Frame = l.match.stream.Frame
	}
	status.Match = MatchStatus{
		Frame: running.Frame, Delay: running.Delay, Paused: l.room.Paused(),
		WaitingFor: l.hostHeartbeat.WaitingFor, TimeLeft: l.hostHeartbeat.TimeLeft,
		Rollbacks: running.Rollbacks, MaxRollback: running.MaxRollback, StalledFrames: running.StalledFrames,
	}
	for _, m := range l.room.Members {
		status.Match.WantPause = status.Match.WantPause.With(m.ID, m.WantsPause)
		for seat := range m.Seats.All() {
			status.Links[m.ID].Stalls = max(status.Links[m.ID].Stalls, running.StallsBySeat[seat])
		}
	}
}
