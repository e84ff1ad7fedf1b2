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
	caller uint32

	mu sync.Mutex
	// code follows the group's, since the group remembers only a few former codes.
	code  group.Code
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
	return new(r.group.load())
}

// GroupTarget is the text by which to join the route's group again, whose code may have changed.
func (r *Route) GroupTarget() string { return OnServer(r.Group().Code.String(), r.Server) }

func (g *groupRoute) load() group.Group {
	g.mu.Lock()
	code := g.code
	g.mu.Unlock()
	return g.client.Groups().WithCode(code)
}

func (g *groupRoute) pass() auth.Pass {
	known := g.load()
	g.mu.Lock()
	defer g.mu.Unlock()
	code := g.dialled.keys.Code
	if !known.HasCode(code) { // it has been replaced too often since the room was found
		code = known.Code
	}
	return membership{client: &g.client, code: code, onMerge: g.noteMerged}.pass()
}

// takeRoster stores what the host of the room says of the group, unless that host has been removed.
func (g *groupRoute) takeRoster(host auth.Key, roster []byte) error {
	known := g.load()
	if !known.HasMember(host) {
		return nil
	}
	return membership{client: &g.client, code: known.Code, onMerge: g.noteMerged}.Merge(host, roster)
}

func (g *groupRoute) noteMerged(_ auth.Key, stored error) {
	current := g.load().Code
	g.mu.Lock()
	defer g.mu.Unlock()
	g.code, g.entered, g.stored = current, true, stored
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
