package stream

import (
	"slices"
	"time"

	"twoup/netplay/rtt"
)

const (
	firstWindow, minWindow, maxWindow = 8 << 10, 200, 64 << 10
	// maxQueue is the queueing delay beyond which the window shrinks.
	maxQueue = 20 * time.Millisecond
	// The shortest round trip is remembered for one to two of these, since paths change.
	basePeriod = 10 * time.Second
	// Losing more than one chunk in congestedLoss means a link that drops what it cannot carry.
	congestedLoss, lossSample = 6, 48
	// firstRTT is assumed until one has been measured.
	firstRTT = 200 * time.Millisecond
)

// window is the congestion window of one stream: no picture is begun while more
// bytes than this are unacknowledged. It shrinks when a queue forms on the link.
type window struct {
	bytes int
	// limited says that a picture has been held back since the last adjustment.
	limited bool
	// hasShrunk ends the quick growth with which a stream starts.
	hasShrunk bool
	adjustAt  time.Duration

	rtt    rtt.Estimator
	recent [3]time.Duration
	// base holds the shortest round trip of this basePeriod and of the last.
	base      [2]time.Duration
	periodEnd time.Duration

	sent, missed int
}

func (w *window) roundTrip() time.Duration {
	if w.rtt.Samples == 0 {
		return firstRTT
	}
	return w.rtt.Mean
}

// measure takes the round trip of a picture's first chunk, which has waited behind
// earlier pictures but not behind its own.
func (w *window) measure(now, sample time.Duration) {
	switch {
	case w.rtt.Samples == 0:
		w.base, w.recent = [2]time.Duration{sample, sample}, [3]time.Duration{sample, sample, sample}
		w.periodEnd = now + basePeriod
	case now >= w.periodEnd:
		w.base, w.periodEnd = [2]time.Duration{sample, w.base[0]}, now+basePeriod
	}
	w.base[0] = min(w.base[0], sample)
	w.recent[w.rtt.Samples%len(w.recent)] = sample
	w.rtt.Add(sample)
}

// adjust changes the window once in each round trip.
func (w *window) adjust(now time.Duration, unacknowledged int) {
	if now < w.adjustAt {
		return
	}
	w.adjustAt = now + w.roundTrip()
	congested := slices.Min(w.recent[:])-slices.Min(w.base[:]) > maxQueue
	if w.sent >= lossSample {
		congested = congested || w.missed*congestedLoss > w.sent
		w.sent, w.missed = 0, 0
	}
	switch {
	case congested:
		w.hasShrunk = true
		w.bytes = max(min(w.bytes, max(unacknowledged, w.bytes/2))*7/8, minWindow)
	case w.limited && !w.hasShrunk:
		w.bytes = min(w.bytes+w.bytes/4, maxWindow)
	case w.limited:
		w.bytes = min(w.bytes+w.bytes/16+minWindow, maxWindow)
	}
	w.limited = false
}
