package snes

import "twoup/emu"

// The mouse's 32-bit report. Its last two bytes are the vertical and the
// horizontal motion, each as a direction bit and a distance.
const (
	mouseRight      = 1 << 23
	mouseLeft       = 1 << 22
	mouseSpeedShift = 20
	mouseSignature  = 1 << 16
	mouseBackwards  = 0x80 // up, or left

	mouseSpeeds      = 3
	mouseMaxDistance = 127
	mouseMotionBit   = 17 // counted from 1
)

// mouse is the SNES Mouse. Its arrays are by axis, horizontal first.
type mouse struct {
	// Unread is the motion that the game has not been given, and Latched the part
	// of it that is in the shifter.
	Unread, Latched [2]int8 `min:"-127"`
	// Speed is only reported. A real mouse also accelerates by it, which the
	// player's computer has done already.
	Speed    uint8 `max:"2"`
	BitsRead uint8 `max:"17"`
}

func (m *mouse) move(input emu.PortInput) {
	x, y := input.Motion()
	m.addMotion(0, x)
	m.addMotion(1, y)
}

func (m *mouse) addMotion(axis, distance int) {
	m.Unread[axis] = int8(min(max(int(m.Unread[axis])+distance, -mouseMaxDistance), mouseMaxDistance))
}

func (m *mouse) report(input emu.PortInput) uint32 {
	m.Latched, m.BitsRead = m.Unread, 0
	report := mouseSignature | uint32(m.Speed)<<mouseSpeedShift
	if input&emu.PointerPrimary != 0 {
		report |= mouseLeft
	}
	if input&emu.PointerSecondary != 0 {
		report |= mouseRight
	}
	for axis, distance := range m.Latched {
		if distance < 0 {
			report |= (mouseBackwards | uint32(-distance)) << (8 * axis)
		} else {
			report |= uint32(distance) << (8 * axis)
		}
	}
	return report
}

// clock notes that the console has asked for a bit. Doing so while latched
// selects the next speed. Motion counts as given once its first bit is read, so
// that automatic reading, which stops short of it, loses none.
func (m *mouse) clock(latched bool) {
	switch {
	case latched:
		m.Speed = (m.Speed + 1) % mouseSpeeds
	case m.BitsRead < mouseMotionBit:
		if m.BitsRead++; m.BitsRead == mouseMotionBit {
			m.addMotion(0, -int(m.Latched[0]))
			m.addMotion(1, -int(m.Latched[1]))
		}
	}
}
