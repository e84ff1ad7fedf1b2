package library

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"twoup/assets"
	"twoup/saves"
)

// sparseGames fills a folder with different ROMs. To spare the disk, each is a sparse
// file of zeros after its header and its number. One in a hundred has a patch.
func sparseGames(b *testing.B, count uint32) string {
	b.Helper()
	const headerSize = 16
	folder, model := b.TempDir(), assets.NESGame()
	for i := range count {
		path := filepath.Join(folder, fmt.Sprintf("Game %d, The (USA) (Rev 1).nes", i))
		must(b, os.WriteFile(path, binary.LittleEndian.AppendUint32(slices.Clone(model[:headerSize]), i), 0o600))
		must(b, os.Truncate(path, int64(len(model))))
		if i%100 == 0 {
			must(b, os.WriteFile(path+".ips", []byte("PATCH\x00\x00\x64\x00\x01aEOF"), 0o600))
		}
	}
	return folder
}

// BenchmarkLibraryScan has the goal that ten times the files take at most twelve times as long.
func BenchmarkLibraryScan(b *testing.B) {
	few, many := sparseGames(b, 5000), sparseGames(b, 50000)
	timed := func(do func()) float64 {
		runtime.GC()
		start := time.Now()
		do()
		return time.Since(start).Seconds()
	}
	scanAll := func(store *saves.Store, folder string, want int) (library *Library, seconds float64) {
		seconds = timed(func() { library = scanned(store, folder) })
		if found := len(listed(library, "game")); found != want {
			b.Fatalf("the library lists %d of %d games", found, want)
		}
		return library, seconds
	}
	for b.Loop() {
		store := tempStore(b)
		_, first := scanAll(store, few, 5000)
		library, later := scanAll(store, few, 5000)
		b.ReportMetric(first, "s/first-5000")
		b.ReportMetric(later, "s/later-5000")
		b.ReportMetric(1000*timed(func() { listed(library, "game 49") }), "ms/search")
		_, tenfold := scanAll(tempStore(b), many, 50000)
		b.ReportMetric(tenfold/first, "x/first-50000")
	}
}
