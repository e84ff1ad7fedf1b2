package lobbyclient

import (
	"errors"
	"fmt"
	"net/netip"
	"time"

	"twoup/lobbyclient/invite"
	"twoup/lobbyclient/service"
	"twoup/netplay/wait"
)

// mappingRefresh is well inside the 30 s after which routers forget a port.
const mappingRefresh = 12 * time.Second

var (
	errNoPublicAddress = errors.New("your public address could not be found, so the invite may work only on your own network")
	errChangingPorts   = errors.New("your router changes ports, so friends elsewhere get in only if you forward the port, use a service, or let one of them host")
	errNothingToOffer  = errors.New(`with "relay only" on, an invite needs the room to be open on a service`)
)

// MakeInvite starts to make the invite, which shows in Status. This is what
// first contacts the STUN servers.
func (d *Door) MakeInvite() {
	if !begin(d, &d.public) {
		return
	}
	if d.port.IsLoopback() || d.client.RelayOnly {
		d.update(func(*DoorStatus) { d.public.State = Ready })
		return
	}
	d.start(func() {
		// Asking again keeps the address alive for a reply that comes minutes later.
		for {
			seen := reflections(d.life, d.port, d.client.stunServers())
			d.update(func(*DoorStatus) {
				switch {
				case len(seen) > 0 && changesPorts(seen):
					d.public = Task[[]netip.AddrPort]{Ready, seen, errChangingPorts}
				case len(seen) > 0:
					d.public = outcome(seen, nil)
				case len(d.public.Value) == 0:
					d.public.State, d.public.Err = Ready, errNoPublicAddress
				}
			})
			if !wait.For(d.life, mappingRefresh) {
				return
			}
		}
	})
}

// composeInvite is called with the lock held.
func (d *Door) composeInvite() Task[string] {
	s := &d.status
	switch {
	case d.public.State == Off:
		return Task[string]{}
	case d.public.State == Working || s.Mapping.State == Working || s.Online.State == Working:
		return Task[string]{State: Working}
	case d.client.RelayOnly && s.Online.Value == service.Place{}:
		return outcome("", errNothingToOffer)
	}
	i := invite.Invite{Host: d.client.Key(), Secret: d.secret(), Online: s.Online.Value}
	if !d.client.RelayOnly {
		public := []netip.AddrPort{s.Mapping.Value}
		if len(d.public.Value) > 0 {
			seen := d.public.Value[0]
			public = append(public, seen, netip.AddrPortFrom(seen.Addr(), d.Addr().Port())) // the last may be forwarded by hand
		}
		i.Addresses = offered(public, s.Addresses)
	}
	task := outcome(i.String(), nil)
	if s.Online.State != Ready && (s.Mapping.State != Ready || s.Mapping.Err != nil) {
		task.Err = d.public.Err
	}
	return task
}

// TakeReply lets in the friend who sent back a text, if that friend is still
// waiting. The friend shows up in the room within seconds.
func (d *Door) TakeReply(text string) error {
	reply, err := invite.ParseReply(text)
	switch {
	case errors.Is(err, invite.ErrAbsent):
		return errors.New("that is not a friend's reply, which starts with twoup-reply")
	case err != nil:
		return fmt.Errorf("the reply cannot be read: %w", err)
	case reply.To != invite.TagOf(d.client.Key()):
		return errors.New("that is a reply to somebody else's invite")
	case d.client.RelayOnly:
		return errors.New(`a reply would show the friend your address, and "relay only" is on`)
	}
	d.start(func() { d.port.Punch(d.life, reply.Addresses) })
	return nil
}
