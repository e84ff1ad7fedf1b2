package rtc

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

// ErrBusy is the failure to dial a host that has too many guests at once.
var ErrBusy = errors.New("too many guests are connecting")

// Dial connects to a host's Port. Given several addresses of one host, it takes
// the first that answers.
func (t Transport) Dial(ctx context.Context, addresses ...link.Address) (link.Conn, error) {
	answerCtx, cancel := context.WithTimeout(ctx, t.withDefaults().AnswerTimeout)
	defer cancel()
	targets, err := resolve(answerCtx, addresses)
	if err != nil {
		return nil, err
	}
	ips := allInterfaces()
	if !slices.ContainsFunc(targets, func(t netip.AddrPort) bool { return !t.Addr().IsLoopback() }) {
		ips = loopbackOnly()
	}
	d, err := t.newDialer(ips)
	if err != nil {
		return nil, err
	}
	conn, err := d.dial(ctx, answerCtx, targets)
	if errors.Is(err, link.ErrUnreachable) && t.allRefuse(ctx, targets) {
		return nil, fmt.Errorf("%w from %v (%w): check the address, and that the room is open", link.ErrUnreachable, addresses[0], link.ErrRefused)
	}
	return conn, explain(ctx, err, addresses[0])
}

// allRefuse reports whether every target's computer says that the port is closed.
func (t Transport) allRefuse(ctx context.Context, targets []netip.AddrPort) bool {
	ctx, cancel := context.WithTimeout(ctx, t.withDefaults().AnswerTimeout/16)
	defer cancel()
	return !slices.ContainsFunc(targets, func(target netip.AddrPort) bool {
		return !sockets.Refuses(ctx, target, signalPacket{Kind: signalPunch}.encode())
	})
}

// explain adds advice to the failure to dial.
func explain(ctx context.Context, err error, host link.Address) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, link.ErrUnreachable):
		return fmt.Errorf("%w from %v: check the address, that the room is open, and %s", link.ErrUnreachable, host, obstacles(host))
	case errors.Is(err, ErrBusy):
		return fmt.Errorf("%w to %v: try again in a moment", ErrBusy, host)
	}
	return fmt.Errorf("%v answered, but %w: the network is losing too much, or a firewall is in the way", host, err)
}

// obstacles names what most often keeps a guest from a host's kind of address.
func obstacles(host link.Address) string {
	if ip, _ := netip.ParseAddr(host.Host); ip.IsPrivate() {
		return fmt.Sprintf("that you are on the host's own network, with UDP port %d open in its firewall (on macOS, allow twoup under Local Network)", host.Port)
	}
	return fmt.Sprintf("that the host's firewall allows UDP port %d and its router forwards it", host.Port)
}

// resolve fails only if none of the addresses is of any use.
func resolve(ctx context.Context, addresses []link.Address) ([]netip.AddrPort, error) {
	var targets []netip.AddrPort
	failure := link.ErrUnreachable
	for _, a := range addresses {
		// A host prints the address it listens on, and scripts dial just that.
		if ip, err := netip.ParseAddr(a.Host); err == nil && ip.IsUnspecified() {
			a.Host = "localhost"
		}
		ips, err := sockets.Resolve(ctx, a.Host)
		if err != nil {
			failure = err
		}
		for _, ip := range ips {
			targets = append(targets, netip.AddrPortFrom(ip, a.Port))
		}
	}
	if len(targets) == 0 {
		return nil, failure
	}
	return targets, nil
}
