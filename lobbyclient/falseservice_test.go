package lobbyclient

import (
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"twoup/emu/plaintext"
	"twoup/lobbyclient/service"
)

const (
	challenge = `{"challenge": {"nonce": "AAAAAAAAAAAAAAAAAAAAAA"}}`
	welcome   = `{"welcome": {}}`
)

func falseService(t *testing.T, handle http.HandlerFunc) service.Server {
	t.Helper()
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return service.Server(server.URL)
}

// scripted takes turns with the client. A turn has a message on each line.
func scripted(turns ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		for _, turn := range turns {
			for message := range strings.Lines(turn) {
				_ = socket.Write(r.Context(), websocket.MessageText, []byte(message))
			}
			_, _, _ = socket.Read(r.Context())
		}
		_ = socket.Close(websocket.StatusPolicyViolation, "\x1b[2J")
	}
}

func page(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestFalseServiceGetsAGuestOnlyAClearError(t *testing.T) {
	t.Parallel()
	answer := func(description string) string {
		return `{"answer": {"description": "` + base64.StdEncoding.EncodeToString([]byte(description)) + `"}}`
	}
	// The first address would send pion's URL parser into endless recursion.
	const found = `{"found": {"relay": {"address": "[::1]x", "tls_address": "a b c?transport=", "username": "\u0000"}}}`
	for name, tc := range map[string]struct {
		serve http.HandlerFunc
		want  string
	}{
		"a web site":         {page(http.StatusOK, "<html>"), "not a twoup service"},
		"a proxy's error":    {page(http.StatusBadGateway, ""), "having trouble"},
		"junk":               {scripted("\x00"), "protocol"},
		"a huge message":     {scripted(strings.Repeat("[", 1<<20)), "stopped answering"},
		"a rude goodbye":     {scripted(challenge), "stopped answering"},
		"its own words":      {scripted(`{"refused": "\u001b[2J"}`), "having trouble"},
		"an empty answer":    {scripted(challenge, welcome, found, answer("")), "cannot take a connection"},
		"no path at first":   {scripted(challenge, welcome, found, answer(strings.Repeat("x", 56)), answer("")), "cannot take a connection"},
		"a short answer":     {scripted(challenge, welcome, found, answer("x")), "not valid"},
		"a broken candidate": {scripted(challenge, welcome, found, answer(strings.Repeat("\xFF", 70))), "not valid"},
	} {
		guest := newPlayer(t, Preferences{Server: falseService(t, tc.serve)})
		guest.Transport.SearchTimeout = 200 * time.Millisecond
		err := visit(t, route(t, guest, "0000-0000")).Err
		if err == nil || !strings.Contains(err.Error(), tc.want) || !plaintext.IsLine(err.Error(), 200) {
			t.Errorf("%s: %q, want %q", name, err, tc.want)
		}
	}
}

func TestFalseServiceCannotCloseARoom(t *testing.T) {
	t.Parallel()
	server := falseService(t, scripted(challenge, welcome, `{"announced": "0000-0000"}
		{"from_a_later_version": 1}
		{"offer": {"description": "AA==", "relay": {"address": "[::1]x"}}}`, "]"))
	listener := host(t, newPlayer(t, Preferences{Server: server}), ListenOptions{Address: confined.Address, Online: true})
	await(t, "the junk to show", func() bool { return errors.Is(listener.Status().Online.Err, service.ErrMalformed) })
	check(t, visit(t, route(t, newPlayer(t, Preferences{}), listener.Addr().String())).Err)
}

func TestFalseListingsAreLeftOutOrMadePlain(t *testing.T) {
	t.Parallel()
	const list = `{"rooms": [7, {"code": "x"}, {"code": "0000-0000", "seats": -1},
		{"code": "0000-0001", "seats": 2, "access": "open", "host": "Eve\u001b[2J\n\u202e"}]}`
	for body, rooms := range map[string]int{list: 1, "{}": 0, "<html>": 0, `{"rooms": [` + strings.Repeat(" ", 2<<20) + "]}": 0} {
		browser := newPlayer(t, Preferences{Server: falseService(t, page(http.StatusOK, body))}).BrowseOnline("")
		<-browser.Complete()
		browser.Close()
		found := browser.Found()
		if len(found.Rooms) != rooms || (found.Err == nil) != (rooms > 0) || rooms > 0 && !plaintext.IsLine(found.Rooms[0].Host, 24) {
			t.Errorf("%.40q gave %+v", body, found)
		}
	}
}
