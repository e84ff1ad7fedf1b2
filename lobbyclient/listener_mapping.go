package lobbyclient

import (
	"context"
	"errors"
	"net/netip"
	"slices"

	"twoup/lobbyclient/portmap"
	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

var errLoopbackRoom = errors.New("the room listens only on this computer, so its port is not opened")

// MapPort asks the router to forward the port for as long as the room is open.
func (l *Listener) MapPort() {
	if !begin(l, &l.status.Mapping) {
		return
	}
	l.update(func(s *ListenerStatus) { s.MappingWouldHelp = false })
	l.start(func() {
		if err := l.keepMapping(); err != nil {
			l.update(func(s *ListenerStatus) { s.Mapping = outcome(netip.AddrPort{}, err) })
		}
	})
}

func (l *Listener) keepMapping() error {
	if l.port.IsLoopback() {
		return errLoopbackRoom
	}
	mapping, err := portmap.Map(l.ctx, l.Addr().Port())
	if err != nil {
		return err
	}
	mapping.Keep(l.ctx, func(external netip.AddrPort) {
		l.update(func(s *ListenerStatus) {
			if s.Mapping = outcome(external, nil); !sockets.IsPublic(external.Addr()) {
				s.Mapping.Err = portmap.ErrBehindNAT
			}
		})
	})
	return nil
}

// punch opens the router to a guest who has proved the room's secret. If the
// guest does not get through, the status says why, and whether MapPort would help.
// Cancelling ctx counts as success.
func (l *Listener) punch(ctx context.Context, own, guest link.Location) {
	obstacle := l.port.Punch(ctx, own, guest)
	if obstacle == nil {
		return
	}
	l.update(func(s *ListenerStatus) { s.Obstacle, l.unreached = obstacle, guest })
	if l.port.IsLoopback() || !hasPublicIPv4(own) || l.Status().Mapping.State != Off {
		return
	}
	helps := canMap(slices.Collect(portmap.Discover(ctx)), own.Addrs[0].Addr())
	l.update(func(s *ListenerStatus) { s.MappingWouldHelp = helps && s.Obstacle != nil && s.Mapping.State == Off })
}

// clearObstacle withdraws the news of a guest who could not get through, if a link
// has now come from that guest's address.
func (l *Listener) clearObstacle(from netip.Addr) {
	l.update(func(s *ListenerStatus) {
		if slices.ContainsFunc(l.unreached.Addrs, func(a netip.AddrPort) bool { return a.Addr() == from }) {
			s.Obstacle, s.MappingWouldHelp, l.unreached = nil, false, link.Location{}
		}
	})
}

// canMap reports whether one of the routers can open a port of the public address.
func canMap(routers []portmap.Router, public netip.Addr) bool {
	return len(routers) > 0 && !behindSecondNAT(routers, public)
}

// behindSecondNAT reports whether the routers' own words show another NAT beyond them.
func behindSecondNAT(routers []portmap.Router, public netip.Addr) bool {
	return slices.ContainsFunc(routers, func(r portmap.Router) bool { return r.IsBehindNAT(public) }) &&
		!slices.ContainsFunc(routers, func(r portmap.Router) bool { return r.External == public })
}
