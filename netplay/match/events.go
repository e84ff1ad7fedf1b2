package match

import (
	"slices"

	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// EventKind says which of an Event's fields are set.
type EventKind uint8

// The kinds of event.
const (
	// Reseated: Seating replaces Before from Frame.
	Reseated EventKind = iota + 1
	// DelayChanged: Delay holds from Frame, because of Cause.
	DelayChanged
	// Dropped: the match has removed Peer, because of Err. A guest that has
	// dropped its host can only Stop.
	Dropped
)

// Event is something that the players should be told.
type Event struct {
	Kind            EventKind
	Frame           int
	Seating, Before wire.Seating
	Delay           int
	Cause           wire.DelayCause
	Peer            room.ID
	Err             error
}

// NextEvent takes the oldest event not yet taken. Call it until there is none,
// after every other call.
func (m *Match) NextEvent() (Event, bool) {
	if len(m.events) == 0 {
		return Event{}, false
	}
	event := m.events[0]
	m.events = slices.Delete(m.events, 0, 1)
	return event, true
}
