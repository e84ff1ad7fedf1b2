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
	// Echo is the newest serial that the sender has seen, if Echoes, and Held is
	// how long ago it saw it.
	Echoes bool
	Echo   uint16
	Held   time.Duration
	// Buttons are those that the sender holds in the waiting room, or as a spectator
	// while everybody is on one pad.
	Buttons emu.Buttons

	// Only the host fills in the rest.

	// Patience is the time left for the players in WaitingFor, who hold up the match.
	WaitingFor room.Set
	TimeLeft   time.Duration
	// Delay is the running match's input delay, and SuggestedDelay what auto would start with.
	Delay, SuggestedDelay int
	// Vitals are valid for the members in Guests.
	Guests room.Set
	Links  [room.IDLimit]LinkStats
}

// LinkStats are a guest's link to the host, and its buttons.
type LinkStats struct {
	RTT, Jitter time.Duration
	LossPercent int
	Buttons     emu.Buttons
}

func (p *Heartbeat) fields(c codec) {
	number(c, &p.Serial)
	c.flags(&p.Echoes)
	number(c, &p.Echo)
	c.duration(&p.Held)
	c.buttons(&p.Buttons)
	number(c, &p.WaitingFor)
	c.duration(&p.TimeLeft)
	c.count(&p.Delay, int(room.MaxDelay))
	c.count(&p.SuggestedDelay, int(room.MaxDelay))
	number(c, &p.Guests)
	c.require(p.Guests|p.WaitingFor < 1<<room.IDLimit)
	for id := range p.Links {
		if v := &p.Links[id]; p.Guests.Has(room.ID(id)) {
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
func AppendHeartbeat(dst []byte, p *Heartbeat) ([]byte, error) {
	w := writer{buf: dst}
	p.fields(codec{w: &w})
	return w.buf, w.err
}

// DecodeHeartbeat reads what AppendHeartbeat wrote.
func DecodeHeartbeat(data []byte) (p Heartbeat, err error) {
	r := reader{rest: data}
	p.fields(codec{r: &r})
	if err := r.finish(); err != nil {
		return Heartbeat{}, err
	}
	return p, nil
}
