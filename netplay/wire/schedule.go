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

const (
	// MaxFrame bounds frame numbers. It is more than half a year of play.
	MaxFrame = 1 << 30
)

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
	// Before holds the seats from the frame Since, and After from Handover.
	Before, After   Seating
	Since, Handover int

	// Delay is the input delay from the frame DelayFrom.
	Delay, DelayFrom int
	DelayCause       DelayCause

	// End is the first frame that is not played, or 0 while none is set.
	End int
}

// Holder is the peer whose input a seat takes on a frame. Frames before Since
// are all in the host's hands already, and have none.
func (t *Schedule) Holder(seat, frame int) room.ID {
	switch {
	case frame >= t.Handover:
		return t.After[seat]
	case frame >= t.Since:
		return t.Before[seat]
	default:
		return room.Nobody
	}
}

func (t *Schedule) write(w *writer) {
	for seat := range emu.MaxSeats {
		w.u8(uint8(t.Before[seat]))
		w.u8(uint8(t.After[seat]))
	}
	w.count(t.Since, MaxFrame)
	w.count(t.Handover, MaxFrame)
	w.count(t.Delay, int(room.MaxDelay))
	w.count(t.DelayFrom, MaxFrame)
	w.count(int(t.DelayCause), int(DelayNoLongerNeeded))
	w.count(t.End, MaxFrame)
}

func (t *Schedule) read(r *reader) {
	for seat := range emu.MaxSeats {
		t.Before[seat] = room.ID(r.u8())
		t.After[seat] = room.ID(r.u8())
	}
	t.Since = r.count(MaxFrame)
	t.Handover = r.count(MaxFrame)
	r.require(t.Since <= t.Handover)
	t.Delay = r.count(int(room.MaxDelay))
	t.DelayFrom = r.count(MaxFrame)
	t.DelayCause = DelayCause(r.count(int(DelayNoLongerNeeded)))
	t.End = r.count(MaxFrame)
}
