package relay

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"twoup/netplay/sockets"
)

const bindAttempts = 30

// PortRange is the UDP ports from First to Last.
type PortRange struct{ First, Last uint16 }

// UnmarshalText reads "FIRST-LAST".
func (p *PortRange) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text)+"\n", "%d-%d\n", &p.First, &p.Last); err != nil || p.First == 0 || p.First > p.Last {
		return fmt.Errorf("%q is not a range of ports such as 49152-65535", text)
	}
	return nil
}

func (p PortRange) contains(port uint16) bool { return p.First <= port && port <= p.Last }

// allocator opens the ports of allocations, for pion.
type allocator struct{ *Relay }

func (allocator) Validate() error { return nil }

func (allocator) AllocateConn(string, int) (net.Conn, net.Addr, error) {
	return nil, nil, errors.ErrUnsupported
}

// AllocatePacketConn ignores a request for a particular port, which only RTCP has.
func (l allocator) AllocatePacketConn(string, int) (_ net.PacketConn, _ net.Addr, err error) {
	ports := l.config.Ports
	for range bindAttempts {
		port := ports.First + uint16(rand.IntN(int(ports.Last-ports.First)+1))
		var conn *sockets.UDPConn
		if conn, err = sockets.ListenUDP(netip.AddrPortFrom(l.addr.Addr(), port)); err == nil {
			rateLimit := rate.NewLimiter(rate.Limit(l.config.BytesPerSecond), 2*l.config.BytesPerSecond)
			l.allocated[port].Store(true)
			release := sync.OnceFunc(func() { l.allocated[port].Store(false) })
			return &allocatedPort{conn, l.Relay, rateLimit, release}, net.UDPAddrFromAddrPort(netip.AddrPortFrom(l.config.IP, port)), nil
		}
	}
	return nil, nil, err
}

// allocatedPort is an allocation's socket. It drops what is beyond its rate limit.
type allocatedPort struct {
	net.PacketConn
	relay     *Relay
	rateLimit *rate.Limiter
	release   func()
}

func (p *allocatedPort) Close() error {
	p.release()
	return p.PacketConn.Close()
}

func (p *allocatedPort) allow(size int) bool {
	ok := p.rateLimit.AllowN(time.Now(), size)
	if ok {
		p.relay.bytes.Add(uint64(size))
	}
	return ok
}

func (p *allocatedPort) ReadFrom(b []byte) (int, net.Addr, error) {
	for {
		if n, from, err := p.PacketConn.ReadFrom(b); err != nil || p.allow(n) {
			return n, from, err
		}
	}
}

func (p *allocatedPort) WriteTo(b []byte, to net.Addr) (int, error) {
	if !p.relay.permitsPort(sockets.AddrPortOf(to)) || !p.allow(len(b)) {
		return len(b), nil
	}
	return p.PacketConn.WriteTo(b, to)
}
