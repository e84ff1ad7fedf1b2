package lobbyclient

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"twoup/emu/lazy"
	"twoup/lobbyclient/group"
	"twoup/lobbyclient/invite"
	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/wait"
)

// missingRoomPause slows a guest who reaches a restarted service before the host
// does. The service counts each new connection's look for a missing room as a guess.
const missingRoomPause = 1500 * time.Millisecond

// viaInvite is the Via of every invite.
const viaInvite = "invite"

// waitingStep is the Step of a Progress that is Waiting.
const waitingStep = "Waiting for the room to open"

// ErrNoServer is the error of anything that needs a service, before the player has named a service.
var ErrNoServer = errors.New("online rooms need the address of a service: ask the host for it, or for an invite")

// Route is the way to one room.
type Route struct {
	// Via is for showing: the address, the code and service, or "invite".
	Via string
	// HostKey is the key that the host must prove: the one in the invite or, if Remembered
	// is set, the one that the target had last time. The zero key accepts any host.
	HostKey    auth.Key
	Remembered bool
	// Server is the service that the target names, if it names one.
	Server service.Server
	// Wait, if set before Join, has a guest wait for a service's room that is not open
	// yet. A group's room is always waited for.
	Wait bool

	client Client
	target string
	pass   func() auth.Pass
	// group is nil unless the target is a group's code.
	group    *groupRoute
	dial     dialFunc
	progress atomic.Pointer[Progress]
	reached  atomic.Bool
}

// dialFunc is one means of reaching a host.
type dialFunc func(context.Context) (link.Conn, error)

// Progress is what a guest that is connecting is waiting for.
type Progress struct {
	// Step is a phrase such as "Looking for the room".
	Step string
	// Reply, unless empty, is a text that the player must send to the host.
	Reply string
	// Waiting says that the room is not open yet, and Warning may then say why an
	// open one would not be found.
	Waiting bool
	Warning error
}

// codeShape tells a room's code on a service from a computer's name. A code has a
// dash in the middle, and no I, L, O or U.
var codeShape = lazy.Regexp(`(?i)^[0-9A-HJKMNP-TV-Z]{4}[- ][0-9A-HJKMNP-TV-Z]{4}$`)

// Route reads whatever a guest typed, pasted or picked: a group's code, an address,
// a code on the player's service, "CODE@SERVER", or a text with an invite in it.
func (c *Client) Route(text string) (*Route, error) {
	text = strings.TrimSpace(text)
	if i, err := invite.Parse(text); err == nil {
		return c.routeByInvite(i)
	} else if !errors.Is(err, invite.ErrAbsent) {
		return nil, fmt.Errorf("the invite cannot be read: %w", err)
	}
	if _, err := invite.ParseReply(text); !errors.Is(err, invite.ErrAbsent) {
		return nil, errors.New("that is a reply to an invite: it is for the host to paste into the room")
	}
	if codeText, serverText, ok := strings.Cut(text, "@"); ok {
		server, err := service.ParseServer(serverText)
		if err == nil {
			return c.routeOnServer(server, codeText)
		} else if _, noCode := group.ParseCode(text); noCode != nil {
			return nil, err
		}
	}
	if code, err := group.ParseCode(text); err == nil {
		return c.RouteToGroup(code), nil
	} else if errors.Is(err, group.ErrMistyped) {
		return nil, fmt.Errorf("%w; or, for a computer of that name, add its port (:%d)", err, link.DefaultPort)
	}
	if codeShape().MatchString(text) && (c.Server != "" || text == strings.ToUpper(text)) {
		return c.routeOnServer(c.Server, text)
	}

	address, err := link.ParseAddress(text)
	if err != nil {
		return nil, err
	}
	r := c.newRoute(address.String(), address.String())
	r.dial = func(ctx context.Context) (link.Conn, error) {
		r.report("Calling " + r.Via)
		return r.client.Transport.Dial(ctx, address)
	}
	return r, nil
}

// OnServer prepares a text for Route where a code on a service is expected, so
// that it is taken for one however it is written. Other targets stay as they are.
func OnServer(text string, server service.Server) string {
	if server == "" || strings.ContainsAny(text, ".:@") || strings.Contains(strings.ToLower(text), "twoup-") {
		return text
	}
	return text + "@" + string(server)
}

// routeOnServer reads a group's code or a room's code, for a given service.
func (c *Client) routeOnServer(server service.Server, text string) (*Route, error) {
	if code, err := group.ParseCode(text); err == nil {
		r := c.RouteToGroup(code)
		r.Server, r.client.Server = server, server
		return r, nil
	} else if errors.Is(err, group.ErrMistyped) {
		return nil, err
	}
	code, err := service.ParseCode(text)
	switch {
	case err != nil:
		return nil, err
	case server == "":
		return nil, ErrNoServer
	}
	place := service.Place{Server: server, Code: code}
	r := c.newRoute(place.String(), code.String()+" on "+server.Name())
	r.Server = server
	r.dial = func(ctx context.Context) (link.Conn, error) {
		if r.Wait && !r.reached.Load() {
			if err := r.awaitRoom(ctx, place); err != nil {
				return nil, err
			}
		}
		return r.client.dialService(ctx, place, r.report)
	}
	return r, nil
}

func (c *Client) newRoute(target, via string) *Route {
	r := &Route{Via: via, client: *c, target: target}
	past := c.PastRooms()
	if i := slices.IndexFunc(past, func(p PastRoom) bool { return p.Target == target || p.Via == via && via != viaInvite }); i >= 0 {
		r.HostKey, r.Remembered = past[i].Key, true
	}
	r.report("Connecting")
	return r
}

// connect reaches the host. It may be called again to get back in.
func (r *Route) connect(ctx context.Context) (link.Conn, error) {
	conn, err := r.dial(ctx)
	if err == nil {
		r.reached.Store(true)
		r.report("Proving who you are")
	} else if r.reached.Load() && errors.Is(err, service.NoSuchRoom) {
		wait.For(ctx, missingRoomPause)
	}
	return conn, err
}

// Progress says what the guest is waiting for. It allocates nothing, so a screen may poll it.
func (r *Route) Progress() Progress { return *r.progress.Load() }

func (r *Route) report(step string) { r.progress.Store(&Progress{Step: step}) }
