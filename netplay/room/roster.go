package room

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"twoup/emu/plaintext"
	"twoup/netplay/auth"
)

// The longest texts that people give, in characters.
const (
	MaxName = 24
	MaxChat = 200
)

// MaxSharing is how many people can share one computer.
const MaxSharing = 2

// ErrNoSuchMember is the error of a request about somebody who has gone.
var ErrNoSuchMember = errors.New("that person is no longer in the room")

// SeatRequest is where an arrival wants to be. The zero SeatRequest is any one seat.
type SeatRequest struct {
	// Seat is a particular first seat, counted from 1, or 0 for any.
	Seat int
	// Shared asks for a second seat, for a second person at the computer.
	Shared   bool
	Spectate bool
}

// RequestFor is the request to have these seats again.
func RequestFor(seats Seats) SeatRequest {
	return SeatRequest{Seat: seats.Number(), Shared: seats.Count() > 1, Spectate: seats == 0}
}

// GrantedBy reports whether having these seats would grant the request.
func (w SeatRequest) GrantedBy(seats Seats) bool {
	return w.Spectate == (seats == 0) && (w.Spectate || w.Seat == 0 || seats.Has(w.Seat-1))
}

// Arrival is a guest who has the right to enter.
type Arrival struct {
	Key   auth.Key
	Name  string
	Bot   bool
	Seats SeatRequest
}

// Add lets an arrival in, or gives a *Refusal. Somebody who finds the seats
// taken watches instead, unless it is a bot or named a seat. During a match
// everybody comes in as a spectator, and has its request when the match is over.
func (r *Room) Add(a Arrival) (ID, error) {
	m := Member{ID: Host, Key: a.Key, Name: r.uniqueName(a.Name), Bot: a.Bot, Seats: r.seatsFor(a.Seats), request: SeatRequest{Spectate: true}}
	switch {
	case m.Seats == 0 && !a.Seats.Spectate && a.Seats.Seat != 0:
		return 0, Refuse(SeatTaken)
	case m.Seats == 0 && !a.Seats.Spectate && a.Bot:
		return 0, Refuse(Full)
	case r.Playing || m.Seats == 0:
		m.Seats, m.request = 0, a.Seats
	}
	if m.Seats == 0 && r.Spectators() >= MaxSpectators {
		return 0, Refuse(Full)
	}
	for r.Member(m.ID) != nil {
		m.ID++
	}
	r.Members = slices.Insert(r.Members, int(m.ID-Host), m)
	return m.ID, nil
}

// seatsFor is the free seats that would grant a request, or none.
func (r *Room) seatsFor(w SeatRequest) Seats {
	free := r.FreeSeats()
	first := free.lowest()
	if w.Seat != 0 {
		first = free & Seat(w.Seat-1)
	}
	switch {
	case w.Spectate || first == 0:
		return 0
	case w.Shared:
		return first | (free &^ first).lowest()
	}
	return first
}

// PlainName is a name as it may be shown: plain, short and never empty.
func PlainName(name string) string {
	if name = plaintext.Line(name, MaxName); visibleForm(name) == "" {
		return "Player"
	}
	return name
}

// visibleForm is a name without the differences that nobody could see: joiners,
// variation selectors, kinds of space and ways of composing a letter.
func visibleForm(name string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, name)
	return strings.Join(strings.Fields(norm.NFKC.String(visible)), " ")
}

// uniqueName numbers a name if it is in use, so that nobody can speak in another's.
func (r *Room) uniqueName(name string) string {
	base := PlainName(name)
	name = base
	taken := func(m Member) bool { return strings.EqualFold(visibleForm(m.Name), visibleForm(name)) }
	for n := 2; slices.ContainsFunc(r.Members, taken); n++ {
		name = fmt.Sprintf("%s %d", plaintext.Line(base, MaxName-len(" 12")), n)
	}
	return name
}

// Remove takes a guest out of the room.
func (r *Room) Remove(id ID) {
	if m := r.Member(id); m != nil && id != Host {
		r.leaveQueue(m)
		r.Members = slices.DeleteFunc(r.Members, func(m Member) bool { return m.ID == id })
	}
}

// Move gives a member these seats in place of its own; none makes it a
// spectator. The seats must be free, or kept for somebody who is away, who then
// loses them.
func (r *Room) Move(id ID, seats Seats) error {
	m := r.Member(id)
	switch {
	case m == nil || m.Away:
		return ErrNoSuchMember
	case seats&^FirstSeats(r.Settings.Seats) != 0:
		return fmt.Errorf("this room has only %d seats", r.Settings.Seats)
	case seats.Count() > MaxSharing:
		return fmt.Errorf("at most %d people can share a computer", MaxSharing)
	case seats == 0 && m.Seats != 0 && r.Spectators() >= MaxSpectators:
		return fmt.Errorf("the room already has %d spectators", MaxSpectators)
	}
	for _, other := range r.Members {
		if other.ID != id && !other.Away && other.Seats&seats != 0 {
			return fmt.Errorf("%s has %v", other.Name, other.Seats&seats)
		}
	}
	for i := range r.Members {
		r.Members[i].Seats &^= seats
	}
	r.place(m, seats)
	r.Members = slices.DeleteFunc(r.Members, func(m Member) bool { return m.Away && m.Seats == 0 })
	return nil
}

// place puts a member in these seats, or with none among the spectators. The
// member's own request for seats is forgotten.
func (r *Room) place(m *Member, seats Seats) {
	if m.Seats, m.request = seats, (SeatRequest{Spectate: true}); seats != 0 {
		r.leaveQueue(m)
	} else {
		m.WantsPause = false // a spectator could not take it back
	}
}

// Unseated is the spectators who came to play, and found no seat. Only the host's room knows them.
func (r *Room) Unseated() (unseated Set) {
	for _, m := range r.Members {
		unseated = unseated.With(m.ID, m.Seats == 0 && !m.request.Spectate)
	}
	return unseated
}

// seatWaiting gives free seats to the spectators who came to play.
func (r *Room) seatWaiting() {
	for i := range r.Members {
		if m := &r.Members[i]; m.Seats == 0 && r.seatsFor(m.request) != 0 {
			r.place(m, r.seatsFor(m.request))
		}
	}
}

// Swap exchanges the places of two members, either of whom may be a spectator.
func (r *Room) Swap(a, b ID) error {
	first, second := r.Member(a), r.Member(b)
	if first == nil || second == nil || first.Away || second.Away {
		return ErrNoSuchMember
	}
	firstSeats := first.Seats
	r.place(first, second.Seats)
	r.place(second, firstSeats)
	return nil
}
