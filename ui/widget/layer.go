package widget

import (
	"slices"
	"time"

	"twoup/ui/paint"
)

// Layer shows one screen's widgets and feeds them events. The zero Layer is
// ready for use.
type Layer struct {
	// last is the latest pass, against which events are resolved.
	last *frame
	// focuses has one entry for the screen and one for each modal over it.
	focuses []focus
	// reveal asks the next layout to scroll the focus into view.
	reveal bool

	pointer paint.Point
	pressed string

	areas    map[string]*area
	editor   editor
	keyboard *keyboard
}

// maxPasses is enough for a layout to find its modals, then its focus, then
// its scroll offsets, and to draw the result.
const maxPasses = 4

// Layout places view in the window and returns what to draw.
func (l *Layer) Layout(view Widget, env Env) []paint.Op {
	for range maxPasses {
		f := &frame{Env: env, layer: l, clip: env.Bounds, names: map[string]int{}}
		Stack(view).place(f, env.Bounds)
		f.placeModals()
		l.placeKeyboard(f)
		l.last = f
		if !l.settleFocus() && !l.revealFocus() {
			break
		}
	}
	return l.last.ops
}

// AnimationStep is how often an animated layer changes.
const AnimationStep = 100 * time.Millisecond

// Animated reports whether the latest Layout goes stale as time passes.
func (l *Layer) Animated() bool { return l.last != nil && l.last.animated }

// Handle applies an event to the widgets of the latest Layout, which must be
// repeated before the next event.
func (l *Layer) Handle(e Event) {
	if l.last == nil {
		return
	}
	switch e.Action {
	case PointerMove, PointerDown, PointerUp, Wheel:
		l.handlePointer(e)
	default:
		l.handleKey(e)
	}
}

func (l *Layer) handleKey(e Event) {
	if l.keyboard != nil && l.keyboard.handle(e) {
		return
	}
	focused := l.focused()
	if focused != nil {
		l.focus().chosen = true
		if focused.handle != nil && focused.handle(e) {
			return
		}
	}
	// The innermost meaning wins, and it was registered last.
	for _, shortcut := range slices.Backward(l.last.shortcuts) {
		if shortcut.Action == e.Action && shortcut.Do != nil {
			shortcut.Do()
			return
		}
	}
	switch {
	case e.Action == Accept || e.Action == Confirm || e.Action == Type && e.Text == " ":
		if focused != nil && focused.press != nil {
			focused.press()
		}
	case e.Action == Type || e.Action == Paste || e.Action == Backspace:
		if field := l.find(func(t *target) bool { return t.eager }); field != nil {
			l.choose(field)
			l.editor.allSelected = field.retyped && e.Action != Backspace
			field.handle(e)
		}
	default:
		l.navigate(e.Action)
	}
}

func (l *Layer) handlePointer(e Event) {
	l.pointer = e.At
	under := l.underPointer()
	held := l.find(func(t *target) bool { return t.id == l.pressed })
	switch e.Action {
	case Wheel:
		l.turnWheel(e.Notches)
	case PointerDown:
		if held = under; held != nil {
			l.pressed = held.id
		}
		if row := l.find(func(t *target) bool { return !t.pointerOnly && t.visible().Contains(e.At) }); row != nil {
			l.choose(row)
			l.reveal = false // what is being clicked must not move away
		}
		fallthrough
	case PointerMove:
		if held != nil && held.drag != nil {
			held.drag(e.At)
		}
	default:
		l.pressed = ""
		if held != nil && held == under && held.drag == nil && held.press != nil {
			held.press()
		}
	}
}

// underPointer is the innermost target under the pointer, or nil.
func (l *Layer) underPointer() *target {
	for i := range slices.Backward(l.last.targets) {
		if t := &l.last.targets[i]; t.visible().Contains(l.pointer) {
			return t
		}
	}
	return nil
}

func (l *Layer) find(match func(*target) bool) *target {
	for i := range l.last.targets {
		if t := &l.last.targets[i]; match(t) {
			return t
		}
	}
	return nil
}

// Control is something that can be operated.
type Control struct {
	ID, Label string
	// Value is the selected label of Tabs or a Choice.
	Value string
	// Visible is the part of Rect that is in view, which may be empty.
	Rect, Visible      paint.Rect
	Focusable, Focused bool
}

// Controls lists what the latest Layout left within reach.
func (l *Layer) Controls() []Control {
	if l.last == nil {
		return nil
	}
	controls := make([]Control, len(l.last.targets))
	for i, t := range l.last.targets {
		controls[i] = Control{t.id, t.label, t.value, t.rect, t.visible(), !t.pointerOnly, t.id == l.focus().id}
	}
	return controls
}
