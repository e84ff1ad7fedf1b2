package lobbyclient

import (
	"cmp"
	"errors"
	"time"

	"twoup/lobbyclient/listing"
	"twoup/netplay/auth"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/saves"
)

const entryPoll = 100 * time.Millisecond

// HostOptions is all that a player chooses when opening a room.
type HostOptions struct {
	Game *play.Game
	// Room lacks its Listener, Passes, Group, IsMember and GroupRoster, which Host provides.
	Room   play.HostOptions
	Listen ListenOptions
}

// Host opens a room. The listener closes with the room. Host reads files and may
// stretch a password, so it is no work for the window's goroutine.
func (c *Client) Host(options HostOptions, frontend play.Frontend) (*play.Room, *Listener, error) {
	named, config := *c, options.Room
	named.Name = cmp.Or(config.Name, c.Name)
	listener, err := named.listen(options.Listen)
	if err != nil {
		return nil, nil, err
	}
	config.Listener, config.Passes, config.Name = listener, listener.passes, named.Name
	if hosted := options.Listen.Group; hosted != nil {
		config.Group, config.IsMember = SavesOf(named.Groups().WithCode(hosted.Code)), listener.group.isMember
		config.GroupRoster = listener.group.rosterFor
	}
	opened, err := play.Host(c.store, options.Game, config, frontend)
	if err != nil {
		return nil, nil, err
	}
	listener.advertise(listing.AccessOf(config.Password, config.Open), hostedRoom{
		state: func() room.Room { return opened.Status().Room }, kick: opened.Kick,
		awaitsGuests: func() bool { return opened.Status().Match.WaitingFor != 0 },
	})
	return opened, listener, nil
}

// Guest is a room that this player is entering or has entered.
type Guest struct {
	*play.Room
	Route *Route

	remembered chan error
}

// Join starts to enter the room, and returns at once; Leave cancels that. game
// is as for play.Join. Once the guest is in, the room becomes a past room, or
// the player a member of the group.
func (r *Route) Join(game *play.Game, options play.JoinOptions, frontend play.Frontend) *Guest {
	r.client.Name = cmp.Or(options.Name, r.client.Name)
	options.Dial, options.Pass, options.HostKey, options.Name = r.connect, r.pass, r.HostKey, r.client.Name
	if r.group != nil {
		options.Group = func() saves.Owner { return SavesOf(*r.Group()) }
		options.OnGroupRoster = r.group.takeRoster
	}
	g := &Guest{Room: play.Join(r.client.store, game, options, frontend), Route: r, remembered: make(chan error, 1)}
	go func() {
		defer close(g.remembered)
		g.remembered <- g.rememberOnEntry()
	}()
	return g
}

// Remembered yields the outcome of saving the past room or the group, or nil if the guest
// never got in.
func (g *Guest) Remembered() <-chan error { return g.remembered }

// ReasonToFollow says why a guest whose room has ended should join by its group's code
// again: the room may open again, at this host or another. It is nil if the guest should not.
func (g *Guest) ReasonToFollow() error {
	err := g.Status().Err
	refusal, refused := errors.AsType[*room.Refusal](err)
	switch {
	case g.Route.group == nil:
		return nil
	case refused && refusal.Reason == auth.HostKeyChanged:
		// A group's route expects no key at first, so dialling again has reached another member.
		return errRoomMoved
	case refused && refusal.Reason == RoomMoved, errors.Is(err, session.ErrRoomClosed), errors.Is(err, session.ErrHostLost):
		return err
	}
	return nil
}

func (g *Guest) rememberOnEntry() error {
	for over := false; !over; {
		select {
		case <-time.After(entryPoll):
		case <-g.Done():
			over = true
		}
		entered := g.Status().Room
		if host := entered.Member(room.Host); host != nil && g.Route.group != nil {
			return g.Route.group.storeError()
		} else if host != nil {
			return g.Route.client.remember(PastRoom{
				Target: g.Route.target, Via: g.Route.Via, Host: host.Name, Key: host.Key,
				Game: entered.Game.Title, When: time.Now().Truncate(time.Second),
			})
		}
	}
	return nil
}
