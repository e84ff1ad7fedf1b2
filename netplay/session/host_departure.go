package session

import (
	"errors"
	"fmt"

	"twoup/netplay/room"
	"twoup/netplay/wire"
)

func (h *host) onOffence(p *peer, err error) {
	p.send(&wire.Disconnect{Why: wire.GuestAtFault})
	h.depart(h.visitors[p.id], departure{why: fmt.Sprintf("was dropped (%v)", err), end: PeerLeft})
}

func (h *host) onLinkEnded(p *peer) {
	p.close() // the guest has until its silence is too long to dial again
}

// departure is how a guest goes.
type departure struct {
	why string // follows its name in a sentence
	// end is the match's, if that cannot go on.
	end End
	// keepSeats keeps a player's seats for its key while the match lasts.
	keepSeats bool
}

var lost = departure{why: "lost the connection", end: PeerLost, keepSeats: true}

func (h *host) depart(v *visitor, d departure) {
	member := h.room.Member(v.id)
	sentence := fmt.Sprintf("%s %s.", member.Name, d.why)
	v.close()
	h.visitors[v.id] = nil
	endedMatch := h.withdraw(v, d.end, sentence)
	if member = h.room.Member(v.id); d.keepSeats && h.room.Playing && member.Seats != 0 {
		member.Away, member.WantsPause = true, false
	} else {
		h.room.Remove(v.id)
	}
	h.status.Links[v.id] = LinkInfo{}
	if !endedMatch {
		h.announce(sentence)
	}
}

func (h *host) expel(id room.ID, ban bool) error {
	member := h.room.Member(id)
	switch {
	case member == nil:
		return room.ErrNoSuchMember
	case id == room.Host:
		return errors.New("the host cannot remove itself: leave instead")
	}
	h.revoke(member.Key, ban)
	farewell, why := wire.GuestKicked, "was removed by the host"
	if ban {
		farewell, why = wire.GuestBanned, "was banned by the host"
	}
	if v := h.visitors[id]; v != nil {
		v.send(&wire.Disconnect{Why: farewell})
		h.depart(v, departure{why: why, end: PeerLeft})
	} else {
		h.room.Remove(id)
	}
	return nil
}

func (h *host) dismissSilent(v *visitor) {
	v.send(&wire.Disconnect{Why: wire.GuestSilent})
	h.depart(v, lost)
}
