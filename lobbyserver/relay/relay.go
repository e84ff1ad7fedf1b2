// Package relay is the service's STUN and TURN server, over UDP, TCP and TLS.
package relay

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v4"

	"twoup/lobbyserver/limit"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	realm = "twoup"
	// credentialLife must outlast a match: a relay is renewed every few minutes.
	credentialLife = 24 * time.Hour

	allocationsPerKey     = 48
	allocationsPerAddress = 96

	// portAttempts is for finding a port that is free for both UDP and TCP.
	portAttempts = 10
)

// Config describes a relay.
type Config struct {
	// Listen is "host:port", for both UDP and TCP.
	Listen string
	// TLSListen, unless empty, is "host:port" for TLS.
	TLSListen string
	TLS       *tls.Config
	// IP is the IPv4 address at which peers reach the relay. If zero, it is the
	// one that Listen names, or else the best of this computer's.
	IP netip.Addr
	// Ports are those that are allocated to clients.
	Ports PortRange
	// SharesPorts says that another instance on this machine may allocate from Ports too.
	SharesPorts bool
	// AllowPrivate lets clients send to private and loopback addresses.
	AllowPrivate bool
	// MaxAllocations caps the allocated ports, and BytesPerSecond the traffic of each.
	MaxAllocations, BytesPerSecond int
	Banned                         func(auth.Key) bool
}

// Relay is a running server.
type Relay struct {
	config        Config
	secret        string
	addr, tlsAddr netip.AddrPort
	guessedIP     bool
	ownIPs        []netip.Addr // of every interface
	server        *turn.Server

	byUser    *limit.Counts[string]
	byAddress *limit.Counts[netip.Prefix]
	bytes     atomic.Uint64
	allocated [1 << 16]atomic.Bool // by port
}

// Start opens the relay's ports.
func Start(ctx context.Context, config Config) (*Relay, error) {
	r := &Relay{
		config: config, secret: rand.Text(),
		byUser:    limit.NewCounts[string](allocationsPerKey, config.MaxAllocations),
		byAddress: limit.NewCounts[netip.Prefix](allocationsPerAddress, config.MaxAllocations),
	}
	udp, streams, err := r.listen(ctx)
	if err != nil {
		return nil, err
	}
	if !config.IP.IsValid() {
		r.config.IP, r.guessedIP = r.addr.Addr(), r.addr.Addr().IsUnspecified()
	}
	locals := sockets.LocalAddresses()
	if r.guessedIP {
		r.config.IP = bestAddress(locals)
	}
	for _, local := range locals {
		r.ownIPs = append(r.ownIPs, local.Prefix.Addr())
	}

	logs := &logging.DefaultLoggerFactory{Writer: io.Discard} // it logs every stranger's junk as an error
	server := turn.ServerConfig{
		Realm: realm, LoggerFactory: logs,
		AuthHandler:  r.unlessBanned(turn.LongTermTURNRESTAuthHandler(r.secret, logs.NewLogger(realm))),
		QuotaHandler: r.withinQuota,
		EventHandler: turn.EventHandler{
			OnAllocationCreated: func(client, _ net.Addr, _, username, _ string, _ net.Addr, _ int) { r.count(username, client, 1) },
			OnAllocationDeleted: func(client, _ net.Addr, _, username, _ string) { r.count(username, client, -1) },
		},
		PacketConnConfigs: []turn.PacketConnConfig{{PacketConn: newRequestLimiter(udp), RelayAddressGenerator: allocator{r}, PermissionHandler: r.permits}},
	}
	for _, stream := range streams {
		server.ListenerConfigs = append(server.ListenerConfigs, turn.ListenerConfig{Listener: stream, RelayAddressGenerator: allocator{r}, PermissionHandler: r.permits})
	}
	r.server, err = turn.NewServer(server)
	return r, err
}

