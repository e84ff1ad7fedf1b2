package lobbyserver_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"twoup/lobbyclient/service"
	"twoup/lobbyserver"
	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

func TestBadClientsAreDroppedAndOthersGoOn(t *testing.T) {
	t.Parallel()
	s := start(t, behindProxy())
	code := s.host()
	impossible := announcement("Hairpin")
	impossible.Listing.Seats = 99
	find := (&service.Message{Find: &code}).Encode()
	cases := []struct {
		cause    string
		loggedIn bool
		message  []byte
		repeats  int
	}{
		{"malformed", false, []byte("{"), 1},
		{"malformed", false, find, 1},
		{"malformed", true, []byte(`{"find": 7}`), 1},
		{"malformed", true, []byte(`{"offer": {}}`), 1},
		{"malformed", true, []byte(`{"answer": {"guest": "x"}}`), 1},
		{"malformed", true, (&service.Message{Announce: &impossible}).Encode(), 1},
		{"oversized", true, bytes.Repeat([]byte(" "), service.MaxMessage+2), 1},
		{"flooding", true, find, 100_000},
		{"slow", false, nil, 0},
	}
	drops := map[string]float64{}
	var misbehaving sync.WaitGroup
	for _, tc := range cases {
		drops[tc.cause]++
		socket, err := s.dial(newAddress())
		check(t, err)
		if tc.loggedIn {
			_, err = service.LogIn(t.Context(), socket, s.url, newAccount())
			check(t, err)
		}
		misbehaving.Go(func() {
			for i := 0; i < tc.repeats && socket.Write(t.Context(), websocket.MessageText, tc.message) == nil; {
				i++
			}
		})
		misbehaving.Go(func() {
			for err := error(nil); err == nil; {
				_, _, err = socket.Read(t.Context())
			}
		})
	}
	check(t, call(t.Context(), s.connect(), code))
	misbehaving.Wait()
	for cause, want := range drops {
		await(t, cause+" drops", func() bool { return s.metric(`twoup_drops_total{cause="`+cause+`"}`) == want })
	}
	check(t, call(t.Context(), s.connect(), code))
}

func TestHalfARequestIsHungUpOn(t *testing.T) {
	t.Parallel()
	conn, err := sockets.DialContext(t.Context(), "tcp", strings.TrimPrefix(string(start(t, behindProxy()).url), "http://"))
	check(t, err)
	defer conn.Close()
	fmt.Fprint(conn, "GET /v1/connect HTTP/1.1\r\nHost: x\r\n")
	if reply, _ := io.ReadAll(conn); bytes.Contains(reply, []byte("101")) {
		t.Errorf("the reply is %q", reply)
	}
}

func TestLoginMustBeSignedByItsKeyForThisService(t *testing.T) {
	t.Parallel()
	s := start(t, behindProxy())
	s.connect()

	forged := newAccount()
	copy(forged.Key[ed25519.SeedSize:], newAccount().Key[ed25519.SeedSize:])
	if _, err := s.logIn(forged, newAddress()); !errors.Is(err, service.BadLogin) {
		t.Errorf("logging in as another: %v", err)
	}
	socket, err := s.dial(newAddress())
	check(t, err)
	if _, err := service.LogIn(t.Context(), socket, "https://another.example", newAccount()); !errors.Is(err, service.BadLogin) {
		t.Errorf("a login passed on by another service: %v", err)
	}

	config := behindProxy()
	config.Names = []string{"another.example"}
	socket, err = start(t, config).dial(newAddress())
	check(t, err)
	_, err = service.LogIn(t.Context(), socket, "https://another.example", newAccount())
	check(t, err)
}

func TestWaitingForOneRoomIsNotGuessing(t *testing.T) {
	t.Parallel()
	guest := start(t, behindProxy()).connect()
	for range 50 {
		if _, err := guest.Find(t.Context(), service.Code{1}); !errors.Is(err, service.NoSuchRoom) {
			t.Fatal(err)
		}
	}
}

func TestDiallingOneRoomAgainIsNotGuessing(t *testing.T) {
	t.Parallel()
	s, account, home := start(t, behindProxy()), newAccount(), newAddress()
	for attempt := range 30 {
		guest := s.connectAs(account, home)
		if _, err := guest.Find(t.Context(), service.Code{1}); !errors.Is(err, service.NoSuchRoom) {
			t.Fatalf("attempt %d: %v", attempt+1, err)
		}
		guest.Close()
	}
	_, err := s.connectAs(newAccount(), home).Find(t.Context(), s.host())
	check(t, err)
}

