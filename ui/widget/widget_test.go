package widget

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"twoup/ui/paint"
)

// bench shows one view in the smallest window.
type bench struct {
	Layer
	t    *testing.T
	env  Env
	view func() Widget
	ops  []paint.Op
}

func newBench(t *testing.T, view func() Widget) *bench {
	t.Helper()
	typesetter, err := paint.NewTypesetter("")
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{t: t, view: view}
	b.env = Env{Typesetter: typesetter, Bounds: paint.Rect{W: MinWidth, H: MinHeight}, RequestPaste: func() { b.Handle(Event{Action: Type, Text: "pa\x1bsted"}) }}
	b.ops = b.Layout(view(), b.env)
	return b
}

func (b *bench) send(events ...Event) {
	for _, event := range events {
		b.env.Device = event.Device
		b.Handle(event)
		b.ops = b.Layout(b.view(), b.env)
	}
}

func (b *bench) press(actions ...Action) {
	for _, action := range actions {
		b.send(Event{Action: action})
	}
}

func (b *bench) control(id string) Control {
	b.t.Helper()
	at := slices.IndexFunc(b.Controls(), func(c Control) bool { return c.ID == id })
	if at < 0 {
		b.t.Fatalf("there is no control %s", id)
	}
	return b.Controls()[at]
}

func (b *bench) expectFocus(id string) {
	b.t.Helper()
	if c := b.control(id); !c.Focused || c.Visible.H < c.Rect.H-1 {
		b.t.Fatalf("the focus is on %s, want it on %s and in view", b.focus().id, id)
	}
}

func (b *bench) drag(from, to paint.Point) {
	b.send(Event{Action: PointerDown, Device: Mouse, At: from}, Event{Action: PointerMove, Device: Mouse, At: to}, Event{Action: PointerUp, Device: Mouse, At: to})
}

func (b *bench) shows(text string) bool {
	return slices.ContainsFunc(b.ops, func(op paint.Op) bool { return op.Text == text })
}

func nothing() {}

func TestAListOfThousandsMakesOnlyTheRowsInView(t *testing.T) {
	made := 0
	b := newBench(t, func() Widget {
		return Page{Body: Column(Gap, Grow(Scroll{Child: Grid{Count: 5000, Cell: func(i int) Widget {
			made++
			return Item{Title: strconv.Itoa(i), OnPress: nothing}
		}}}), Button{Label: "after", OnPress: nothing})}
	})
	b.press(slices.Repeat([]Action{Down}, 30)...)
	b.expectFocus("30")
	b.press(PageDown)
	b.expectFocus("37")
	b.press(Last)
	b.expectFocus("4999")
	b.press(Down)
	b.expectFocus("after")
	b.press(Up, First)
	b.expectFocus("0")
	if made = 0; len(b.Layout(b.view(), b.env)) == 0 || made > 20 {
		t.Errorf("one layout made %d rows", made)
	}
}

func TestArrowsFollowTheLayoutAndSkipWhatIsDisabled(t *testing.T) {
	b := newBench(t, func() Widget {
		return Page{Body: Column(Gap,
			Row(Gap, Button{Label: "a", OnPress: nothing}, Button{Label: "off"}, Button{Label: "b", OnPress: nothing, Default: true}),
			Row(Gap, Button{Label: "c", OnPress: nothing}),
		)}
	})
	b.expectFocus("b")
	for _, step := range []struct {
		action Action
		want   string
	}{{Left, "a"}, {Left, "a"}, {Down, "c"}, {Next, "a"}, {Previous, "c"}, {Up, "a"}} {
		b.press(step.action)
		b.expectFocus(step.want)
	}
}

