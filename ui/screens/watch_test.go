package screens_test

import (
	"bytes"
	"image/gif"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"twoup/assets"
	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/screens/watch"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// record leaves a replay of four seconds in a data folder.
func record(t *testing.T, dataDir, rom string) (path string) {
	t.Helper()
	const frames = 250
	game := must(play.Load(rom, play.LoadOptions{}))
	console, script := must(game.Boot(emu.Config{Machine: emu.Machine{Players: 2}})), must(emu.ParseScript(gamescript.Busy(2, frames, 1)))
	path = must(saves.Open(dataDir)).NewReplayPath("The final")
	header := saves.ReplayHeader{Title: game.Info.Title, SHA256: game.Info.SHA256, Machine: console.Machine(), Players: []string{"Ann", "Bo"}, Fingerprint: game.Fingerprint()}
	writer := must(saves.CreateReplay(path, header, emu.StateFileOf(console).Encode()))
	for frame := range frames {
		console.Step(script.At(frame), emu.Hidden)
		writer.AddFrame(script.At(frame), console.State().Digest())
	}
	if err := writer.Close("finished"); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReplayIsWatchedAndSteppedWithEveryDevice(t *testing.T) {
	for name, device := range uitest.Devices {
		t.Run(name, func(t *testing.T) {
			dataDir := t.TempDir()
			record(t, dataDir, "builtin:nes")
			window := uitest.Headless(t, uitest.Options{Device: device, DataDir: dataDir})
			window.Choose("Replays")
			window.Choose("The final")
			window.AwaitFrames(2)
			window.Press("arrowright") // which passes the end
			window.AwaitText("Again")
			shown := window.View().Frames
			window.Choose("frame back", "frame back")
			window.AwaitText("Frame 248")
			window.Await("an earlier picture", func() bool { return window.View().Frames > shown })
			window.Choose("speed", "Play")
			window.AwaitText("Again")
			if !window.Shows("Speed 2×") || !window.Shows("Verified") || !window.Shows("Ann, Bo") {
				t.Errorf("at the end it shows %q", window.Texts())
			}
			window.Back()
			window.AwaitText("The oldest are deleted")
		})
	}
}

func TestListShowsLengthAndPlayersAlsoOfAReleasedReplay(t *testing.T) {
	dataDir := t.TempDir()
	folder := filepath.Dir(record(t, dataDir, "builtin:nes"))
	uitest.WriteFile(t, folder, "released"+saves.ReplayExtension, must(os.ReadFile("../../testdata/formats/1/game.nes.replay")))
	uitest.WriteFile(t, folder, "noise"+saves.ReplayExtension, []byte("noise"))
	window := uitest.Headless(t, uitest.Options{DataDir: dataDir})
	window.Choose("Replays")
	window.AwaitText("0:04 · Ann, Bo")
	window.AwaitText("Cannot be read")
	window.AwaitText("0:02 · Host, Guest")
}

func TestAPartIsExportedWithEveryDeviceAndShownInItsFolder(t *testing.T) {
	if runtime.GOOS != "linux" {
		emutest.Missing(t, "xdg-open")
	}
	// The only program is a file manager that notes what it is asked to open.
	programs := t.TempDir()
	must(0, os.WriteFile(filepath.Join(programs, "xdg-open"), []byte("#!/bin/sh\nprintf %s \"$1\" >\"$1/../opened\""), 0o700))
	t.Setenv("PATH", programs)
	for name, device := range uitest.Devices {
		t.Run(name, func(t *testing.T) {
			dataDir := filepath.Join(t.TempDir(), "my $data")
			record(t, dataDir, "builtin:nes")
			window := uitest.Headless(t, uitest.Options{Device: device, DataDir: dataDir})
			window.Choose("Replays", "The final")
			window.AwaitFrames(2)
			window.Press("enter")
			window.Choose("Clip")
			for _, key := range []input.Control{"arrowright", "arrowright", "arrowdown", "arrowleft", "arrowleft"} {
				window.Press(key)
			}
			window.AwaitText("0:01 long")
			window.Choose("format", "Export")
			window.AwaitText("apt install ffmpeg")
			window.Choose("OK", "format", "format", "Export")
			window.AwaitText("The clip is saved")
			window.Choose("Show in folder")
			folder := filepath.Join(dataDir, "clips")
			window.Await("the file manager", func() bool {
				opened, _ := os.ReadFile(filepath.Join(dataDir, "opened"))
				return string(opened) == folder
			})
			ticks, name := 0, must(os.ReadDir(folder))[0].Name()
			for _, delay := range must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile(filepath.Join(folder, name)))))).Delay {
				ticks += delay
			}
			if ticks != 100 {
				t.Errorf("%s lasts %d hundredths of a second, want 100", name, ticks)
			}
		})
	}
}

func TestReplayIsDeletedOnlyAfterAsking(t *testing.T) {
	dataDir := t.TempDir()
	path := record(t, dataDir, "builtin:nes")
	window := uitest.Headless(t, uitest.Options{DataDir: dataDir})
	window.Choose("Replays")
	window.Reach("The final")
	window.Press("delete")
	window.AwaitText("Delete this replay?")
	must(os.Stat(path))
	window.Choose("Delete")
	window.AwaitText("No replays yet")
	if _, err := os.Stat(path); err == nil {
		t.Error("the file is still there")
	}
}

func TestMissingROMIsAskedForAndAWrongFileIsExplained(t *testing.T) {
	rom := filepath.Join(t.TempDir(), "Hack.nes")
	image := append([]byte(nil), assets.NESGame()...)
	image[len(image)/2] ^= 1
	if err := os.WriteFile(rom, image, 0o600); err != nil {
		t.Fatal(err)
	}
	window := uitest.Headless(t, uitest.Options{})
	window.Shell().Screens.Drop(record(t, t.TempDir(), rom))
	window.AwaitText("Where is Hack?")
	window.Choose("Cancel")
	watch.Open(window.Shell(), rom)
	window.AwaitText("not a twoup replay")
}

func TestTheROMThatIsFoundForAReplayGetsItsChosenPatch(t *testing.T) {
	window, folder := withGames(t, widget.Keyboard, "Apple")
	patch, patched := emutest.UPSFlipping(uitest.CounterROM(0), 0x1000)
	replay := record(t, t.TempDir(), uitest.WriteFile(t, t.TempDir(), "Hack.nes", patched))
	hack := must(play.Load(filepath.Join(folder, "Apple.nes"), play.LoadOptions{Patch: uitest.WriteFile(t, t.TempDir(), "hack.ups", patch)}))
	must(0, hack.RememberOptions(window.Shell().Store))
	window.Shell().Screens.Drop(replay)
	window.AwaitText("Where is Hack?")
	window.Choose("Find the ROM", "Apple")
	window.Await("the replay", func() bool { return window.View().Title == "Hack (replay)" })
}

func TestRealWindowShowsTheGameBehindTheControls(t *testing.T) {
	dataDir := t.TempDir()
	record(t, dataDir, "builtin:nes")
	window := uitest.Real(t, uitest.Options{DataDir: dataDir})
	window.Choose("Replays")
	window.Reach("The final")
	window.Screenshot("replays")
	window.Choose("The final")
	window.AwaitFrames(2)
	window.Press("arrowright")
	window.AwaitText("Again")
	window.Screenshot("replay-controls")
	window.Choose("Clip")
	window.AwaitText("0:05 long")
	window.Screenshot("replay-clip")
	if !window.View().Picture.Game {
		t.Error("the game's picture is hidden")
	}
}
