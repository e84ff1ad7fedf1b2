package rtc

import (
	"net/netip"
	"sync"
)

// spareSocket is one of the many sockets that a player behind a symmetric NAT
// opens in search of a path. It stays open for as long as anybody has retained it.
// A nil *spareSocket stands for the mux's own socket, which needs no retaining.
type spareSocket struct {
	socket
	done chan struct{} // closed when the socket's reader has returned

	mu    sync.Mutex
	users int
}

// openSpare opens an IPv4 socket whose datagrams go to the mux. The caller must release it.
func (m *mux) openSpare() (*spareSocket, error) {
	conn, err := m.transport.listenUDP(netip.AddrPortFrom(m.Addr().Addr(), 0))
	if err != nil {
		return nil, err
	}
	s := &spareSocket{socket: conn, done: make(chan struct{}), users: 1}
	go func() {
		defer close(s.done)
		s.Serve(func(data, control []byte, from netip.AddrPort) {
			m.dispatch(data, control, route{remote: from, spare: s})
		})
	}()
	return s, nil
}

// retain reports false if the socket has been closed.
func (s *spareSocket) retain() bool {
	if s == nil {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.users == 0 {
		return false
	}
	s.users++
	return true
}

// release must not be called from the socket's own reader, for which it may wait.
func (s *spareSocket) release() {
	if s == nil {
		return
	}
	s.mu.Lock()
	s.users--
	unused := s.users == 0
	s.mu.Unlock()
	if unused {
		_ = s.Close() // a datagram socket has nothing to flush
		<-s.done
	}
}
