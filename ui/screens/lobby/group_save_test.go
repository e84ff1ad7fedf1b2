package lobby_test

import (
	"slices"
	"testing"

	"twoup/ui/uitest"
	"twoup/ui/widget"
)

// scoreAndPart plays the Counter from one count to another, and starts both programs again.
func scoreAndPart(t *testing.T, from, to int, host, guest **uitest.Window) {
	t.Helper()
	(*host).StartMatch(*guest)
	(*guest).AwaitCount(from)
	for range to - from {
		(*host).ScoreOwn()
	}
	(*guest).AwaitCount(to)
	(*guest).AwaitFrames(30) // for the press to be confirmed
	for _, w := range []**uitest.Window{guest, host} {
		(*w).Close()
		*w = uitest.Headless(t, (*w).Options)
	}
}

// counterOwner has played the Counter, and is on the home screen.
func counterOwner(t *testing.T, name string) *uitest.Window {
	t.Helper()
	w := uitest.Headless(t, uitest.Named(t, name, uitest.Options{Device: widget.Keyboard, ROM: uitest.Counter(t)}))
	w.AwaitCount(0)
	w.Close()
	w.ROM = ""
	return uitest.Headless(t, w.Options)
}

func TestTheGroupsSaveFollowsTheGroupFromHostToHost(t *testing.T) {
	ann, bo, cy := counterOwner(t, "Ann"), counterOwner(t, "Bo"), counterOwner(t, "Cy")
	ann.Choose("Host a game")
	code := openForGroup(ann)
	ann.Screenshot("save-0-alone")
	bo.Call(code)
	ann.AwaitText("Starts from your own save")
	bo.AwaitText("Starts from the host's own save")
	scoreAndPart(t, 0, 1, &ann, &bo)

	// Ann is absent, and the others begin a new game.
	bo.Choose("Host a game")
	openForGroup(bo)
	cy.Call(code)
	cy.AwaitText("by Ann and Bo")
	cy.Screenshot("save-1-guest")
	bo.Screenshot("save-2-host")
	bo.Choose("start")
	bo.Screenshot("save-3-choices")
	bo.Choose("A new game")
	cy.AwaitText("Starts from a new game")
	scoreAndPart(t, 0, 2, &bo, &cy) // with the same score, the two saves might be the same

	cy.Choose("Host a game")
	openForGroup(cy)
	ann.Call(code)
	ann.AwaitText("Starts from a save that the host chooses")
	cy.AwaitText("Waiting for you to choose a save")
	cy.Screenshot("save-4-diverged")
	cy.Choose("Choose a save")
	cy.Screenshot("save-5-diverged-choices")
	cy.Choose("The group's save, kept by Ann")
	ann.AwaitText("by Ann and Bo")
	scoreAndPart(t, 1, 3, &cy, &ann)

	cy.Close()
	cy.ROM = uitest.Counter(t)
	cy = uitest.Headless(t, cy.Options)
	cy.AwaitCount(0)
	cy.OpenMenu()
	cy.Choose("Save history")
	cy.AwaitText("Set aside when the group played on")
	cy.AwaitText("by Bo and Cy")
	cy.Screenshot("save-6-history")
}

func TestAnotherHostsRoomHasTheSeatsOfTheGroupsSave(t *testing.T) {
	ann, bo := counterOwner(t, "Ann"), counterOwner(t, "Bo")
	ann.Choose("Host a game", "Seats")
	code := openForGroup(ann)
	bo.Call(code)
	ann.AwaitText("Waiting for Bo")
	scoreAndPart(t, 0, 1, &ann, &bo)

	bo.Choose("Host a game")
	bo.Await("three seats", func() bool { return slices.Contains(bo.Texts(), "3") })
	openForGroup(bo)
	ann.Call(code)
	if ann.AwaitText("You are in seat 1, as last time"); !ann.Has("seat 3") {
		t.Error("the room has only two seats")
	}
}
