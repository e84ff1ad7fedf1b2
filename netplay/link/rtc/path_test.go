package rtc

import (
	"bytes"
	"context"
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"twoup/netplay/link"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (h *simHome) host(t *testing.T) *Port {
	t.Helper()
	port, err := h.transport().Listen(":0")
	check(t, err)
	t.Cleanup(func() {
		port.Close()
		time.Sleep(time.Minute) // lets pion's timers run out
	})
	return port
}

func (h *simHome) dialer(t *testing.T) *Dialer {
	t.Helper()
	d, err := h.transport().NewDialer()
	check(t, err)
	return d
}

// dialPort returns both ends of a link.
func dialPort(t *testing.T, d *Dialer, port *Port) (guest, host *peer) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	conn, err := d.Dial(ctx, port.Addrs())
	check(t, err)
	guest = conn.(*peer)
	t.Cleanup(func() { guest.Close() })
	for host == nil || host.remote != guest.local {
		conn, err = port.Accept(ctx)
		check(t, err)
		host = conn.(*peer)
	}
	return guest, host
}

// transfer passes the largest message and the largest packet.
func transfer(t *testing.T, from, to link.Conn) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	want := bytes.Repeat([]byte("0123456789"), link.MaxMessage)[:link.MaxMessage]
	check(t, from.Send(ctx, want))
	got, err := to.Receive(ctx)
	if check(t, err); !bytes.Equal(got, want) {
		t.Fatal("the message changed on its way")
	}
	defer context.AfterFunc(ctx, func() { to.Close() })()
	// pion takes the first packet of a stream for itself, to learn its kind.
	check(t, errors.Join(from.SendPacket(want[:link.MaxPacket]), from.SendPacket(want[:link.MaxPacket])))
	n, err := to.ReadPacket(got)
	if check(t, err); !bytes.Equal(got[:n], want[:link.MaxPacket]) {
		t.Fatal("the packet changed on its way")
	}
}

func TestEverythingCrossesAPathWithAnMTUOf1200(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ipv4AndSendIndication = 20 + 8 + 44
		internet := newSimInternet(20 * time.Millisecond)
		internet.drops = func(data []byte, _, _ netip.AddrPort) bool { return len(data)+ipv4AndSendIndication > 1200 }
		guest, host := dialPort(t, internet.home(ordinaryNAT).dialer(t), internet.home(noNAT).host(t))
		transfer(t, guest, host)
		transfer(t, host, guest)
	})
}

func TestDatagramsAreHalvedOnlyWhileThePathNeedsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		internet, mtu, fragments := newSimInternet(20*time.Millisecond), 1500, 0
		internet.drops = func(data []byte, _, _ netip.AddrPort) bool {
			if isFragment(data) {
				fragments++
			}
			return len(data) > mtu
		}
		setMTU := func(n int) (fragmentsSince int) {
			internet.mu.Lock()
			defer internet.mu.Unlock()
			mtu, fragmentsSince, fragments = n, fragments, 0
			return fragmentsSince
		}
		guest, host := dialPort(t, internet.home(ordinaryNAT).dialer(t), internet.home(noNAT).host(t))
		transfer(t, host, guest)
		setMTU(1500)
		transfer(t, host, guest)
		if n := setMTU(safeDatagram); n != 0 {
			t.Errorf("%d fragments on a path that is known to carry whole datagrams", n)
		}
		transfer(t, host, guest)
	})
}

func TestHalvesArePairedInAnyOrder(t *testing.T) {
	var f fragmenter
	var r reassembler
	one, two := bytes.Repeat([]byte{dtlsApplicationData, 1}, 610), bytes.Repeat([]byte{dtlsApplicationData, 2}, 610)
	a, b, foreign := f.split(one, netip.AddrPort{}), f.split(two, netip.AddrPort{}), f.split(append(rtpPacket(payloadType, 7), one...), netip.AddrPort{})
	for i, step := range [][2][]byte{{a[1], nil}, {a[1], nil}, {b[0], nil}, {a[0], one}, {b[1], two}, {foreign[0], nil}, {foreign[1], nil}} {
		if got := r.add(step[0]); !bytes.Equal(got, step[1]) {
			t.Errorf("fragment %d completed %d bytes, want %d", i, len(got), len(step[1]))
		}
	}
}

