package wire

import "twoup/netplay/room"

// Event is something that happened in a room. It travels as values, and each
// computer puts it into words for its own player.
type Event struct {
	Kind EventKind
	// Member is whom the event is about, or room.Nobody. The member's Name goes
	// with it, because the member may have left the roster by now.
	Member room.ID
	Name   string
	// Seats are those that a member Joined in.
	Seats room.Seats
	// Slot is a shared state, counted from 0.
	Slot int
}

// EventKind says what happened.
type EventKind uint8

// What a member did, or what became of it.
const (
	Joined EventKind = iota
	Returned
	Left
	ConnectionLost
	Kicked
	Banned
	BrokeProtocol
	LeftMatch
	FellBehind
	BootFailed
	BootTimedOut
	BootDiffered
	Crashed
	Desync

	// What the host did.

	GameChanged
	OnePadOn
	OnePadOff
	PressedReset
	ChangedDisk
	StateSaved
	StateChosen
	StateLoading
	LastMatchChosen
	SeatRestored
	MatchStopped

	// What became of a match.

	MatchFinished
	MatchMissed

	// EventKinds is the number of kinds.
	EventKinds
)

func (e *Event) fields(c codec) {
	number(c, &e.Kind)
	number(c, &e.Member)
	c.require(e.Kind < EventKinds && e.Member < room.IDLimit)
	c.line(&e.Name, room.MaxName)
	c.seats(&e.Seats)
	c.count(&e.Slot, SlotCount-1)
}
