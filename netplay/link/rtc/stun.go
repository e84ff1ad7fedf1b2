package rtc

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	"github.com/pion/stun"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
	"twoup/netplay/wait"
)

const punchInterval = 500 * time.Millisecond

type transactionID = [stun.TransactionIDSize]byte

// STUNBinding asks a STUN server, given as "host:port", from which IPv4 address it
// sees this socket. It also keeps that address alive in the router.
func (m *mux) STUNBinding(ctx context.Context, server string) (netip.AddrPort, error) {
	to, err := sockets.ResolveAddrPort(ctx, "udp4", server)
	if err != nil {
		return netip.AddrPort{}, err
	}
	request, answer := stun.MustBuild(stun.TransactionID, stun.BindingRequest), make(chan netip.AddrPort, 1)
	m.mu.Lock()
	m.stunRequests[request.TransactionID] = answer
	m.mu.Unlock()
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.stunRequests, request.TransactionID)
	}()

	for deadline := time.Now().Add(m.transport.STUNTimeout); time.Now().Before(deadline); {
		if err := m.send(request.Raw, route{remote: to}); err != nil {
			return netip.AddrPort{}, fmt.Errorf("cannot send to the STUN server %s: %w", server, err)
		}
		select {
		case mapped := <-answer:
			return mapped, nil
		case <-ctx.Done():
			return netip.AddrPort{}, ctx.Err()
		case <-time.After(offerInterval):
		}
	}
	return netip.AddrPort{}, fmt.Errorf("%w from the STUN server %s", link.ErrUnreachable, server)
}

func mappedAddress(msg *stun.Message) (netip.AddrPort, bool) {
	var mapped stun.XORMappedAddress
	if value, _ := msg.Get(stun.AttrXORMappedAddress); len(value) != 8 || mapped.GetFrom(msg) != nil {
		return netip.AddrPort{}, false
	}
	ip, _ := netip.AddrFromSlice(mapped.IP)
	return netip.AddrPortFrom(ip, uint16(mapped.Port)), ip.Is4()
}

// Punch sends to a guest that is calling in vain, for twenty seconds or until
// ctx ends. The host's router then takes the guest's offers for answers, and
// lets them in.
func (p *Port) Punch(ctx context.Context, guest []netip.AddrPort) {
	for range p.transport.PunchTimeout / punchInterval {
		for _, addr := range guest {
			_ = p.send(signalPacket{Kind: signalPunch}.encode(), route{remote: addr}) // another address may work
		}
		if !wait.For(ctx, punchInterval) {
			return
		}
	}
}
