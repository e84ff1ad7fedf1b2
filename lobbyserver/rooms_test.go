package lobbyserver_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"twoup/lobbyclient/service"
	"twoup/lobbyserver"
	"twoup/netplay/auth"
)

func TestOfferAndAnswerPass(t *testing.T) {
	withEachStore(t, func(t *testing.T, a, b instance) {
		t.Helper()
		check(t, call(t.Context(), b.connect(), a.host()))
		if offers, rooms := b.metric("twoup_offers_total"), a.metric("twoup_rooms"); offers != 1 || rooms != 1 {
			t.Errorf("the metrics have %v offers and %v rooms", offers, rooms)
		}
	})
}

func TestListFollowsPublicRooms(t *testing.T) {
	withEachStore(t, func(t *testing.T, a, b instance) {
		t.Helper()
		account := newAccount()
		host, public, hidden := a.connectAs(account, newAddress()), announcement("Hair\x1bpin"), announcement("Hairpin")
		public.Listing.Key, hidden.Public = auth.Key{1}, false
		code, hiddenCode := a.open(host, public), a.open(a.connect(), hidden)
		a.open(a.connect(), announcement("Other"))

		public.Listing.Players = 2
		a.open(host, public)
		rooms, _, err := service.List(t.Context(), b.url, "NES hair")
		check(t, err)
		if len(rooms) != 1 || rooms[0].Code != code || rooms[0].Players != 2 || rooms[0].Key != auth.KeyOf(account.Key) {
			t.Errorf("found %+v, want the one room, updated, under its host's real key", rooms)
		}
		if rooms, _, _ = service.List(t.Context(), b.url, ""); len(rooms) != 2 || rooms[0].Game != "Other" {
			t.Errorf("found %+v, want two rooms, with the full one last", rooms)
		}
		_, err = b.connect().Find(t.Context(), hiddenCode)
		check(t, err)

		host.Close()
		await(t, "the room to go", func() bool { return !b.lists(code) })
		if _, err := b.connect().Find(t.Context(), code); !errors.Is(err, service.NoSuchRoom) {
			t.Errorf("finding a closed room: %v", err)
		}
	})
}

func TestOnlyItsOwnHostTakesACodeOver(t *testing.T) {
	withEachStore(t, func(t *testing.T, a, b instance) {
		t.Helper()
		account, room := newAccount(), announcement("Hairpin")
		stale := a.connectAs(account, newAddress())
		code := a.open(stale, room)
		if b.open(b.connect(), room) == code {
			t.Error("another key got the same code")
		}
		if _, err := b.connectAs(account, newAddress()).Announce(t.Context(), announcement("Twin")); !errors.Is(err, service.CodeTaken) {
			t.Errorf("a second room of the key: %v, want CodeTaken", err)
		}
		if again := b.open(b.connectAs(account, newAddress()), room); again != code {
			t.Errorf("the host came back to %v, not %v", again, code)
		}
		if _, err := stale.Announce(t.Context(), room); !errors.Is(err, service.CodeTaken) {
			t.Errorf("an update from the old connection: %v, want CodeTaken", err)
		}
		before := a.metric("twoup_rooms")
		stale.Close()
		await(t, "the old connection to end", func() bool { return a.metric("twoup_rooms") < before })
		if !a.lists(code) {
			t.Error("the old connection took the room with it")
		}
	})
}

func TestAnOfferFollowsAHostToItsNewConnection(t *testing.T) {
	withEachStore(t, func(t *testing.T, a, b instance) {
		t.Helper()
		account, room := newAccount(), announcement("Hairpin")
		dead, guest := a.connectAs(account, newAddress()), a.connect()
		code, called := a.open(dead, room), make(chan error)
		go func() { called <- call(t.Context(), guest, code) }()
		_, err := dead.Receive(t.Context())
		check(t, err)

		moved := b.connectAs(account, newAddress())
		b.open(moved, room)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		m, err := moved.Receive(ctx)
		check(t, err)
		check(t, moved.Send(ctx, service.Message{Answer: &service.Signal{Guest: m.Offer.Guest, Description: append(m.Offer.Description, '!')}}))
		check(t, <-called)
	})
}

func TestRoomsComeBackAfterRedisRestarts(t *testing.T) {
	t.Parallel()
	redis := startRedis(t)
	a, b := redis.instance(), redis.instance()
	code := a.host()
	redis.stop()
	if status, _ := a.get("/healthz", newAddress()); status != http.StatusServiceUnavailable {
		t.Errorf("health without Redis: %d", status)
	}
	if _, err := b.connect().Find(t.Context(), code); !errors.Is(err, service.Unavailable) {
		t.Errorf("finding without Redis: %v", err)
	}
	redis.start()
	await(t, "the room to be reachable", func() bool { return b.lists(code) && call(t.Context(), b.connect(), code) == nil })
	if status, _ := a.get("/healthz", newAddress()); status != http.StatusOK {
		t.Errorf("health with Redis: %d", status)
	}
}

func TestRedisIsEnteredWithTheURLsPasswordAndDatabase(t *testing.T) {
	t.Parallel()
	redis := startRedis(t, "--requirepass", "secret")
	at := func(password, database string) lobbyserver.Config {
		config := behindProxy()
		config.RedisURL = "unix://:" + password + "@" + redis.socket + "?db=" + database
		return config
	}
	code := start(t, at("secret", "1")).host()
	check(t, call(t.Context(), start(t, at("secret", "1")).connect(), code))
	if _, err := start(t, at("secret", "2")).connect().Find(t.Context(), code); !errors.Is(err, service.NoSuchRoom) {
		t.Errorf("finding the room in another database: %v", err)
	}
	if _, err := lobbyserver.Start(t.Context(), at("mistyped", "1")); err == nil || strings.Contains(err.Error(), "mistyped") {
		t.Errorf("a wrong password gave %v, want an error that does not quote it", err)
	}
}
