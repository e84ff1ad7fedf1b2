package lobbyclient

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"twoup/lobbyclient/dht"
	"twoup/lobbyclient/group"
	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/wait"
)

// groupDial is one search for the room. Its fields belong to the goroutine in run.
type groupDial struct {
	*groupRoute
	ctx     context.Context
	workers sync.WaitGroup
	// events are run by that goroutine.
	events chan func()

	known group.Group
	// home is the room to get back into, or zero on a first entry.
	home    group.RoomID
	callers map[*group.Keys]*dhtCaller
	// attempts has those that are running.
	attempts map[attemptKey]*attempt
	// failed has the room of each attempt that failed.
	failed map[attemptKey]group.RoomID
	// troubles says why a source cannot be used, or is nil.
	troubles map[source]error
	// missingSince is since when the service has said that the room is not there, or zero.
	missingSince time.Time
	// stale is the time in the latest record that was too old to use, and dhtRead is
	// set once the DHT has been read.
	stale   time.Time
	dhtRead bool

	done bool
	conn link.Conn
	err  error
}

type attemptKey struct {
	keys   *group.Keys
	source source
}

// attempt is a try at reaching one sighted room.
type attempt struct {
	sighting
	cancel context.CancelFunc
	// alive is set once the host is known to be there.
	alive bool
	// calledAt is when the host was called through the DHT, or nil.
	calledAt atomic.Pointer[time.Time]
}

// dial waits until the room is open, and connects to it by whichever source is first.
func (g *groupRoute) dial(ctx context.Context) (link.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	d := &groupDial{
		groupRoute: g, ctx: ctx, events: make(chan func()), known: g.load(),
		callers: map[*group.Keys]*dhtCaller{}, attempts: map[attemptKey]*attempt{}, failed: map[attemptKey]group.RoomID{}, troubles: map[source]error{},
	}
	g.report("Looking for the room")
	node, err := g.client.openDHT()
	if d.troubles[fromDHT], d.dhtRead = err, err != nil; err == nil {
		defer node.Close()
	}
	defer d.workers.Wait()
	defer cancel()
	d.search(node)
	return d.run()
}

// post has the goroutine in run do something, and reports false if that has ended.
func (d *groupDial) post(event func()) bool {
	select {
	case d.events <- event:
		return true
	case <-d.ctx.Done():
		return false
	}
}

func (d *groupDial) search(node *dht.Node) {
	c, keys := &d.client, keysOf(d.known.Codes(time.Now()))
	found := func(s sighting) { d.post(func() { d.onSighting(s) }) }
	d.workers.Go(func() { c.searchLAN(d.ctx, keys, found) })
	for _, k := range keys {
		if node != nil {
			caller := newDHTCaller(d.groupRoute, node, k)
			d.callers[k] = caller
			d.workers.Go(func() { caller.prepare(d.ctx) })
			d.workers.Go(func() {
				searchDHT(d.ctx, node.Item(k.DHT, roomSalt), k, every(c.timing.dhtPoll), found, func(err error) {
					d.post(func() { d.troubles[fromDHT], d.dhtRead = err, true })
				})
			})
		}
		if c.Server != "" {
			d.workers.Go(func() {
				c.searchService(d.ctx, k, 0, found, func(err error) { d.post(func() { d.onServiceMiss(k, err) }) })
			})
		}
	}
}

func (d *groupDial) run() (link.Conn, error) {
	d.mu.Lock()
	last, entered := d.dialled, d.entered
	d.mu.Unlock()
	if entered {
		d.home = last.room.ID
		// Most often the host is still where it was. A place on a service leads to whichever
		// member is hosting now, so there the room's record has to be read first.
		if last.source != fromService {
			d.start(last)
		}
	}
	lanSearched := time.After(d.client.timing.serviceDelay)
	for !d.done {
		select {
		case event := <-d.events:
			event()
		case <-lanSearched:
			lanSearched = nil
		case <-d.ctx.Done():
			return nil, d.ctx.Err()
		}
		if lanSearched == nil && d.dhtRead && len(d.attempts) == 0 && !d.done {
			d.reportWaiting()
		}
	}
	return d.conn, d.err
}

func (d *groupDial) reportWaiting() {
	progress := Progress{Step: waitingStep, Waiting: true, Warning: d.Progress().Warning}
	if !errors.Is(progress.Warning, errWrongClock) {
		progress.Warning = nil
		if dhtErr := d.troubles[fromDHT]; dhtErr != nil && (d.client.Server == "" || d.troubles[fromService] != nil) {
			progress.Warning = localOnly(errors.Join(dhtErr, d.troubles[fromService]))
		}
	}
	if was := d.Progress(); was.Step != progress.Step || (was.Warning == nil) != (progress.Warning == nil) {
		d.progress.Store(&progress)
	}
}

func (d *groupDial) finish(conn link.Conn, err error) { d.done, d.conn, d.err = true, conn, err }

func (d *groupDial) onServiceMiss(keys *group.Keys, err error) {
	if !errors.Is(err, service.NoSuchRoom) {
		d.troubles[fromService], d.missingSince = err, time.Time{}
		return
	}
	d.mu.Lock()
	wasThere := d.entered && d.dialled.source == fromService && d.dialled.keys == keys
	d.mu.Unlock()
	switch d.troubles[fromService] = nil; {
	case !wasThere:
	case d.missingSince.IsZero():
		d.missingSince = time.Now()
	case time.Since(d.missingSince) > d.client.timing.callTimeout && len(d.attempts) == 0:
		d.finish(nil, errHostGone) // a host that is online would be back on the service by now
	}
}

