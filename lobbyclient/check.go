package lobbyclient

import (
	"context"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"twoup/lobbyclient/upnp"
	"twoup/netplay/sockets"
)

const (
	maxSTUNServers = 4
	stunPort       = "3478"
)

// Network is the kind of connection that a computer has to the internet.
type Network string

// The kinds of Network.
const (
	Blocked      Network = "udp_blocked"
	NoNAT        Network = "no_nat"
	OrdinaryNAT  Network = "ordinary_nat"
	CarrierNAT   Network = "carrier_grade_nat"
	SymmetricNAT Network = "symmetric_nat"
)

// Report is the outcome of a connection check.
type Report struct {
	Network Network `json:"network"`
	// Public is the address that the internet sees, unless UDP is blocked.
	Public netip.Addr `json:"public_address,omitzero"`
	// UPnP is set if the router offers to open ports, and IPv6 if this computer
	// has a public address of that kind.
	UPnP bool `json:"upnp"`
	IPv6 bool `json:"ipv6"`
	// Advice says in plain words what this means, and who should host.
	Advice string `json:"advice"`
}

// evidence is what a check observes.
type evidence struct {
	seen    []netip.AddrPort // one socket, as each STUN server saw it
	own     []HostAddress    // of that socket
	uplink  netip.Addr       // this computer's, on the way out
	gateway netip.Addr       // the router's outer one, if UPnP tells
}

// Check examines the connection for about three seconds. It changes nothing.
func (c *Client) Check(ctx context.Context) (Report, error) {
	caller, err := c.Transport.NewDialer()
	if err != nil {
		return Report{}, err
	}
	defer caller.Close()
	e := evidence{own: hostAddresses(caller.Addrs(), sockets.LocalAddresses())}
	var asking sync.WaitGroup
	asking.Go(func() {
		if gateway, err := upnp.Discover(ctx); err == nil {
			e.gateway = gateway.External
		}
	})
	if e.seen = reflections(ctx, caller, c.STUNServers()); len(e.seen) > 0 {
		e.uplink = sockets.SourceTowards(e.seen[0].Addr())
	}
	asking.Wait()
	return e.judge(), ctx.Err()
}

func (e evidence) judge() Report {
	r := Report{
		UPnP: e.gateway.IsValid(),
		IPv6: slices.ContainsFunc(e.own, func(a HostAddress) bool { return a.Scope == Internet && a.Addr.Addr().Is6() }),
	}
	if len(e.seen) == 0 {
		r.Network, r.Advice = Blocked, "No STUN server answered, so you are offline or this network blocks UDP. You can play on your own network, or through a service's relay."
		return r
	}
	r.Public = e.seen[0].Addr()
	shared := sockets.IsCarrierGrade(e.uplink) || r.UPnP && e.gateway != r.Public
	switch {
	case slices.ContainsFunc(e.own, func(a HostAddress) bool { return a.Addr == e.seen[0] }):
		r.Network, r.Advice = NoNAT, "This computer is directly on the internet. You should host, once its firewall lets twoup in."
	case changesPorts(e.seen) && r.UPnP && !shared:
		r.Network, r.Advice = SymmetricNAT, "Your router changes ports for every destination, but it can open one by UPnP. Do that and host, or join a friend whose port is open."
	case changesPorts(e.seen):
		r.Network, r.Advice = SymmetricNAT, "Your network changes ports for every destination, so replies to invites cannot get through. A friend whose port is open should host; otherwise you need a service's relay."
	case shared:
		r.Network, r.Advice = CarrierNAT, "You share your internet address, through your provider's router or a second one, so forwarding a port will not help. A friend should host, though an invite with replies may well work."
	case r.UPnP:
		r.Network, r.Advice = OrdinaryNAT, "You have an ordinary router that can open a port by UPnP. You should host: do that, and any friend can join with your invite."
	default:
		r.Network, r.Advice = OrdinaryNAT, "You have an ordinary router. You can host: friends answer your invite with a reply, or need none if you forward the port."
	}
	if len(e.seen) == 1 && r.Network != NoNAT {
		r.Advice += " Only one STUN server answered, and it takes two to see whether ports change."
	}
	return r
}

// reflector is a socket that can learn its public address.
type reflector interface {
	STUNBinding(ctx context.Context, server string) (netip.AddrPort, error)
}

// reflections returns what the STUN servers that answer see, in their order.
func reflections(ctx context.Context, socket reflector, servers []string) []netip.AddrPort {
	seen := make([]netip.AddrPort, min(len(servers), maxSTUNServers))
	var asking sync.WaitGroup
	for i := range seen {
		server := strings.TrimPrefix(strings.TrimSpace(servers[i]), "stun:")
		if !strings.Contains(server, ":") {
			server += ":" + stunPort
		}
		asking.Go(func() { seen[i], _ = socket.STUNBinding(ctx, server) })
	}
	asking.Wait()
	return slices.DeleteFunc(seen, func(a netip.AddrPort) bool { return !a.IsValid() })
}

func changesPorts(seen []netip.AddrPort) bool {
	return slices.ContainsFunc(seen, func(a netip.AddrPort) bool { return a != seen[0] })
}
