package room

import (
	"cmp"
	"errors"
	"slices"
)

// RequestTurn puts a member at the end of the queue for the next turn, or takes it out.
func (r *Room) RequestTurn(id ID, want bool) {
	switch m := r.Member(id); {
	case m == nil || want == (m.QueuePlace != 0):
	case want:
		m.QueuePlace = len(r.TurnQueue()) + 1
	default:
		r.leaveQueue(m)
	}
}

func (r *Room) leaveQueue(leaver *Member) {
	place := leaver.QueuePlace
	for i := range r.Members {
		if m := &r.Members[i]; place != 0 && m.QueuePlace > place {
			m.QueuePlace--
		}
	}
	leaver.QueuePlace = 0
}

// TurnQueue is the members who have asked for a turn, the next first.
func (r *Room) TurnQueue() []Member {
	queue := slices.DeleteFunc(slices.Clone(r.Members), func(m Member) bool { return m.QueuePlace == 0 })
	slices.SortFunc(queue, func(a, b Member) int { return cmp.Compare(a.QueuePlace, b.QueuePlace) })
	return queue
}

// NextTurn is who gets the pad when a player passes it on, of those that canPlay
// accepts: the first in the queue, or else the next spectator round the room, or
// else a player in a later seat. It is Nobody if there is no one.
func (r *Room) NextTurn(from ID, canPlay func(ID) bool) ID {
	after := slices.IndexFunc(r.Members, func(m Member) bool { return m.ID > from })
	round := slices.Concat(r.Members[max(after, 0):], r.Members[:max(after, 0)])
	spectators := slices.DeleteFunc(slices.Clone(round), func(m Member) bool { return m.Seats != 0 })
	for _, m := range slices.Concat(r.TurnQueue(), spectators, round) {
		if r.CanPassPad(from, m.ID) && canPlay(m.ID) {
			return m.ID
		}
	}
	return Nobody
}

// CanPassPad reports whether one member's pad can go to another. Changing places with
// a player in an earlier seat would be taking that player's pad, not giving one.
func (r *Room) CanPassPad(from, to ID) bool {
	giver, taker := r.Member(from), r.Member(to)
	if giver == nil || giver.Seats == 0 || taker == nil || taker.Away {
		return false
	}
	return taker.Seats == 0 || taker.Seats.lowest() > giver.Seats.lowest()
}

// PassPad has a player change places with another member. Where two people share
// the player's computer, only the second one's seat is passed on.
func (r *Room) PassPad(from, to ID) error {
	giver, taker := r.Member(from), r.Member(to)
	switch {
	case giver == nil || giver.Seats == 0:
		return errors.New("only a player has a pad to pass on")
	case !r.CanPassPad(from, to):
		return errors.New("there is nobody to pass the pad to")
	case giver.Seats.Count() > 1 && taker.Seats == 0:
		second := giver.Seats &^ giver.Seats.lowest()
		giver.Seats &^= second
		return r.Move(to, second)
	}
	return r.Swap(from, to)
}
