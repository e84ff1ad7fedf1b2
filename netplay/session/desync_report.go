package session

import (
	"fmt"
	"time"

	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// desyncReport is a report that waits for the other side's states. The host and
// the guest whose game differed exchange their states, and the host passes that
// guest's on to everybody else.
type desyncReport struct {
	match    wire.MatchID
	engine   *match.Match
	recorder Recorder
	desynced room.ID
	summary  string
	deadline time.Duration
}

// beginDesyncReport is called between stopMatch and closeMatch. It reports
// whether the match ended in a desync, and so has a report on its way.
func (l *local) beginDesyncReport(result Result) bool {
	if result.End != Desync || !l.match.started() {
		return false
	}
	l.writeDesyncReport(nil)
	l.desync = &desyncReport{
		match: l.match.id, engine: l.match.engine, recorder: l.match.recorder, desynced: result.cause.Member,
		summary:  fmt.Sprintf("%s\nStopped after frame %d of match %08x.\n", result.Sentence, result.Frames-1, l.match.id),
		deadline: l.clock.now() + desyncStatesTimeout,
	}
	return true
}

// desyncStates are this computer's states around the present match's latest desync.
func (r *matchRun) desyncStates() *wire.DesyncStates {
	return &wire.DesyncStates{Match: r.id, Data: r.engine.DesyncStates()}
}

// awaitsStates reports whether a report waits for states of this match.
func (l *local) awaitsStates(id wire.MatchID) bool { return l.desync != nil && l.desync.match == id }

// writeDesyncReport writes any waiting report, with the other side's states or without.
func (l *local) writeDesyncReport(theirs *wire.DesyncStates) {
	report := l.desync
	if report == nil {
		return
	}
	l.desync = nil
	path, err := report.recorder.Report(report.summary + report.compare(theirs))
	if l.log.warnIf(err); err == nil {
		l.log.add(desyncReportWritten(path))
	}
}

func (r *desyncReport) compare(theirs *wire.DesyncStates) string {
	if theirs == nil {
		return "The other side's states did not arrive, so they could not be compared.\n"
	}
	differences, err := r.engine.Report(theirs.Data)
	if err != nil {
		return fmt.Sprintf("The states could not be compared: %v.\n", err)
	}
	return differences.String()
}
