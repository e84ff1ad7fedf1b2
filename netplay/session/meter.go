package session

import (
	"slices"
	"time"

	"twoup/netplay/rtt"
	"twoup/netplay/wire"
)

const (
	// rememberedPulses covers a round trip of four seconds.
	rememberedPulses = 128
	// The average of losses covers about this many pulses.
	lossMemory = 128
)

// meter measures a link from the pulses that cross it.
type meter struct {
	sent   uint16
	sentAt [rememberedPulses]time.Duration

	heard    bool
	newest   uint16
	newestAt time.Duration

	rtt  rtt.Estimator
	loss float64
	// shortest is the least round trip ever seen, and recent are the last few.
	shortest time.Duration
	recent   [2]time.Duration
}

// stamp numbers an outgoing pulse, and has it answer the newest incoming one.
func (m *meter) stamp(now time.Duration, pulse *wire.Heartbeat) {
	m.sent++
	m.sentAt[m.sent%rememberedPulses] = now
	pulse.Serial, pulse.Echoes, pulse.Echo, pulse.Held = m.sent, m.heard, m.newest, now-m.newestAt
}

func (m *meter) observe(now time.Duration, pulse *wire.Heartbeat) {
	gap := int(int16(pulse.Serial - m.newest))
	switch {
	case !m.heard:
		gap = 1
	case gap == 0:
		return
	case gap < 0: // overtaken, and so counted as lost
		m.loss = max(0, m.loss-1.0/lossMemory)
		return
	}
	m.heard, m.newest, m.newestAt = true, pulse.Serial, now
	for range min(gap-1, lossMemory) {
		m.loss += (1 - m.loss) / lossMemory
	}
	m.loss -= m.loss / lossMemory

	// The time for which the peer held our pulse may span a freeze too.
	if age := now - m.sentAt[pulse.Echo%rememberedPulses]; pulse.Echoes && m.sent-pulse.Echo < rememberedPulses && m.rtt.Counts(now, age) {
		m.sample(max(0, age-pulse.Held))
	}
}

func (m *meter) sample(sample time.Duration) {
	if m.rtt.Samples == 0 || sample < m.shortest {
		m.shortest = sample
	}
	m.recent[m.rtt.Samples%len(m.recent)] = sample
	m.rtt.Add(sample)
}

// queueDelay is how long packets now wait in queues along the link. Going by the
// least of the recent round trips keeps jitter from passing for a queue.
func (m *meter) queueDelay() time.Duration { return max(0, slices.Min(m.recent[:])-m.shortest) }
