package roomscreen_test

import (
	"slices"
	"testing"

	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func TestAPlayersOwnScreenSaysYou(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	host, guest := p.host, p.guest("Bo")
	host.AwaitText("Waiting for Bo to be ready")
	guest.AwaitText("Waiting for you to be ready")
	host.StartMatch(guest)
	guest.Press("p")
	guest.AwaitText("You would like a break")
	fromMenu(host, "Agree to a break")
	guest.AwaitText("On a break")
	fromMenu(guest, "Players")
	guest.AwaitText("On a break. Choose somebody")
}

func TestASpectatorIsToldTheKeysAtTheFirstTurn(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	host, guest := p.host, p.guest("Bo")
	guest.Choose("seat 2", "Move to the spectators")
	host.StartMatch()
	guest.AwaitText("Ask for a turn with 9")
	host.Press("digit9")
	guest.AwaitText("X is A")
}

func TestAStreamedGuestIsToldThatTheCopyIsFound(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	guest := uitest.Headless(t, uitest.Named(t, "Bo", uitest.Options{}))
	p.host.Admit(guest, p.address)
	guest.AwaitText("You · Streamed")
	guest.Shell().Screens.Drop(uitest.Counter(t))
	guest.AwaitText("Found your copy")
}

func TestTheRoomNamesItsGameAsTheLibraryDoes(t *testing.T) {
	p := newParty(t, widget.Keyboard, 0)
	guest := p.guest("Bo")
	p.host.Shell().Screens.Drop(uitest.WriteFile(t, t.TempDir(), "Long_Road,_The_(U)_[!].nes", uitest.CounterROM(2)))
	guest.Await("the title", func() bool {
		return slices.Contains(guest.Texts(), "The Long Road")
	})
	p.host.StartMatch(guest)
	if p.host.AwaitText("opens the menu"); p.host.Shows("input delay") {
		t.Errorf("the match is covered by %q", p.host.Texts())
	}
}
