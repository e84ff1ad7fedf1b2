package rtc

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"

	"twoup/netplay/sockets"
)

// simInternet carries datagrams between homes in memory, for tests in virtual time.
type simInternet struct {
	latency time.Duration
	// drops, unless nil, sees every datagram and says which are lost.
	drops func(data []byte, from, to netip.AddrPort) bool

	mu     sync.Mutex
	homes  map[netip.Addr]*simHome
	random *rand.Rand
}

func newSimInternet(latency time.Duration) *simInternet {
	return &simInternet{latency: latency, homes: map[netip.Addr]*simHome{}, random: rand.New(rand.NewPCG(1, 2))}
}

type natKind string

const (
	noNAT        natKind = "no NAT"
	ordinaryNAT  natKind = "ordinary NAT"
	symmetricNAT natKind = "symmetric NAT"
)

// flowTimeout is how long a router remembers a flow that nothing has been sent on.
const flowTimeout = 30 * time.Second

// simHome is one computer, and its router if it has one. Its fields are guarded by simInternet.mu.
type simHome struct {
	internet *simInternet
	ip       netip.Addr
	nat      natKind
	open     map[uint16]*simSocket
	mostOpen int
	lastPort uint16
	flows    map[simFlow]simMapping
	// stalled, unless nil, blocks every send until it is closed.
	stalled chan struct{}
}

type simFlow struct {
	outerPort uint16
	remote    netip.AddrPort
}

type simMapping struct {
	socket *simSocket
	used   time.Time
}

func (n *simInternet) home(nat natKind) *simHome {
	n.mu.Lock()
	defer n.mu.Unlock()
	h := &simHome{
		internet: n, ip: netip.AddrFrom4([4]byte{203, 0, 113, byte(1 + len(n.homes))}), nat: nat,
		open: map[uint16]*simSocket{}, lastPort: 40000, flows: map[simFlow]simMapping{},
	}
	n.homes[h.ip] = h
	return h
}

// renumber gives the home a new public address.
func (h *simHome) renumber() {
	n := h.internet
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.homes, h.ip)
	h.ip = netip.AddrFrom4([4]byte{198, 51, 100, h.ip.As4()[3]})
	n.homes[h.ip] = h
}

func (h *simHome) transport() Transport { return Transport{udp: h} }

func (h *simHome) openSockets() (now, most int) {
	h.internet.mu.Lock()
	defer h.internet.mu.Unlock()
	return len(h.open), h.mostOpen
}

func (h *simHome) listen(addr netip.AddrPort) (socket, error) {
	if !addr.Addr().Is4() {
		return nil, errors.ErrUnsupported
	}
	h.internet.mu.Lock()
	defer h.internet.mu.Unlock()
	h.lastPort++
	s := &simSocket{home: h, addr: netip.AddrPortFrom(h.ip, h.lastPort), port: h.lastPort, outerPorts: map[netip.AddrPort]uint16{}, inbox: make(chan simDatagram, 1024), closed: make(chan struct{})}
	h.open[s.port] = s
	h.mostOpen = max(h.mostOpen, len(h.open))
	return s, nil
}

type simDatagram struct {
	data []byte
	from netip.AddrPort
}

type simSocket struct {
	home       *simHome
	addr       netip.AddrPort
	port       uint16
	outerPorts map[netip.AddrPort]uint16
	inbox      chan simDatagram
	closed     chan struct{}
}

func (s *simSocket) Addr() netip.AddrPort { return s.addr }

func (s *simSocket) SendFrom(_ sockets.Source, data []byte, to netip.AddrPort) error {
	h, n := s.home, s.home.internet
	n.mu.Lock()
	defer n.mu.Unlock()
	if stalled := h.stalled; stalled != nil {
		n.mu.Unlock()
		<-stalled
		n.mu.Lock()
	}
	if h.open[s.port] == nil {
		return net.ErrClosed
	}
	outer := s.port
	if h.nat == symmetricNAT {
		if s.outerPorts[to] == 0 {
			s.outerPorts[to] = uint16(firstNATPort + n.random.IntN(1<<16-firstNATPort))
		}
		outer = s.outerPorts[to]
	}
	h.flows[simFlow{outer, to}] = simMapping{s, time.Now()}
	d := simDatagram{bytes.Clone(data), netip.AddrPortFrom(h.ip, outer)}
	if n.drops == nil || !n.drops(data, d.from, to) {
		time.AfterFunc(n.latency, func() { n.deliver(d, to) })
	}
	return nil
}

func (n *simInternet) deliver(d simDatagram, to netip.AddrPort) {
	n.mu.Lock()
	defer n.mu.Unlock()
	h := n.homes[to.Addr()]
	if h == nil {
		return
	}
	var s *simSocket
	if mapping := h.flows[simFlow{to.Port(), d.from}]; time.Since(mapping.used) < flowTimeout {
		s = mapping.socket
	} else if h.nat == noNAT {
		s = h.open[to.Port()]
	}
	if s != nil && len(s.inbox) < cap(s.inbox) {
		s.inbox <- d
	}
}

func (s *simSocket) Serve(handle func(data, control []byte, from netip.AddrPort)) {
	for {
		select {
		case d := <-s.inbox:
			handle(d.data, nil, d.from)
		case <-s.closed:
			return
		}
	}
}

func (s *simSocket) Close() error {
	s.home.internet.mu.Lock()
	defer s.home.internet.mu.Unlock()
	if s.home.open[s.port] != nil {
		delete(s.home.open, s.port)
		close(s.closed)
	}
	return nil
}
