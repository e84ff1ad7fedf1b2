package input

import (
	"runtime"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Snapshot is the state of every device at one update.
type Snapshot struct {
	// Focused says that the window has the keyboard.
	Focused bool
	// Keys are down. KeysPressed are those of them that went down since the
	// last snapshot, even if they were down in that one too.
	Keys, KeysPressed []Control
	Typed             string
	// KeyCap, unless nil, gives the character on a key in the player's layout, if any.
	KeyCap func(Control) string
	Pads   []PadState
	Mouse  Mouse
}

// Idle reports whether no key or button is down.
func (s *Snapshot) Idle() bool {
	return len(s.Keys) == 0 && !s.Mouse.Left && s.Mouse.Wheel == 0 &&
		!slices.ContainsFunc(s.Pads, func(pad PadState) bool { return len(pad.Held) > 0 })
}

// Mouse is the pointer, in pixels.
type Mouse struct {
	X, Y float64
	// Left, Middle and Right are the buttons that are down.
	Left, Middle, Right bool
	// Wheel is the notches turned since the last snapshot; down is positive.
	Wheel float64
}

// Pad identifies a connected pad.
type Pad struct {
	// ID tells connected pads apart. The system gives it to another pad later.
	ID int
	// Model is the same for all pads of one make, on every run.
	Model string
	Name  string
	// Standard says that its controls are known by position. Those of other
	// pads are only numbered.
	Standard bool
	// Generic says that those positions are only a database's guess, since pads
	// of different shapes share one id.
	Generic bool
}

// PadState is a pad and what is down on it.
type PadState struct {
	Pad  Pad
	Held []Control
}

// StandardButtons names the buttons of a pad with a standard mapping.
var StandardButtons = [...]Control{
	ebiten.StandardGamepadButtonRightBottom:      "south",
	ebiten.StandardGamepadButtonRightRight:       "east",
	ebiten.StandardGamepadButtonRightLeft:        "west",
	ebiten.StandardGamepadButtonRightTop:         "north",
	ebiten.StandardGamepadButtonFrontTopLeft:     "left-shoulder",
	ebiten.StandardGamepadButtonFrontTopRight:    "right-shoulder",
	ebiten.StandardGamepadButtonFrontBottomLeft:  "left-trigger",
	ebiten.StandardGamepadButtonFrontBottomRight: "right-trigger",
	ebiten.StandardGamepadButtonCenterLeft:       "select",
	ebiten.StandardGamepadButtonCenterRight:      "start",
	ebiten.StandardGamepadButtonCenterCenter:     "guide",
	ebiten.StandardGamepadButtonLeftStick:        "left-stick",
	ebiten.StandardGamepadButtonRightStick:       "right-stick",
	ebiten.StandardGamepadButtonLeftTop:          "dpad-up",
	ebiten.StandardGamepadButtonLeftBottom:       "dpad-down",
	ebiten.StandardGamepadButtonLeftLeft:         "dpad-left",
	ebiten.StandardGamepadButtonLeftRight:        "dpad-right",
}

var stickEnds = [...]axisEnds{
	ebiten.StandardGamepadAxisLeftStickHorizontal:  {"left-stick-left", "left-stick-right"},
	ebiten.StandardGamepadAxisLeftStickVertical:    {"left-stick-up", "left-stick-down"},
	ebiten.StandardGamepadAxisRightStickHorizontal: {"right-stick-left", "right-stick-right"},
	ebiten.StandardGamepadAxisRightStickVertical:   {"right-stick-up", "right-stick-down"},
}

var keyControls = func() (controls [ebiten.KeyMax + 1]Control) {
	for key := range controls {
		controls[key] = Control(strings.ToLower(ebiten.Key(key).String()))
	}
	return controls
}()

func keyCap(control Control) string {
	if key := slices.Index(keyControls[:], control); key >= 0 {
		return ebiten.KeyName(ebiten.Key(key))
	}
	return ""
}

// Poller reads the devices from Ebitengine.
type Poller struct {
	// Config decides how a pad is read, when the pad is connected.
	Config *Config

	snapshot Snapshot
	ids      []ebiten.GamepadID
	pads     []*gamepad
	reading  padReading
	typed    []rune
}

// Poll must be called from Update. The snapshot is valid until the next call.
func (p *Poller) Poll() *Snapshot {
	s := &p.snapshot
	s.Focused, s.KeyCap = ebiten.IsFocused(), keyCap
	s.Keys, s.KeysPressed = s.Keys[:0], s.KeysPressed[:0]
	for key, control := range keyControls {
		// Ebitengine also reports each modifier as a key without a side.
		if sideless := key >= int(ebiten.KeyAlt); !sideless && ebiten.IsKeyPressed(ebiten.Key(key)) {
			if s.Keys = append(s.Keys, control); inpututil.IsKeyJustPressed(ebiten.Key(key)) {
				s.KeysPressed = append(s.KeysPressed, control)
			}
		}
	}
	p.typed = ebiten.AppendInputChars(p.typed[:0])
	s.Typed = string(p.typed)

	s.Mouse.X, s.Mouse.Y = ebiten.CursorPositionF()
	s.Mouse.Left = ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	s.Mouse.Middle = ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle)
	s.Mouse.Right = ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight)
	_, up := ebiten.Wheel()
	s.Mouse.Wheel = -up

	p.findPads()
	s.Pads = s.Pads[:0]
	for _, pad := range p.pads {
		if !pad.ignored {
			pad.update(p.read(ebiten.GamepadID(pad.Pad.ID), len(pad.buttons), len(pad.axes)))
			s.Pads = append(s.Pads, pad.PadState)
		}
	}
	return s
}

func (p *Poller) findPads() {
	p.ids = ebiten.AppendGamepadIDs(p.ids[:0])
	p.pads = slices.DeleteFunc(p.pads, func(pad *gamepad) bool {
		return ebiten.GamepadSDLID(ebiten.GamepadID(pad.Pad.ID)) != pad.sdlID || !slices.Contains(p.ids, ebiten.GamepadID(pad.Pad.ID))
	})
	for _, id := range p.ids {
		if !slices.ContainsFunc(p.pads, func(pad *gamepad) bool { return pad.Pad.ID == int(id) }) {
			p.pads = append(p.pads, p.connect(id))
		}
	}
}

func (p *Poller) connect(id ebiten.GamepadID) *gamepad {
	sdlID, name := ebiten.GamepadSDLID(id), strings.ToValidUTF8(ebiten.GamepadName(id), "")
	pad := Pad{
		ID: int(id), Model: sdlID + " " + name, Name: name,
		Standard: ebiten.IsStandardGamepadLayoutAvailable(id), Generic: isGeneric(sdlID, runtime.GOOS),
	}
	first := p.read(id, ebiten.GamepadButtonCount(id), ebiten.GamepadAxisCount(id))
	return newGamepad(pad, sdlID, p.Config.layoutFor(sdlID, pad.Model), first)
}

// read polls one pad. The result is valid until the next call.
func (p *Poller) read(id ebiten.GamepadID, buttons, axes int) *padReading {
	r := &p.reading
	r.buttons, r.axes = r.buttons[:0], r.axes[:0]
	for button := range buttons {
		r.buttons = append(r.buttons, ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(button)))
	}
	for axis := range axes {
		r.axes = append(r.axes, ebiten.GamepadAxisValue(id, axis))
	}
	for button := range r.standardButtons {
		r.standardButtons[button] = ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButton(button))
	}
	for axis := range r.sticks {
		r.sticks[axis] = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxis(axis))
	}
	return r
}
