package roomscreen_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twoup/assets"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func TestMain(m *testing.M) { uitest.Main(m) }

// party is a room that plays the Counter, which Ann hosts.
type party struct {
	t       *testing.T
	device  widget.Device
	host    *uitest.Window
	address string
}

// newParty opens the running game to friends, after some presses of A.
func newParty(t *testing.T, device widget.Device, presses int) *party {
	t.Helper()
	host := uitest.Headless(t, uitest.Named(t, "Ann", uitest.Options{Device: device, ROM: uitest.Counter(t)}))
	for host.AwaitCount(0); host.Count() < presses; {
		host.ScoreOwn()
	}
	host.OpenMenu()
	host.Choose("Invite friends")
	return &party{t, device, host, host.OpenRoom()}
}

// friend has the Counter in its library.
func (p *party) friend(name string) *uitest.Window {
	p.t.Helper()
	w := uitest.Headless(p.t, uitest.Named(p.t, name, uitest.Options{Device: p.device}))
	w.Shell().Screens.Drop(filepath.Dir(uitest.Counter(p.t)))
	return w
}

func (p *party) guest(name string) *uitest.Window {
	p.t.Helper()
	guest := p.friend(name)
	p.host.Admit(guest, p.address)
	return guest
}

// awaitSeat waits until a window shows somebody in a seat.
func awaitSeat(w *uitest.Window, seat, name string) {
	w.Await(name+" in "+seat, func() bool {
		return slices.ContainsFunc(w.View().Controls, func(c widget.Control) bool { return c.ID == seat && c.Label == name })
	})
}

func TestTheHostSeatsFriendsWhoFoundNoSeatWithOnePress(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	p.guest("Bo")
	p.guest("Cy").AwaitText("the seats are taken")
	last := p.guest("Di")
	p.host.AwaitText("None is free for Cy and Di")
	p.host.Choose("Play with 4 seats")
	awaitSeat(last, "seat 4", "Di")
	if p.host.AwaitText("Waiting for Bo, Cy and Di to be ready"); p.host.Has("more seats") {
		t.Error("more seats are still offered")
	}
}

func TestSeatsAreMovedSharedAndSwappedWithEveryDevice(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		p := newParty(t, device, 0)
		host, guest := p.host, p.guest("Bo")
		host.Choose("Settings", "Seats")
		host.Back()
		guest.Choose("seat 3", "Add a second player at this computer")
		awaitSeat(host, "seat 3", "Bo")
		guest.Choose("seat 2", "Give up seat 2")
		awaitSeat(host, "seat 2", "Free seat")
		host.Choose("seat 1", "Swap with Bo")
		awaitSeat(guest, "seat 1", "Bo")
		guest.Choose("seat 1", "Move to the spectators")
		host.AwaitText("Watching")
		guest.Fill("Message", "hi")
		host.AwaitText("Bo hi")
	})
}

func TestKickForgetsTheApprovalAndBanKeepsOut(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	guest := p.guest("Bo")
	p.host.Choose("seat 2", "Remove from the room")
	guest.AwaitText("The host removed you")
	guest.Back()
	p.host.Admit(guest, p.address)
	p.host.Choose("seat 2", "Ban from the room")
	guest.AwaitText("banned you")
	guest.Back()
	guest.Call(p.address)
	guest.AwaitText("The host has banned you from this room.")
}

func TestGuestsReadTheSettingsAndMustBeReadyAgain(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	host, guest := p.host, p.guest("Bo")
	guest.Choose("Continue")
	guest.Reach("Not ready")
	for _, change := range [][2]string{{"Input delay", "Delay 0 frames (0 ms)"}, {"Input delay", "Delay 1 frame (17 ms)"}, {"Mode", "lockstep"}, {"Region", "1 frame (20 ms)"}} {
		host.Choose("Settings", change[0])
		guest.AwaitText(change[1])
		host.Reach("Cheats") // which a dialog covers while the game is opened in another region
		host.Back()
		host.AwaitText(change[1])
	}
	host.Choose("Settings", "Cheats")
	host.Fill("Codes", "sxiop")
	host.Fill("Codes", "o") // the five letters were refused, and are still there
	guest.Reach("Ready")
	guest.Choose("Settings")
	guest.AwaitText("SXIOPO")
	for _, setting := range []string{"Input delay", "Mode", "Seats", "Region"} {
		if guest.Has(setting) {
			t.Errorf("a guest can operate %s", setting)
		}
	}
}

