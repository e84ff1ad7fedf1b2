package room

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twoup/emu"
	"twoup/emu/cheat"
	"twoup/emu/plaintext"
)

// Settings are the host's choices, besides the game. Every peer plays by them,
// and none saves them as its own.
type Settings struct {
	// Seats alone decides whether a multiplayer adapter is attached.
	Seats       int
	Controllers emu.Controllers
	// Overclock is as in emu.Machine.
	Overclock bool
	Mode      Mode
	Delay     Delay
	// OnePad has everybody in the room, spectators too, press the first pad.
	OnePad bool
	// Cheats is codes for the room's game, in the forms of package cheat.
	Cheats string
	// Viewport and Confined are as in emu.View. They decide what a player can
	// see coming, so they are the same for all.
	Viewport emu.Viewport
	Confined emu.Layers
	// WithoutOptionalMedia keeps from the game the files that a guest may lack,
	// so that the game is the same for everyone.
	WithoutOptionalMedia bool
}

// MaxCheats is the longest text of cheats, in characters.
const MaxCheats = 500

// DefaultSettings are those of a room for two.
func DefaultSettings() Settings { return Settings{Seats: MinSeats, Delay: AutoDelay} }

// Check says which setting, if any, is out of range.
func (s Settings) Check() error {
	switch {
	case s.Seats < MinSeats || s.Seats > emu.MaxSeats:
		return fmt.Errorf("a room has %d to %d seats, not %d", MinSeats, emu.MaxSeats, s.Seats)
	case s.Mode > Lockstep:
		return fmt.Errorf("there is no mode %d", s.Mode)
	case s.Delay < AutoDelay || s.Delay > MaxDelay:
		return fmt.Errorf("input delay is auto or 0 to %d frames, not %d", MaxDelay, s.Delay)
	case !s.Viewport.Valid() || s.Confined > emu.AllLayers:
		return fmt.Errorf("there is no view with viewport %d and layers %d", s.Viewport, s.Confined)
	case !plaintext.IsLine(s.Cheats, MaxCheats):
		return fmt.Errorf("a room's cheats must be one line of at most %d characters", MaxCheats)
	}
	return nil
}

// Config is what every console is told at power-on, to play a game under these
// settings. It fails if the settings are out of range, or not for that game.
func (s Settings) Config(game Game) (emu.Config, error) {
	if err := s.Check(); err != nil {
		return emu.Config{}, err
	}
	if err := s.Controllers.Check(game.System, s.Seats); err != nil {
		return emu.Config{}, err
	}
	cheats, err := cheat.Parse(game.System, s.Cheats)
	config := emu.Config{Machine: game.Machine}
	config.Players, config.Controllers, config.Cheats = s.Seats, s.Controllers, cheats
	config.Overclock = s.Overclock
	if s.WithoutOptionalMedia {
		config.Media = slices.DeleteFunc(slices.Clone(config.Media), func(file emu.MediaFile) bool { return file.Optional })
	}
	config.View = emu.View{Viewport: s.Viewport, Confined: s.Confined}
	return config, err
}

// withChoicesOf fills in what the host has chosen for a game: the overclock, and
// its controllers wherever the settings have only a pad and the seats allow it.
func (s Settings) withChoicesOf(game Game) Settings {
	s.Overclock = s.Overclock || game.Machine.Overclock
	own, merged := game.Machine.Controllers, s.Controllers
	s.Controllers.FamicomPads = merged.FamicomPads || own.FamicomPads
	merged = emu.Controllers{Port1: cmp.Or(merged.Port1, own.Port1), Port2: cmp.Or(merged.Port2, own.Port2), FamicomPads: s.Controllers.FamicomPads}
	if merged.Check(game.System, s.Seats) == nil {
		s.Controllers = merged
	}
	return s
}

// Mode is how a match deals with input that has not arrived.
type Mode uint8

// The values appear on the wire, so they never change.
const (
	Rollback Mode = iota // guess it, and correct the guess
	Lockstep             // wait for it
)

func (m Mode) String() string {
	if m == Lockstep {
		return "lockstep"
	}
	return "rollback"
}

// MarshalText gives the mode's name.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a mode's name in any letter case.
func (m *Mode) UnmarshalText(text []byte) error {
	for _, mode := range []Mode{Rollback, Lockstep} {
		if strings.EqualFold(strings.TrimSpace(string(text)), mode.String()) {
			*m = mode
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a mode: use rollback or lockstep", text)
}

// Delay is the frames between a press and its effect, or AutoDelay.
type Delay int8

const (
	// AutoDelay is two frames, unless the link or a machine needs more.
	AutoDelay Delay = -1
	// MaxDelay is a quarter of a second.
	MaxDelay Delay = 15
)

func (d Delay) String() string {
	if d == AutoDelay {
		return "auto"
	}
	return strconv.Itoa(int(d))
}

// MarshalText gives "auto" or the number of frames.
func (d Delay) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (d *Delay) UnmarshalText(text []byte) error {
	for delay := AutoDelay; delay <= MaxDelay; delay++ {
		if strings.EqualFold(strings.TrimSpace(string(text)), delay.String()) {
			*d = delay
			return nil
		}
	}
	return fmt.Errorf("%.40q is not an input delay: use auto, or 0 to %d frames", text, MaxDelay)
}
