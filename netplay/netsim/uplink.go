package netsim

import (
	"sync"
	"time"
)

// headers is what IP, UDP and the encryption add to a packet, in bytes.
const headers = 50

// Uplink is a host's line to the internet, which all its guests' links share.
// Like many home routers, it queues what it cannot send yet and drops nothing.
type Uplink struct {
	bitsPerSecond int
	// origin is the zero of the clock of every Pipe that shares the Uplink.
	origin time.Time

	mu     sync.Mutex
	freeAt time.Duration
}

// NewUplink makes a line of the given speed.
func NewUplink(bitsPerSecond int) *Uplink {
	return &Uplink{bitsPerSecond: bitsPerSecond, origin: time.Now()}
}

// departure queues a packet, and gives the time at which it has left. A nil
// Uplink is infinitely fast.
func (u *Uplink) departure(now time.Duration, size int) time.Duration {
	if u == nil {
		return now
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.freeAt = max(u.freeAt, now) + time.Duration(size+headers)*8*time.Second/time.Duration(u.bitsPerSecond)
	return u.freeAt
}
