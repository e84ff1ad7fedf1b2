package sockets

import (
	"net"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestAConnectionEndsWhenItsSourceAddressGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		defer far.Close()
		moved := time.Now().Add(time.Minute)
		conn := closeOnNewSource(near, func(netip.Addr) netip.Addr {
			if time.Now().Before(moved) {
				return netip.MustParseAddr("192.168.1.2")
			}
			return netip.MustParseAddr("192.168.1.3")
		})
		defer conn.Close()
		if _, err := conn.Read(make([]byte, 1)); err == nil || time.Since(moved) < 0 || time.Since(moved) > routeCheckInterval {
			t.Errorf("%v after the move, the read gave %v", time.Since(moved), err)
		}
	})
}

func TestTheAddressThatSendsComesFirst(t *testing.T) {
	var locals []LocalAddress
	for _, prefix := range []string{"172.17.0.1/16", "2001:db8::1/64", "192.168.1.2/24", "2001:db8::7e39/64"} {
		locals = append(locals, LocalAddress{Prefix: netip.MustParsePrefix(prefix)})
	}
	got, want := sourcesFirst(locals, locals[2].Prefix.Addr(), locals[3].Prefix.Addr()), slices.Concat(locals[2:], locals[:2])
	if !slices.EqualFunc(got, want, func(a, b LocalAddress) bool { return a.Prefix == b.Prefix }) {
		t.Errorf("got %v, want %v", got, want)
	}
}
