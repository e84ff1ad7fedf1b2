package screens_test

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu/emutest"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

// inFolder starts a window whose file browser opens in a folder.
func inFolder(t *testing.T, device widget.Device, folder string) *uitest.Window {
	t.Helper()
	data := t.TempDir()
	uitest.WriteFile(t, data, "settings.toml", fmt.Appendf(nil, "last_folder = %q", folder))
	return uitest.Headless(t, uitest.Options{Device: device, DataDir: data})
}

func TestTheLibraryIsFilledSearchedAndPlayedFrom(t *testing.T) {
	roms := t.TempDir()
	for i := range 300 {
		uitest.WriteFile(t, roms, fmt.Sprintf("set/Game %03d.nes", i), uitest.CounterROM(i))
	}
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		w := inFolder(t, device, roms)
		w.Choose("Library", "Add a folder", "set", "Use this folder")
		w.AwaitText("Game 000")
		w.Fill("Search", "nes 271")
		w.AwaitText("1 game")
		w.Choose("Game 271")
		if w.AwaitCount(0); w.View().Title != "Game 271" {
			t.Errorf("the title is %q", w.View().Title)
		}
	})
}

func TestTheLastGameContinuesAndOthersCanBeForgotten(t *testing.T) {
	roms := t.TempDir()
	w := inFolder(t, widget.Keyboard, roms)
	for i, name := range []string{"Older", "Newer"} {
		w.Shell().Screens.Drop(uitest.WriteFile(t, roms, name+".bin", uitest.CounterROM(i)))
		w.Await(name, func() bool { return w.View().Title == name })
		w.ScoreOwn()
	}
	w.ScoreOwn()
	w.Close()

	w = uitest.Headless(t, w.Options)
	w.Reach("Older")
	if w.Press("delete"); w.Has("Older") {
		t.Error("the game is still listed")
	}
	w.Choose("Continue")
	w.AwaitCount(2)
}

func TestAnArchiveOfSeveralAsksWhich(t *testing.T) {
	archive := emutest.Zip(map[string][]byte{"one.nes": uitest.CounterROM(0), "roms/two.nes": uitest.CounterROM(1)})
	w := inFolder(t, widget.Gamepad, filepath.Dir(uitest.WriteFile(t, t.TempDir(), "BOTH.ZIP", archive)))
	w.Choose("Open a ROM", "BOTH.ZIP", "two.nes")
	if w.AwaitCount(0); w.View().Title != "two" {
		t.Errorf("the title is %q", w.View().Title)
	}
}

func TestABadFileGetsOneSentenceAndTheRunningGameStays(t *testing.T) {
	folder := t.TempDir()
	w := uitest.Headless(t, uitest.Options{ROM: uitest.Counter(t)})
	w.ScoreOwn()
	for path, want := range map[string]string{
		uitest.WriteFile(t, folder, "empty.nes", nil):             "the file is empty",
		uitest.WriteFile(t, folder, "notes.txt", []byte("hello")): "not an NES or SNES ROM",
		uitest.WriteFile(t, folder, "short.pal", []byte("red")):   "this file has 3",
		filepath.Join(folder, "gone.nes"):                         "gone.nes",
	} {
		w.Shell().Screens.Drop(path)
		w.Await("an alert", func() bool { return w.Has("OK") })
		if !w.Shows(want) {
			t.Errorf("%s: the alert says %q", path, w.Texts())
		}
		w.Choose("OK")
	}
	if w.ScoreOwn(); w.Count() != 2 {
		t.Errorf("the count is %d", w.Count())
	}
}

func TestAROMPlaysWithoutAPatchThatDoesNotFit(t *testing.T) {
	rom := uitest.Counter(t)
	uitest.WriteFile(t, filepath.Dir(rom), "Counter.ips", []byte("PATCH\x00"))
	w := uitest.Headless(t, uitest.Options{})
	w.Shell().Screens.Drop(rom)
	w.Choose("Play without it")
	w.AwaitCount(0)
}

func TestMessagesMakeWayForAPlayerInAMenu(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := uitest.Headless(t, uitest.Options{})
		message := strings.Repeat("A long message. ", 10)
		w.Shell().Toasts.Show(message)
		w.Step()
		for range 30 {
			time.Sleep(100 * time.Millisecond)
			w.Step()
		}
		if !w.Shows("A long message") {
			t.Error("the message went before it could be read")
		}
		if w.Press("arrowleft"); w.Shows("A long message") {
			t.Error("the message still covers the menu")
		}
	})
}

func TestDamagedSettingsAreNamedAtTheStart(t *testing.T) {
	data := t.TempDir()
	uitest.WriteFile(t, data, "settings.toml", []byte("[[["))
	w := uitest.Headless(t, uitest.Options{DataDir: data})
	w.AwaitText("line 1 is ignored")
	w.Choose("OK", "Play")
	w.AwaitFrames(2)
}

func TestTheFirstRowOfGamesIsWholeOnCommonDisplays(t *testing.T) {
	for _, size := range []image.Point{{896, 672}, {1280, 800}, {1920, 1080}, {1920, 1200}, {2560, 1440}} {
		w := uitest.Headless(t, uitest.Options{Size: size})
		w.AwaitText("Add a folder")
		for _, control := range w.View().Controls {
			if control.Visible.H < control.Rect.H-0.5 {
				t.Errorf("in a window of %v, %q is cut off", size, control.Label)
			}
		}
	}
}
