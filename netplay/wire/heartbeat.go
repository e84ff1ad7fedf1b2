package wire

import (
	"time"

	"twoup/emu"
	"twoup/netplay/room"
)

// The first byte of everything on a link's lossy channel says what follows.
const (
	TagHeartbeat = 0
	TagMatch     = 1
	TagStream    = 2
)

// Heartbeat is the packet that host and guest exchange for as long as they are
// linked. It shows that the sender is alive, measures the link, and carries
// what changes too often for a Roster.
type Heartbeat struct {
	// Serial counts the sender's heartbeats, and wraps.
	Serial uint16
	// Echo is the newest Serial that the sender has received, and Held is how long
	// ago that was. They are valid if Echoes is set.
	Echoes bool
	Echo   uint16
	Held   time.Duration
	// Buttons are those that the sender holds in the waiting room, or as a spectator
	// while everybody is on one pad.
	Buttons emu.Buttons

	// Only the host fills in the rest.

	// WaitingFor are the players who hold up the match. They are dropped after TimeLeft.
	WaitingFor room.Set
	TimeLeft   time.Duration
	// Delay is the running match's input delay, and SuggestedDelay what auto would start with.
	Delay, SuggestedDelay int
	// Links is indexed by room.ID, and is valid for the members in Guests.
	Guests room.Set
	Links  [room.IDLimit]LinkStats
}

// LinkStats are a guest's link to the host, and its buttons.
type LinkStats struct {
	RTT, Jitter time.Duration
	LossPercent int
	Buttons     emu.Buttons
}

func (h *Heartbeat) fields(c codec) {
	number(c, &h.Serial)
	c.flags(&h.Echoes)
	number(c, &h.Echo)
	c.duration(&h.Held)
	c.buttons(&h.Buttons)
	number(c, &h.WaitingFor)
	c.duration(&h.TimeLeft)
	c.count(&h.Delay, int(room.MaxDelay))
	c.count(&h.SuggestedDelay, int(room.MaxDelay))
	number(c, &h.Guests)
	c.require(h.Guests|h.WaitingFor < 1<<room.IDLimit)
	for id := range h.Links {
		if v := &h.Links[id]; h.Guests.Has(room.ID(id)) {
			c.duration(&v.RTT)
			c.duration(&v.Jitter)
			c.count(&v.LossPercent, 100)
			c.buttons(&v.Buttons)
		}
	}
}

func (c codec) buttons(v *emu.Buttons) {
	number(c, v)
	c.require(*v <= emu.AllButtons)
}

// AppendHeartbeat appends the bytes that follow TagHeartbeat.
func AppendHeartbeat(dst []byte, h *Heartbeat) ([]byte, error) {
	w := writer{buf: dst}
	h.fields(codec{w: &w})
	return w.buf, w.err
}

// DecodeHeartbeat reads what AppendHeartbeat wrote.
func DecodeHeartbeat(data []byte) (h Heartbeat, err error) {
	r := reader{rest: data}
	h.fields(codec{r: &r})
	if err := r.finish(); err != nil {
		return Heartbeat{}, err
	}
	return h, nil
}
