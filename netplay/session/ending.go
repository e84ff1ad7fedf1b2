package session

import (
	"cmp"
	"fmt"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/room"
)

// stop ends the round's match, and says how it went. If the match had already
// ended by itself, that is the ending.
func (s *Session) stop(end End, sentence string) Result {
	r := s.round
	result := Result{Number: r.number, End: end, Sentence: sentence, Link: s.slowestLink()}
	if me := s.room.Member(s.status.Self); me != nil {
		result.Seats = me.Seats
	}
	if r.match == nil {
		return result
	}
	r.match.Stop(cmp.Or(map[End]match.End{Finished: match.Finished, Desync: match.Desync}[end], match.Stopped))
	outcome, _ := r.match.Result()
	if own := endOf(outcome); own != Stopped && own != end && end != Desync {
		result.End, result.Sentence = own, s.explain(outcome)
	}
	status := r.match.Status()
	result.Seats = seatsOf(status.Seating, s.status.Self)
	result.Frames, result.Digest, result.Took = outcome.Frames, outcome.Digest, r.lastShown-r.firstShown
	result.Rollbacks, result.MaxRollback, result.StalledFrames = status.Rollbacks, status.MaxRollback, status.StalledFrames
	result.StallsBySeat = status.StallsBySeat
	return result
}

func endOf(outcome match.Result) End {
	return [...]End{match.Finished: Finished, match.Desync: Desync, match.FellBehind: FellBehind, match.Stopped: Stopped}[outcome.End]
}

// explain is the sentence for an ending that the match came to by itself.
func (s *Session) explain(outcome match.Result) string {
	switch outcome.End {
	case match.Desync:
		return s.explainDesync(outcome.Desynced)
	case match.FellBehind:
		return "The match finished before all of it had reached this computer."
	}
	return "The match is over."
}

func (s *Session) explainDesync(id room.ID) string {
	return fmt.Sprintf("The game on %s's computer no longer matches the host's, so it was stopped.", s.nameOf(id))
}

func (s *Session) slowestLink() (slowest LinkInfo) {
	for _, m := range s.room.Members {
		ours := m.ID == s.status.Self || s.status.Self == room.Host && m.Seats != 0
		if link := s.status.Links[m.ID]; ours && link.RTT >= slowest.RTT {
			slowest = link
		}
	}
	return slowest
}

// closeRound tells the round's witness how it ended, and gives the console at
// its last confirmed frame, if there is one.
func (s *Session) closeRound(result Result) (last emu.Console) {
	r := s.round
	s.round = nil
	if r.match != nil {
		last = r.console
	}
	if r.witness != nil {
		r.witness.Ended(result, last)
	}
	return last
}

// finish ends the round, and tells the player.
func (s *Session) finish(result Result) {
	last := s.closeRound(result)
	s.status.Last = &result
	s.log(Announcement, "", result.Sentence)
	if s.player.OnResult != nil {
		s.player.OnResult(result, last)
	}
}

// crash is for a panic during a round, whose console is then of no use.
func (s *Session) crash(err error) {
	if s.round == nil {
		s.fail(err)
		return
	}
	s.round.match = nil
	s.side.onCrash(err)
}
