package shell

import (
	"slices"

	"twoup/ui/widget"
)

// Stack holds the open screens, with the first at the bottom.
type Stack struct {
	frame   *frame
	entries []*entry
	// ticking is tick's copy of entries, since a Tick may change them.
	ticking []*entry
	onPush  func()
	// onGameClosed is called when the last GameScreen has gone.
	onGameClosed func()
}

type entry struct {
	screen Screen
	layer  widget.Layer
}

// Push puts a screen on top.
func (s *Stack) Push(screen Screen) {
	s.entries = append(s.entries, &entry{screen: screen})
	s.onPush()
	s.frame.refresh()
}

// Remove closes a screen and all that are above it. It does nothing if the
// screen has gone already.
func (s *Stack) Remove(screen Screen) {
	for s.Has(screen) {
		top := s.top().screen
		s.entries = s.entries[:len(s.entries)-1]
		if closer, ok := top.(Closer); ok {
			closer.Close()
		}
		if _, wasGame := top.(GameScreen); wasGame && !s.HasGame() {
			s.onGameClosed()
		}
	}
	s.frame.refresh()
}

// ReturnTo closes the screens above one.
func (s *Stack) ReturnTo(screen Screen) {
	if at := s.indexOf(screen); at >= 0 && at+1 < len(s.entries) {
		s.Remove(s.entries[at+1].screen)
	}
}

// ReturnHome closes every screen but the first.
func (s *Stack) ReturnHome() { s.ReturnTo(s.entries[0].screen) }

// Quit closes every screen, which ends the program.
func (s *Stack) Quit() {
	if s.Running() {
		s.Remove(s.entries[0].screen)
	}
}

// Running reports whether any screen is left.
func (s *Stack) Running() bool { return len(s.entries) > 0 }

// Has reports whether a screen is on the stack.
func (s *Stack) Has(screen Screen) bool { return s.indexOf(screen) >= 0 }

// IsTop reports whether nothing covers a screen.
func (s *Stack) IsTop(screen Screen) bool { return s.Running() && s.top().screen == screen }

// Focus moves a screen's focus to the control with that ID or label, or with an
// empty id to its Default one.
func (s *Stack) Focus(screen Screen, id string) {
	if at := s.indexOf(screen); at >= 0 {
		s.entries[at].layer.Focus(id)
		s.frame.refresh()
	}
}

// FocusedID is the ID of the top screen's control that has the focus, or is empty.
func (s *Stack) FocusedID() string {
	if !s.Running() {
		return ""
	}
	return s.top().layer.FocusedID()
}

// RevealFocus scrolls the top screen's focus into view, after its layout has changed.
func (s *Stack) RevealFocus() { s.Focus(s.top().screen, s.FocusedID()) }

// Controls lists what can be operated on the top screen.
func (s *Stack) Controls() []widget.Control {
	if !s.Running() {
		return nil
	}
	return s.top().layer.Controls()
}

func (s *Stack) indexOf(screen Screen) int {
	return slices.IndexFunc(s.entries, func(e *entry) bool { return e.screen == screen })
}

func (s *Stack) top() *entry { return s.entries[len(s.entries)-1] }

// HasGame reports whether a game, a room or a replay is open.
func (s *Stack) HasGame() bool {
	return slices.ContainsFunc(s.entries, func(e *entry) bool {
		_, isGame := e.screen.(GameScreen)
		return isGame
	})
}

// Drop offers a file that was dropped on the window to the screens.
func (s *Stack) Drop(path string) {
	for _, e := range slices.Backward(s.entries) {
		if target, ok := e.screen.(DropTarget); ok && target.Drop(path) {
			s.frame.refresh()
			return
		}
	}
}

func (s *Stack) tick() {
	s.ticking = append(s.ticking[:0], s.entries...)
	for _, e := range s.ticking {
		if ticker, ok := e.screen.(Ticker); ok && s.Has(e.screen) {
			ticker.Tick()
		}
	}
}
