package input

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// padReading is one poll of a pad's hardware.
type padReading struct {
	// buttons and axes are numbered as the device numbers them.
	buttons []bool
	axes    []float64
	// standardButtons and sticks are what the system's mapping, if it has one
	// for the pad, makes of buttons and axes.
	standardButtons [len(StandardButtons)]bool
	sticks          [len(stickEnds)]float64
}

func (r *padReading) equal(other *padReading) bool {
	return slices.Equal(r.buttons, other.buttons) && slices.Equal(r.axes, other.axes) &&
		r.standardButtons == other.standardButtons && r.sticks == other.sticks
}

const (
	// An axis counts as pushed beyond pushLevel, until it is back within
	// releaseLevel, so that a stick at the threshold does not chatter.
	pushLevel, releaseLevel = 0.5, 0.4
	// An axis that stays within centreLevel for centrePolls rests in the
	// centre. A trigger only passes through the centre.
	centreLevel, centrePolls = 0.05, 20
	// directionAxes counts the first axes, which are X and Y and never triggers.
	directionAxes = 2
)

// axisEnds are the controls at an axis's low and high ends.
type axisEnds [2]Control

// numberedAxis is an axis of a pad that has no mapping.
type numberedAxis struct {
	ends axisEnds
	// rest is the value of the untouched axis. A trigger rests at one end,
	// which therefore does not count as pushed.
	rest float64
	// centredFor counts the latest polls that found the axis in the centre.
	centredFor int
}

// gamepad turns the readings of one connected pad into the controls that are held.
type gamepad struct {
	PadState
	sdlID string
	// ignored says that the device is not a pad at all.
	ignored bool
	// mapped says that the system has a mapping for the pad.
	mapped bool
	// layout, unless nil, replaces that mapping's buttons.
	layout buttonLayout

	// first is the reading at connection. Until a pad sends its first report,
	// systems give a placeholder in which every axis is at one end or in the
	// centre, so nothing is held until a reading differs from first.
	first    padReading
	reported bool

	buttons    []Control
	axes       []numberedAxis
	heldBefore []Control
}

// newGamepad starts to follow a pad, whose Standard field says whether the
// system has a mapping for it.
func newGamepad(pad Pad, sdlID string, layout buttonLayout, first *padReading) *gamepad {
	g := &gamepad{PadState: PadState{Pad: pad}, sdlID: sdlID, mapped: pad.Standard, layout: layout, first: *first}
	g.first.buttons, g.first.axes = slices.Clone(first.buttons), slices.Clone(first.axes)
	g.ignored = !pad.Standard && !isPad(pad.Name, len(first.buttons))
	if layout != nil {
		g.Pad.Model, g.Pad.Standard = pad.Model+correctedSuffix, true
	}
	for button := range first.buttons {
		g.buttons = append(g.buttons, Control("button-"+strconv.Itoa(button)))
	}
	for axis := range first.axes {
		name := Control("axis-" + strconv.Itoa(axis))
		g.axes = append(g.axes, numberedAxis{ends: axisEnds{name + "-minus", name + "-plus"}})
	}
	g.learnRest(first)
	return g
}

func (g *gamepad) learnRest(reading *padReading) {
	for axis := directionAxes; axis < len(g.axes); axis++ {
		g.axes[axis].rest = reading.axes[axis]
	}
}

// update takes a reading with as many buttons and axes as the first had.
func (g *gamepad) update(reading *padReading) {
	if !g.reported {
		if g.reported = !reading.equal(&g.first); !g.reported {
			return
		}
		if wasPlaceholder := len(slices.Compact(g.first.axes)) == 1; wasPlaceholder {
			g.learnRest(reading)
		}
	}
	g.heldBefore, g.Held = g.Held, g.heldBefore[:0]
	switch {
	case g.layout != nil:
		g.addButtons(g.layout, reading.buttons)
		g.addDirections(reading)
	case g.mapped:
		g.addButtons(StandardButtons[:], reading.standardButtons[:])
		for axis, ends := range stickEnds {
			g.addAxis(ends, reading.sticks[axis])
		}
	default:
		g.addButtons(g.buttons, reading.buttons)
		g.addNumberedAxes(reading.axes)
	}
}

func (g *gamepad) addButtons(controls []Control, pressed []bool) {
	for button, control := range controls[:min(len(controls), len(pressed))] {
		if pressed[button] && control != "" {
			g.Held = append(g.Held, control)
		}
	}
}

// addDirections reads the d-pad of a pad with a buttonLayout. The system's
// mapping is right about that, and knows which axes this system puts it on.
func (g *gamepad) addDirections(reading *padReading) {
	if g.mapped {
		for button, control := range StandardButtons {
			if reading.standardButtons[button] && strings.HasPrefix(string(control), "dpad-") {
				g.Held = append(g.Held, control)
			}
		}
	} else if len(reading.axes) >= directionAxes {
		// Some of these pads list unused axes before the two of the d-pad.
		xy := reading.axes[len(reading.axes)-directionAxes:]
		g.addAxis(axisEnds{"dpad-left", "dpad-right"}, xy[0])
		g.addAxis(axisEnds{"dpad-up", "dpad-down"}, xy[1])
	}
}

func (g *gamepad) addNumberedAxes(values []float64) {
	for i, value := range values {
		axis := &g.axes[i]
		if axis.centredFor++; math.Abs(value) > centreLevel {
			axis.centredFor = 0
		} else if axis.centredFor >= centrePolls {
			axis.rest = 0
		}
		if math.Abs(value-axis.rest) > releaseLevel {
			g.addAxis(axis.ends, value)
		}
	}
}

func (g *gamepad) addAxis(ends axisEnds, value float64) {
	end, level := ends[0], pushLevel
	if value > 0 {
		end = ends[1]
	}
	if slices.Contains(g.heldBefore, end) {
		level = releaseLevel
	}
	if math.Abs(value) > level {
		g.Held = append(g.Held, end)
	}
}
