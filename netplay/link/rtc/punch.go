package rtc

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
	"twoup/netplay/wait"
)

// A home router admits a datagram only from an address that it has sent to. Two
// players who know each other's public ports just send to each other.
//
// A symmetric NAT picks a new port for each destination, which the other player
// cannot know. If only one end has such a NAT, the two ends meet by chance: the
// end behind it sends from many sockets to the other's one port, and the other end
// sends from that port to many ports, until one of those is a port that the NAT
// picked. The guest, who may have to wait, keeps guestHoles attempts open in its
// router. The host makes up to maxProbes attempts, of which one in 252 meets one
// of the guest's, so that all of them miss 3 times in 10,000.

const (
	punchInterval = 250 * time.Millisecond

	guestHoles = 256
	// holeRefresh is well inside the 30 s after which routers forget a flow.
	holeRefresh = 10 * time.Second

	maxProbes  = 2048
	probePause = 5 * time.Millisecond
	// probeDelay spares everybody the probing where a plain punch is enough.
	probeDelay = 500 * time.Millisecond
	// maxSpares is how many of its latest sockets a host keeps open, which gives a
	// guest two seconds to answer each.
	maxSpares = 400
	// spareLinger is how long a host keeps its sockets open after its last probe.
	spareLinger = 2 * time.Second
	// maxProbing is how many guests a host probes for at once.
	maxProbing = 4

	// firstNATPort is the lowest port that a router picks.
	firstNATPort = 1024
)

// probeTarget returns the peer's public address, if probing it would help.
// Probes never go to a private address, whatever a peer claims.
func probeTarget(own, peer link.Location) (netip.AddrPort, bool) {
	if own.Symmetric == peer.Symmetric || len(peer.Addrs) == 0 {
		return netip.AddrPort{}, false
	}
	public := peer.Addrs[0]
	return public, public.Addr().Is4() && sockets.IsPublic(public.Addr()) && public.Port() >= firstNATPort
}

// randomPorts returns n different ports of one IP address.
func randomPorts(ip netip.Addr, n int) map[netip.AddrPort]bool {
	ports := make(map[netip.AddrPort]bool, n)
	for len(ports) < n {
		ports[netip.AddrPortFrom(ip, uint16(firstNATPort+rand.IntN(1<<16-firstNATPort)))] = true
	}
	return ports
}

func (m *mux) sendPunch(to route) {
	_ = m.send(signalPacket{Kind: signalPunch}.encode(), to) // most punches are lost anyway
}

// Punch does a guest's part in getting through a symmetric NAT at one end, beside
// Dial. It returns when ctx ends, the host has answered or the Dialer is closed,
// and at once if neither end has such a NAT or both have.
func (d *Dialer) Punch(ctx context.Context, own, host link.Location) {
	target, ok := probeTarget(own, host)
	if !ok {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.searching, cancel)()
	if !wait.For(ctx, probeDelay) {
		return
	}

	var holes []route
	if host.Symmetric {
		for port := range randomPorts(target.Addr(), guestHoles) {
			holes = append(holes, route{remote: port})
		}
	}
	for len(holes) < guestHoles {
		spare, err := d.openSpare()
		if err != nil {
			break // fewer holes only lower the odds
		}
		defer spare.release()
		holes = append(holes, route{remote: target, spare: spare})
	}
	for {
		for _, hole := range holes {
			if d.sendPunch(hole); !wait.For(ctx, probePause) {
				return
			}
		}
		if !wait.For(ctx, holeRefresh) {
			return
		}
	}
}

// Punch opens the host's router to a guest who is dialling in vain, for
// PunchTimeout or until ctx ends or the port is closed. With a symmetric NAT at one
// end it sends thousands of datagrams to the guest's public address, so the guest
// must have proved that it holds the room's secret.
//
// It returns the Obstacle if PunchTimeout passed and nobody dialled in from the
// guest's addresses, and otherwise nil.
func (p *Port) Punch(ctx context.Context, own, guest link.Location) error {
	ctx, cancel := context.WithTimeoutCause(ctx, p.transport.PunchTimeout, link.ErrUnreachable)
	defer cancel()
	defer context.AfterFunc(p.life, cancel)()
	var probing sync.WaitGroup
	defer probing.Wait()
	if target, ok := probeTarget(own, guest); ok {
		probing.Go(func() { p.probe(ctx, target, own.Symmetric) })
	}
	arrived := false
	for ok := ctx.Err() == nil; ok; ok = wait.For(ctx, punchInterval) {
		for _, addr := range guest.Addrs {
			p.sendPunch(route{remote: addr})
			arrived = arrived || p.hasGuestFrom(addr.Addr())
		}
	}
	if arrived || !errors.Is(context.Cause(ctx), link.ErrUnreachable) {
		return nil
	}
	return Obstacle(own, guest)
}

