package session

import (
	"errors"
	"time"

	"twoup/netplay/admission"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// membership is the host's handling of guests who come and go. This file has the
// going, and host_arrivals.go the coming.
type membership struct {
	local     *local
	guests    *guestList
	control   *matchControl
	policy    *admission.Policy
	approvals Approvals // may be nil
	watchdog  watchdog
	// instances has the wire.Hello.Instance of each member, even of one who is away.
	instances [room.IDLimit]uint64
	// kickedInstances may not dial back in. Their players may still join afresh.
	kickedInstances []uint64
}

func newMembership(l *local, guests *guestList, control *matchControl, config HostConfig) *membership {
	rules := admission.Rules{Open: config.Open, Unattended: config.Bot, OnChange: l.mailbox.wakeLoop}
	if config.Approvals != nil {
		rules.Known = config.Approvals.Has
	}
	return &membership{local: l, guests: guests, control: control, policy: admission.NewPolicy(rules), approvals: config.Approvals}
}

// departure is one way in which a guest goes.
type departure struct {
	event wire.EventKind
	// told is the reason that the guest is sent, in case it is still listening.
	told wire.DisconnectReason
	// end is how the match ends, if it cannot go on without the guest.
	end End
	// keepSeats keeps a player's seats for its key while the match lasts.
	keepSeats bool
}

var (
	leftRoom      = departure{wire.Left, wire.RoomClosed, PeerLeft, true}
	fellSilent    = departure{wire.ConnectionLost, wire.GuestSilent, PeerLost, true}
	restarted     = departure{wire.ConnectionLost, wire.GuestReplaced, PeerLost, true}
	brokeProtocol = departure{wire.BrokeProtocol, wire.GuestAtFault, PeerLeft, false}
	kicked        = departure{wire.Kicked, wire.GuestKicked, PeerLeft, false}
	banned        = departure{wire.Banned, wire.GuestBanned, PeerLeft, false}
)

// remove takes a guest out of the match and the room, and tells the others.
func (ms *membership) remove(g *guestConn, d departure) {
	r, event := &ms.local.room, ms.local.event(d.event, g.id)
	ms.guests.disconnect(g, d.told)
	ms.guests.byID[g.id], ms.local.paths[g.id] = nil, ""
	endedMatch := ms.control.goOnWithout(g, ending{end: d.end, cause: event})
	if member := r.Member(g.id); d.keepSeats && r.Playing && member.Seats != 0 {
		member.Away, member.WantsPause = true, false
		r.RequestTurn(g.id, false)
	} else {
		r.Remove(g.id)
	}
	if !endedMatch {
		ms.guests.announce(event)
	}
}

func (ms *membership) kick(id room.ID, ban bool) error {
	member := ms.local.room.Member(id)
	switch {
	case member == nil:
		return room.ErrNoSuchMember
	case id == room.Host:
		return errors.New("the host cannot remove itself: leave instead")
	}
	key := member.Key
	ms.policy.Revoke(key, ban)
	ms.kickedInstances = append(ms.kickedInstances, ms.instances[id])
	ms.store(func() error { return ms.approvals.Remove(key) })
	switch g := ms.guests.byID[id]; {
	case g == nil:
		ms.local.room.Remove(id)
	case ban:
		ms.remove(g, banned)
	default:
		ms.remove(g, kicked)
	}
	return nil
}

func (ms *membership) answer(id int, approve bool) error {
	request, err := ms.policy.Answer(id, approve)
	if err == nil && approve {
		ms.store(func() error { return ms.approvals.Add(request.Key, request.Name) })
	}
	return err
}

// store changes the stored approvals, if there are any.
func (ms *membership) store(change func() error) {
	if ms.approvals != nil {
		ms.local.inBackground(func() func() error {
			err := change()
			return func() error { return err }
		})
	}
}

// inLiveMatch reports whether the guest is in a match that is running.
func (ms *membership) inLiveMatch(g *guestConn) bool {
	return ms.local.match.live() && g.state.inMatch()
}

// dropSilent removes the guests whose time has run out, and notes which players
// are holding the match up.
func (ms *membership) dropSilent() {
	l, w := ms.local, &ms.watchdog
	if l.room.Paused() && (!l.player.Bot || w.waited < maxDisconnectTimeout) {
		// People walk away during a pause, and their computers go to sleep. A silent
		// player's time starts to run when the pause ends.
		w.allowAtLeast(DisconnectTimeout)
	}
	w.waitingFor, w.waited = 0, 0
	for g := range ms.guests.all {
		if !ms.inLiveMatch(g) {
			if l.silence(g.link) >= idleTimeout {
				ms.remove(g, fellSilent)
			}
			continue
		}
		switch waited, seated := ms.waitedFor(g); {
		case waited >= DisconnectTimeout+w.extension:
			ms.remove(g, fellSilent)
		case seated && waited >= showSilenceAfter:
			// The match does not wait for a streamed player, but a pause keeps its seat too.
			w.waitingFor, w.waited = w.waitingFor.With(g.id, g.state != guestStreamed), max(w.waited, waited)
		}
	}
	if w.waited == 0 || !l.match.live() {
		*w = watchdog{}
	}
}

// waitedFor is how long a guest has been silent or, if it plays, has sent
// heartbeats but no input.
func (ms *membership) waitedFor(g *guestConn) (waited time.Duration, seated bool) {
	l := ms.local
	status := l.match.engine.Status()
	waited = l.silence(g.link)
	seats := seatsOf(status.Seating, g.id)
	for seat := range seats.All() {
		if status.WaitingFor[seat] {
			waited = max(waited, l.clock.awakeSince(l.clock.now()-status.Waited))
		}
	}
	return waited, seats != 0
}

// watchdog is the countdown for the players who have fallen silent in a match.
type watchdog struct {
	// waitingFor are the silent players who hold the match up, as a streamed one does not.
	waitingFor room.Set
	// waited is the longest silence of any player. A player is dropped when its
	// silence reaches DisconnectTimeout plus extension.
	waited, extension time.Duration
}

func (w *watchdog) timeLeft() time.Duration {
	if w.waitingFor == 0 {
		return 0
	}
	return DisconnectTimeout + w.extension - w.waited
}

// allowAtLeast puts the deadline off, if need be, so that timeLeft is at least left.
func (w *watchdog) allowAtLeast(left time.Duration) {
	w.extension = max(w.extension, w.waited+left-DisconnectTimeout)
}

func (w *watchdog) extend() {
	w.allowAtLeast(min(w.timeLeft()+DisconnectTimeout, maxDisconnectTimeout))
}
