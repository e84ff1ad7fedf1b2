package lobby_test

import (
	"fmt"
	"image"
	"net/netip"
	"os"
	"strings"
	"testing"

	"twoup/netplay/netsim"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

// tour has one window under inspection, and friends with awkward names.
type tour struct {
	*uitest.Window
	t       *testing.T
	service string
}

// TestEveryScreenFits visits the screens of playing together, as a host and as a
// guest. The harness checks every text, and keeps pictures if asked to.
func TestEveryScreenFits(t *testing.T) {
	sizes, open := map[image.Point]widget.Device{{640, 480}: widget.Keyboard}, uitest.Headless
	if os.Getenv(uitest.ScreenshotsEnv) != "" {
		sizes[image.Pt(1280, 800)], sizes[image.Pt(3840, 2160)], open = widget.Gamepad, widget.Keyboard, uitest.Real
	}
	for size, device := range sizes {
		for role, visit := range map[string]func(tour){"host": tour.asHost, "guest": tour.asGuest} {
			t.Run(fmt.Sprint(size.X, "-", role), func(t *testing.T) {
				service := startService(t)
				window := open(t, uitest.Named(t, "Ann", uitest.Options{Size: size, Device: device}))
				prefer(t, window, "server = %q\nstun = [%q]", service, startSTUN(t))
				visit(tour{window, t, service})
			})
		}
	}
}

func (w tour) shot(name string) { w.Screenshot(fmt.Sprintf("%d-together-%s", w.Size.X, name)) }

// peek opens a screen, and leaves it again.
func (w tour) peek(name string, controls ...string) {
	w.Choose(controls...)
	w.shot(name)
	w.Back()
}

func (w tour) asHost() {
	w.Choose("Host a game", "Seats", "Seats")
	w.shot("01-host")
	w.Choose("Network")
	w.shot("02-network")
	w.Choose("Check my connection")
	w.AwaitText("Public address")
	w.shot("03-check")
	w.Back()
	w.Back()
	w.OpenRoom() // the address that this finds in the header may be the service's
	w.AwaitText("code ")
	w.shot("04-alone")
	w.Choose("Invite friends")
	w.shot("05-invite")
	w.Choose("Copy an invite")
	w.AwaitText("twoup-invite-")
	w.shot("06-invite-made")
	w.ChooseTab("Address")
	w.shot("07-Address")
	_, address, _ := strings.Cut(w.Matching(`addresses 127\.0\.0\.1:\d+`), " ")
	w.ChooseTab("Service")
	w.shot("07-Service")
	w.Back()

	wide, second := player(w.t, strings.Repeat("W", 24), widget.Keyboard), player(w.t, "Приключения ёжика", widget.Keyboard)
	cable := must(netsim.NewProxy(netip.MustParseAddrPort(address), netsim.Profile{}, 1))
	wide.Call(cable.Addr().String())
	w.AwaitText("wants to join")
	w.shot("08-request")
	w.Choose("Let in")
	w.AwaitText("joined")
	w.Admit(second, address)
	second.Choose("seat 3", "Move to the spectators")
	wide.Fill("Message", "shall we race? "+strings.Repeat("ha", 20))
	wide.Choose("Ready")
	wide.Hold("x", "z")
	w.AwaitText("Everyone is ready")
	w.shot("09-waiting")
	wide.Release()
	w.peek("10-member", "seat 2")
	w.peek("11-settings", "Settings")
	w.peek("12-picker", "Game")

	w.AwaitText("Everyone is ready")
	w.Choose("Start")
	w.AwaitFrames(60)
	w.OpenMenu()
	w.shot("13-menu")
	w.peek("14-players", "Players")
	w.Choose("Shared states", "State 2")
	w.AwaitText("saved shared state 2")
	w.OpenMenu()
	w.peek("15-states", "Shared states")
	w.Choose("Show the network")
	wide.Press("p")
	w.AwaitText("would like a break")
	w.shot("16-overlay")
	w.OpenMenu()
	w.peek("17-chat", "Chat")
	w.OpenMenu()
	w.Choose("Agree to a break")
	w.AwaitText("On a break")
	w.shot("17-break")
	wide.AwaitText("On a break")
	wide.Press("p")
	w.AwaitFrames(4)

	cable.Close()
	w.AwaitText("s left")
	w.shot("17-silence")
	w.OpenMenu()
	w.shot("17-silence-menu")
	w.Choose("Wait longer", "Players", "seat 2", "Remove from the room")
	w.AwaitText("Continue where it stopped")
	w.shot("18-ended")
}

func (w tour) asGuest() {
	name := uniqueName()
	host := uitest.Headless(w.t, uitest.Named(w.t, name, uitest.Options{}))
	prefer(w.t, host, "server = %q", w.service)
	host.Choose("Host a game")
	host.NoGroup()
	host.Choose("On the service")
	host.Fill("UDP port", ":0")
	host.Choose("Open the room")

	w.Choose("Join a game")
	w.AwaitText(name)
	w.AwaitText("On 127.0.0.1")
	w.shot("20-join")
	w.Fill(targetField, "0000-0000")
	w.AwaitText("Waiting for the room to open")
	w.shot("22-early")
	w.Back()
	w.Press("control", "a")
	w.Press("backspace")
	w.Choose(name)
	w.AwaitText("let you in")
	w.shot("22-join-request")
	host.Choose("Let in")
	host.StartMatch(w.Window)
	host.OpenMenu()
	host.Choose("Shared states", "State 1")
	host.AwaitText("saved shared state 1")
	host.OpenMenu()
	host.Choose("Shared states")
	w.AwaitText("The host is choosing")
	w.shot("23-mirror")
	host.Close()
	w.AwaitText("Host it from here")
	w.shot("24-host-gone")
	w.Back()

	other := player(w.t, "Cy", widget.Keyboard)
	other.Choose("Host a game")
	other.Reach("Game")
	other.Shell().Screens.Drop(uitest.Counter(w.t))
	other.AwaitText("Counter")
	other.Admit(w.Window, other.OpenRoom())
	w.AwaitText("Find my copy")
	w.shot("25-no-game")
	w.peek("26-guest-settings", "Settings")
	w.Back()
	w.Choose("Leave", "Join a game")
	w.shot("27-past")
	w.Reach(targetField)
	w.Type(unanswerable(w.t, other))
	w.Choose("Join")
	w.shot("28-calling")
	w.AwaitText("twoup-reply-")
	w.shot("29-reply")
}
