package screens_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"twoup/emu"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/games"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

// withGames starts a window whose library is a folder of these files.
func withGames(t *testing.T, device widget.Device, names ...string) (w *uitest.Window, folder string) {
	t.Helper()
	data, folder := t.TempDir(), filepath.Join(t.TempDir(), "roms")
	for i, name := range names {
		uitest.WriteFile(t, folder, name+".nes", uitest.CounterROM(i))
	}
	uitest.WriteFile(t, data, "settings.toml", fmt.Appendf(nil, "folders = [%q]", folder))
	w = uitest.Headless(t, uitest.Options{Device: device, DataDir: data})
	w.Shell().Library.Wait()
	return w, folder
}

// alphabet is ten games under each of the letters from A to Y.
func alphabet() (names []string) {
	for i := range 250 {
		names = append(names, fmt.Sprintf("%c game %d (USA)", 'A'+i/10, i%10))
	}
	return names
}

func expectFocus(t *testing.T, w *uitest.Window, title string) {
	t.Helper()
	if focused := w.Focused(); focused.Label != title || focused.Visible.H < focused.Rect.H-1 {
		t.Fatalf("the focus is on %+v, want %s in full view", focused, title)
	}
}

func playAndReturn(w *uitest.Window, title string) {
	w.Choose(title)
	w.AwaitCount(0)
	w.OpenMenu()
	w.Choose("Close the game", "Library")
}

func TestAPadJumpsToALetterAndTheLibraryKeepsItsPlace(t *testing.T) {
	w, _ := withGames(t, widget.Gamepad, alphabet()...)
	w.Choose("Library")
	if w.PressPad("west"); w.Has("Z") {
		t.Error("a letter without games can be chosen")
	}
	w.Choose("T")
	expectFocus(t, w, "T game 0")
	playAndReturn(w, "T game 3")
	expectFocus(t, w, "T game 3")

	w.PressPad("west")
	w.Choose("View", "Done")
	expectFocus(t, w, "T game 3")
	w.AwaitText("USA · Played just now")
	w.PressPad("west")
	w.Choose("Sort by", "Done")
	expectFocus(t, w, "T game 3")
	if w.Close(); !uitest.Headless(t, w.Options).Shell().Settings.Library.List {
		t.Error("the list is a grid again at the next start")
	}
}

func TestTheSearchOutlastsAGameAndTypingStartsANewOne(t *testing.T) {
	w, _ := withGames(t, widget.Keyboard, "Apple", "Banana", "Banjo")
	w.Choose("Library")
	w.Type("ban")
	playAndReturn(w, "Banjo")
	if expectFocus(t, w, "Banjo"); w.Has("Apple") {
		t.Error("the search is forgotten")
	}
	w.Type("app")
	w.AwaitText("1 game")
	w.Back()
	w.AwaitText("5 games")
}

func TestVersionsAreChosenAndFavouritesKept(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		w, _ := withGames(t, device, "Apple", "Road, The (U) [!]", "Road, The (Europe) (Rev 1)")
		w.Choose("Library")
		switch w.Reach("The Road"); device {
		case widget.Mouse:
			w.Choose("Details")
		case widget.Gamepad:
			w.PressPad("north")
		default:
			w.Press("f3")
		}
		w.Choose("Add to favourites")
		w.Close()

		w = uitest.Headless(t, w.Options)
		w.Choose("Library", "Favourites")
		w.AwaitText("1 game")
		w.Choose("The Road", "Europe, Rev 1")
		if w.AwaitCount(0); w.View().Title != "Road, The (Europe) (Rev 1)" {
			t.Errorf("%q is playing", w.View().Title)
		}
	})
}

func TestAFileThatWillNotPlayGivesItsReason(t *testing.T) {
	w, folder := withGames(t, widget.Gamepad, "Apple")
	uitest.WriteFile(t, folder, "Nothing.nes", nil)
	w.Choose("Library", "Won't play")
	w.AwaitText("The file is empty.")
	w.Choose("Nothing.nes", "OK")
}

