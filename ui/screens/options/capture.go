package options

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"twoup/ui/input"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// captureTimeout is how long a function waits for a press. Every button of a
// pad is a possible answer, so waiting is a pad's only way to skip one.
const captureTimeout = 6 * time.Second

// cancelHold is how long a pad's button is held to cancel, since a pad has no Esc.
const cancelHold = 2 * time.Second

// capture binds functions, one after another, to whatever is pressed. Nothing
// takes effect before the last function is done, so cancelling changes nothing.
type capture struct {
	sh      *shell.Shell
	device  *input.Device
	player  int
	scope   input.Scope
	entries []input.Entry
	// chords binds all that was held together, and not only the first.
	chords bool

	// draft is the settings with the bindings so far. at indexes entries, and
	// bound lists those that were not skipped.
	draft input.Config
	at    int
	bound []input.Function

	deadline    time.Time
	secondsLeft int
	// chord is what has been pressed for this function, since pressedAt.
	chord     []input.Control
	pressedAt time.Time
}

func (c *capture) Route() shell.Route { return shell.ToScreen }

func (c *capture) onKeyboard() bool { return c.device == &c.sh.Devices.Keyboard }

func (c *capture) Tick() {
	switch {
	case c.deadline.IsZero(): // this update's press is the one that opened the screen
		c.deadline = time.Now().Add(captureTimeout)
	case c.cancelled():
		c.sh.Screens.Remove(c)
	case len(c.chord) == 0 && time.Now().After(c.deadline):
		c.next()
	default:
		c.listen()
	}
	if left := int(max(time.Until(c.deadline), 0).Seconds()) + 1; left != c.secondsLeft {
		c.secondsLeft = left
		c.sh.Refresh()
	}
}

func (c *capture) cancelled() bool {
	devices := c.sh.Devices
	switch {
	case slices.Contains(devices.Keyboard.Pressed(), "escape"):
		return true
	case c.onKeyboard():
		return slices.ContainsFunc(devices.Pads, func(pad *input.Device) bool { return len(pad.Pressed()) > 0 })
	}
	return !slices.Contains(devices.Pads, c.device) || len(c.chord) > 0 && time.Since(c.pressedAt) >= cancelHold
}

func (c *capture) listen() {
	if len(c.chord) == 0 {
		c.pressedAt = time.Now()
	}
	// A press that may yet grow into a combination, or be held to cancel, counts at its release.
	awaitsRelease := c.chords || !c.onKeyboard()
	c.chord = append(c.chord, c.device.Pressed()...)
	released := slices.ContainsFunc(c.chord, func(control input.Control) bool { return !slices.Contains(c.device.Held(), control) })
	switch {
	case len(c.chord) == 0 || awaitsRelease && !released:
	case len(c.chord) == 1 || !c.chords:
		c.bind(input.Chord(c.chord[0]))
	default:
		for i, control := range c.chord {
			c.chord[i] = control.EitherSide()
		}
		c.bind(input.Chord(c.chord...))
	}
}

func (c *capture) bind(binding input.Binding) {
	function, forAllGames := c.entries[c.at].Function, c.scope == input.Scope{}
	switch {
	case forAllGames && c.onKeyboard():
		c.draft.BindKey(c.player, function, binding)
	case forAllGames:
		c.draft.BindPad(c.device.Pad, function, binding)
	case c.onKeyboard():
		c.draft.Override(c.scope, input.KeysOf(c.player), function, binding)
	default:
		c.draft.Override(c.scope, c.device.Pad.Model, function, binding)
	}
	c.bound = append(c.bound, function)
	c.next()
}

func (c *capture) next() {
	c.chord, c.deadline = nil, time.Now().Add(captureTimeout)
	if c.sh.Refresh(); c.at+1 < len(c.entries) {
		c.at++
	} else {
		c.finish()
	}
}

func (c *capture) finish() {
	if taken := c.takenFrom(); taken != "" {
		c.sh.Toasts.Show(taken)
	}
	c.sh.Settings.Input = c.draft
	c.sh.Screens.Remove(c)
}

// takenFrom is a sentence that names the functions which have lost a control to
// the new bindings, or is empty. It leaves out those that are yet to be asked for.
func (c *capture) takenFrom() string {
	pads := c.sh.Devices.Pads
	before, after := c.sh.Settings.Input.In(c.scope, pads), c.draft.In(c.scope, pads)
	changes := after.KeyChanges(before)
	if !c.onKeyboard() {
		changes = after.PadChanges(before, c.device.Pad, c.player)
	}
	var names []string
	for _, change := range changes {
		function, isHotkey := change.Entry.Function, change.Player < 0
		coming := slices.ContainsFunc(c.entries[c.at+1:], func(entry input.Entry) bool { return entry.Function == function })
		switch {
		case (isHotkey || change.Player == c.player) && (coming || slices.Contains(c.bound, function)):
		case isHotkey:
			names = append(names, change.Entry.Label)
		default:
			names = append(names, fmt.Sprintf("player %d's %s", change.Player+1, change.Entry.Label))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "Taken from " + strings.Join(names, ", ") + "."
}

func (c *capture) View() w.Widget {
	entry, icon, what := c.entries[c.at], w.IconGamepad, "a button on "+c.device.Pad.Name
	wayOut := "To cancel, hold any button or press Esc."
	if c.onKeyboard() {
		icon, what, wayOut = w.IconKeyboard, "a key", "Esc cancels."
		if len(c.sh.Devices.Pads) > 0 {
			wayOut = "Esc or any button of a pad cancels."
		}
	}
	cancel, taken, several := func() { c.sh.Screens.Remove(c) }, c.takenFrom(), len(c.entries) > 1
	return w.Dialog{
		Title: entry.Label, Icon: icon, Width: 480, OnBack: cancel,
		Text: fmt.Sprintf("Press %s, or wait %d s to leave it as it is. %s", what, c.secondsLeft, wayOut),
		Body: w.Column(12,
			w.If(entry.Button != 0, w.Center(w.LivePad(entry.Button, w.SeatColors[c.player]))),
			w.If(taken != "", w.Notice(taken, w.Caution)),
		),
		Buttons: []w.Widget{
			w.If(entry.Function != input.Menu, w.Button{Label: "Unbind", OnPress: func() { c.bind("") }}),
			w.If(several, w.Button{Label: "Skip", OnPress: c.next}),
			w.If(several, w.Button{Label: "Skip the rest", OnPress: func() { c.at = len(c.entries) - 1; c.finish() }}),
			w.Button{Label: "Cancel", OnPress: cancel},
		},
	}
}
