package widget

import (
	"math"
	"slices"

	"twoup/ui/paint"
)

// focus is the control that keys and pads operate.
type focus struct {
	id string
	// rect is where the control last was. If the control goes, the nearest one takes the focus.
	rect paint.Rect
	// chosen says that the player put the focus there, and not a Default.
	chosen bool
}

func (l *Layer) depth() int { return max(len(l.focuses)-1, 0) }

func (l *Layer) focus() *focus {
	if len(l.focuses) == 0 {
		l.focuses = make([]focus, 1)
	}
	return &l.focuses[l.depth()]
}

func (l *Layer) focused() *target {
	return l.find(func(t *target) bool { return t.id == l.focus().id && !t.pointerOnly })
}

// FocusedID is the ID of the control that has the focus.
func (l *Layer) FocusedID() string { return l.focus().id }

// Focus moves the focus to the control with that ID or label, or with an empty
// id back to the Default one.
func (l *Layer) Focus(id string) {
	*l.focus() = focus{id: id, rect: l.focus().rect, chosen: id != ""}
	l.editor, l.reveal = editor{}, true
}

func (l *Layer) choose(t *target) {
	if l.focus().id != t.id {
		l.editor = editor{}
	}
	*l.focus() = focus{t.id, t.rect, true}
	l.reveal = true
}

// settleFocus puts the focus on a control of the latest pass, and reports
// whether that pass drew the focus on another control.
func (l *Layer) settleFocus() (moved bool) {
	for l.focus(); l.depth() < l.last.depth; moved = true {
		l.focuses = append(l.focuses, focus{})
	}
	if l.depth() > l.last.depth {
		l.focuses, moved = l.focuses[:l.last.depth+1], true
	}

	at, t := l.focus(), l.focused()
	switch {
	case !at.chosen:
		if t = l.find(func(t *target) bool { return t.preferred }); t == nil {
			t = l.find(func(t *target) bool { return !t.pointerOnly })
		}
		l.reveal = l.reveal || t != nil && t.id != at.id
	case t == nil:
		t = l.best(func(t *target) (float32, bool) {
			return abs(t.rect.X-at.rect.X) + abs(t.rect.Y-at.rect.Y), !t.visible().Empty()
		})
	}
	if t == nil {
		return moved
	}
	if t.id != at.id {
		l.editor, moved = editor{}, true
	}
	at.id, at.rect = t.id, t.rect
	return moved
}

// best is the focusable target with the lowest cost, of those that have one.
func (l *Layer) best(cost func(*target) (float32, bool)) *target {
	var found *target
	lowest := float32(math.MaxFloat32)
	for i := range l.last.targets {
		t := &l.last.targets[i]
		if c, ok := cost(t); ok && c < lowest && !t.pointerOnly {
			found, lowest = t, c
		}
	}
	return found
}

func (l *Layer) navigate(action Action) {
	switch action {
	case Up, Down, Left, Right:
		l.step(action)
	case Next:
		l.cycle(1)
	case Previous:
		l.cycle(-1)
	case PageUp:
		l.turnPages(-1)
	case PageDown:
		l.turnPages(1)
	case First:
		l.turnPages(-math.MaxInt32)
	case Last:
		l.turnPages(math.MaxInt32)
	default:
	}
}

// cycle moves through the controls in the order that they were placed.
func (l *Layer) cycle(direction int) {
	targets := l.last.targets
	at := slices.IndexFunc(targets, func(t target) bool { return t.id == l.focus().id })
	for range targets {
		at = (at + direction + 2*len(targets)) % len(targets)
		if !targets[at].pointerOnly {
			l.choose(&targets[at])
			return
		}
	}
}

// step moves to the nearest control in a direction. Going up or down, it
// leaves a scrolling area only once all of that has been seen.
func (l *Layer) step(direction Action) {
	var lines float32
	switch direction {
	case Up:
		lines = -1
	case Down:
		lines = 1
	default:
	}
	if from := l.focused(); from != nil {
		if lines != 0 && from.area != nil {
			if next := l.neighbourInArea(from, direction); next != nil {
				l.choose(next)
				return
			}
			if from.area.scrollBy(lines * scrollStep) {
				return
			}
		}
		next := l.best(func(t *target) (float32, bool) {
			cost, ok := travel(from.rect, t.visible(), direction)
			return cost, ok && t != from && !t.visible().Empty()
		})
		if next != nil {
			l.choose(next)
			return
		}
	}
	// Text without controls is read by pushing past the last control.
	for _, a := range l.last.areas {
		if l.find(func(t *target) bool { return t.area == a && !t.pointerOnly }) == nil {
			a.scrollBy(lines * scrollStep)
		}
	}
}

func (l *Layer) neighbourInArea(from *target, direction Action) *target {
	return l.best(func(t *target) (float32, bool) {
		cost, ok := travel(from.rect, t.rect, direction)
		return cost, ok && t.area == from.area
	})
}

// travel is the cost of moving the focus between two rectangles, if the second
// lies in that direction.
func travel(from, to paint.Rect, direction Action) (cost float32, ok bool) {
	// Sideways, staying in the row matters most; up and down, visiting every row.
	driftWeight := float32(0.1)
	if direction == Left || direction == Right {
		from, to = transposed(from), transposed(to)
		driftWeight = 10
	}
	gap := to.Y - from.Bottom()
	if direction == Up || direction == Left {
		gap = from.Y - to.Bottom()
	}
	drift := max(0, to.X-from.Right(), from.X-to.Right())
	const alignmentWeight, overlapAllowed = 0.01, 1
	return gap + driftWeight*drift + alignmentWeight*abs(to.X-from.X), gap > -overlapAllowed
}

func transposed(r paint.Rect) paint.Rect { return paint.Rect{X: r.Y, Y: r.X, W: r.H, H: r.W} }

func abs(x float32) float32 { return max(x, -x) }
