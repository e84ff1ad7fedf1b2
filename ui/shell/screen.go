package shell

import (
	"slices"

	"twoup/emu"
	"twoup/ui/input"
	"twoup/ui/widget"
)

// Screen is one entry of the shell's stack. It must be a pointer. A screen
// whose view is a widget.Page hides what is beneath it; any other view is drawn
// over that. Only the top screen gets input.
//
// A screen may also implement any of the other interfaces in this file. All
// their methods are called on the window's goroutine.
type Screen interface {
	// View describes the screen as it is now, or is nil if there is nothing to
	// draw. It is called after each event, after Refresh, and once a second.
	View() widget.Widget
}

// Ticker is a screen that watches something. Tick is called on every update,
// even while the screen is covered.
type Ticker interface{ Tick() }

// Closer is a screen that has something to end when it leaves the stack,
// which every screen does before the program ends.
type Closer interface{ Close() }

// DropTarget is a screen that takes files dropped on the window. They are
// asked from the top down, until one reports that it took the file.
type DropTarget interface{ Drop(path string) bool }

// Router is a screen that decides where input goes while it is on top.
type Router interface{ Route() Route }

// GameScreen is a screen that has the game's picture behind it, unless its view
// is a Page. It takes hotkeys while its Route is ToGame.
type GameScreen interface{ Hotkey(input.Function) }

// Route is where keys and pads go.
type Route uint8

// The routes. The mouse always goes to the widgets.
const (
	ToWidgets Route = iota // and the players' pads are neutral
	ToGame                 // and hotkeys to the screen
	ToBoth                 // so that people can try their buttons in a menu
	ToScreen               // which reads Shell.Devices itself
)

type entry struct {
	screen Screen
	layer  widget.Layer
}

// Push puts a screen on top.
func (s *Shell) Push(screen Screen) {
	s.stack = append(s.stack, &entry{screen: screen})
	s.dropFeedback()
	s.shortenToasts()
	s.Refresh()
}

// Remove closes a screen and all that are above it. It does nothing if the
// screen has gone already.
func (s *Shell) Remove(screen Screen) {
	for s.Has(screen) {
		top := s.top().screen
		s.stack = s.stack[:len(s.stack)-1]
		if closer, ok := top.(Closer); ok {
			closer.Close()
		}
		if _, wasGame := top.(GameScreen); wasGame && !s.HasGameScreen() {
			s.SetGame(Game{})
			s.Frontend.Clear(emu.NTSC)
		}
	}
	s.Refresh()
}

// ReturnTo closes the screens above one.
func (s *Shell) ReturnTo(screen Screen) {
	if at := s.indexOf(screen); at >= 0 && at+1 < len(s.stack) {
		s.Remove(s.stack[at+1].screen)
	}
}

// ReturnHome closes every screen but the first.
func (s *Shell) ReturnHome() { s.ReturnTo(s.stack[0].screen) }

// Quit closes every screen, which ends the program.
func (s *Shell) Quit() {
	if s.Running() {
		s.Remove(s.stack[0].screen)
	}
}

// Running reports whether any screen is left.
func (s *Shell) Running() bool { return len(s.stack) > 0 }

// Has reports whether a screen is on the stack.
func (s *Shell) Has(screen Screen) bool { return s.indexOf(screen) >= 0 }

// IsTop reports whether nothing covers a screen.
func (s *Shell) IsTop(screen Screen) bool { return s.Running() && s.top().screen == screen }

// Focus moves a screen's focus to the control with that ID or label, or with an
// empty id to its Default one.
func (s *Shell) Focus(screen Screen, id string) {
	if at := s.indexOf(screen); at >= 0 {
		s.stack[at].layer.Focus(id)
		s.Refresh()
	}
}

// FocusedID is the ID of the top screen's control that has the focus, or is empty.
func (s *Shell) FocusedID() string {
	if !s.Running() {
		return ""
	}
	return s.top().layer.FocusedID()
}

// RevealFocus scrolls the top screen's focus into view, after its layout has changed.
func (s *Shell) RevealFocus() { s.Focus(s.top().screen, s.FocusedID()) }

// Controls lists what can be operated on the top screen.
func (s *Shell) Controls() []widget.Control {
	if !s.Running() {
		return nil
	}
	return s.top().layer.Controls()
}

func (s *Shell) indexOf(screen Screen) int {
	return slices.IndexFunc(s.stack, func(e *entry) bool { return e.screen == screen })
}

func (s *Shell) top() *entry { return s.stack[len(s.stack)-1] }
