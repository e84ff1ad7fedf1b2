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
)

// sparseGames fills a folder with different ROMs. To spare the disk, each is a sparse
// file of zeros after its header and its number.
func sparseGames(b *testing.B, count uint32) string {
	b.Helper()
	const headerSize = 16
	folder, model := b.TempDir(), assets.NESGame()
	for i := range count {
		path := filepath.Join(folder, fmt.Sprintf("Game %d, The (USA) (Rev 1).nes", i))
		must(b, os.WriteFile(path, binary.LittleEndian.AppendUint32(slices.Clone(model[:headerSize]), i), 0o600))
		must(b, os.Truncate(path, int64(len(model))))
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
	for b.Loop() {
		store := tempStore(b)
		var library *Library
		first := timed(func() { scanned(store, few) })
		b.ReportMetric(first, "s/first-5000")
		b.ReportMetric(timed(func() { library = scanned(store, few) }), "s/later-5000")
		if found := len(listed(library, "game")); found != 5000 {
			b.Fatalf("the library lists %d of the games", found)
		}
		b.ReportMetric(1000*timed(func() { listed(library, "game 49") }), "ms/search")
		b.ReportMetric(timed(func() { scanned(tempStore(b), many) })/first, "x/first-50000")
	}
}
