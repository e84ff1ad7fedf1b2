package lobbyserver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/coder/websocket"

	"twoup/emu/plaintext"
	"twoup/lobbyclient/service"
	"twoup/netplay/sockets"
)

const maxSearch = 100

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+service.ConnectPath, s.rateLimited(s.handleConnect))
	mux.HandleFunc("GET "+service.RoomsPath, s.rateLimited(s.handleRooms))
	mux.HandleFunc("GET /healthz", s.rateLimited(s.handleHealth))
	mux.HandleFunc("GET /metrics", s.rateLimited(s.handleMetrics))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintln(w, "This is a twoup service. Enter its address in twoup to play online.")
	})
	return mux
}

// rateLimited limits a handler's requests by address.
func (s *Server) rateLimited(handle func(http.ResponseWriter, *http.Request, netip.Addr)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if from := s.clientAddress(r); s.limits.requests.Allow(sockets.Subscriber(from)) {
			handle(w, r, from)
		} else {
			s.refuseRequest(w, service.TooFast, http.StatusTooManyRequests)
		}
	}
}

func (s *Server) refuseRequest(w http.ResponseWriter, why service.Refusal, status int) {
	s.metrics.refusals.WithLabelValues(string(why)).Inc()
	http.Error(w, why.Error(), status)
}

func (s *Server) isProxy(ip netip.Addr) bool {
	return slices.ContainsFunc(s.config.Proxies, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// clientAddress walks back through trusted proxies. What lies further left in
// the header is the client's own invention.
func (s *Server) clientAddress(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	ip := peer.Addr().Unmap()
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !s.isProxy(ip) {
			break
		}
		ip = earlier.Unmap().WithZone("")
	}
	return ip
}

// parseHop reads one address of X-Forwarded-For, to which some proxies add the port.
func parseHop(hop string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(strings.Trim(hop, "[]"))
}

// looksForwarded reports whether a request bears a proxy's marks. nginx, unless
// told otherwise, adds no header but speaks HTTP/1.0; set up for WebSockets, it
// sends "Connection: upgrade" with every request.
func looksForwarded(r *http.Request) bool {
	for name := range r.Header {
		if strings.Contains(name, "Forwarded") || name == "X-Real-Ip" || name == "Via" {
			return true
		}
	}
	return !r.ProtoAtLeast(1, 1) || strings.EqualFold(r.Header.Get("Connection"), "upgrade")
}

func (s *Server) handleConnect(w http.ResponseWriter, r *http.Request, from netip.Addr) {
	if !s.limits.clients.Take(sockets.Subscriber(from)) {
		s.refuseRequest(w, service.Unavailable, http.StatusServiceUnavailable)
		return
	}
	release := func() { s.limits.clients.Add(sockets.Subscriber(from), -1) }
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		release()
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		release()
		_ = socket.CloseNow()
		return
	}
	// The client gets a goroutine of its own, so that the request and the HTTP
	// server's large stack are freed.
	s.workers.Go(func() {
		defer release()
		s.serveClient(socket, from)
	})
}

func (s *Server) handleRooms(w http.ResponseWriter, r *http.Request, _ netip.Addr) {
	ctx, cancel := context.WithTimeout(r.Context(), storeTimeout)
	defer cancel()
	all, err := s.rooms.Public(ctx)
	if err != nil {
		s.refuseRequest(w, s.refusalOf(err), http.StatusServiceUnavailable)
		return
	}
	search := plaintext.Line(r.URL.Query().Get("search"), maxSearch)
	rooms := append([]service.Entry{}, slices.DeleteFunc(all, func(e service.Entry) bool { return !e.Matches(search) })...)
	rank := func(e *service.Entry) int {
		if e.Joinable() {
			return 0
		}
		return 1
	}
	slices.SortFunc(rooms, func(a, b service.Entry) int {
		return cmp.Or(rank(&a)-rank(&b), cmp.Compare(a.Game, b.Game), slices.Compare(a.Code[:], b.Code[:]))
	})
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(service.RoomList{Rooms: rooms[:min(len(rooms), service.MaxListed)]}) // the client has gone
}

func (s *Server) handleHealth(w http.ResponseWriter, r *http.Request, _ netip.Addr) {
	ctx, cancel := context.WithTimeout(r.Context(), storeTimeout)
	defer cancel()
	if err := s.rooms.Check(ctx); err != nil {
		s.refuseRequest(w, s.refusalOf(err), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

func (s *Server) handleMetrics(w http.ResponseWriter, r *http.Request, from netip.Addr) {
	// A private address proves nothing if it is only that of a proxy.
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	if sockets.IsPublic(from) || from == peer.Addr().Unmap() && looksForwarded(r) {
		http.Error(w, "metrics are served only to private addresses, directly or through a --proxy", http.StatusForbidden)
		return
	}
	s.metrics.handler.ServeHTTP(w, r)
}
