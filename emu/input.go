package emu

import (
	"fmt"
	"slices"
	"strings"
)

// MaxSeats is the most players on one console: the SNES's five, with a multitap.
const MaxSeats = 5

// Input is everything that reaches a console from outside during one frame.
type Input struct {
	Ports  [MaxSeats]PortInput
	Events Events
}

// Pads is the input in which the first seats hold these buttons.
func Pads(held ...Buttons) (in Input) {
	for seat, buttons := range held {
		in.Ports[seat] = PortInput(buttons)
	}
	return in
}

// Events is what is done to the console itself as a frame begins. The values
// appear in replays and on the wire, so they never change.
type Events uint16

// EventReset presses and releases the reset button.
const EventReset Events = 1

const eventDiskShift = 8

// InsertDisk is the event that puts a side of a disk, counted from 1, in the drive.
func InsertDisk(side uint8) Events { return Events(side) << eventDiskShift }

// Reset reports whether the reset button is pressed.
func (e Events) Reset() bool { return e&EventReset != 0 }

// Disk is the side that InsertDisk named, or 0.
func (e Events) Disk() int { return int(e >> eventDiskShift) }

// PortInput is what one seat does during a frame, with whatever Device it has.
// It is a pad's Buttons, PointerPrimary, PointerSecondary, and either PointAt or
// MoveBy, joined by |. Every value is valid, and a device ignores what it lacks.
// The values appear in replays and on the wire, so they never change.
type PortInput uint32

const (
	// PointerPrimary is a gun's trigger, the paddle's button or the mouse's left one.
	PointerPrimary PortInput = 1 << 12
	// PointerSecondary is the mouse's right button or the Super Scope's Cursor.
	PointerSecondary PortInput = 1 << 13

	// With pointerOnScreen the two high bytes are a position, and otherwise a motion.
	pointerOnScreen PortInput = 1 << 14
	pointerXShift             = 16
	pointerYShift             = 24
)

// PointAt aims a light gun at a dot of the usual 256-dot picture, or turns a
// paddle to x. A gun without it points away from the screen.
func PointAt(x, y uint8) PortInput {
	return pointerOnScreen | PortInput(x)<<pointerXShift | PortInput(y)<<pointerYShift
}

// MoveBy moves a mouse right and down.
func MoveBy(x, y int8) PortInput { return PointAt(uint8(x), uint8(y)) &^ pointerOnScreen }

// Buttons is the pad's share of the input.
func (p PortInput) Buttons() Buttons { return Buttons(p) & AllButtons }

// Position is what PointAt was given, if it was used.
func (p PortInput) Position() (x, y int, onScreen bool) {
	return int(uint8(p >> pointerXShift)), int(uint8(p >> pointerYShift)), p&pointerOnScreen != 0
}

// Motion is what MoveBy was given, or zeros.
func (p PortInput) Motion() (x, y int) {
	if p&pointerOnScreen != 0 {
		return 0, 0
	}
	return int(int8(p >> pointerXShift)), int(int8(p >> pointerYShift))
}

// Buttons is the set of buttons held on one pad. The NES ignores X, Y, L and R.
type Buttons uint16

// The low byte is in the order that an NES pad reports. The values appear in
// replays and on the wire, so they never change.
const (
	ButtonA Buttons = 1 << iota
	ButtonB
	ButtonSelect
	ButtonStart
	ButtonUp
	ButtonDown
	ButtonLeft
	ButtonRight
	ButtonX
	ButtonY
	ButtonL
	ButtonR

	AllButtons Buttons = 1<<iota - 1
)

var buttonNames = [...]string{"a", "b", "select", "start", "up", "down", "left", "right", "x", "y", "l", "r"}

// WithoutOpposites drops left+right and up+down, which no real pad can press
// and which crash some games.
func (b Buttons) WithoutOpposites() Buttons {
	for _, axis := range [...]Buttons{ButtonUp | ButtonDown, ButtonLeft | ButtonRight} {
		if b&axis == axis {
			b &^= axis
		}
	}
	return b
}

// String writes the buttons as an input script does: "b+right", or "-".
func (b Buttons) String() string {
	var held []string
	for bit, name := range buttonNames {
		if b&(1<<bit) != 0 {
			held = append(held, name)
		}
	}
	if len(held) == 0 {
		return "-"
	}
	return strings.Join(held, "+")
}

// parseButtons reads what Buttons.String writes, in any order and letter case,
// and also a pointing device's two buttons.
func parseButtons(text string) (held PortInput, err error) {
	if strings.TrimSpace(text) == "-" {
		return 0, nil
	}
	// The pointer's buttons have the two bits after the pad's.
	names := append(buttonNames[:], "primary", "secondary")
	for name := range strings.SplitSeq(text, "+") {
		name = strings.TrimSpace(name)
		bit := slices.Index(names, strings.ToLower(name))
		if bit < 0 {
			return 0, fmt.Errorf("%.40q is not a button: use %s, joined by +, or - for none", name, strings.Join(names, " "))
		}
		held |= 1 << bit
	}
	return held, nil
}
