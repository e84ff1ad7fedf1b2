package lobbyclient

import (
	"bytes"
	"context"
	"errors"
	"net/netip"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anacrolix/dht/v2/krpc"

	"twoup/lobbyclient/dht"
	"twoup/lobbyclient/dht/dhttest"
	"twoup/lobbyclient/group"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/session"
	"twoup/play"
)

// eachSource runs a test three times, with players who can find each other only on
// the LAN, only in a DHT, and only through a service.
func eachSource(t *testing.T, test func(t *testing.T, player func() *Client)) {
	t.Helper()
	for name, prepare := range map[string]func(*testing.T) Preferences{
		"LAN": func(*testing.T) Preferences { return Preferences{} },
		"DHT": func(t *testing.T) Preferences {
			t.Helper()
			return throughDHT(dhttest.Start(t, 5, nil).Addresses()...)
		},
		"service": func(t *testing.T) Preferences {
			t.Helper()
			server, _ := startService(t, "127.0.0.1:0")
			return Preferences{Server: server}
		},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "LAN" { // a computer has only a few ports for rooms on the LAN
				t.Parallel()
			}
			preferences := prepare(t)
			test(t, func() *Client {
				c := newPlayer(t, preferences)
				c.isolated = name != "LAN"
				c.timing.servicePoll = time.Second // all these players share one address's limits
				return c
			})
		})
	}
}

func throughDHT(nodes ...string) Preferences { return Preferences{DHT: new(true), DHTNodes: nodes} }

func isolatedPlayer(t *testing.T, p Preferences) *Client {
	t.Helper()
	c := newPlayer(t, p)
	c.isolated = true
	return c
}

// hostGroup opens a room that nobody enters without a code.
func hostGroup(t *testing.T, c *Client, g group.Group) hosted {
	t.Helper()
	return hostWith(t, c, play.HostOptions{}, ListenOptions{Address: confined.Address, Group: &g})
}

func joinGroup(t *testing.T, c *Client, code group.Code) *Guest {
	t.Helper()
	guest := route(t, c, code.String()).Join(nil, play.JoinOptions{}, nil)
	t.Cleanup(func() { guest.Leave(); <-guest.Done() })
	return guest
}

func expectHost(t *testing.T, guest *Guest, host *Client) {
	t.Helper()
	check(t, <-guest.Remembered())
	if status := guest.Status(); status.Err != nil || status.Room.Host().Key != host.Key() {
		t.Fatalf("the guest has %+v, and the error %v", status.Room.Members, status.Err)
	}
}

func TestAGroupMeetsByOneCodeWhoeverHosts(t *testing.T) {
	t.Parallel()
	eachSource(t, func(t *testing.T, player func() *Client) {
		t.Helper()
		ann, bo, cy := player(), player(), player()
		fridays := ann.Groups().Named("Fridays")
		early := joinGroup(t, bo, fridays.Code)
		await(t, "the early guest to wait", func() bool { return early.Route.Progress().Waiting })
		first := hostGroup(t, ann, fridays)
		expectHost(t, early, ann)

		watcher := cy.WatchGroups([]group.Group{{Code: fridays.Code}})
		defer watcher.Close()
		await(t, "the room to show who is in", func() bool {
			r := watcher.Room(fridays.Code)
			return r.Open && r.Game != "" && slices.Equal(r.Names, []string{ann.Name, bo.Name})
		})
		first.close()
		if <-early.Done(); early.ReasonToFollow() == nil {
			t.Errorf("after %v, the guest would not wait for the next room", early.Status().Err)
		}
		await(t, "the room to show as closed", func() bool { return !watcher.Room(fridays.Code).Open })

		nextWeek := bo.Groups().Named("")
		hostGroup(t, bo, nextWeek)
		together := []*Guest{joinGroup(t, ann, fridays.Code), joinGroup(t, cy, fridays.Code)}
		for _, guest := range together {
			expectHost(t, guest, bo)
		}
		if g := cy.Groups().Named("fridays"); g.Code != fridays.Code || !g.HasMember(ann.Key()) || len(cy.PastRooms()) > 0 {
			t.Errorf("the newest member has %+v, and the past rooms %v", g, cy.PastRooms())
		}
	})
}

func TestOfTwoHostsTheLaterIsToldToJoinTheEarlier(t *testing.T) {
	t.Parallel()
	eachSource(t, func(t *testing.T, player func() *Client) {
		t.Helper()
		ann, bo := player(), player()
		g := ann.Groups().Named("")
		g.Code.Keys()
		earlier := hostGroup(t, ann, g)
		await(t, "the clock to move", func() bool { return time.Since(earlier.group.opened) > time.Millisecond })
		later := hostGroup(t, bo, g)
		await(t, "one room to yield", func() bool { return later.Status().Group.Superseded })
		later.close()
		expectHost(t, joinGroup(t, bo, g.Code), ann)
		if earlier.Status().Group.Superseded {
			t.Error("both rooms yielded")
		}
	})
}

