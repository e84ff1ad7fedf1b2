package portmap

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/netip"
	"time"

	"twoup/netplay/wait"
)

const (
	// lease is how long a mapping outlives a program that crashes.
	lease = time.Hour
	// A mapping is renewed four times within its lifetime, and within these
	// bounds. The upper one also restores it after the router has restarted.
	minRenewal = 5 * time.Second
	maxRenewal = 5 * time.Minute
)

// The failures of Map that are no refusal.
var (
	ErrNoRouter  = errors.New("no router answered by UPnP, NAT-PMP or PCP: turn one of those on in its settings, or forward the port by hand")
	ErrBehindNAT = errors.New("your router is itself behind another router or your provider's, so opening its port cannot help: let a friend on another network host")
)

// refusal is a protocol's own code for why a router said no.
type refusal int

func (r refusal) Error() string { return fmt.Sprint("error ", int(r)) }

// Mapping is a forwarded port.
type Mapping struct {
	router Router
	inner  uint16
	grant  grant
}

// Map has the router forward a UDP port to this computer's. Keep must follow.
func Map(ctx context.Context, port uint16) (*Mapping, error) { return mapBy(ctx, Discover(ctx), port) }

// mapBy asks by each protocol in turn, since a router may answer one and yet refuse it.
func mapBy(ctx context.Context, routers iter.Seq[Router], port uint16) (*Mapping, error) {
	failure := ErrNoRouter
	for router := range routers {
		if router.Withheld {
			failure = ErrBehindNAT
			continue
		}
		// A request that is cut short could leave a mapping that nobody removes.
		granted, err := router.mapper.add(context.WithoutCancel(ctx), port, port)
		code, refused := errors.AsType[refusal](err)
		switch {
		case err == nil:
			return &Mapping{router, port, granted}, nil
		case errors.Is(failure, ErrBehindNAT):
		case refused:
			failure = fmt.Errorf("the router refused to open UDP port %d (%s %w): forward it by hand", port, router.Protocol, code)
		default:
			failure = fmt.Errorf("the router did not answer the request to open UDP port %d: forward it by hand", port)
		}
	}
	return nil, failure
}

// Keep renews the mapping until ctx ends, and then removes it. It calls report
// with the address at which the router listens, at once and whenever that changes.
func (m *Mapping) Keep(ctx context.Context, report func(external netip.AddrPort)) {
	report(m.grant.external)
	uncut := context.WithoutCancel(ctx)
	for wait.For(ctx, min(max(m.grant.lifetime/4, minRenewal), maxRenewal)) {
		renewed, err := m.router.mapper.add(uncut, m.inner, m.grant.external.Port())
		if err != nil {
			continue // there are three more chances
		}
		if renewed.external != m.grant.external {
			report(renewed.external)
		}
		m.grant = renewed
	}
	m.router.mapper.remove(uncut, m.inner, m.grant.external.Port())
}
