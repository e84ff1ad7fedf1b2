package pump

import (
	"time"

	"twoup/netplay/rtt"
	"twoup/netplay/wire"
)

const (
	// rememberedHeartbeats covers a round trip of four seconds.
	rememberedHeartbeats = 128
	// The average of losses covers about this many heartbeats.
	lossMemory = 128
	// queueWindow is how many round trips running must be long to show a queue.
	queueWindow = 2
)

// meter measures a link from the heartbeats that cross it, in or out of a match. A
// match feeds an rtt.Estimator of its own from its packets, which come six times as often.
type meter struct {
	sent   uint16
	sentAt [rememberedHeartbeats]time.Duration

	heard    bool
	newest   uint16
	newestAt time.Duration

	rtt  rtt.Estimator
	loss float64
}

// stamp numbers an outgoing heartbeat, and has it answer the newest incoming one.
func (m *meter) stamp(now time.Duration, heartbeat *wire.Heartbeat) {
	m.sent++
	m.sentAt[m.sent%rememberedHeartbeats] = now
	heartbeat.Serial, heartbeat.Echoes, heartbeat.Echo, heartbeat.Held = m.sent, m.heard, m.newest, now-m.newestAt
}

func (m *meter) observe(now time.Duration, heartbeat *wire.Heartbeat) {
	gap := int(int16(heartbeat.Serial - m.newest))
	switch {
	case !m.heard:
		gap = 1
	case gap == 0:
		return
	case gap < 0: // it was counted as lost when a later one overtook it
		m.loss = max(0, m.loss-1.0/lossMemory)
		return
	}
	m.heard, m.newest, m.newestAt = true, heartbeat.Serial, now
	for range min(gap-1, lossMemory) {
		m.loss += (1 - m.loss) / lossMemory
	}
	m.loss -= m.loss / lossMemory

	// Counts is given the whole age, because a freeze may lie in the time for which
	// the peer held our heartbeat.
	if age := now - m.sentAt[heartbeat.Echo%rememberedHeartbeats]; heartbeat.Echoes && m.sent-heartbeat.Echo < rememberedHeartbeats && m.rtt.Counts(now, age) {
		m.rtt.Add(max(0, age-heartbeat.Held))
	}
}

// Stats describes a link.
type Stats struct {
	RTT, Jitter time.Duration
	// Samples counts the round trips that have been measured.
	Samples int
	// Loss is the share of heartbeats lost, from 0 to 1.
	Loss float64
	// QueueDelay is how long packets now wait in queues along the link.
	QueueDelay time.Duration
}

func (m *meter) stats() Stats {
	return Stats{
		RTT: m.rtt.Mean, Jitter: m.rtt.Jitter, Samples: m.rtt.Samples, Loss: m.loss,
		QueueDelay: m.rtt.QueueDelay(queueWindow),
	}
}
