// Package lobbyserver is the online service: it lists rooms, gives them codes,
// carries the offers and answers of links, and relays for players who cannot
// reach each other. It sees neither passwords nor play, which are encrypted from
// player to player.
package lobbyserver

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"twoup/lobbyclient/service"
	"twoup/lobbyserver/directory"
	"twoup/lobbyserver/limit"
	"twoup/lobbyserver/relay"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	headerTimeout   = 5 * time.Second
	httpTimeout     = 20 * time.Second
	maxHeaderBytes  = 16 << 10
	shutdownTimeout = 3 * time.Second
	// storeTimeout bounds one operation on the directory.
	storeTimeout = 3 * time.Second
)

// Server is one running instance of the service.
type Server struct {
	config   Config
	log      *slog.Logger
	instance string
	addr     netip.AddrPort
	files    *operatorFiles
	limits   limits
	metrics  *metrics
	// These keep an outage of Redis, and logins for other names, from filling the log.
	storeErrorLog, wrongNameLog rate.Sometimes

	rooms directory.Directory
	relay *relay.Relay // nil with an outside one
	http  *http.Server

	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	mu      sync.Mutex
	clients map[directory.Mailbox]*client
}

// Start runs a service until Close. ctx bounds only the start.
func Start(ctx context.Context, config Config) (*Server, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	config.fillDefaults()
	s := &Server{
		config: config, log: config.Log, instance: rand.Text(), limits: newLimits(config.MaxClients),
		storeErrorLog: rate.Sometimes{Interval: 10 * time.Second},
		wrongNameLog:  rate.Sometimes{Interval: 10 * time.Second},
		rooms:         directory.InMemory(), clients: map[directory.Mailbox]*client{},
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	if err := s.start(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) start(ctx context.Context) (err error) {
	if s.files, err = loadOperatorFiles(&s.config); err != nil {
		return err
	}
	if s.config.RedisURL != "" {
		ctx, cancel := context.WithTimeout(ctx, 2*storeTimeout)
		defer cancel()
		rooms, err := directory.InRedis(ctx, s.config.RedisURL, s.instance, func(to directory.Mailbox, m service.Message) { s.deliver(to, m) })
		if err != nil {
			return err
		}
		s.rooms = rooms
	}
	listener, err := sockets.ListenTCP(ctx, s.config.Listen)
	if err != nil {
		return err
	}
	s.addr = sockets.AddrPortOf(listener.Addr())
	if !s.config.hasOutsideRelay() {
		if err := s.startRelay(ctx); err != nil {
			return errors.Join(fmt.Errorf("the relay cannot start: %w", err), listener.Close())
		}
	}
	s.metrics = newMetrics(s)
	s.serve(listener)
	s.workers.Go(s.followFiles)
	return nil
}

func (s *Server) startRelay(ctx context.Context) (err error) {
	config := s.config.Relay
	config.TLS, config.Banned, config.SharesPorts = s.files.tlsConfig(), s.files.isBanned, s.config.RedisURL != ""
	choices := []string{config.Listen}
	if config.Listen == "" {
		host := s.addr.Addr()
		if host.IsLoopback() {
			host = sockets.Loopback(netip.IPv4Unspecified())
		} else if host.Is6() {
			host = netip.IPv4Unspecified()
		}
		choices = []string{host.String() + ":" + defaultTURNPort, host.String() + ":0"}
		if strings.HasSuffix(s.config.Listen, ":0") {
			choices = choices[1:]
		}
	}
	for _, config.Listen = range choices {
		if s.relay, err = relay.Start(ctx, config); !errors.Is(err, sockets.ErrInUse) {
			break
		}
	}
	if err != nil {
		return err
	}
	s.log.Info("relay listening", "address", s.relay.Addr())
	if !sockets.IsPublic(s.relay.Addr().Addr()) {
		s.log.Warn("the relay's address is not a public one: for players on the internet, see --turn-listen and --relay-ip")
	}
	return nil
}

func (s *Server) serve(listener net.Listener) {
	listener = &limit.Listener{Listener: listener, Connections: s.limits.sockets, BytesPerSecond: socketBytesPerSecond, Exempt: s.isProxy}
	if config := s.files.tlsConfig(); config != nil {
		listener = tls.NewListener(listener, config)
	}
	s.http = &http.Server{
		Handler: s.routes(), MaxHeaderBytes: maxHeaderBytes, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelDebug),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: httpTimeout, WriteTimeout: httpTimeout, IdleTimeout: httpTimeout,
	}
	s.workers.Go(func() { _ = s.http.Serve(listener) }) // the listener fails only when it is closed
	s.log.Info("listening", "address", s.addr, "tls", s.config.CertFile != "", "redis", s.config.RedisURL != "")
}

// Addr is where HTTP is served.
func (s *Server) Addr() netip.AddrPort { return s.addr }

// Close finishes the requests under way, hangs up on the clients, withdraws
// their rooms and stops the relay. Hosts then come back by themselves.
func (s *Server) Close() error {
	var err error
	if s.http != nil {
		ctx, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
		defer cancel()
		if s.http.Shutdown(ctx) != nil {
			err = s.http.Close()
		}
	}
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.workers.Wait()
	if s.relay != nil {
		err = errors.Join(err, s.relay.Close())
	}
	return errors.Join(err, s.rooms.Close())
}

// lendRelay gives a player credentials for whichever relay there is.
func (s *Server) lendRelay(player auth.Key, name string) link.Relay {
	if s.relay == nil {
		return relay.WithCredentials(s.config.OutsideRelay, s.config.OutsideSecret, player)
	}
	return s.relay.Credentials(player, name)
}

// post sends a message to a client of any instance.
func (s *Server) post(ctx context.Context, to directory.Mailbox, m service.Message) error {
	if s.deliver(to, m) {
		return nil
	}
	return s.rooms.Forward(ctx, to, m)
}

// deliver reports whether the client is this instance's. One that is behind
// loses the message, so that nobody can have a host dropped by flooding it.
func (s *Server) deliver(to directory.Mailbox, m service.Message) bool {
	s.mu.Lock()
	c := s.clients[to]
	s.mu.Unlock()
	if c != nil {
		select {
		case c.mail <- m:
		default:
		}
	}
	return c != nil
}
