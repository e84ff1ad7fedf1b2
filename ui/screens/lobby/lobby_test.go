package lobby_test

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pion/stun"

	"twoup/lobbyclient/invite"
	"twoup/lobbyserver"
	"twoup/lobbyserver/relay"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func TestMain(m *testing.M) { uitest.Main(m) }

const targetField = "Code, address or invite"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func player(t *testing.T, name string, device widget.Device) *uitest.Window {
	t.Helper()
	return uitest.Headless(t, uitest.Named(t, name, uitest.Options{Device: device}))
}

// uniqueName tells a test's room from those of other tests on this computer.
func uniqueName() string { return "Ann " + rand.Text()[:6] }

func listen(t *testing.T) *net.UDPConn {
	t.Helper()
	socket := must(net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	t.Cleanup(func() { socket.Close() })
	return socket
}

// silence is an address at which nothing ever answers.
func silence(t *testing.T) netip.AddrPort {
	t.Helper()
	return listen(t).LocalAddr().(*net.UDPAddr).AddrPort()
}

func startService(t *testing.T) (address string) {
	t.Helper()
	server := must(lobbyserver.Start(t.Context(), lobbyserver.Config{Listen: "127.0.0.1:0", Relay: relay.Config{Listen: "127.0.0.1:0"}}))
	t.Cleanup(func() { server.Close() })
	return "http://" + server.Addr().String()
}

// startSTUN starts a server that tells whoever asks its address.
func startSTUN(t *testing.T) (address string) {
	t.Helper()
	socket := listen(t)
	go func() {
		for {
			request := stun.Message{Raw: make([]byte, 1500)}
			n, from, err := socket.ReadFromUDP(request.Raw)
			if err != nil {
				return
			}
			if request.Raw = request.Raw[:n]; request.Decode() == nil {
				_, _ = socket.WriteToUDP(stun.MustBuild(&request, stun.BindingSuccess, &stun.XORMappedAddress{IP: from.IP, Port: from.Port}).Raw, from)
			}
		}
	}()
	return socket.LocalAddr().String()
}

func prefer(t *testing.T, w *uitest.Window, preferences string, values ...any) {
	t.Helper()
	uitest.WriteFile(t, w.DataDir, "lobby.toml", fmt.Appendf(nil, preferences, values...))
}

// copied presses a control, and returns the text that it put on the clipboard.
func copied(w *uitest.Window, control string) (text string) {
	_ = uitest.Clipboard.Write("")
	w.Choose(control)
	w.Await("the copy", func() bool {
		text, _ = uitest.Clipboard.Read()
		return text != ""
	})
	return text
}

func TestRealWindowsHostDiscoverJoinPlayRematchAndLeave(t *testing.T) {
	name := uniqueName()
	host := uitest.Real(t, uitest.Named(t, name, uitest.Options{Device: widget.Mouse}))
	guest := uitest.Real(t, uitest.Named(t, "Bo", uitest.Options{Device: widget.Gamepad}))
	host.Choose("Host a game")
	host.NoGroup()
	host.Fill("UDP port", ":0")
	host.Choose("Open the room")
	guest.Choose("Join a game", name)
	guest.AwaitText("Waiting for the host to let you in")
	if guest.Shows("key") {
		t.Errorf("the guest reads a key unasked, in %q", guest.Texts())
	}
	host.Choose("Let in")

	for _, presses := range [][2]string{{"Ready", "Start"}, {"Rematch", "Rematch"}} {
		guest.Choose(presses[0])
		host.Choose(presses[1])
		host.AwaitFrames(30)
		guest.AwaitFrames(30)
		host.OpenMenu()
		host.Choose("End the match", "End the match")
		guest.Reach("Rematch")
		guest.AwaitText("The match is over.")
	}
	guest.Back()
	guest.Choose("Leave")
	host.AwaitText("Bo left.")

	guest.Choose("Join a game", name+"'s room")
	guest.Reach("Ready") // without asking the host again
	host.Close()
	guest.AwaitText("The host closed the room.")
}

func TestEveryDeviceHostsAndJoinsByAddressAndPassword(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		host, guest := player(t, "Ann", device), player(t, "Bo", device)
		host.Choose("Host a game", "More options", "Group", "Who gets in", "Open the room")
		host.AwaitText("Choose a password first")
		host.Fill("Password", "sesame")
		guest.Call(" " + host.OpenRoom())
		guest.AwaitText("This room has a password.")
		guest.Fill("Password", "oats")
		guest.AwaitText("The password is wrong.")
		guest.Fill("Password", "sesame")
		host.StartMatch(guest)
	})
}

func TestAnInviteNeedsNoApprovalAndAlsoOpensFromAFile(t *testing.T) {
	host, pasting, opening := player(t, "Ann", widget.Keyboard), player(t, "Bo", widget.Gamepad), player(t, "Cy", widget.Mouse)
	host.Choose("Host a game", "Seats", "Seats")
	host.OpenRoom()
	host.Choose("Invite friends")
	text := copied(host, "Copy an invite")
	_ = uitest.Clipboard.Write("come and play!\n" + text + " see you")
	pasting.Choose("Join a game", "Paste and join")
	pasting.AwaitText("Ann's room")

	host.Choose("Save as a file")
	opening.Shell().Screens.Drop(filepath.Join(host.DataDir, "twoup-invite.txt"))
	opening.AwaitText("Ann's room")

	// What is on screen can be read out and typed.
	typing := player(t, "Di", widget.Keyboard)
	typing.Choose("Join a game")
	typing.Fill(targetField, host.Matching(`twoup-invite-( [0-9A-Z]{1,5}\b)+`))
	host.AwaitText("Waiting for Bo, Cy and Di to be ready")
}

