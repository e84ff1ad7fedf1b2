package sockets

import (
	"context"
	"net"
	"net/netip"
	"slices"
)

// LocalAddress is one address of one of this computer's interfaces.
type LocalAddress struct {
	Interface net.Interface
	// Prefix holds the address itself, with the length of its subnet.
	Prefix netip.Prefix
}

// LocalAddresses lists the permitted addresses of the interfaces that are up,
// loopback included. An interface that cannot be read is left out.
//
// The addresses that this computer sends to the internet from come first. Of
// several IPv6 addresses on one network, a peer's firewall must expect that one.
func LocalAddresses() []LocalAddress {
	var all []LocalAddress
	interfaces, _ := net.Interfaces()
	for _, iface := range interfaces {
		if iface.Flags&net.FlagUp == 0 {
			continue
		}
		addrs, _ := iface.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil && Permit(prefix.Addr()) == nil {
				all = append(all, LocalAddress{iface, prefix})
			}
		}
	}
	return sourcesFirst(all, SourceTowards(farIPv4), SourceTowards(farIPv6))
}

// farIPv4 and farIPv6 stand for the internet when asking for a route. Nothing is sent to them.
var farIPv4, farIPv6 = netip.MustParseAddr("198.51.100.1"), netip.MustParseAddr("3fff::1")

func sourcesFirst(locals []LocalAddress, sources ...netip.Addr) []LocalAddress {
	var first, others []LocalAddress
	for _, local := range locals {
		if slices.Contains(sources, local.Prefix.Addr()) {
			first = append(first, local)
		} else {
			others = append(others, local)
		}
	}
	return append(first, others...)
}

// SourceTowards returns the address that this computer would send to ip from, or
// the zero Addr if there is no route. It sends nothing.
func SourceTowards(ip netip.Addr) netip.Addr {
	const anyPort = 9
	conn, err := DialContext(context.Background(), "udp", netip.AddrPortFrom(ip, anyPort).String())
	if err != nil {
		return netip.Addr{}
	}
	defer conn.Close()
	return AddrPortOf(conn.LocalAddr()).Addr()
}

// IsCarrierGrade reports whether ip is in the range that providers put between
// their customers' routers and the internet (RFC 6598). Some VPNs use it too.
func IsCarrierGrade(ip netip.Addr) bool {
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{100, 64}), 10).Contains(ip)
}

// isReserved reports whether ip is in one of the other ranges that the internet
// does not route, and that clouds and VPNs therefore use inside.
func isReserved(ip netip.Addr) bool {
	return slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) })
}

var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"),
}

// IsPublic reports whether ip can be reached across the internet.
func IsPublic(ip netip.Addr) bool {
	ip = ip.Unmap()
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && !IsCarrierGrade(ip) && !isReserved(ip)
}
