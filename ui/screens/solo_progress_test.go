package screens_test

import (
	"os"
	"path/filepath"
	"testing"

	"twoup/ui/screens/savedata"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func TestTheQuickKeysKeepTheirSlotThroughMenusAndRestarts(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.ScoreOwn()
	w.OpenMenu()
	w.Choose("Save state", "Slot 2")
	w.AwaitText("Slot 2 saved")
	w.Press("f5")
	w.AwaitText("Quick slot saved")
	w.ScoreOwn()
	w.Press("f7")
	w.Press("f5")
	w.AwaitText("Slot 1 saved")
	w.ScoreOwn()
	w.Close()

	again := uitest.Headless(t, w.Options)
	again.AwaitText("Quick save and quick load use Slot 1")
	again.Press("f8")
	again.AwaitCount(2)
}

func TestAResetCanBeUndone(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.ScoreOwn()
	w.OpenMenu()
	w.Choose("Reset")
	w.AwaitText("F9 takes it back")
	w.ScoreOwn()
	w.Press("f9")
	w.AwaitCount(1)
}

func TestUndoTakesBackALoadOfUndoLoadAndLeavesTheSlots(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.Press("f5")
	w.AwaitText("Quick slot saved")
	w.ScoreOwn()
	w.Press("f8")
	w.AwaitCount(0)
	w.ScoreOwn()
	w.ScoreOwn()
	w.Press("f5")
	w.OpenMenu()
	w.Choose("Load state", "Undo load")
	w.AwaitCount(1)
	w.Press("f9")
	w.AwaitCount(2)
	w.ScoreOwn()
	w.Press("f8")
	w.AwaitCount(2)
}

func TestAStateIsNamedDeletedAndBroughtBack(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.ScoreOwn()
	w.Press("f5")
	w.AwaitText("Quick slot saved")
	w.ScoreOwn()
	w.OpenMenu()
	w.Choose("Load state")
	w.Reach("Quick slot")
	w.Press("f3")
	if w.AwaitText("Name it"); w.Shows("Bring back") {
		t.Error("an earlier state is offered where there is none")
	}
	w.Choose("Name it")
	w.Fill("Name", "The castle")
	w.AwaitText("The castle")
	w.Press("f3")
	w.Choose("Delete")
	w.AwaitText("can bring it back")
	w.Await("the state to go", func() bool { return !w.Shows("The castle") })
	w.Press("f3")
	w.Choose("Bring back the earlier state")
	w.AwaitText("The castle")
	w.Choose("Quick slot")
	w.AwaitCount(1)
}

func TestARegionIsRememberedAndTheSameOneDoesNotRestart(t *testing.T) {
	w := counter(t, widget.Keyboard)
	w.ScoreOwn()
	w.OpenMenu()
	w.Choose("This game", "Change the region", "Cancel", "Change the region", "NTSC")
	w.Choose("Change the region", "PAL") // a restart would have closed the page
	w.Await("the game to restart", func() bool { return !w.Shows("This game") && w.View().Picture.Game })
	w.ScoreOwn()
	w.Close()

	again := uitest.Headless(t, w.Options)
	again.OpenMenu()
	again.Choose("Start over", "Start over")
	again.AwaitCount(2)
	again.OpenMenu()
	again.Choose("This game")
	again.Reach("Change the region")
	again.AwaitText("Now PAL")
}

func TestASaveGoesToAnotherEmulatorAndComesBack(t *testing.T) {
	uitest.EachDevice(t, func(t *testing.T, device widget.Device) {
		t.Helper()
		w := counter(t, device)
		w.ScoreOwn()
		w.OpenMenu()
		w.Choose("Settings")
		w.ChooseTab("Play")
		w.Choose("Saves and other emulators", "Beside each ROM")
		w.Close()

		plain := filepath.Join(filepath.Dir(w.ROM), "Counter.srm")
		ram, err := os.ReadFile(plain)
		if err != nil || len(ram) != 8<<10 || ram[0] != 1 {
			t.Fatalf("the plain save has %d bytes: %v", len(ram), err)
		}
		ram[0] = 6
		uitest.WriteFile(t, filepath.Dir(plain), "Counter.srm", ram)
		again := uitest.Headless(t, w.Options)
		again.Choose("Use that save")
		again.AwaitCount(6)
	})
}

func TestTheFirstStartOffersOtherEmulatorsSavesOnce(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "AppData", "XDG_CONFIG_HOME"} {
		t.Setenv(variable, home)
	}
	ram := make([]byte, 8<<10)
	ram[0] = 4
	theirs := uitest.WriteFile(t, home, "Documents/Mesen2/Saves/Counter.sav", ram)
	w, rom := uitest.Headless(t, uitest.Options{}), uitest.Counter(t)
	savedata.OfferEmulators(w.Shell(), func() { w.Shell().Screens.Drop(rom) })
	w.AwaitText("Mesen, 1 save")
	w.Choose("Import them")
	w.AwaitCount(4)
	w.ScoreOwn()
	proceeded := false
	savedata.OfferEmulators(w.Shell(), func() { proceeded = true })
	w.Close()
	if after, _ := os.ReadFile(theirs); !proceeded || after[0] != 4 {
		t.Errorf("asked only once: %v; their save counts %d", proceeded, after[0])
	}
}
