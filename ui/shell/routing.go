package shell

import (
	"image"
	"slices"
	"time"

	"twoup/emu"
	"twoup/ui/input"
	"twoup/ui/widget"
)

// pointerTimeout is how long after its last move the pointer is hidden.
const pointerTimeout = 2 * time.Second

type pointer struct {
	movedAt time.Duration
	active  bool
}

// PointerActive reports whether the mouse was used just now.
func (s *Shell) PointerActive() bool { return s.pointer.active }

func (s *Shell) takeInput(snapshot *input.Snapshot) {
	s.focused = snapshot.Focused
	for _, change := range s.Devices.Update(snapshot) {
		s.announce(change)
		s.Devices.SetScope(s.game.Scope())
	}
	events := s.navigator.Events(s.Devices, snapshot, s.scale, s.env.Now)
	// The route stays as it was for all of this update's presses, so that the
	// one which opens a menu is not also that menu's first.
	for _, hotkey := range s.Devices.Hotkeys() {
		// A hotkey may be a letter, which in a menu is being typed.
		if s.route == ToGame || s.route != ToScreen && snapshot.Typed == "" {
			s.takeHotkey(hotkey)
		}
	}
	for _, event := range events {
		s.takeEvent(event)
	}
	if s.pointer.active && s.env.Now-s.pointer.movedAt > pointerTimeout {
		s.pointer.active = false
		s.Refresh()
	}
}

// publishPads gives the game what the players hold, if the top screen allows.
func (s *Shell) publishPads(mouse input.Mouse, window image.Point) {
	var players [emu.MaxSeats]input.Held
	if s.updateRoute(); s.route == ToGame || s.route == ToBoth {
		players = s.Devices.Players()
	}
	s.Frontend.pads.Set(players, s.readMouse(mouse, window))
}

func (s *Shell) updateRoute() {
	route := ToWidgets
	if s.Running() {
		if router, ok := s.top().screen.(Router); ok {
			route = router.Route()
		}
	}
	if route != s.route {
		s.route = route
		s.Devices.IgnoreHeld()
		s.Refresh()
	}
}

func (s *Shell) takeHotkey(hotkey input.Function) {
	s.Refresh()
	switch {
	case hotkey == input.Fullscreen:
		s.Settings.Window.Fullscreen = !s.Settings.Window.Fullscreen
	case hotkey == input.Mute:
		s.Settings.Sound.Muted = !s.Settings.Sound.Muted
		s.Feedback(map[bool]string{true: "Sound off", false: "Sound on"}[s.Settings.Sound.Muted])
	case s.route == ToGame && s.Running():
		if game, ok := s.top().screen.(GameScreen); ok {
			game.Hotkey(hotkey)
		}
	}
}

func (s *Shell) takeEvent(event widget.Event) {
	if event.Device == widget.Mouse {
		s.pointer = pointer{s.env.Now, true}
	}
	if s.env.Device != event.Device {
		s.env.Device = event.Device
		s.Refresh()
	}
	switch {
	case !s.Running():
	case event.Device != widget.Mouse && (s.route == ToGame || s.route == ToScreen):
	case s.route == ToGame && event.Action == widget.Back && s.MouseDevice() == emu.DevicePad:
		s.takeHotkey(input.Menu)
	default:
		if s.dirty.Load() {
			s.layout()
		}
		if event.Action != widget.PointerMove && event.Action != widget.PointerUp && s.route != ToGame {
			s.shortenToasts()
		}
		s.top().layer.Handle(event)
		s.Refresh()
	}
}

// Drop offers a file that was dropped on the window to the screens.
func (s *Shell) Drop(path string) {
	for _, e := range slices.Backward(s.stack) {
		if target, ok := e.screen.(DropTarget); ok && target.Drop(path) {
			s.Refresh()
			return
		}
	}
}
