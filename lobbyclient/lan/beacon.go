package lan

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"twoup/lobbyclient/listing"
	"twoup/netplay/sockets"
)

const (
	answersPerSecond = 200
	// subnetsLife is how long the list of this computer's networks is trusted.
	subnetsLife = 2 * time.Second
)

// Beacon answers for one room.
type Beacon struct {
	queries, answers *sockets.UDPConn
	game             netip.AddrPort
	id               uint32
	describe         func() listing.Listing
	sealed           func() [][]byte
	limit            *rate.Limiter
	stopped          chan struct{}

	subnets   []sockets.LocalAddress
	subnetsAt time.Time
}

// Announce makes a room that listens on game visible until Close. sealed gives at
// most MaxSealed records that only a group's members can read, or none.
func Announce(game netip.AddrPort, describe func() listing.Listing, sealed func() [][]byte) (*Beacon, error) {
	if !game.Addr().Is4() {
		return nil, errors.New("a room that listens only on IPv6 is not shown on the local network")
	}
	b := &Beacon{
		game: game, id: rand.Uint32(), describe: describe, sealed: sealed,
		limit: rate.NewLimiter(answersPerSecond, answersPerSecond), stopped: make(chan struct{}),
	}
	var err error
	if b.queries, err = listenForQueries(game.Addr()); err != nil {
		return nil, err
	}
	// Guests dial the address that the answer came from.
	if b.answers = b.queries; !game.Addr().IsUnspecified() {
		if b.answers, err = sockets.ListenUDP(netip.AddrPortFrom(game.Addr(), 0)); err != nil {
			b.queries.Close()
			return nil, err
		}
	}
	go func() {
		defer close(b.stopped)
		b.queries.Serve(b.answer)
	}()
	return b, nil
}

func listenForQueries(game netip.Addr) (*sockets.UDPConn, error) {
	ip := netip.IPv4Unspecified() // as a broadcast needs
	if game.IsLoopback() {
		ip = sockets.Loopback(ip)
	}
	for i := range uint16(PortCount) {
		conn, err := sockets.ListenUDP(netip.AddrPortFrom(ip, FirstPort+i))
		if !errors.Is(err, sockets.ErrInUse) {
			return conn, err
		}
	}
	return nil, fmt.Errorf("only %d rooms of one computer are shown on the local network", PortCount)
}

// Close stops answering, so the room drops out of browsers' lists.
func (b *Beacon) Close() {
	b.queries.Close()
	<-b.stopped
	b.answers.Close()
}

func (b *Beacon) answer(query, _ []byte, from netip.AddrPort) {
	s, _, ok := cutStamp(queryPrefix, query)
	if !ok || !b.isOnLocalSubnet(from.Addr()) || !b.limit.Allow() {
		return
	}
	// Each record has an answer of its own, since two would not fit in a datagram.
	a, sealed := answer{ID: b.id, Port: b.game.Port(), Listing: b.describe()}, b.sealed()
	for a.Part = range max(len(sealed), 1) {
		if len(sealed) > 0 {
			a.Sealed = sealed[a.Part]
		}
		_, _ = b.answers.WriteToUDPAddrPort(a.encode(s), from) // the browser asks again
	}
}

// isOnLocalSubnet reports whether ip is on a network on which the room listens. Queries
// from anywhere else, such as the internet, get no answer.
func (b *Beacon) isOnLocalSubnet(ip netip.Addr) bool {
	if time.Since(b.subnetsAt) > subnetsLife {
		b.subnets, b.subnetsAt = sockets.LocalAddresses(), time.Now()
	}
	return ip.IsLoopback() || slices.ContainsFunc(b.subnets, func(local sockets.LocalAddress) bool {
		return local.Prefix.Contains(ip) && (b.game.Addr().IsUnspecified() || b.game.Addr() == local.Prefix.Addr())
	})
}
