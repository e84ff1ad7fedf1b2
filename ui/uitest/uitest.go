// Package uitest drives the program's screens as a player would, by keyboard,
// mouse or pad. Headless runs them inside the test without a display; Real runs
// the whole window in a process of its own, and can read its pixels. Both fail
// the test whenever any text is clipped or overlaps other text.
package uitest

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"twoup/ui/input"
	"twoup/ui/widget"
)

const (
	// timeout is generous, for a loaded machine: only a failing test uses it up.
	timeout = 40 * time.Second
	pace    = 8 * time.Millisecond
)

// Devices are the three with which everything must work, by their names.
var Devices = map[string]widget.Device{"keyboard": widget.Keyboard, "mouse": widget.Mouse, "gamepad": widget.Gamepad}

// StandardPad is an ordinary pad. A Gamepad window starts with it plugged in.
var StandardPad = input.Pad{ID: 0, Model: "0300 Test Pad", Name: "Test Pad", Standard: true}

// Options describe a window.
type Options struct {
	// Device is what Choose, Back and Fill use.
	Device widget.Device
	// Size is in pixels; by default the smallest that screens must fit.
	Size image.Point
	// DataDir is a fresh folder unless set.
	DataDir string
	// ROM, if set, is played at once.
	ROM string
}

// EachDevice runs a test once with each of them.
func EachDevice(t *testing.T, test func(t *testing.T, device widget.Device)) {
	t.Helper()
	for name, device := range Devices {
		t.Run(name, func(t *testing.T) { test(t, device) })
	}
}

// backend is a running program.
type backend interface {
	// update runs one update with the devices in this state.
	update(devices *input.Snapshot) View
	close() error
}

// Window is one running program under test.
type Window struct {
	Options
	t       testing.TB
	backend backend
	devices input.Snapshot
	view    View
}

// open holds each test's windows, all of which go on running while it waits for one.
var open sync.Map // testing.TB to []*Window

func newWindow(tb testing.TB, options Options, start func(Options) backend) *Window {
	tb.Helper()
	options.Size = cmp.Or(options.Size, image.Pt(widget.MinWidth, widget.MinHeight))
	if options.DataDir == "" {
		options.DataDir = tb.TempDir()
	}
	w := &Window{Options: options, t: tb, backend: start(options), devices: input.Snapshot{Focused: true}}
	open.Store(tb, append(w.siblings(), w))
	tb.Cleanup(func() {
		w.Close()
		open.Delete(tb)
	})
	if w.Step(); options.Device == widget.Gamepad {
		w.Plug(StandardPad)
	}
	return w
}

func (w *Window) siblings() []*Window {
	windows, _ := open.LoadOrStore(w.t, []*Window(nil))
	return windows.([]*Window)
}

// Close ends the program as closing its window does, and waits for that.
func (w *Window) Close() {
	if w.backend != nil {
		if err := w.backend.close(); err != nil {
			w.t.Errorf("the program ended badly: %v", err)
		}
		w.backend, w.view = nil, View{}
	}
}

// Step runs one update of this window.
func (w *Window) Step() {
	w.t.Helper()
	if w.backend == nil {
		return
	}
	before := w.view.Picture.Serial
	w.view = w.backend.update(&w.devices)
	w.devices.KeysPressed, w.devices.Typed, w.devices.Mouse.Wheel = nil, "", 0
	if !w.view.Running {
		w.Close()
	} else if w.view.Picture.Serial != before {
		if err := checkText(w.view.Picture.Ops); err != nil {
			w.t.Fatalf("%v, in a window of %v that shows %q", err, w.Size, w.Texts())
		}
	}
}

// View is what the window showed at its latest update.
func (w *Window) View() View { return w.view }

// Texts lists the lines of text that are not behind a page or dialog.
func (w *Window) Texts() (texts []string) {
	for _, op := range w.view.foreground() {
		if op.Text != "" && !isIcon(op) {
			texts = append(texts, op.Text)
		}
	}
	return texts
}

// Shows reports whether some text is on screen, even if it wraps.
func (w *Window) Shows(text string) bool { return strings.Contains(strings.Join(w.Texts(), " "), text) }

// Await runs the test's windows until something is so.
func (w *Window) Await(what string, condition func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(timeout); !condition(); time.Sleep(pace) {
		if time.Now().After(deadline) {
			w.t.Fatalf("waited in vain for %s; the window shows %q", what, w.Texts())
		}
		for _, window := range w.siblings() {
			window.Step()
		}
	}
}

// AwaitText waits until some text is on screen.
func (w *Window) AwaitText(text string) {
	w.t.Helper()
	w.Await("the text "+text, func() bool { return w.Shows(text) })
}

// AwaitFrames waits until a game has shown so many more frames.
func (w *Window) AwaitFrames(frames uint64) {
	w.t.Helper()
	from := w.view.Frames
	w.Await("the game to run", func() bool { return w.view.Picture.Game && w.view.Frames >= from+frames })
}

// Hold puts keys down. They are named as in the settings: "enter", "arrowup", "x".
func (w *Window) Hold(keys ...input.Control) {
	w.t.Helper()
	w.devices.Keys, w.devices.KeysPressed = append(w.devices.Keys, keys...), keys
	w.Step()
}

// HoldPad puts controls of a pad down: "south", "dpad-up", "button-3".
func (w *Window) HoldPad(pad input.Pad, controls ...input.Control) {
	w.t.Helper()
	at := slices.IndexFunc(w.devices.Pads, func(state input.PadState) bool { return state.Pad == pad })
	if at < 0 {
		w.t.Fatalf("%s is not plugged in", pad.Name)
	}
	w.devices.Pads[at].Held = append(w.devices.Pads[at].Held, controls...)
	w.Step()
}

// Release lets go of everything.
func (w *Window) Release() {
	w.t.Helper()
	w.devices.Keys, w.devices.Mouse.Left, w.devices.Mouse.Right = nil, false, false
	for i := range w.devices.Pads {
		w.devices.Pads[i].Held = nil
	}
	w.Step()
}

// Press presses keys together, and lets go.
func (w *Window) Press(keys ...input.Control) {
	w.t.Helper()
	w.Hold(keys...)
	w.Release()
}

// PressPad presses controls of the first pad together, and lets go.
func (w *Window) PressPad(controls ...input.Control) {
	w.t.Helper()
	w.HoldPad(w.devices.Pads[0].Pad, controls...)
	w.Release()
}

// Type types text on the keyboard.
func (w *Window) Type(text string) {
	w.t.Helper()
	w.devices.Typed = text
	w.Step()
}

// Plug connects a pad.
func (w *Window) Plug(pad input.Pad) {
	w.t.Helper()
	w.devices.Pads = append(w.devices.Pads, input.PadState{Pad: pad})
	w.Step()
}

// Unplug disconnects a pad.
func (w *Window) Unplug(pad input.Pad) {
	w.t.Helper()
	w.devices.Pads = slices.DeleteFunc(w.devices.Pads, func(state input.PadState) bool { return state.Pad == pad })
	w.Step()
}

// SetFocused gives a Headless window the system's focus, or takes it away.
func (w *Window) SetFocused(focused bool) {
	w.t.Helper()
	w.devices.Focused = focused
	w.Step()
}
