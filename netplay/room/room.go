// Package room is the roster and the rules of a room: who is in it, who sits
// where, what is to be played, and when a match may start. It has no I/O and
// no clock. The host's Room is the true one, and guests hold copies of it.
package room

import (
	"math/bits"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/netplay/auth"
)

// The size of a room.
const (
	MinSeats      = 2
	MaxSpectators = 8
	MaxMembers    = emu.MaxSeats + MaxSpectators
)

// ID names a member while it is in the room, and in its matches.
type ID uint8

const (
	// Nobody is the holder of an empty seat.
	Nobody ID = iota
	// Host is whoever opened the room. The guests' IDs follow.
	Host
	// IDLimit is above every ID, and so is the length of an array indexed by them.
	IDLimit = MaxMembers + 1
)

// viaHostBit marks, in a match's seating, a member whose input the host enters.
const viaHostBit ID = 0x80

// ViaHost is how a streamed member holds a seat in a match. The member is no peer
// of that match: the host enters whatever it last heard, and nobody waits for more.
func (id ID) ViaHost() ID { return id | viaHostBit }

// IsViaHost reports whether ViaHost made id.
func (id ID) IsViaHost() bool { return id&viaHostBit != 0 }

// Member undoes ViaHost.
func (id ID) Member() ID { return id &^ viaHostBit }

// Member is one computer in a room.
type Member struct {
	ID  ID
	Key auth.Key
	// Name is plain text, and unique in the room.
	Name string
	// Seats is empty for a spectator, and holds two when two people share the
	// computer.
	Seats Seats
	// Ready says that the member wants to play the present setup. The host's
	// Ready is its order to start once the others are.
	Ready bool
	// Bot marks a program with nobody at it.
	Bot bool
	// ROM says whether the member has the room's game.
	ROM ROMStatus
	// LacksOptionalMedia says that the member is without some of Game.OptionalMedia.
	LacksOptionalMedia bool
	// Streamed says that the member gets the host's picture and sound, and does not run the game.
	Streamed bool
	// Away marks a player who dropped out of the running match, and whose
	// seats are kept for its key.
	Away bool
	// SitsOut marks a guest who has dropped out of the running match, but is still in the room.
	SitsOut bool
	// WantsPause is a player's consent to pause the running match.
	WantsPause bool
	// QueuePlace is where the member stands in the queue for a turn, from 1, or 0.
	QueuePlace int

	// request is the seats that the member asked for, and is given when they come free.
	request SeatRequest
}

// CanPlay reports whether the member has the game, or does not need it.
func (m Member) CanPlay() bool { return m.ROM == ROMFound || m.Streamed }

// ROMStatus is how far a member has got with finding the room's game.
type ROMStatus uint8

// The values appear on the wire, so they never change.
const (
	ROMSearching ROMStatus = iota // still looking
	ROMFound
	ROMAbsent
	ROMIncompatible // it has the ROM, but cannot run it as the host does
)

// Room is everything that the members of a room agree on.
type Room struct {
	Game     Game
	Settings Settings
	// Continues says that the next match starts from a state of the host's,
	// rather than from power-on.
	Continues bool
	// Generation rises with each match and change of the setup above. Members name it when they
	// say that they are ready, so that nobody agrees to what it has not seen.
	Generation uint32
	// Playing is set from the start of a match to its end.
	Playing bool
	// Members is in order of ID, so the host is first.
	Members []Member
}

// New opens a room with its host, who has the game, in the seats that it asks for.
func New(host Arrival, game Game, settings Settings) (*Room, error) {
	settings = settings.withChoicesOf(game)
	if _, err := settings.Config(game); err != nil {
		return nil, err
	}
	r := &Room{Game: game, Settings: settings}
	if _, err := r.Add(host); err != nil {
		return nil, err
	}
	r.Host().ROM = ROMFound
	return r, nil
}

// Consistent reports whether a room that came from a peer obeys the rules that
// a true one always does.
func (r *Room) Consistent() bool {
	if _, err := r.Settings.Config(r.Game); err != nil || len(r.Members) == 0 || r.Members[0].ID != Host {
		return false
	}
	free := FirstSeats(r.Settings.Seats)
	for i, m := range r.Members {
		inOrder := i == 0 || m.ID > r.Members[i-1].ID
		if !inOrder || m.ID >= IDLimit || m.Seats&^free != 0 || m.ROM > ROMIncompatible || m.Name == "" {
			return false
		}
		free &^= m.Seats
	}
	return true
}

// Clone is a copy that later changes to r do not reach.
func (r *Room) Clone() Room {
	clone := *r
	clone.Members = slices.Clone(r.Members)
	return clone
}

// Equal reports whether nothing tells two rooms apart.
func (r *Room) Equal(other *Room) bool {
	return r.SameSetup(other) && r.Generation == other.Generation && r.Playing == other.Playing && slices.Equal(r.Members, other.Members)
}

// SameSetup reports whether somebody who is ready to play in one room would be
// in the other.
func (r *Room) SameSetup(other *Room) bool {
	return r.Game.Equal(other.Game) && r.Settings == other.Settings && r.Continues == other.Continues
}

// Host is the member who opened the room.
func (r *Room) Host() *Member { return &r.Members[0] }

// Guests are all the members but the host.
func (r *Room) Guests() []Member { return r.Members[1:] }

// Member finds a member, or gives nil.
func (r *Room) Member(id ID) *Member {
	for i := range r.Members {
		if r.Members[i].ID == id {
			return &r.Members[i]
		}
	}
	return nil
}

// InSeat finds who has a seat, counted from 0, or gives nil.
func (r *Room) InSeat(seat int) *Member {
	for i := range r.Members {
		if r.Members[i].Seats.Has(seat) {
			return &r.Members[i]
		}
	}
	return nil
}

// FreeSeats are those that nobody has.
func (r *Room) FreeSeats() Seats {
	free := FirstSeats(r.Settings.Seats)
	for _, m := range r.Members {
		free &^= m.Seats
	}
	return free
}

// Spectators counts the members without a seat.
func (r *Room) Spectators() (n int) {
	for _, m := range r.Members {
		if m.Seats == 0 {
			n++
		}
	}
	return n
}

// Set is a set of members.
type Set uint16

// Has reports whether id is in the set.
func (s Set) Has(id ID) bool { return s&(1<<id) != 0 }

// Count is the size of the set.
func (s Set) Count() int { return bits.OnesCount16(uint16(s)) }

// With is the set with id in it or not.
func (s Set) With(id ID, in bool) Set {
	if in {
		return s | 1<<id
	}
	return s &^ (1 << id)
}

// Names lists the members in a set: "Ann", "Ann and Bo", "Ann, Bo and Cy".
func (r *Room) Names(set Set) string {
	var names []string
	for _, m := range r.Members {
		if set.Has(m.ID) {
			names = append(names, m.Name)
		}
	}
	return JoinNames(names)
}

// JoinNames lists names as a sentence does.
func JoinNames(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
