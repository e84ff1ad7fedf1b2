package cli_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twoup/assets"
	"twoup/emu/emutest"
	"twoup/play"
	"twoup/ui/cli"
)

// outcome is what one command left behind.
type outcome struct {
	status         int
	stdout, stderr string
}

func invoke(args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := cli.Main(args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// resultOf runs a command that must succeed and print one object.
func resultOf(t *testing.T, args ...string) map[string]any {
	t.Helper()
	got := invoke(args...)
	var result map[string]any
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || got.status != 0 {
		t.Fatalf("twoup %q: %+v", args, got)
	}
	return result
}

func tempFile(t *testing.T, name string, contents []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, contents, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func contentsOf(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestInfoJudgesAFileByItsContents(t *testing.T) {
	builtin := resultOf(t, "info", "builtin:nes")
	file := resultOf(t, "info", "--region", "PAL", tempFile(t, "Mé 遊戯.TXT", assets.NESGame()))
	if builtin["system"] != "nes" || builtin["region"] != "ntsc" || len(builtin["sha256"].(string)) != 64 {
		t.Errorf("built in: %v", builtin)
	}
	if file["sha256"] != builtin["sha256"] || file["board"] != builtin["board"] || file["title"] != "Mé 遊戯" || file["region"] != "pal" {
		t.Errorf("from a file: %v", file)
	}
}

func TestFileNamesNeedNotBeUTF8(t *testing.T) {
	folder := t.TempDir()
	rom, ram := filepath.Join(folder, "caf\xe9.nes"), filepath.Join(folder, "caf\xe9.ram")
	if os.WriteFile(rom, assets.NESGame(), 0o600) != nil {
		emutest.Missing(t, "a file system that takes names in Latin-1")
	}
	resultOf(t, "run", rom, "--frames", "1", "--dump-ram", ram)
	if got := contentsOf(t, ram); len(got) != 2048 {
		t.Errorf("%d bytes of RAM", len(got))
	}
}

func TestBadInputGivesOneSentence(t *testing.T) {
	rom := assets.NESGame()
	unsupported := slices.Clone(rom)
	unsupported[6], unsupported[7] = rom[6]|0xF0, rom[7]|0xE0
	for _, tc := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"run", filepath.Join(t.TempDir(), "a.nes")}, 1, "no such file"},
		{[]string{"run", filepath.Join(t.TempDir(), "a\x1b[2J.nes")}, 1, "cannot read"},
		{[]string{"run", t.TempDir()}, 1, "is a folder"},
		{[]string{"run", tempFile(t, "a.nes", nil)}, 1, "empty"},
		{[]string{"info", tempFile(t, "a.nes", bytes.Repeat([]byte("<html>"), 20000))}, 1, "not an NES or SNES ROM"},
		{[]string{"probe", tempFile(t, "a.nes", rom[:len(rom)/3])}, 1, "truncated"},
		{[]string{"run", tempFile(t, "a.nes", unsupported)}, 1, "mapper 239"},
		{[]string{"run", "builtin:gba"}, 1, "no built-in game"},
		{[]string{"run", "builtin:nes", "--input", tempFile(t, "s.txt", []byte("\n5 1 jump"))}, 1, "line 2"},
		{[]string{"run", "builtin:nes", "--load-state", tempFile(t, "s", rom)}, 1, "not a twoup state"},
		{[]string{"run", "builtin:nes", "--frames", "1", "--wav", t.TempDir()}, 1, "cannot write"},
		{[]string{"run", "builtin:nes", "--players", "6"}, 2, "from 1 to 5"},
		{[]string{"run", "builtin:nes", "--players", "5"}, 1, "at most 4 players"},
		{[]string{"run", "builtin:nes", "--frames=-1"}, 2, "number of frames"},
		{[]string{"run", "builtin:nes", "--region", "mars"}, 2, "not a region"},
		{[]string{"run", "builtin:nes", "--sideways"}, 2, "--sideways"},
		{[]string{"run", "builtin:nes", "--frames"}, 2, "--frames needs a value (see"},
		{[]string{"run", "builtin:nes", "--input", "--bench"}, 2, "--input needs a value"},
		{[]string{"info"}, 2, "rom"},
		{[]string{"walk", "builtin:nes"}, 2, `"walk" is neither a command nor a file`},
		{[]string{"help"}, 2, "twoup --help"},
		{[]string{"absent.nes"}, 1, "no such file"},
	} {
		got := invoke(tc.args...)
		if got.status != tc.status || got.stdout != "" || !strings.Contains(got.stderr, tc.want) ||
			strings.Count(got.stderr, "\n") != 1 || strings.Contains(got.stderr, "\x1b") {
			t.Errorf("twoup %q: %+v, want status %d and %q", tc.args, got, tc.status, tc.want)
		}
	}
}

func TestHelpSucceeds(t *testing.T) {
	if got := invoke("run", "--help"); got.status != 0 || !strings.Contains(got.stdout, "--frames") {
		t.Errorf("%+v", got)
	}
}

func TestRunWritesItsFilesAndNoSaves(t *testing.T) {
	home := t.TempDir()
	t.Chdir(t.TempDir())
	result := resultOf(t, "run", "--frames", "120", "builtin:nes", "--data-dir", home, "--bench",
		"--screenshot", "a.png", "--wav", "a.wav", "--dump-ram", "ram", "--dump-sram", "sram")
	for _, figure := range []string{"frames", "fps", "state_bytes", "save_us", "load_us", "digest_us", "hidden_fps", "rollback8_ms"} {
		if value, _ := result[figure].(float64); value <= 0 {
			t.Errorf("%s is %v", figure, result[figure])
		}
	}
	if picture, err := png.DecodeConfig(bytes.NewReader(contentsOf(t, "a.png"))); err != nil || picture.Width != 256 || picture.Height != 240 {
		t.Errorf("screenshot: %+v, %v", picture, err)
	}
	wav := contentsOf(t, "a.wav")
	bytesPerSecond, size := binary.LittleEndian.Uint32(wav[28:]), binary.LittleEndian.Uint32(wav[40:])
	if seconds := float64(size) / float64(bytesPerSecond); int(size) != len(wav)-44 || seconds < 1.97 || seconds > 2 {
		t.Errorf("120 frames gave %.3f s of sound in %d bytes", seconds, len(wav))
	}
	saved, _ := os.ReadDir(home)
	if ram, sram := contentsOf(t, "ram"), contentsOf(t, "sram"); len(ram) != 2048 || len(sram) != 8192 || len(saved) != 0 {
		t.Errorf("%d bytes of RAM, %d of cartridge RAM, and the data folder holds %v", len(ram), len(sram), saved)
	}
}

func TestRunResumesFromItsOwnState(t *testing.T) {
	state := filepath.Join(t.TempDir(), "state")
	script := tempFile(t, "script", []byte("30 1 start\n35 1 -"))
	resultOf(t, "run", "builtin:nes", "--frames", "50", "--input", script, "--save-state", state)
	resumed := resultOf(t, "run", "builtin:nes", "--frames", "40", "--load-state", state)["digest"]
	whole := resultOf(t, "run", "builtin:nes", "--frames", "90", "--input", script)["digest"]
	probed := resultOf(t, "probe", "builtin:nes", "--frames", "90", "--input", script)["digest"]
	idle := resultOf(t, "run", "builtin:nes", "--frames", "90")["digest"]
	if resumed != whole || probed != whole || idle == whole {
		t.Errorf("whole %s, resumed %s, probed %s, without input %s", whole, resumed, probed, idle)
	}
}

func TestRunStartsFromCartridgeRAM(t *testing.T) {
	dump := filepath.Join(t.TempDir(), "dump")
	resultOf(t, "run", "builtin:nes", "--frames", "0", "--sram", tempFile(t, "a.sav", []byte("progress")), "--dump-sram", dump)
	if got := contentsOf(t, dump); !bytes.HasPrefix(got, []byte("progress")) {
		t.Errorf("cartridge RAM begins %q", got[:8])
	}
}

func TestVersionNamesTheReleaseAndEachSimulation(t *testing.T) {
	version := resultOf(t, "--version")
	if version["release"] != play.Release {
		t.Errorf("the release is %v", version["release"])
	}
	for _, system := range []string{"nes", "snes"} {
		game, err := play.Load("builtin:"+system, play.LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if got := version["fingerprints"].(map[string]any)[system]; got != game.Fingerprint().String() {
			t.Errorf("the %s fingerprint is %v, but a match compares %v", system, got, game.Fingerprint())
		}
	}
}
