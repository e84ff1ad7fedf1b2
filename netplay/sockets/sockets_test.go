package sockets_test

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"testing"

	"twoup/netplay/sockets"
)

func listenUDP(t *testing.T, address string) *sockets.UDPConn {
	t.Helper()
	conn, err := sockets.ListenUDP(netip.MustParseAddrPort(address))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

func second[T any](_ T, err error) error { return err }

func TestLoopbackOnlyRefusesOtherAddresses(t *testing.T) {
	t.Setenv(sockets.LoopbackOnlyEnv, "1")
	// 0.0.0.0 is not loopback, yet unguarded it would lead only to our own socket.
	conn := listenUDP(t, "127.0.0.1:0")
	elsewhere := netip.AddrPortFrom(netip.IPv4Unspecified(), conn.Addr().Port())
	udpAddr, unassigned := net.UDPAddrFromAddrPort(elsewhere), netip.MustParseAddrPort("192.0.2.1:0")
	_, _, msgErr := conn.WriteMsgUDP(nil, nil, udpAddr)
	for name, err := range map[string]error{
		"ListenUDP":          second(sockets.ListenUDP(unassigned)),
		"ListenTCP":          second(sockets.ListenTCP(t.Context(), unassigned.String())),
		"Resolve":            second(sockets.Resolve(t.Context(), "0.0.0.0")),
		"WriteTo":            second(conn.WriteTo(nil, udpAddr)),
		"WriteToUDP":         second(conn.WriteToUDP(nil, udpAddr)),
		"WriteToUDPAddrPort": second(conn.WriteToUDPAddrPort(nil, elsewhere)),
		"WriteMsgUDP":        msgErr,
		"SendFrom":           conn.SendFrom(nil, nil, elsewhere),
		"ResolveAddrPort":    second(sockets.ResolveAddrPort(t.Context(), "udp4", elsewhere.String())),
	} {
		if !errors.Is(err, sockets.ErrNotLoopback) {
			t.Errorf("%s: %v, want ErrNotLoopback", name, err)
		}
	}
}

func TestLoopbackOnlyGuardsTCP(t *testing.T) {
	t.Setenv(sockets.LoopbackOnlyEnv, "1")
	listener, err := sockets.ListenTCP(t.Context(), ":0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	addr := sockets.AddrPortOf(listener.Addr())
	if !addr.Addr().IsLoopback() {
		t.Errorf("all interfaces became %v", addr)
	}
	// Unguarded, 0.0.0.0 would reach our own listener.
	unspecified := netip.AddrPortFrom(netip.IPv4Unspecified(), addr.Port()).String()
	if _, err := sockets.DialContext(t.Context(), "tcp", unspecified); !errors.Is(err, sockets.ErrNotLoopback) {
		t.Errorf("DialContext: %v, want ErrNotLoopback", err)
	}
	response, err := sockets.HTTPClient(http.ProxyFromEnvironment).Get("http://" + unspecified)
	if err == nil {
		response.Body.Close()
	}
	if !errors.Is(err, sockets.ErrNotLoopback) {
		t.Errorf("HTTPClient: %v, want ErrNotLoopback", err)
	}
}

func TestLoopbackOnlyHidesOtherInterfaces(t *testing.T) {
	t.Setenv(sockets.LoopbackOnlyEnv, "1")
	if addr := listenUDP(t, "0.0.0.0:0").Addr(); !addr.Addr().IsLoopback() {
		t.Errorf("all interfaces became %v", addr)
	}
	locals := sockets.LocalAddresses()
	if len(locals) == 0 {
		t.Error("not even loopback is listed")
	}
	for _, local := range locals {
		if !local.Prefix.Addr().IsLoopback() {
			t.Errorf("%v is listed", local.Prefix)
		}
	}
}

func TestAddressClasses(t *testing.T) {
	for _, tc := range []struct {
		ip, subscriber string
		public         bool
	}{
		{"203.0.113.9", "203.0.113.9/32", true},
		{"::ffff:203.0.113.9", "203.0.113.9/32", true},
		{"2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64", true},
		{"192.168.1.2", "192.168.1.2/32", false},
		{"100.127.0.1", "100.127.0.1/32", false},
		{"169.254.0.9", "169.254.0.9/32", false},
		{"fe80::1%eth0", "fe80::/64", false},
		{"fd00::1", "fd00::/64", false},
		{"127.0.0.1", "127.0.0.1/32", false},
	} {
		ip := netip.MustParseAddr(tc.ip)
		if public, subscriber := sockets.IsPublic(ip), sockets.Subscriber(ip); public != tc.public || subscriber.String() != tc.subscriber {
			t.Errorf("%s: public %v, subscriber %v; want %v, %s", tc.ip, public, subscriber, tc.public, tc.subscriber)
		}
	}
}
