package input

import (
	"slices"
	"strings"
)

// Device is the keyboard or one pad, followed from one update to the next.
type Device struct {
	// Pad is zero for the keyboard.
	Pad Pad

	held, pressed []Control
	// used says that something on the device has been pressed.
	used bool
	// joined says that the pad's Joined change has been reported.
	joined bool
	// ignored controls are held, but count as released until they are.
	ignored []Control
}

func (d *Device) update(held, repeated []Control) {
	d.pressed = d.pressed[:0]
	for _, control := range held {
		if !slices.Contains(d.held, control) || slices.Contains(repeated, control) {
			d.pressed = append(d.pressed, control)
		}
	}
	d.held, d.used = append(d.held[:0], held...), d.used || len(d.pressed) > 0
	d.ignored = slices.DeleteFunc(d.ignored, func(c Control) bool {
		return !slices.Contains(held, c) || slices.Contains(d.pressed, c)
	})
}

// Held lists the controls that are down, and is valid until the next update.
func (d *Device) Held() []Control { return d.held }

// Pressed lists those that went down in this update.
func (d *Device) Pressed() []Control { return d.pressed }

func (d *Device) ignoreHeld() { d.ignored = append(d.ignored[:0], d.held...) }

// holds reports whether all controls of one of the binding's alternatives are down.
func (d *Device) holds(binding Binding) bool { return d.match(binding, false) != "" }

// presses is holds, in the update in which the last of those controls went down.
func (d *Device) presses(binding Binding) bool { return d.match(binding, true) != "" }

// match returns the alternative that is down, if any.
func (d *Device) match(binding Binding, fresh bool) string {
	if len(d.held) == 0 {
		return ""
	}
	for chord := range strings.SplitSeq(string(binding), ",") {
		all, anyFresh := true, false
		for name := range strings.SplitSeq(chord, "+") {
			all = all && names(d.held, name) && !names(d.ignored, name)
			anyFresh = anyFresh || names(d.pressed, name)
		}
		if all && (anyFresh || !fresh) {
			return chord
		}
	}
	return ""
}

// names reports whether name is one of controls. A modifier's plain name, such
// as "shift", stands for the key on either side.
func names(controls []Control, name string) bool {
	name = strings.TrimSpace(name)
	for _, control := range controls {
		if strings.EqualFold(string(control), name) || strings.EqualFold(string(control.EitherSide()), name) {
			return true
		}
	}
	return false
}

// EitherSide is a modifier key without its side, and any other control as it is.
func (c Control) EitherSide() Control {
	for _, modifier := range [...]Control{"shift", "control", "alt", "meta"} {
		if strings.HasPrefix(string(c), string(modifier)) {
			return modifier
		}
	}
	return c
}
