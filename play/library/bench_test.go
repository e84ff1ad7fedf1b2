package library

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// linkedGames fills a folder with files that are hard links to a few hundred ROMs, to spare the disk.
func linkedGames(b *testing.B, count int) string {
	b.Helper()
	const distinct = 250
	folder := b.TempDir()
	path := func(i int) string { return filepath.Join(folder, fmt.Sprintf("Game %d, The (USA) (Rev 1).nes", i)) }
	for i := range count {
		if i < distinct {
			writeGame(b, path(i), i)
		} else {
			must(b, os.Link(path(i%distinct), path(i)))
		}
	}
	return folder
}

// BenchmarkLibraryScan has the goal that ten times the files take at most twelve times as long.
func BenchmarkLibraryScan(b *testing.B) {
	few, many := linkedGames(b, 5000), linkedGames(b, 50000)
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
		b.ReportMetric(1000*timed(func() { listed(library, "game 49") }), "ms/search")
		b.ReportMetric(timed(func() { scanned(tempStore(b), many) })/first, "x/first-50000")
	}
}
