// Package ports is the rows with which a player chooses what is plugged into the
// console, for playing alone and for a room.
package ports

import (
	"fmt"
	"slices"
	"strings"

	"twoup/emu"
	w "twoup/ui/widget"
)

var instructions = map[emu.Device]string{
	emu.DeviceZapper:        "The mouse aims and shoots; its right button shoots off screen",
	emu.DevicePaddle:        "The mouse turns the knob, and its left button fires",
	emu.DeviceFamicomPaddle: "The mouse turns the knob, and its left button fires",
	emu.DeviceMouse:         "The pointer stays in the game until you open the menu",
	emu.DeviceSuperScope:    "The mouse aims. Left is Fire, right is Cursor and middle is Pause",
}

// Instructions says how a device is worked, or is empty for a pad.
func Instructions(device emu.Device) string { return instructions[device] }

func label(device emu.Device) string {
	name := strings.Replace(device.Name(), "Famicom Arkanoid", "Famicom", 1) // to fit the row
	return strings.ToUpper(name[:1]) + name[1:]
}

// Rows shows the controllers of a game that wants some peripherals. Without
// change, they can only be read.
func Rows(system emu.System, wants emu.Peripherals, plugged emu.Controllers, change func(emu.Controllers)) w.Widget {
	var rows []w.Widget
	for port, slot := range []*emu.Device{&plugged.Port1, &plugged.Port2} {
		devices := emu.Devices(system, port)
		row := w.Choice{Label: fmt.Sprint("Port ", port+1), Detail: Instructions(*slot), Selected: slices.Index(devices, *slot)}
		for _, device := range devices {
			row.Options = append(row.Options, label(device))
		}
		if device, usualPort := Unplugged(system, wants, plugged); device != emu.DevicePad && usualPort == port {
			row.Detail = "This game can use the " + device.Name()
		}
		if change != nil {
			row.OnChange = func(i int) { *slot = devices[i]; change(plugged) }
		}
		rows = append(rows, row)
	}
	famicom := w.Toggle{Label: "Famicom wiring for players 3 and 4", Detail: "For Japanese games, instead of the Four Score", On: plugged.FamicomPads}
	if wants&emu.WantsFamicomPads != 0 {
		famicom.On, famicom.Detail = true, "This game needs it"
	} else if change != nil {
		famicom.OnChange = func(on bool) { plugged.FamicomPads = on; change(plugged) }
	}
	return w.Column(w.Tight, append(rows, w.If(system == emu.NES, famicom))...)
}

// Unplugged is a device that the game wants and the port that games expect it in.
// It is emu.DevicePad if the game wants none, or has one already.
func Unplugged(system emu.System, wants emu.Peripherals, plugged emu.Controllers) (device emu.Device, port int) {
	if plugged.Port1.Suits(wants) || plugged.Port2.Suits(wants) {
		return emu.DevicePad, 0
	}
	// The NES's devices belong in port 2 where they fit both, and the SNES's mouse in port 1.
	order := []int{0, 1}
	if system == emu.NES {
		order = []int{1, 0}
	}
	for _, port := range order {
		for _, device := range emu.Devices(system, port) {
			if device.Suits(wants) {
				return device, port
			}
		}
	}
	return emu.DevicePad, 0
}

// Describe lists what is plugged in besides pads, such as "Zapper for player 2".
func Describe(plugged emu.Controllers) (parts []string) {
	for seat := range 2 {
		if device := plugged.Device(seat); device != emu.DevicePad {
			parts = append(parts, fmt.Sprintf("%s for player %d", device.Name(), seat+1))
		}
	}
	return parts
}
