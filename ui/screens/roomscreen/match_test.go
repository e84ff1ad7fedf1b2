package roomscreen_test

import (
	"net"
	"net/netip"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"twoup/netplay/netsim"
	"twoup/ui/input"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func newMatch(t *testing.T, device widget.Device, presses int) (p *party, guest *uitest.Window) {
	t.Helper()
	p = newParty(t, device, presses)
	guest = p.guest("Bo")
	p.host.StartMatch(guest)
	return p, guest
}

func fromMenu(w *uitest.Window, controls ...string) {
	w.OpenMenu()
	w.Choose(controls...)
}

func TestAnOfflineGameGoesOnWithFriendsAndSharesStates(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		p, guest := newMatch(t, device, 2)
		host := p.host
		guest.AwaitCount(2)
		fromMenu(host, "Shared states", "State 7")
		guest.AwaitText("saved shared state 7")
		guest.ScoreOwn()
		host.AwaitCount(3)

		fromMenu(host, "Shared states", "State 7")
		guest.AwaitText("State 7: just now")
		host.Choose("Load it for everyone")
		guest.AwaitCount(2)
		host.AwaitCount(2)
		host.AwaitFrames(4)
		fromMenu(host, "Reset", "Reset")
		guest.AwaitText("The host pressed reset.")
		fromMenu(guest, "Chat", "One more?")
		host.AwaitText("Bo: One more?")
	})
}

func TestAnOpenMenuOrChatPressesNothingAndStopsNobody(t *testing.T) {
	p, guest := newMatch(t, widget.Keyboard, 0)
	for _, opener := range []input.Control{"escape", "t"} {
		guest.Press(opener)
		guest.Hold("x")
		p.host.AwaitFrames(30)
		guest.Release()
		guest.Back()
	}
	p.host.AwaitFrames(20)
	if count := p.host.Count(); count != 0 {
		t.Errorf("the game counted %d presses from behind a menu", count)
	}
	guest.ScoreOwn()
}

func TestHotkeysThatWouldLeaveTheOthersBehindAreRefused(t *testing.T) {
	t.Setenv("PATH", "") // without ffmpeg the clip is a GIF, which is quick
	_, guest := newMatch(t, widget.Keyboard, 0)
	for _, key := range []struct {
		keys   []input.Control
		answer string
	}{
		{[]input.Control{"tab"}, "Fast-forward is off"},
		{[]input.Control{"f5"}, "Your own states are off"},
		{[]input.Control{"backspace"}, "Rewind is off"},
		{[]input.Control{"f8"}, "Your own states are off"},
		{[]input.Control{"period"}, "Frame advance is off"},
		{[]input.Control{"control", "r"}, "Only the host can reset"},
		{[]input.Control{"f1"}, "Rollbacks"},
	} {
		guest.Press(key.keys...)
		guest.AwaitText(key.answer)
	}
	guest.Press("f12")
	guest.Await("a screenshot", func() bool {
		files, _ := filepath.Glob(filepath.Join(guest.DataDir, "screenshots", "*.png"))
		return len(files) == 1
	})
	guest.Press("digit0")
	guest.AwaitText("Saved in the clips folder")
	fromMenu(guest, "Room settings", "Cheats")
	guest.AwaitText("Your own cheats are off")
}

func TestABreakNeedsEveryoneAndAnyoneEndsIt(t *testing.T) {
	p, guest := newMatch(t, widget.Keyboard, 0)
	guest.Press("p")
	p.host.AwaitText("Bo would like a break")
	guest.AwaitFrames(20)
	fromMenu(p.host, "Agree to a break")
	guest.AwaitText("On a break")
	guest.Press("p")
	p.host.AwaitFrames(20)
}

func TestTheHostSeatsANewcomerAndChangesTheDelayMidMatch(t *testing.T) {
	p, guest := newMatch(t, widget.Keyboard, 1)
	host, newcomer := p.host, p.friend("Cy")
	newcomer.Call(p.address)
	host.AwaitText("Cy wants to join")
	fromMenu(host, "Let in")
	newcomer.AwaitCount(1)
	host.Choose("Players", "member Cy", "Swap with Bo")
	newcomer.AwaitText("seat 2")
	newcomer.AwaitFrames(60)
	newcomer.ScoreOwn()
	guest.AwaitCount(2)

	host.Back()
	host.Choose("Room settings")
	host.Reach("Input delay")
	host.Press("arrowleft")
	guest.AwaitText("15 frames (250 ms)")
}

// throughProxy routes the next guests through a proxy, and returns a function that makes it drop everything.
func (p *party) throughProxy() (silence func()) {
	proxy, err := netsim.NewProxy(netip.MustParseAddrPort(p.address), netsim.Profile{}, 1)
	if err != nil {
		p.t.Fatal(err)
	}
	p.address = proxy.Addr().String()
	return func() {
		proxy.Close()
		// A closed port would answer with refusals, which is not silence.
		deaf, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(proxy.Addr()))
		if err != nil {
			p.t.Fatal(err)
		}
		p.t.Cleanup(func() { deaf.Close() })
	}
}

