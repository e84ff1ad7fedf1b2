package lobbyclient

import (
	"crypto/rand"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/stun"
	"go.uber.org/goleak"

	"twoup/lobbyclient/service"
	"twoup/lobbyserver"
	"twoup/lobbyserver/relay"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/netplay/sockets"
	"twoup/play"
	"twoup/saves"
)

func TestMain(m *testing.M) {
	os.Setenv(sockets.LoopbackOnlyEnv, "1")
	goleak.VerifyTestMain(m)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// newPlayer has a name of its own, by which to tell its room from other tests'.
func newPlayer(t *testing.T, p Preferences) *Client {
	t.Helper()
	store, err := saves.Open(t.TempDir())
	check(t, err)
	c, err := New(store, rand.Text()[:12])
	check(t, err)
	c.Override(p)
	c.timing = timing{
		serviceDelay: 100 * time.Millisecond, replyAfter: 100 * time.Millisecond, noReplyTimeout: time.Minute,
		servicePoll: 100 * time.Millisecond, dhtPoll: 100 * time.Millisecond, dhtIdlePoll: 100 * time.Millisecond, dhtResend: 300 * time.Millisecond,
		groupPoll: 50 * time.Millisecond, callTimeout: time.Minute, secondChoiceDelay: 300 * time.Millisecond,
	}
	return c
}

type hosted struct {
	*Listener
	close func()
}

func host(t *testing.T, c *Client, listen ListenOptions) hosted {
	t.Helper()
	return hostWith(t, c, play.HostOptions{Access: session.Access{Open: true}}, listen)
}

func hostWith(t *testing.T, c *Client, options play.HostOptions, listen ListenOptions) hosted {
	t.Helper()
	options.Settings = room.DefaultSettings()
	game, err := play.Load("builtin:nes", play.LoadOptions{})
	check(t, err)
	opened, listener, err := c.Host(HostOptions{game, options, listen}, nil)
	check(t, err)
	h := hosted{listener, func() { opened.Leave(); <-opened.Done() }}
	t.Cleanup(h.close)
	return h
}

func (h hosted) place(t *testing.T) service.Place {
	t.Helper()
	await(t, "the room to be online", func() bool { return h.Status().Online.State == Ready })
	return h.Status().Online.Value
}

func (h hosted) invite(t *testing.T) Task[string] {
	t.Helper()
	h.MakeInvite()
	await(t, "the invite", func() bool { return h.Status().Invite.State > Working })
	return h.Status().Invite
}

func route(t *testing.T, c *Client, text string) *Route {
	t.Helper()
	r, err := c.Route(text)
	check(t, err)
	return r
}

// visit goes into a room and leaves it, and returns the status from inside or
// from the failure.
func visit(t *testing.T, r *Route) session.Status {
	t.Helper()
	v := r.Join(nil, play.JoinOptions{}, nil)
	check(t, <-v.Remembered())
	status := v.Status()
	v.Leave()
	<-v.Done()
	return status
}

func startService(t *testing.T, listen string) (server service.Server, stop func()) {
	t.Helper()
	s, err := lobbyserver.Start(t.Context(), lobbyserver.Config{Listen: listen, Relay: relay.Config{Listen: "127.0.0.1:0"}})
	check(t, err)
	stop = sync.OnceFunc(func() { s.Close() })
	t.Cleanup(stop)
	return service.Server("http://" + s.Addr().String()), stop
}

// socket is a loopback port that counts what it gets, and answers by answer,
// which may be nil.
func socket(t *testing.T, answer func(data []byte, from netip.AddrPort) []byte) (netip.AddrPort, *atomic.Int32) {
	t.Helper()
	conn, err := sockets.ListenUDP(netip.MustParseAddrPort("127.0.0.1:0"))
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	received := new(atomic.Int32)
	go conn.Serve(func(data, _ []byte, from netip.AddrPort) {
		if received.Add(1); answer != nil {
			_, _ = conn.WriteToUDPAddrPort(answer(data, from), from)
		}
	})
	return conn.Addr(), received
}

func answerSTUN(data []byte, from netip.AddrPort) []byte {
	request := &stun.Message{Raw: data}
	if request.Decode() != nil {
		return nil
	}
	return stun.MustBuild(request, stun.BindingSuccess, &stun.XORMappedAddress{IP: from.Addr().AsSlice(), Port: int(from.Port())}).Raw
}