func (p *Port) hasGuestFrom(ip netip.Addr) bool {
	p.slotsMu.Lock()
	defer p.slotsMu.Unlock()
	return p.slotsOf(ip) > 0
}

// probe is one run of a host's probes for one guest.
type probe struct {
	// sent holds the routes that the probes took. It is guarded by Port.slotsMu.
	sent map[probeRoute]bool
	// stop ends the run, when an offer has come back along one of those routes.
	stop context.CancelFunc
}

// probeRoute is the part of a route that tells one probe from another.
type probeRoute struct {
	remote netip.AddrPort
	spare  *spareSocket
}

func (p *Port) probe(ctx context.Context, guest netip.AddrPort, fromSpares bool) {
	if !wait.For(ctx, probeDelay) || p.probeTurns.Acquire(ctx, 1) != nil {
		return
	}
	defer p.probeTurns.Release(1)
	sending, stop := context.WithCancel(ctx)
	defer stop()
	run := &probe{sent: map[probeRoute]bool{}, stop: stop}
	p.slotsMu.Lock()
	p.probes[run] = struct{}{}
	p.slotsMu.Unlock()
	var spares []*spareSocket
	defer func() {
		for _, spare := range spares {
			spare.release()
		}
		p.slotsMu.Lock()
		defer p.slotsMu.Unlock()
		delete(p.probes, run)
	}()

	for port := range randomPorts(guest.Addr(), maxProbes) {
		next := probeRoute{remote: port}
		if fromSpares {
			spare, err := p.openSpare()
			if err != nil {
				break // the sockets that are open may still be answered
			}
			if spares = append(spares, spare); len(spares) > maxSpares {
				spares[0].release()
				spares = spares[1:]
			}
			next = probeRoute{guest, spare}
		}
		p.slotsMu.Lock()
		run.sent[next] = true
		p.slotsMu.Unlock()
		if p.sendPunch(route{remote: next.remote, spare: next.spare}); !wait.For(sending, probePause) {
			break
		}
	}
	wait.For(ctx, spareLinger)
}

// stopProbes ends the run whose probe opened a route. It is called with p.slotsMu held.
func (p *Port) stopProbes(opened route) {
	for run := range p.probes {
		if run.sent[probeRoute{opened.remote, opened.spare}] {
			run.stop()
		}
	}
}

// The errors of Obstacle. Each reads the same at both ends.
var (
	ErrBothSymmetric = errors.New("the host's router and the guest's both change ports for every destination, so they cannot meet: let a friend on another network host, or have the host open its port on its router")
	ErrHostHidden    = errors.New("the host's network blocks UDP, or its public address could not be found: let a friend on another network host")
	ErrGuestHidden   = errors.New("the guest's network blocks UDP, or its public address could not be found: the guest should try another network, such as a phone's hotspot")
	ErrFirewall      = errors.New("the host and the guest found each other, but a firewall or router between them lets nothing through: have the host open its port on its router, and allow twoup in its firewall")
)

// Obstacle names the likeliest cause, and what to do about it, when punching has
// not connected two players.
func Obstacle(host, guest link.Location) error {
	switch {
	case !hasPublicAddress(host):
		return ErrHostHidden
	case !hasPublicAddress(guest):
		return ErrGuestHidden
	case host.Symmetric && guest.Symmetric:
		return ErrBothSymmetric
	}
	return ErrFirewall
}

func hasPublicAddress(l link.Location) bool {
	return len(l.Addrs) > 0 && sockets.IsPublic(l.Addrs[0].Addr())
}
