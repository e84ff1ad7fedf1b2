package lobbyclient

import (
	"errors"
	"net/netip"

	"twoup/lobbyclient/upnp"
	"twoup/netplay/sockets"
)

var (
	errConfined = errors.New("the room listens only on this computer, so its port is not opened")
	errNested   = errors.New("the router opened the port, but it is itself behind another router or your provider's, so the internet probably cannot reach you")
)

// MapPort asks the router to forward the port for as long as the room is open.
func (l *Listener) MapPort() {
	if !begin(l, &l.status.Mapping) {
		return
	}
	l.start(func() {
		mapping, err := l.mapPort()
		if err != nil {
			l.update(func(s *ListenerStatus) { s.Mapping = outcome(netip.AddrPort{}, err) })
			return
		}
		l.update(func(s *ListenerStatus) {
			if s.Mapping = outcome(mapping.External, nil); !sockets.IsPublic(mapping.External.Addr()) {
				s.Mapping.Err = errNested
			}
		})
		mapping.Keep(l.ctx)
	})
}

func (l *Listener) mapPort() (*upnp.Mapping, error) {
	if l.port.IsLoopback() {
		return nil, errConfined
	}
	gateway, err := upnp.Discover(l.ctx)
	if err != nil {
		return nil, err
	}
	return gateway.Map(l.ctx, l.Addr().Port())
}
