package session

import (
	"errors"
	"fmt"

	"twoup/emu/plaintext"
	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// awaitsReturn reports whether the running match keeps a place for a guest
// whose link fails.
func (h *host) awaitsReturn(v *visitor) bool { return h.round.live() && v.part.inMatch() }

// advance takes the next step towards a match, or in one.
func (h *host) advance() {
	if h.round == nil {
		if h.player.Bot {
			h.setReady(h.room.FreeSeats() == 0)
		}
		if !h.linksMeasured() || !h.room.StartMatch() {
			return
		}
		h.beginMatch()
	}
	if h.round != nil && h.round.match == nil {
		h.passBarrier()
	}
	if h.round.live() && h.plan.finishDeadline == 0 {
		h.admitLatecomers()
		h.round.match.Reseat(h.seating())
		if onBreak := h.room.Paused(); onBreak != h.round.onBreak {
			h.round.onBreak = onBreak
			h.round.match.SetPaused(onBreak)
		}
	}
}

// seating is the room's, less the players who are not in the match.
func (h *host) seating() (seating wire.Seating) {
	for _, m := range h.room.Members {
		if v := h.visitors[m.ID]; m.ID == room.Host || v != nil && v.part.inMatch() {
			for seat := range m.Seats.All() {
				seating[seat] = m.ID
			}
		}
	}
	return seating
}

func (h *host) sendTo(to room.ID, packet []byte) {
	if v := h.visitors[to]; v != nil {
		v.sendMatchPacket(packet)
	}
}

// watchMatch names the players who hold the match up, and drops them when
// their time has run out.
func (h *host) watchMatch() {
	view, stuck := &h.status.Match, h.plan.stuck
	view.WaitingFor, view.TimeLeft, h.plan.stuck = 0, 0, 0
	if !h.round.live() {
		return
	}
	if h.plan.finishDeadline != 0 && h.now() >= h.plan.finishDeadline {
		h.conclude(Stopped, "The host stopped the match.")
		return
	}
	if h.round.onBreak && (!h.player.Bot || stuck < maxPatience) {
		// People walk away during a break, and their computers go to sleep. The
		// time for a silent player to come back starts when the break ends.
		h.plan.extension = max(h.plan.extension, stuck)
	}
	status, limit := h.round.match.Status(), DisconnectTimeout+h.plan.extension
	for v := range h.guests {
		if !h.awaitsReturn(v) {
			continue
		}
		stuck, seats := v.silence(), seatsOf(status.Seating, v.id)
		for seat := range seats.All() {
			if status.WaitingFor[seat] {
				stuck = max(stuck, min(status.Waited, h.now()-h.resumedAt))
			}
		}
		if stuck >= limit {
			h.dismissSilent(v)
		} else if seats != 0 && stuck >= noticeable {
			view.WaitingFor, h.plan.stuck = view.WaitingFor.With(v.id, true), max(h.plan.stuck, stuck)
		}
	}
	if view.WaitingFor == 0 {
		h.plan.extension = 0
	} else {
		view.TimeLeft = limit - h.plan.stuck
	}
}

func (h *host) onQuit(v *visitor, m *wire.LeaveMatch) {
	if h.round == nil || m.Match != h.round.id || !v.part.inMatch() {
		return
	}
	name := h.nameOf(v.id)
	switch End(m.End) {
	case Desync:
		h.onDesync(v)
	case BootFailed:
		h.exclude(v, BootFailed, name+" could not load the game.")
	case Crashed:
		h.exclude(v, PeerLeft, name+"'s emulator failed.")
	default:
		h.exclude(v, PeerLeft, name+" dropped out of the match.")
	}
}

func (h *host) onDropped(id room.ID, why error) {
	switch v := h.visitors[id]; {
	case v == nil:
	case errors.Is(why, match.ErrDesync):
		h.onDesync(v)
	default:
		sentence := fmt.Sprintf("%s was dropped from the match: %v.", h.nameOf(id), why)
		// It goes by the first ending that it is told, and the others by the second.
		v.send(&wire.MatchEnd{Match: h.round.id, End: string(Dropped), Sentence: sentence})
		h.exclude(v, PeerLeft, sentence)
	}
}

// onDesync stops everyone for a player's desync, and a spectator for its own.
func (h *host) onDesync(v *visitor) {
	if h.round.match != nil && seatsOf(h.round.match.Status().Seating, v.id) != 0 {
		h.conclude(Desync, h.explainDesync(v.id))
		return
	}
	h.exclude(v, Desync, h.explainDesync(v.id))
	// Packing states costs the players time, so spectators get them once a match.
	if h.round.live() && !h.plan.gaveEvidence {
		h.plan.gaveEvidence = true
		v.send(evidenceOf(h.round))
	}
}

// exclude takes a guest out of the match, but not out of the room.
func (h *host) exclude(v *visitor, end End, sentence string) {
	v.send(&wire.MatchEnd{Match: h.round.id, End: string(end), Sentence: sentence})
	if !h.withdraw(v, end, sentence) {
		h.announce(sentence)
	}
}

// withdraw goes on without a guest if that is possible, and otherwise ends the
// match and says so.
func (h *host) withdraw(v *visitor, end End, sentence string) (ended bool) {
	if h.round == nil || !v.part.inMatch() {
		return false
	}
	played := h.seated(v)
	v.part = excluded
	players := 0
	for _, holder := range h.seating() {
		if holder != room.Nobody {
			players++
		}
	}
	if played && (h.round.match == nil || players < room.MinSeats) {
		h.conclude(end, sentence)
		return true
	}
	if h.round.match != nil {
		h.round.match.Remove(v.id)
	}
	return false
}

func (h *host) onMatchOver(outcome match.Result) {
	h.conclude(endOf(outcome), h.explain(outcome))
}

func (h *host) onCrash(err error) {
	h.plan.next = nil
	result := h.stop(Crashed, "The host's emulator failed.")
	h.tellOver(result, false)
	result.Sentence = plaintext.Sentence(err.Error())
	h.backToWaitingRoom(result)
}

// conclude ends the match for everyone.
func (h *host) conclude(end End, sentence string) {
	result := h.stop(end, sentence)
	reloading := h.plan.next != nil && (result.End == Finished || result.End == Stopped)
	h.tellOver(result, reloading)
	if reloading {
		h.closeRound(result)
		h.beginMatch()
		return
	}
	h.plan.next = nil
	h.investigate(result)
	// A run that was to be continued must outlive a start that failed.
	retry := h.round.match == nil && h.plan.continues
	if h.backToWaitingRoom(result); retry && h.room.Continue() == nil {
		h.plan.next = h.plan.begin.Data
	}
}

func (h *host) tellOver(result Result, reloading bool) {
	h.plan.over = wire.MatchEnd{
		Match: h.round.id, End: string(result.End), Sentence: result.Sentence,
		Frames: uint32(result.Frames), Digest: result.Digest, Reloading: reloading,
	}
	for v := range h.guests {
		v.send(&h.plan.over)
	}
}

func (h *host) backToWaitingRoom(result Result) {
	if h.round.match != nil {
		h.plan.last = h.round.console
	}
	h.finish(result)
	h.room.EndMatch()
}
