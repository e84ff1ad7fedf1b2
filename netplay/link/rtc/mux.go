package rtc

import (
	"bytes"
	"net"
	"net/netip"
	"sync"

	"github.com/pion/stun/v3"

	"twoup/netplay/sockets"
)

// socket is what a mux reads and writes: a UDP socket, or an allocation on a relay.
type socket interface {
	Addr() netip.AddrPort
	SendFrom(source sockets.Source, data []byte, to netip.AddrPort) error
	// Serve hands each datagram to handle until the socket is closed.
	Serve(handle func(data, control []byte, from netip.AddrPort))
	Close() error
}

// route is the way to a remote address, and so the way back to a datagram's sender.
type route struct {
	remote netip.AddrPort
	source sockets.Source
	// spare, unless nil, is the socket to use in place of the mux's own.
	spare *spareSocket
}

// mux shares one port among signal packets, queries and links. Every datagram
// that reaches pion's WebRTC stack has passed dispatch.
type mux struct {
	transport Transport
	conns     []socket // at most one of each address family
	onSignal  func(s signalPacket, from route)
	readers   sync.WaitGroup

	mu      sync.Mutex
	byAddr  map[netip.AddrPort][]*endpoint // the newest last
	byUfrag map[string]*endpoint
	queries map[*query]struct{}
}

func (t Transport) newMux(conns ...socket) *mux {
	return &mux{
		transport: t.withDefaults(), conns: conns,
		byAddr: map[netip.AddrPort][]*endpoint{}, byUfrag: map[string]*endpoint{}, queries: map[*query]struct{}{},
	}
}

// bind opens the port on each address. Those after the first are optional,
// since a computer may well lack IPv6.
func (t Transport) bind(port uint16, ips ...netip.Addr) (*mux, error) {
	m := t.newMux()
	for i, ip := range ips {
		conn, err := m.transport.listenUDP(netip.AddrPortFrom(ip, port))
		if err == nil {
			m.conns, port = append(m.conns, conn), conn.Addr().Port()
		} else if i == 0 {
			return nil, err
		}
	}
	return m, nil
}

func (t Transport) listenUDP(addr netip.AddrPort) (socket, error) {
	if t.udp != nil {
		return t.udp.listen(addr)
	}
	conn, err := sockets.ListenUDP(addr)
	if err != nil {
		return nil, err
	}
	conn.TrackDestinations()
	return conn, nil
}

func allInterfaces() []netip.Addr {
	return []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}
}

func loopbackOnly() []netip.Addr {
	return []netip.Addr{sockets.Loopback(netip.IPv4Unspecified()), netip.IPv6Loopback()}
}

// serve starts reading. onSignal must not block.
func (m *mux) serve(onSignal func(signalPacket, route)) {
	m.onSignal = onSignal
	for _, conn := range m.conns {
		m.readers.Go(func() {
			conn.Serve(func(data, control []byte, from netip.AddrPort) { m.dispatch(data, control, route{remote: from}) })
		})
	}
}

// Addr returns the address that is bound: the IPv4 one, if there are two.
func (m *mux) Addr() netip.AddrPort { return m.conns[0].Addr() }

// Addrs returns every address that is bound.
func (m *mux) Addrs() []netip.AddrPort {
	var addrs []netip.AddrPort
	for _, conn := range m.conns {
		addrs = append(addrs, conn.Addr())
	}
	return addrs
}

func (m *mux) close() {
	for _, conn := range m.conns {
		_ = conn.Close() // a datagram socket has nothing to flush
	}
	m.readers.Wait()
}

func (m *mux) send(data []byte, to route) error {
	if to.spare != nil {
		return to.spare.SendFrom(to.source, data, to.remote)
	}
	for _, conn := range m.conns {
		if conn.Addr().Addr().Is4() == to.remote.Addr().Is4() {
			return conn.SendFrom(to.source, data, to.remote)
		}
	}
	return net.InvalidAddrError("no socket for " + to.remote.String())
}

// dispatch routes one datagram from anybody.
func (m *mux) dispatch(data, control []byte, from route) {
	if len(data) == 0 || isForeignStream(data) {
		return
	}
	if data[0] == signalMark {
		if s, ok := decodeSignal(data); ok {
			from.source = sockets.SourceFor(control, from.remote)
			m.onSignal(s, from)
		}
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	endpoints := m.byAddr[from.remote]
	if len(endpoints) == 0 {
		m.answerQueries(data, from.remote)
		if e := m.byUfrag[checkedUfrag(data)]; e != nil {
			e.deliver(data, from.remote)
		}
	}
	// Behind a proxy with one port, a guest that dials again has the address of
	// its old link, and may yet go back to that link. So both links get the
	// datagram, and each drops what its keys do not open.
	for i, e := range endpoints {
		if i == len(endpoints)-1 || !isHandshake(data) {
			e.deliver(data, from.remote)
		}
	}
}

// The content types of DTLS records, which are a record's first byte.
const (
	dtlsChangeCipherSpec = 20
	dtlsHandshake        = 22
	dtlsApplicationData  = 23
)

// isHandshake reports whether a datagram starts with a DTLS record that may be
// in the clear, which an older link could take for its own.
func isHandshake(datagram []byte) bool {
	return datagram[0] >= dtlsChangeCipherSpec && datagram[0] <= dtlsHandshake
}

// checkedUfrag returns the local ICE user name that a connectivity check is
// addressed to, or "" for any other datagram. That name is all that identifies
// the link of a peer whose address is new.
func checkedUfrag(datagram []byte) string {
	msg := stun.Message{Raw: datagram}
	if !stun.IsMessage(datagram) || msg.Decode() != nil {
		return ""
	}
	user, _ := msg.Get(stun.AttrUsername)
	local, _, _ := bytes.Cut(user, []byte{':'})
	return string(local)
}
