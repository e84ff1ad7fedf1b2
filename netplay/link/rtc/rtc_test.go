package rtc_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"twoup/netplay/link"
	"twoup/netplay/link/rtc"
	"twoup/netplay/netsim"
	"twoup/netplay/sockets"
)

func TestMain(m *testing.M) {
	if err := os.Setenv(sockets.LoopbackOnlyEnv, "1"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

// testContext returns a context that ends only if the test has hung.
func testContext(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func closeLater[C interface{ Close() error }](t *testing.T, c C) C {
	t.Helper()
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func listen(t *testing.T, address string) *rtc.Port {
	t.Helper()
	return closeLater(t, must(rtc.Transport{}.Listen(address))(t))
}

func proxy(t *testing.T, port *rtc.Port, p netsim.Profile) *netsim.Proxy {
	t.Helper()
	return closeLater(t, must(netsim.NewProxy(port.Addr(), p, 1))(t))
}

// connect dials, and accepts until the link that the guest kept turns up.
func connect(t *testing.T, port *rtc.Port, via ...link.Address) (guest, host link.Conn) {
	t.Helper()
	guest = closeLater(t, must(rtc.Transport{}.Dial(testContext(t), via...))(t))
	for {
		host = closeLater(t, must(port.Accept(testContext(t)))(t))
		if _, remote := host.Fingerprints(); remote == localFingerprint(guest) {
			return guest, host
		}
	}
}

func localFingerprint(c link.Conn) link.Fingerprint {
	local, _ := c.Fingerprints()
	return local
}

// passPacket repeats a packet until it arrives.
func passPacket(t *testing.T, from, to link.Conn, packet []byte) {
	t.Helper()
	arrived := make(chan error, 1)
	go func() {
		buf := make([]byte, link.MaxPacket)
		for {
			if n, err := to.ReadPacket(buf); err != nil || bytes.Equal(buf[:n], packet) {
				arrived <- err
				return
			}
		}
	}()
	for {
		if err := from.SendPacket(packet); err != nil {
			t.Fatal(err)
		}
		select {
		case err := <-arrived:
			if err != nil {
				t.Fatal(err)
			}
			return
		case <-time.After(15 * time.Millisecond):
		}
	}
}

// exchangeTraffic checks both kinds of traffic in both directions, at their largest.
func exchangeTraffic(t *testing.T, a, b link.Conn, word string) {
	t.Helper()
	payload := bytes.Repeat([]byte(word), link.MaxMessage)[:link.MaxMessage]
	for _, ends := range [][2]link.Conn{{a, b}, {b, a}} {
		passPacket(t, ends[0], ends[1], payload[:link.MaxPacket])
		if err := ends[0].Send(testContext(t), payload); err != nil {
			t.Fatal(err)
		}
		if got := must(ends[1].Receive(testContext(t)))(t); !bytes.Equal(got, payload) {
			t.Fatalf("received %.20q (%d bytes), want %.20q", got, len(got), payload)
		}
	}
}

func TestGuestsShareOnePort(t *testing.T) {
	t.Parallel()
	port := listen(t, ":0")
	var pairs [][2]link.Conn
	for _, name := range []string{"127.0.0.1", "localhost", "0.0.0.0"} {
		guest, host := connect(t, port, link.Address{Host: name, Port: port.Addr().Port()})
		pairs = append(pairs, [2]link.Conn{guest, host})
	}
	for i, pair := range pairs {
		exchangeTraffic(t, pair[0], pair[1], fmt.Sprint("guest", i))
		if _, remote := pair[0].Fingerprints(); remote != localFingerprint(pair[1]) {
			t.Errorf("guest %d has the wrong fingerprint for its host", i)
		}
		if path := pair[0].Path(); path.Kind != link.PathLocal || path.Remote.Port() != port.Addr().Port() {
			t.Errorf("guest %d: path = %v", i, path)
		}
	}
}

func TestDialTakesTheAddressThatAnswers(t *testing.T) {
	t.Parallel()
	port := listen(t, "127.0.0.1:0")
	guest, host := connect(t, port, link.AddressOf(silentSocket(t)), link.AddressOf(port.Addr()))
	exchangeTraffic(t, guest, host, "third")
}

func TestLinkWorksThroughABadNetwork(t *testing.T) {
	t.Parallel()
	port := listen(t, "127.0.0.1:0")
	bad := proxy(t, port, netsim.Profile{RTT: 40 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05, Duplicate: 0.05, Reorder: 0.05})
	guest, host := connect(t, port, link.AddressOf(bad.Addr()))
	exchangeTraffic(t, guest, host, "lossy")
}

func TestHostFollowsAGuestWhosePortChanges(t *testing.T) {
	t.Parallel()
	port := listen(t, "127.0.0.1:0")
	router := proxy(t, port, netsim.Profile{RTT: 10 * time.Millisecond})
	guest, host := connect(t, port, link.AddressOf(router.Addr()))
	for i := range 3 {
		before := host.Path().Remote
		if err := router.ChangePorts(); err != nil {
			t.Fatal(err)
		}
		exchangeTraffic(t, host, guest, fmt.Sprint("move", i))
		if host.Path().Remote == before {
			t.Errorf("the host's path still leads to %v", before)
		}
	}
}

func TestCloseDeliversLastWords(t *testing.T) {
	t.Parallel()
	port := listen(t, "127.0.0.1:0")
	slow := proxy(t, port, netsim.Profile{RTT: 100 * time.Millisecond})
	guest, host := connect(t, port, link.AddressOf(slow.Addr()))
	words := []string{"room", "is", strings.Repeat("full", 5000)}
	for _, word := range words {
		if err := host.Send(testContext(t), []byte(word)); err != nil {
			t.Fatal(err)
		}
	}
	if err := port.Close(); err != nil {
		t.Fatal(err)
	}
	<-guest.Done()
	for _, want := range words {
		if got := must(guest.Receive(testContext(t)))(t); string(got) != want {
			t.Errorf("received %.20q, want %.20q", got, want)
		}
	}
	_, receiveErr := guest.Receive(testContext(t))
	_, readErr := guest.ReadPacket(make([]byte, link.MaxPacket))
	_, acceptErr := port.Accept(testContext(t))
	for i, err := range []error{receiveErr, readErr, acceptErr, guest.SendPacket([]byte{1}), host.Send(testContext(t), []byte{1})} {
		if !errors.Is(err, link.ErrClosed) {
			t.Errorf("call %d after the close: %v, want ErrClosed", i, err)
		}
	}
}

func TestSendWaitsForAPeerThatDoesNotRead(t *testing.T) {
	t.Parallel()
	port := listen(t, "127.0.0.1:0")
	guest, host := connect(t, port, link.AddressOf(port.Addr()))
	msg := make([]byte, link.MaxMessage)
	sent := 0
	for ; ; sent++ {
		if sent*len(msg) > 2<<20 {
			t.Fatal("2 MiB were queued for a peer that reads nothing")
		}
		msg[0] = byte(sent)
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		err := host.Send(ctx, msg)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
	}
	passPacket(t, host, guest, []byte("inputs still flow"))
	for i := range sent {
		if got := must(guest.Receive(testContext(t)))(t); got[0] != byte(i) {
			t.Fatalf("message %d arrived in place of %d", got[0], i)
		}
	}
	exchangeTraffic(t, host, guest, "resumed")
}

func TestSizesAreBounded(t *testing.T) {
	t.Parallel()
	port := listen(t, "127.0.0.1:0")
	guest, _ := connect(t, port, link.AddressOf(port.Addr()))
	for i, err := range []error{
		guest.SendPacket(nil), guest.SendPacket(make([]byte, link.MaxPacket+1)),
		guest.Send(t.Context(), nil), guest.Send(t.Context(), make([]byte, link.MaxMessage+1)),
	} {
		if !errors.Is(err, link.ErrSize) {
			t.Errorf("call %d: %v, want ErrSize", i, err)
		}
	}
}

func silentSocket(t *testing.T) netip.AddrPort {
	t.Helper()
	return closeLater(t, must(sockets.ListenUDP(netip.MustParseAddrPort("127.0.0.1:0")))(t)).Addr()
}

func TestUnreachableHostIsNamed(t *testing.T) {
	t.Parallel()
	silent := silentSocket(t)
	_, err := rtc.Transport{AnswerTimeout: 50 * time.Millisecond}.Dial(testContext(t), link.AddressOf(silent))
	if !errors.Is(err, link.ErrUnreachable) || !strings.Contains(err.Error(), silent.String()) {
		t.Errorf("Dial: %v, want ErrUnreachable and the address", err)
	}
}

func TestDialCanBeCancelled(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if _, err := new(rtc.Transport).Dial(ctx, link.AddressOf(silentSocket(t))); !errors.Is(err, context.Canceled) {
		t.Errorf("Dial: %v, want context.Canceled", err)
	}
}

func TestPortInUseIsNamed(t *testing.T) {
	t.Parallel()
	taken := silentSocket(t)
	_, err := rtc.Transport{}.Listen(taken.String())
	if want := fmt.Sprintf("UDP port %d is already in use", taken.Port()); !errors.Is(err, sockets.ErrInUse) || !strings.Contains(err.Error(), want) {
		t.Errorf("Listen: %v, want %q", err, want)
	}
}

func TestClosedPortIsToldFromASilentOne(t *testing.T) {
	t.Parallel()
	// A connected socket keeps its port from others, and refuses all but its peer.
	closed := closeLater(t, must(sockets.DialContext(t.Context(), "udp", silentSocket(t).String()))(t))
	for addr, want := range map[netip.AddrPort]bool{sockets.AddrPortOf(closed.LocalAddr()): runtime.GOOS != "windows", silentSocket(t): false} {
		_, err := rtc.Transport{AnswerTimeout: 400 * time.Millisecond}.Dial(testContext(t), link.AddressOf(addr))
		if !errors.Is(err, link.ErrUnreachable) || errors.Is(err, link.ErrRefused) != want {
			t.Errorf("Dial: %v, want ErrUnreachable, and ErrRefused to be %v", err, want)
		}
	}
}