func TestRemovingAMemberChangesTheCodeForAllTheOthers(t *testing.T) {
	t.Parallel()
	eachSource(t, func(t *testing.T, player func() *Client) {
		t.Helper()
		ann, bo, cy, di := player(), player(), player(), player()
		old := ann.Groups().Named("")
		first := hostGroup(t, ann, old)
		guests := []*Guest{joinGroup(t, bo, old.Code), joinGroup(t, cy, old.Code), joinGroup(t, di, old.Code)}
		for _, guest := range guests {
			expectHost(t, guest, ann)
		}
		for _, absent := range guests[:2] {
			absent.Leave()
			<-absent.Done()
		}
		owner := SavesOf(old)
		check(t, ann.Groups().RemoveMember(old.Code, di.Key()))
		current := ann.Groups().WithCode(old.Code).Code
		if <-guests[2].Done(); !errors.Is(guests[2].Status().Err, session.ErrKicked) || current == old.Code {
			t.Errorf("the removed member left with %v, and the code is %v", guests[2].Status().Err, current)
		}
		again := joinGroup(t, di, old.Code)
		if <-again.Done(); refusalOf(again.Status().Err) != auth.CodeWithdrawn || di.Groups().Named("").Code != old.Code {
			t.Errorf("the removed member came back to %v", again.Status().Err)
		}

		await(t, "the removed member to lose the group's save", func() bool { return !first.group.isMember(di.Key()) })

		// One member picks the new code up as a guest, and the other as a host.
		expectHost(t, joinGroup(t, bo, old.Code), ann)
		first.close()
		second := hostGroup(t, cy, cy.Groups().Named(""))
		expectHost(t, joinGroup(t, bo, current), cy)
		await(t, "the second room to take the new code", func() bool { return second.Status().Group.Code == current })
		expectHost(t, joinGroup(t, player(), current), cy)
		again = joinGroup(t, di, old.Code)
		if <-again.Done(); refusalOf(again.Status().Err) != auth.CodeWithdrawn {
			t.Errorf("once all have the new code, the removed member gets %v", again.Status().Err)
		}
		for _, member := range []*Client{ann, bo, cy} {
			if now := SavesOf(member.Groups().WithCode(current)); now != owner {
				t.Errorf("%s's saves of the group have moved from %s to %s", member.Name, owner, now)
			}
		}
	})
}

func TestMembersInTheRoomLearnOfEachOtherAndOfANewCode(t *testing.T) {
	t.Parallel()
	server, _ := startService(t, "127.0.0.1:0")
	player := func() *Client { return isolatedPlayer(t, Preferences{Server: server}) }
	ann, bo, cy := player(), player(), player()
	old := ann.Groups().Named("")
	hostGroup(t, ann, old)
	stays := joinGroup(t, bo, old.Code)
	expectHost(t, stays, ann)
	removed := joinGroup(t, cy, old.Code)
	expectHost(t, removed, ann)
	await(t, "the first guest to list the second", func() bool { return new(bo.Groups().Named("")).HasMember(cy.Key()) })

	check(t, ann.Groups().RemoveMember(old.Code, cy.Key()))
	current := ann.Groups().Named("").Code
	await(t, "the guest who stays to have the new code", func() bool { return bo.Groups().Named("").Code == current })
	if <-removed.Done(); cy.Groups().Named("").Code != old.Code {
		t.Error("the removed member was told the new code")
	}
	if kept := bo.Groups().Named(""); kept.HasMember(cy.Key()) || SavesOf(kept) != SavesOf(old) {
		t.Errorf("the guest who stays has the group %+v", kept)
	}

	// The code changes more often than a group remembers its former codes.
	for range 4 {
		check(t, ann.Groups().RemoveMember(current, cy.Key()))
		current = ann.Groups().Named("").Code
		await(t, "the guest's route to follow the code", func() bool { return stays.Route.GroupTarget() == current.String() })
	}
	if all, _ := bo.Groups().All(); len(all) != 1 || SavesOf(*stays.Route.Group()) != SavesOf(old) {
		t.Errorf("the guest who stays has the groups %+v", all)
	}
}