func (r *Relay) listen(ctx context.Context) (*sockets.UDPConn, []net.Listener, error) {
	udp, tcp, err := listenBoth(ctx, r.config.Listen)
	for n := 1; n < portAttempts && errors.Is(err, sockets.ErrInUse) && strings.HasSuffix(r.config.Listen, ":0"); n++ {
		udp, tcp, err = listenBoth(ctx, r.config.Listen)
	}
	if err != nil {
		return nil, nil, err
	}
	r.addr = udp.Addr()
	connections := limit.NewCounts[netip.Prefix](allocationsPerAddress, 2*r.config.MaxAllocations)
	capped := func(l net.Listener) net.Listener {
		return &limit.Listener{Listener: l, Connections: connections, BytesPerSecond: 2 * r.config.BytesPerSecond}
	}
	streams := []net.Listener{newFrameListener(capped(tcp))}
	if r.config.TLSListen == "" {
		return udp, streams, nil
	}
	secure, err := sockets.ListenTCP(ctx, r.config.TLSListen)
	if err != nil {
		return nil, nil, errors.Join(err, udp.Close(), tcp.Close())
	}
	r.tlsAddr = sockets.AddrPortOf(secure.Addr())
	return udp, append(streams, newFrameListener(tls.NewListener(capped(secure), r.config.TLS))), nil
}

func listenBoth(ctx context.Context, address string) (*sockets.UDPConn, net.Listener, error) {
	tcp, err := sockets.ListenTCP(ctx, address)
	if err != nil {
		return nil, nil, err
	}
	addr := sockets.AddrPortOf(tcp.Addr())
	if addr.Addr().IsUnspecified() {
		addr = netip.AddrPortFrom(netip.IPv4Unspecified(), addr.Port())
	} else if addr.Addr().Is6() {
		return nil, nil, errors.Join(errors.New("the relay needs an IPv4 address to listen on"), tcp.Close())
	}
	udp, err := sockets.ListenUDP(addr)
	if err != nil {
		return nil, nil, errors.Join(err, tcp.Close())
	}
	return udp, tcp, nil
}

// bestAddress prefers a public IPv4 address to a private one, and that to loopback.
func bestAddress(locals []sockets.LocalAddress) netip.Addr {
	best := sockets.Loopback(netip.IPv4Unspecified())
	for _, local := range locals {
		if ip := local.Prefix.Addr(); ip.Is4() && ip.IsGlobalUnicast() && (best.IsLoopback() || sockets.IsPublic(ip) && !sockets.IsPublic(best)) {
			best = ip
		}
	}
	return best
}

// Close drops every allocation.
func (r *Relay) Close() error { return r.server.Close() }

// Addr is the relay's IP address, and the port on which it listens.
func (r *Relay) Addr() netip.AddrPort { return netip.AddrPortFrom(r.config.IP, r.addr.Port()) }

// Allocations is the number of ports that are allocated now.
func (r *Relay) Allocations() int { return r.byUser.Total() }

// Bytes is the total that has passed the allocated ports, both ways.
func (r *Relay) Bytes() uint64 { return r.bytes.Load() }

// Credentials returns a login for a player who knows the service by a host name.
func (r *Relay) Credentials(player auth.Key, name string) link.Relay {
	login := link.Relay{Address: r.Addr().String()}
	if r.guessedIP && !sockets.IsPublic(r.config.IP) {
		// There is probably a NAT in front, and the name leads through it.
		login.Address = net.JoinHostPort(name, strconv.Itoa(int(r.addr.Port())))
	}
	if r.tlsAddr.IsValid() {
		login.TLSAddress = net.JoinHostPort(name, strconv.Itoa(int(r.tlsAddr.Port())))
	}
	return WithCredentials(login, r.secret, player)
}

// WithCredentials adds a day's login to a server that shares the secret, in the
// form that coturn's use-auth-secret expects.
func WithCredentials(server link.Relay, secret string, player auth.Key) link.Relay {
	user, _ := player.MarshalText()                                                                                      // never fails
	server.Username, server.Password, _ = turn.GenerateLongTermTURNRESTCredentials(secret, string(user), credentialLife) // nor does this
	return server
}

func userOf(username string) string {
	_, user, _ := strings.Cut(username, ":")
	return user
}

func (r *Relay) unlessBanned(handler turn.AuthHandler) turn.AuthHandler {
	return func(username, realm string, from net.Addr) ([]byte, bool) {
		var player auth.Key
		if player.UnmarshalText([]byte(userOf(username))) != nil || r.config.Banned(player) {
			return nil, false
		}
		return handler(username, realm, from)
	}
}

func subscriberOf(client net.Addr) netip.Prefix {
	return sockets.Subscriber(sockets.AddrPortOf(client).Addr())
}

func (r *Relay) withinQuota(username, _ string, client net.Addr) bool {
	return r.byUser.HasRoom(userOf(username)) && r.byAddress.HasRoom(subscriberOf(client))
}

func (r *Relay) count(username string, client net.Addr, n int) {
	r.byUser.Add(userOf(username), n)
	r.byAddress.Add(subscriberOf(client), n)
}
