package session

import (
	"fmt"
	"time"

	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// inquest is a desync whose report waits for the other side's states. The host
// and the guest who differed from it swap theirs, and the host passes that
// guest's on to everybody else.
type inquest struct {
	round    *round
	deviant  room.ID
	summary  string
	deadline time.Duration
}

// openInquest is for a round that has stopped, and does nothing unless that was
// for a desync.
func (s *Session) openInquest(result Result) (opened *inquest) {
	if result.End != Desync || s.round.match == nil {
		return nil
	}
	s.closeInquest(nil)
	outcome, _ := s.round.match.Result()
	s.inquest = &inquest{
		round: s.round, deviant: outcome.Desynced, deadline: s.now() + evidencePatience,
		summary: fmt.Sprintf("%s\nStopped after frame %d of match %08x.\n", result.Sentence, result.Frames-1, s.round.id),
	}
	return s.inquest
}

func evidenceOf(r *round) *wire.DesyncStates {
	return &wire.DesyncStates{Match: r.id, Data: r.match.DesyncStates()}
}

// closeInquest writes the report, with the other side's evidence or without.
func (s *Session) closeInquest(theirs *wire.DesyncStates) {
	q := s.inquest
	if q == nil {
		return
	}
	s.inquest = nil
	path, err := q.round.witness.Report(q.summary + compare(q.round.match, theirs))
	if s.warnIf(err); err == nil {
		s.notef("The desync report is in %s", path)
	}
}

func compare(m *match.Match, theirs *wire.DesyncStates) string {
	if theirs == nil {
		return "The other side's states did not arrive, so they could not be compared.\n"
	}
	report, err := m.Report(theirs.Data)
	if err != nil {
		return fmt.Sprintf("The states could not be compared: %v.\n", err)
	}
	return report.String()
}

// investigate starts the host's part in an inquest.
func (h *host) investigate(result Result) {
	if q := h.openInquest(result); q != nil && q.deviant < room.IDLimit && h.visitors[q.deviant] != nil {
		h.visitors[q.deviant].send(evidenceOf(q.round))
	}
}

func (h *host) onEvidence(from *visitor, m *wire.DesyncStates) {
	if q := h.inquest; q == nil || m.Match != q.round.id || from.id != q.deviant {
		return
	}
	for v := range h.guests {
		if v != from && v.part.inMatch() {
			v.send(m)
		}
	}
	h.closeInquest(m)
}

// conclude ends a guest's round, and starts its part in any inquest.
func (g *guest) conclude(result Result) {
	if q := g.openInquest(result); q != nil && q.deviant == g.status.Self && result.Seats != 0 {
		g.host.send(evidenceOf(q.round))
	}
	g.finish(result)
}

func (g *guest) onEvidence(m *wire.DesyncStates) {
	if g.inquest != nil && m.Match == g.inquest.round.id {
		g.closeInquest(m)
	}
}
