package netsim

import (
	"math/rand/v2"
	"slices"
	"time"
)

// reorderHold lets three packets of a 60 Hz stream overtake a held one.
const reorderHold = 55 * time.Millisecond

// Wire is one direction of a link. Times are measured from any fixed origin,
// and never go back. A Wire is not safe for concurrent use.
type Wire struct {
	profile   Profile
	direction Direction
	random    *rand.Rand
	inBurst   bool
	inFlight  []flight // in order of arrival
	spare     [][]byte // buffers of delivered packets
}

type flight struct {
	arrival time.Duration
	data    []byte
}

// NewWires returns the two directions of a link.
func NewWires(p Profile, seed uint64) (up, down *Wire) {
	return newWire(p, Up, seed), newWire(p, Down, seed)
}

func newWire(p Profile, d Direction, seed uint64) *Wire {
	return &Wire{profile: p, direction: d, random: rand.New(rand.NewPCG(seed, uint64(d)))}
}

// Send puts a copy of packet on the wire.
func (w *Wire) Send(now time.Duration, packet []byte) {
	if w.direction == Down {
		now = w.profile.Uplink.departure(now, len(packet))
	}
	arrival, ok := w.transit(now)
	if !ok {
		return
	}
	w.schedule(arrival, packet)
	if w.chance(w.profile.Duplicate) {
		w.schedule(arrival+w.upTo(w.profile.Jitter), packet)
	}
}

// Receive copies to buf the next packet that has arrived by now, if any.
func (w *Wire) Receive(now time.Duration, buf []byte) (n int, ok bool) {
	if arrival, ok := w.NextArrival(); !ok || arrival > now {
		return 0, false
	}
	data := w.inFlight[0].data
	w.inFlight = slices.Delete(w.inFlight, 0, 1)
	w.spare = append(w.spare, data)
	return copy(buf, data), true
}

// NextArrival returns when the next packet is due, if one is on its way.
func (w *Wire) NextArrival() (at time.Duration, ok bool) {
	if len(w.inFlight) == 0 {
		return 0, false
	}
	return w.inFlight[0].arrival, true
}

// transit decides the fate of a packet sent now.
func (w *Wire) transit(now time.Duration) (arrival time.Duration, ok bool) {
	if w.loses() {
		return 0, false
	}
	p := &w.profile
	delay := max(0, p.RTT/2-p.Jitter+w.upTo(2*p.Jitter))
	if w.chance(p.Reorder) {
		delay += reorderHold
	}
	for _, f := range p.Faults {
		if f.isActive(now, w.direction) {
			if f.Delay == 0 {
				return 0, false
			}
			delay += f.Delay
		}
	}
	return now + delay, true
}

// loses steps a Gilbert chain, whose odds are set so that runs of losses last
// Burst packets on average and take the share Loss of all packets.
func (w *Wire) loses() bool {
	p := &w.profile
	switch {
	case p.Burst <= 1 || p.Loss >= 1:
		return w.chance(p.Loss)
	case w.inBurst:
		w.inBurst = !w.chance(1 / p.Burst)
	default:
		w.inBurst = w.chance(p.Loss / (1 - p.Loss) / p.Burst)
	}
	return w.inBurst
}

func (w *Wire) schedule(arrival time.Duration, packet []byte) {
	var data []byte
	if last := len(w.spare) - 1; last >= 0 {
		data, w.spare = w.spare[last][:0], w.spare[:last]
	}
	at := len(w.inFlight)
	for at > 0 && w.inFlight[at-1].arrival > arrival {
		at--
	}
	w.inFlight = slices.Insert(w.inFlight, at, flight{arrival, append(data, packet...)})
}

func (w *Wire) chance(p float64) bool {
	return p > 0 && w.random.Float64() < p
}

func (w *Wire) upTo(limit time.Duration) time.Duration {
	if limit <= 0 {
		return 0
	}
	return time.Duration(w.random.Int64N(int64(limit) + 1))
}
