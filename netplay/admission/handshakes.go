package admission

import (
	"context"
	"sync"
	"time"

	"twoup/netplay/wait"
)

const (
	// maxHandshakes is half of the links that a port takes from one address. Idle
	// links from that address are therefore evicted here before they can fill the port.
	maxHandshakes = 16
	// evictableAfter is several times what an honest guest's handshake takes.
	evictableAfter = 2 * time.Second
)

// handshakeSlots bounds the links that have yet to prove who they are and say
// what they want. When every slot is taken, a new link evicts the oldest slow
// one, so that idle links cannot keep a guest out.
type handshakeSlots struct {
	taken chan struct{}
	// evict passes a slot straight to a new link. Handshakes that have run for
	// evictableAfter wait to receive from it, the oldest first.
	evict chan struct{}
}

func newHandshakeSlots() handshakeSlots {
	return handshakeSlots{taken: make(chan struct{}, maxHandshakes), evict: make(chan struct{})}
}

// reserve waits for a slot, and reports false if ctx ends first.
func (s handshakeSlots) reserve(ctx context.Context) bool {
	select {
	case s.taken <- struct{}{}:
		return true
	default:
	}
	select {
	case s.taken <- struct{}{}:
	case s.evict <- struct{}{}:
	case <-ctx.Done():
		return false
	}
	return true
}

// hold keeps a reserved slot until release is called or the handshake is
// evicted. Either of those ends the context inSlot.
func (s handshakeSlots) hold(ctx context.Context, workers *sync.WaitGroup) (inSlot context.Context, release context.CancelFunc) {
	inSlot, release = context.WithCancel(ctx)
	workers.Go(func() {
		if wait.For(inSlot, evictableAfter) {
			select {
			case <-s.evict:
				release()
				return
			case <-inSlot.Done():
			}
		}
		<-s.taken
	})
	return inSlot, release
}
