package lobbyclient

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"time"

	"twoup/lobbyclient/lan"
	"twoup/lobbyclient/listing"
	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/link/rtc"
	"twoup/netplay/session"
	"twoup/netplay/sockets"
	"twoup/netplay/wait"
	"twoup/netplay/wire"
)

const addressRefresh = 3 * time.Second

// Ways are the ways into a room.
type Ways struct {
	// Listen is as for rtc.Transport.Listen. A loopback address keeps the room from
	// discovery, STUN and UPnP.
	Listen string
	// AnyPort takes a free port if Listen is empty and the default is in use.
	AnyPort bool
	// Online also opens the room on the player's service, where Unlisted keeps it
	// out of the public list.
	Online, Unlisted bool
	// Invite calls MakeInvite at once.
	Invite bool
}

// DoorStatus is a door at one instant.
type DoorStatus struct {
	// Addresses are this computer's, the likeliest to be wanted first.
	Addresses []HostAddress
	// LAN is Ready while the room shows on the local networks.
	LAN Task[struct{}]
	// Online is Failed while the service is away, and then tries again by itself.
	Online Task[service.Place]
	// Mapping is the port that the router forwards.
	Mapping Task[netip.AddrPort]
	// Invite is the text to send. It follows the other tasks as they change.
	Invite Task[string]
}

// Door is all the ways into one room, as one link.Listener.
type Door struct {
	client Client
	ways   Ways
	port   *rtc.Port
	guests chan link.Conn

	life    context.Context
	end     context.CancelFunc
	workers sync.WaitGroup

	mu      sync.Mutex
	status  DoorStatus
	public  Task[[]netip.AddrPort] // the port, as STUN servers see it
	changed chan struct{}          // closed and replaced with each change
}

// open opens the port of a room. advertise opens the other ways.
func (c *Client) open(ways Ways) (*Door, error) {
	if ways.Online && c.Server == "" {
		return nil, ErrNoServer
	}
	port, err := c.Transport.Listen(ways.Listen)
	if errors.Is(err, sockets.ErrInUse) && ways.AnyPort && ways.Listen == "" {
		port, err = c.Transport.Listen(":0")
	}
	if err != nil {
		return nil, err
	}
	d := &Door{client: *c, ways: ways, port: port, guests: make(chan link.Conn), changed: make(chan struct{})}
	d.life, d.end = context.WithCancel(context.Background())
	d.status.Addresses = hostAddresses(port.Addrs(), sockets.LocalAddresses())
	d.start(func() {
		for conn, err := port.Accept(d.life); err == nil; conn, err = port.Accept(d.life) {
			d.admit(conn)
		}
	})
	d.start(func() {
		for wait.For(d.life, addressRefresh) {
			addresses := hostAddresses(port.Addrs(), sockets.LocalAddresses())
			d.update(func(s *DoorStatus) { s.Addresses = addresses })
		}
	})
	return d, nil
}

// Addr is where the port is bound.
func (d *Door) Addr() netip.AddrPort { return d.port.Addr() }

// secret is the one in this host's invites, which its room must accept.
func (d *Door) secret() auth.Secret { return d.client.secret("invite", 0) }

// advertise shows the room on the local networks and the service, and maps the
// port if the player prefers that. It is called once, when the room exists.
func (d *Door) advertise(access listing.Access, status func() session.Status) {
	describe := func() listing.Listing { return listing.Of(new(status().Room), access, wire.Version) }
	if d.ways.Online {
		d.update(func(s *DoorStatus) { s.Online.State = Working })
		d.start(func() { d.stayOnline(describe) })
	}
	if !d.port.IsLoopback() {
		d.start(func() { d.stayOnLAN(describe) })
		if d.client.MapPort {
			d.MapPort()
		}
	}
	if d.ways.Invite {
		d.MakeInvite()
	}
}

func (d *Door) stayOnLAN(describe func() listing.Listing) {
	beacon, err := lan.Announce(d.Addr(), describe)
	d.update(func(s *DoorStatus) { s.LAN = outcome(struct{}{}, err) })
	if err == nil {
		<-d.life.Done()
		beacon.Close()
	}
}

// begin marks a task as Working, unless it is that or Ready already.
func begin[T any](d *Door, task *Task[T]) (begun bool) {
	d.update(func(*DoorStatus) {
		if begun = task.State == Off || task.State == Failed; begun {
			*task = Task[T]{State: Working}
		}
	})
	return begun
}

// Status allocates nothing.
func (d *Door) Status() DoorStatus {
	status, _ := d.Watch()
	return status
}

// Watch is Status, with a channel that is closed when that is out of date.
func (d *Door) Watch() (DoorStatus, <-chan struct{}) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.status, d.changed
}

func (d *Door) update(change func(*DoorStatus)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change(&d.status)
	d.status.Invite = d.composeInvite()
	close(d.changed)
	d.changed = make(chan struct{})
}

// start runs a worker that Close waits for, unless Close has been called.
func (d *Door) start(work func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.life.Err() == nil {
		d.workers.Go(work)
	}
}

func (d *Door) admit(conn link.Conn) {
	select {
	case d.guests <- conn:
	case <-conn.Done():
	case <-d.life.Done():
		conn.Close()
	}
}

// Accept implements link.Listener.
func (d *Door) Accept(ctx context.Context) (link.Conn, error) {
	return link.AcceptFrom(ctx, d.guests, d.life.Done())
}

// Close withdraws the room from everywhere, and removes the router's mapping.
func (d *Door) Close() error {
	d.mu.Lock()
	d.end()
	d.mu.Unlock()
	err := d.port.Close()
	d.workers.Wait()
	return err
}
