package lobbyclient

import (
	"context"
	"net/netip"
	"slices"
	"sync"

	"twoup/lobbyclient/portmap"
	"twoup/netplay/sockets"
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
	// UPnP, NATPMP and PCP say by which protocols the router offers to open ports.
	UPnP   bool `json:"upnp"`
	NATPMP bool `json:"nat_pmp"`
	PCP    bool `json:"pcp"`
	// IPv6 is set if this computer has a public address of that kind.
	IPv6 bool `json:"ipv6"`
	// DHT says whether the BitTorrent DHT answers. It is nil if that may not be used.
	DHT *bool `json:"dht,omitempty"`
	// Advice says in plain words what this means, and who should host.
	Advice string `json:"advice"`
}

// observations are what a check has seen.
type observations struct {
	seen    []netip.AddrPort // one socket, as each STUN server saw it
	own     []HostAddress    // of that socket
	uplink  netip.Addr       // this computer's, on the way out
	routers []portmap.Router // one for each protocol that was answered
}

// Check examines the connection for a few seconds. It changes nothing.
func (c *Client) Check(ctx context.Context) (Report, error) {
	dialer, err := c.Transport.NewDialer()
	if err != nil {
		return Report{}, err
	}
	defer dialer.Close()
	o := observations{own: hostAddresses(dialer.Addrs(), sockets.LocalAddresses())}
	var asking sync.WaitGroup
	asking.Go(func() { o.routers = slices.Collect(portmap.Discover(ctx)) })
	var dhtAnswers *bool
	var seenByDHT []netip.AddrPort
	asking.Go(func() { dhtAnswers, seenByDHT = c.checkDHT(ctx, dialer) })
	o.seen = askSTUN(ctx, dialer, c.STUNServers())
	if asking.Wait(); len(o.seen) == 0 {
		o.seen = seenByDHT
	}
	if len(o.seen) > 0 {
		o.uplink = sockets.SourceTowards(o.seen[0].Addr())
	}
	report := o.judge()
	if report.DHT = dhtAnswers; dhtAnswers != nil && !*dhtAnswers {
		report.Advice += " The BitTorrent DHT does not answer, so use an invite in place of a group's code."
	}
	return report, ctx.Err()
}

func (o observations) offers(protocol portmap.Protocol) bool {
	return slices.ContainsFunc(o.routers, func(r portmap.Router) bool { return r.Protocol == protocol })
}

func (o observations) judge() Report {
	r := Report{
		UPnP: o.offers(portmap.UPnP), NATPMP: o.offers(portmap.NATPMP), PCP: o.offers(portmap.PCP),
		IPv6: slices.ContainsFunc(o.own, func(a HostAddress) bool { return a.Scope == Internet && a.Addr.Addr().Is6() }),
	}
	if len(o.seen) == 0 {
		r.Network, r.Advice = Blocked, "No STUN server answered, so you are offline or this network blocks UDP. You can play on your own network, or through a service's relay."
		return r
	}
	r.Public = o.seen[0].Addr()
	shared := sockets.IsCarrierGrade(o.uplink) || behindSecondNAT(o.routers, r.Public)
	mappable := canMap(o.routers, r.Public) && !shared
	switch {
	case slices.ContainsFunc(o.own, func(a HostAddress) bool { return a.Addr == o.seen[0] }):
		r.Network, r.Advice = NoNAT, "This computer is directly on the internet. You should host, once its firewall lets twoup in."
	case changesPorts(o.seen) && mappable:
		r.Network, r.Advice = SymmetricNAT, "Your router changes ports for every destination, but it can open one when twoup asks. Have it do that, and any friend can join you."
	case changesPorts(o.seen):
		r.Network, r.Advice = SymmetricNAT, "Your network changes ports for every destination. You can play with a friend whose network does not, and that friend should host. If both do, you need a service's relay."
	case shared:
		r.Network, r.Advice = CarrierNAT, "You share your internet address, through your provider's router or a second one, so forwarding a port will not help. You can still join and host, though a friend with an address of their own is the surer host."
	case mappable:
		r.Network, r.Advice = OrdinaryNAT, "You have an ordinary router that can open a port when twoup asks. You should host: have it do that, and any friend can join you."
	default:
		r.Network, r.Advice = OrdinaryNAT, "You can host, and most friends will get in. If one cannot, try forwarding the port on your router; that helps unless your provider shares your address with others."
	}
	if len(o.seen) == 1 && r.Network != NoNAT {
		r.Advice += " Only one STUN server answered, and it takes two to see whether ports change."
	}
	return r
}
