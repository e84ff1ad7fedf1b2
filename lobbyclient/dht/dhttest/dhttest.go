// Package dhttest runs a small DHT on the loopback interface, for tests.
package dhttest

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/anacrolix/dht/v2"
	"github.com/anacrolix/dht/v2/krpc"
	"github.com/anacrolix/log"
	"golang.org/x/time/rate"

	"twoup/netplay/sockets"
)

// Network is some nodes that all know each other.
type Network []*dht.Server

// Start runs size nodes until the test ends. overhear, unless nil, is given every
// query of a read-only node.
func Start(tb testing.TB, size int, overhear func(query *krpc.Msg)) Network {
	tb.Helper()
	var network Network
	for i := range size {
		conn, err := sockets.ListenUDP(netip.MustParseAddrPort("127.0.0.1:0"))
		if err != nil {
			tb.Fatal(err)
		}
		// A node in the other half of the ID space from a target names only nodes in
		// the target's half. Both halves are filled, or a walk might find nobody.
		id := krpc.RandomNodeID()
		id[0] = id[0]>>1 | byte(i%2)<<7
		node, err := dht.NewServer(&dht.ServerConfig{
			NodeId: id, Conn: conn, NoSecurity: true, Exp: time.Hour, SendLimiter: rate.NewLimiter(rate.Inf, 0), Logger: log.Default.WithFilterLevel(log.Critical),
			OnQuery: func(query *krpc.Msg, _ net.Addr) bool {
				if overhear != nil && query.ReadOnly {
					overhear(query)
				}
				return true
			},
		})
		if err != nil {
			tb.Fatal(err)
		}
		tb.Cleanup(node.Close)
		for _, earlier := range network {
			node.Ping(earlier.Addr().(*net.UDPAddr))
			earlier.Ping(node.Addr().(*net.UDPAddr))
		}
		network = append(network, node)
	}
	return network
}

// Addresses are the nodes', as "host:port".
func (n Network) Addresses() (addresses []string) {
	for _, node := range n {
		addresses = append(addresses, node.Addr().String())
	}
	return addresses
}
