package emu

import (
	"fmt"
	"slices"
	"strings"
)

// Controllers is what is plugged into a console. The zero value is plain pads.
type Controllers struct {
	Port1 Device `json:"port1,omitempty" toml:"port1"`
	Port2 Device `json:"port2,omitempty" toml:"port2"`
	// FamicomPads wires an NES's third and fourth pads as Japanese games expect,
	// instead of through the Four Score.
	FamicomPads bool `json:"famicom_pads,omitempty" toml:"famicom_pads"`
}

// Device is what a seat plays with. The seats of a multiplayer adapter have pads.
func (c Controllers) Device(seat int) Device {
	switch seat {
	case 0:
		return c.Port1
	case 1:
		return c.Port2
	}
	return DevicePad
}

// Has reports whether either port has the device.
func (c Controllers) Has(device Device) bool { return c.Port1 == device || c.Port2 == device }

// Predict guesses the input for the frame after last. Events never repeat.
func (c Controllers) Predict(last Input) (next Input) {
	for seat, port := range last.Ports {
		next.Ports[seat] = c.Device(seat).Predict(port)
	}
	return next
}

// MaxPlayers is how many can play on a console with these controllers.
func (c Controllers) MaxPlayers(system System) int {
	switch {
	case system == NES:
		return 4
	case c.Port2 != DevicePad:
		return 2 // the multitap needs that port
	}
	return MaxSeats
}

// Check says why a console cannot have these controllers and so many players, if it cannot.
func (c Controllers) Check(system System, players int) error {
	console := strings.ToUpper(string(system))
	for port := range 2 {
		if device := c.Device(port); !slices.Contains(Devices(system, port), device) {
			return fmt.Errorf("the %s does not fit port %d of the %s", device.Name(), port+1, console)
		}
	}
	switch most := c.MaxPlayers(system); {
	case c.FamicomPads && system != NES:
		return fmt.Errorf("the %s has no Famicom wiring", console)
	case players > most && most == 2:
		return fmt.Errorf("the %s takes the multitap's port, so only 2 can play and not %d", c.Port2.Name(), players)
	case players > most:
		return fmt.Errorf("the %s takes at most %d players, not %d", console, most, players)
	}
	return nil
}

// Device is a kind of controller.
type Device uint8

// On the NES a pad stays connected beside any other device, which uses other
// wires of the port. On the SNES a device replaces the pad.
const (
	DevicePad Device = iota
	DeviceZapper
	// DevicePaddle is Arkanoid's controller as it was sold for the NES.
	DevicePaddle
	// DeviceFamicomPaddle is the Japanese one. It plugs into the expansion port,
	// and counts as port 1's so that the first player has it.
	DeviceFamicomPaddle
	DeviceMouse
	DeviceSuperScope
)

var devices = [...]struct {
	word, name string
	wanted     Peripherals
}{
	DevicePad:           {"pad", "pad", 0},
	DeviceZapper:        {"zapper", "Zapper", WantsLightGun},
	DevicePaddle:        {"paddle", "Arkanoid paddle", WantsPaddle},
	DeviceFamicomPaddle: {"famicom-paddle", "Famicom Arkanoid paddle", WantsFamicomPaddle},
	DeviceMouse:         {"mouse", "mouse", WantsMouse},
	DeviceSuperScope:    {"super-scope", "Super Scope", WantsLightGun},
}

// Devices lists what a console's port 0 or 1 accepts, beginning with DevicePad.
func Devices(system System, port int) []Device {
	if system == NES {
		return [...][]Device{{DevicePad, DeviceZapper, DeviceFamicomPaddle}, {DevicePad, DeviceZapper, DevicePaddle}}[port]
	}
	return [...][]Device{{DevicePad, DeviceMouse}, {DevicePad, DeviceMouse, DeviceSuperScope}}[port]
}

// Suits reports whether a game that wants these peripherals can use the device.
func (d Device) Suits(wants Peripherals) bool { return wants&devices[d].wanted != 0 }

// Predict guesses the device's input for the frame after last. Buttons stay held
// and a gun stays aimed, but a mouse is taken to have stopped.
func (d Device) Predict(last PortInput) PortInput {
	if d == DeviceMouse {
		return last & (1<<pointerXShift - 1)
	}
	return last
}

// Name is what a player calls the device, as it is written inside a sentence.
func (d Device) Name() string { return devices[d].name }

// String is the device's name in files and on the command line.
func (d Device) String() string { return devices[d].word }

// MarshalText gives String.
func (d Device) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what MarshalText gives, in any letter case.
func (d *Device) UnmarshalText(text []byte) error {
	var words []string
	for device, known := range devices {
		if strings.EqualFold(strings.TrimSpace(string(text)), known.word) {
			*d = Device(device)
			return nil
		}
		words = append(words, known.word)
	}
	return fmt.Errorf("%.40q is not a controller: use one of %s", text, strings.Join(words, ", "))
}