func TestMetricsAreNotServedThroughAProxyToTheInternet(t *testing.T) {
	t.Parallel()
	trusting, plain := start(t, behindProxy()), start(t, lobbyserver.Config{Listen: "127.0.0.1:0"})
	for _, tc := range []struct {
		service instance
		from    string
		want    int
	}{
		{trusting, "10.0.0.1:4711", http.StatusOK},
		{trusting, "203.0.113.9:4711", http.StatusForbidden},
		{trusting, "[2001:db8::1]:4711", http.StatusForbidden},
		{trusting, "unknown", http.StatusForbidden},
		{plain, "10.0.0.1", http.StatusForbidden},
		{plain, "", http.StatusOK},
	} {
		if status, _ := tc.service.get("/metrics", tc.from); status != tc.want {
			t.Errorf("forwarded for %q: status %d, want %d", tc.from, status, tc.want)
		}
	}
}

// guess tries wrong codes all at once, and counts those that were looked up.
func guess(t *testing.T, connect func() *service.Conn) int {
	t.Helper()
	var answered atomic.Int32
	var guessing sync.WaitGroup
	for i := range 20 {
		conn := connect()
		guessing.Go(func() {
			for j := range 10 {
				if _, err := conn.Find(t.Context(), service.Code{byte(i), byte(j)}); errors.Is(err, service.NoSuchRoom) {
					answered.Add(1)
				}
			}
		})
	}
	guessing.Wait()
	return int(answered.Load())
}

func TestCodesCannotBeGuessedAtSpeed(t *testing.T) {
	t.Parallel()
	s, direct := start(t, behindProxy()), start(t, lobbyserver.Config{Listen: "127.0.0.1:0"})
	code, account, address := s.host(), newAccount(), newAddress()
	for name, connect := range map[string]func() *service.Conn{
		"one address":           func() *service.Conn { return s.connectAs(newAccount(), address) },
		"one key":               func() *service.Conn { return s.connectAs(account, newAddress()) },
		"a forged earlier hop":  func() *service.Conn { return s.connectAs(newAccount(), newAddress()+", 192.0.2.1") },
		"a header and no proxy": direct.connect,
	} {
		if answered := guess(t, connect); answered < 20 || answered > 30 {
			t.Errorf("%s: %d of 200 guesses were answered, want about 20", name, answered)
		}
	}
	friend := s.connect()
	for range 50 {
		_, err := friend.Find(t.Context(), code) // right codes are free
		check(t, err)
	}
}

func TestFloodOfOffersDoesNotCostAHostItsRoom(t *testing.T) {
	t.Parallel()
	s := start(t, behindProxy())
	code := s.open(s.connect(), announcement("Hairpin")) // and it reads nothing
	guest := s.connect()
	_, err := guest.Find(t.Context(), code)
	check(t, err)
	for range 60 {
		check(t, guest.Send(t.Context(), service.Message{Offer: &service.Signal{Description: make([]byte, link.MaxDescription)}}))
	}
	if _, err := guest.Receive(t.Context()); !errors.Is(err, service.TooFast) || !s.lists(code) {
		t.Errorf("the guest got %v, and the room is listed: %v", err, s.lists(code))
	}
}

func TestCapsOnClientsRoomsAndRequests(t *testing.T) {
	t.Parallel()
	config := behindProxy()
	config.MaxClients = 80
	s, account, party := start(t, config), newAccount(), newAddress()
	countUntil := func(want error, try func() error) (n int) {
		t.Helper()
		for ; n < 1000; n++ {
			if err := try(); err != nil {
				if want != nil && !errors.Is(err, want) {
					t.Errorf("%v, want %v", err, want)
				}
				break
			}
		}
		return n
	}
	logins := countUntil(service.TooFast, func() error { _, err := s.logIn(account, newAddress()); return err })
	rooms := countUntil(service.TooFast, func() error {
		_, err := s.connectAs(newAccount(), party).Announce(t.Context(), announcement("Hairpin"))
		return err
	})
	countUntil(nil, func() error { _, err := s.logIn(newAccount(), newAddress()); return err })
	if clients := s.metric("twoup_clients"); logins != 32 || rooms != 32 || clients != 80 {
		t.Errorf("%d logins of a key, %d rooms of an address, %v clients", logins, rooms, clients)
	}
	countUntil(service.TooFast, func() error { _, _, err := service.List(t.Context(), s.url, ""); return err })
	if s.metric(`twoup_refusals_total{reason="too_fast"}`) < 3 {
		t.Error("listing was never refused")
	}
	if status, _ := s.get("/metrics", newAddress()); status != http.StatusForbidden {
		t.Errorf("metrics from a public address: %d", status)
	}
}

