package lobbyclient

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"time"

	"twoup/lobbyclient/group"
	"twoup/lobbyclient/lan"
	"twoup/lobbyclient/listing"
	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/link/rtc"
	"twoup/netplay/sockets"
	"twoup/netplay/wait"
	"twoup/netplay/wire"
)

const addressRefresh = 3 * time.Second

// ListenOptions say how guests can reach a room.
type ListenOptions struct {
	// Address is as for rtc.Transport.Listen. A loopback address turns off STUN,
	// port mapping, and discovery except by a group's code.
	Address string
	// AnyPort takes a free port if Address is empty and the default is in use.
	AnyPort bool
	// Online also opens the room on the player's service, where Listed puts it in
	// the public list.
	Online, Listed bool
	// Invite calls MakeInvite at once, which opens the room to invites.
	Invite bool
	// Group, unless nil, is the group under whose code the room opens. It is stored.
	Group *group.Group
}

// ListenerStatus is the state of a Listener at one instant.
type ListenerStatus struct {
	// Addresses are this computer's, the likeliest to be wanted first.
	Addresses []HostAddress
	Group     GroupStatus
	// LAN is Ready while the room shows on the local networks.
	LAN Task[struct{}]
	// Online is Failed while the service is away, and then tries again by itself.
	Online Task[service.Place]
	// Mapping is the port that the router forwards.
	Mapping Task[netip.AddrPort]
	// Obstacle is why the guest who last tried could not get through, and what to
	// do about it. It is nil again when that guest does get through.
	Obstacle error
	// MappingWouldHelp is set with Obstacle if the router offers to open the port,
	// and that has not been asked for. MapPort is then the thing to do.
	MappingWouldHelp bool
	// Invite is the text to send. It is made again whenever an address in it changes.
	Invite Task[string]
}

// Listener gathers the guests of one room, however they found it. It implements
// link.Listener.
type Listener struct {
	client  Client
	options ListenOptions
	port    *rtc.Port
	guests  chan link.Conn
	// group is nil for a room without a code.
	group *groupHost

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	mu        sync.Mutex
	status    ListenerStatus
	public    Task[link.Location] // the port, as STUN servers see it
	unreached link.Location       // the guest whom status.Obstacle is about
	changed   chan struct{}       // closed and replaced with each change
}

// listen opens the port of a room. Nobody is told of the room until advertise.
func (c *Client) listen(options ListenOptions) (*Listener, error) {
	if options.Online && c.Server == "" {
		return nil, ErrNoServer
	}
	port, err := c.Transport.Listen(options.Address)
	if errors.Is(err, sockets.ErrInUse) && options.AnyPort && options.Address == "" {
		port, err = c.Transport.Listen(":0")
	}
	if err != nil {
		return nil, err
	}
	l := &Listener{client: *c, options: options, port: port, guests: make(chan link.Conn), changed: make(chan struct{})}
	if options.Group != nil {
		if l.group, err = newGroupHost(l, options.Group); err != nil {
			return nil, errors.Join(err, port.Close())
		}
	}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.status.Addresses = hostAddresses(port.Addrs(), sockets.LocalAddresses())
	l.start(func() {
		for conn, err := port.Accept(l.ctx); err == nil; conn, err = port.Accept(l.ctx) {
			l.admit(conn)
		}
	})
	l.start(func() {
		for wait.For(l.ctx, addressRefresh) {
			addresses := hostAddresses(port.Addrs(), sockets.LocalAddresses())
			l.update(func(s *ListenerStatus) { s.Addresses = addresses })
		}
	})
	return l, nil
}

// Addr is where the port is bound.
func (l *Listener) Addr() netip.AddrPort { return l.port.Addr() }

// passes are the secrets that the room accepts. Invites that the host gave out
// earlier count only once it has opened this room to invites.
func (l *Listener) passes() (passes []auth.Pass) {
	if l.group != nil {
		passes = l.group.passes()
	}
	if l.Status().Invite.State != Off {
		passes = append(passes, auth.Pass{Secret: l.client.inviteSecret()})
	}
	return passes
}

// advertise shows the room on the local networks and the service, and maps the
// port if the player prefers that. It is called once, when the room exists.
func (l *Listener) advertise(access listing.Access, hosted hostedRoom) {
	describe := func() listing.Listing { return listing.Of(new(hosted.state()), access, wire.Version) }
	if l.options.Online {
		l.update(func(s *ListenerStatus) { s.Online.State = Working })
		l.start(func() { l.keepOwnCodeOnService(describe) })
	}
	if l.group != nil {
		l.start(func() { l.group.run(l.ctx, hosted) })
	}
	if !l.port.IsLoopback() || l.group != nil && !l.client.isolated {
		l.start(func() { l.keepOnLAN(describe) })
	}
	if !l.port.IsLoopback() && l.client.MapPort {
		l.MapPort()
	}
	if l.options.Invite {
		l.MakeInvite()
	}
}

func (l *Listener) keepOnLAN(describe func() listing.Listing) {
	sealed := func() [][]byte { return nil }
	if l.group != nil {
		sealed = l.group.sealedForLAN
	}
	// The few ports for this may all be taken by other rooms, which may close.
	for more := true; more; more = wait.For(l.ctx, addressRefresh) {
		beacon, err := lan.Announce(l.Addr(), describe, sealed)
		l.update(func(s *ListenerStatus) { s.LAN = outcome(struct{}{}, err) })
		if err == nil {
			<-l.ctx.Done()
			beacon.Close()
		}
	}
}

// begin marks a task as Working, and reports false if the task is already Working or Ready.
func begin[T any](l *Listener, task *Task[T]) (begun bool) {
	l.update(func(*ListenerStatus) {
		if begun = task.State == Off || task.State == Failed; begun {
			*task = Task[T]{State: Working}
		}
	})
	return begun
}

// Status returns the listener's present state. It allocates nothing, so a screen may poll it.
func (l *Listener) Status() ListenerStatus {
	status, _ := l.Watch()
	return status
}

// Watch is Status, with a channel that is closed when that is out of date.
func (l *Listener) Watch() (ListenerStatus, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.status, l.changed
}

func (l *Listener) update(change func(*ListenerStatus)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(&l.status)
	l.status.Invite = l.composeInvite()
	close(l.changed)
	l.changed = make(chan struct{})
}

// start runs a worker that Close waits for, unless Close has been called.
func (l *Listener) start(work func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ctx.Err() == nil {
		l.workers.Go(work)
	}
}

func (l *Listener) admit(conn link.Conn) {
	l.clearObstacle(conn.Path().Remote.Addr())
	select {
	case l.guests <- conn:
	case <-conn.Done():
	case <-l.ctx.Done():
		conn.Close()
	}
}

// Accept implements link.Listener.
func (l *Listener) Accept(ctx context.Context) (link.Conn, error) {
	return link.AcceptFrom(ctx, l.guests, l.ctx.Done())
}

// Close withdraws the room from everywhere, and removes the router's mapping.
func (l *Listener) Close() error {
	l.mu.Lock()
	l.cancel()
	l.mu.Unlock()
	err := l.port.Close()
	l.workers.Wait()
	return err
}
