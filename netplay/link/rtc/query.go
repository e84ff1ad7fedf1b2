package rtc

import (
	"bytes"
	"context"
	"fmt"
	"net/netip"
	"time"

	"github.com/pion/stun/v3"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const queryInterval = 250 * time.Millisecond

// query is a request to a server that is waiting for its reply.
type query struct {
	server  netip.AddrPort
	replies chan []byte
}

// Query sends a request from this socket, again and again, until the server
// sends back a datagram that accept takes or STUNTimeout passes.
func (m *mux) Query(ctx context.Context, server netip.AddrPort, request []byte, accept func(reply []byte) bool) error {
	q := &query{server, make(chan []byte, 4)}
	m.mu.Lock()
	m.queries[q] = struct{}{}
	m.mu.Unlock()
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.queries, q)
	}()

	timeout, resend := time.After(m.transport.STUNTimeout), time.After(0)
	for {
		select {
		case <-resend:
			if err := m.send(request, route{remote: server}); err != nil {
				return fmt.Errorf("cannot send to %v: %w", server, err)
			}
			resend = time.After(queryInterval)
		case reply := <-q.replies:
			if accept(reply) {
				return nil
			}
		case <-timeout:
			return fmt.Errorf("%w from %v", link.ErrUnreachable, server)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// answerQueries is called with m.mu held.
func (m *mux) answerQueries(data []byte, from netip.AddrPort) {
	for q := range m.queries {
		if q.server == from {
			select {
			case q.replies <- bytes.Clone(data):
			default:
			}
		}
	}
}

// STUNBinding asks a STUN server, given as "host:port", from which IPv4 address
// it sees this socket. Asking also keeps that address alive in the router.
func (m *mux) STUNBinding(ctx context.Context, server string) (mapped netip.AddrPort, err error) {
	to, err := sockets.ResolveAddrPort(ctx, "udp4", server)
	if err != nil {
		return netip.AddrPort{}, err
	}
	request := stun.MustBuild(stun.TransactionID, stun.BindingRequest)
	err = m.Query(ctx, to, request.Raw, func(reply []byte) bool {
		mapped = mappedAddress(reply, request.TransactionID)
		return mapped.IsValid()
	})
	return mapped, err
}

// mappedAddress reads the IPv4 address in the response to one binding request.
// Anything else gives the zero value.
func mappedAddress(reply []byte, id [stun.TransactionIDSize]byte) netip.AddrPort {
	msg := &stun.Message{Raw: reply}
	var mapped stun.XORMappedAddress
	if msg.Decode() != nil || msg.TransactionID != id || mapped.GetFrom(msg) != nil {
		return netip.AddrPort{}
	}
	ip, _ := netip.AddrFromSlice(mapped.IP)
	if addr := netip.AddrPortFrom(ip, uint16(mapped.Port)); ip.Is4() && link.IsUnicast(addr) {
		return addr
	}
	return netip.AddrPort{}
}
