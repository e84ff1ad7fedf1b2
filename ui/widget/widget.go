// Package widget is the one themed set of controls from which every screen is
// built. A screen describes itself afresh as a tree of plain values whenever
// something may have changed; a Layer lays the tree out as paint ops and keeps
// what must outlive it (focus, scrolling, the caret). Every control works by
// keyboard, mouse or pad alone. Nothing here needs a display.
//
// Wherever widgets are listed, nil ones are left out.
package widget

import (
	"strconv"
	"time"

	"twoup/ui/paint"
)

// Widget is a part of a screen. The widget says what width it would like, its
// parent chooses a width, and the widget answers with the height that it then needs.
type Widget interface {
	width(f *frame) float32
	height(f *frame, width float32) float32
	place(f *frame, r paint.Rect)
}

// Env is what a layout depends on besides its widgets.
type Env struct {
	Typesetter *paint.Typesetter
	// Bounds is the window, in units: never less than MinWidth by MinHeight.
	Bounds paint.Rect
	// Now drives animations.
	Now time.Duration
	// Device is the one used last. It decides which hints are shown.
	Device Device
	// Covered says that something above takes the input, so no focus is shown.
	Covered bool
	// RequestPaste asks for the clipboard's text, which comes later as a Type event.
	RequestPaste func()
}

// Every screen must work in a window of this many units.
const (
	MinWidth  = 640
	MinHeight = 480
)

// frame is one pass over a tree: what it drew, and what can be operated.
type frame struct {
	Env
	layer *Layer
	ops   []paint.Op
	clip  paint.Rect
	// animated says that what was drawn depends on Now.
	animated bool
	// insideHovered says that the pointer is on the control being filled.
	insideHovered bool
	// area is the scrolling area being filled, if any.
	area *area
	// modals wait until the rest of the tree is placed, and depth counts the modals
	// placed so far. Each modal empties targets, areas, shortcuts and names.
	modals    []Widget
	depth     int
	targets   []target
	areas     []*area
	shortcuts []Shortcut
	names     map[string]int
}

func (f *frame) draw(op paint.Op) {
	op.Clip = f.clip
	if op.Color.A != 0 && !op.Rect.Intersect(f.clip).Empty() {
		f.ops = append(f.ops, op)
	}
}

func (f *frame) box(r paint.Rect, radius float32, color paint.Color) {
	f.draw(paint.Op{Rect: r, Radius: radius, Color: color})
}

func (f *frame) outline(r paint.Rect, radius, thickness float32, color paint.Color) {
	f.draw(paint.Op{Rect: r, Radius: radius, Outline: thickness, Color: color})
}

func (f *frame) text(r paint.Rect, line string, font paint.Font, color paint.Color) {
	if line != "" {
		f.draw(paint.Op{Rect: r, Text: line, Font: font, Color: color})
	}
}

// within places things with the clip narrowed to r.
func (f *frame) within(r paint.Rect, place func()) {
	outer := f.clip
	f.clip = outer.Intersect(r)
	place()
	f.clip = outer
}

// placeModals puts each waiting modal over a dimmed window, and everything
// beneath it out of reach.
func (f *frame) placeModals() {
	for f.depth < len(f.modals) {
		f.depth++
		f.targets, f.areas, f.shortcuts = nil, nil, nil
		clear(f.names)
		f.box(f.Bounds, 0, black.Faded(0.72))
		f.modals[f.depth-1].place(f, f.Bounds)
	}
}

// target is a control as input sees it.
type target struct {
	id, label, value string
	rect, clip       paint.Rect
	area             *area
	// preferred gives the control the focus until the player moves the focus.
	preferred bool
	// pointerOnly is never focused: keys and pads have another way.
	pointerOnly bool
	// eager takes typed text even when the focus is elsewhere.
	eager bool
	// retyped has such text replace the field's value.
	retyped bool

	press func()
	// handle sees events first while focused, and reports those it used.
	handle func(Event) bool
	// drag follows the pointer from a press until its release.
	drag      func(at paint.Point)
	shortcuts []Shortcut
}

func (t *target) visible() paint.Rect { return t.rect.Intersect(t.clip) }

// state is how a control should look.
type state struct {
	// focused says that the control has the focus. ringed says that a ring shows
	// the focus, which is left out while the player uses the mouse.
	focused, ringed  bool
	hovered, pressed bool
}

// control registers a target. Controls that share an id are told apart by order.
func (f *frame) control(t target) state {
	if f.names[t.id]++; f.names[t.id] > 1 {
		t.id += "#" + strconv.Itoa(f.names[t.id])
	}
	t.clip, t.area = f.clip, f.area
	f.targets = append(f.targets, t)

	l := f.layer
	if f.Covered || f.depth != l.depth() {
		return state{}
	}
	focused := l.focus().id == t.id
	if focused {
		f.shortcuts = append(f.shortcuts, t.shortcuts...)
	}
	return state{
		focused: focused,
		ringed:  focused && f.Device != Mouse,
		hovered: f.Device == Mouse && t.visible().Contains(l.pointer),
		pressed: l.pressed == t.id,
	}
}

// surface draws a control's background in its state.
func (f *frame) surface(r paint.Rect, fill paint.Color, s state) {
	f.box(r, controlRadius, fill)
	switch {
	case s.pressed:
		f.box(r, controlRadius, Ink.Faded(0.14))
	case s.hovered || s.ringed:
		f.box(r, controlRadius, Ink.Faded(0.07))
	}
	if s.ringed {
		ring := Accent
		if fill == Accent {
			ring = Ink
		}
		f.outline(r, controlRadius, ringWidth, ring)
	}
}
