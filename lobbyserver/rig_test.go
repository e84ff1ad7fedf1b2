package lobbyserver_test

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"twoup/emu/emutest"
	"twoup/lobbyclient/listing"
	"twoup/lobbyclient/service"
	"twoup/lobbyserver"
	"twoup/netplay/auth"
	"twoup/netplay/sockets"
)

func TestMain(m *testing.M) {
	os.Setenv(sockets.LoopbackOnlyEnv, "1")
	if os.Getenv(asService) != "" {
		serveUntilStdinCloses()
		return
	}
	goleak.VerifyTestMain(m)
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func await(tb testing.TB, what string, condition func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// behindProxy lets tests come from any address, by naming it in a header.
func behindProxy() lobbyserver.Config {
	return lobbyserver.Config{Listen: "127.0.0.1:0", Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}
}

// instance is a running service, as clients see it.
type instance struct {
	tb  testing.TB
	url service.Server
}

func start(t *testing.T, config lobbyserver.Config) instance {
	t.Helper()
	server, err := lobbyserver.Start(t.Context(), config)
	check(t, err)
	t.Cleanup(func() { check(t, server.Close()) })
	return instance{t, service.Server("http://" + server.Addr().String())}
}

var lastAddress atomic.Uint32

// newAddress is a label for X-Forwarded-For, to which nothing is ever sent.
func newAddress() string {
	n := lastAddress.Add(1)
	return fmt.Sprintf("2001:db8:%x:%x::1", n>>16, n&0xFFFF)
}

func newAccount() service.Account {
	_, key, _ := ed25519.GenerateKey(nil)
	return service.Account{Key: key, Name: "Ann"}
}

func (s instance) dial(from string) (*websocket.Conn, error) {
	//nolint:bodyclose // the library closes it
	socket, _, err := websocket.Dial(s.tb.Context(), string(s.url)+service.ConnectPath,
		&websocket.DialOptions{HTTPClient: sockets.HTTPClient(nil), HTTPHeader: http.Header{"X-Forwarded-For": {from}}})
	if err == nil {
		s.tb.Cleanup(func() { _ = socket.CloseNow() })
	}
	return socket, err
}

func (s instance) logIn(account service.Account, from string) (*service.Conn, error) {
	socket, err := s.dial(from)
	if err != nil {
		return nil, err
	}
	return service.LogIn(s.tb.Context(), socket, s.url, account)
}

func (s instance) connectAs(account service.Account, from string) *service.Conn {
	s.tb.Helper()
	conn, err := s.logIn(account, from)
	check(s.tb, err)
	return conn
}

func (s instance) connect() *service.Conn {
	s.tb.Helper()
	return s.connectAs(newAccount(), newAddress())
}

func (s instance) get(path, from string) (status int, body string) {
	s.tb.Helper()
	request, err := http.NewRequestWithContext(s.tb.Context(), http.MethodGet, string(s.url)+path, nil)
	check(s.tb, err)
	if from != "" {
		request.Header.Set("X-Forwarded-For", from)
	}
	response, err := sockets.HTTPClient(nil).Do(request)
	check(s.tb, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(s.tb, err)
	return response.StatusCode, string(text)
}

func (s instance) metric(name string) (value float64) {
	s.tb.Helper()
	_, page := s.get("/metrics", fmt.Sprintf("10.0.0.%d", lastAddress.Add(1)%250))
	_, rest, _ := strings.Cut(page, "\n"+name+" ")
	_, _ = fmt.Sscan(rest, &value) // a counter that is not there is zero
	return value
}

func (s instance) lists(code service.Code) bool {
	s.tb.Helper()
	_, body := s.get(service.RoomsPath, newAddress())
	return strings.Contains(body, code.String())
}

func announcement(game string) service.Announce {
	return service.Announce{Token: auth.NewSecret(), Public: true, Listing: listing.Listing{Host: "Ann", Game: game, System: "nes", Seats: 2, Players: 1, Access: listing.Open}}
}

func (s instance) open(conn *service.Conn, a service.Announce) service.Code {
	s.tb.Helper()
	code, err := conn.Announce(s.tb.Context(), a)
	check(s.tb, err)
	return code
}

// host opens a room that answers each offer with its description and "!".
func (s instance) host() service.Code {
	s.tb.Helper()
	conn := s.connect()
	code, ctx := s.open(conn, announcement("Hairpin")), s.tb.Context()
	go func() {
		for m, err := conn.Receive(ctx); err == nil; m, err = conn.Receive(ctx) {
			if m.Offer != nil && m.Offer.Relay.Password != "" {
				_ = conn.Send(ctx, service.Message{Answer: &service.Signal{Guest: m.Offer.Guest, Description: append(m.Offer.Description, '!')}})
			}
		}
	}()
	return code
}

// call does all of a guest's signalling with a room from host.
func call(ctx context.Context, guest *service.Conn, code service.Code) error {
	if _, err := guest.Find(ctx, code); err != nil {
		return err
	}
	answer, err := guest.Offer(ctx, []byte("hello"))
	if err == nil && string(answer) != "hello!" {
		return fmt.Errorf("the answer is %q", answer)
	}
	return err
}

// redisServer is a real Redis, on a socket file.
type redisServer struct {
	t      *testing.T
	socket string
	flags  []string
	stop   func()
}

func startRedis(t *testing.T, flags ...string) *redisServer {
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil {
		emutest.Missing(t, "redis-server")
	}
	folder, err := os.MkdirTemp("", "") //nolint:usetesting // on macOS, t.TempDir is too long for a socket's path
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(folder) })
	r := &redisServer{t: t, socket: filepath.Join(folder, "s"), flags: flags}
	r.start()
	t.Cleanup(func() { r.stop() })
	return r
}

func (r *redisServer) start() {
	process := exec.Command("redis-server", append([]string{"--port", "0", "--save", "", "--unixsocket", r.socket}, r.flags...)...)
	check(r.t, process.Start())
	r.stop = func() { _, _ = process.Process.Kill(), process.Wait() }
	await(r.t, "Redis", func() bool {
		conn, err := sockets.DialContext(r.t.Context(), "unix", r.socket)
		return err == nil && conn.Close() == nil
	})
}

func (r *redisServer) instance() instance {
	config := behindProxy()
	config.RedisURL = "unix://" + r.socket
	return start(r.t, config)
}

// withEachStore runs a test on one instance alone, and on two that share Redis.
func withEachStore(t *testing.T, test func(t *testing.T, a, b instance)) {
	t.Helper()
	t.Parallel()
	t.Run("memory", func(t *testing.T) {
		alone := start(t, behindProxy())
		test(t, alone, alone)
	})
	t.Run("redis", func(t *testing.T) {
		redis := startRedis(t)
		test(t, redis.instance(), redis.instance())
	})
}