func TestBanTakesEffectWhileRunning(t *testing.T) {
	t.Parallel()
	config := behindProxy()
	config.BanFile = filepath.Join(t.TempDir(), "bans")
	early, late := newAccount(), newAccount()
	whole, _ := auth.KeyOf(early.Key).MarshalText()
	check(t, os.WriteFile(config.BanFile, fmt.Appendf(nil, "# spam\r\n%s\r\n", whole), 0o600))
	s := start(t, config)
	code := s.open(s.connectAs(late, newAddress()), announcement("Hairpin"))

	check(t, os.WriteFile(config.BanFile, fmt.Appendf(nil, "%s\n %s # rude\n", whole, strings.ToLower(auth.KeyOf(late.Key).String())), 0o600))
	await(t, "the banned host's room to go", func() bool { return !s.lists(code) })
	for _, account := range []service.Account{early, late} {
		if _, err := s.logIn(account, newAddress()); !errors.Is(err, service.Banned) {
			t.Errorf("a banned key logged in: %v", err)
		}
	}
	s.connect()
}

// logLines hands each line of a log to a function.
type logLines func(line string)

func (l logLines) Write(line []byte) (int, error) {
	l(string(line))
	return len(line), nil
}

func TestAFileThatCouldNotBeReadIsTriedAgain(t *testing.T) {
	t.Parallel()
	var complaints atomic.Int32
	config := behindProxy()
	config.BanFile = filepath.Join(t.TempDir(), "bans")
	config.Log = slog.New(slog.NewTextHandler(logLines(func(line string) {
		if strings.Contains(line, "a changed file is ignored") {
			complaints.Add(1)
		}
	}), nil))
	// Like a change of owner or mode, this leaves the file's time and size as they were.
	write := func(text string) {
		next := config.BanFile + ".new"
		check(t, os.WriteFile(next, fmt.Appendf(nil, "%-40s", text), 0o600))
		check(t, os.Chtimes(next, time.Time{}, time.Unix(1e9, 0)))
		check(t, os.Rename(next, config.BanFile))
	}
	check(t, os.WriteFile(config.BanFile, nil, 0o600))
	s, outlaw := start(t, config), newAccount()

	write("unreadable")
	await(t, "the complaint", func() bool { return complaints.Load() > 0 })
	write(auth.KeyOf(outlaw.Key).String())
	await(t, "the ban", func() bool {
		conn, err := s.logIn(outlaw, newAddress())
		if err == nil {
			conn.Close()
		}
		return errors.Is(err, service.Banned)
	})
}

func TestOutsideRelayIsLentWithCoturnCredentials(t *testing.T) {
	t.Parallel()
	config := behindProxy()
	config.OutsideRelay, config.OutsideSecret = link.Relay{Address: "turn.example:3478"}, "shared"
	s := start(t, config)
	found, err := s.connect().Find(t.Context(), s.host())
	check(t, err)
	mac := hmac.New(sha1.New, []byte("shared"))
	mac.Write([]byte(found.Relay.Username))
	if found.Relay.Address != "turn.example:3478" || found.Relay.Password != base64.StdEncoding.EncodeToString(mac.Sum(nil)) {
		t.Errorf("lent %+v", found.Relay)
	}
}

func TestStartNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	junk := filepath.Join(folder, "junk")
	check(t, os.WriteFile(junk, []byte("\nAnn\n"), 0o600))
	for want, config := range map[string]lobbyserver.Config{
		"already in use":         {Listen: strings.TrimPrefix(string(start(t, behindProxy()).url), "http://")},
		"not an address":         {Listen: "7427"},
		"line 2":                 {BanFile: junk},
		"both a certificate":     {CertFile: junk},
		"TLS certificate":        {CertFile: junk, KeyFile: junk},
		"not of the form redis":  {RedisURL: "localhost:6379"},
		"cannot use Redis":       {RedisURL: "unix:///twoup/no/such/socket"},
		"address and its secret": {OutsideSecret: "shared"},
	} {
		if _, err := lobbyserver.Start(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want an error with %q", err, want)
		}
	}
}
