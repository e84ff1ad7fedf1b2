package input

import (
	"slices"
	"strings"

	"twoup/emu"
)

// Source is where a player's buttons come from.
type Source string

// The sources. Any other word means Both.
const (
	Both         Source = "both"
	KeyboardOnly Source = "keyboard"
	PadOnly      Source = "pad"
)

// Config is the player's settings for keys and pads.
type Config struct {
	// FourPlayers attaches the four-player adapter even without a third pad.
	FourPlayers bool `toml:"four_players"`
	// Hotkeys are the keyboard's. A pad has its own among its bindings.
	Hotkeys Bindings             `toml:"hotkeys,omitempty"`
	Players [emu.MaxSeats]Player `toml:"players"`
	// Pads are by model, since the system's numbers change as pads come and go.
	Pads map[string]Bindings `toml:"pads,omitempty"`
	// Consoles and Games are keyed by the fields of a Scope.
	Consoles map[string]Overrides `toml:"consoles,omitempty"`
	Games    map[string]Overrides `toml:"games,omitempty"`
}

// Player is the settings of one person at this computer.
type Player struct {
	Source Source `toml:"source"`
	// Pad is the model of pad that this player gets before anyone else.
	Pad  string   `toml:"pad,omitempty"`
	Keys Bindings `toml:"keys,omitempty"`
}

// DefaultConfig lets every player use both keys and a pad.
func DefaultConfig() (c Config) {
	for i := range c.Players {
		c.Players[i].Source = Both
	}
	return c
}

// Normalize forgives letter case and stray spaces in names typed by hand.
func (c *Config) Normalize() {
	c.Hotkeys.normalize()
	for i := range c.Players {
		c.Players[i].Keys.normalize()
	}
	for _, bindings := range c.Pads {
		bindings.normalize()
	}
	for _, scopes := range []map[string]Overrides{c.Consoles, c.Games} {
		for _, overrides := range scopes {
			for _, bindings := range overrides {
				bindings.normalize()
			}
		}
	}
	// Stored settings may have given the first default key of these hotkeys another
	// meaning, before that key was a default.
	for _, hotkey := range []Function{SlowMotion, PassPad, ToggleFastForward, Clip, Chat} {
		key, _, _ := strings.Cut(string(defaultHotkeys[hotkey]), ",")
		trial := c.Clone()
		trial.BindKey(0, hotkey, Binding(key))
		takesKey := slices.ContainsFunc(trial.KeyChanges(c), func(change Rebinding) bool { return change.Entry.Function != hotkey })
		if _, bound := c.Hotkeys[hotkey]; !bound && takesKey {
			c.Hotkeys.set(hotkey, defaultHotkeys[hotkey].without(Binding(key)))
		}
	}
}

func (b Bindings) normalize() {
	for function, binding := range b {
		if normalized := Function(strings.ToLower(strings.TrimSpace(string(function)))); normalized != function {
			delete(b, function)
			b[normalized] = binding
		}
	}
}

// Keys is a player's part of the keyboard.
func (c *Config) Keys(player int) Layout { return Layout{c.Players[player].Keys, defaultKeys[player]} }

// KeyboardHotkeys is the part of the keyboard that works the program.
func (c *Config) KeyboardHotkeys() Layout { return Layout{c.Hotkeys, defaultHotkeys} }

// PadLayout is a pad's buttons and hotkeys.
func (c *Config) PadLayout(pad Pad) Layout {
	switch {
	case !pad.Standard:
		return Layout{c.Pads[pad.Model], defaultUnmappedPad}
	case pad.Generic:
		return Layout{c.Pads[pad.Model], defaultGenericPad}
	default:
		return Layout{c.Pads[pad.Model], defaultPad}
	}
}

// HasKeys reports whether any key presses one of a player's buttons.
func (c *Config) HasKeys(player int) bool {
	keys := c.Keys(player)
	return slices.ContainsFunc(Buttons, func(entry Entry) bool { return keys.Of(entry.Function) != "" })
}

// BindKey binds a player's button, or a hotkey, to keys. One press must not do
// two things, so whatever had those keys loses them.
func (c *Config) BindKey(player int, function Function, keys Binding) {
	release(&c.Hotkeys, defaultHotkeys, Hotkeys, keys)
	for other := range c.Players {
		release(&c.Players[other].Keys, defaultKeys[other], Buttons, keys)
	}
	if slices.ContainsFunc(Hotkeys, func(entry Entry) bool { return entry.Function == function }) {
		c.Hotkeys.set(function, keys)
	} else {
		c.Players[player].Keys.set(function, keys)
	}
}

// BindPad is BindKey for all pads of one model.
func (c *Config) BindPad(pad Pad, function Function, controls Binding) {
	layout := c.PadLayout(pad)
	release(&layout.own, layout.defaults, slices.Concat(Buttons, Hotkeys), controls)
	if layout.own.set(function, controls); c.Pads == nil {
		c.Pads = map[string]Bindings{}
	}
	c.Pads[pad.Model] = layout.own
}

// release takes a chord from every one of entries.
func release(own *Bindings, defaults Bindings, entries []Entry, chord Binding) {
	for _, entry := range entries {
		had := Layout{*own, defaults}.Of(entry.Function)
		if left := had.without(chord); left != had {
			own.set(entry.Function, left)
		}
	}
}

func (b *Bindings) set(function Function, binding Binding) {
	if *b == nil {
		*b = Bindings{}
	}
	if (*b)[function] = binding; function == Menu && binding == "" {
		delete(*b, function) // without its default, nobody could leave a game
	}
}

// Restore puts some functions back to their defaults.
func (b Bindings) Restore(entries []Entry) {
	for _, entry := range entries {
		delete(b, entry.Function)
	}
}
