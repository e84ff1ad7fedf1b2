package match

import (
	"time"

	"twoup/netplay/rtt"
	"twoup/netplay/wire"
)

const (
	// A stamp that we have held for longer is not echoed, because the drift between
	// the two clocks would spoil the sample.
	maxEchoHold = 250 * time.Millisecond
	// A longer round trip is a stamp that has wrapped, or a lie.
	maxRTT = 4 * time.Second
	// A sequence number further back than this is not old, but has wrapped.
	maxReorder = 1024

	// A queueing delay up to harmlessQueue counts as none.
	harmlessQueue = 30 * time.Millisecond
	// queueMemory is about how many samples it takes to forget a queue. Forgetting
	// at once would bring back the traffic that caused it.
	queueMemory = 512

	// A running process calls the match at least every two and a half frames, so a
	// gap of minFreeze means that the process was not running.
	minFreeze = 60 * time.Millisecond
	// backlogTime is how long a process takes, after a freeze, to read the
	// packets that piled up in its socket.
	backlogTime = 10 * time.Millisecond
)

// linkMeter measures the round trip to a peer from the stamps on match packets.
type linkMeter struct {
	sequence uint16 // of our last packet

	heard   bool
	heardAt time.Duration
	newest  uint16     // the peer's highest sequence number
	stamp   wire.Stamp // of the peer's newest packet
	// Packets that were read before staleUntil had waited through our own freeze.
	// Echoing their stamps would show the freeze to the peer as a slow link.
	staleUntil time.Duration

	rtt rtt.Estimator
	// peak is the longest round trip since takePeak was last called.
	peak time.Duration
	// queue is the highest recent queueing delay beyond harmlessQueue.
	queue time.Duration
}

// newLinkMeter takes the first sequence number from the clock, so that short
// matches, and so tests, also meet numbers that wrap.
func newLinkMeter(now time.Duration) linkMeter {
	return linkMeter{sequence: uint16(wire.StampOf(now)), heardAt: now}
}

func (l *linkMeter) measured() bool { return l.rtt.Samples > 0 }

// hear notes a packet's arrival, and reports whether it is the newest so far.
func (l *linkMeter) hear(now time.Duration, packet *wire.Packet) (newest bool) {
	l.rtt.Heard(now)
	sample := wire.StampOf(now).Since(packet.Echo)
	counts := packet.HasEcho && sample <= maxRTT && l.rtt.Counts(now, sample)
	if counts {
		// A packet that was overtaken is in the peak too: it is the one that was delayed.
		l.peak = max(l.peak, sample)
	}
	if l.heard && l.newest-packet.Sequence < maxReorder {
		return false
	}
	l.heard, l.heardAt, l.newest, l.stamp = true, now, packet.Sequence, packet.Sent
	if counts {
		l.rtt.Add(sample)
		l.queue = max(l.rtt.QueueDelay(rtt.MaxQueueWindow)-harmlessQueue, l.queue-l.queue/queueMemory)
	}
	return true
}

// takePeak gives the longest round trip since the last call.
func (l *linkMeter) takePeak() time.Duration {
	peak := max(l.peak, l.rtt.Mean)
	l.peak = 0
	return peak
}

// label numbers and stamps an outgoing packet.
func (l *linkMeter) label(now time.Duration, packet *wire.Packet) {
	l.sequence++
	held := now - l.heardAt
	packet.Sequence, packet.Sent = l.sequence, wire.StampOf(now)
	packet.Echo, packet.HasEcho = l.stamp+wire.StampOf(held), l.heard && held <= maxEchoHold && l.heardAt >= l.staleUntil
}
