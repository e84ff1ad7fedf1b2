package session

import (
	"errors"
	"fmt"

	"golang.org/x/time/rate"

	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// placement is the loop's answer to an applicant. The zero value lets it in.
type placement struct {
	undecided bool
	refusal   *wire.Refuse
}

// place gives an applicant a place in the room: the one it had, or a new one.
func (h *host) place(a *applicant) placement {
	if err := h.check(a); err != nil {
		return h.refuse(a, err)
	}
	if v := h.resumed(a); v != nil {
		h.relink(v, a)
		return placement{}
	}
	ghost, undecided := h.ghostOf(a)
	if undecided {
		return placement{undecided: true}
	}
	if ghost != nil {
		ghost.send(&wire.Disconnect{Why: wire.GuestReplaced})
		if h.awaitsReturn(ghost) && h.seated(ghost) {
			ghost.close()
			h.welcomeBack(a, ghost.id, returning)
			return placement{}
		}
		h.depart(ghost, lost)
	}
	for _, m := range h.room.Members {
		if m.Away && m.Key == a.key && a.hello.Seats.GrantedBy(m.Seats) {
			h.welcomeBack(a, m.ID, outside)
			return placement{}
		}
	}
	id, err := h.room.Add(room.Arrival{Key: a.key, Name: a.name, Bot: a.hello.Bot, Seats: a.hello.Seats})
	if refusal, ok := errors.AsType[*room.Refusal](err); ok {
		return h.refuse(a, refusal)
	}
	h.welcome(a, id, outside)
	place := "to watch"
	if seats := h.room.Member(id).Seats; seats != 0 {
		place = "in " + seats.String()
	}
	h.announce(fmt.Sprintf("%s joined, %s (key %v).", h.nameOf(id), place, a.key))
	return placement{}
}

func (h *host) check(a *applicant) *room.Refusal {
	switch {
	case h.door.banned[a.key]:
		return room.Refuse(room.Banned)
	case a.hello.Game != nil:
		return room.Compare(h.room.Game, *a.hello.Game)
	}
	return nil
}

func (h *host) refuse(a *applicant, refusal *room.Refusal) placement {
	if a.hello.Game != nil && refusal.Reason == room.ROMMismatch {
		h.notef("%s was turned away, having %v.", a.name, *a.hello.Game)
	} else {
		h.notef("%s was turned away (%s).", a.name, refusal.Reason)
	}
	return placement{refusal: &wire.Refuse{Reason: refusal.Reason, Game: h.room.Game}}
}

// resumed finds the guest whose program is still running, and has only dialled again.
func (h *host) resumed(a *applicant) *visitor {
	for v := range h.guests {
		if v.instance == a.hello.Instance && h.room.Member(v.id).Key == a.key {
			return v
		}
	}
	return nil
}

// relink moves a guest to its new link, and makes up for any message about the
// match that was lost with the old one.
func (h *host) relink(v *visitor, a *applicant) {
	v.close()
	inThisMatch := h.round != nil && a.hello.Match == h.round.id && v.part.inMatch()
	h.link(v, a, v.id, inThisMatch)
	switch {
	case inThisMatch || h.round == nil || !v.part.inMatch():
	case h.round.match == nil:
		v.part = booting
		v.send(&h.plan.begin)
	default:
		v.part = returning
		h.plan.allowFor(idlePatience)
	}
}

// missedEnding is for a guest that comes back with a match that it is no longer in.
func (h *host) missedEnding(v *visitor, id wire.MatchID) *wire.MatchEnd {
	if id == h.plan.over.Match {
		return &h.plan.over
	}
	// If the match has gone on without the guest, the guest comes in afresh.
	stillRunning := h.round.live() && id == h.round.id && v.part != excluded
	return &wire.MatchEnd{Match: id, End: string(Dropped), Sentence: "The match ended while the connection was down.", Reloading: stillRunning}
}

// ghostOf finds the guest that an applicant was before its program restarted.
// Copies of the program on one computer share a key, so a guest with the same
// one is a ghost only if it stays silent.
func (h *host) ghostOf(a *applicant) (ghost *visitor, undecided bool) {
	for v := range h.guests {
		m := h.room.Member(v.id)
		switch {
		case m.Key != a.key || !a.hello.Seats.GrantedBy(m.Seats) || v.heard > a.since:
		case !v.closed && v.silence() < suspicious:
			undecided = true
		case ghost == nil || v.name == a.name:
			ghost = v
		}
	}
	return ghost, undecided
}

func (h *host) welcomeBack(a *applicant, id room.ID, p part) {
	m := h.room.Member(id)
	m.Away, m.Bot, m.ROM = false, a.hello.Bot, room.ROMSearching
	h.plan.allowFor(idlePatience)
	h.welcome(a, id, p)
	h.announce(h.nameOf(id) + " is back.")
}

func (h *host) welcome(a *applicant, id room.ID, p part) {
	v := &visitor{name: a.name, instance: a.hello.Instance, part: p, admitted: -admitInterval, chat: rate.NewLimiter(rate.Every(chatInterval), chatBurst)}
	h.visitors[id] = nil
	h.link(v, a, id, false)
}

// link serves a guest over the applicant's link, starting with the roster.
func (h *host) link(v *visitor, a *applicant, id room.ID, inThisMatch bool) {
	h.sendRoster()
	v.peer, h.visitors[id] = h.attach(a.conn, id), v
	h.status.Links[id] = LinkInfo{Path: a.conn.Path().Kind}
	if a.hello.Match != 0 && !inThisMatch {
		v.send(h.missedEnding(v, a.hello.Match))
	}
	h.sent.Self = id
	v.send(&h.sent)
	v.unsentSlots = allSlots
}
