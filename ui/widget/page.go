package widget

import (
	"cmp"
	"slices"

	"twoup/ui/paint"
)

// Shortcuts take no room, and give actions a meaning while they are placed.
type Shortcuts []Shortcut

func (s Shortcuts) build() Widget {
	return drawn{paint: func(f *frame, _ paint.Rect) { f.shortcuts = append(f.shortcuts, s...) }}
}

// Page is a screen that fills the window: a title, a body that gets all the
// height that is left, and hints for the device in use.
type Page struct {
	Title, Subtitle string
	// Leading stands before the title where there is no OnBack, and Trailing after it.
	Leading, Trailing Widget
	Body              Widget
	// Width is the most that the page spreads to; by default a list's.
	Width float32

	OnBack func()
	// BackLabel names OnBack among the hints; by default "Back".
	BackLabel string
	Shortcuts []Shortcut
}

func (p Page) build() Widget {
	const listWidth, hintsHeight = 680, 38
	leading, shortcuts := p.Leading, p.Shortcuts
	if p.OnBack != nil {
		click := target{id: "back", press: p.OnBack, pointerOnly: true}
		leading = pressable{click, Surface, Sized(controlHeight, controlHeight, Glyph{Icon: IconBack, Color: Ink})}
		shortcuts = append([]Shortcut{{Back, cmp.Or(p.BackLabel, "Back"), p.OnBack}}, shortcuts...)
	}
	titles := Column(0, Text{Text: p.Title, Style: Title, Lines: 1}, Text{Text: p.Subtitle, Style: Small, Lines: 1})
	header := Sized(0, 76, Row(12, leading, Grow(titles), p.Trailing))
	content := Column(0, Shortcuts(shortcuts), header, Grow(p.Body), Sized(0, hintsHeight, hints))
	return filled(Ground, 0, drawn{paint: func(f *frame, r paint.Rect) {
		// A tall window gets a margin above and below, as a wide one does at the sides.
		margin := min(max(r.H-560, 0)/8, pageMargin)
		content.place(f, r.Centered(min(r.W-2*pageMargin, cmp.Or(p.Width, listWidth)), r.H-2*margin))
	}})
}

// actionNames are what the hints call each action's key and pad button.
var actionNames = map[Action]struct{ key, button string }{
	Accept:  {"Enter", "A"},
	Back:    {"Esc", "B"},
	Remove:  {"Del", "X"},
	Extra:   {"F3", "Y"},
	Confirm: {"", "Start"},
	NextTab: {"Ctrl+Tab", "L R"},
}

// hints lists the shortcuts placed so far, so it goes last on its screen.
var hints = drawn{h: 24, paint: func(f *frame, r paint.Rect) {
	var items []Widget
	shortcuts := f.shortcuts
	if slices.ContainsFunc(f.targets, func(t target) bool { return !t.pointerOnly }) {
		shortcuts = append([]Shortcut{{Action: Accept, Label: "Select"}}, shortcuts...)
	}
	for i, shortcut := range shortcuts {
		name := actionNames[shortcut.Action].key
		if f.Device == Gamepad {
			name = actionNames[shortcut.Action].button
		}
		overridden := slices.ContainsFunc(shortcuts[i+1:], func(s Shortcut) bool { return s.Action == shortcut.Action })
		if name == "" || shortcut.Label == "" || overridden {
			continue
		}
		click := target{id: "hint " + shortcut.Label, press: shortcut.Do, pointerOnly: true}
		face := Row(6, Key(name), Text{Text: shortcut.Label, Style: Small, Lines: 1})
		items = append(items, pressable{click, paint.Color{}, Pad(Tight, 2, face)})
	}
	Align(End, Middle, Row(Gap, items...)).place(f, r)
}}

// Dialog is a panel over a dimmed screen. Nothing else can be reached while it
// shows. It works as a screen of its own, or from anywhere in another's view.
type Dialog struct {
	Title string
	Icon  Icon
	Color paint.Color // the icon's
	Text  string
	// Body follows the text, and scrolls with it if the window is too low.
	Body    Widget
	Buttons []Widget
	// Width is 440 unless set.
	Width float32

	OnBack    func()
	Shortcuts []Shortcut
}

func (d Dialog) build() Widget {
	title := Row(12, If(d.Icon != 0, Glyph{d.Icon, cmp.Or(d.Color, Accent), 24}), Grow(Text{Text: d.Title, Style: Title, Lines: 2}))
	body := Column(12, If(d.Text != "", Text{Text: d.Text, Color: Muted}), d.Body)
	content := Column(Wide,
		If(d.Title != "", title),
		If(d.Text != "" || d.Body != nil, Grow(Scroll{ID: "dialog " + d.Title, Child: body})),
		If(len(d.Buttons) > 0, Align(End, Middle, Flow(Gap, d.Buttons...))),
	)
	shortcuts := append([]Shortcut{{Action: Back, Do: d.OnBack}}, d.Shortcuts...)
	return modal(Middle, cmp.Or(d.Width, 440), Stack(Shortcuts(shortcuts), content))
}

// modal raises a panel over the whole window, wherever in the tree it stands.
func modal(y Alignment, width float32, content Widget) Widget {
	panel := drawn{paint: func(f *frame, r paint.Rect) {
		f.box(r, cardRadius, Ground)
		f.outline(r, cardRadius, 1, Line)
	}}
	raised := Pad(12, 12, Align(Middle, y, Sized(width, 0, Stack(panel, Pad(20, 20, content)))))
	return drawn{paint: func(f *frame, _ paint.Rect) { f.modals = append(f.modals, raised) }}
}
