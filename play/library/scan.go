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
	paths := slices.Sorted(maps.Keys(present))
	patches := indexPatches(paths)
	var progressDue time.Time
	// Publishing sorts all the games again. Doing it only when their number has
	// doubled keeps its total cost in proportion to the number of files.
	const firstScreenful = 64
	publishAt := max(2*len(known.Files), firstScreenful)
	for i, path := range paths {
		if ctx.Err() != nil {
			break
		}
		stamp, file := stampOf(path), known.Files[path]
		if stamp != "" && (file == nil || file.Stamp != stamp+patches.stamp(path, file)) {
			known.Files[path], changed = examine(path, stamp, patches), true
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
func examine(path, stamp string, patches patchIndex) *cachedFile {
	file := &cachedFile{}
	games, refusals := play.LoadAll(path, patches.mayHavePatch)
	for _, game := range games {
		file.Games = append(file.Games, EntryOf(game))
	}
	for _, refusal := range refusals {
		file.Unplayable = append(file.Unplayable, Unplayable{
			Name: filepath.Base(cmp.Or(refusal.Entry, path)), Source: path, Entry: refusal.Entry, System: refusal.System,
			Reason: plaintext.Sentence(refusal.Err.Error()),
		})
	}
	file.Stamp = stamp + patches.stamp(path, file)
	return file
}
