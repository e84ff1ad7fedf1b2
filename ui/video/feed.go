package video

import (
	"sync"

	"twoup/emu"
)

// Feed carries the newest picture from the game's goroutine to the window's.
// The zero Feed is ready for use, by any goroutines.
type Feed struct {
	mu      sync.Mutex
	picture emu.Picture
	system  emu.System
	region  emu.Region
	ownView OwnView
	// serial changes whenever the picture does.
	serial uint64
}

// Clear blanks the picture, ready for a game of that region.
func (f *Feed) Clear(region emu.Region) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.picture.CopyFrom(emu.Picture{})
	f.region, f.ownView = region, OwnView{}
	f.serial++
}

// SetSystem names the console, whose crop applies from now on.
func (f *Feed) SetSystem(system emu.System) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.system = system
}

// SetOwnView chooses the part of the picture that is seen, until the next Clear.
func (f *Feed) SetOwnView(view OwnView) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ownView != view {
		f.ownView = view
		f.serial++
	}
}

// Show replaces the picture with a copy of another.
func (f *Feed) Show(picture emu.Picture) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.picture.CopyFrom(picture)
	f.serial++
}

// Blank reports whether no picture has been shown since Clear.
func (f *Feed) Blank() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.picture.Pixels) == 0
}

// Frame is a private copy of a feed's picture, which is empty while the feed is blank.
type Frame struct {
	emu.Picture
	System  emu.System
	Region  emu.Region
	OwnView OwnView
	// Serial rises by one with each picture that the feed is given.
	Serial uint64
}

// Fetch brings a frame up to date, and reports whether that changed it.
func (f *Feed) Fetch(frame *Frame) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if frame.Serial == f.serial {
		return false
	}
	frame.CopyFrom(f.picture)
	frame.System, frame.Region, frame.OwnView, frame.Serial = f.system, f.region, f.ownView, f.serial
	return true
}
