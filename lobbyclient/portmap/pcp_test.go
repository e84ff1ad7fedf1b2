package portmap

import (
	"bytes"
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/netplay/sockets"
)

// serveUDP answers each request with junk, and then with what respond returns.
func serveUDP(t *testing.T, respond func(request []byte) []byte) netip.AddrPort {
	t.Helper()
	conn, err := sockets.ListenUDP(netip.MustParseAddrPort("127.0.0.1:0"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	go conn.Serve(func(request, _ []byte, from netip.AddrPort) {
		for _, reply := range [][]byte{{}, {2}, bytes.Repeat([]byte{0xFF}, 60), respond(request)} {
			_, _ = conn.WriteToUDPAddrPort(reply, from)
		}
	})
	return conn.Addr()
}

// mapOnce makes a mapping and removes it, and returns the address that it had.
func mapOnce(t *testing.T, routers ...Router) (external netip.AddrPort, err error) {
	t.Helper()
	mapping, err := mapBy(t.Context(), slices.Values(routers), 7427)
	if err == nil {
		over, cancel := context.WithCancel(t.Context())
		cancel()
		mapping.Keep(over, func(addr netip.AddrPort) { external = addr })
	}
	return external, err
}

func expectRequest(t *testing.T, requests <-chan []byte, want []byte) {
	t.Helper()
	for len(requests) > 0 {
		if bytes.Equal(<-requests, want) {
			return
		}
	}
	t.Errorf("the router never got % x", want)
}

// The bytes are laid out from the figures of RFC 6886.
func TestNATPMPMapsAndRemoves(t *testing.T) {
	requests := make(chan []byte, 64)
	router := findNATPMP(t.Context(), serveUDP(t, func(request []byte) []byte {
		if requests <- bytes.Clone(request); request[1] == 0 {
			return []byte{0, 128, 0, 0, 0, 0, 0, 1, 203, 0, 113, 9}
		}
		return []byte{0, 129, 0, 0, 0, 0, 0, 1, 0x1D, 0x03, 0x23, 0x28, 0, 0, 0, 120}
	}))
	if external, err := mapOnce(t, router); err != nil || external.String() != "203.0.113.9:9000" || router.IsBehindNAT(external.Addr()) {
		t.Errorf("%v, %v by %+v", external, err, router)
	}
	expectRequest(t, requests, []byte{0, 1, 0, 0, 0x1D, 0x03, 0x1D, 0x03, 0, 0, 0x0E, 0x10})
	expectRequest(t, requests, []byte{0, 1, 0, 0, 0x1D, 0x03, 0, 0, 0, 0, 0, 0})
}

// The bytes are laid out from the figures of RFC 6887.
func TestPCPMapsAndRemoves(t *testing.T) {
	mapped := func(ip ...byte) []byte { return append([]byte{10: 0xFF, 0xFF}, ip...) }
	requests := make(chan []byte, 64)
	router := findPCP(t.Context(), serveUDP(t, func(request []byte) []byte {
		header := []byte{2, 0x80 | request[1], 0, 0, 0, 0, 0, 120, 23: 0}
		if requests <- bytes.Clone(request); request[1] == 0 {
			return header
		}
		return slices.Concat(header, request[24:42], []byte{0x23, 0x28}, mapped(203, 0, 113, 9))
	}))
	if external, err := mapOnce(t, router); err != nil || external.String() != "203.0.113.9:9000" {
		t.Fatalf("%v, %v", external, err)
	}
	client, nonce := mapped(127, 0, 0, 1), router.mapper.(*pcpMapper).nonce[:]
	expectRequest(t, requests, slices.Concat([]byte{2, 1, 0, 0, 0, 0, 0x0E, 0x10}, client, nonce, []byte{17, 0, 0, 0, 0x1D, 0x03, 0x1D, 0x03}, mapped(0, 0, 0, 0)))
	expectRequest(t, requests, slices.Concat([]byte{2, 1, 0, 0, 0, 0, 0, 0}, client, nonce, []byte{17, 0, 0, 0, 0x1D, 0x03, 0, 0}, mapped(0, 0, 0, 0)))
}

// scripted is a router that answers each request with the next of its ports, or
// refuses where that is zero.
type scripted struct{ ports []uint16 }

func (s *scripted) add(context.Context, uint16, uint16) (grant, error) {
	port := s.ports[0]
	if s.ports = s.ports[1:]; port == 0 {
		return grant{}, refusal(2)
	}
	return grant{netip.AddrPortFrom(netip.MustParseAddr("203.0.113.9"), port), 2 * time.Minute}, nil
}

func (*scripted) remove(context.Context, uint16, uint16) {}

func TestAnotherProtocolIsTriedAfterARefusal(t *testing.T) {
	by := func(protocol Protocol, port uint16) Router {
		return Router{Protocol: protocol, mapper: &scripted{[]uint16{port}}}
	}
	if external, err := mapOnce(t, by(PCP, 0), by(UPnP, 9000)); err != nil || external.Port() != 9000 {
		t.Errorf("%v, %v", external, err)
	}
	if _, err := mapOnce(t, by(PCP, 0)); err == nil || !strings.Contains(err.Error(), "PCP error 2") {
		t.Errorf("the refusal is not named: %v", err)
	}
	if _, err := mapOnce(t, Router{Withheld: true}, by(PCP, 0)); !errors.Is(err, ErrBehindNAT) {
		t.Errorf("%v, want ErrBehindNAT", err)
	}
}

func TestRenewalsFollowTheRoutersLifetimeAndPort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		router := &scripted{[]uint16{9000, 9000, 0, 9001}}
		mapping, err := mapBy(t.Context(), slices.Values([]Router{{mapper: router}}), 7427)
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Second)
		defer cancel()
		var reported []uint16
		if mapping.Keep(ctx, func(addr netip.AddrPort) { reported = append(reported, addr.Port()) }); !slices.Equal(reported, []uint16{9000, 9001}) {
			t.Errorf("reported the ports %v", reported)
		}
	})
}
