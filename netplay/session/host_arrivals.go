package session

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"twoup/netplay/admission"
	"twoup/netplay/room"
	"twoup/netplay/wait"
	"twoup/netplay/wire"
)

// duplicateKeyPoll is how often the host looks again at a guest who has the same
// key as a new arrival, and may be that arrival's own earlier run.
const duplicateKeyPoll = 50 * time.Millisecond

// offerPlace is admission's way into the room. It runs on the guest's own
// goroutine, and gives nil once the loop has taken the guest's link over.
func (ms *membership) offerPlace(arrival *admission.Guest) (refusal *wire.Refuse) {
	l := ms.local
	arrivedAt := l.clock.now()
	for {
		decided := false
		l.mailbox.call(func() {
			if !l.closed {
				refusal, decided = ms.place(arrival, arrivedAt)
			}
		})
		if decided {
			return refusal
		}
		if !wait.For(l.mailbox.open, duplicateKeyPoll) {
			arrival.Conn.Close() // the room has closed
			return nil
		}
	}
}

// place gives an arrival the place that it had, or a new one, or refuses it.
func (ms *membership) place(arrival *admission.Guest, arrivedAt time.Duration) (refusal *wire.Refuse, decided bool) {
	r, hello := &ms.local.room, arrival.Hello
	if ms.policy.Banned(arrival.Key) {
		return ms.refuse(arrival, room.Refuse(room.Banned)), true
	}
	if slices.Contains(ms.kickedInstances, hello.Instance) {
		// The guest's link was down when it was kicked, so it has not heard.
		link := ms.local.links.Start(arrival.Conn, wire.RoleGuest, ms.local.clock.now())
		ms.guests.disconnect(&guestConn{link: link}, wire.GuestKicked)
		return nil, true
	}
	if hello.Game != nil {
		if differs := room.Compare(r.Game, *hello.Game); differs != nil {
			return ms.refuse(arrival, differs), true
		}
	}
	for g := range ms.guests.all {
		if ms.instances[g.id] == hello.Instance && r.Member(g.id).Key == arrival.Key {
			ms.reconnect(g, arrival)
			return nil, true
		}
	}

	earlier, decided := ms.earlierRunOf(arrival, arrivedAt)
	switch {
	case !decided:
		return nil, false
	case earlier == nil:
	case ms.inLiveMatch(earlier) && ms.guests.seated(earlier):
		ms.guests.disconnect(earlier, wire.GuestReplaced)
		ms.welcomeBack(arrival, earlier.id, guestReturning)
		return nil, true
	default:
		ms.remove(earlier, restarted)
	}
	for _, m := range r.Members {
		if m.Away && m.Key == arrival.Key && hello.Seats.GrantedBy(m.Seats) {
			ms.welcomeBack(arrival, m.ID, guestOutside)
			return nil, true
		}
	}
	return ms.addMember(arrival), true
}

// earlierRunOf finds the guest that an arrival was before its program restarted.
// Copies of the program on one computer share a key, so a guest with the same key
// counts only if it stays silent. Until that is clear, nothing is decided.
func (ms *membership) earlierRunOf(arrival *admission.Guest, arrivedAt time.Duration) (earlier *guestConn, decided bool) {
	decided = true
	for g := range ms.guests.all {
		m := ms.local.room.Member(g.id)
		switch {
		case m.Key != arrival.Key || !arrival.Hello.Seats.GrantedBy(m.Seats) || g.link.HeardAt() > arrivedAt:
		case !g.link.Closed() && ms.local.silence(g.link) < staleAfter:
			decided = false
		case earlier == nil || g.name == arrival.Name:
			earlier = g
		}
	}
	return earlier, decided
}

func (ms *membership) refuse(arrival *admission.Guest, refusal *room.Refusal) *wire.Refuse {
	ms.local.log.add(turnedAway(arrival.Name, refusal.Reason, arrival.Hello.Game))
	return &wire.Refuse{Reason: refusal.Reason, Game: ms.local.room.Game}
}

func (ms *membership) addMember(arrival *admission.Guest) *wire.Refuse {
	r := &ms.local.room
	id, err := r.Add(room.Arrival{Key: arrival.Key, Name: arrival.Name, Bot: arrival.Hello.Bot, Seats: arrival.Hello.Seats})
	if refusal, ok := errors.AsType[*room.Refusal](err); ok {
		return ms.refuse(arrival, refusal)
	}
	ms.welcome(arrival, id, guestOutside)
	joined := ms.local.event(wire.Joined, id)
	joined.Seats = r.Member(id).Seats
	ms.guests.announce(joined)
	return nil
}

// welcomeBack gives a player the seats that were kept for its key.
func (ms *membership) welcomeBack(arrival *admission.Guest, id room.ID, state guestState) {
	m := ms.local.room.Member(id)
	m.Away, m.Bot, m.ROM, m.Streamed = false, arrival.Hello.Bot, room.ROMSearching, false
	ms.watchdog.allowAtLeast(idleTimeout)
	ms.welcome(arrival, id, state)
	ms.guests.announce(ms.local.event(wire.Returned, id))
}

func (ms *membership) welcome(arrival *admission.Guest, id room.ID, state guestState) {
	ms.guests.byID[id], ms.instances[id] = nil, arrival.Hello.Instance
	ms.attach(&guestConn{
		id: id, name: arrival.Name, state: state, choseSeat: arrival.Hello.Seats.Seat != 0,
		chatRate: rate.NewLimiter(rate.Every(chatInterval), chatBurst),
	}, arrival, false)
}

// reconnect moves a guest whose program has only dialled again to its new link,
// and makes up for any message about the match that was lost with the old one.
func (ms *membership) reconnect(g *guestConn, arrival *admission.Guest) {
	run := &ms.local.match
	// The guest may have missed the MatchEnd that moved it from its stream to rollback.
	stillInMatch := run.is(arrival.Hello.Match) && g.state.inMatch() && arrival.Hello.Streamed == (g.state == guestStreamed)
	g.link.Close()
	ms.attach(g, arrival, stillInMatch)
	switch {
	case stillInMatch || !run.active() || !g.state.inMatch() || g.state == guestStreamed:
	case run.phase == phaseBooting:
		ms.control.sendStart(g)
	default:
		g.state = guestReturning
		ms.watchdog.allowAtLeast(idleTimeout)
	}
}

// attach serves a guest over the arrival's link. A guest that came with a match
// which it is no longer in is told so before the roster, because the roster is
// its signal to send match packets again.
func (ms *membership) attach(g *guestConn, arrival *admission.Guest, stillInMatch bool) {
	l := ms.local
	ms.guests.sendRoster()
	g.link, g.slotSent = l.links.Start(arrival.Conn, wire.RoleGuest, l.clock.now()), [SlotCount]bool{}
	g.survey.pending, g.group.asked, g.group.told, g.group.roster = nil, false, nil, nil
	ms.guests.byID[g.id], l.paths[g.id] = g, g.link.Path()
	ms.guests.shareUplink()
	if id := arrival.Hello.Match; id != 0 && !stillInMatch {
		ms.guests.send(g, ms.control.missedEnd(g, id))
	}
	ms.guests.resendRoster(g)
}
