package lobbyclient

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"twoup/lobbyclient/invite"
	"twoup/lobbyclient/listing"
	"twoup/lobbyclient/service"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/link/rtc"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/play"
)

var confined = ListenOptions{Address: "127.0.0.1:0"}

func refusalOf(err error) auth.Reason {
	if refusal, ok := errors.AsType[*room.Refusal](err); ok {
		return refusal.Reason
	}
	return ""
}

func roomOf(b *Browser, host *Client) *FoundRoom {
	rooms := b.Found().Rooms
	if i := slices.IndexFunc(rooms, func(r FoundRoom) bool { return r.Host == host.Name }); i >= 0 {
		return &rooms[i]
	}
	return nil
}

func TestLANRoomsAppearAreJoinedAndVanish(t *testing.T) {
	t.Parallel()
	ann, bob, shy, guest := newPlayer(t, Preferences{}), newPlayer(t, Preferences{}), newPlayer(t, Preferences{}), newPlayer(t, Preferences{})
	host(t, shy, confined)
	anns := host(t, ann, ListenOptions{Address: ":0"})
	host(t, bob, ListenOptions{Address: ":0"})
	browser := guest.BrowseLAN()
	defer browser.Close()
	var found *FoundRoom
	await(t, "both rooms", func() bool {
		found = roomOf(browser, ann)
		return found != nil && roomOf(browser, bob) != nil && browser.Found().Complete
	})
	if found.Players != 1 || found.Seats != 2 || found.Access != listing.Open || found.Recognition != UnknownHost || roomOf(browser, shy) != nil {
		t.Errorf("found %+v, and of the room on loopback %v", found, roomOf(browser, shy))
	}
	check(t, visit(t, route(t, guest, found.Target)).Err)
	if got := recognize(guest.PastRooms(), found); got != KnownHost {
		t.Errorf("after a visit the host is %v", got)
	}
	anns.close()
	await(t, "the room to vanish", func() bool { return roomOf(browser, ann) == nil && roomOf(browser, bob) != nil })
}

func TestOnlineRoomsByListAndByCode(t *testing.T) {
	t.Parallel()
	server, _ := startService(t, "127.0.0.1:0")
	ann, guest := newPlayer(t, Preferences{Server: server}), newPlayer(t, Preferences{Server: server})
	public := host(t, ann, ListenOptions{Address: confined.Address, Online: true, Listed: true}).place(t)
	unlisted := host(t, ann, ListenOptions{Address: confined.Address, Online: true}).place(t)

	browser := guest.BrowseOnline(ann.Name)
	defer browser.Close()
	<-browser.Complete()
	if found := browser.Found(); len(found.Rooms) != 1 || found.Rooms[0].Target != public.String() || unlisted == public {
		t.Fatalf("found %+v of %v and %v", found, public, unlisted)
	}
	direct := visit(t, route(t, guest, strings.ToLower(unlisted.Code.String())))
	guest.RelayOnly = true
	relayed := visit(t, route(t, guest, public.String()))
	check(t, errors.Join(direct.Err, relayed.Err))
	if a, b := direct.Links[direct.Self].Path, relayed.Links[relayed.Self].Path; a != link.PathLocal || b != link.PathRelayed {
		t.Errorf("the paths are %s and, with relay only, %s", a, b)
	}
	if err := visit(t, route(t, guest, "0000-0000")).Err; !errors.Is(err, service.NoSuchRoom) {
		t.Errorf("a wrong code: %v", err)
	}
}

func TestRoomKeepsItsCodeWhenTheServiceRestarts(t *testing.T) {
	t.Parallel()
	server, stop := startService(t, "127.0.0.1:0")
	listener := host(t, newPlayer(t, Preferences{Server: server}), ListenOptions{Address: confined.Address, Online: true})
	before := listener.place(t)
	stop()
	await(t, "the loss to show", func() bool { return listener.Status().Online.State == Failed })
	startService(t, strings.TrimPrefix(string(server), "http://"))
	if after := listener.place(t); after != before {
		t.Errorf("the room moved from %v to %v", before, after)
	}
	check(t, visit(t, route(t, newPlayer(t, Preferences{}), before.String())).Err)
}

func TestInviteLastsUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	ann, guest := newPlayer(t, Preferences{}), newPlayer(t, Preferences{})
	listener := host(t, ann, confined)
	same := ListenOptions{Address: listener.Addr().String(), Invite: true}
	check(t, visit(t, route(t, guest, "join me! "+listener.invite(t).Value+" :)")).Err)
	listener.close()

	nextWeek, err := New(ann.store, "Ann")
	check(t, err)
	listener = host(t, nextWeek, same)
	past := guest.PastRooms()[0]
	check(t, visit(t, route(t, guest, past.Target)).Err)
	listener.close()

	check(t, nextWeek.RevokeInvites())
	host(t, nextWeek, same)
	if err := visit(t, route(t, guest, past.Target)).Err; refusalOf(err) != auth.InviteRevoked || len(guest.PastRooms()) != 1 {
		t.Errorf("after revoking: %v, with past rooms %v", err, guest.PastRooms())
	}
}

func TestInviteEntersOnlyARoomThatIsOpenToInvites(t *testing.T) {
	t.Parallel()
	ann, guest := newPlayer(t, Preferences{}), newPlayer(t, Preferences{})
	first := host(t, ann, confined)
	text := first.invite(t).Value
	first.close()

	later := hostWith(t, ann, play.HostOptions{Access: session.Access{Password: "new"}}, ListenOptions{Address: first.Addr().String()})
	if err := visit(t, route(t, guest, text)).Err; refusalOf(err) != auth.InviteRevoked {
		t.Errorf("an old invite to a room with a password alone: %v", err)
	}
	later.MakeInvite()
	check(t, visit(t, route(t, guest, text)).Err)
}

func TestRelayOnlyInviteHasNoAddresses(t *testing.T) {
	t.Parallel()
	server, _ := startService(t, "127.0.0.1:0")
	ann := newPlayer(t, Preferences{Server: server, RelayOnly: true})
	if offline := host(t, ann, confined).invite(t); offline.State != Failed {
		t.Errorf("without a service the invite is %+v", offline)
	}
	text := host(t, ann, ListenOptions{Address: confined.Address, Online: true}).invite(t).Value
	status := visit(t, route(t, newPlayer(t, Preferences{}), text))
	if i, _ := invite.Parse(text); len(i.Addresses) > 0 || status.Err != nil || status.Links[status.Self].Path != link.PathRelayed {
		t.Errorf("the invite has %v, and led to %v by a %s path", i.Addresses, status.Err, status.Links[status.Self].Path)
	}
}

func TestChangedHostKeyIsRefusedUntilTrusted(t *testing.T) {
	t.Parallel()
	guest, stranger := newPlayer(t, Preferences{}), newPlayer(t, Preferences{})
	listener := host(t, newPlayer(t, Preferences{}), confined)
	address := listener.Addr().String()
	check(t, visit(t, route(t, guest, address)).Err)
	listener.close()

	host(t, stranger, ListenOptions{Address: address})
	if got := recognize(guest.PastRooms(), &FoundRoom{Target: address, Listing: listing.Listing{Key: stranger.Key()}}); got != KeyChanged {
		t.Errorf("its listing would be %v", got)
	}
	again := route(t, guest, " "+address)
	if err := visit(t, again).Err; refusalOf(err) != auth.HostKeyChanged || !again.Remembered {
		t.Fatalf("%v, want HostKeyChanged", err)
	}
	again.HostKey = auth.Key{}
	check(t, visit(t, again).Err)
	if past := guest.PastRooms(); len(past) != 1 || past[0].Key != stranger.Key() {
		t.Errorf("past rooms: %v", past)
	}
	if check(t, guest.Forget(address)); route(t, guest, address).Remembered {
		t.Error("a forgotten room is remembered")
	}
}