func TestAGuestInTheWaitingRoomSeesThatTheHostIsSilentAndCanGiveUp(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	silence := p.throughProxy()
	guest := p.guest("Bo")
	silence()
	guest.Matching(`Waiting for Ann Connecting again`)
	guest.Choose("Stop waiting")
	guest.Await("the room to close", func() bool { return !guest.Has("ready") })
}

func TestASilentPlayerIsNamedAndTheHostCanWaitLonger(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	silence := p.throughProxy()
	host, guest := p.host, p.guest("Bo")
	host.StartMatch(guest)

	silence()
	host.Matching(`Waiting for Bo 1\d s left`)
	guest.Matching(`Waiting for Ann Connecting again`)
	fromMenu(host, "Wait longer")
	host.Matching(`Waiting for Bo (2[1-9]|3\d) s left`)
}

func TestTheHostContinuesAMatchThatAGuestLeft(t *testing.T) {
	p, guest := newMatch(t, widget.Keyboard, 0)
	host := p.host
	guest.ScoreOwn()
	host.AwaitCount(1)
	fromMenu(guest, "Leave the room", "Leave")
	if host.AwaitText("Bo left."); host.Has("ready") {
		t.Error("the waiting room came at once, where a last press of the game would have worked it")
	}
	host.Choose("Continue where it stopped")
	guest.Call(p.address)
	guest.Choose("Continue")
	guest.AwaitFrames(4)
	guest.AwaitCount(1)
}

func TestAGuestHostsTheRunAfterTheHostHasGone(t *testing.T) {
	p, guest := newMatch(t, widget.Keyboard, 3)
	p.host.Close()
	guest.Choose("Host it from here")
	next := &party{t, widget.Keyboard, guest, guest.OpenRoom()}
	friend := next.guest("Cy")
	guest.StartMatch(friend)
	friend.AwaitCount(3)
}

func TestTheHostIsOfferedToSeatALatecomer(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	guest, late := p.guest("Bo"), p.friend("Cy")
	p.host.Choose("Settings", "Seats")
	p.host.Back()
	guest.Await("a third seat", func() bool { return guest.Has("seat 3") })
	p.host.StartMatch(guest)
	late.Call(p.address)
	p.host.AwaitText("Cy wants to join")
	fromMenu(p.host, "Let in")
	p.host.Back()
	late.AwaitFrames(20)
	fromMenu(p.host, "Give seat 3")
	late.AwaitText("Your turn, in seat 3.")
}

func TestOneKeyAsksForATurnAndPassesThePad(t *testing.T) {
	p, guest := newMatch(t, widget.Keyboard, 0)
	watcher := p.friend("Cy")
	watcher.Call(p.address)
	p.host.AwaitText("Cy wants to join")
	fromMenu(p.host, "Let in")
	p.host.Back()
	watcher.AwaitFrames(20)
	watcher.Press("digit9")
	watcher.AwaitText("Next: you")
	guest.AwaitText("Next: Cy. Pass the pad with 9.")
	guest.Await("all but a small sign to leave the picture", func() bool {
		guest.Skip(time.Second)
		return slices.Equal(guest.Texts(), []string{"1"})
	})
	guest.Press("digit9")
	watcher.AwaitText("Your turn, in seat 2.")
	watcher.AwaitFrames(20)
	watcher.ScoreOwn()
	guest.AwaitCount(1)

	guest.Close()
	guest = uitest.Headless(t, guest.Options)
	guest.Choose("Replays")
	guest.AwaitText("Ann, Bo, Cy")
}

func TestAFriendWithoutTheGamePlaysByStreamUntilTheirCopyTurnsUp(t *testing.T) {
	p := newParty(t, widget.Keyboard, 2)
	guest := uitest.Headless(t, uitest.Named(t, "Bo", uitest.Options{Device: widget.Keyboard}))
	p.host.Admit(guest, p.address)
	guest.AwaitText("You do not have this game. You can still play")
	p.host.StartMatch(guest)
	guest.AwaitCount(2)
	guest.ScoreOwn()
	p.host.AwaitCount(3)

	guest.Shell().Screens.Drop(uitest.Counter(t))
	fromMenu(p.host, "Players")
	p.host.Matching(`Bo \d+ ms · local`)
	guest.AwaitFrames(90)
	guest.ScoreOwn()
	guest.AwaitCount(4)
}

func TestAStreamedGuestIsToldThatTheHostSavesClips(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	guest := p.guest("Bo")
	p.host.Shell().Screens.Drop(uitest.WriteFile(t, t.TempDir(), "Sequel.nes", uitest.CounterROM(2)))
	p.host.Matching(`Streamed, \d+ ms lag`)
	p.host.StartMatch(guest)
	guest.Press("digit0")
	guest.AwaitText("ask the host to save the clip")
}

func TestOneKeyOpensTheChatInTheWaitingRoomAndInAMatch(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	guest := p.guest("Bo")
	guest.Press("f3")
	guest.Choose("Ready")
	p.host.StartMatch(guest)
	guest.Press("f3")
	guest.Choose("Good game!")
	p.host.AwaitText("Bo: Good game!")
}
