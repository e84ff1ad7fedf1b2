package library

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"twoup/emu/plaintext"
	"twoup/emu/romfile"
	"twoup/play"
)

const progressInterval = 100 * time.Millisecond

func (l *Library) scan(ctx context.Context, folders []string) {
	known := readCache(l.store, folders)
	l.publish(known)

	present, problems := listFiles(ctx, folders)
	cached := len(known.Files)
	if ctx.Err() == nil {
		maps.DeleteFunc(known.Files, func(path string, _ *cachedFile) bool { return !present[path] })
	}
	changed := len(known.Files) < cached
	patched := patchFolders(present)
	var progressDue time.Time
	// Publishing sorts all the games again. Doing it only when their number has
	// doubled keeps its total cost in proportion to the number of files.
	const firstScreenful = 64
	publishAt := max(2*len(known.Files), firstScreenful)
	for i, path := range slices.Sorted(maps.Keys(present)) {
		if ctx.Err() != nil {
			break
		}
		stamp, hints := stampOf(path), play.FolderHints{NoPatches: !patched[filepath.Dir(path)]}
		if stamp != "" && !hints.NoPatches {
			for _, patch := range romfile.PatchesBeside(path) {
				stamp += stampOf(patch)
			}
		}
		if file := known.Files[path]; stamp != "" && (file == nil || file.Stamp != stamp) {
			known.Files[path], changed = examine(path, stamp, hints), true
		}
		if len(known.Files) >= publishAt {
			l.publish(known)
			publishAt *= 2
		}
		if now := time.Now(); now.After(progressDue) || i+1 == len(present) {
			l.update(func(c *Catalogue) { c.Checked, c.Total = i+1, len(present) })
			progressDue = now.Add(progressInterval)
		}
	}
	if changed {
		l.publish(known)
		known.write(l.store)
	}
	l.update(func(c *Catalogue) { c.Scanning, c.Problems = false, problems })
}

func (l *Library) publish(known cache) {
	contents := known.contents()
	l.update(func(c *Catalogue) { c.Contents = contents })
}

// patchFolders are those of some files that hold a patch. Looking for one beside
// every file would take most of a scan's time.
func patchFolders(files map[string]bool) map[string]bool {
	folders := map[string]bool{}
	for path := range files {
		if romfile.IsPatchName(path) {
			folders[filepath.Dir(path)] = true
		}
	}
	return folders
}

// stampOf changes when a file does. It is empty for what is not a plain file,
// which is never opened: reading a pipe would hang the scan.
func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return fmt.Sprintf("%d@%d;", info.Size(), info.ModTime().UnixNano())
}

// examine reads a file, to learn what it holds.
func examine(path, stamp string, hints play.FolderHints) *cachedFile {
	file := &cachedFile{Stamp: stamp}
	games, refusals := play.LoadAll(path, hints)
	for _, game := range games {
		file.Games = append(file.Games, EntryOf(game))
	}
	for _, refusal := range refusals {
		file.Unplayable = append(file.Unplayable, Unplayable{
			Name: filepath.Base(cmp.Or(refusal.Entry, path)), Source: path, Entry: refusal.Entry, System: refusal.System,
			Reason: plaintext.Sentence(refusal.Err.Error()),
		})
	}
	return file
}
