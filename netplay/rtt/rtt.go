// Package rtt estimates the round-trip time of a link from samples of it.
package rtt

import "time"

const (
	// memory is about how many samples the averages cover.
	memory = 16

	// MaxQueueWindow is the most samples that QueueDelay can go by.
	MaxQueueWindow = 8

	// maxGap is the longest pause between two packets that still counts as a
	// working link. A longer one is an outage, or a frozen process at either end.
	maxGap = 250 * time.Millisecond
)

// Estimator keeps a smoothed round trip and its mean deviation. It leaves out
// samples that waited through an outage or a freeze, because those would make a
// good link look slow. The zero Estimator has no samples yet.
type Estimator struct {
	Mean, Jitter time.Duration
	Samples      int

	// least is the shortest round trip ever seen, and latest are the last few.
	least  time.Duration
	latest [MaxQueueWindow]time.Duration

	heard   bool
	heardAt time.Duration
	// resumedAt is when the latest outage or freeze ended.
	resumedAt time.Duration
}

// Heard notes the arrival of any packet.
func (e *Estimator) Heard(now time.Duration) {
	if e.heard && now-e.heardAt > maxGap {
		e.Resumed(now)
	}
	e.heard, e.heardAt = true, now
}

// Resumed notes that this process has just come out of a freeze.
func (e *Estimator) Resumed(now time.Duration) { e.resumedAt = now }

// Counts reports whether a round trip that has just ended began after the
// latest outage or freeze. The first one always counts, as there is no better.
func (e *Estimator) Counts(now, sample time.Duration) bool {
	return e.Samples == 0 || now-sample >= e.resumedAt
}

// Add takes in a round trip that Counts.
func (e *Estimator) Add(sample time.Duration) {
	if e.Samples == 0 || sample < e.least {
		e.least = sample
	}
	e.latest[e.Samples%MaxQueueWindow] = sample
	e.Samples++
	weight := time.Duration(min(e.Samples, memory))
	e.Mean += (sample - e.Mean) / weight
	e.Jitter += ((sample - e.Mean).Abs() - e.Jitter) / weight
}

// QueueDelay estimates the wait in queues as LEDBAT does: by how far the shortest of
// the last window round trips exceeds the shortest of all. Jitter moves neither much.
func (e *Estimator) QueueDelay(window int) time.Duration {
	if e.Samples < window {
		return 0
	}
	shortest := e.latest[(e.Samples-1)%MaxQueueWindow]
	for i := e.Samples - window; i < e.Samples; i++ {
		shortest = min(shortest, e.latest[i%MaxQueueWindow])
	}
	return shortest - e.least
}
