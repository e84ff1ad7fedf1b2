package lobbyclient

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"twoup/lobbyclient/dht"
	"twoup/lobbyclient/group"
	"twoup/netplay/link"
	"twoup/netplay/wait"
)

const (
	// republishInterval is how often a room's record is written even if nothing has
	// changed, which tells watchers that its host is still there.
	republishInterval = 45 * time.Second
	// closingTimeout is how long closing a room waits for the DHT to hear of it.
	closingTimeout = 700 * time.Millisecond
	// urgentLocateInterval is how often a host checks its address while a match is frozen.
	urgentLocateInterval = 1500 * time.Millisecond
)

// keepLocated keeps the room's location in its record, and open in the router.
func (h *groupHost) keepLocated(ctx context.Context, node *dht.Node) {
	l := h.listener
	var (
		lookedAt time.Time
		pause    time.Duration
		mapped   netip.AddrPort
	)
	for wait.For(ctx, lanRefresh) {
		mirrors, since := node.Responders(), time.Since(lookedAt)
		nowMapped := l.Status().Mapping.Value
		// Guests who have fallen silent may be a sign that this computer's address has changed.
		due := since > pause || nowMapped != mapped || since > urgentLocateInterval && h.room.awaitsGuests()
		if len(mirrors) == 0 || !due {
			continue
		}
		found := withMapping(locate(ctx, l.port, h.client.chosenSTUN(), mirrors), nowMapped)
		h.change(func(r *group.Room) {
			if nowMapped != mapped || !keepsLocation(r.Location, found) {
				r.Location = found
			}
		})
		lookedAt, mapped = time.Now(), nowMapped
		if pause = min(2*pause+lanRefresh, mappingRefresh); len(mirrors) >= minMirrors { // with fewer, more are about to answer
			pause = mappingRefresh
		}
	}
}

// minMirrors is how many nodes must have seen a socket for its location to be trusted.
const minMirrors = 4

// keepsLocation reports whether a new look at the room's location has shown no
// real change. A symmetric NAT shows another port each time, and a look that
// nobody answered shows no public address.
func keepsLocation(old, found link.Location) bool {
	if !hasPublicIPv4(old) {
		return false
	}
	return !hasPublicIPv4(found) || old.Symmetric && found.Symmetric && old.Addrs[0].Addr() == found.Addrs[0].Addr() && len(old.Addrs) == len(found.Addrs)
}

// keepInDHT publishes the room under one code, and answers the calls made under it.
func (h *groupHost) keepInDHT(ctx context.Context, node *dht.Node, keys *group.Keys) {
	report := func(err error) {
		h.listener.update(func(s *ListenerStatus) {
			if s.Group.Code == keys.Code {
				s.Group.DHT = outcome(struct{}{}, err)
			}
		})
	}
	item := node.Item(keys.DHT, roomSalt)
	var workers sync.WaitGroup
	defer workers.Wait()
	workers.Go(func() { h.answerCalls(ctx, node.Item(keys.DHT, callsSalt), keys) })
	workers.Go(func() {
		failing := false
		searchDHT(ctx, item, keys, h.rivalPause, h.consider, func(err error) {
			if err != nil {
				report(err)
			} else if failing {
				h.republish()
			}
			failing = err != nil
		})
	})

	published := false
	for ctx.Err() == nil {
		outdated, retry := h.whenOutdated(), republishInterval
		if record := h.recordUnder(keys.Code); len(record.Location.Addrs) > 0 || record.Withdrawn && !h.needsFormerCodes() {
			err := item.Write(ctx, keys.SealRoomWithLocation(record))
			if published = true; err != nil {
				retry = h.client.timing.dhtPoll
			}
			if ctx.Err() == nil {
				report(err)
			}
		}
		select {
		case <-outdated:
		case <-time.After(retry):
		case <-ctx.Done():
		}
	}
	// A room that yields must not write over the record of the room that stays.
	if published && !h.listener.Status().Group.Superseded && h.listener.Status().Group.DHT.State == Ready {
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), closingTimeout)
		defer cancel()
		record := h.recordUnder(keys.Code)
		record.Closed = true
		_ = item.Write(closing, keys.SealRoomWithLocation(record)) // the record goes stale anyway
	}
}

func (h *groupHost) needsFormerCodes() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.group.SomebodyLacksCode()
}

// answerCalls punches towards each guest who calls this room.
func (h *groupHost) answerCalls(ctx context.Context, item *dht.Item, keys *group.Keys) {
	var (
		mu       sync.Mutex
		answered group.Calls
		punching sync.WaitGroup
	)
	defer punching.Wait()
	answer := func(sealed []byte) {
		own := h.recordUnder(keys.Code)
		mu.Lock()
		defer mu.Unlock()
		for _, call := range keys.OpenCalls(sealed) {
			if call.Room == own.ID && !answered.Has(call) && len(own.Location.Addrs) > 0 {
				answered = append(answered, call)
				punching.Go(func() { h.listener.punch(ctx, own.Location, call.Location) })
				h.republish() // which tells the guest that the host is alive, should no path come of it
			}
		}
	}
	for more := true; more; more = wait.For(ctx, h.client.timing.dhtPoll) {
		if code := keys.Code; !h.recordUnder(code).Withdrawn || h.needsFormerCodes() {
			_ = item.Read(ctx, answer) // the room's own item reports the DHT's trouble
		}
	}
}