func TestSendPacketDoesNotWaitForAStalledSocket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		internet := newSimInternet(20 * time.Millisecond)
		home := internet.home(ordinaryNAT)
		guest, _ := dialPort(t, home.dialer(t), internet.home(noNAT).host(t))
		synctest.Wait()
		internet.mu.Lock()
		home.stalled = make(chan struct{})
		internet.mu.Unlock()
		defer close(home.stalled)
		for range 4 * sendBacklog {
			check(t, guest.SendPacket([]byte("input"))) // waiting would deadlock the test
		}
	})
}

func TestDialSurvivesABlackoutAtAnyMoment(t *testing.T) {
	// The exchange of parameters takes 400 ms. ICE by itself gives up 1.6 s after
	// that, and a blackout of five seconds outlasts the first handshake.
	for _, length := range []time.Duration{2 * time.Second, 5 * time.Second} {
		for start := 50 * time.Millisecond; start < 2*time.Second; start += 300 * time.Millisecond {
			synctest.Test(t, func(t *testing.T) {
				internet, began := newSimInternet(100*time.Millisecond), time.Now()
				internet.drops = func([]byte, netip.AddrPort, netip.AddrPort) bool {
					return time.Since(began) > start && time.Since(began) < start+length
				}
				guest, host := dialPort(t, internet.home(ordinaryNAT).dialer(t), internet.home(noNAT).host(t))
				expectMessage(t, host, guest)
			})
		}
	}
}

func TestEitherEndFollowsTheOtherToANewAddress(t *testing.T) {
	for mover := range 2 {
		synctest.Test(t, func(t *testing.T) {
			internet := newSimInternet(75 * time.Millisecond)
			homes := []*simHome{internet.home(noNAT), internet.home(noNAT)}
			guest, host := dialPort(t, homes[0].dialer(t), homes[1].host(t))
			homes[mover].renumber()
			time.Sleep(1500 * time.Millisecond)
			if path := []*peer{host, guest}[mover].Path(); path.Remote.Addr() != homes[mover].ip {
				t.Errorf("end %d moved to %v, and the other still sends to %v", mover, homes[mover].ip, path.Remote)
			}
			transfer(t, guest, host)
			transfer(t, host, guest)
		})
	}
}

func TestAReplayedCheckCannotKeepAGuestFromItsHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		internet := newSimInternet(20 * time.Millisecond)
		port, d := internet.home(noNAT).host(t), internet.home(noNAT).dialer(t)
		var recorded []byte
		outage := time.Now().Add(5 * time.Second)
		internet.drops = func(data []byte, from, _ netip.AddrPort) bool {
			if from == port.Addr() && checkedUfrag(data) != "" {
				recorded = bytes.Clone(data)
			}
			return time.Since(outage) > 0 && time.Since(outage) < 2*time.Second
		}
		guest, host := dialPort(t, d, port)
		diverted := false
		for time.Since(outage) < 4*time.Second {
			internet.mu.Lock()
			replay := recorded
			internet.mu.Unlock()
			d.dispatch(replay, nil, route{remote: somePeer})
			time.Sleep(50 * time.Millisecond)
			diverted = diverted || guest.Path().Remote == somePeer
			if !diverted && time.Since(outage) > 2*time.Second {
				t.Fatal("the replay had no effect, so this test shows nothing")
			}
		}
		if path := guest.Path(); path.Remote != port.Addr() {
			t.Errorf("after the outage the guest sends to %v", path.Remote)
		}
		transfer(t, guest, host)
	})
}
