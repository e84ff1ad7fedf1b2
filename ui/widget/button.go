package widget

import (
	"cmp"
	"image"

	"twoup/ui/paint"
)

// pressable is the behaviour and background that all simple controls share.
// Without a way to operate it, it is only a background.
type pressable struct {
	target
	fill paint.Color
	Widget
}

func (p pressable) place(f *frame, r paint.Rect) {
	var look state
	if p.press != nil || p.handle != nil {
		p.rect = r
		look = f.control(p.target)
	}
	f.surface(r, p.fill, look)
	outer := f.insideHovered
	f.insideHovered = look.hovered
	p.Widget.place(f, r)
	f.insideHovered = outer
}

// Kind is how much a button stands out.
type Kind uint8

// The kinds.
const (
	Plain   Kind = iota
	Primary      // the one that most people want
	Quiet        // no background until it is reached
	Danger       // loses something
)

// Button does one thing. Without OnPress it is disabled.
type Button struct {
	// ID names the control for the focus, where Label is empty or changes.
	ID    string
	Label string
	Icon  Icon
	Kind  Kind
	// Narrow leaves no margin beside the label, for a letter in a grid.
	Narrow  bool
	OnPress func()
	// Default has the focus when the screen opens.
	Default bool
	// Shortcuts apply while it has the focus, as do an Item's and a Tile's.
	Shortcuts []Shortcut
}

func (b Button) build() Widget {
	fill, ink := Raised, Ink
	switch {
	case b.OnPress == nil:
		fill, ink = Raised.Faded(0.5), Faint
	case b.Kind == Primary:
		fill, ink = Accent, Ground
	case b.Kind == Danger:
		ink = Bad
	}
	if b.Kind == Quiet {
		fill = paint.Color{}
	}
	face := Sized(controlHeight, controlHeight, Glyph{Icon: b.Icon, Color: ink})
	if b.Label != "" {
		label := Row(Gap, glyph(b.Icon, ink), Text{Text: b.Label, Style: Strong, Color: ink, Lines: 1})
		margin := float32(Wide)
		if b.Narrow {
			margin = 0
		}
		face = Sized(0, controlHeight, Pad(margin, 0, Center(label)))
	}
	return pressable{target{id: cmp.Or(b.ID, b.Label), label: b.Label, press: b.OnPress, preferred: b.Default, shortcuts: b.Shortcuts}, fill, face}
}

// Item is a row of a list or menu. Without OnPress it only informs, and its
// Trailing widget may hold controls.
type Item struct {
	// ID names the control for the focus, where Title repeats or changes.
	ID   string
	Icon Icon
	// Leading takes the icon's place.
	Leading  Widget
	Title    string
	Detail   string
	Trailing Widget
	// Wrap lets Title and Detail take the lines that they need, not one each.
	Wrap bool
	// Quiet rows are lower and have no background, as in a menu.
	Quiet bool

	OnPress   func()
	Default   bool
	Shortcuts []Shortcut
}

// MenuItem is one line of a menu.
func MenuItem(icon Icon, title string, onPress func()) Widget {
	return Item{Icon: icon, Title: title, Quiet: true, OnPress: onPress}
}

func (it Item) build() Widget { return it.pressable() }

func (it Item) pressable() pressable {
	lines, least, fill := 1, float32(30), Surface
	if it.Wrap {
		lines = 0
	}
	if it.Quiet {
		least, fill = 22, paint.Color{}
	}
	words := Column(0, Text{Text: it.Title, Lines: lines}, Text{Text: it.Detail, Style: Small, Lines: lines})
	face := Row(12, glyph(it.Icon, Muted), it.Leading, Grow(words), it.Trailing)
	return pressable{
		target{id: cmp.Or(it.ID, it.Title), label: it.Title, press: it.OnPress, preferred: it.Default, shortcuts: it.Shortcuts},
		fill, Pad(14, 7, Stack(Sized(0, least, nil), face)),
	}
}

// Tile is a picture with a caption, for a Grid.
type Tile struct {
	ID      string
	Picture Picture
	Title   string
	Detail  string
	// TitleLines is how many lines are set aside for Title; by default one.
	TitleLines int
	// Overlay is drawn over the picture.
	Overlay Widget

	OnPress   func()
	Default   bool
	Shortcuts []Shortcut
}

func (t Tile) build() Widget {
	lines := max(t.TitleLines, 1)
	caption := Column(0, Text{Text: t.Title, Lines: lines}, Text{Text: t.Detail, Style: Small, Lines: 1})
	height := float32(lines)*styles[Body].lineHeight + styles[Small].lineHeight + 2
	return pressable{
		target{id: cmp.Or(t.ID, t.Title), label: t.Title, press: t.OnPress, preferred: t.Default, shortcuts: t.Shortcuts},
		Surface, Pad(6, 6, Column(6, Stack(t.Picture, t.Overlay), Sized(0, height, Pad(Tight, 0, caption)))),
	}
}

// Mark is an icon on a dark square, which can be read over any picture.
func Mark(icon Icon, color paint.Color) Widget {
	return filled(Ground.Faded(0.85), controlRadius, Sized(markSize, markSize, Glyph{Icon: icon, Color: color, Size: 16}))
}

// Tag is a word, after an icon unless that is zero, on a dark ground that can be read over any picture.
func Tag(icon Icon, text string) Widget {
	face := Row(Tight, If(icon != 0, Glyph{icon, Ink, 13}), Text{Text: text, Style: Small, Color: Ink, Lines: 1})
	return filled(Ground.Faded(0.85), controlRadius, Pad(6, 2, face))
}

const markSize = 28

// PointerButton is the mouse's way to a shortcut of the Tile or Item that it
// stands in. It shows only while the pointer is on that Tile or Item.
func PointerButton(id string, icon Icon, onPress func()) Widget {
	return drawn{markSize, markSize, func(f *frame, r paint.Rect) {
		if f.insideHovered {
			pressable{target{id: id, press: onPress, pointerOnly: true}, Raised, Glyph{Icon: icon, Color: Ink}}.place(f, r)
		}
	}}
}

// Picture is an image in a television's shape, as wide as it is given. While
// there is no image it shows an icon.
type Picture struct {
	// Image must be a pointer, and never change.
	Image image.Image
	Icon  Icon
}

func (Picture) width(*frame) float32 { return 128 }

func (Picture) height(_ *frame, width float32) float32 { return width * 3 / 4 }

func (p Picture) place(f *frame, r paint.Rect) {
	const radius = 6
	if p.Image != nil {
		f.draw(paint.Op{Rect: r, Image: p.Image, Radius: radius, Color: paint.RGB(0xFFFFFF)})
		return
	}
	f.box(r, radius, Ground.Faded(0.7))
	if p.Icon != 0 {
		Glyph{Icon: p.Icon, Color: Faint, Size: min(32, r.H/2)}.place(f, r)
	}
}

// Image shows a whole image at a fixed size.
func Image(picture image.Image, width, height float32) Widget {
	return drawn{width, height, func(f *frame, r paint.Rect) {
		f.draw(paint.Op{Rect: r.Centered(width, height), Image: picture, Color: paint.RGB(0xFFFFFF)})
	}}
}