func TestTheHostSeesWhoHasEachGameAndAGuestFindsItsCopy(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	host, guest := p.host, p.guest("Bo")
	rom := uitest.WriteFile(t, t.TempDir(), "Sequel.nes", uitest.CounterROM(2))
	host.Shell().Settings.Folders = []string{filepath.Dir(rom)}
	host.Choose("Game")
	host.Matching("Sequel Streamed to Bo")
	host.Matching("Counter Everyone has it")
	host.Matching("SNES Hairpin Everyone has it")
	host.Choose("Sequel")
	host.Matching(`Streamed, \d+ ms lag`)
	guest.Choose("Find my copy")
	guest.AwaitText("Your copy of Sequel")
	guest.Choose("Counter")
	guest.AwaitText("but your ROM is")
	if shown := strings.Join(guest.Texts(), " "); strings.Contains(shown, "SHA") {
		t.Errorf("the guest reads a hash in %q", shown)
	}
	guest.Choose("Find my copy")
	guest.Shell().Screens.Drop(rom)
	guest.Choose("Ready")
	host.AwaitText("Everyone is ready")
}

func TestTheHostIsOfferedToDoWithoutMusicThatAGuestLacks(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	host, guest := p.host, p.guest("Bo")
	folder := t.TempDir()
	uitest.WriteFile(t, folder, "Tunes.msu", nil)
	uitest.WriteFile(t, folder, "Tunes-1.pcm", append([]byte("MSU1"), make([]byte, 404)...))
	host.Shell().Screens.Drop(uitest.WriteFile(t, folder, "Tunes.sfc", assets.SNESGame()))
	guest.AwaitText("You will not hear the MSU-1 music")
	host.AwaitText("Bo will not hear the MSU-1 music")
	host.Choose("Use the game's own music")
	guest.AwaitText("no MSU-1 music")
	host.Choose("Settings", "MSU-1 music")
	guest.AwaitText("You will not hear the MSU-1 music")
}

func TestButtonsShowLiveButTypingDoesNot(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	host, guest := p.host, p.guest("Bo")
	const faceButton = 8 // its width
	lit := func() (buttons int) {
		for _, op := range host.View().Picture.Ops {
			if op.Color == widget.SeatColors[1] && op.Text == "" && op.Rect.W == faceButton {
				buttons++
			}
		}
		return buttons
	}
	guest.Reach("Continue")
	guest.Hold("x", "z")
	host.Await("two buttons to light", func() bool { return lit() == 2 })
	guest.Release()
	host.Await("them to go out", func() bool { return lit() == 0 })

	guest.Reach("Message")
	guest.Hold("x")
	guest.Fill("Message", "hi")
	if host.AwaitText("Bo hi"); lit() != 0 || guest.Shell().Frontend.Input().Ports[0].Buttons() != 0 {
		t.Error("a key that was typed in the chat pressed a button")
	}
}

func TestAGuestsOwnFileIsTakenWhateverMapperItsHeaderNames(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	rom := uitest.CounterROM(0)
	rom[6], rom[7] = rom[6]|0xF0, 0xF0
	path := uitest.WriteFile(t, t.TempDir(), "Counter.nes", rom)
	guest := uitest.Headless(t, uitest.Named(t, "Bo", uitest.Options{Device: widget.Keyboard}))
	p.host.Admit(guest, p.address)
	guest.AwaitText("You do not have this game")
	guest.Choose("Find my copy", "Open a file")
	guest.Fill("Filter, or type a path", path)
	p.host.Matching(`Bo \d+ ms · local`)
}
