package lobbyclient

import (
	"errors"
	"fmt"
	"time"

	"twoup/lobbyclient/invite"
	"twoup/lobbyclient/service"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/wait"
)

// mappingRefresh is well inside the 30 s after which routers forget a port.
const mappingRefresh = 12 * time.Second

var (
	errNoPublicAddress = errors.New("your public address could not be found, so the invite may work only on your own network")
	errChangingPorts   = errors.New("your router changes ports, so a friend whose router does the same gets in only if you open your port, or if somebody else hosts")
	errNothingToOffer  = errors.New(`with "relay only" on, an invite needs the room to be open on a service`)
)

// MakeInvite opens the room to invites, and starts to make one, which shows in
// Status. The STUN servers are not contacted before this.
func (l *Listener) MakeInvite() {
	if !begin(l, &l.public) {
		return
	}
	if l.port.IsLoopback() || l.client.RelayOnly {
		l.update(func(*ListenerStatus) { l.public.State = Ready })
		return
	}
	l.start(func() {
		// Asking again keeps the address alive for a reply that comes minutes later.
		for {
			seen := askSTUN(l.ctx, l.port, l.client.STUNServers())
			own := locationOf(l.port, seen, nil)
			l.update(func(*ListenerStatus) {
				switch {
				case own.Symmetric:
					l.public = Task[link.Location]{Ready, own, errChangingPorts}
				case len(seen) > 0:
					l.public = outcome(own, nil)
				case !hasPublicIPv4(l.public.Value): // otherwise the last address that was found may still hold
					l.public = Task[link.Location]{Ready, own, errNoPublicAddress}
				}
			})
			if !wait.For(l.ctx, mappingRefresh) {
				return
			}
		}
	})
}

// composeInvite builds the invite from what the other tasks have found. It is called with l.mu held.
func (l *Listener) composeInvite() Task[string] {
	s := &l.status
	switch {
	case l.public.State == Off:
		return Task[string]{}
	case l.public.State == Working || s.Mapping.State == Working || s.Online.State == Working:
		return Task[string]{State: Working}
	case l.client.RelayOnly && s.Online.Value == service.Place{}:
		return outcome("", errNothingToOffer)
	}
	i := invite.Invite{Host: l.client.Key(), Secret: l.client.inviteSecret(), Online: s.Online.Value}
	if !l.client.RelayOnly {
		own := withMapping(l.public.Value, s.Mapping.Value)
		i.Addresses, i.Symmetric = offered(own.Addrs, s.Addresses), own.Symmetric
	}
	task := outcome(i.String(), nil)
	if s.Online.State != Ready && (s.Mapping.State != Ready || s.Mapping.Err != nil) {
		task.Err = l.public.Err
	}
	return task
}

// maxReplies bounds the friends that one text can have the host punch towards.
const maxReplies = room.MaxMembers

// TakeReplies lets in each friend whose reply is in a text, if that friend is still
// waiting. They show up in the room within seconds. A good reply opens the room to
// invites, and the call then waits for the invite to be made. The error is about the
// replies that were not taken.
func (l *Listener) TakeReplies(text string) (taken int, err error) {
	replies := invite.SplitReplies(text)
	if len(replies) == 0 {
		return 0, errors.New("that is not a friend's reply, which starts with twoup-reply")
	}
	for _, reply := range replies[max(len(replies)-maxReplies, 0):] { // the end of a conversation is the latest
		if failure := l.takeReply(reply); failure == nil {
			taken++
		} else if err == nil {
			err = failure
		}
	}
	if err != nil && taken > 0 {
		err = fmt.Errorf("of these replies, one or more will not do: %w", err)
	}
	return taken, err
}

func (l *Listener) takeReply(text string) error {
	reply, err := invite.ParseReply(text)
	switch {
	case err != nil:
		return fmt.Errorf("the reply cannot be read: %w", err)
	case reply.To != invite.TagOf(l.client.Key()):
		return errors.New("that is a reply to somebody else's invite")
	case l.client.RelayOnly:
		return errors.New(`a reply would show the friend your address, and "relay only" is on`)
	case !reply.Proves(l.client.inviteSecret()):
		return errors.New("that is a reply to an invite that you have withdrawn: send your friend the new one")
	}
	l.MakeInvite()
	own := l.awaitLocation()
	if reply.IsOutdated(own) {
		return errors.New("your internet address has changed since you sent that friend the invite: send the new one")
	}
	l.start(func() { l.punch(l.ctx, own, reply.From) })
	return nil
}

// awaitLocation waits for MakeInvite to find where the port can be reached.
func (l *Listener) awaitLocation() link.Location {
	for {
		l.mu.Lock()
		public, changed := l.public, l.changed
		l.mu.Unlock()
		if public.State != Working {
			return public.Value
		}
		select {
		case <-changed:
		case <-l.ctx.Done():
			return link.Location{}
		}
	}
}
