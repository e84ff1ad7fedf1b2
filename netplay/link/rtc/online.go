package rtc

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/pion/webrtc/v3"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

// relayWait is how long a guest looks for a direct path before it settles for a
// relayed one. Checks are repeated every 200 ms, so a few may be lost.
const relayWait = 800 * time.Millisecond

// relayPlaceholder is the address by which pion knows a link's relayed endpoint.
var relayPlaceholder = netip.MustParseAddrPort("127.0.0.1:3478")

// The failures of Offer and Answer.
var (
	ErrNoPath  = errors.New("no path to the other player was found, direct or relayed: a firewall may be in the way, so try another network")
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

func (r Reach) allows(ip netip.Addr) bool {
	if ip.IsLoopback() {
		return r != Anywhere || sockets.LoopbackOnly()
	}
	return r != OnlyLoopback
}

// Offer is a guest's side of an online link: it tries local, punched and relayed
// paths. exchange carries the offer to the host and brings back its answer.
func (t Transport) Offer(ctx context.Context, relay link.Relay, reach Reach, exchange func(offer []byte) ([]byte, error)) (link.Conn, error) {
	return t.withDefaults().online(ctx, relay, reach, false, func(p *peer, offer []byte) ([]candidate, error) {
		if err := p.offer(); err != nil {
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
	return t.withDefaults().online(ctx, relay, reach, true, func(p *peer, answer []byte) ([]candidate, error) {
		if err := p.answer(guest); err != nil {
			return nil, err
		}
		return candidates, reply(answer)
	})
}

// online makes one end of a link. negotiate sends this end's description, and
// returns the other end's candidates.
func (t Transport) online(ctx context.Context, relay link.Relay, reach Reach, isHost bool, negotiate func(p *peer, own []byte) ([]candidate, error)) (link.Conn, error) {
	own, err := t.gather(ctx, relay, reach)
	if err != nil {
		return nil, err
	}
	cfg := peerConfig{endpoints: own.endpoints, isHost: isHost}
	if own.udpWorks {
		cfg.relayWait = relayWait
	}
	p, err := newPeer(cfg)
	if err != nil {
		own.close()
		return nil, err
	}
	p.onRelease(own.close)

	// The guest chooses the path, and pion takes the relayed endpoint for a direct
	// one. That endpoint is therefore muted while a direct path has its chance.
	last := own.endpoints[len(own.endpoints)-1]
	last.muted.Store(!isHost && own.udpWorks && last.placeholder == relayPlaceholder)
	candidates, err := negotiate(p, encodeDescription(p.local, own.candidates))
	if err == nil {
		defer time.AfterFunc(relayWait, func() { last.muted.Store(false) }).Stop()
		search, cancel := context.WithTimeoutCause(ctx, t.SearchTimeout, ErrNoPath)
		defer cancel()
		err = p.connect(search, slices.DeleteFunc(candidates, func(c candidate) bool { return !reach.allows(c.addr.Addr()) }))
	}
	if err != nil {
		p.abort(err)
		return nil, err
	}
	return p, nil
}

// onlineSockets are the sockets of one online link, each in a mux of its own.
type onlineSockets struct {
	ufrag      ufrag
	endpoints  endpoints // the relayed one last
	candidates []candidate
	// udpWorks says that a direct socket has reached the relay's STUN port.
	udpWorks bool
}

// gather opens a link's sockets, and finds the addresses at which they can be reached.
func (t Transport) gather(ctx context.Context, relay link.Relay, reach Reach) (*onlineSockets, error) {
	s := &onlineSockets{ufrag: newUfrag()}
	if reach != RelayOnly {
		if err := s.addDirect(t, reach); err != nil {
			return nil, err
		}
	}
	gathering, cancel := context.WithTimeout(ctx, t.GatherTimeout)
	defer cancel()
	var mapped netip.AddrPort
	var binding sync.WaitGroup
	if server, err := link.ParseAddress(relay.Address); err == nil && reach != RelayOnly {
		ipv4 := s.endpoints[0].mux
		binding.Go(func() { mapped, _ = ipv4.STUNBinding(gathering, server.String()) })
	}
	if allocation := t.allocate(gathering, relay); allocation != nil {
		s.add(t.newMux(allocation), relayPlaceholder)
		s.candidates = append(s.candidates, candidate{webrtc.ICECandidateTypeRelay, allocation.Addr()})
	}
	binding.Wait()
	if s.udpWorks = mapped.IsValid(); s.udpWorks && !slices.Contains(s.candidates, candidate{webrtc.ICECandidateTypeHost, mapped}) {
		s.candidates = append(s.candidates, candidate{webrtc.ICECandidateTypeSrflx, mapped})
	}
	switch {
	case ctx.Err() != nil:
		s.close()
		return nil, ctx.Err()
	case len(s.endpoints) == 0:
		return nil, ErrNoRelay
	}
	return s, nil
}

// addDirect opens an IPv4 socket and, if this computer has IPv6, one of that.
func (s *onlineSockets) addDirect(t Transport, reach Reach) error {
	ips, locals := allInterfaces(), sockets.LocalAddresses()
	if reach == OnlyLoopback {
		ips = loopbackOnly()
	}
	for _, ip := range ips {
		m, err := t.bind(0, ip)
		if err != nil && ip.Is4() {
			return err
		} else if err != nil {
			continue
		}
		s.add(m, netip.AddrPortFrom(sockets.Loopback(ip), link.DefaultPort))
		for _, local := range locals {
			own := local.Prefix.Addr()
			needsZone := own.Is6() && own.IsLinkLocalUnicast()
			if own.Is4() == ip.Is4() && !needsZone && reach.allows(own) {
				s.candidates = append(s.candidates, candidate{webrtc.ICECandidateTypeHost, netip.AddrPortFrom(own, m.Addr().Port())})
			}
		}
	}
	return nil
}

func (s *onlineSockets) add(m *mux, placeholder netip.AddrPort) {
	m.serve(func(signalPacket, route) {})
	e := m.newEndpoint(s.ufrag)
	e.listen(placeholder)
	s.endpoints = append(s.endpoints, e)
}

func (s *onlineSockets) close() {
	for _, e := range s.endpoints {
		e.mux.close()
	}
}