func TestIdleLinksFromAGuestsOwnAddressDoNotKeepItOut(t *testing.T) {
	t.Parallel()
	listener := host(t, newPlayer(t, Preferences{}), confined)
	for range 32 {
		idle, err := new(rtc.Transport).Dial(t.Context(), link.AddressOf(listener.Addr()))
		check(t, err)
		defer idle.Close()
	}
	check(t, visit(t, route(t, newPlayer(t, Preferences{}), listener.Addr().String())).Err)
}

func TestSTUNIsAskedOnlyForAnInvite(t *testing.T) {
	t.Parallel()
	stun, asked := socket(t, answerSTUN)
	preferences := Preferences{STUN: []string{stun.String()}}
	host(t, newPlayer(t, preferences), confined).invite(t)
	listener := host(t, newPlayer(t, preferences), ListenOptions{Address: ":0"})
	check(t, visit(t, route(t, newPlayer(t, preferences), listener.Addr().String())).Err)
	if asked.Load() != 0 {
		t.Fatal("the STUN server was asked unbidden")
	}
	if made := listener.invite(t); made.Err != nil || asked.Load() == 0 {
		t.Errorf("the invite is %+v after %d questions", made, asked.Load())
	}
}

func TestGuestThatGetsNoAnswerShowsAReply(t *testing.T) {
	t.Parallel()
	stun, _ := socket(t, answerSTUN)
	silent, _ := socket(t, nil)
	text := invite.Invite{Host: auth.Key{7}, Secret: auth.Secret{1}, Addresses: []netip.AddrPort{silent}}.String()
	waiting := route(t, newPlayer(t, Preferences{STUN: []string{stun.String()}}), text).Join(nil, play.JoinOptions{}, nil)
	withoutSTUN := newPlayer(t, Preferences{})
	withoutSTUN.timing.noReplyTimeout = 0
	if err := visit(t, route(t, withoutSTUN, text)).Err; !errors.Is(err, errNoAnswer) {
		t.Errorf("without STUN: %v", err)
	}
	await(t, "the reply", func() bool { return waiting.Route.Progress().Reply != "" })
	if reply, err := invite.ParseReply(waiting.Route.Progress().Reply); err != nil || len(reply.From.Addrs) != 1 || reply.To != (invite.HostTag{7}) {
		t.Errorf("the reply is %+v, %v", reply, err)
	}
	waiting.Leave()
	<-waiting.Done()
}

func TestHostPunchesOnlyForItsOwnReplies(t *testing.T) {
	t.Parallel()
	ann := newPlayer(t, Preferences{})
	listener := host(t, ann, confined)
	friend, punches := socket(t, nil)
	from := link.Location{Addrs: []netip.AddrPort{friend}}
	reply := invite.Invite{Host: ann.Key(), Secret: ann.inviteSecret()}.Reply(from)
	for text, want := range map[string]string{
		"hello":                 "not a friend's reply",
		reply.String()[:25]:     "cut short",
		invite.Reply{}.String(): "somebody else's",
		invite.Invite{Host: ann.Key()}.Reply(from).String(): "withdrawn",
	} {
		if _, err := listener.TakeReplies(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
	taken, err := listener.TakeReplies("one: " + reply.String() + "\nand another: " + reply.String())
	if taken != 2 || err != nil {
		t.Errorf("of two replies, %d were taken: %v", taken, err)
	}
	await(t, "a punch", func() bool { return punches.Load() > 0 })
}

func TestMappingFailsWithAdviceWhereThereIsNoRouter(t *testing.T) {
	t.Parallel()
	listener := host(t, newPlayer(t, Preferences{MapPort: true}), ListenOptions{Address: ":0"})
	await(t, "the attempt", func() bool { return listener.Status().Mapping.State == Failed })
	if err := listener.Status().Mapping.Err; !strings.Contains(err.Error(), "by hand") {
		t.Error(err)
	}
}