func TestAFolderThatCouldNotBeRememberedIsRefused(t *testing.T) {
	w := uitest.Headless(t, uitest.Options{})
	games.AddFolder(w.Shell(), "/roms/Pok\xE9mon")
	if w.AwaitText("old text encoding"); len(w.Shell().Settings.Folders) > 0 {
		t.Errorf("the folders are %q", w.Shell().Settings.Folders)
	}
}

func TestAGameAndItsLibraryFollowARenamedFolder(t *testing.T) {
	w, folder := withGames(t, widget.Keyboard, "Apple", "Banana")
	w.Choose("Banana") // the home screen shows the library's games
	w.ScoreOwn()
	w.Close()
	if err := os.Rename(folder, folder+" renamed"); err != nil {
		t.Fatal(err)
	}
	w = uitest.Headless(t, w.Options)
	w.Choose("Continue")
	w.AwaitCount(1)
	w.OpenMenu()
	w.Choose("Close the game", "Library", "Apple")
	w.AwaitCount(0)
}

func TestAChosenPatchFollowsARenamedFolder(t *testing.T) {
	w, folder := withGames(t, widget.Keyboard, "Apple")
	w.Choose("Apple")
	w.AwaitCount(0)
	w.Shell().Screens.Drop(uitest.WriteFile(t, folder, "hue.ips", []byte("PATCH\x00\x00\x53\x00\x01\x26EOF")))
	w.AwaitCount(5)
	w.Close()
	if err := os.Rename(folder, folder+" renamed"); err != nil {
		t.Fatal(err)
	}
	w = uitest.Headless(t, w.Options)
	w.Choose("Continue")
	w.AwaitCount(5)
	plain := must(play.Load(filepath.Join(folder+" renamed", "Apple.nes"), play.LoadOptions{}))
	if chosen, err := plain.AsChosen(w.Shell().Store); err != nil || chosen.Patch != filepath.Join(folder+" renamed", "hue.ips") {
		t.Errorf("the file opens with the patch %q: %v", chosen.Patch, err)
	}
}

func TestPlayTimeLeavesOutPausesAndSleep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sh := uitest.Headless(t, uitest.Options{}).Shell()
		game, err := play.Load(uitest.Counter(t), play.LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		timer := games.NewPlayTimer(sh)
		pass := func(running bool, seconds int) {
			for range seconds {
				timer.Tick(game, running)
				time.Sleep(time.Second)
			}
		}
		expect := func(when string, seconds int64, ago time.Duration) {
			synctest.Wait()
			history, err := library.ReadHistory(sh.Store)
			if got, last := history.Stats[game.Info.SHA256], history.RecentAndBuiltin[0]; err != nil || got.Seconds != seconds || time.Since(last.At) != ago {
				t.Errorf("%s: %d s, played %v ago (%v)", when, got.Seconds, time.Since(last.At), err)
			}
		}
		pass(true, 90)
		expect("in play", 60, 30*time.Second)
		pass(false, 600)
		expect("in a pause", 90, 600*time.Second)
		pass(true, 10)
		time.Sleep(8 * time.Hour)
		timer.Close()
		expect("after the computer slept", 101, 0)
	})
}

func TestSomeGamesCanBeListedFirst(t *testing.T) {
	w, folder := withGames(t, widget.Keyboard, "Alpha", "Beta", "Gamma")
	picker := games.NewPicker(w.Shell(), "Choose a game", func(*play.Game) {})
	picker.First = []emu.Hash{{1}} // a game that is not in the library
	for _, name := range []string{"Gamma", "Beta"} {
		game, err := play.Load(filepath.Join(folder, name+".nes"), play.LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		picker.First = append(picker.First, game.Info.SHA256)
	}
	picker.Show()
	w.AwaitText("Choose a game")
	var order []string
	for _, control := range w.View().Controls {
		if slices.Contains([]string{"Alpha", "Beta", "Gamma"}, control.Label) {
			order = append(order, control.Label)
		}
	}
	if !slices.Equal(order, []string{"Gamma", "Beta", "Alpha"}) {
		t.Errorf("the games are listed as %q", order)
	}
}
