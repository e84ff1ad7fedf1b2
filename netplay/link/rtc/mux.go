package rtc

import (
	"bytes"
	"net"
	"net/netip"
	"sync"

	"github.com/pion/stun"

	"twoup/netplay/sockets"
)

// mux shares one UDP port, over IPv4 and IPv6, among greetings and links.
type mux struct {
	transport Transport
	conns     []*sockets.UDPConn // at most one of each family
	onSignal  func(g signalPacket, from route)
	readers   sync.WaitGroup

	mu           sync.Mutex
	byAddr       map[netip.AddrPort][]*endpoint // the newest last
	byUfrag      map[string]*endpoint
	stunRequests map[transactionID]chan<- netip.AddrPort // questions to STUN servers
}

// route is the way back to the sender of a datagram.
type route struct {
	remote netip.AddrPort
	source sockets.Source
}

// bind opens the port on each address. Those after the first are optional,
// since a computer may well lack IPv6.
func (t Transport) bind(port uint16, ips ...netip.Addr) (*mux, error) {
	m := &mux{transport: t.withDefaults(), byAddr: map[netip.AddrPort][]*endpoint{}, byUfrag: map[string]*endpoint{}, stunRequests: map[transactionID]chan<- netip.AddrPort{}}
	for i, ip := range ips {
		conn, err := sockets.ListenUDP(netip.AddrPortFrom(ip, port))
		if err == nil {
			m.conns, port = append(m.conns, conn), conn.Addr().Port()
		} else if i == 0 {
			return nil, err
		}
	}
	return m, nil
}

func allInterfaces() []netip.Addr {
	return []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}
}

// serve starts reading. greeted must not block.
func (m *mux) serve(onSignal func(signalPacket, route)) {
	m.onSignal = onSignal
	for _, conn := range m.conns {
		conn.TrackDestinations()
		m.readers.Go(func() { conn.Serve(m.dispatch) })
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
		_ = conn.Close() // a UDP socket has nothing to flush
	}
	m.readers.Wait()
}

func (m *mux) send(data []byte, to route) error {
	for _, conn := range m.conns {
		if conn.Addr().Addr().Is4() == to.remote.Addr().Is4() {
			return conn.SendFrom(to.source, data, to.remote)
		}
	}
	return net.InvalidAddrError("no socket for " + to.remote.String())
}

func (m *mux) dispatch(data, control []byte, from netip.AddrPort) {
	if len(data) > 0 && data[0] == signalMark {
		if g, ok := decodeSignal(data); ok {
			m.onSignal(g, route{from, sockets.SourceFor(control, from)})
		}
		return
	}
	if isForeignStream(data) {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	sharers := m.byAddr[from]
	if len(sharers) == 0 && stun.IsMessage(data) {
		m.dispatchSTUN(data, from)
	}
	// Behind a proxy with one port, a guest that dials again has the address of
	// its old link, and may yet go back to that. Each drops what is not its own.
	for i, e := range sharers {
		if i == len(sharers)-1 || !isHandshake(data) {
			e.deliver(data, from)
		}
	}
}

// isHandshake reports whether a datagram starts with a DTLS record that may be
// in the clear, which a link could take for its own.
func isHandshake(datagram []byte) bool {
	const changeCipherSpec, handshake = 20, 22
	return len(datagram) > 0 && datagram[0] >= changeCipherSpec && datagram[0] <= handshake
}

// dispatchSTUN takes a message from an unknown address: a STUN server's answer,
// or the check of a guest whose address has changed.
func (m *mux) dispatchSTUN(data []byte, from netip.AddrPort) {
	msg := stun.Message{Raw: data}
	if msg.Decode() != nil {
		return
	}
	if asker := m.stunRequests[msg.TransactionID]; asker != nil {
		if mapped, ok := mappedAddress(&msg); ok {
			delete(m.stunRequests, msg.TransactionID)
			asker <- mapped
		}
		return
	}
	user, _ := msg.Get(stun.AttrUsername)
	local, _, _ := bytes.Cut(user, []byte{':'})
	if e := m.byUfrag[string(local)]; e != nil {
		e.deliver(data, from)
	}
}
