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
func (d *Door) MapPort() {
	if !begin(d, &d.status.Mapping) {
		return
	}
	d.start(func() {
		mapping, err := d.mapPort()
		if err != nil {
			d.update(func(s *DoorStatus) { s.Mapping = outcome(netip.AddrPort{}, err) })
			return
		}
		d.update(func(s *DoorStatus) {
			if s.Mapping = outcome(mapping.External, nil); !sockets.IsPublic(mapping.External.Addr()) {
				s.Mapping.Err = errNested
			}
		})
		mapping.Keep(d.life)
	})
}

func (d *Door) mapPort() (*upnp.Mapping, error) {
	if d.port.IsLoopback() {
		return nil, errConfined
	}
	gateway, err := upnp.Discover(d.life)
	if err != nil {
		return nil, err
	}
	return gateway.Map(d.life, d.Addr().Port())
}
