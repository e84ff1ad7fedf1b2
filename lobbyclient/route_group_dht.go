package lobbyclient

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"twoup/lobbyclient/dht"
	"twoup/lobbyclient/group"
	"twoup/netplay/link"
	"twoup/netplay/link/rtc"
	"twoup/netplay/sockets"
	"twoup/netplay/wait"
)

// dhtCaller dials rooms that were found in the DHT under one code, and asks their
// hosts to open their routers.
type dhtCaller struct {
	route *groupRoute
	node  *dht.Node
	keys  *group.Keys
	item  *dht.Item
	// prepared is closed when the item's holders have been looked up.
	prepared chan struct{}

	mu sync.Mutex
	// calls are all that have been read, and latest those of the last value.
	calls, latest group.Calls
}

func newDHTCaller(route *groupRoute, node *dht.Node, keys *group.Keys) *dhtCaller {
	return &dhtCaller{route: route, node: node, keys: keys, item: node.Item(keys.DHT, callsSalt), prepared: make(chan struct{})}
}

// prepare looks the item up while the room is still being looked for, which saves seconds.
func (c *dhtCaller) prepare(ctx context.Context) {
	defer close(c.prepared)
	_ = c.item.Read(ctx, c.note) // keepCalling reads it again
}

func (c *dhtCaller) note(sealed []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest = c.keys.OpenCalls(sealed)
	c.calls = c.calls.With(c.latest...)
}

// dial gives up after callTimeout, with the likeliest reason why there is no path. It
// stores in calledAt when the call went out.
func (c *dhtCaller) dial(ctx context.Context, host *group.Room, calledAt *atomic.Pointer[time.Time]) (link.Conn, error) {
	client := &c.route.client
	dialer, err := client.Transport.NewDialer()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, client.timing.callTimeout)
	var own atomic.Pointer[link.Location]
	var helping sync.WaitGroup
	defer helping.Wait()
	defer cancel()
	helping.Go(func() {
		select {
		case <-c.prepared:
		case <-ctx.Done():
			return
		}
		location := locate(ctx, dialer, client.chosenSTUN(), c.node.Responders())
		if all := location.Addrs; len(all) > 0 { // the host dials nobody, so private addresses would only crowd the call
			location.Addrs = append(all[:1], slices.DeleteFunc(all[1:], func(a netip.AddrPort) bool { return !sockets.IsPublic(a.Addr()) })...)
		}
		own.Store(&location)
		helping.Go(func() { dialer.Punch(ctx, location, host.Location) })
		c.keepCalling(ctx, group.Call{Room: host.ID, Caller: c.route.caller, Attempt: c.route.nextCall(), Location: location}, calledAt)
	})
	conn, err := dialer.Dial(ctx, host.Location.Addrs)
	if location := own.Load(); errors.Is(err, context.DeadlineExceeded) && location != nil {
		err = rtc.Obstacle(host.Location, *location)
	}
	return conn, err
}

// keepCalling writes a call, and writes it again whenever another guest's writing has lost it.
func (c *dhtCaller) keepCalling(ctx context.Context, call group.Call, calledAt *atomic.Pointer[time.Time]) {
	for more := true; more; more = wait.For(ctx, c.route.client.timing.dhtPoll/2) {
		if c.item.Read(ctx, c.note) != nil {
			continue
		}
		c.mu.Lock()
		missing, calls := !c.latest.Has(call), c.calls.With(call)
		c.latest = calls
		c.mu.Unlock()
		if !missing {
			continue
		}
		calledAt.CompareAndSwap(nil, new(time.Now()))
		if c.item.Write(ctx, c.keys.SealCalls(calls)) != nil {
			calledAt.Store(nil)
			c.note(nil)
		}
	}
}
