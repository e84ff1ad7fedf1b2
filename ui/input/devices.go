// Package input turns keys, pads and the mouse into players' buttons, hotkeys
// and menu events. Only Poller touches the system; the rest works on Snapshots.
package input

import (
	"cmp"
	"slices"
	"strings"

	"twoup/emu"
)

// Devices is the keyboard and the connected pads, and who plays with which.
type Devices struct {
	Config   *Config
	Keyboard Device
	Pads     []*Device

	// scoped, unless nil, is Config with the overrides of the running game.
	scoped  *Config
	seats   [emu.MaxSeats]seat
	focused bool
	keyCap  func(Control) string
	hotkeys []Function
}

// seat is a player's pad. The model outlasts the pad, which gets the same
// player back when it is plugged in again.
type seat struct {
	pad   *Device
	model string
}

// ChangeKind is what has happened to a pad.
type ChangeKind uint8

// The kinds of change.
const (
	Connected ChangeKind = iota // and waits for its first press
	Joined                      // by its first press, or as a player's known pad
	Disconnected
)

// Change is news about a pad.
type Change struct {
	Pad  Pad
	Kind ChangeKind
	// Player is whose pad it is or was, or -1 for nobody's.
	Player int
}

// SetScope puts the bindings of a console or a game in force. Call it again
// after a change to Config or to the pads.
func (d *Devices) SetScope(scope Scope) { d.scoped = d.Config.In(scope, d.Pads) }

// InForce is the bindings of the latest SetScope.
func (d *Devices) InForce() *Config { return cmp.Or(d.scoped, d.Config) }

// Update takes in a snapshot, and reports what has happened to the pads.
func (d *Devices) Update(s *Snapshot) (changes []Change) {
	d.focused, d.keyCap = s.Focused, s.KeyCap
	d.Keyboard.update(s.Keys, s.KeysPressed)

	d.Pads = slices.DeleteFunc(d.Pads, func(pad *Device) bool {
		gone := !slices.ContainsFunc(s.Pads, func(state PadState) bool { return state.Pad == pad.Pad })
		if gone {
			changes = append(changes, Change{pad.Pad, Disconnected, d.PlayerOf(pad)})
		}
		return gone
	})
	known := len(d.Pads)
	for _, state := range s.Pads {
		at := slices.IndexFunc(d.Pads, func(pad *Device) bool { return pad.Pad == state.Pad })
		if at < 0 {
			at, d.Pads = len(d.Pads), append(d.Pads, &Device{Pad: state.Pad})
		}
		d.Pads[at].update(state.Held, nil)
	}
	d.seatPads()
	for i, pad := range d.Pads {
		if player := d.PlayerOf(pad); !pad.joined && (pad.used || player >= 0) {
			pad.joined, changes = true, append(changes, Change{pad.Pad, Joined, player})
		} else if i >= known {
			changes = append(changes, Change{pad.Pad, Connected, -1})
		}
	}
	d.findHotkeys()
	return changes
}

// seatPads gives each free pad to the player who chose its model, else to the
// one who had it last. Any other pad goes to the first player without one, but
// only once it has been pressed: a pad that lies on its charger, or a device
// that is no pad, must not attach the multitap. Nobody loses a pad to another.
func (d *Devices) seatPads() {
	for player := range d.seats {
		if s := &d.seats[player]; !slices.Contains(d.Pads, s.pad) || d.Config.Players[player].Source == KeyboardOnly {
			s.pad = nil
		}
	}
	const chosen, remembered, anyone = 0, 1, 2
	for claim := chosen; claim <= anyone; claim++ {
		for _, pad := range d.Pads {
			for player := range d.seats {
				s, settings := &d.seats[player], &d.Config.Players[player]
				claims := [...]bool{chosen: sameModel(settings.Pad, pad.Pad.Model), remembered: s.model == pad.Pad.Model, anyone: pad.used}
				if claims[claim] && s.pad == nil && settings.Source != KeyboardOnly && d.PlayerOf(pad) < 0 {
					*s = seat{pad, pad.Pad.Model}
				}
			}
		}
	}
}

// PadOf is a player's pad, or nil.
func (d *Devices) PadOf(player int) *Device { return d.seats[player].pad }