func TestADialogTakesAllInputAndGivesTheFocusBack(t *testing.T) {
	open, left := false, false
	b := newBench(t, func() Widget {
		dialog := Dialog{Title: "Sure?", OnBack: func() { open = false }, Buttons: []Widget{Button{Label: "OK", OnPress: nothing}}}
		return Page{OnBack: func() { left = true }, Body: Column(Gap,
			If(open, dialog), Item{Title: "first", OnPress: func() { left = true }}, Item{Title: "ask", OnPress: func() { open = true }},
		)}
	})
	beneath := b.control("first").Rect.Center()
	b.press(Down, Accept, Up)
	b.expectFocus("OK")
	b.drag(beneath, beneath)
	b.press(Back)
	if b.expectFocus("ask"); open || left {
		t.Errorf("open %v, left %v", open, left)
	}
}

func TestAClickCountsOnlyIfReleasedOnItsControl(t *testing.T) {
	presses, volume := 0, 50
	b := newBench(t, func() Widget {
		return Page{Body: Column(Gap,
			Button{Label: "go", OnPress: func() { presses++ }},
			Slider{Label: "volume", Value: volume, Max: 100, Step: 10, OnChange: func(v int) { volume = v }},
		)}
	})
	button, track := b.control("go").Rect.Center(), b.control("volume track").Rect.Center()
	b.drag(button, track)
	b.drag(button, button)
	b.drag(track, paint.Point{X: MinWidth})
	if b.press(Left, Left); presses != 1 || volume != 80 {
		t.Errorf("%d presses, volume %d", presses, volume)
	}
}

func TestFieldEditsByCharacter(t *testing.T) {
	value := "añb"
	b := newBench(t, func() Widget { return Page{Body: Column(0, Field{Label: "name", Value: &value, Limit: 10})} })
	typed := func(text string) Event { return Event{Action: Type, Text: text} }
	for _, step := range []struct {
		events []Event
		want   string
	}{
		{[]Event{{Action: Left}, {Action: Backspace}, typed("ж ")}, "aж b"},
		{[]Event{{Action: First}, {Action: Backspace}, {Action: Remove}, typed("\u202E")}, "ж b"},
		{[]Event{{Action: SelectAll}, {Action: Paste}}, "pasted"},
		{[]Event{typed("123456")}, "pasted1234"},
	} {
		if b.send(step.events...); value != step.want {
			t.Fatalf("the field holds %q, want %q", value, step.want)
		}
	}
}

func TestAPadTypesOnTheScreenAndSecretsStayHidden(t *testing.T) {
	value, submitted := "", ""
	b := newBench(t, func() Widget {
		return Page{Body: Column(0, Field{Label: "password", Value: &value, Secret: true, OnSubmit: func() { submitted = value }})}
	})
	for _, action := range []Action{Accept, Accept, Right, Accept, Remove, Extra, Up, Accept} {
		b.send(Event{Action: action, Device: Gamepad})
	}
	if b.shows("q 2") || !b.shows("•••") {
		t.Error("the secret is not shown as dots")
	}
	b.send(Event{Action: Confirm, Device: Gamepad})
	if b.expectFocus("password"); submitted != "q 2" {
		t.Errorf("submitted %q", submitted)
	}
}

func TestFollowingScrollStaysAtTheEndUntilScrolledBack(t *testing.T) {
	var lines []Widget
	b := newBench(t, func() Widget { return Page{Body: Scroll{Follow: true, Child: Column(0, lines...)}} })
	grow := func() {
		for range 40 {
			lines = append(lines, Text{Text: strconv.Itoa(len(lines))})
		}
		b.send(Event{Action: PointerMove})
	}
	if grow(); !b.shows("39") {
		t.Fatal("the end is out of view")
	}
	b.press(Up)
	if grow(); b.shows("79") || !b.shows("30") {
		t.Error("the view was pulled away from the reader")
	}
}

func TestTextFromOutsideStaysOnePlainLine(t *testing.T) {
	b := newBench(t, func() Widget { return Page{Title: "a\nb\u202Ec\x1b" + strings.Repeat("!", 1<<20)} })
	if title := b.ops[1].Text; !strings.HasPrefix(title, "a bc!") || !strings.HasSuffix(title, paint.Ellipsis) {
		t.Errorf("the title is %q", title)
	}
}
