package relay

import (
	"net"
	"net/netip"
	"slices"

	"twoup/netplay/sockets"
)

// firstUserPort is the lowest that a player's system or router would choose.
const firstUserPort = 1024

// permits keeps clients from reaching the operator's own network through the relay.
func (r *Relay) permits(_ net.Addr, peer net.IP) bool {
	ip, _ := netip.AddrFromSlice(peer)
	ip = ip.Unmap()
	return ip == r.config.IP || sockets.IsPublic(ip) || r.config.AllowPrivate && (ip.IsGlobalUnicast() || ip.IsLoopback())
}

// permitsPort narrows a permission, which covers every port of an address. It
// keeps clients from anybody's DNS or NTP, and from whatever else this machine
// serves behind its firewall.
func (r *Relay) permitsPort(peer netip.AddrPort) bool {
	switch ip, port := peer.Addr(), peer.Port(); {
	case port < firstUserPort:
		return false
	case r.config.AllowPrivate:
		return true
	case ip == r.config.IP || slices.Contains(r.ownIPs, ip):
		return r.allocated[port].Load() || r.config.SharesPorts && r.config.Ports.contains(port) && port != r.addr.Port()
	}
	return true
}
