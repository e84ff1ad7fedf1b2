package shell

import (
	"image"
	"math"

	"twoup/emu"
	"twoup/ui/input"
)

// gameMouse is the part that the computer's mouse plays in the running game.
type gameMouse struct {
	device emu.Device
	player int
	// lastX and lastY are where in the window it was in the last update, if tracking.
	lastX, lastY float64
	tracking     bool
}

// PlugMouse gives the mouse to the first player at this computer who has a device
// other than a pad. It takes the players' devices in order; with none, the mouse
// is the window's again.
func (in *Input) PlugMouse(devices ...emu.Device) {
	for player, device := range devices {
		if device != emu.DevicePad {
			in.gameMouse.device, in.gameMouse.player = device, player
			return
		}
	}
	in.gameMouse = gameMouse{}
}

// MouseDevice is what the mouse stands in for at the moment, or emu.DevicePad
// while it is the window's own pointer.
func (in *Input) MouseDevice() emu.Device {
	if in.frame.route != ToGame || !in.focused {
		return emu.DevicePad
	}
	return in.gameMouse.device
}

func (in *Input) readMouse(mouse input.Mouse, window image.Point) input.Pointer {
	m, device := &in.gameMouse, in.MouseDevice()
	if device == emu.DevicePad {
		m.tracking = false
		return input.Pointer{}
	}
	x, y, onScreen := in.frontend.DotAt(in.settings.Picture, window, mouse.X, mouse.Y)
	pointer := input.Pointer{Player: m.player}
	press := func(down bool, button emu.PortInput) {
		if down {
			pointer.Buttons |= button
		}
	}
	press(mouse.Left, emu.PointerPrimary)
	switch device {
	case emu.DeviceZapper:
		// The right button shoots away from the screen, which is how games reload.
		press(mouse.Right, emu.PointerPrimary)
		onScreen = onScreen && !mouse.Right
	case emu.DeviceSuperScope:
		press(mouse.Right, emu.PointerSecondary)
		press(mouse.Middle, emu.PortInput(emu.ButtonStart))
	case emu.DeviceMouse:
		press(mouse.Right, emu.PointerSecondary)
		if onScreen = false; m.tracking {
			// Both points are converted now, so that a picture that appears or changes size is no motion.
			fromX, fromY, _ := in.frontend.DotAt(in.settings.Picture, window, m.lastX, m.lastY)
			pointer.MovedX, pointer.MovedY = x-fromX, y-fromY
		}
		m.lastX, m.lastY, m.tracking = mouse.X, mouse.Y, true
	default:
		// A paddle stays at the end of its travel while the pointer is beside the picture.
		x, y, onScreen = min(max(x, 0), math.MaxUint8), 0, true
	}
	if onScreen {
		pointer.Aim = emu.PointAt(uint8(x), uint8(y))
	}
	return pointer
}
