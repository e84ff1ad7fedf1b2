package widget

import (
	"cmp"
	"slices"
	"sort"
	"unicode"

	"twoup/ui/paint"
)

// Field is one line of text to type. A pad, or a click on its keyboard icon,
// opens the on-screen keyboard.
type Field struct {
	// Label names it on the on-screen keyboard and for the focus.
	Label string
	Value *string
	// Placeholder shows while it is empty; by default the Label.
	Placeholder string
	Icon        Icon
	// Secret shows dots.
	Secret bool
	// Limit is the most characters that it takes; by default longestText.
	Limit int
	// Eager takes typing from wherever the focus is, as a search box should.
	Eager bool
	// Retyped has typing from elsewhere replace the text, which starts a new search.
	Retyped bool
	Default bool

	OnChange func()
	// OnSubmit is Enter. Without it, Enter moves on to the next control.
	OnSubmit func()
}

// editor is the state of the one field that has the focus.
type editor struct {
	// fromEnd is the caret, in characters back from the end. The zero editor
	// is therefore at the end, and stays there if the value is set from outside.
	fromEnd     int
	allSelected bool
}

func (d Field) width(*frame) float32 { return 200 }

func (d Field) height(*frame, float32) float32 { return controlHeight }

func (d Field) place(f *frame, r paint.Rect) {
	l := f.layer
	open := func() { l.keyboard = &keyboard{layer: l, field: d} }
	words := d.wordsRect(r)
	look := f.control(target{
		id: d.Label, rect: r, preferred: d.Default, eager: d.Eager, retyped: d.Retyped,
		drag: func(at paint.Point) { d.moveCaretTo(f, words, at.X) },
		handle: func(e Event) bool {
			switch {
			case e.Action == Accept && e.Device == Gamepad:
				open()
			case e.Action == Accept || e.Action == Confirm:
				d.submit(l)
			default:
				return e.Device != Gamepad && d.edit(l, e)
			}
			return true
		},
	})
	d.draw(f, r, look.focused)
	icon := paint.Rect{X: r.Right() - r.H, Y: r.Y, W: r.H, H: r.H}.Inset(Tight, Tight)
	click := target{id: d.Label + " keyboard", pointerOnly: true, press: func() { l.Focus(d.Label); open() }}
	pressable{click, paint.Color{}, Glyph{Icon: IconKeyboard, Color: Faint}}.place(f, icon)
}

func (d Field) submit(l *Layer) {
	if d.OnSubmit != nil {
		d.OnSubmit()
	} else {
		l.cycle(1)
	}
}

func (d Field) wordsRect(r paint.Rect) paint.Rect {
	left := float32(14)
	if d.Icon != 0 {
		left += iconSize + 10
	}
	return paint.Rect{X: r.X + left, Y: r.Y, W: r.W - left - r.H, H: r.H}
}

func (d Field) shown() []rune {
	runes := []rune(*d.Value)
	if d.Secret {
		return slices.Repeat([]rune{'•'}, len(runes))
	}
	return runes
}

// caretAt measures to the caret, and says how far the text is slid left to
// keep that in view.
func (d Field) caretAt(f *frame, room float32) (x, slide float32) {
	runes := d.shown()
	x = f.Typesetter.Width(string(runes[:max(0, len(runes)-f.layer.editor.fromEnd)]), styles[Body].font)
	return x, max(0, x+ringWidth-room)
}

func (d Field) moveCaretTo(f *frame, words paint.Rect, x float32) {
	_, slide := d.caretAt(f, words.W)
	runes, font := d.shown(), styles[Body].font
	before, _ := sort.Find(len(runes), func(i int) int {
		return cmp.Compare(x-words.X+slide+font.Size/4, f.Typesetter.Width(string(runes[:i+1]), font))
	})
	f.layer.editor = editor{fromEnd: len(runes) - before}
}

func (d Field) draw(f *frame, r paint.Rect, focused bool) {
	f.box(r, controlRadius, Surface)
	if focused {
		f.outline(r, controlRadius, ringWidth, Accent)
	} else {
		f.outline(r, controlRadius, 1, Line)
	}
	if d.Icon != 0 {
		Glyph{Icon: d.Icon}.place(f, paint.Rect{X: r.X + 14, Y: r.Y, W: iconSize, H: r.H})
	}
	words, value := d.wordsRect(r), string(d.shown())
	line := words.Centered(words.W, styles[Body].lineHeight)
	switch {
	case value == "":
		Text{Text: cmp.Or(d.Placeholder, d.Label), Color: Faint, Lines: 1}.place(f, line.Inset(ringWidth, 0))
	case !focused:
		Text{Text: value, Lines: 1}.place(f, line)
	}
	if !focused {
		return
	}
	caret, slide := d.caretAt(f, words.W)
	line.X, line.W = line.X-slide, f.Typesetter.Width(value, styles[Body].font)
	f.within(words, func() {
		if f.layer.editor.allSelected {
			f.box(line, 2, Accent.Faded(0.35))
		}
		f.text(line, value, styles[Body].font, Ink)
		f.box(paint.Rect{X: line.X + caret - 0.5, Y: line.Y + 1, W: 1.5, H: line.H - 2}, 0, Accent)
	})
}

// edit applies an editing key, and reports whether it was one.
func (d Field) edit(l *Layer, e Event) bool {
	length := len([]rune(*d.Value))
	caret := max(0, length-l.editor.fromEnd)
	replace := func(from, to int, with string) {
		if l.editor.allSelected {
			from, to = 0, length
		}
		d.replace(l, max(from, 0), min(to, length), with)
	}
	switch e.Action {
	case Type:
		replace(caret, caret, e.Text)
	case Paste:
		l.last.RequestPaste()
	case Backspace:
		replace(caret-1, caret, "")
	case Remove:
		replace(caret, caret+1, "")
	case SelectAll:
		l.editor = editor{allSelected: true}
	case Left:
		l.editor = editor{fromEnd: min(length-caret+1, length)}
		return length > 0 // from an empty field, the focus moves on
	case Right:
		l.editor = editor{fromEnd: max(length-caret-1, 0)}
		return caret < length // past the end, the focus moves on
	case First:
		l.editor = editor{fromEnd: length}
	case Last:
		l.editor = editor{}
	default:
		return false
	}
	return true
}

func (d Field) replace(l *Layer, from, to int, with string) {
	runes := []rune(*d.Value)
	added := slices.DeleteFunc([]rune(with), func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
	room := max(0, cmp.Or(d.Limit, longestText)-len(runes)+to-from)
	l.editor = editor{fromEnd: len(runes) - to}
	value := string(slices.Replace(runes, from, to, added[:min(len(added), room)]...))
	if value != *d.Value {
		if *d.Value = value; d.OnChange != nil {
			d.OnChange()
		}
	}
}
