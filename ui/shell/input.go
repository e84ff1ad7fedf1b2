package shell

import (
	"image"
	"time"

	"twoup/emu"
	"twoup/ui/input"
	"twoup/ui/settings"
	"twoup/ui/widget"
)

// pointerTimeout is how long after its last move the pointer is hidden.
const pointerTimeout = 2 * time.Second

// Input sends what the devices do to the top screen or to the game, as the top
// screen's Route says.
type Input struct {
	frame    *frame
	screens  *Stack
	toasts   *Toasts
	layout   *Layout
	settings *settings.File
	devices  *input.Devices
	frontend *Frontend

	navigator input.Navigator
	focused   bool
	gameMouse gameMouse
}

// Route is where keys and pads went in the latest Shell.Update.
func (in *Input) Route() Route { return in.frame.route }

// Focused reports whether the window has the keyboard.
func (in *Input) Focused() bool { return in.focused }

// Device is the kind of device that was used last.
func (in *Input) Device() widget.Device { return in.frame.Device }

// PointerActive reports whether the mouse was used just now.
func (in *Input) PointerActive() bool { return in.frame.pointer.active }

func (in *Input) take(snapshot *input.Snapshot) {
	in.focused = snapshot.Focused
	for _, change := range in.devices.Update(snapshot) {
		in.announce(change)
		in.devices.SetScope(in.frame.game.Scope())
	}
	events := in.navigator.Events(in.devices, snapshot, in.frame.scale, in.frame.Now)
	// The route stays as it was for all of this update's presses, so that the
	// one which opens a menu is not also that menu's first.
	for _, hotkey := range in.devices.Hotkeys() {
		// A hotkey may be a letter, which in a menu is being typed.
		if in.frame.route == ToGame || in.frame.route != ToScreen && snapshot.Typed == "" {
			in.takeHotkey(hotkey)
		}
	}
	for _, event := range events {
		in.takeEvent(event)
	}
	if in.frame.pointer.active && in.frame.Now-in.frame.pointer.movedAt > pointerTimeout {
		in.frame.pointer.active = false
		in.frame.refresh()
	}
}

// publishPads gives the game what the players hold, if the top screen allows.
func (in *Input) publishPads(mouse input.Mouse, window image.Point) {
	var players [emu.MaxSeats]input.Held
	if in.updateRoute(); in.frame.route == ToGame || in.frame.route == ToBoth {
		players = in.devices.Players()
	}
	in.frontend.pads.Set(players, in.readMouse(mouse, window))
}

func (in *Input) updateRoute() {
	route := ToWidgets
	if in.screens.Running() {
		if router, ok := in.screens.top().screen.(Router); ok {
			route = router.Route()
		}
	}
	if route != in.frame.route {
		in.frame.route = route
		in.devices.IgnoreHeld()
		in.frame.refresh()
	}
}

func (in *Input) takeHotkey(hotkey input.Function) {
	in.frame.refresh()
	switch {
	case hotkey == input.Fullscreen:
		in.settings.Window.Fullscreen = !in.settings.Window.Fullscreen
	case hotkey == input.Mute:
		in.settings.Sound.Muted = !in.settings.Sound.Muted
		in.toasts.Feedback(map[bool]string{true: "Sound off", false: "Sound on"}[in.settings.Sound.Muted])
	case in.frame.route == ToGame && in.screens.Running():
		if game, ok := in.screens.top().screen.(GameScreen); ok {
			game.Hotkey(hotkey)
		}
	}
}

func (in *Input) takeEvent(event widget.Event) {
	if event.Device == widget.Mouse {
		in.frame.pointer = pointer{in.frame.Now, true}
	}
	if in.frame.Device != event.Device {
		in.frame.Device = event.Device
		in.frame.refresh()
	}
	switch {
	case !in.screens.Running():
	case event.Device != widget.Mouse && (in.frame.route == ToGame || in.frame.route == ToScreen):
	case in.frame.route == ToGame && event.Action == widget.Back && in.MouseDevice() == emu.DevicePad:
		in.takeHotkey(input.Menu)
	default:
		if in.frame.dirty.Load() {
			in.layout.update()
		}
		if event.Action != widget.PointerMove && event.Action != widget.PointerUp && in.frame.route != ToGame {
			in.toasts.shorten()
		}
		in.screens.top().layer.Handle(event)
		in.frame.refresh()
	}
}
