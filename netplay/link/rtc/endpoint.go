package rtc

import (
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	// endpointBacklog is how many datagrams wait for pion before more are dropped.
	endpointBacklog = 128
	// maxRemotes is how many of a peer's addresses are routed to its link: every
	// candidate, and some that the peer has roamed to.
	maxRemotes = maxCandidates + 8
)

// endpoint is one link's share of a mux. To pion it is a socket with a
// placeholder address, so that ICE checks each remote candidate once, however
// many addresses this computer has.
type endpoint struct {
	mux         *mux
	ufrag       ufrag
	placeholder netip.AddrPort
	// first is the route to the peer's first address, if that is known. Routes to
	// its later addresses keep the same zone, source and socket.
	first route
	// muted makes WriteTo drop everything.
	muted atomic.Bool

	remotes     []netip.AddrPort // guarded by mux.mu
	fragmenter  fragmenter
	reassembler reassembler // guarded by mux.mu

	queue     chan *datagram
	closed    chan struct{}
	closeOnce sync.Once
	lastFrom  *net.UDPAddr // ReadFrom's, kept to save an allocation
}

type datagram struct {
	from netip.AddrPort
	size int
	data [sockets.MaxDatagram]byte
}

var datagrams = sync.Pool{New: func() any { return new(datagram) }}

// newEndpoint returns an endpoint that gets nothing until it is attached.
func (m *mux) newEndpoint(u ufrag) *endpoint {
	return &endpoint{mux: m, ufrag: u, queue: make(chan *datagram, endpointBacklog), closed: make(chan struct{})}
}

// attach routes the peer's datagrams to the endpoint, starting with those from r.
func (e *endpoint) attach(r route) {
	e.first = r
	e.listen(netip.AddrPortFrom(sockets.Loopback(r.remote.Addr()), link.DefaultPort))
	e.mux.mu.Lock()
	defer e.mux.mu.Unlock()
	e.addRemote(r.remote)
}

// listen routes the checks that name the endpoint's ufrag to it.
func (e *endpoint) listen(placeholder netip.AddrPort) {
	e.mux.mu.Lock()
	defer e.mux.mu.Unlock()
	e.placeholder = placeholder
	e.mux.byUfrag[e.ufrag.String()] = e
}

func (e *endpoint) addRemote(remote netip.AddrPort) {
	if slices.Contains(e.remotes, remote) {
		return
	}
	if len(e.remotes) == maxRemotes {
		e.removeRoute(e.remotes[0])
		e.remotes = slices.Delete(e.remotes, 0, 1)
	}
	e.remotes = append(e.remotes, remote)
	e.mux.byAddr[remote] = append(e.mux.byAddr[remote], e)
}

func (e *endpoint) removeRoute(remote netip.AddrPort) {
	e.mux.byAddr[remote] = slices.DeleteFunc(e.mux.byAddr[remote], func(other *endpoint) bool { return other == e })
	if len(e.mux.byAddr[remote]) == 0 {
		delete(e.mux.byAddr, remote)
	}
}

// deliver queues a datagram for ReadFrom. It is called with mux.mu held.
func (e *endpoint) deliver(data []byte, from netip.AddrPort) {
	if isFragment(data) {
		if data = e.reassembler.add(data); data == nil {
			return
		}
	}
	d := datagrams.Get().(*datagram)
	d.from, d.size = from, copy(d.data[:], data)
	select {
	case e.queue <- d:
	default:
		datagrams.Put(d)
	}
}

// ReadFrom implements net.PacketConn. It deals with MTU probes by itself.
func (e *endpoint) ReadFrom(b []byte) (int, net.Addr, error) {
	for {
		select {
		case d := <-e.queue:
			n, from := copy(b, d.data[:d.size]), d.from
			datagrams.Put(d)
			if b[0] == mtuMark {
				if ack := e.fragmenter.receive(b[:n], from); ack != nil {
					_ = e.mux.send(ack, e.routeTo(from)) // the peer probes again
				}
				continue
			}
			if e.lastFrom.AddrPort() != from {
				e.lastFrom = net.UDPAddrFromAddrPort(from)
			}
			return n, e.lastFrom, nil
		case <-e.closed:
			return 0, nil, io.EOF
		}
	}
}

// WriteTo implements net.PacketConn. pion writes only to the peer's candidates
// and to addresses whose checks it has authenticated, so a write is what makes
// the mux route an address to this endpoint.
func (e *endpoint) WriteTo(b []byte, to net.Addr) (int, error) {
	r := e.routeTo(sockets.AddrPortOf(to))
	e.mux.mu.Lock()
	select {
	case <-e.closed:
		e.mux.mu.Unlock()
		return 0, io.ErrClosedPipe
	default:
	}
	e.addRemote(r.remote)
	e.mux.mu.Unlock()

	// A datagram that cannot be sent is a lost datagram: the route may come back.
	switch {
	case e.muted.Load():
	case len(b) <= safeDatagram:
		_ = e.mux.send(b, r)
	default:
		for _, part := range e.fragmenter.split(b, r.remote) {
			_ = e.mux.send(part, r)
		}
	}
	return len(b), nil
}

func (e *endpoint) routeTo(remote netip.AddrPort) route {
	r := e.first
	r.remote = netip.AddrPortFrom(remote.Addr().WithZone(r.remote.Addr().Zone()), remote.Port())
	return r
}

// detach stops the endpoint from sending and receiving.
func (e *endpoint) detach() {
	e.closeOnce.Do(func() {
		e.mux.mu.Lock()
		defer e.mux.mu.Unlock()
		close(e.closed)
		delete(e.mux.byUfrag, e.ufrag.String())
		for _, remote := range e.remotes {
			e.removeRoute(remote)
		}
	})
}

// Close implements net.PacketConn.
func (e *endpoint) Close() error {
	e.detach()
	return nil
}

// LocalAddr implements net.PacketConn.
func (e *endpoint) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(e.placeholder) }

func (*endpoint) SetDeadline(time.Time) error      { return nil }
func (*endpoint) SetReadDeadline(time.Time) error  { return nil }
func (*endpoint) SetWriteDeadline(time.Time) error { return nil }

// endpoints are all the sockets of one link, as an ice.UDPMux. Given that, and no
// STUN or TURN server, pion opens no socket of its own.
type endpoints []*endpoint

func (all endpoints) GetListenAddresses() (addrs []net.Addr) {
	for _, e := range all {
		addrs = append(addrs, e.LocalAddr())
	}
	return addrs
}

func (all endpoints) GetConn(_ string, addr net.Addr) (net.PacketConn, error) {
	return all[slices.IndexFunc(all, func(e *endpoint) bool { return e.placeholder == sockets.AddrPortOf(addr) })], nil
}

func (endpoints) RemoveConnByUfrag(string) {}
func (endpoints) Close() error             { return nil }
