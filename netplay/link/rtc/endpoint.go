package rtc

import (
	"crypto/rand"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	endpointBacklog = 128 // datagrams
	maxRemotes      = 8   // addresses remembered of one roaming guest
)

// endpoint is one link's share of a mux. To pion it is both a mux and the only
// socket in it, with a placeholder address, so that a computer's many real
// addresses never become candidates.
type endpoint struct {
	mux   *mux
	ufrag ufrag
	first route // the link's zone and source never change

	remotes []netip.AddrPort // guarded by mux.mu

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
func (m *mux) newEndpoint() *endpoint {
	e := &endpoint{mux: m, queue: make(chan *datagram, endpointBacklog), closed: make(chan struct{})}
	rand.Read(e.ufrag[:])
	return e
}

// attach routes a remote address to the endpoint.
func (e *endpoint) attach(r route) {
	e.mux.mu.Lock()
	defer e.mux.mu.Unlock()
	e.first = r
	e.mux.byUfrag[e.ufrag.String()] = e
	e.claim(r.remote)
}

func (e *endpoint) claim(remote netip.AddrPort) {
	if slices.Contains(e.remotes, remote) {
		return
	}
	if len(e.remotes) == maxRemotes {
		e.forget(e.remotes[0])
		e.remotes = slices.Delete(e.remotes, 0, 1)
	}
	e.remotes = append(e.remotes, remote)
	e.mux.byAddr[remote] = append(e.mux.byAddr[remote], e)
}

func (e *endpoint) forget(remote netip.AddrPort) {
	e.mux.byAddr[remote] = slices.DeleteFunc(e.mux.byAddr[remote], func(other *endpoint) bool { return other == e })
	if len(e.mux.byAddr[remote]) == 0 {
		delete(e.mux.byAddr, remote)
	}
}

func (e *endpoint) deliver(data []byte, from netip.AddrPort) {
	d := datagrams.Get().(*datagram)
	d.from, d.size = from, copy(d.data[:], data)
	select {
	case e.queue <- d:
	default:
		datagrams.Put(d)
	}
}

// ReadFrom implements net.PacketConn.
func (e *endpoint) ReadFrom(b []byte) (int, net.Addr, error) {
	select {
	case d := <-e.queue:
		defer datagrams.Put(d)
		if e.lastFrom.AddrPort() != d.from {
			e.lastFrom = net.UDPAddrFromAddrPort(d.from)
		}
		return copy(b, d.data[:d.size]), e.lastFrom, nil
	case <-e.closed:
		return 0, nil, io.EOF
	}
}

// WriteTo implements net.PacketConn. pion writes only to addresses whose checks
// it has authenticated, so that is when a new one is claimed.
func (e *endpoint) WriteTo(b []byte, to net.Addr) (int, error) {
	e.mux.mu.Lock()
	select {
	case <-e.closed:
		e.mux.mu.Unlock()
		return 0, io.ErrClosedPipe
	default:
	}
	remote := sockets.AddrPortOf(to)
	r := route{netip.AddrPortFrom(remote.Addr().WithZone(e.first.remote.Addr().Zone()), remote.Port()), e.first.source}
	e.claim(r.remote)
	e.mux.mu.Unlock()
	return len(b), e.mux.send(b, r)
}

// detach stops the endpoint from sending and receiving.
func (e *endpoint) detach() {
	e.closeOnce.Do(func() {
		e.mux.mu.Lock()
		defer e.mux.mu.Unlock()
		close(e.closed)
		delete(e.mux.byUfrag, e.ufrag.String())
		for _, remote := range e.remotes {
			e.forget(remote)
		}
	})
}

// Close implements net.PacketConn and ice.UDPMux.
func (e *endpoint) Close() error {
	e.detach()
	return nil
}

// LocalAddr implements net.PacketConn.
func (e *endpoint) LocalAddr() net.Addr {
	return net.UDPAddrFromAddrPort(netip.AddrPortFrom(sockets.Loopback(e.first.remote.Addr()), link.DefaultPort))
}

func (e *endpoint) GetListenAddresses() []net.Addr                   { return []net.Addr{e.LocalAddr()} }
func (e *endpoint) GetConn(string, net.Addr) (net.PacketConn, error) { return e, nil }
func (*endpoint) RemoveConnByUfrag(string)                           {}
func (*endpoint) SetDeadline(time.Time) error                        { return nil }
func (*endpoint) SetReadDeadline(time.Time) error                    { return nil }
func (*endpoint) SetWriteDeadline(time.Time) error                   { return nil }
