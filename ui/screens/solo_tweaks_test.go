package screens_test

import (
	"os"
	"path/filepath"
	"testing"

	"twoup/play"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

// copyOf puts a file of testdata/disks in a folder by itself.
func copyOf(t *testing.T, name string) string {
	t.Helper()
	contents, err := os.ReadFile(filepath.Join("../../testdata/disks", name))
	if err != nil {
		t.Fatal(err)
	}
	return uitest.WriteFile(t, t.TempDir(), name, contents)
}

func TestADiskGameAsksForTheBIOSOnce(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	game, bios := copyOf(t, "game.fds"), copyOf(t, "bios.rom")
	w := uitest.Headless(t, uitest.Options{Device: widget.Keyboard, ROM: game})
	w.AwaitText("This game needs a BIOS")
	w.Shell().Settings.LastFolder = filepath.Dir(bios)
	w.Choose("Choose the file")
	w.AwaitText("bios.rom")
	w.Choose("bios.rom")
	w.AwaitFrames(5)
	w.OpenMenu()
	w.Choose("Change the disk", "Disk 2, side A")
	w.AwaitFrames(5)
	w.OpenMenu()
	w.Choose("Change the disk")
	if !w.Shows("Disk 2, side A In the drive") {
		t.Errorf("the page shows %q", w.Texts())
	}
	w.Back()
	w.Choose("Close the game")
	if err := os.Remove(bios); err != nil {
		t.Fatal(err)
	}
	w.Shell().Screens.Drop(game)
	w.AwaitFrames(5)
}

func TestTweaksAreOffUntilChosenAndAreKeptForTheGame(t *testing.T) {
	rom := uitest.Counter(t)
	game, err := play.Load(rom, play.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	w := uitest.Headless(t, uitest.Options{Device: widget.Gamepad, ROM: rom})
	w.ScoreOwn()
	w.OpenMenu()
	w.Choose("This game", "Overclock", "No sprite limit")
	w.Back()
	w.Choose("Resume")
	if w.ScoreOwn(); w.Count() != 2 {
		t.Errorf("the count is %d: the game did not go on", w.Count())
	}
	w.OpenMenu()
	w.Choose("Close the game")
	choices, err := play.ChoicesFile(w.Shell().Store, game.Info.SHA256).Load()
	if want := (play.Tweaks{NoSpriteLimit: true, Overclock: true}); err != nil || choices.Tweaks != want {
		t.Errorf("kept %+v, %v", choices.Tweaks, err)
	}
}
