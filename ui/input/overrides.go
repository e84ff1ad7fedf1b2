package input

import (
	"maps"
	"slices"
	"strconv"

	"twoup/emu"
)

// Overrides are the bindings that differ for one console or one game. A key is
// a player's part of the keyboard, as "keys-1", or a pad's Model.
type Overrides map[string]Bindings

// Scope is the games to which a binding applies. The zero Scope is all games.
type Scope struct {
	// Console is empty for both.
	Console emu.System
	// Game is the SHA-256 of one of that console's games, or empty for them all.
	Game string
}

// GameScope is the scope of a single game.
func GameScope(system emu.System, rom emu.Hash) Scope { return Scope{system, rom.String()} }

// KeysOf is the key in Overrides for a player's part of the keyboard.
func KeysOf(player int) string { return "keys-" + strconv.Itoa(player+1) }

// Overrides are those of exactly this scope, and may be nil.
func (c *Config) Overrides(scope Scope) Overrides {
	if scope.Game != "" {
		return c.Games[scope.Game]
	}
	return c.Consoles[string(scope.Console)]
}

// Override binds a console button in a scope that is not the zero Scope. device
// is a key of Overrides.
func (c *Config) Override(scope Scope, device string, function Function, binding Binding) {
	scopes, name := &c.Consoles, string(scope.Console)
	if scope.Game != "" {
		scopes, name = &c.Games, scope.Game
	}
	if *scopes == nil {
		*scopes = map[string]Overrides{}
	}
	if (*scopes)[name] == nil {
		(*scopes)[name] = Overrides{}
	}
	overrides := (*scopes)[name]
	for other, bindings := range overrides {
		if other == device || keysPlayer(other) >= 0 && keysPlayer(device) >= 0 {
			release(&bindings, nil, Buttons, binding)
		}
	}
	bindings := overrides[device]
	bindings.set(function, binding)
	overrides[device] = bindings
}

// keysPlayer is the inverse of KeysOf, or -1 for a pad.
func keysPlayer(device string) int {
	for player := range emu.MaxSeats {
		if device == KeysOf(player) {
			return player
		}
	}
	return -1
}

// In returns the bindings that are in force in a scope, for the given pads: the
// game's over the console's over those for all games. A control that a narrower
// scope uses loses its wider meaning, so one press still does one thing. The
// result must not be changed.
func (c *Config) In(scope Scope, pads []*Device) *Config {
	layers := []Overrides{c.Consoles[string(scope.Console)], c.Games[scope.Game]}
	if len(layers[0])+len(layers[1]) == 0 {
		return c
	}
	merged := c.Clone()
	for _, overrides := range layers {
		for _, entry := range Buttons {
			for player := range emu.MaxSeats {
				if binding, ok := overrides[KeysOf(player)][entry.Function]; ok {
					merged.BindKey(player, entry.Function, binding)
				}
			}
			for _, pad := range pads {
				if binding, ok := overrides[pad.Pad.Model][entry.Function]; ok {
					merged.BindPad(pad.Pad, entry.Function, binding)
				}
			}
		}
	}
	return &merged
}

// Clone returns a copy that shares no bindings with c.
func (c *Config) Clone() Config {
	cloneAll := func(scopes map[string]Overrides) map[string]Overrides {
		scopes = maps.Clone(scopes)
		for name, overrides := range scopes {
			scopes[name] = overrides.clone()
		}
		return scopes
	}
	copied := *c
	copied.Hotkeys, copied.Pads = maps.Clone(c.Hotkeys), Overrides(c.Pads).clone()
	copied.Consoles, copied.Games = cloneAll(c.Consoles), cloneAll(c.Games)
	for player := range copied.Players {
		copied.Players[player].Keys = maps.Clone(c.Players[player].Keys)
	}
	return copied
}

func (o Overrides) clone() Overrides {
	o = maps.Clone(o)
	for device, bindings := range o {
		o[device] = maps.Clone(bindings)
	}
	return o
}

// Rebinding is a function whose binding differs between two Configs.
type Rebinding struct {
	// Player is -1 for a hotkey.
	Player int
	Entry  Entry
}

// KeyChanges lists the hotkeys and buttons whose keys differ from an earlier Config's.
func (c *Config) KeyChanges(earlier *Config) []Rebinding {
	changes := differences(-1, Hotkeys, earlier.KeyboardHotkeys(), c.KeyboardHotkeys())
	for player := range c.Players {
		changes = append(changes, differences(player, Buttons, earlier.Keys(player), c.Keys(player))...)
	}
	return changes
}

// PadChanges is KeyChanges for the pad of a player.
func (c *Config) PadChanges(earlier *Config, pad Pad, player int) []Rebinding {
	before, after := earlier.PadLayout(pad), c.PadLayout(pad)
	return slices.Concat(differences(-1, Hotkeys, before, after), differences(player, Buttons, before, after))
}

func differences(player int, entries []Entry, before, after Layout) (changes []Rebinding) {
	for _, entry := range entries {
		if before.Of(entry.Function) != after.Of(entry.Function) {
			changes = append(changes, Rebinding{player, entry})
		}
	}
	return changes
}
