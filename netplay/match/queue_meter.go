package match

import (
	"slices"
	"time"
)

const (
	// A queueing delay up to harmlessQueue counts as none.
	harmlessQueue = 30 * time.Millisecond
	// queueMemory is about how many samples it takes to forget a queue. Forgetting
	// at once would bring back the traffic that caused it.
	queueMemory = 512
)

// queueMeter estimates a link's queueing delay as LEDBAT does: by how far the shortest
// of the latest round trips exceeds the shortest of all. Jitter moves neither much.
type queueMeter struct {
	latest  [8]time.Duration
	samples int
	least   time.Duration
	// delay is the highest recent queueing delay beyond harmlessQueue.
	delay time.Duration
}

func (q *queueMeter) add(roundTrip time.Duration) {
	if q.samples == 0 || roundTrip < q.least {
		q.least = roundTrip
	}
	q.latest[q.samples%len(q.latest)] = roundTrip
	q.samples++
	q.delay = max(slices.Min(q.latest[:])-q.least-harmlessQueue, q.delay-q.delay/queueMemory)
}
