package romfile

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func isROM(image []byte) bool { return bytes.HasPrefix(image, []byte("ROM")) }

// Writing to memory cannot fail, so these three ignore errors.

func zipOf(namesAndContents ...string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for pair := range slices.Chunk(namesAndContents, 2) {
		entry, _ := archive.Create(pair[0])
		_, _ = entry.Write([]byte(pair[1]))
	}
	archive.Close()
	return file.String()
}

func gzipOf(contents string) string {
	var file bytes.Buffer
	stream, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed)
	_, _ = stream.Write([]byte(contents))
	stream.Close()
	return file.String()
}

func tarOf(namesAndContents ...string) string {
	var file bytes.Buffer
	archive := tar.NewWriter(&file)
	for pair := range slices.Chunk(namesAndContents, 2) {
		_ = archive.WriteHeader(&tar.Header{Name: pair[0], Size: int64(len(pair[1]))})
		_, _ = archive.Write([]byte(pair[1]))
	}
	archive.Close()
	return file.String()
}

// firstDamaged spoils the first entry of a zip, whose name has six letters.
func firstDamaged(archive string) string { return archive[:38] + "XX" + archive[40:] }

func fixture(tb testing.TB, name string) string {
	tb.Helper()
	file, err := os.ReadFile(filepath.Join("..", "..", "testdata", "archives", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(file)
}

func choose(file, entry string) (string, error) {
	roms, err := Unpack([]byte(file), isROM)
	if err != nil {
		return "", err
	}
	rom, err := Choose(roms.ROMs, entry)
	return string(rom.Image), err
}

func TestTheROMIsFoundAmongClutter(t *testing.T) {
	for name, file := range map[string]string{
		"bare":                "ROM one",
		"zip":                 zipOf("readme.nes", "read me", "dir/", "", "dir/遊 戯.TXT", "ROM one", "copy", "ROM one", "broken.zip", "PK\x03\x04"),
		"7z":                  fixture(t, "cluttered.7z"),
		"gzip":                gzipOf("ROM one"),
		"tar.gz":              gzipOf(tarOf("readme", "read me", "one", "ROM one")),
		"padded gzip":         gzipOf("ROM one") + "\x00\x00\x00\x1A",
		"padded zip":          zipOf("one", "ROM one") + strings.Repeat("\x1A", 100),
		"gzip in two streams": gzipOf("ROM ") + gzipOf("one"),
		"zipped tar.gz":       zipOf("one.tgz", gzipOf(tarOf("one", "ROM one"))),
		"damaged readme":      firstDamaged(zipOf("readme", "read me", "one", "ROM one")),
		"zip twice":           zipOf("inner.zip", zipOf("one", "ROM one")),
	} {
		if got, err := choose(file, ""); got != "ROM one" || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestEveryCompressionOpens(t *testing.T) {
	want := "ROM" + strings.Repeat(" one", 100)
	for _, name := range []string{"bzip2.zip", "lzma.zip", "xz.zip", "ppmd.7z", "one.xz", "one.bz2", "one.zst"} {
		if got, err := choose(fixture(t, name), ""); got != want || err != nil {
			t.Errorf("%s: %.20q, %v", name, got, err)
		}
	}
}

func TestNamesFromOldArchivesAreLegible(t *testing.T) {
	roms, err := Unpack([]byte(zipOf("roms\\Pok\x82.nes", "ROM one")), isROM)
	if err != nil || roms.ROMs[0].Entry != "roms/Poké.nes" {
		t.Errorf("%q, %v", roms.ROMs, err)
	}
}

func TestSeveralROMsAreListedAndChosenByName(t *testing.T) {
	file := zipOf("us/Game.nes", "ROM us", "eu/Game.nes", "ROM eu", "Other.nes", "ROM other")
	_, err := choose(file, "")
	if several, ok := errors.AsType[*SeveralError](err); !ok || len(several.Entries) != 3 {
		t.Errorf("got %v", err)
	}
	for entry, want := range map[string]string{"eu/Game.nes": "ROM eu", "OTHER.NES": "ROM other", "game.nes": "", "her.nes": ""} {
		if got, err := choose(file, entry); got != want || (err == nil) != (want != "") {
			t.Errorf("%s: %q, %v", entry, got, err)
		}
	}
}

func TestBadArchiveIsRefusedWithItsCause(t *testing.T) {
	good, huge := zipOf("one", "ROM one, long enough to be compressed, long enough to be compressed"), strings.Repeat("\x00", MaxSize+1)
	for _, tc := range []struct{ file, want string }{
		{zipOf(), "no NES or SNES ROM"},
		{zipOf("readme", "read me"), "no NES or SNES ROM"},
		{good[:len(good)-9], "damaged"},
		{good[:40] + "X" + good[41:], "damaged"},
		{gzipOf("ROM one")[:20], "damaged"},
		{firstDamaged(zipOf("ab.nes", "ROM one", "cd.nes", "ROM two")), "damaged"},
		{"Rar!\x1A\x07\x01\x00\x01", "damaged"},
		{strings.Replace(fixture(t, "cluttered.7z"), "ROM one", "ROM two", 1), "damaged"},
		{fixture(t, "password.7z"), "password"},
		{fixture(t, "bomb.7z"), "more than 64 MiB"},
		{gzipOf(huge), "more than 64 MiB"},
	} {
		if _, err := choose(tc.file, ""); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%.12q gave %v, want %q", tc.file, err, tc.want)
		}
	}
}

func TestStemKeepsTheDotsOfATitle(t *testing.T) {
	for name, want := range map[string]string{
		"game.NES": "game", "game.nes.gz": "game", "Dr. Who": "Dr. Who", "Bros. 3 v1.1.zip": "Bros. 3 v1.1", "game.txt": "game",
	} {
		if got := Stem(name); got != want {
			t.Errorf("Stem(%q) = %q", name, got)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	for _, file := range []string{zipOf("one", "ROM one"), gzipOf(tarOf("one", "ROM one")), tarOf("one", "ROM one"), rarOf("one", "ROM one")} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		if got, err := choose(file, ""); err == nil && got != file && !isROM([]byte(got)) {
			t.Errorf("gave %q", got)
		}
	})
}
