package lobbyclient

import (
	"context"
	"sync"
	"time"

	"twoup/lobbyclient/group"
)

// GroupWatcher follows whether the rooms of some groups are open, until it is closed.
type GroupWatcher struct {
	stop context.CancelFunc

	mu sync.Mutex
	// rooms and searched are by the groups' current codes.
	rooms    map[group.Code]watchedRoom
	searched map[group.Code]bool
	dhtErr   error
}

type watchedRoom struct {
	group.Room
	// expires is when the room counts as closed, unless it is seen again.
	expires time.Time
}

// MaxWatched keeps the search quiet for a player with very many groups.
const MaxWatched = 8

// WatchGroups starts to look for the rooms of the first MaxWatched groups.
func (c *Client) WatchGroups(groups []group.Group) *GroupWatcher {
	ctx, stop := context.WithCancel(context.Background())
	w := &GroupWatcher{stop: stop, rooms: map[group.Code]watchedRoom{}, searched: map[group.Code]bool{}}
	if len(groups) > 0 {
		go w.search(ctx, new(*c), groups[:min(len(groups), MaxWatched)])
	}
	return w
}

func (w *GroupWatcher) search(ctx context.Context, c *Client, groups []group.Group) {
	var keys []*group.Keys
	owners := map[group.Code]*group.Group{}
	for i := range groups {
		for _, code := range groups[i].Codes(time.Now()) {
			keys, owners[code] = append(keys, code.Keys()), &groups[i]
		}
	}
	lives := [...]time.Duration{fromLAN: 2 * time.Second, fromService: 3 * c.timing.servicePoll, fromDHT: republishInterval + 2*c.timing.dhtIdlePoll}
	found := func(s sighting) {
		g := owners[s.keys.Code]
		if s.source != fromDHT || !s.room.IsStale(time.Now()) {
			w.note(g, s, lives[s.source])
		}
	}

	var searching sync.WaitGroup
	node, dhtErr := c.openDHT()
	if dhtErr == nil {
		defer node.Close()
	}
	for _, k := range keys {
		read := func(err error) {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.searched[k.Code], w.dhtErr = true, err
		}
		if dhtErr == nil {
			searching.Go(func() { searchDHT(ctx, node.Item(k.DHT, roomSalt), k, every(c.timing.dhtIdlePoll), found, read) })
		} else {
			read(nil)
		}
		if c.Server != "" {
			searching.Go(func() { c.searchService(ctx, k, c.timing.dhtIdlePoll, found, func(error) {}) }) // the list of public rooms reports the service's trouble
		}
	}
	c.searchLAN(ctx, keys, found)
	searching.Wait()
}

func (w *GroupWatcher) note(g *group.Group, s sighting, life time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	known := w.rooms[g.Code]
	isOpen := !known.Closed && time.Now().Before(known.expires)
	switch {
	case !g.Allows(s.room.Host, s.keys.Code):
	case s.room.Withdrawn && s.keys.Code != g.Code: // the current code's record says more
	case s.room.ID == known.ID && s.room.Written.Before(known.Written):
	case s.room.ID != known.ID && isOpen && s.source == fromDHT && s.room.Written.Before(known.Written):
	case s.source == fromDHT && s.room.ID != known.ID:
		// A host that crashed leaves its record behind. Until the record is seen to be
		// renewed, its own time says how long it may be believed.
		w.rooms[g.Code] = watchedRoom{s.room, time.Now().Add(life - max(time.Since(s.room.Written), 0))}
	default:
		w.rooms[g.Code] = watchedRoom{s.room, time.Now().Add(life)}
	}
}

// GroupRoom is what is known of a group's room.
type GroupRoom struct {
	group.Room
	// Open says that Room is valid. Otherwise Searching says that it is too early to tell.
	Open, Searching bool
}

// Room describes the room of the group that has a code now.
func (w *GroupWatcher) Room(code group.Code) GroupRoom {
	w.mu.Lock()
	defer w.mu.Unlock()
	if r := w.rooms[code]; !r.Closed && time.Now().Before(r.expires) {
		return GroupRoom{Room: r.Room, Open: true}
	}
	return GroupRoom{Searching: !w.searched[code]}
}

// Err says why rooms may be open unseen. The watcher keeps trying.
func (w *GroupWatcher) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.dhtErr
}

// Close stops the watcher, without waiting.
func (w *GroupWatcher) Close() { w.stop() }
