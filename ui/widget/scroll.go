package widget

import "twoup/ui/paint"

const (
	// scrollStep is how far one notch of the wheel or press of a key scrolls.
	scrollStep = 56
	// revealMargin shows a little of what lies beyond the focus.
	revealMargin = 28
)

// area is the lasting state of a scrolling widget.
type area struct {
	view            paint.Rect
	offset, content float32
	edition         int
}

func (a *area) maxOffset() float32 { return max(0, a.content-a.view.H) }

// scrollBy reports whether the area could move.
func (a *area) scrollBy(distance float32) bool {
	before := a.offset
	a.offset = min(max(a.offset+distance, 0), a.maxOffset())
	return abs(a.offset-before) > 0.5
}

// Scroll shows as much of its child as it has room for. Give it that room with Grow.
type Scroll struct {
	// ID keeps its position apart from that of others on the screen.
	ID    string
	Child Widget
	// Follow keeps the end in view as the child grows, unless the player has
	// scrolled away from it.
	Follow bool
	// Edition is any number. Whenever it changes, the view scrolls back to the top.
	Edition int
}

func (s Scroll) width(f *frame) float32 { return s.Child.width(f) }

func (s Scroll) height(f *frame, width float32) float32 { return s.Child.height(f, width) }

func (s Scroll) place(f *frame, r paint.Rect) {
	a := f.layer.areas[s.ID]
	if a == nil {
		if a = new(area); f.layer.areas == nil {
			f.layer.areas = map[string]*area{}
		}
		f.layer.areas[s.ID] = a
	}
	if a.edition != s.Edition {
		a.edition, a.offset = s.Edition, 0
	}
	wasAtEnd := a.offset >= a.maxOffset()-1
	a.view, a.content = r, s.Child.height(f, r.W)
	if s.Follow && wasAtEnd {
		a.offset = a.maxOffset()
	}
	a.scrollBy(0)

	outer := f.area
	f.area, f.areas = a, append(f.areas, a)
	f.within(r, func() { s.Child.place(f, paint.Rect{X: r.X, Y: r.Y - a.offset, W: r.W, H: a.content}) })
	f.area = outer
	if a.maxOffset() > 0.5 {
		s.placeBar(f, a)
	}
}

// placeBar draws the scroll bar in the margin to the right, so that its coming
// and going never changes the layout.
func (s Scroll) placeBar(f *frame, a *area) {
	const gutter, thickness, shortest = 12, 4, 28
	track := paint.Rect{X: a.view.Right(), Y: a.view.Y, W: gutter, H: a.view.H}
	length := max(shortest, track.H*a.view.H/a.content)
	run := max(track.H-length, 1)
	look := f.control(target{id: "scroll " + s.ID, rect: track, pointerOnly: true, drag: func(at paint.Point) {
		a.scrollBy((at.Y-track.Y-length/2)/run*a.maxOffset() - a.offset)
	}})
	color := Line
	if look.hovered || look.pressed {
		color = Muted
	}
	f.box(paint.Rect{X: track.X + 5, Y: track.Y + run*a.offset/a.maxOffset(), W: thickness, H: length}, thickness, color)
}

// revealFocus scrolls a newly moved focus into view, and reports whether that
// moved anything.
func (l *Layer) revealFocus() bool {
	t := l.focused()
	wanted := l.reveal && t != nil && t.area != nil
	if l.reveal = false; !wanted {
		return false
	}
	view := t.area.view
	margin := min(revealMargin, max(0, view.H-t.rect.H)/2)
	above, below := view.Y+margin-t.rect.Y, t.rect.Bottom()+margin-view.Bottom()
	// After a jump far down, the focus goes to the top, so that what follows it is in view.
	if above > 0 || t.rect.Y > view.Bottom()+t.rect.H {
		return t.area.scrollBy(-above)
	}
	return t.area.scrollBy(max(below, 0))
}

func (l *Layer) turnWheel(notches float32) {
	var chosen *area
	for _, a := range l.last.areas {
		if chosen == nil || a.view.Contains(l.pointer) {
			chosen = a
		}
	}
	if chosen != nil {
		chosen.scrollBy(notches * scrollStep)
	}
}

// turnPages scrolls the focus's area, or else the first, and carries the focus
// along: to the same place in the view, or to the edge where the content ends.
func (l *Layer) turnPages(pages float32) {
	t := l.focused()
	if t == nil || t.area == nil {
		if len(l.last.areas) > 0 {
			l.last.areas[0].scrollBy(pages * l.last.areas[0].view.H)
		}
		return
	}
	a, at := t.area, t.rect
	before := a.offset
	a.scrollBy(pages * a.view.H)
	at.Y = min(max(at.Y+pages*a.view.H-(a.offset-before), a.view.Y), a.view.Bottom()-at.H)
	*l.focus(), l.reveal = focus{rect: at, chosen: true}, true
}
