package session

import (
	"slices"

	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// seatRestorer gives the members the seats that they had in the group's save, so that
// each goes on with their own character, whoever hosts and whoever comes first.
//
// The seat of somebody who is absent stays free for them, except the first: most games
// need that one, so whoever has it keeps it until its player comes.
type seatRestorer struct {
	local  *local
	guests *guestList

	// wanted is the Seating of the save that the next match starts from.
	wanted []string
	// arranged is where update last left the players.
	arranged wire.Seating
	// overruled says that somebody has since changed seats by choice.
	overruled bool
}

func (s *seatRestorer) update(saved []string) {
	r := &s.local.room
	if r.Playing || len(saved) == 0 {
		return
	}
	switch seating := seatingOf(r); {
	case !slices.Equal(saved, s.wanted):
		s.wanted, s.overruled = saved, false
	case s.overruled || seating == s.arranged:
		return
	case haveMoved(s.arranged, seating):
		s.overruled = true
		return
	}
	for seat := range s.wanted {
		s.restore(seat)
	}
	s.arranged = seatingOf(r)
}

// haveMoved reports whether anybody who has a seat both before and after has another one.
func haveMoved(before, after wire.Seating) bool {
	for seat, id := range before {
		if id != room.Nobody && after[seat] != id && slices.Contains(after[:], id) {
			return true
		}
	}
	return false
}

// mayMove is false for two people at one computer, and for a guest who asked for a seat by its number.
func (s *seatRestorer) mayMove(m *room.Member) bool {
	g := s.guests.find(m.ID)
	return m.Seats.Count() == 1 && (g == nil || !g.choseSeat)
}

// restore gives a seat to the player who had it.
func (s *seatRestorer) restore(seat int) {
	r, name := &s.local.room, s.wanted[seat]
	at := slices.IndexFunc(r.Members, func(m room.Member) bool { return m.Name == name && s.mayMove(&m) })
	if at < 0 || slices.Index(s.wanted, name) != seat {
		return
	}
	player, holder := r.Members[at], r.InSeat(seat)
	var err error
	switch {
	case holder == nil && player.Seats != room.Seat(0):
		err = r.Move(player.ID, room.Seat(seat)) // which fails if the room has fewer seats now
	case holder != nil && holder.ID != player.ID && s.mayMove(holder):
		err = r.Swap(player.ID, holder.ID)
	default:
		return
	}
	if err == nil {
		event := s.local.event(wire.SeatRestored, player.ID)
		event.Seats = room.Seat(seat)
		s.guests.announce(event)
	}
}
