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
	defer cancel()
	own := make(chan link.Location)
	go func() { own <- c.keepCalling(ctx, dialer, host, calledAt) }()
	conn, err := dialer.Dial(ctx, host.Location.Addrs)
	cancel()
	if location := <-own; errors.Is(err, context.DeadlineExceeded) {
		err = rtc.Obstacle(host.Location, location)
	}
	return conn, err
}

// keepCalling writes a call, and writes it again whenever another guest's writing has
// lost it. After the DHT has been out of reach it makes a new call, since this
// computer may be back with another address. It returns the latest call's location.
func (c *dhtCaller) keepCalling(ctx context.Context, dialer *rtc.Dialer, host *group.Room, calledAt *atomic.Pointer[time.Time]) link.Location {
	select {
	case <-c.prepared:
	case <-ctx.Done():
	}
	var call group.Call
	var punching sync.WaitGroup
	defer punching.Wait()
	stopPunching, located := func() {}, false
	for more := ctx.Err() == nil; more; more = wait.For(ctx, c.route.client.timing.dhtPoll/2) {
		err := c.item.Read(ctx, c.note)
		if err == nil && !located {
			call, located = group.Call{Room: host.ID, Caller: c.route.caller, Attempt: c.route.nextCall(), Location: c.locate(ctx, dialer)}, true
			stopPunching()
			punchCtx, cancel := context.WithCancel(ctx)
			own := call.Location
			stopPunching = cancel
			punching.Go(func() { dialer.Punch(punchCtx, own, host.Location) })
		}
		if err == nil {
			err = c.add(ctx, call, calledAt)
		}
		if err != nil && ctx.Err() == nil {
			located = false
			calledAt.Store(nil)
		}
	}
	stopPunching()
	return call.Location
}

func (c *dhtCaller) locate(ctx context.Context, dialer *rtc.Dialer) link.Location {
	own := locate(ctx, dialer, c.route.client.chosenSTUN(), c.node.Responders())
	// The host only punches, so private addresses after the first would crowd the call for nothing.
	if all := own.Addrs; len(all) > 0 {
		own.Addrs = slices.Concat(all[:1], slices.DeleteFunc(all[1:], func(a netip.AddrPort) bool { return !sockets.IsPublic(a.Addr()) }))
	}
	return own
}

// add writes the calls with one more, unless the last value read or written has it.
func (c *dhtCaller) add(ctx context.Context, call group.Call, calledAt *atomic.Pointer[time.Time]) error {
	c.mu.Lock()
	missing, calls := !c.latest.Has(call), c.calls.With(call)
	c.latest = calls
	c.mu.Unlock()
	if !missing {
		return nil
	}
	calledAt.CompareAndSwap(nil, new(time.Now()))
	return c.item.Write(ctx, c.keys.SealCalls(calls))
}
