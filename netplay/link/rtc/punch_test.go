package rtc

import (
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"twoup/netplay/link"
)

// location is what STUN would tell a socket. Behind a symmetric NAT its port is a useless one.
func (h *simHome) location(addr netip.AddrPort) link.Location {
	return link.Location{Addrs: []netip.AddrPort{addr}, Symmetric: h.nat == symmetricNAT}
}

func TestPunchingGetsThroughOneSymmetricNAT(t *testing.T) {
	for _, nats := range [][2]natKind{{ordinaryNAT, ordinaryNAT}, {ordinaryNAT, symmetricNAT}, {symmetricNAT, ordinaryNAT}, {symmetricNAT, noNAT}} {
		// The second wait is for a reply to be pasted, which outlasts the routers' memory.
		for _, hostsWait := range []time.Duration{0, 2 * time.Minute} {
			t.Run(fmt.Sprintf("host with %s, guest with %s, %v later", nats[0], nats[1], hostsWait), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) { punchThrough(t, nats[0], nats[1], hostsWait) })
			})
		}
	}
}

func punchThrough(t *testing.T, hostNAT, guestNAT natKind, hostsWait time.Duration) {
	t.Helper()
	internet := newSimInternet(80 * time.Millisecond)
	hostHome, guestHome := internet.home(hostNAT), internet.home(guestNAT)
	port, d := hostHome.host(t), guestHome.dialer(t)
	hostAt, guestAt := hostHome.location(port.Addr()), guestHome.location(d.Addr())
	var punching sync.WaitGroup
	punching.Go(func() { d.Punch(t.Context(), guestAt, hostAt) })
	punching.Go(func() {
		// A second run makes a miss by chance as good as impossible.
		time.Sleep(hostsWait)
		if port.Punch(t.Context(), hostAt, guestAt) != nil {
			if err := port.Punch(t.Context(), hostAt, guestAt); err != nil {
				t.Error(err)
			}
		}
	})
	guest, host := dialPort(t, d, port)
	punching.Wait()
	transfer(t, guest, host)
	transfer(t, host, guest)

	for home, allowed := range map[*simHome]int{hostHome: 1 + maxSpares + 1, guestHome: 1 + guestHoles} {
		if now, most := home.openSockets(); now > 2 || most > allowed {
			t.Errorf("behind %s, %d sockets are open and %d were; want 2 and %d at most", home.nat, now, most, allowed)
		}
	}
	check(t, errors.Join(guest.Close(), port.Close()))
	for _, home := range internet.homes {
		if now, _ := home.openSockets(); now != 0 {
			t.Errorf("behind %s, %d sockets outlive the link", home.nat, now)
		}
	}
}

func TestProbesAreBoundedAndAimedAtOnePublicAddress(t *testing.T) {
	at := func(addr string, symmetric bool) link.Location {
		return link.Location{Addrs: []netip.AddrPort{netip.MustParseAddrPort(addr), netip.MustParseAddrPort("198.51.100.2:5000")}, Symmetric: symmetric}
	}
	for name, tc := range map[string]struct {
		hostNAT natKind
		guest   link.Location
		probes  int
	}{
		"a symmetric guest": {ordinaryNAT, at("198.51.100.1:5000", true), maxProbes},
		"a symmetric host":  {symmetricNAT, at("198.51.100.1:5000", false), maxProbes},
		"neither":           {ordinaryNAT, at("198.51.100.1:5000", false), 0},
		"both":              {symmetricNAT, at("198.51.100.1:5000", true), 0},
		"a private address": {ordinaryNAT, at("192.168.1.1:5000", true), 0},
		"loopback":          {ordinaryNAT, at("127.0.0.1:5000", true), 0},
		"a server's port":   {symmetricNAT, at("198.51.100.1:53", false), 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			internet, sent := newSimInternet(0), map[netip.Addr]int{}
			internet.drops = func(_ []byte, _, to netip.AddrPort) bool { sent[to.Addr()]++; return true }
			home := internet.home(tc.hostNAT)
			port := home.host(t)
			if port.Punch(t.Context(), home.location(port.Addr()), tc.guest) == nil {
				t.Errorf("%s: no obstacle is reported, though nobody dialled", name)
			}
			plain := sent[tc.guest.Addrs[1].Addr()]
			if probes := sent[tc.guest.Addrs[0].Addr()] - plain; probes != tc.probes || plain > 81 || len(sent) != 2 {
				t.Errorf("%s: sent %v, want %d probes beside about 80 punches to each address", name, sent, tc.probes)
			}
		})
	}
}

func TestObstacleNamesTheCause(t *testing.T) {
	public := []netip.AddrPort{netip.MustParseAddrPort("203.0.113.9:7427")}
	plain, symmetric := link.Location{Addrs: public}, link.Location{Addrs: public, Symmetric: true}
	hidden := link.Location{Addrs: []netip.AddrPort{netip.MustParseAddrPort("192.168.1.2:7427")}}
	for want, ends := range map[error][2]link.Location{
		ErrBothSymmetric: {symmetric, symmetric}, ErrFirewall: {plain, symmetric}, ErrHostHidden: {hidden, plain}, ErrGuestHidden: {plain, {}},
	} {
		if got := Obstacle(ends[0], ends[1]); !errors.Is(got, want) {
			t.Errorf("%v gave %q, want %q", ends, got, want)
		}
	}
}
