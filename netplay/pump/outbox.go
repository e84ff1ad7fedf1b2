package pump

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"twoup/netplay/link"
	"twoup/netplay/uplink"
	"twoup/netplay/wire"
)

const (
	// maxQueued is how many messages a peer may leave unread.
	maxQueued = 1024
	// flushTimeout is the time that a closed pump has for its last messages.
	flushTimeout = 2 * time.Second
)

// outbox is the queue of messages for one link. It is safe for concurrent use.
type outbox struct {
	conn   link.Conn
	uplink *uplink.Budget
	// priority holds an uplink.Priority.
	priority atomic.Uint32
	unsent   atomic.Int64
	// matchesEnded counts the MatchEnd messages that have been queued. Each makes
	// the rest of any earlier MatchStart pointless.
	matchesEnded atomic.Int64

	mu    sync.Mutex
	queue []queuedMessage
	wake  chan struct{}
}

type queuedMessage struct {
	kind    wire.Kind
	records [][]byte
	// matchesEnded is the outbox's count when the message was queued.
	matchesEnded int64
}

func newOutbox(conn link.Conn, budget *uplink.Budget) *outbox {
	return &outbox{conn: conn, uplink: budget, wake: make(chan struct{}, 1)}
}

func sizeOf(records [][]byte) (bytes int64) {
	for _, record := range records {
		bytes += int64(len(record))
	}
	return bytes
}

func (o *outbox) add(kind wire.Kind, records [][]byte) (fits bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if last := len(o.queue) - 1; last >= 0 && kind == wire.KindRoster && o.queue[last].kind == wire.KindRoster {
		o.unsent.Add(-sizeOf(o.queue[last].records))
		o.queue = o.queue[:last] // that roster is out of date before it was sent
	}
	if len(o.queue) >= maxQueued {
		return false
	}
	if kind == wire.KindMatchEnd {
		o.matchesEnded.Add(1)
	}
	o.queue = append(o.queue, queuedMessage{kind, records, o.matchesEnded.Load()})
	o.unsent.Add(sizeOf(records))
	select {
	case o.wake <- struct{}{}:
	default:
	}
	return true
}

func (o *outbox) take() (next queuedMessage, ok bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) == 0 {
		return queuedMessage{}, false
	}
	next, o.queue[0] = o.queue[0], queuedMessage{}
	o.queue = o.queue[1:]
	return next, true
}

// run sends messages until open ends and the queue is empty, and closes the link.
func (o *outbox) run(open context.Context) {
	defer o.conn.Close()
	sending, giveUp := context.WithCancel(context.Background())
	defer giveUp()
	defer context.AfterFunc(open, func() { time.AfterFunc(flushTimeout, giveUp) })()
	for closing := false; !closing; {
		select {
		case <-o.wake:
		case <-open.Done():
			closing = true
		}
		for next, ok := o.take(); ok; next, ok = o.take() {
			if !o.write(sending, open, next) {
				return
			}
		}
	}
}

func (o *outbox) write(sending, open context.Context, m queuedMessage) (ok bool) {
	for i, record := range m.records {
		obsolete := m.kind == wire.KindMatchStart && (m.matchesEnded != o.matchesEnded.Load() || open.Err() != nil)
		if i > 0 && obsolete {
			o.unsent.Add(-sizeOf(m.records[i:]))
			return o.conn.Send(sending, wire.CancelTransfer()) == nil
		}
		if !o.uplink.Spend(sending, uplink.Priority(o.priority.Load()), len(record)) || o.conn.Send(sending, record) != nil {
			return false
		}
		o.unsent.Add(-int64(len(record)))
	}
	return true
}
