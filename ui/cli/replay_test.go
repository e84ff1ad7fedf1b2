package cli_test

import (
	"bytes"
	"fmt"
	"image/gif"
	"path/filepath"
	"strings"
	"testing"

	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/uitest"
)

// writeReplay records a game under a script, with a false digest on badFrame.
func writeReplay(t *testing.T, rom string, text []byte, frames, badFrame int) string {
	t.Helper()
	game, err := play.Load(rom, play.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	console, _ := game.Boot(emu.Config{Machine: emu.Machine{Players: 3}})
	script, _ := emu.ParseScript(text)
	path := filepath.Join(t.TempDir(), "match")
	header := saves.ReplayHeader{Title: game.Info.Title, SHA256: game.Info.SHA256, Machine: console.Machine(), Players: make([]string, 3), Fingerprint: game.Fingerprint()}
	writer, err := saves.CreateReplay(path, header, emu.StateFileOf(console).Encode())
	if err != nil {
		t.Fatal(err)
	}
	for frame := range frames {
		console.Step(script.At(frame), emu.Hidden)
		digest := console.State().Digest()
		if frame == badFrame {
			digest++
		}
		writer.AddFrame(script.At(frame), digest)
	}
	if err := writer.Close("finished"); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReplayEndsAsRunDoesOrSaysWhyNot(t *testing.T) {
	const frames = 150
	t.Setenv("TWOUP_HOME", t.TempDir())
	script := gamescript.Busy(3, frames, 1)
	good := writeReplay(t, "builtin:nes", script, frames, -1)
	want := resultOf(t, "run", "builtin:nes", "--players=3", fmt.Sprint("--frames=", frames), "--input", tempFile(t, "script", script))
	if got := resultOf(t, "replay", good, "--headless"); got["digest"] != want["digest"] || got["frames"] != want["frames"] || got["verified"] != true {
		t.Errorf("replayed as %v, want %v", got, want)
	}

	whole := contentsOf(t, good)
	for path, message := range map[string]string{
		writeReplay(t, "builtin:nes", script, frames, 70): "frames 60 to 119",
		tempFile(t, "cut", whole[:len(whole)-30]):         "cut short",
		tempFile(t, "script", script):                     "not a twoup replay",
	} {
		got := invoke("replay", path, "builtin:nes", "--headless")
		if got.status != 1 || !strings.Contains(got.stderr, message) || strings.Contains(got.stdout, `"verified":true`) {
			t.Errorf("want %q, got %+v", message, got)
		}
	}
}

func TestAReplayFindsItsGameInTheLibrary(t *testing.T) {
	rom := tempFile(t, "game.nes", uitest.CounterROM(0))
	settings := tempFile(t, "settings.toml", fmt.Appendf(nil, "folders = [%q]", filepath.Dir(rom)))
	replay := writeReplay(t, rom, nil, 10, -1)
	if got := invoke("replay", replay, "--headless", "--data-dir", t.TempDir()); got.status != 1 {
		t.Fatalf("without a library: %+v", got)
	}
	if got := resultOf(t, "replay", replay, "--headless", "--data-dir", filepath.Dir(settings)); got["verified"] != true {
		t.Errorf("replayed as %v", got)
	}
}

func TestReplayExportsThePartAskedForOrSaysWhyNot(t *testing.T) {
	t.Setenv("TWOUP_HOME", t.TempDir())
	replay, path := writeReplay(t, "builtin:nes", nil, 130, 125), filepath.Join(t.TempDir(), "part.GIF")
	if got := resultOf(t, "replay", replay, "--export", path, "--from", "500ms", "--to", "0:01"); got["frames"] != 30.0 || got["file"] != path {
		t.Errorf("exported %v", got)
	}
	whole := contentsOf(t, path)
	if decoded, err := gif.DecodeAll(bytes.NewReader(whole)); err != nil || decoded.Config.Height != 448 {
		t.Fatalf("the clip is no GIF of 448 rows: %v", err)
	}
	for _, tc := range []struct {
		args, message string
		status        int
	}{
		{"--from=3s", "2.2 s long", 1},
		{"--from=1.9", "does not play as it was recorded", 1},
		{"--from=2s --to=1s", "later than", 2},
		{"--from=-1s", "not a time", 2},
		{"--to=soon", "not a time", 2},
		{"--export=clip.avi", ".gif, .mp4 or .webm", 2},
	} {
		got := invoke(append([]string{"replay", replay, "--export", path}, strings.Fields(tc.args)...)...)
		if got.status != tc.status || !strings.Contains(got.stderr, tc.message) || !bytes.Equal(contentsOf(t, path), whole) {
			t.Errorf("%s: got %+v, want %q and the earlier clip kept", tc.args, got, tc.message)
		}
	}
}
