package roomscreen

import (
	"fmt"

	"twoup/netplay/room"
	w "twoup/ui/widget"
)

// seatDialogs offers what can be done with a seat or a member.
type seatDialogs struct {
	*roomState
}

// choice is one thing that can be done.
type choice struct {
	icon  w.Icon
	title string
	do    func()
}

// mayMove reports whether this player decides where a member sits.
func (d *seatDialogs) mayMove(m *room.Member) bool {
	return !m.Away && (d.host != nil || m.ID == d.status.Self && !d.status.Room.Playing)
}

// move is the choice that gives a member these seats.
func (d *seatDialogs) move(icon w.Icon, title string, id room.ID, seats room.Seats) choice {
	if id == d.status.Self {
		return choice{icon, title, func() { d.room.Sit(seats) }}
	}
	return choice{icon, title, func() { d.room.Move(id, seats) }}
}

// offerSeat offers what can be done with a free seat.
func (d *seatDialogs) offerSeat(seat int) {
	d.offer(func() (title, text string, choices []choice) {
		if choices = d.takers(room.Seat(seat)); d.host != nil {
			choices = append(choices, choice{w.IconLink, "Invite friends", d.showInvites})
		} else if len(choices) == 0 {
			text = "During a match, only the host can change seats."
		}
		return fmt.Sprintf("Seat %d", seat+1), text, choices
	})
}

// takers are the ways to fill a seat that is free, or kept for somebody who is away.
func (d *seatDialogs) takers(seat room.Seats) (choices []choice) {
	for _, m := range d.status.Room.Members {
		switch {
		case !d.mayMove(&m):
		case m.ID != d.status.Self:
			choices = append(choices, d.move(w.IconUser, "Give it to "+m.Name, m.ID, seat))
		case m.Seats.Count() == 1:
			choices = append(choices, d.move(w.IconUser, "Sit here", m.ID, seat), d.move(w.IconUsers, "Add a second player at this computer", m.ID, m.Seats|seat))
		default:
			choices = append(choices, d.move(w.IconUser, "Sit here", m.ID, seat))
		}
	}
	return choices
}

// offerMember shows who somebody is, and what can be done about them.
func (d *seatDialogs) offerMember(chosen room.Member) {
	id := chosen.ID
	d.offer(func() (title, text string, choices []choice) {
		// An ID passes to the next arrival, who must not be removed in another's place.
		m := d.status.Room.Member(id)
		if m == nil || m.Key != chosen.Key {
			return chosen.Name, "No longer in the room.", nil
		}
		if m.Away && d.host != nil {
			choices = d.takers(room.Seat(m.Seats.Number() - 1))
		} else if d.mayMove(m) {
			choices = d.moves(m)
		}
		choices = append(choices, d.turns(m)...)
		if d.host != nil && id != room.Host {
			choices = append(choices, choice{w.IconLeave, "Remove from the room", func() { d.room.Kick(id) }}, choice{w.IconBan, "Ban from the room", func() { d.room.Ban(id) }})
		}
		return m.Name, "", append(choices, choice{w.IconInfo, "Details", func() { d.showKey(chosen.Name, chosen.Key) }})
	})
}

// moves are the other places that a member could have.
func (d *seatDialogs) moves(m *room.Member) (choices []choice) {
	r, id := &d.status.Room, m.ID
	for seat := range r.FreeSeats().All() {
		choices = append(choices, d.move(w.IconUser, "Move to "+room.Seat(seat).String(), id, room.Seat(seat)))
	}
	for _, other := range r.Members {
		if d.host != nil && !other.Away && other.Seats != m.Seats {
			choices = append(choices, choice{w.IconRefresh, "Swap with " + other.Name, func() { d.room.Swap(id, other.ID) }})
		}
	}
	for seat := range m.Seats.All() {
		if rest := m.Seats &^ room.Seat(seat); rest != 0 {
			choices = append(choices, d.move(w.IconClose, "Give up "+room.Seat(seat).String(), id, rest))
		}
	}
	if m.Seats != 0 {
		choices = append(choices, d.move(w.IconEye, "Move to the spectators", id, 0))
	}
	return choices
}

// turns are the ways in which this player can take turns with a member, or with anybody.
func (d *seatDialogs) turns(m *room.Member) []choice {
	switch me, id := d.status.Me(), m.ID; {
	case id == me.ID && me.QueuePlace != 0:
		return []choice{{w.IconClock, "Leave the queue", func() { d.room.RequestTurn(false) }}}
	case id == me.ID:
		return []choice{{w.IconClock, "Ask for a turn", func() { d.room.RequestTurn(true) }}}
	case d.status.Room.CanPassPad(me.ID, id):
		return []choice{{w.IconGamepad, "Pass my pad to " + m.Name, func() { d.room.PassPad(id) }}}
	}
	return nil
}
