package rtc

import (
	"context"
	"errors"
	"net"
	"slices"
	"time"

	"github.com/pion/webrtc/v3"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	// briefRelayWait replaces ICE's two seconds of hope for a direct path, when there is little.
	briefRelayWait = 300 * time.Millisecond
)

// The failures of Offer and Answer.
var (
	ErrNoPath  = errors.New("no path to the other player was found, direct or relayed: a firewall may be in the way")
	ErrNoRelay = errors.New(`"relay only" is on, but the service's relay cannot be reached or is full`)
)

// Reach says which of this computer's addresses an online link may use.
type Reach uint8

// The choices of Reach.
const (
	Anywhere     Reach = iota
	AlsoLoopback       // for a service on this computer
	OnlyLoopback
	RelayOnly // none: the other player sees only the relay's
)

// Offer is a guest's side of an online link: it tries local, punched and relayed
// paths. exchange carries the offer to the host and brings back its answer.
func (t Transport) Offer(ctx context.Context, relay link.Relay, reach Reach, exchange func(offer []byte) ([]byte, error)) (link.Conn, error) {
	plan := t.newICEPlan(ctx, relay, reach)
	return plan.run(ctx, false, func(p *peer) ([]candidate, error) {
		offer, err := plan.gather(ctx, p, p.offer)
		if err != nil {
			return nil, err
		}
		answer, err := exchange(offer)
		if err != nil {
			return nil, err
		}
		host, candidates, err := decodeDescription(answer)
		if err != nil {
			return nil, err
		}
		return candidates, p.takeAnswer(host)
	})
}

// Answer is the host's side of Offer. reply carries the answer to the guest.
func (t Transport) Answer(ctx context.Context, relay link.Relay, reach Reach, offer []byte, reply func(answer []byte) error) (link.Conn, error) {
	guest, candidates, err := decodeDescription(offer)
	if err != nil {
		return nil, err
	}
	plan := t.newICEPlan(ctx, relay, reach)
	return plan.run(ctx, true, func(p *peer) ([]candidate, error) {
		answer, err := plan.gather(ctx, p, func() error { return p.answer(guest) })
		if err != nil {
			return nil, err
		}
		return candidates, reply(answer)
	})
}

// onlinePlan is how one link will use the relay.
type icePlan struct {
	Transport
	relay   link.Relay
	reach   Reach
	urls    []string
	overUDP bool
}

// newOnlinePlan picks UDP if that reaches the relay, and otherwise TCP and TLS.
// Given all three, pion would wait out the blocked one, and might prefer TCP.
// It only ever sees URLs made here: its parser is not safe on a stranger's.
func (t Transport) newICEPlan(ctx context.Context, relay link.Relay, reach Reach) *icePlan {
	plan := &icePlan{Transport: t.withDefaults(), relay: relay, reach: reach}
	if server, err := link.ParseAddress(relay.Address); err == nil {
		if plan.overUDP = t.answersOverUDP(ctx, server); plan.overUDP {
			plan.urls = []string{"turn:" + server.String() + "?transport=udp"}
			return plan
		}
		plan.urls = []string{"turn:" + server.String() + "?transport=tcp"}
	}
	if server, err := link.ParseAddress(relay.TLSAddress); err == nil {
		plan.urls = append(plan.urls, "turns:"+server.String()+"?transport=tcp")
	}
	return plan
}

func (t Transport) answersOverUDP(ctx context.Context, server link.Address) bool {
	probe, err := t.newDialer(allInterfaces()[:1])
	if err != nil {
		return false
	}
	defer probe.Close()
	_, err = probe.STUNBinding(ctx, server.String())
	return err == nil
}

func (plan *icePlan) apply(s *webrtc.SettingEngine, c *webrtc.Configuration) {
	if len(plan.urls) > 0 {
		c.ICEServers = []webrtc.ICEServer{{URLs: plan.urls, Username: plan.relay.Username, Credential: plan.relay.Password}}
	}
	if plan.reach == RelayOnly {
		c.ICETransportPolicy = webrtc.ICETransportPolicyRelay
	}
	if plan.reach == RelayOnly || !plan.overUDP {
		s.SetRelayAcceptanceMinWait(briefRelayWait)
	}
	s.SetIncludeLoopbackCandidate(true)
	s.SetIPFilter(func(ip net.IP) bool { return plan.allows(ip.IsLoopback()) })
}

func (plan *icePlan) allows(loopback bool) bool {
	if loopback {
		return plan.reach != Anywhere || sockets.LoopbackOnly()
	}
	return plan.reach != OnlyLoopback
}

// link runs a peer through negotiate, which gives the other end's candidates.
func (plan *icePlan) run(ctx context.Context, isHost bool, negotiate func(*peer) ([]candidate, error)) (link.Conn, error) {
	p, err := newPeer(peerConfig{online: plan, isHost: isHost})
	if err != nil {
		return nil, err
	}
	candidates, err := negotiate(p)
	if err == nil {
		search, cancel := context.WithTimeoutCause(ctx, plan.SearchTimeout, ErrNoPath)
		defer cancel()
		err = p.connect(search, slices.DeleteFunc(candidates, func(c candidate) bool { return !plan.allows(c.addr.Addr().IsLoopback()) }))
	}
	if err != nil {
		p.end(err) // pion may be stuck on a dead relay for seconds, which nobody should wait out
		return nil, err
	}
	return p, nil
}

// gather calls start, and describes the peer once it has its addresses.
func (plan *icePlan) gather(ctx context.Context, p *peer, start func() error) ([]byte, error) {
	gathering, stop := context.WithTimeout(ctx, plan.GatherTimeout)
	defer stop()
	found := make(chan *webrtc.ICECandidate)
	p.pc.OnICECandidate(func(c *webrtc.ICECandidate) {
		select {
		case found <- c:
		case <-gathering.Done():
		}
	})
	if err := start(); err != nil {
		return nil, err
	}

	var candidates []candidate
	has := func(kind webrtc.ICECandidateType) bool {
		return slices.ContainsFunc(candidates, func(c candidate) bool { return c.kind == kind })
	}
	wantsReflexive := plan.overUDP && plan.reach != RelayOnly
	for gathering.Err() == nil && (!has(webrtc.ICECandidateTypeRelay) || wantsReflexive && !has(webrtc.ICECandidateTypeSrflx)) {
		select {
		case c := <-found:
			if c == nil {
				stop()
			} else {
				candidates = append(candidates, candidateOf(c))
			}
		case <-gathering.Done():
		}
	}
	if ctx.Err() == nil && plan.reach == RelayOnly && len(candidates) == 0 {
		return nil, ErrNoRelay
	}
	return encodeDescription(p.local, candidates), ctx.Err()
}
