package romfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func readPacked(t *testing.T, file PackFile) string {
	t.Helper()
	reader, err := file.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	// The end is read first, as after a loop or a rollback.
	contents := make([]byte, file.Size)
	_, _ = reader.ReadAt(contents[2:], 2)
	_, _ = reader.ReadAt(contents[:2], 0)
	return string(contents)
}

func TestMSU1PacksAreFoundAsTheyAreDistributed(t *testing.T) {
	for name, tc := range map[string]struct {
		files []string
		entry string
	}{
		"SD2SNES":           {files: []string{"game.msu", "data", "Game-2.PCM", "music", "other-3.pcm", "", "track-4.pcm", ""}},
		"higan":             {files: []string{"msu1.rom", "data", "track-2.pcm", "music"}},
		"bsnes":             {files: []string{"msu1/data.rom", "data", "msu1/track-2.pcm", "music"}},
		"Snes9x":            {files: []string{"game.msu1", zipOf("data.msu", "data", "track-2.pcm", "music")}},
		"named otherwise":   {files: []string{"game.msu1", zipOf("hack.msu", "data", "hack-2.pcm", "music")}},
		"as downloaded":     {[]string{"game.rom", zipOf("p/alt/a-2.pcm", "other", "p/a.msu", "data", "p/a-2.pcm", "music", "__MACOSX/a-5.pcm", "")}, "p/a.sfc"},
		"beside an archive": {[]string{"game.rom", zipOf(), "a.msu", "data", "a-2.pcm", "music"}, "a.sfc"},
	} {
		folder := t.TempDir()
		for i := 0; i < len(tc.files); i += 2 {
			path := filepath.Join(folder, tc.files[i])
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, []byte(tc.files[i+1]), 0o600) != nil {
				t.Fatal("cannot write", path)
			}
		}
		pack, err := Contents{HasPack: tc.entry != ""}.FindMSU1(filepath.Join(folder, "game.rom"), tc.entry)
		if err != nil || pack == nil || pack.Data == nil || len(pack.Tracks) != 1 {
			t.Errorf("%s: %+v, %v", name, pack, err)
		} else if data, music := readPacked(t, *pack.Data), readPacked(t, pack.Tracks[2]); data != "data" || music != "music" {
			t.Errorf("%s: %q and %q", name, data, music)
		}
	}
}

func TestAZipsMusicDoesNotCountTowardsItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pack.zip")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	// A zip is read from its end, so a hole before it makes it large at no cost.
	_, err = file.WriteAt([]byte(zipOf("a.sfc", "ROM one", "a-1.pcm", strings.Repeat("ROM music", 100))), MaxSize)
	if file.Close() != nil || err != nil {
		t.Fatal("cannot write", path)
	}
	if contents, err := Open(path, isROM); err != nil || len(contents.ROMs) != 1 || !contents.HasPack {
		t.Errorf("%d ROMs, %v", len(contents.ROMs), err)
	}
}