// PlayerOf is a pad's player, or -1.
func (d *Devices) PlayerOf(pad *Device) int {
	return slices.IndexFunc(d.seats[:], func(s seat) bool { return s.pad == pad })
}

// Assign hands a pad to a player, for this run and later ones. The two players swap pads.
func (d *Devices) Assign(pad *Device, player int) {
	if former := d.PlayerOf(pad); former >= 0 {
		d.seats[former] = d.seats[player]
		d.Config.Players[former].Pad = d.seats[former].model
	}
	d.seats[player] = seat{pad, pad.Pad.Model}
	d.Config.Players[player].Pad = pad.Pad.Model
}

// PlayerCount is how many controller ports an offline game should have. A pad
// that drops out does not take the adapter with it.
func (d *Devices) PlayerCount() int {
	const consolePorts, adapterPorts = 2, 4
	for player := emu.MaxSeats - 1; player >= consolePorts; player-- {
		if d.seats[player].model != "" || d.InForce().HasKeys(player) {
			return max(player+1, adapterPorts)
		}
	}
	if d.Config.FourPlayers {
		return adapterPorts
	}
	return consolePorts
}

// Held is what one player holds.
type Held struct {
	Buttons emu.Buttons
	// Autofire are the buttons to be pressed again and again.
	Autofire emu.Buttons
}

// Players is what each player holds now.
func (d *Devices) Players() (players [emu.MaxSeats]Held) {
	for player := range players {
		players[player] = d.HeldBy(player, d.InForce())
	}
	return players
}

// HeldBy is what one player holds now, under any bindings.
func (d *Devices) HeldBy(player int, bindings *Config) (held Held) {
	if bindings.Players[player].Source != PadOnly {
		held.add(&d.Keyboard, bindings.Keys(player))
	}
	if pad := d.PadOf(player); pad != nil {
		held.add(pad, bindings.PadLayout(pad.Pad))
	}
	return held
}

func (h *Held) add(device *Device, layout Layout) {
	for _, entry := range Buttons {
		switch {
		case !device.holds(layout.Of(entry.Function)):
		case entry.Function == TurboA || entry.Function == TurboB:
			h.Autofire |= entry.Button
		default:
			h.Buttons |= entry.Button
		}
	}
}

// eachHotkeyDevice visits the devices that may work the program. Pads go on
// playing while another window has the focus, but then their hotkeys belong to that window.
func (d *Devices) eachHotkeyDevice(visit func(*Device, Layout)) {
	visit(&d.Keyboard, d.InForce().KeyboardHotkeys())
	if d.focused {
		for _, pad := range d.Pads {
			visit(pad, d.InForce().PadLayout(pad.Pad))
		}
	}
}

func (d *Devices) findHotkeys() {
	d.hotkeys = d.hotkeys[:0]
	d.eachHotkeyDevice(func(device *Device, layout Layout) {
		// With Shift+F5 and F5 both bound, Shift+F5 must not do both.
		best, longest := Function(""), -1
		for _, entry := range Hotkeys {
			chord := device.match(layout.Of(entry.Function), true)
			if length := strings.Count(chord, "+"); chord != "" && length > longest {
				best, longest = entry.Function, length
			}
		}
		if best != "" {
			d.hotkeys = append(d.hotkeys, best)
		}
		if longest > 0 && best != Rewind && best != FastForward {
			// Alt+Enter must not also press Start.
			device.ignored = append(device.ignored, device.pressed...)
		}
	})
}

// Hotkeys lists the hotkeys that went down in this update.
func (d *Devices) Hotkeys() []Function { return d.hotkeys }

// Holds reports whether a hotkey is down.
func (d *Devices) Holds(hotkey Function) (held bool) {
	d.eachHotkeyDevice(func(device *Device, layout Layout) { held = held || device.holds(layout.Of(hotkey)) })
	return held
}

// IgnoreHeld ignores whatever is held until it is released, so that the press which
// closes a menu does not also reach the game.
func (d *Devices) IgnoreHeld() {
	d.Keyboard.ignoreHeld()
	for _, pad := range d.Pads {
		pad.ignoreHeld()
	}
}
