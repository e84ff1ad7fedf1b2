package wire

import (
	"twoup/emu"
	"twoup/netplay/room"
)

// MatchID tells one match's packets from another's.
type MatchID uint32

// Seating says who holds each seat. A peer may hold several, and a streamed
// member holds one as room.ID.ViaHost.
type Seating [emu.MaxSeats]room.ID

// MaxFrame bounds frame numbers. It is more than half a year of play.
const MaxFrame = 1 << 30

// DelayCause is why the input delay changed during a match.
type DelayCause uint8

// The causes.
const (
	DelayByHost DelayCause = iota
	DelayForLink
	DelayForMachine
	DelayNoLongerNeeded
)

// Schedule is all that the host may change during a match, each change from a
// named frame. The host repeats its schedule until it is acknowledged.
type Schedule struct {
	// The seating is Before from the frame Since, and After from the frame Handover.
	Before, After   Seating
	Since, Handover int

	// Delay is the input delay from the frame DelayFrom.
	Delay, DelayFrom int
	DelayCause       DelayCause

	// End is the first frame that is not played, or 0 while none is set.
	End int
}

// Holder is the peer whose input a seat takes on a frame. A frame before Since
// has no holder, because the host already has all of its input.
func (s *Schedule) Holder(seat, frame int) room.ID {
	switch {
	case frame >= s.Handover:
		return s.After[seat]
	case frame >= s.Since:
		return s.Before[seat]
	default:
		return room.Nobody
	}
}

func (s *Schedule) write(w *writer) {
	for seat := range emu.MaxSeats {
		w.u8(uint8(s.Before[seat]))
		w.u8(uint8(s.After[seat]))
	}
	w.count(s.Since, MaxFrame)
	w.count(s.Handover, MaxFrame)
	w.count(s.Delay, int(room.MaxDelay))
	w.count(s.DelayFrom, MaxFrame)
	w.count(int(s.DelayCause), int(DelayNoLongerNeeded))
	w.count(s.End, MaxFrame)
}

func (s *Schedule) read(r *reader) {
	for seat := range emu.MaxSeats {
		s.Before[seat] = room.ID(r.u8())
		s.After[seat] = room.ID(r.u8())
	}
	s.Since = r.count(MaxFrame)
	s.Handover = r.count(MaxFrame)
	r.require(s.Since <= s.Handover)
	s.Delay = r.count(int(room.MaxDelay))
	s.DelayFrom = r.count(MaxFrame)
	s.DelayCause = DelayCause(r.count(int(DelayNoLongerNeeded)))
	s.End = r.count(MaxFrame)
}
