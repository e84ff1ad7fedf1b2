package lobbyclient

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"twoup/lobbyclient/dht"
	"twoup/lobbyclient/group"
	"twoup/lobbyclient/lan"
	"twoup/lobbyclient/listing"
	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/room"
	"twoup/netplay/wait"
)

// rivalSearchTime is for how long after opening a host looks closely for another
// room of its group. Two hosts usually open within moments of each other.
const rivalSearchTime = 30 * time.Second

// hostedRoom is what a groupHost needs of its session.
type hostedRoom struct {
	state func() room.Room
	kick  func(room.ID)
	// awaitsGuests reports whether a match is frozen for want of a guest's input.
	awaitsGuests func() bool
}

// groupHost keeps a room findable by its group's codes: the current one, and the
// former ones by which members who lack that will look.
type groupHost struct {
	listener *Listener
	client   *Client
	room     hostedRoom
	opened   time.Time

	mu    sync.Mutex
	group group.Group
	// roster is group, encoded.
	roster []byte
	// record is the room's under the current code.
	record group.Room
	// announced has the codes whose announcing has been started.
	announced []group.Code
	// admitted has the guests who came by a code, and not by approval or an invite.
	admitted map[auth.Key]bool
	// outdated is closed and replaced when the record should be published again.
	outdated chan struct{}
}

func newGroupHost(l *Listener, hosted *group.Group) (*groupHost, error) {
	c := &l.client
	if err := c.Groups().storeHosted(hosted); err != nil {
		return nil, err
	}
	h := &groupHost{listener: l, client: c, group: c.Groups().WithCode(hosted.Code), opened: time.Now(), admitted: map[auth.Key]bool{}, outdated: make(chan struct{})}
	h.record = group.Room{ID: group.NewRoomID(), Host: c.Key(), Opened: h.opened}
	l.status.Group = GroupStatus{Code: h.group.Code, Name: h.group.Name, DHT: Task[struct{}]{State: Working}}
	if c.Server != "" {
		l.status.Group.Service.State = Working
	}
	return h, nil
}

// passes are those of the codes that the room is announced under.
func (h *groupHost) passes() (passes []auth.Pass) {
	for _, code := range h.codes() {
		passes = append(passes, membership{client: h.client, code: code, onMerge: h.noteAdmitted}.pass())
	}
	return passes
}

func (h *groupHost) noteAdmitted(guest auth.Key, _ error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.admitted[guest] = true
}

// isMember reports whether a guest came by the group's code, and has not been removed since.
func (h *groupHost) isMember(guest auth.Key) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.admitted[guest]
}

// rosterFor gives nil for a guest who is not a member, since the roster has the code.
func (h *groupHost) rosterFor(guest auth.Key) []byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.admitted[guest] || !h.group.HasMember(guest) {
		return nil
	}
	return h.roster
}

func (h *groupHost) codes() []group.Code {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.DeleteFunc(h.group.Codes(time.Now()), func(code group.Code) bool { return !slices.Contains(h.announced, code) })
}

// recordUnder is the room's record as those who know one code may see it.
func (h *groupHost) recordUnder(code group.Code) group.Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := h.record
	r.Written = time.Now()
	if code != h.group.Code { // a removed member can read this
		r.Withdrawn, r.Game, r.Names, r.People = true, "", nil, 0
		if !h.group.SomebodyLacksCode() {
			r.Location.Addrs = nil
		}
	}
	return r
}

// sealedForLAN is called for each answer to a browser.
func (h *groupHost) sealedForLAN() (sealed [][]byte) {
	for _, code := range h.codes() {
		sealed = append(sealed, code.Keys().SealRoom(h.recordUnder(code)))
	}
	return sealed
}

// change edits the record, and has it published if that changed it.
func (h *groupHost) change(edit func(*group.Room)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	before := h.record
	if edit(&h.record); !reflect.DeepEqual(before, h.record) {
		h.republishLocked()
	}
}

func (h *groupHost) republish() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.republishLocked()
}

func (h *groupHost) republishLocked() {
	close(h.outdated)
	h.outdated = make(chan struct{})
}

func (h *groupHost) whenOutdated() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.outdated
}

// run follows the room and the group until the room closes.
func (h *groupHost) run(ctx context.Context, hosted hostedRoom) {
	h.room = hosted
	l := h.listener
	node, err := h.openDHT()
	if err == nil {
		defer node.Close()
	}
	var announcing sync.WaitGroup
	defer announcing.Wait()
	if node != nil {
		announcing.Go(func() { h.keepLocated(ctx, node) })
	}
	announcing.Go(func() { h.searchLANForRivals(ctx) })
	for more := true; more; more = wait.For(ctx, h.client.timing.groupPoll) {
		for _, code := range h.refresh() {
			keys := code.Keys()
			h.mu.Lock()
			h.announced = append(h.announced, code)
			h.mu.Unlock()
			if node != nil {
				announcing.Go(func() { h.keepInDHT(ctx, node, keys) })
			} else {
				l.update(func(s *ListenerStatus) { s.Group.DHT = Task[struct{}]{State: Off, Err: err} })
			}
			if h.client.Server != "" {
				announcing.Go(func() { h.keepOnService(ctx, keys) })
			}
		}
	}
}

