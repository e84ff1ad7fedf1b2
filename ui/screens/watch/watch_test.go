package watch_test

import (
	"os"
	"path/filepath"
	"testing"

	"twoup/assets"
	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/watch"
	"twoup/ui/uitest"
)

func TestMain(m *testing.M) { uitest.Main(m) }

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
	writer := must(saves.CreateReplay(path, header, emu.EncodeStateFile(console)))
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
			window.AwaitText("Frame 250 ")
			shown := window.View().Frames
			window.Choose("frame back", "frame back")
			window.AwaitText("Frame 248 ")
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
	window.Shell().Drop(record(t, t.TempDir(), rom))
	window.AwaitText("Where is Hack?")
	window.Choose("Cancel")
	watch.Open(window.Shell(), rom)
	window.AwaitText("not a twoup replay")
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
	window.AwaitText("Frame 250 ")
	window.Screenshot("replay-controls")
	if !window.View().Picture.Game {
		t.Error("the game's picture is hidden")
	}
}