func TestMembersWhoOnlyLookAtARoomDoNotUseUpItsJoins(t *testing.T) {
	t.Parallel()
	server, _ := startService(t, "127.0.0.1:0")
	player := func() *Client { return isolatedPlayer(t, Preferences{Server: server}) }
	ann := player()
	g := ann.Groups().Named("")
	hostGroup(t, ann, g)
	for range 4 {
		c := player()
		c.timing.dhtIdlePoll = time.Hour
		watcher := c.WatchGroups([]group.Group{g})
		defer watcher.Close()
		await(t, "the room to show as open", func() bool { return watcher.Room(g.Code).Open })
	}
	time.Sleep(15 * ann.timing.servicePoll) // in which they look twice as often as the service lets anybody join
	expectHost(t, joinGroup(t, player(), g.Code), ann)
}

func TestARemovedHostsRosterDoesNotPutItBackOnTheList(t *testing.T) {
	ann, bo := isolatedPlayer(t, Preferences{}), isolatedPlayer(t, Preferences{})
	old := ann.Groups().WithCode(group.NewCode())
	check(t, membership{client: bo, code: old.Code}.Merge(ann.Key(), old.Encode()))
	route := bo.RouteToGroup(old.Code)
	check(t, bo.Groups().RemoveMember(old.Code, ann.Key()))
	check(t, route.group.takeRoster(ann.Key(), old.Encode()))
	if route.Group().HasMember(ann.Key()) {
		t.Error("the removed host is a member again")
	}
}

func TestATypedCodeLeadsToEarlierSavesOnlyOnAMembersWord(t *testing.T) {
	for _, isMember := range []bool{true, false} {
		ann, bo := isolatedPlayer(t, Preferences{}), isolatedPlayer(t, Preferences{})
		old := group.Group{Code: group.NewCode()}
		if isMember {
			old.Add(ann.Key(), ann.Name)
		}
		check(t, membership{client: bo, code: old.Code}.Merge(ann.Key(), old.Encode()))
		renewed := group.Group{Code: group.NewCode(), Former: []group.Code{old.Code}}
		check(t, membership{client: bo, code: renewed.Code}.Merge(ann.Key(), renewed.Encode()))
		if same := SavesOf(bo.Groups().WithCode(renewed.Code)) == SavesOf(old); same != isMember {
			t.Errorf("told by a member: %v; the saves are the same: %v", isMember, same)
		}
	}
}

func TestTypingAGroupsNewCodeLeavesOneGroupWithItsName(t *testing.T) {
	ann, bo := isolatedPlayer(t, Preferences{}), isolatedPlayer(t, Preferences{})
	g := group.Group{Name: "Fridays", Code: group.NewCode()}
	g.Add(ann.Key(), ann.Name)
	check(t, membership{client: bo, code: g.Code}.Merge(ann.Key(), g.Encode()))
	check(t, bo.Groups().Rename(g.Code, "Ann's lot"))
	g.Code, g.Former = group.NewCode(), []group.Code{g.Code}
	check(t, membership{client: bo, code: g.Code}.Merge(ann.Key(), g.Encode()))
	if all, _ := bo.Groups().All(); len(all) != 1 || all[0].Code != g.Code || all[0].Name != "Ann's lot" {
		t.Errorf("the groups are %+v", all)
	}
}

func TestAGuestWhoseHostIsLostNoticesTheReopenedRoom(t *testing.T) {
	t.Parallel()
	eachSource(t, func(t *testing.T, player func() *Client) {
		t.Helper()
		ann, bo, cy := player(), player(), player()
		g := ann.Groups().Named("")
		lost, guest := hostGroup(t, ann, g), joinGroup(t, cy, g.Code)
		expectHost(t, guest, ann)
		if conn, err := guest.Route.connect(t.Context()); err != nil { // as after a drop
			t.Fatalf("dialling the same room again: %v", err)
		} else {
			conn.Close()
		}
		guest.Leave()
		<-guest.Done()

		lost.crash()
		reopened := hostGroup(t, bo, g)
		if bo.Server != "" { // the guest's earlier place on the service now leads to this room
			await(t, "the new room to be on the service", func() bool { return reopened.Status().Group.Service.State == Ready })
		}
		_, err := guest.Route.connect(t.Context())
		if errors.Is(err, link.ErrRefused) {
			_, err = guest.Route.connect(t.Context())
		}
		if refusalOf(err) != RoomMoved || reopened.Status().Group.Superseded {
			t.Errorf("dialling again gave %v, and the new room is %+v", err, reopened.Status().Group)
		}
	})
}

