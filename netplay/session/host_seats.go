package session

import (
	"errors"
	"fmt"

	"twoup/netplay/room"
)

func (h *host) sit(seats room.Seats) error { return h.move(room.Host, seats) }

// move and swap change only the room. matchControl.update passes the room's seating
// on to a running match.
func (h *host) move(id room.ID, seats room.Seats) error {
	if err := h.checkMovable(id); err != nil {
		return err
	}
	return h.room.Move(id, seats)
}

func (h *host) swap(a, b room.ID) error {
	if err := h.checkMovable(a, b); err != nil {
		return err
	}
	return h.room.Swap(a, b)
}

func (h *host) checkMovable(members ...room.ID) error {
	if h.match.active() && !h.match.live() {
		return errors.New("seats cannot change while a match is starting")
	}
	for _, id := range members {
		if g := h.guests.find(id); h.match.active() && g != nil && !g.state.inMatch() && !h.guests.seated(g) {
			return fmt.Errorf("%s is not watching this match yet", h.words().name(id))
		}
	}
	return nil
}

func (h *host) requestTurn(want bool) { h.room.RequestTurn(room.Host, want) }

func (h *host) passPad(to room.ID) error { return h.passPadOf(room.Host, to) }

// passPadOf gives a player's seat to a member, or with room.Nobody to whoever is next.
func (h *host) passPadOf(from, to room.ID) error {
	if to == room.Nobody {
		to = h.room.NextTurn(from, func(id room.ID) bool { return h.checkMovable(id) == nil })
	}
	if err := h.checkMovable(to); err != nil {
		return err
	}
	return h.room.PassPad(from, to)
}
