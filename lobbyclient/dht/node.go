// Package dht keeps small signed values in the BitTorrent mainline DHT (BEP 44),
// as a read-only node (BEP 43) that stores nothing and answers nobody.
package dht

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/anacrolix/dht/v2"
	"github.com/anacrolix/dht/v2/krpc"
	"github.com/anacrolix/dht/v2/types"
	"github.com/anacrolix/log"
	"github.com/anacrolix/torrent/bencode"
	"golang.org/x/time/rate"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	defaultPort = 6881
	// A query is sent twice, and waits this long after each time.
	defaultResendDelay = 800 * time.Millisecond
	resolveTimeout     = 3 * time.Second

	queriesPerSecond = 100
	maxResponders    = 8
)

// ErrUnreachable says that no node of the DHT answered.
var ErrUnreachable = errors.New("the BitTorrent DHT does not answer, so you are offline or this network blocks it")

// Config describes a Node. The zero Config joins the public DHT.
type Config struct {
	// Bootstrap are the first nodes to ask, as "host:port". Empty means the well-known ones.
	Bootstrap []string
	// ResendDelay is for tests, which shorten it.
	ResendDelay time.Duration
}

// Node is this computer's place in the DHT. It is safe for concurrent use.
type Node struct {
	server    *dht.Server
	bootstrap []string

	mu sync.Mutex
	// private is set if a bootstrap node has a private address. Otherwise a lying
	// node could have queries sent into the player's own network.
	private    bool
	responders []netip.AddrPort
}

// Open makes a node on a socket of its own. It sends nothing until an Item is read.
func Open(config Config) (*Node, error) {
	conn, err := sockets.ListenUDP(netip.AddrPortFrom(netip.IPv4Unspecified(), 0))
	if err != nil {
		return nil, err
	}
	n := &Node{bootstrap: config.Bootstrap}
	if len(n.bootstrap) == 0 {
		n.bootstrap = dht.DefaultGlobalBootstrapHostPorts
	}
	if config.ResendDelay == 0 {
		config.ResendDelay = defaultResendDelay
	}
	n.server, err = dht.NewServer(&dht.ServerConfig{
		Conn: repliesOnly{conn}, Passive: true, NoSecurity: true, Logger: log.Default.WithFilterLevel(log.Critical),
		QueryResendDelay: func() time.Duration { return config.ResendDelay },
		SendLimiter:      rate.NewLimiter(queriesPerSecond, queriesPerSecond),
	})
	if err != nil {
		conn.Close()
		return nil, err
	}
	return n, nil
}

// Close releases the node's socket.
func (n *Node) Close() { n.server.Close() }

// Responders are a few nodes that have answered lately.
func (n *Node) Responders() []netip.AddrPort {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.responders)
}

// query returns a node's reply, or nil if it gives none or refuses.
func (n *Node) query(ctx context.Context, node netip.AddrPort, method string, args krpc.MsgArgs) *krpc.Return {
	message := n.server.Query(ctx, dht.NewAddr(net.UDPAddrFromAddrPort(node)), method, dht.QueryInput{MsgArgs: args, NumTries: 2}).Reply
	reply := message.R
	if message.Y != "r" { // libtorrent's refusals have the fields of a reply too
		reply = nil
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if reply == nil && ctx.Err() == nil && len(n.responders) > maxResponders/2 {
		n.responders = slices.DeleteFunc(n.responders, func(other netip.AddrPort) bool { return other == node })
	}
	if reply != nil && !slices.Contains(n.responders, node) {
		n.responders = slices.Insert(n.responders[:min(len(n.responders), maxResponders-1)], 0, node)
	}
	return reply
}

// resolveBootstrap hands each bootstrap node to add as soon as its name is resolved.
func (n *Node) resolveBootstrap(ctx context.Context, add func(types.AddrMaybeId)) {
	ctx, cancel := context.WithTimeout(ctx, resolveTimeout)
	defer cancel()
	var resolving sync.WaitGroup
	for _, node := range n.bootstrap {
		resolving.Go(func() {
			address, err := ParseAddress(node)
			if err != nil {
				return
			}
			ips, _ := sockets.Resolve(ctx, address.Host) // another node may do
			for _, ip := range slices.DeleteFunc(ips, netip.Addr.Is6) {
				n.mu.Lock()
				n.private = n.private || !sockets.IsPublic(ip) && !slices.Contains(dht.DefaultGlobalBootstrapHostPorts, node)
				n.mu.Unlock()
				add(types.AddrMaybeId{Addr: krpc.NodeAddrPort{AddrPort: netip.AddrPortFrom(ip, address.Port)}})
			}
		})
	}
	resolving.Wait()
}

// ParseAddress reads a bootstrap node's address, whose port is 6881 if it has none.
func ParseAddress(text string) (link.Address, error) {
	address, err := link.ParseAddress(text)
	if _, _, noPort := net.SplitHostPort(text); noPort != nil {
		address.Port = defaultPort
	}
	return address, err
}

func (n *Node) mayQuery(node types.AddrMaybeId) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	ip := node.Addr.Addr().Unmap()
	return ip.Is4() && node.Addr.Port() != 0 && (sockets.IsPublic(ip) || n.private && (ip.IsGlobalUnicast() || ip.IsLoopback()))
}

// repliesOnly gives the library only datagrams that it can parse, and no errors but
// the socket's closing. The library panics at some malformed datagrams and at any
// error that it does not know, and prints other datagrams on standard error.
type repliesOnly struct{ *sockets.UDPConn }

func (c repliesOnly) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		size, from, err := c.UDPConn.ReadFrom(buffer)
		if errors.Is(err, net.ErrClosed) || err == nil && isReply(buffer[:size]) {
			return size, from, err
		}
	}
}

func isReply(datagram []byte) (ok bool) {
	defer func() { _ = recover() }() // ok stays false
	var message krpc.Msg
	decoder := bencode.NewDecoder(bytes.NewReader(datagram))
	decoder.MaxStrLen = int64(len(datagram)) + 1
	return len(datagram) <= sockets.MaxDatagram && decoder.Decode(&message) == nil && (message.Y == "r" || message.Y == "e")
}
