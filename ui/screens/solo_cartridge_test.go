package screens_test

import (
	"slices"
	"testing"

	"twoup/assets"
	"twoup/emu/emutest"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/solo"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func TestTheCartridgeIsCorrectedAndStaysSo(t *testing.T) {
	rom := uitest.Counter(t)
	w := uitest.Headless(t, uitest.Options{Device: widget.Keyboard, ROM: rom})
	w.OpenMenu()
	w.Choose("This game", "Correct the cartridge", "Board", "Mapper 3: CNROM")
	w.Reach("Battery")
	w.Press("arrowleft")
	w.Choose("Apply")
	var chosen *play.Game
	w.Await("the choice to be kept", func() bool {
		game, err := play.Load(rom, play.LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		chosen, _ = game.AsChosen(w.Shell().Store)
		return chosen.Options.Override == play.Override{Board: "3", Battery: "no"} && !w.Shows("This game")
	})
	w.AwaitFrames(2)
	w.OpenMenu()
	w.Choose("This game", "Correct the cartridge", "Board")
	if w.AwaitText("Now CNROM (mapper 3)"); chosen.Info.Battery {
		t.Error("the game still has a battery")
	}
}

func TestAGuessAboutACopierHeaderIsSaidAndCanBeChanged(t *testing.T) {
	folder := t.TempDir()
	rom := uitest.WriteFile(t, folder, "game.smc", slices.Concat(make([]byte, 512), assets.SNESGame()))
	uitest.WriteFile(t, folder, "game.ips", emutest.IPSSetting(0x7000, 0x77))
	want, err := play.Load(rom, play.LoadOptions{PatchHeadered: true})
	if err != nil {
		t.Fatal(err)
	}
	w := uitest.Headless(t, uitest.Options{Device: widget.Keyboard, ROM: rom})
	w.AwaitText("copier header")
	chooseCopierHeader(w, want)
}

// chooseCopierHeader says that the patch expects a header, and waits until want is played.
func chooseCopierHeader(w *uitest.Window, want *play.Game) {
	w.OpenMenu()
	w.Choose("This game", "The patch's copier header", "With a header")
	w.Await("the other patched game", func() bool {
		recent, _ := library.Recent(w.Shell().Store)
		return len(recent) > 0 && recent[0].SHA256 == want.Info.SHA256
	})
}

func TestTheCopierHeaderOfAZippedPatchCanBeChanged(t *testing.T) {
	folder := t.TempDir()
	rom := uitest.WriteFile(t, folder, "game.smc", slices.Concat(make([]byte, 512), assets.SNESGame()))
	zipped := uitest.WriteFile(t, folder, "hack.zip", emutest.Zip(map[string][]byte{"hack.ips": emutest.IPSSetting(0x7000, 0x77)}))
	want := must(play.Load(rom, play.LoadOptions{Patch: zipped, PatchHeadered: true}))
	w := uitest.Headless(t, uitest.Options{Device: widget.Keyboard})
	solo.Play(w.Shell(), must(play.Load(rom, play.LoadOptions{Patch: zipped})))
	w.AwaitText("change that under This game")
	chooseCopierHeader(w, want)
}

func TestCheatsComeFromAFileBesideTheROMOrADroppedOne(t *testing.T) {
	folder := t.TempDir()
	uitest.WriteFile(t, folder, "game.cht", []byte("0700:01:From beside\n"))
	w := uitest.Headless(t, uitest.Options{Device: widget.Keyboard, ROM: uitest.WriteFile(t, folder, "game.nes", uitest.CounterROM(0))})
	more := uitest.WriteFile(t, t.TempDir(), "more.cht", []byte("cheat0_desc = \"Dropped\"\ncheat0_code = \"0701:02\"\n"))
	w.Shell().Screens.Drop(more)
	w.AwaitText("Imported 1 cheat.")
	w.Shell().Screens.Drop(more)
	w.AwaitText("has those cheats already")
	w.OpenMenu()
	w.Choose("Cheats")
	w.AwaitText("From beside")
	w.AwaitText("Dropped")
}