func TestAGuestWhoRedialsIntoAnotherMembersRoomFollowsTheGroup(t *testing.T) {
	t.Parallel()
	server, _ := startService(t, "127.0.0.1:0")
	player := func() *Client { return isolatedPlayer(t, Preferences{Server: server}) }
	ann, bo, cy := player(), player(), player()
	g := ann.Groups().Named("")
	hostGroup(t, ann, g)
	other := route(t, cy, host(t, bo, ListenOptions{Address: confined.Address}).Addr().String())

	r, first := route(t, cy, g.Code.String()), make(chan link.Conn, 1)
	r.dial = func(ctx context.Context) (link.Conn, error) {
		if r.reached.Load() {
			return other.dial(ctx)
		}
		conn, err := r.group.dial(ctx)
		first <- conn
		return conn, err
	}
	guest := r.Join(nil, play.JoinOptions{}, nil)
	expectHost(t, guest, ann)
	(<-first).Close()
	if <-guest.Done(); refusalOf(guest.Status().Err) != auth.HostKeyChanged || refusalOf(guest.ReasonToFollow()) != RoomMoved {
		t.Errorf("after %v, the guest's reason to follow is %v", guest.Status().Err, guest.ReasonToFollow())
	}
}

func TestAGuestWhoIsOnlineLearnsThatItsHostIsGone(t *testing.T) {
	t.Parallel()
	eachSource(t, func(t *testing.T, player func() *Client) {
		t.Helper()
		ann, bo := player(), player()
		bo.Transport.AnswerTimeout = 2 * time.Second
		g := ann.Groups().Named("")
		lost, guest := hostGroup(t, ann, g), joinGroup(t, bo, g.Code)
		expectHost(t, guest, ann)
		guest.Leave()
		<-guest.Done()
		if !bo.isolated && runtime.GOOS == "windows" {
			return // Windows does not tell a program that a port is closed
		}
		lost.crash()
		guest.Route.client.timing.callTimeout = time.Second
		if _, err := guest.Route.connect(t.Context()); !errors.Is(err, errHostGone) && !errors.Is(err, link.ErrRefused) {
			t.Error(err)
		}
	})
}

// crash closes a group's room without the last record that would say so.
func (h hosted) crash() {
	h.update(func(s *ListenerStatus) { s.Group.Superseded = true })
	h.close()
}

// forge writes a room's record as a member, or somebody who replays one, could.
func forge(t *testing.T, c *Client, code group.Code, record group.Room) {
	t.Helper()
	node, err := c.openDHT()
	check(t, err)
	defer node.Close()
	item := node.Item(code.Keys().DHT, roomSalt)
	check(t, item.Read(t.Context(), func([]byte) {}))
	check(t, item.Write(t.Context(), code.Keys().SealRoomWithLocation(record)))
}

func TestAnOldRecordIsNotDialledAndAWrongClockIsNamed(t *testing.T) {
	t.Parallel()
	guest, code := isolatedPlayer(t, throughDHT(dhttest.Start(t, 3, nil).Addresses()...)), group.NewCode()
	bait, dialled := socket(t, nil)
	record := group.Room{ID: group.NewRoomID(), Written: time.Now().Add(-time.Hour), Location: link.Location{Addrs: []netip.AddrPort{bait}}}
	forge(t, guest, code, record)
	waiting := joinGroup(t, guest, code)
	await(t, "the guest to wait", func() bool { return waiting.Route.Progress().Waiting })
	record.Written = record.Written.Add(time.Minute)
	forge(t, guest, code, record)
	await(t, "the clocks to be blamed", func() bool { return errors.Is(waiting.Route.Progress().Warning, errWrongClock) })
	if dialled.Load() > 0 {
		t.Error("the address in an old record was dialled")
	}
}

func TestAGuestIsToldWhenALiveHostCannotBeReached(t *testing.T) {
	t.Parallel()
	guest, code := isolatedPlayer(t, throughDHT(dhttest.Start(t, 3, nil).Addresses()...)), group.NewCode()
	guest.timing.callTimeout = 500 * time.Millisecond
	silent, _ := socket(t, nil)
	record := group.Room{ID: group.NewRoomID(), Location: link.Location{Addrs: []netip.AddrPort{silent}}}
	calling := joinGroup(t, guest, code)
	await(t, "the guest to give up", func() bool {
		record.Written = time.Now()
		forge(t, guest, code, record)
		return calling.Status().Phase == session.Closed
	})
	if err := calling.Status().Err; err == nil || !strings.Contains(err.Error(), "host") || errors.Is(err, link.ErrUnreachable) {
		t.Errorf("the guest was told %v", err)
	}
}

