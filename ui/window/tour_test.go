package window_test

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"twoup/ui/uitest"
	"twoup/ui/widget"
)

// awkwardNames are titles that a careless layout would clip or garble.
var awkwardNames = []string{
	"The Extraordinarily Long Adventures of a Title That Never Ends - Special Championship Edition (Europe) (Rev 3) [!]",
	"ドラゴンの塔 ～失われた王国の伝説～", "Приключения ёжика", "مغامرات الصحراء الكبرى", "별빛 기사단", "星际旅行者", "การผจญภัย",
	strings.Repeat("W", 90),
}

// TestEveryScreenFits visits the screens of playing alone, with awkward names,
// in the smallest window and a handheld's. The harness checks every text.
func TestEveryScreenFits(t *testing.T) {
	sizes := map[image.Point]widget.Device{{640, 480}: widget.Keyboard, {1280, 800}: widget.Gamepad}
	if os.Getenv(uitest.ScreenshotsEnv) != "" {
		sizes[image.Pt(3840, 2160)] = widget.Mouse // too slow to draw in software on every run
	}
	roms := t.TempDir()
	for i, name := range awkwardNames {
		uitest.WriteFile(t, roms, name+".nes", uitest.CounterROM(i))
	}
	for size, device := range sizes {
		t.Run(fmt.Sprint(size.X), func(t *testing.T) {
			data := t.TempDir()
			uitest.WriteFile(t, data, "settings.toml", fmt.Appendf(nil, "last_folder = %q", roms))
			w := uitest.Real(t, uitest.Options{Size: size, Device: device, DataDir: data})
			shot := func(name string) { w.Screenshot(fmt.Sprintf("%d-%s", size.X, name)) }
			tourGames(w, shot)
			tourSettings(w, shot)
		})
	}
}

func tourGames(w *uitest.Window, shot func(string)) {
	w.Await("the built-in game's picture", func() bool { return w.View().Images > 1 })
	shot("01-first-start")
	w.Choose("Open a ROM")
	w.AwaitText("Приключения")
	shot("02-browser")
	w.Back()
	w.Choose("Library", "Add a folder", "Use this folder")
	w.AwaitText("Приключения")
	w.Choose("Folders")
	shot("03-folders")
	w.Back()
	for _, name := range awkwardNames[1:4] {
		w.Type(string([]rune(name)[:3]))
		w.Choose(name)
		w.AwaitFrames(4)
		w.OpenMenu()
		w.Choose("Close the game", "Library")
	}
	w.Back() // this clears the search
	shot("04-library")
	w.Reach("Hairpin")
	if w.Device == widget.Gamepad {
		w.PressPad("north")
	} else {
		w.Press("f3")
	}
	shot("04-details")
	w.Choose("Add to favourites", "Sort and view")
	shot("04-sort-and-view")
	w.Choose("View", "Done")
	shot("04-list")
	w.Choose("Hairpin")
	w.AwaitFrames(100)
	shot("05-game")
	w.OpenMenu()
	shot("06-menu")
	w.Choose("Save state", "Slot 2")
	w.AwaitText("Slot 2 saved")
	w.OpenMenu()
	w.Choose("Load state")
	w.AwaitText("just now")
	shot("07-states")
	w.Back()
	w.Choose("Cheats", "Add a cheat")
	w.Fill("Codes", "sxiop")
	w.Choose("Keep")
	shot("08-bad-cheat")
	w.Fill("Codes", "o")
	w.Choose("Keep")
	shot("09-cheats")
	w.Back()
	w.Choose("This game")
	shot("10-this-game")
	w.Back()
	w.Choose("Close the game")
	w.Await("the last game's picture", func() bool { return w.View().Images > 1 })
	shot("11-home")
}

func tourSettings(w *uitest.Window, shot func(string)) {
	w.Choose("Settings")
	for _, tab := range []string{"Picture", "Sound", "Play", "General", "Controls"} {
		w.ChooseTab(tab)
		shot("12-" + tab)
	}
	w.Choose("Hotkeys")
	shot("13-hotkeys")
	w.Back()
	w.Choose("Player 1")
	shot("14-player")
	w.Choose("All keys")
	shot("15-press")
}
