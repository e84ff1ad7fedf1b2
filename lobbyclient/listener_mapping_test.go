package lobbyclient

import (
	"net/netip"
	"testing"
	"time"

	"twoup/netplay/link"
	"twoup/netplay/link/rtc"
)

func TestAnObstacleShowsUntilThatGuestGetsThrough(t *testing.T) {
	t.Parallel()
	ann := newPlayer(t, Preferences{})
	ann.Transport.PunchTimeout = time.Millisecond
	listener := host(t, ann, ListenOptions{Address: "127.0.0.1:0"})
	friend, _ := socket(t, nil)
	listener.punch(t.Context(), link.Location{}, link.Location{Addrs: []netip.AddrPort{friend}})
	if listener.clearObstacle(netip.MustParseAddr("203.0.113.9")); listener.Status().Obstacle == nil {
		t.Fatal("no obstacle shows, though the guest never got through")
	}
	conn, err := new(rtc.Transport).Dial(t.Context(), link.AddressOf(listener.Addr()))
	check(t, err)
	defer conn.Close()
	await(t, "the obstacle to go", func() bool { return listener.Status().Obstacle == nil })
}