func TestAHostPunchesOnlyForCallsToItsOwnRoom(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var stored [][]byte
	network := dhttest.Start(t, 3, func(query *krpc.Msg) {
		mu.Lock()
		defer mu.Unlock()
		if value, ok := query.A.V.(string); ok {
			stored = append(stored, []byte(value))
		}
	})
	ann := isolatedPlayer(t, throughDHT(network.Addresses()...))
	g := ann.Groups().Named("")
	open := hostGroup(t, ann, g)
	await(t, "the room to be published", func() bool { return open.Status().Group.DHT.State == Ready })

	replayed, stray := socket(t, nil)
	friend, punches := socket(t, nil)
	node, err := ann.openDHT()
	check(t, err)
	defer node.Close()
	item := node.Item(g.Code.Keys().DHT, callsSalt)
	check(t, item.Read(t.Context(), func([]byte) {}))
	check(t, item.Write(t.Context(), g.Code.Keys().SealCalls(group.Calls{
		{Room: group.NewRoomID(), Caller: 1, Location: link.Location{Addrs: []netip.AddrPort{replayed}}},
		{Room: open.group.recordUnder(g.Code).ID, Caller: 2, Location: link.Location{Addrs: []netip.AddrPort{friend}}},
	})))
	await(t, "two punches", func() bool { return punches.Load() > 1 })
	mu.Lock()
	defer mu.Unlock()
	if stray.Load() > 0 || len(stored) == 0 || slices.ContainsFunc(stored, func(value []byte) bool { return bytes.Contains(value, []byte(ann.Name)) }) {
		t.Errorf("%d punches went to another room's call, or one of %d stored values names the host", stray.Load(), len(stored))
	}
}

func TestTheDHTIsNotUsedUnlessItMayBe(t *testing.T) {
	t.Parallel()
	var queries atomic.Int32
	nodes := dhttest.Start(t, 1, func(*krpc.Msg) { queries.Add(1) }).Addresses()
	for why, c := range map[error]*Client{
		ErrDHTDeclined:  isolatedPlayer(t, Preferences{DHTNodes: nodes}),
		errDHTRelayOnly: isolatedPlayer(t, Preferences{DHT: new(true), DHTNodes: nodes, RelayOnly: true}),
		errDHTLoopback:  newPlayer(t, throughDHT(nodes...)),
	} {
		open, guest := hostGroup(t, c, c.Groups().Named("")), joinGroup(t, c, group.NewCode())
		await(t, "both ends to say why", func() bool {
			return errors.Is(new(open.Status().Group).Warning(), why) && errors.Is(guest.Route.Progress().Warning, why)
		})
		if c.NeedsDHTConsent() != errors.Is(why, ErrDHTDeclined) {
			t.Errorf("with %q, the player is asked: %v", why, c.NeedsDHTConsent())
		}
	}
	if queries.Load() > 0 {
		t.Errorf("the DHT had %d queries", queries.Load())
	}
}

func TestABlockedDHTIsReportedAtBothEnds(t *testing.T) {
	t.Parallel()
	silent, _ := socket(t, nil)
	c := isolatedPlayer(t, throughDHT(silent.String()))
	open, guest := hostGroup(t, c, c.Groups().Named("")), joinGroup(t, c, group.NewCode())
	await(t, "both warnings", func() bool {
		return errors.Is(new(open.Status().Group).Warning(), dht.ErrUnreachable) && errors.Is(guest.Route.Progress().Warning, dht.ErrUnreachable)
	})
	report, err := c.Check(t.Context())
	if warning := guest.Route.Progress().Warning.Error(); !strings.Contains(warning, "invite") || err != nil || report.DHT == nil || *report.DHT {
		t.Errorf("the guest reads %q, and the check gives %+v, %v", warning, report, err)
	}
}

func TestARoomsCodeOnAServiceCanBeWaitedFor(t *testing.T) {
	t.Parallel()
	server, _ := startService(t, "127.0.0.1:0")
	ann, online := newPlayer(t, Preferences{Server: server}), ListenOptions{Address: confined.Address, Online: true}
	lastWeek := host(t, ann, online)
	place := lastWeek.place(t)
	lastWeek.close()
	await(t, "the service to notice", func() bool { return visit(t, route(t, ann, place.String())).Phase == session.Closed })

	early := newPlayer(t, Preferences{})
	early.timing.servicePoll = 30 * time.Millisecond
	r := route(t, early, place.String())
	r.Wait = true
	guest := r.Join(nil, play.JoinOptions{}, nil)
	t.Cleanup(func() { guest.Leave(); <-guest.Done() })
	await(t, "the guest to wait", func() bool { return r.Progress().Waiting })
	host(t, ann, online)
	expectHost(t, guest, ann)
}
