package lan

import (
	"net"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu/plaintext"
	"twoup/lobbyclient/listing"
	"twoup/netplay/sockets"
)

func roomAnswer(id uint32) answer {
	return answer{ID: id, Port: 7427, Listing: listing.Listing{Host: "Ann", Seats: 2, Access: listing.Open}}
}

// withBrowser runs a browser that has no socket, and hears what it is told.
func withBrowser(t *testing.T, test func(b *Browser, hear func(a answer, from string))) {
	t.Helper()
	synctest.Test(t, func(*testing.T) {
		b := &Browser{origin: time.Now(), mask: 1 << 62, rooms: map[uint32]*listedRoom{}}
		test(b, func(a answer, from string) {
			asked := stamp(time.Since(b.origin)) ^ b.mask
			time.Sleep(time.Millisecond)
			b.receive(a.encode(asked), nil, netip.AddrPortFrom(netip.MustParseAddr(from), 1))
		})
	})
}

func TestOneRoomOnTwoNetworksIsListedOnceUntilItFallsSilent(t *testing.T) {
	withBrowser(t, func(b *Browser, hear func(answer, string)) {
		hear(roomAnswer(1), "192.168.1.5")
		hear(roomAnswer(1), "10.0.0.5")
		if rooms, _ := b.Rooms(); len(rooms) != 1 || len(rooms[0].Addresses) != 2 || rooms[0].Ping != time.Millisecond {
			t.Errorf("%+v", rooms)
		}
		time.Sleep(2 * time.Second)
		if rooms, _ := b.Rooms(); len(rooms) != 0 {
			t.Errorf("two seconds later: %+v", rooms)
		}
	})
}

func TestFalseAnswersCannotCrowdOutRooms(t *testing.T) {
	withBrowser(t, func(b *Browser, hear func(answer, string)) {
		b.receive(roomAnswer(5000).encode(0), nil, netip.MustParseAddrPort("192.168.1.7:1")) // to no query of ours
		for id := range uint32(1000) {
			hear(roomAnswer(id), "192.168.1.66")
		}
		hear(roomAnswer(2000), "192.168.1.5")
		if rooms, _ := b.Rooms(); len(rooms) != maxRoomsPerComputer+1 {
			t.Errorf("%d rooms", len(rooms))
		}
	})
}

func TestLongestAnswerFitsADatagram(t *testing.T) {
	a := roomAnswer(1 << 31)
	a.Listing.Host, a.Listing.Game = strings.Repeat("<", 500), strings.Repeat("<", 500)
	a.Listing, _ = a.Listing.Checked()
	if size := len(a.encode(0)); size > 1200 {
		t.Errorf("%d bytes", size)
	}
}

func TestBroadcastAddresses(t *testing.T) {
	for prefix, want := range map[string]string{"192.168.1.5/24": "192.168.1.255", "10.147.17.9/20": "10.147.31.255", "100.64.0.1/32": "invalid IP", "fd00::1/8": "invalid IP"} {
		if got, _ := broadcastAddress(sockets.LocalAddress{Interface: net.Interface{Flags: net.FlagBroadcast}, Prefix: netip.MustParsePrefix(prefix)}); got.String() != want {
			t.Errorf("%s: %v, want %s", prefix, got, want)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add(roomAnswer(1).encode(0))
	f.Fuzz(func(t *testing.T, data []byte) {
		if a, _, ok := decodeAnswer(data); ok && (a.Port == 0 || !plaintext.IsLine(a.Listing.Host, 24)) {
			t.Errorf("%+v passed", a)
		}
	})
}
