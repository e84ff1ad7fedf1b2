package cli_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twoup/assets"
)

func TestASaveIsImportedAndExportedAsPlainRAM(t *testing.T) {
	for name, image := range map[string][]byte{"game.nes": assets.NESGame(), "game.sfc": assets.SNESGame()} {
		t.Setenv("TWOUP_HOME", t.TempDir())
		rom, plain, exported := tempFile(t, name, image), filepath.Join(t.TempDir(), "plain.srm"), filepath.Join(t.TempDir(), "out.srm")
		if got := invoke("save", "export", rom, exported); got.status != 1 || !strings.Contains(got.stderr, "not saved anything") {
			t.Errorf("%s without a save: %+v", name, got)
		}
		resultOf(t, "run", rom, "--frames", "60", "--dump-sram", plain)
		ram := slices.Concat(contentsOf(t, plain)[1:], []byte{0x5A})
		resultOf(t, "save", "import", rom, tempFile(t, "padded.sav", append(bytes.Clone(ram), make([]byte, 24<<10)...)))
		if got := invoke("save", "import", rom, rom); got.status != 1 {
			t.Errorf("%s as its own save: %+v", name, got)
		}
		if resultOf(t, "save", "export", rom, exported); !bytes.Equal(contentsOf(t, exported), ram) {
			t.Errorf("%s: %d bytes were exported, of %d", name, len(contentsOf(t, exported)), len(ram))
		}
		if got := invoke("save", "import", rom, tempFile(t, "noise.srm", ram[:512])); got.status != 0 || !strings.Contains(got.stderr, "another game") {
			t.Errorf("%s with a short save: %+v", name, got)
		}
	}
}
