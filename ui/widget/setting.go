package widget

import (
	"math"

	"twoup/ui/paint"
)

// settingRow is a labelled row around a value. change is nil for a value that
// can only be read; otherwise left and right call it.
func settingRow(label, detail string, value Widget, change func(by int)) pressable {
	p := Item{Title: label, Detail: detail, Trailing: value, Wrap: true}.pressable()
	if change != nil {
		p.handle = func(e Event) bool {
			switch e.Action {
			case Left:
				change(-1)
			case Right:
				change(1)
			default:
				return false
			}
			return true
		}
	}
	return p
}

// Toggle is a setting that is on or off. Without OnChange it can only be read.
type Toggle struct {
	Label, Detail string
	On            bool
	OnChange      func(on bool)
	Shortcuts     []Shortcut
}

func (t Toggle) build() Widget {
	const width, height, knob = 38, 22, 16
	track, dot, x := Line, Muted, float32(3)
	if t.On {
		track, dot, x = Accent, Ground, width-knob-3
	}
	if t.OnChange == nil {
		track = track.Faded(0.5)
	}
	p := settingRow(t.Label, t.Detail, drawn{width, height, func(f *frame, r paint.Rect) {
		f.box(r, height, track)
		f.box(paint.Rect{X: r.X + x, Y: r.Y + (height-knob)/2, W: knob, H: knob}, knob, dot)
	}}, nil)
	if p.shortcuts = t.Shortcuts; t.OnChange != nil {
		p.press = func() { t.OnChange(!t.On) }
	}
	return p
}

// Choice is a setting with a few named values. Without OnChange it can only be read.
type Choice struct {
	Label, Detail string
	Options       []string
	Selected      int
	OnChange      func(selected int)
}

func (c Choice) build() Widget {
	selected := min(max(c.Selected, 0), len(c.Options)-1)
	value := Text{Text: c.Options[selected], Color: Muted, Lines: 1, Align: Middle}
	if c.OnChange == nil {
		return settingRow(c.Label, c.Detail, value, nil)
	}
	change := func(by int) { c.OnChange((selected + by + len(c.Options)) % len(c.Options)) }
	arrow := func(icon Icon, by int) Widget {
		click := target{id: c.Label + string(icon), press: func() { change(by) }, pointerOnly: true}
		return pressable{click, paint.Color{}, Sized(28, 28, Glyph{Icon: icon})}
	}
	value.Color = Ink
	p := settingRow(c.Label, c.Detail, Row(0, arrow(IconLeft, -1), Sized(valueWidth, 0, value), arrow(IconRight, 1)), change)
	p.press, p.value = func() { change(1) }, value.Text
	return p
}

// valueWidth lines up the values of neighbouring settings.
const valueWidth = 164

// Slider is a setting with a range of whole numbers.
type Slider struct {
	Label, Detail string
	// Reading is the value in words, such as "80%".
	Reading               string
	Value, Min, Max, Step int
	OnChange              func(value int)
	// Wide gives the track all the row's width, between a short Detail and the
	// Reading. Label then only names the control.
	Wide bool
}

func (s Slider) build() Widget {
	set := func(value int) {
		if value = min(max(value, s.Min), s.Max); value != s.Value {
			s.OnChange(value)
		}
	}
	const knob, thickness = 14, 4
	track := drawn{valueWidth - Gap, 28, func(f *frame, r paint.Rect) {
		line := r.Centered(r.W-knob, thickness)
		f.control(target{id: s.Label + " track", rect: r, pointerOnly: true, drag: func(at paint.Point) {
			steps := (at.X - line.X) / line.W * float32(s.Max-s.Min) / float32(s.Step)
			set(s.Min + s.Step*int(math.Round(float64(steps))))
		}})
		f.box(line, thickness, Line)
		line.W *= float32(s.Value-s.Min) / float32(max(s.Max-s.Min, 1))
		f.box(line, thickness, Accent)
		f.box(paint.Rect{X: line.Right(), Y: line.Center().Y}.Centered(knob, knob), knob, Ink)
	}}
	reading := Sized(56, 0, Text{Text: s.Reading, Lines: 1, Align: End})
	row := settingRow(s.Label, s.Detail, Row(Gap, track, reading), func(by int) { set(s.Value + by*s.Step) })
	if s.Wide {
		row.Widget = Pad(Gap, Tight, Row(Gap, Sized(56, 0, Text{Text: s.Detail, Lines: 1}), Grow(track), reading))
	}
	return row
}

// Tabs chooses between the parts of a screen, also by the shoulder buttons.
type Tabs struct {
	Labels   []string
	Selected int
	OnChange func(selected int)
	// InRow makes each tab a control as wide as its label, so that left and
	// right lead on to the other controls in the same row.
	InRow bool
}

func (t Tabs) build() Widget {
	change := func(by int) { t.OnChange((t.Selected + by + len(t.Labels)) % len(t.Labels)) }
	shoulders := Shortcuts{{Action: PreviousTab, Do: func() { change(-1) }}, {NextTab, "Tabs", func() { change(1) }}}
	tabs := make([]Widget, len(t.Labels))
	for i, label := range t.Labels {
		fill, ink := paint.Color{}, Muted
		if i == t.Selected {
			fill, ink = Accent.Faded(0.16), Accent
		}
		click := target{id: label, press: func() { t.OnChange(i) }, pointerOnly: !t.InRow}
		face := Center(Text{Text: label, Style: Strong, Color: ink, Lines: 1})
		if t.InRow {
			tabs[i] = pressable{click, fill, Pad(9, 0, face)}
		} else {
			tabs[i] = Grow(pressable{click, fill, face})
		}
	}
	strip := Sized(0, controlHeight, Pad(3, 3, Panes(2, tabs...)))
	if t.InRow {
		return Stack(filled(Surface, controlRadius, strip), shoulders)
	}
	// To keys and pads the tabs are one control, so the focus never rests on
	// a tab that is not the one shown.
	bar := settingRow(TabsID, "", nil, change)
	bar.value = t.Labels[t.Selected]
	bar.Widget = strip
	return Stack(bar, shoulders)
}

// TabsID names a screen's Tabs for the focus.
const TabsID = "tabs"
