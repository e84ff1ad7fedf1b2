package lobbyclient

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	maxSTUNServers = 4
	maxDHTPings    = 8
	stunPort       = "3478"
)

// publicSocket is a socket that can learn its public address: an rtc.Port or an rtc.Dialer.
type publicSocket interface {
	Addrs() []netip.AddrPort
	STUNBinding(ctx context.Context, server string) (netip.AddrPort, error)
	Query(ctx context.Context, server netip.AddrPort, request []byte, accept func(reply []byte) bool) error
}

// locate finds where a socket can be reached. It takes two answers to tell a
// symmetric NAT, so the DHT's nodes are asked unless two STUN servers answer.
// Calling it again within 30 s keeps the public address alive in the router.
func locate(ctx context.Context, socket publicSocket, stunServers []string, dhtNodes []netip.AddrPort) link.Location {
	var bySTUN, byDHT []netip.AddrPort
	pinging, stopPinging := context.WithCancel(ctx)
	defer stopPinging()
	var asking sync.WaitGroup
	asking.Go(func() { byDHT = askDHT(pinging, socket, dhtNodes) })
	if bySTUN = askSTUN(ctx, socket, stunServers); len(bySTUN) >= 2 {
		stopPinging()
	}
	asking.Wait()
	return locationOf(socket, bySTUN, byDHT)
}

// locationOf lists a socket's addresses, given what others saw of it.
func locationOf(socket publicSocket, bySTUN, byDHT []netip.AddrPort) link.Location {
	public, symmetric := publicAddress(bySTUN, byDHT)
	bound := socket.Addrs()
	forwarded := netip.AddrPortFrom(public.Addr(), bound[0].Port()) // works if the player has forwarded the port by hand
	return link.Location{
		Addrs:     offered([]netip.AddrPort{public, forwarded}, hostAddresses(bound, sockets.LocalAddresses())),
		Symmetric: symmetric,
	}
}

// publicAddress weighs what others saw of one socket. STUN servers are the
// player's choice and are believed. DHT nodes may lie, so among their answers the
// commonest IP address counts, and the commonest port with it.
func publicAddress(bySTUN, byDHT []netip.AddrPort) (public netip.AddrPort, symmetric bool) {
	if len(bySTUN) >= 2 {
		return bySTUN[0], changesPorts(bySTUN)
	}
	seen := slices.Concat(bySTUN, byDHT)
	if len(seen) == 0 {
		return netip.AddrPort{}, false
	}
	ip := seen[0].Addr()
	if len(bySTUN) == 0 {
		voted, _ := commonest(seen, netip.AddrPort.Addr)
		ip = voted.Addr()
	}
	seen = slices.DeleteFunc(seen, func(a netip.AddrPort) bool { return a.Addr() != ip })
	public, votes := commonest(seen, netip.AddrPort.Port)
	if len(bySTUN) == 1 && slices.Contains(seen[1:], bySTUN[0]) {
		return bySTUN[0], false
	}
	return public, len(seen) > 1 && votes == 1
}

// commonest returns the first address with the commonest key, and how many have that key.
func commonest[K comparable](addrs []netip.AddrPort, key func(netip.AddrPort) K) (best netip.AddrPort, votes int) {
	counts := map[K]int{}
	for _, addr := range addrs {
		counts[key(addr)]++
	}
	for _, addr := range addrs {
		if counts[key(addr)] > votes {
			best, votes = addr, counts[key(addr)]
		}
	}
	return best, votes
}

func changesPorts(seen []netip.AddrPort) bool {
	return slices.ContainsFunc(seen, func(a netip.AddrPort) bool { return a != seen[0] })
}

// askSTUN returns the socket's address as each STUN server that answers sees it, in the servers' order.
func askSTUN(ctx context.Context, socket publicSocket, servers []string) []netip.AddrPort {
	return askAll(servers[:min(len(servers), maxSTUNServers)], func(server string) netip.AddrPort {
		if server = strings.TrimPrefix(strings.TrimSpace(server), "stun:"); !strings.Contains(server, ":") {
			server += ":" + stunPort
		}
		seen, _ := socket.STUNBinding(ctx, server) // another server may answer
		return seen
	})
}

// askDHT pings nodes of the BitTorrent DHT, as a read-only node (BEP 43). Their
// replies say from which address the ping came (BEP 42).
func askDHT(ctx context.Context, socket publicSocket, nodes []netip.AddrPort) []netip.AddrPort {
	return askAll(nodes[:min(len(nodes), maxDHTPings)], func(node netip.AddrPort) (seen netip.AddrPort) {
		transaction := "1:t4:" + rand.Text()[:4]
		ping := fmt.Appendf(nil, "d1:ad2:id20:%se1:q4:ping2:roi1e%s1:y1:qe", rand.Text()[:20], transaction)
		_ = socket.Query(ctx, node, ping, func(reply []byte) bool { // another node may answer
			if !bytes.Contains(reply, []byte(transaction)) {
				return false
			}
			seen = pingedFrom(reply)
			return true
		})
		return seen
	})
}

// pingedFrom reads the IPv4 address in the "ip" key of a KRPC reply, or returns
// the zero value. Bencoding sorts a dictionary's keys, and that key sorts first.
func pingedFrom(reply []byte) netip.AddrPort {
	if value, ok := bytes.CutPrefix(reply, []byte("d2:ip6:")); ok {
		addr, _, _ := link.CutAddrPort(append([]byte{4}, value...))
		return addr
	}
	return netip.AddrPort{}
}

// askAll asks everybody at once, and keeps the valid answers in order.
func askAll[T any](all []T, ask func(T) netip.AddrPort) []netip.AddrPort {
	seen := make([]netip.AddrPort, len(all))
	var asking sync.WaitGroup
	for i, one := range all {
		asking.Go(func() { seen[i] = ask(one) })
	}
	asking.Wait()
	return slices.DeleteFunc(seen, func(a netip.AddrPort) bool { return !a.IsValid() })
}

// withMapping adds the port that the router forwards, if it forwards one, right
// after the public address.
func withMapping(l link.Location, mapped netip.AddrPort) link.Location {
	if mapped.IsValid() && !slices.Contains(l.Addrs, mapped) {
		at := 0
		if hasPublicIPv4(l) {
			at = 1
		}
		l.Addrs = slices.Insert(slices.Clone(l.Addrs), at, mapped)
	}
	return l
}

func hasPublicIPv4(l link.Location) bool {
	return len(l.Addrs) > 0 && l.Addrs[0].Addr().Is4() && sockets.IsPublic(l.Addrs[0].Addr())
}

func hasPublicIPv6(l link.Location) bool {
	return slices.ContainsFunc(l.Addrs, func(a netip.AddrPort) bool { return a.Addr().Is6() && sockets.IsPublic(a.Addr()) })
}