func (h *groupHost) openDHT() (*dht.Node, error) {
	offMachine := len(h.client.DHTNodes) == 0 || slices.ContainsFunc(h.client.DHTNodes, func(node string) bool { return !service.Server(node).IsLoopback() })
	if h.listener.port.IsLoopback() && offMachine {
		return nil, errors.New("the room listens only on this computer")
	}
	return h.client.openDHT()
}

// refresh brings the record and the group up to date, sends away members who have
// been removed, and returns the codes that are yet to be announced.
func (h *groupHost) refresh() (unannounced []group.Code) {
	state := h.room.state()
	h.change(func(r *group.Room) {
		r.Game, r.Playing, r.People, r.Names = state.Game.Title, state.Playing, len(state.Members), nil
		for _, m := range state.Members {
			r.Names = append(r.Names, m.Name)
		}
	})

	h.mu.Lock()
	before, admitted := h.group, maps.Clone(h.admitted)
	h.mu.Unlock()
	now := h.client.Groups().WithCode(before.Code)
	if now.Name == "" {
		now = before // the file cannot be read, or the player has forgotten the group
	}
	for _, guest := range state.Guests() {
		if now.Code != before.Code && (admitted[guest.Key] || before.HasMember(guest.Key)) && !now.HasMember(guest.Key) {
			h.room.kick(guest.ID)
		}
	}
	if status := h.listener.Status().Group; status.Code != now.Code || status.Name != now.Name {
		h.listener.update(func(s *ListenerStatus) { s.Group.Code, s.Group.Name = now.Code, now.Name })
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	if now.Code != before.Code {
		maps.DeleteFunc(h.admitted, func(guest auth.Key, _ bool) bool { return admitted[guest] && !now.HasMember(guest) })
	}
	if h.group, h.roster = now, now.Encode(); now.Code != before.Code || now.SomebodyLacksCode() != before.SomebodyLacksCode() {
		h.republishLocked()
	}
	return slices.DeleteFunc(now.Codes(time.Now()), func(code group.Code) bool { return slices.Contains(h.announced, code) })
}

// consider settles which room stays, when another of the group's is seen.
func (h *groupHost) consider(s sighting) {
	h.mu.Lock()
	own, rival := h.record, &s.room
	counts := rival.ID != own.ID && rival.ID != group.RoomID{} && h.group.Allows(rival.Host, s.keys.Code)
	// A removed member can write under a former code, so such a record closes no room.
	current := s.keys.Code == h.group.Code
	h.mu.Unlock()
	switch {
	case !counts || rival.Closed:
	case own.MustYieldTo(rival) && current:
		h.listener.update(func(s *ListenerStatus) { s.Group.Superseded = true })
		return
	case own.Outranks(rival), !current && !rival.Withdrawn: // a host that lacks the new code must come and get it
		h.change(func(r *group.Room) { r.Supersedes = rival.ID })
	}
	if s.source == fromDHT && rival.ID != own.ID {
		h.republish() // the rival's record has taken the place of this room's
	}
}

// rivalPause is between a host's looks for another room of its group.
func (h *groupHost) rivalPause() time.Duration {
	if time.Since(h.opened) < rivalSearchTime {
		return h.client.timing.dhtPoll
	}
	return h.client.timing.dhtIdlePoll
}

func (h *groupHost) searchLANForRivals(ctx context.Context) {
	for wait.For(ctx, h.rivalPause()) {
		burst, cancel := context.WithTimeout(ctx, lan.SearchTime)
		h.client.searchLAN(burst, keysOf(h.codes()), h.consider)
		cancel()
	}
}

// keepOnService holds the group's code on the player's service. The service learns
// no name or game, since nobody is to see this room in its list.
func (h *groupHost) keepOnService(ctx context.Context, keys *group.Keys) {
	l, server := h.listener, h.client.Server
	presence := servicePresence{
		account: service.Account{Key: keys.Service},
		describe: func() listing.Listing {
			return listing.Listing{Seats: room.MinSeats, Access: listing.Password, Playing: h.recordUnder(keys.Code).Playing}
		},
		claim: func(conn *service.Conn, announce *service.Announce) (service.Code, error) {
			announce.Seed = keys.ServiceSeed
			code, err := conn.Announce(ctx, *announce)
			if errors.Is(err, service.CodeTaken) {
				if rival, err := swapRecords(ctx, conn, server, keys, h.recordUnder(keys.Code)); err == nil {
					h.consider(sighting{room: rival, keys: keys, source: fromService})
				}
			}
			return code, err
		},
		intercept: func(offer []byte) []byte {
			asker, ok := keys.OpenRoom(offer)
			if !ok {
				return nil
			}
			h.consider(sighting{room: asker, keys: keys, source: fromService})
			return keys.SealRoom(h.recordUnder(keys.Code))
		},
		report: func(_ service.Code, err error) {
			l.update(func(s *ListenerStatus) {
				if s.Group.Code == keys.Code {
					s.Group.Service = outcome(struct{}{}, err)
				}
			})
		},
	}
	l.keepOnService(presence)
}
