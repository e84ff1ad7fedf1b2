package screens_test

import (
	"fmt"
	"image"
	"testing"

	"twoup/play"
	"twoup/saves"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func awaitSource(window *uitest.Window, want image.Rectangle) {
	window.Await(fmt.Sprint("the picture's part ", want), func() bool { return window.View().Source == want })
}

func TestViewIsChosenWithEveryDeviceAndRememberedForThatGame(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		options := uitest.Options{Device: device, DataDir: t.TempDir(), ROM: "builtin:snes"}
		window := uitest.Headless(t, options)
		awaitSource(window, image.Rect(0, 0, 256, 224))
		window.OpenMenu()
		window.Choose("This game", "View", "Viewport", "Extend sprites", "Own view", "Your part", "Your part")
		wideBottomHalf := image.Rect(0, 112, 342, 224)
		awaitSource(window, wideBottomHalf)
		window.Close()

		again := uitest.Headless(t, options)
		awaitSource(again, wideBottomHalf)
		again.Close()

		options.ROM = "builtin:nes"
		other := uitest.Headless(t, options)
		awaitSource(other, image.Rect(0, 8, 256, 232))
		other.OpenMenu()
		if other.Choose("This game", "View", "Own view", "Own view"); other.Has("Viewport") {
			t.Error("an NES game is offered a viewport")
		}
		awaitSource(other, image.Rect(0, 8, 128, 232))
	})
}

func TestHostSealsTheViewportAndEachPlayerSeesTheirOwnPart(t *testing.T) {
	host, guest := uitest.Headless(t, uitest.Options{ROM: "builtin:snes"}), uitest.Headless(t, uitest.Options{})
	host.AwaitFrames(2)
	host.OpenMenu()
	host.Choose("This game", "View", "Viewport", "Viewport", "Own view")
	host.Back()
	host.Back()
	host.Choose("Invite friends")
	host.Admit(guest, host.OpenRoom())

	guest.Choose("Settings", "View")
	guest.AwaitText("The host chooses it")
	guest.AwaitText("21:9")
	guest.Choose("Own view", "HD Mode 7")
	guest.Back()
	guest.Back()
	host.StartMatch(guest)
	awaitSource(host, image.Rect(0, 0, 448, 112))
	awaitSource(guest, image.Rect(0, 112, 448, 224))
}

func TestTheBuiltInSNESGameExtendsOnlyItsBackdrop(t *testing.T) {
	window := uitest.Headless(t, uitest.Options{ROM: "builtin:snes"})
	window.AwaitFrames(2)
	window.OpenMenu()
	window.Choose("This game", "View", "Viewport")
	awaitSource(window, image.Rect(0, 0, 342, 224))
	if window.View().Picture.Preview.Empty() {
		t.Error("the page does not show the game")
	}
	game, err := play.Load("builtin:snes", play.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	window.Close()
	store, err := saves.Open(window.DataDir)
	if err != nil {
		t.Fatal(err)
	}
	choices, err := play.ChoicesFile(store, game.Info.SHA256).Load()
	if got, _ := choices.ViewFor(game.Info.SHA256).Confined.MarshalText(); err != nil || string(got) != "bg1,bg2,sprites" {
		t.Errorf("the confined layers are %q (%v)", got, err)
	}
}
