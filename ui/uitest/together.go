package uitest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// Named is the options of a player with a name, and a data folder of its own.
func Named(tb testing.TB, name string, options Options) Options {
	tb.Helper()
	options.DataDir = tb.TempDir()
	WriteFile(tb, options.DataDir, "settings.toml", fmt.Appendf(nil, "name = %q", name))
	return options
}

// Matching waits for a text that matches a regular expression, and returns the match.
func (w *Window) Matching(pattern string) (match string) {
	w.t.Helper()
	expression := regexp.MustCompile(pattern)
	w.Await("a text like "+pattern, func() bool {
		match = expression.FindString(strings.Join(w.Texts(), " "))
		return match != ""
	})
	return match
}

// NoGroup has the form for hosting make a room without a code, and show all its options.
func (w *Window) NoGroup() {
	w.t.Helper()
	w.AwaitText("Seats")
	for !w.Has("Who gets in") {
		w.Choose("Group")
	}
}

// OpenRoom finishes the form for hosting, on a port that no other test can
// discover, and returns the room's address.
func (w *Window) OpenRoom() (address string) {
	w.t.Helper()
	w.NoGroup()
	w.Fill("UDP port", "127.0.0.1:0")
	w.Choose("Open the room")
	w.AwaitText("Your room")
	return w.Matching(`127\.0\.0\.1:\d+`)
}

// Call goes from the home screen to asking to enter the room at an address.
func (w *Window) Call(address string) {
	w.t.Helper()
	w.Choose("Join a game")
	w.Fill("Code, address or invite", address)
}

// Admit has a guest call the room at an address, and this window let it in.
func (w *Window) Admit(guest *Window, address string) {
	w.t.Helper()
	guest.Call(address)
	w.Choose("Let in")
	guest.Await("the room", func() bool { return guest.View().Title != "" })
}

// StartMatch has the guests and then this host press what begins a match, and
// waits until all see the game run.
func (w *Window) StartMatch(guests ...*Window) {
	w.t.Helper()
	for _, guest := range guests {
		guest.Choose("ready")
	}
	w.AwaitText("Everyone is ready")
	w.Choose("ready")
	for _, player := range append(guests, w) {
		player.AwaitFrames(4)
	}
}
