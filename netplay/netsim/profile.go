// Package netsim simulates a bad network link, reproducibly under a seed.
//
// A Wire is the model: one direction of a link, with no clock or goroutine of
// its own. Pipe builds in-memory connections on it, and Proxy puts it between
// real processes.
package netsim

import "time"

// Profile describes a link. The zero Profile is perfect and instant.
type Profile struct {
	// RTT is the mean round trip. Each direction takes half.
	RTT time.Duration
	// Jitter is the most by which a packet is early or late, uniformly.
	Jitter time.Duration
	// Loss is the share of packets lost in each direction.
	Loss float64
	// Burst is the mean length of a run of losses. Up to 1, losses are independent.
	Burst float64
	// Duplicate is the share of packets that arrive twice.
	Duplicate float64
	// Reorder is the share of packets held back for later ones to overtake.
	Reorder float64
	// Faults are the link's outages and delay spikes.
	Faults []Fault
	// Uplink, unless nil, carries all that goes Down, with the other links that share it.
	Uplink *Uplink
}

// Direction is one way along a link.
type Direction uint8

// The directions, as a guest sees them.
const (
	Up   Direction = iota + 1 // from the end that dialled
	Down                      // towards it
)

// Fault is a period in which packets are lost or delayed.
type Fault struct {
	Start, Length time.Duration
	// Every, unless zero, repeats the fault with this period.
	Every time.Duration
	// Delay is added to packets sent during the fault. Zero loses them instead.
	Delay time.Duration
	// Only, unless zero, spares the other direction.
	Only Direction
}

func (f Fault) isActive(now time.Duration, d Direction) bool {
	if now < f.Start || (f.Only != 0 && f.Only != d) {
		return false
	}
	since := now - f.Start
	if f.Every > 0 {
		since %= f.Every
	}
	return since < f.Length
}
