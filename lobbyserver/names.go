package lobbyserver

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"twoup/netplay/sockets"
)

// isOwnName reports whether a player who logged in to name meant this service.
// A login made for any other name was passed on by another service, which could
// then act here in the player's name.
func (s *Server) isOwnName(ctx context.Context, name string) bool {
	if len(s.config.Names) > 0 {
		return slices.ContainsFunc(s.config.Names, func(own string) bool { return strings.EqualFold(own, name) })
	}
	if certificate := s.files.certificate.Load(); certificate != nil && certificate.Leaf.VerifyHostname(name) == nil {
		return true
	}
	ips, err := sockets.Resolve(ctx, name)
	return err == nil && !slices.ContainsFunc(ips, func(ip netip.Addr) bool { return !s.isOwnAddress(ip) })
}

func (s *Server) isOwnAddress(ip netip.Addr) bool {
	return ip.IsLoopback() || ip.IsUnspecified() || ip == s.config.Relay.IP ||
		slices.ContainsFunc(sockets.LocalAddresses(), func(local sockets.LocalAddress) bool { return local.Prefix.Addr() == ip })
}