// unanswerable is a room's invite as it works from behind a router.
func unanswerable(t *testing.T, host *uitest.Window) string {
	t.Helper()
	host.Choose("Invite friends")
	i := must(invite.Parse(copied(host, "Copy an invite")))
	i.Addresses = []netip.AddrPort{silence(t)}
	return i.String()
}

func TestAGuestWhoCannotReachTheHostSendsAReply(t *testing.T) {
	host, guest := player(t, "Ann", widget.Keyboard), player(t, "Bo", widget.Keyboard)
	prefer(t, guest, "stun = [%q]", startSTUN(t))
	host.Choose("Host a game")
	address := host.OpenRoom()
	text := unanswerable(t, host)
	_ = uitest.Clipboard.Write(text)
	host.Choose("Paste the reply")
	host.AwaitText("That is not a friend's reply")
	host.Back()

	guest.Choose("Join a game", "Paste and join")
	guest.AwaitText("twoup-reply-")
	reply, router := must(invite.ParseReply(copied(guest, "Copy the reply"))), listen(t)
	reply.From.Addrs = []netip.AddrPort{netip.MustParseAddrPort(router.LocalAddr().String())}
	_ = uitest.Clipboard.Write(must(invite.Parse(text)).Reply(reply.From).String())
	host.Choose("Paste the reply")
	host.AwaitText("Calling your friend")
	_ = router.SetReadDeadline(time.Now().Add(time.Minute))
	if _, from, err := router.ReadFromUDP(make([]byte, 1500)); err != nil || from.String() != address {
		t.Errorf("the guest's router heard from %v (%v), not from the room at %s", from, err, address)
	}
}

func TestOnlineRoomsAreFoundInTheListOrByCode(t *testing.T) {
	address, name := startService(t), uniqueName()
	host, browsing, told := player(t, name, widget.Keyboard), player(t, "Bo", widget.Keyboard), player(t, "Cy", widget.Keyboard)
	host.Choose("Host a game", "Network", "Online service")
	host.Fill("Service address", strings.TrimPrefix(address, "http://"))
	host.Back()
	host.NoGroup()
	host.Choose("On the service", "Who gets in", "Who gets in")
	host.OpenRoom()
	code := host.Matching(`\w{4}-\w{4}`)

	browsing.Choose("Join a game", "Network", "Online service")
	browsing.Fill("Service address", "ftp://example.org")
	browsing.AwaitText("is not a service's address")
	browsing.Press("control", "a")
	browsing.Fill("Service address", address)
	browsing.Back()
	browsing.Choose(name)
	browsing.AwaitText(name + "'s room")

	told.Call(strings.ToLower(code) + "@" + address)
	told.AwaitText("Watching")
	if file := must(os.ReadFile(filepath.Join(told.DataDir, "lobby.toml"))); !strings.Contains(string(file), "server = '"+address) {
		t.Errorf("the service is not remembered:\n%s", file)
	}
}

func TestAFailureNamesItsStepAndTheWaitCanBeCancelled(t *testing.T) {
	guest, address := player(t, "Bo", widget.Keyboard), silence(t).String()
	guest.Call(address)
	guest.AwaitText("Calling " + address)
	guest.Choose("Cancel")
	guest.Reach(targetField)
	guest.Press("control", "a")
	web := httptest.NewServer(http.NotFoundHandler())
	defer web.Close()
	guest.Fill(targetField, "0000-0000@"+web.URL)
	guest.AwaitText("Connecting to 127.0.0.1 failed")
	guest.AwaitText("is not a twoup service")
	guest.Choose("Close")
	guest.Fill(targetField, "@")
	guest.AwaitText("That leads to no room")
}

func TestAHostWhoseKeyChangedIsFlagged(t *testing.T) {
	host, guest := player(t, "Ann", widget.Keyboard), player(t, "Bo", widget.Keyboard)
	host.Choose("Host a game")
	address := host.OpenRoom()
	host.Admit(guest, address)
	guest.Await("the room to be remembered", func() bool {
		_, err := os.Stat(filepath.Join(guest.DataDir, "lobby.toml"))
		return err == nil
	})
	host.Close()

	stranger := player(t, "Ann", widget.Keyboard)
	stranger.Choose("Host a game")
	stranger.NoGroup()
	stranger.Fill("UDP port", address)
	stranger.Choose("Open the room")
	guest.Choose("Join again")
	guest.AwaitText("This host's key has changed")
	if guest.Focused().Label != "Close" {
		t.Errorf("the focus is on %q, so one careless press would trust a stranger", guest.Focused().Label)
	}
	guest.Choose("Trust the new key")
	stranger.Choose("Turn away")
	guest.AwaitText("The host did not let you in.")
}

func TestNetworkSettingsLastAndTheCheckUsesThem(t *testing.T) {
	w := player(t, "Bo", widget.Keyboard)
	w.Choose("Join a game", "Network", "Relay only", "STUN servers")
	w.Press("control", "a")
	w.Fill("Servers", startSTUN(t))
	w.Close()

	w = uitest.Headless(t, w.Options)
	w.Choose("Join a game", "Network", "Check my connection")
	w.AwaitText("Public address 127.0.0.1")
	if file := must(os.ReadFile(filepath.Join(w.DataDir, "lobby.toml"))); !strings.Contains(string(file), "relay_only = true") {
		t.Errorf("lobby.toml does not have the choice:\n%s", file)
	}
}
