package lobbyclient

import (
	"errors"
	"math/rand/v2"
	"sync"

	"twoup/lobbyclient/group"
	"twoup/netplay/auth"
	"twoup/netplay/room"
)

// RoomMoved is the reason that ends a guest's attempts to get back to its host when
// the group's room has closed, has lost its host, or is open at another. The guest should then
// join by the code again.
const RoomMoved auth.Reason = "room_moved"

var (
	errRoomMoved  = &room.Refusal{Reason: RoomMoved, Sentence: "the group's room is now at another host"}
	errRoomClosed = &room.Refusal{Reason: RoomMoved, Sentence: "the host has closed the room"}
	errWrongClock = errors.New("a room is open, but its host's clock and yours are far apart: set both to the right date, time and time zone")
	errHostGone   = &room.Refusal{Reason: RoomMoved, Sentence: "the connection to the host was lost"}
)

// groupRoute finds a group's room, wherever it is and whenever it opens.
type groupRoute struct {
	*Route
	code   group.Code
	caller uint32

	mu    sync.Mutex
	calls uint16
	// dialled is how the latest link was made, and entered is set once one has been admitted.
	dialled sighting
	entered bool
	// hostRefused is set once the session has been told that the host's program is gone.
	hostRefused bool
	// stored is the outcome of writing the group to disk.
	stored error
}

// RouteToGroup is Route for a group's code.
func (c *Client) RouteToGroup(code group.Code) *Route {
	r := &Route{Via: "the group's code", client: *c}
	r.report("Looking for the room")
	r.group = &groupRoute{Route: r, code: code, caller: rand.Uint32()}
	r.dial, r.pass = r.group.dial, r.group.pass
	return r
}

// Group is the group that the route leads to, or nil. It is read from disk.
func (r *Route) Group() *group.Group {
	if r.group == nil {
		return nil
	}
	return new(r.client.Groups().WithCode(r.group.code))
}

func (g *groupRoute) pass() auth.Pass {
	g.mu.Lock()
	defer g.mu.Unlock()
	return membership{client: &g.client, code: g.dialled.keys.Code, onMerge: func(_ auth.Key, err error) {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.entered, g.stored = true, err
	}}.pass()
}

func (g *groupRoute) nextCall() uint16 {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.calls++
	return g.calls
}

func (g *groupRoute) storeError() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.stored
}