func (d *groupDial) onSighting(s sighting) {
	if s.source == fromService {
		d.troubles[fromService], d.missingSince = nil, time.Time{}
	}
	r, key := &s.room, attemptKey{s.keys, s.source}
	running := d.attempts[key]
	switch {
	case s.source == fromDHT && r.Withdrawn && len(r.Location.Addrs) == 0:
		// Every member has the new code. A player who does not has been removed.
		if s.keys.Code == d.known.Code && d.home == (group.RoomID{}) {
			d.finish(nil, room.Refuse(auth.CodeWithdrawn))
		}
	case !d.known.Allows(r.Host, s.keys.Code):
	case r.Closed && r.ID == d.home:
		d.finish(nil, errRoomClosed)
	case r.Closed:
		if running != nil && running.room.ID == r.ID {
			d.abandon(key)
		}
	case s.source == fromDHT && r.IsStale(time.Now()):
		// A record that is too old, and yet keeps being renewed, comes from a wrong clock.
		if d.dhtRead && !d.stale.IsZero() && r.Written.After(d.stale) {
			d.progress.Store(&Progress{Step: waitingStep, Waiting: true, Warning: errWrongClock})
		}
		d.stale = r.Written
	case running == nil:
		d.start(s)
	case running.room.ID == r.ID && running.lanAddr == s.lanAddr && sameLocation(running.room.Location, r.Location):
		renewed := r.Written.After(running.room.Written) && (s.source != fromDHT || running.calledAt.Load() != nil)
		running.room.Written, running.alive = r.Written, running.alive || renewed
	case running.room.ID == r.ID || s.source == fromDHT || !running.alive:
		d.abandon(key)
		d.start(s)
	}
}

func sameLocation(a, b link.Location) bool {
	return a.Symmetric == b.Symmetric && slices.Equal(a.Addrs, b.Addrs)
}

func (d *groupDial) abandon(key attemptKey) {
	d.attempts[key].cancel()
	delete(d.attempts, key)
}

// resume tries a room again, unless a newer sighting is being tried by now.
func (d *groupDial) resume(s sighting) {
	if d.attempts[attemptKey{s.keys, s.source}] == nil {
		d.start(s)
	}
}

func (d *groupDial) start(s sighting) {
	ctx, cancel := context.WithCancel(d.ctx)
	key, a := attemptKey{s.keys, s.source}, &attempt{sighting: s, cancel: cancel}
	d.attempts[key], a.alive = a, d.failed[key] == s.room.ID // seen again since that failure
	secondChoice := d.home != group.RoomID{} && s.room.ID != d.home || d.home == group.RoomID{} && s.keys.Code != d.known.Code
	if len(s.room.Names) > 0 {
		d.report("Calling " + s.room.Names[0])
	} else {
		d.report("Calling the host")
	}
	caller := d.callers[s.keys]
	d.workers.Go(func() {
		defer cancel()
		if secondChoice && !wait.For(ctx, d.client.timing.secondChoiceDelay) {
			return
		}
		conn, err := d.reach(ctx, s, caller, &a.calledAt)
		if !d.post(func() { d.onOutcome(key, a, conn, err) }) && conn != nil {
			conn.Close()
		}
	})
}

func (d *groupDial) reach(ctx context.Context, s sighting, caller *dhtCaller, calledAt *atomic.Pointer[time.Time]) (link.Conn, error) {
	switch {
	case s.source == fromLAN:
		return d.client.Transport.Dial(ctx, link.AddressOf(s.lanAddr))
	case s.source == fromService:
		return d.client.dialService(ctx, servicePlace(d.client.Server, s.keys), func(string) {})
	case caller == nil: // the code has been replaced too often since the last link
		return nil, link.ErrUnreachable
	}
	return caller.dial(ctx, &s.room, calledAt)
}

func (d *groupDial) onOutcome(key attemptKey, a *attempt, conn link.Conn, err error) {
	current := d.attempts[key] == a
	if current {
		delete(d.attempts, key)
		d.failed[key] = a.room.ID
	}
	returning := d.home != group.RoomID{}
	switch {
	case err == nil && returning && a.room.ID != d.home:
		d.workers.Go(func() { conn.Close() })
		d.finish(nil, errRoomMoved)
	case err == nil:
		d.mu.Lock()
		d.dialled, d.hostRefused = a.sighting, false
		d.mu.Unlock()
		d.finish(conn, nil)
	case current && !returning && a.alive && len(d.attempts) == 0:
		d.finish(nil, err)
	case current && a.room.ID == d.home && a.source == fromDHT && d.callers[a.keys] != nil:
		// While this computer reaches the DHT, a host that does too would have answered the call.
		called := a.calledAt.Load()
		ignored := !a.alive && called != nil && time.Since(*called) > d.client.timing.callTimeout/2 && d.troubles[fromDHT] == nil
		if ignored && len(d.attempts) == 0 {
			d.finish(nil, errHostGone)
		} else {
			delete(d.failed, key)
			d.workers.Go(func() { // after a pause, since dialling fails at once while there is no network
				if wait.For(d.ctx, d.client.timing.dhtPoll) {
					d.post(func() { d.resume(a.sighting) })
				}
			})
		}
	case current && returning && errors.Is(err, link.ErrRefused):
		// The session gives up sooner on a host whose program has gone. Until it does,
		// later searches must be free to find a room that somebody else has opened.
		d.mu.Lock()
		first := !d.hostRefused
		d.hostRefused = true
		d.mu.Unlock()
		if first {
			d.finish(nil, err)
		}
	}
}
