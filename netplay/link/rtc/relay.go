package rtc

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v4"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

// maxPermissions bounds the IP addresses that one allocation sends to.
const maxPermissions = maxRemotes

var errRelayAddress = errors.New("the relay allocated an address that cannot be used")

// relaySocket is an allocation on a TURN server, as a socket that never waits
// for that server. pion's ICE agent would wait a round trip, in its only loop,
// for every check to an address that the relay refuses.
type relaySocket struct {
	server  serverConn
	client  *turn.Client
	relayed net.PacketConn
	workers sync.WaitGroup

	mu sync.Mutex
	// permitted is false while the relay is being asked, and after it has refused.
	permitted map[netip.Addr]bool
	closed    bool
}

// allocate gets an address on the relay: over UDP if that works, and otherwise
// over TCP or TLS. It returns nil if there is none by the time that ctx ends.
func (t Transport) allocate(ctx context.Context, relay link.Relay) *relaySocket {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	allocated := make(chan *relaySocket, 3)
	try := func(dial func(context.Context, string) (serverConn, error), address string) {
		server, err := link.ParseAddress(address)
		if err != nil {
			return
		}
		conn, err := dial(ctx, server.String())
		if err != nil {
			return
		}
		if socket, err := allocateOver(ctx, conn, relay); err == nil {
			allocated <- socket
			cancel()
		}
	}
	var attempts sync.WaitGroup
	udpFailed := make(chan struct{})
	attempts.Go(func() {
		defer close(udpFailed)
		try(t.dialRelayUDP, relay.Address)
	})
	select {
	case <-udpFailed:
	case <-time.After(t.STUNTimeout):
	}
	if ctx.Err() == nil {
		attempts.Go(func() { try(dialRelayTCP, relay.Address) })
		attempts.Go(func() { try(dialRelayTLS, relay.TLSAddress) })
	}
	attempts.Wait()
	close(allocated)
	first := <-allocated
	for extra := range allocated {
		extra.Close()
	}
	return first
}

// allocateOver takes over the connection, and closes it on failure.
func allocateOver(ctx context.Context, server serverConn, login link.Relay) (*relaySocket, error) {
	client, err := turn.NewClient(&turn.ClientConfig{
		TURNServerAddr: server.remote().String(), Conn: turnConn{server: server},
		Username: login.Username, Password: login.Password,
		LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard},
	})
	if err != nil {
		server.close()
		return nil, err
	}
	s := &relaySocket{server: server, client: client, permitted: map[netip.Addr]bool{}}
	from := net.UDPAddrFromAddrPort(server.remote())
	s.workers.Go(func() {
		// The client's own loop would stop for good at the first bad message.
		server.serve(func(message []byte) { _, _ = client.HandleInbound(message, from) })
		server.close()
		client.Close() // fails the requests that are waiting for a reply
	})
	stop := context.AfterFunc(ctx, server.close)
	s.relayed, err = client.Allocate()
	if !stop() {
		err = ctx.Err()
	}
	if err == nil && (!link.IsUnicast(s.Addr()) || !s.Addr().Addr().Is4()) {
		err = errRelayAddress
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// turnConn is a serverConn as pion's TURN client wants it. The client only
// writes, since its Listen is never called.
type turnConn struct {
	net.PacketConn
	server serverConn
}

func (c turnConn) WriteTo(message []byte, _ net.Addr) (int, error) {
	return len(message), c.server.send(message)
}

// Addr is the address that the relay has allocated.
func (s *relaySocket) Addr() netip.AddrPort { return sockets.AddrPortOf(s.relayed.LocalAddr()) }

// SendFrom implements socket. The first datagram to each IP address asks for a
// permission in the background, and later ones are dropped until it is granted.
func (s *relaySocket) SendFrom(_ sockets.Source, data []byte, to netip.AddrPort) error {
	if err := sockets.Permit(to.Addr()); err != nil {
		return err
	}
	s.mu.Lock()
	permitted, asked := s.permitted[to.Addr()]
	if !asked && !s.closed && len(s.permitted) < maxPermissions {
		s.permitted[to.Addr()] = false
		first := bytes.Clone(data)
		s.workers.Go(func() {
			_, err := s.relayed.WriteTo(first, net.UDPAddrFromAddrPort(to))
			s.mu.Lock()
			defer s.mu.Unlock()
			s.permitted[to.Addr()] = err == nil
		})
	}
	s.mu.Unlock()
	if !permitted {
		return nil
	}
	_, err := s.relayed.WriteTo(data, net.UDPAddrFromAddrPort(to))
	return err
}

// Serve implements socket.
func (s *relaySocket) Serve(handle func(data, control []byte, from netip.AddrPort)) {
	buf := make([]byte, sockets.MaxDatagram)
	for {
		n, from, err := s.relayed.ReadFrom(buf)
		if err != nil {
			return
		}
		handle(buf[:n], nil, sockets.AddrPortOf(from))
	}
}

// Close gives the allocation back.
func (s *relaySocket) Close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	if s.relayed != nil {
		_ = s.relayed.Close() // the allocation also expires by itself
	}
	s.server.close()
	s.workers.Wait()
	return nil
}
