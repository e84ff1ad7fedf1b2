package window_test

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"twoup/assets"
	"twoup/emu/emutest"
	"twoup/ui/uitest"
	"twoup/ui/widget"
)

var pictureROMs = flag.String("roms", "", "a folder of games for BenchmarkLibraryPictures, in place of variants of the built-in SNES game")

// dataWithLibrary is a new data folder whose library is a folder of ROMs.
func dataWithLibrary(b *testing.B, roms string) string {
	b.Helper()
	return filepath.Dir(uitest.WriteFile(b, b.TempDir(), "settings.toml", fmt.Appendf(nil, "folders = [%q]", roms)))
}

// openLibrary shows the grid at 1280x800, once the folder has been scanned.
func openLibrary(b *testing.B, data string) *uitest.Window {
	b.Helper()
	w := uitest.Headless(b, uitest.Options{Size: image.Pt(1280, 800), DataDir: data})
	w.Shell().Library.Wait()
	w.Choose("Library")
	return w
}

func awaitScreenful(w *uitest.Window) (tiles int) {
	w.Await("a picture on every tile", func() bool {
		const tileHeight = 150
		tiles = len(slices.DeleteFunc(slices.Clone(w.View().Controls), func(c widget.Control) bool { return !c.Focusable || c.Rect.H < tileHeight || c.Visible.H < 10 }))
		return tiles > 0 && w.View().Images >= tiles
	})
	return tiles
}

// BenchmarkLibraryPictures has the goal that a screenful of new pictures takes under 5 s.
func BenchmarkLibraryPictures(b *testing.B) {
	roms := *pictureROMs
	if roms == "" {
		roms = b.TempDir()
		for i := range 40 {
			rom := slices.Clone(assets.SNESGame())
			rom[0x7FC0] = byte('A' + i) // the header's title, which makes each a game of its own
			uitest.WriteFile(b, roms, fmt.Sprintf("Game %d.sfc", i), rom)
		}
	}
	for b.Loop() {
		start := time.Now()
		w := openLibrary(b, dataWithLibrary(b, roms))
		b.ReportMetric(float64(awaitScreenful(w)), "pictures")
		b.ReportMetric(time.Since(start).Seconds(), "s/screenful")
		w.Close()
	}
}

// fiveThousandGames is a window that shows a large library, whose pictures are all
// in the cache. The games differ only in an unused tile, so one picture serves for all.
func fiveThousandGames(b *testing.B) (w *uitest.Window, pictureBytes int64) {
	b.Helper()
	roms, rom := b.TempDir(), slices.Clone(assets.NESGame())
	for i := range uint16(5000) {
		binary.LittleEndian.PutUint16(rom[len(rom)-2:], i+1)
		uitest.WriteFile(b, roms, fmt.Sprintf("Adventure Number %d, The - A Long Subtitle (USA).nes", i), rom)
	}
	w = openLibrary(b, dataWithLibrary(b, roms))
	w.AwaitText("5002 games") // with the two built-in ones
	awaitScreenful(w)

	cache, games := w.Shell().Store.Path("cache", "titles"), w.Shell().Library.Catalogue().Games
	rendered, _ := filepath.Glob(filepath.Join(cache, "*.png"))
	for _, game := range games {
		if err := os.Link(rendered[0], filepath.Join(cache, game.SHA256.String()+".png")); err != nil && !errors.Is(err, fs.ErrExist) {
			b.Fatal(err)
		}
	}
	picture, err := os.Stat(rendered[0])
	if err != nil {
		b.Fatal(err)
	}
	return w, picture.Size()
}

// BenchmarkLibraryScroll has the goal that 5,000 games scroll smoothly. It gives
// the processor time of updates that each move a row, without the drawing.
func BenchmarkLibraryScroll(b *testing.B) {
	w, _ := fiveThousandGames(b)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	threadMilliseconds := func() float64 {
		var used unix.Timespec
		_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &used) // Linux always has this clock
		return float64(used.Nano()) / 1e6
	}
	for b.Loop() {
		w.Press("home")
		var updates []float64
		visited := map[string]bool{}
		for refresh := time.Tick(time.Second / 60); len(updates) < 400; w.Release() {
			<-refresh
			start := threadMilliseconds()
			w.Hold("arrowdown")
			updates = append(updates, threadMilliseconds()-start)
			visited[w.Focused().Label] = true
		}
		if len(visited) != len(updates) {
			b.Errorf("%d presses reached only %d games", len(updates), len(visited))
		}
		slices.Sort(updates)
		b.ReportMetric(updates[len(updates)/2], "p50-ms")
		b.ReportMetric(updates[len(updates)*99/100], "p99-ms")
	}
}

// BenchmarkLibraryMemory has the goal that the built program stays under 250 MB
// while it pages through 5,000 games.
func BenchmarkLibraryMemory(b *testing.B) {
	if _, err := exec.LookPath("xdotool"); err != nil {
		emutest.Missing(b, "xdotool")
	}
	w, pictureBytes := fiveThousandGames(b)
	w.Close()
	path, data := buildProgram(b), w.DataDir
	startDisplay(b)
	for b.Loop() {
		p := program{exec.Command(path, "--data-dir", data), b}
		if err := p.Start(); err != nil {
			b.Fatal(err)
		}
		xdotool(b, "search --sync --onlyvisible --name twoup windowfocus sleep 3 key --delay 300 Left Up Up Up Return sleep 1")
		before := p.sum("io", "rchar:")
		xdotool(b, "key --delay 60 --repeat 280 Page_Down")
		// A game's picture is read as it comes into view, unless it has left again by its turn.
		pictures := (p.sum("io", "rchar:") - before) / float64(pictureBytes)
		if b.ReportMetric(pictures, "pictures"); pictures < 1000 {
			b.Errorf("the program read only %.0f pictures, so it did not scroll far", pictures)
		}
		b.ReportMetric(p.sum("status", "VmHWM:")*1024/1e6, "peak-MB")
		b.ReportMetric(p.sum("status", "RssAnon:")*1024/1e6, "own-MB")
		p.stop()
	}
}

func xdotool(b *testing.B, commands string) {
	b.Helper()
	if output, err := exec.Command("xdotool", strings.Fields(commands)...).CombinedOutput(); err != nil {
		b.Errorf("%v: %s", err, output)
	}
}
