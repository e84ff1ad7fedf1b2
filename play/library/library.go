// Package library knows the player's games: those in their folders and those
// that they have played, with each one's name, versions and picture.
package library

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"twoup/emu/diskfile"
	"twoup/saves"
)

// Library is the games in the player's folders. Any goroutine may use it.
type Library struct {
	store *saves.Store

	// mu guards the three fields that describe the latest scan.
	mu       sync.Mutex
	folders  []string
	stopScan func()
	scanDone chan struct{}

	catalogue atomic.Pointer[Catalogue]
}

// New makes an empty library, which Scan fills.
func New(store *saves.Store) *Library {
	l := &Library{store: store, stopScan: func() {}, scanDone: make(chan struct{})}
	close(l.scanDone)
	l.catalogue.Store(&Catalogue{Contents: &Contents{}})
	return l
}

// Catalogue is what is known so far.
func (l *Library) Catalogue() *Catalogue { return l.catalogue.Load() }

// update is called by one goroutine at a time, because scans never overlap.
func (l *Library) update(change func(*Catalogue)) {
	next := *l.Catalogue()
	change(&next)
	l.catalogue.Store(&next)
}

// Scan looks through folders in the background, in place of any scan under way.
// What the last scan found is listed at once, and only changed files are read.
func (l *Library) Scan(folders []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.folders = nil
	for _, folder := range folders {
		if absolute, err := filepath.Abs(diskfile.ExpandHome(folder)); err == nil {
			// With the separator, it is the start of its own files' paths and no others.
			l.folders = append(l.folders, strings.TrimSuffix(absolute, separator)+separator)
		}
	}
	l.startScan()
}

const separator = string(filepath.Separator)

// startScan needs mu held.
func (l *Library) startScan() {
	l.stopScan()
	<-l.scanDone
	l.update(func(c *Catalogue) { c.Scanning, c.Checked, c.Total, c.Problems = true, 0, 0, nil })
	ctx, cancel := context.WithCancel(context.Background())
	folders, done := l.folders, make(chan struct{})
	l.stopScan, l.scanDone = cancel, done
	go func() {
		defer close(done)
		l.scan(ctx, folders)
	}()
}

// Wait returns when the scan under way, if there is one, has ended.
func (l *Library) Wait() {
	l.mu.Lock()
	done := l.scanDone
	l.mu.Unlock()
	<-done
}

// rescan brings the catalogue up to date with the disk, and waits for that.
func (l *Library) rescan() {
	l.mu.Lock()
	if len(l.folders) > 0 && !l.Catalogue().Scanning {
		l.startScan()
	}
	l.mu.Unlock()
	l.Wait()
}

// Close stops a scan under way, keeping what it has learnt for the next.
func (l *Library) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.folders = nil
	l.stopScan()
	<-l.scanDone
}
