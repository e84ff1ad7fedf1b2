// Package portmap asks a home router to forward a UDP port, by whichever of PCP,
// NAT-PMP and UPnP the router speaks.
package portmap

import (
	"context"
	"iter"
	"net/netip"
	"sync"
	"time"

	"github.com/jackpal/gateway"

	"twoup/netplay/sockets"
)

// Protocol is a way to ask a router, by the name that routers' settings use.
type Protocol string

// The protocols.
const (
	PCP    Protocol = "PCP"     // RFC 6887
	NATPMP Protocol = "NAT-PMP" // RFC 6886
	UPnP   Protocol = "UPnP"    // the Internet Gateway Device profile
)

// Router is a router that has answered by one protocol.
type Router struct {
	Protocol Protocol
	// External is the router's outer address, if the router has told it.
	External netip.Addr
	// Withheld says that the router was asked for its outer address, and gave none.
	// miniupnpd, which most routers run, does that when the address is private.
	Withheld bool

	mapper mapper
}

// mapper speaks one protocol to one router.
type mapper interface {
	// add makes or renews a mapping, to the wanted outer port if it can.
	add(ctx context.Context, inner, wanted uint16) (grant, error)
	remove(ctx context.Context, inner, outer uint16)
}

// grant is a mapping as the router has made it.
type grant struct {
	external netip.AddrPort
	lifetime time.Duration
}

// IsBehindNAT reports whether there is another NAT beyond the router, so that a
// mapping would not help. public is this computer's address as the internet sees it.
func (r Router) IsBehindNAT(public netip.Addr) bool {
	return r.Withheld || r.External.IsValid() && r.External != public
}

// Discover yields the router once for each protocol that it answers, as the
// answers come in. It takes up to about three seconds, and changes nothing.
func Discover(ctx context.Context) iter.Seq[Router] {
	var searches []search
	gateways, _ := gateway.DiscoverGateways() // UPnP does without
	for _, local := range sockets.LocalAddresses() {
		if ip := local.Prefix.Addr(); !ip.Is4() || !ip.IsPrivate() {
			continue
		}
		searches = append(searches, func(ctx context.Context) Router { return findUPnP(ctx, local, ssdpGroup, searchTime) })
		for _, ip := range gateways {
			if addr, _ := netip.AddrFromSlice(ip.To4()); local.Prefix.Contains(addr) {
				server := netip.AddrPortFrom(addr, pcpPort)
				searches = append(searches,
					func(ctx context.Context) Router { return findPCP(ctx, server) },
					func(ctx context.Context) Router { return findNATPMP(ctx, server) })
			}
		}
	}
	return runSearches(ctx, searches)
}

// search looks for a router by one protocol, and returns the zero Router if there is none.
type search func(context.Context) Router

func runSearches(ctx context.Context, searches []search) iter.Seq[Router] {
	return func(yield func(Router) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		defer running.Wait()
		defer cancel()
		results := make(chan Router, len(searches))
		for _, find := range searches {
			running.Go(func() {
				results <- find(ctx)
			})
		}
		for range searches {
			if router := <-results; router.mapper != nil && !yield(router) {
				return
			}
		}
	}
}
