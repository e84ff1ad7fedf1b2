package lobby_test

import (
	"fmt"
	"strings"
	"testing"

	"twoup/ui/uitest"
	"twoup/ui/widget"
)

const codePattern = `\w{5}-\w{5}-\w{5}`

// openForGroup finishes the form for hosting, for the group that it offers.
func openForGroup(w *uitest.Window) (code string) {
	w.Choose("More options")
	w.Fill("UDP port", "127.0.0.1:0")
	w.Choose("Open the room")
	w.AwaitText("Your room")
	return w.Matching(codePattern)
}

func TestAGroupMeetsAgainNextWeekWithNoMessage(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		ann, bo := player(t, "Ann", device), player(t, "Bo", device)
		ann.Choose("Host a game")
		code := openForGroup(ann)
		if ann.Focused().Label != "Copy the code" {
			t.Errorf("the host's focus is on %q", ann.Focused().Label)
		}
		ann.Screenshot(fmt.Sprint("group-1-code-", device))
		bo.Call(strings.ToLower(strings.ReplaceAll(code, "-", "")))
		ann.AwaitText("Bo joined")
		if ann.Focused().Label != "Start" {
			t.Errorf("once a friend is in, the host's focus is on %q", ann.Focused().Label)
		}
		ann.StartMatch(bo)
		bo.Close()
		ann.Close()

		ann, bo = uitest.Headless(t, ann.Options), uitest.Headless(t, bo.Options)
		ann.Choose("Join a game")
		ann.AwaitText("Not open")
		bo.Choose("Host a game")
		bo.AwaitText("Ann's group")
		bo.Screenshot(fmt.Sprint("group-2-form-", device))
		if again := openForGroup(bo); again != code {
			t.Errorf("the code was %s, and is now %s", code, again)
		}
		ann.AwaitText(" · Bo")
		ann.Screenshot(fmt.Sprint("group-3-list-", device))
		ann.Choose("Ann's group")
		bo.StartMatch(ann)
	})
}

func TestOnePressReopensTheRoomAndTheOthersFollow(t *testing.T) {
	ann, bo, cy := player(t, "Ann", widget.Keyboard), player(t, "Bo", widget.Gamepad), player(t, "Cy", widget.Keyboard)
	ann.Choose("Host a game", "Seats")
	code := openForGroup(ann)
	bo.Call(code)
	cy.Call("tonight: " + code + ".")
	ann.StartMatch(bo, cy)
	ann.Close()
	cy.AwaitText("Reopen the room")
	cy.Screenshot("group-4-lost")
	bo.Choose("Reopen the room")
	cy.AwaitText("Bo's room")
	cy.Reach("Continue")
	bo.StartMatch(cy)
}

func TestTwoWhoBothHostEndUpInOneRoom(t *testing.T) {
	ann, bo := player(t, "Ann", widget.Keyboard), player(t, "Bo", widget.Keyboard)
	ann.Choose("Host a game")
	bo.Call(openForGroup(ann))
	bo.AwaitText("Ann's room")
	bo.Back()
	bo.Choose("Leave", "Host a game")
	openForGroup(bo)
	bo.AwaitText("Ann's room")
}

func TestARemovedMemberIsToldSoAndTheCodeChanges(t *testing.T) {
	ann, bo := player(t, "Ann", widget.Keyboard), player(t, "Bo", widget.Keyboard)
	ann.Choose("Host a game")
	code := openForGroup(ann)
	bo.Call(code)
	ann.AwaitText("Bo joined")
	ann.Choose("Invite friends")
	ann.ChooseTab("Code")
	ann.Screenshot("group-5-invite")
	ann.Choose("Members")
	ann.Screenshot("group-6-members")
	ann.Choose("Bo", "Remove")
	if ann.Matching(codePattern) == code {
		t.Error("the code is the same")
	}
	bo.AwaitText("The host removed you")
	bo.Choose("Close", "Join a game", "Ann's group")
	bo.AwaitText("The group no longer uses this code")
}
