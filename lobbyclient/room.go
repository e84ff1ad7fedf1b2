package lobbyclient

import (
	"cmp"
	"time"

	"twoup/lobbyclient/listing"
	"twoup/netplay/auth"
	"twoup/netplay/room"
	"twoup/play"
)

const entryPoll = 100 * time.Millisecond

// Host opens a room that guests reach as listen says. The listener closes with the room.
func (c *Client) Host(game *play.Game, options play.HostOptions, listen ListenOptions, frontend play.Frontend) (*play.Room, *Listener, error) {
	listener, err := c.listen(listen)
	if err != nil {
		return nil, nil, err
	}
	options.Listener, options.Passes, options.Name = listener, listener.passes, cmp.Or(options.Name, c.Name)
	opened, err := play.Host(c.store, game, options, frontend)
	if err != nil {
		return nil, nil, err
	}
	listener.advertise(listing.AccessOf(options.Password, options.Open), opened.Status)
	return opened, listener, nil
}

// Guest is a room that this player is entering or has entered.
type Guest struct {
	*play.Room
	Route *Route

	remembered chan error
}

// Join starts to enter the room, and returns at once; Leave cancels that. game
// is as for play.Join. Once the guest is in, the room becomes a past room.
func (r *Route) Join(game *play.Game, options play.JoinOptions, frontend play.Frontend) *Guest {
	options.Dial, options.HostKey = r.connect, r.HostKey
	options.Pass = func() auth.Pass { return auth.Pass{Secret: r.secret} }
	options.Name = cmp.Or(options.Name, r.client.Name)
	g := &Guest{Room: play.Join(r.client.store, game, options, frontend), Route: r, remembered: make(chan error, 1)}
	go func() {
		defer close(g.remembered)
		g.remembered <- g.rememberOnEntry()
	}()
	return g
}

// Remembered yields the outcome of saving the past room, or nil if the guest
// never got in.
func (g *Guest) Remembered() <-chan error { return g.remembered }

func (g *Guest) rememberOnEntry() error {
	for over := false; !over; {
		select {
		case <-time.After(entryPoll):
		case <-g.Done():
			over = true
		}
		entered := g.Status().Room
		if host := entered.Member(room.Host); host != nil {
			return g.Route.client.remember(PastRoom{
				Target: g.Route.target, Via: g.Route.Via, Host: host.Name, Key: host.Key,
				Game: entered.Game.Title, When: time.Now().Truncate(time.Second),
			})
		}
	}
	return nil
}
