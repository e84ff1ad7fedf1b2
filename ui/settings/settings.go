// Package settings is the player's choices, and the file that keeps them.
package settings

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"twoup/ui/input"
	"twoup/ui/sound"
	"twoup/ui/video"
)

// Settings is settings.toml. A value out of range is kept as it is, and
// whoever uses it takes the nearest that works.
type Settings struct {
	// Name is what other players see. If it is empty, Shell.PlayerName makes one up.
	Name string `toml:"name"`
	// Folders hold the library's games.
	Folders []string `toml:"folders"`
	// LastFolder is where the file browser opens for ROMs, and LastFolders
	// where it opens for each other kind of file.
	LastFolder  string            `toml:"last_folder"`
	LastFolders map[string]string `toml:"last_folders,omitempty"`

	Library Library       `toml:"library"`
	Play    Play          `toml:"play"`
	Picture video.Options `toml:"picture"`
	Sound   sound.Options `toml:"sound"`
	Window  Window        `toml:"window"`
	Input   input.Config  `toml:"input"`
}

// Library is how the library is shown.
type Library struct {
	// List replaces the grid of pictures with a list.
	List bool `toml:"list"`
	// Order is a library.Order. Any other word sorts by title.
	Order string `toml:"order"`
}

// Play is how offline games behave.
type Play struct {
	// Resume starts a game where it was last quit.
	Resume bool `toml:"resume"`
	// Rewind keeps the history that rewinding needs.
	Rewind bool `toml:"rewind"`
	// RunAhead is in frames, and FastForward in times the console's speed.
	RunAhead    int `toml:"run_ahead"`
	FastForward int `toml:"fast_forward"`
	// SlowMotion is in percent of the console's speed.
	SlowMotion int `toml:"slow_motion"`
	// PauseUnfocused pauses while another window has the focus.
	PauseUnfocused bool `toml:"pause_unfocused"`
}

// Window is where the window was last, in the system's own units. With a zero
// Width it has not been opened yet.
type Window struct {
	Fullscreen bool   `toml:"fullscreen"`
	Maximized  bool   `toml:"maximized"`
	Monitor    string `toml:"monitor"`
	// MonitorOrdinal tells apart monitors of one name, as Windows often has them.
	MonitorOrdinal int `toml:"monitor_ordinal,omitempty"`
	X              int `toml:"x"`
	Y              int `toml:"y"`
	Width          int `toml:"width"`
	Height         int `toml:"height"`
}

// Default is what a player gets without a file.
func Default() Settings {
	return Settings{
		Play:    Play{Resume: true, Rewind: true, FastForward: 4, SlowMotion: 50},
		Picture: video.DefaultOptions(), Sound: sound.DefaultOptions(), Input: input.DefaultConfig(),
	}
}

// normalize forgives letter case and stray spaces in words typed by hand, and names
// those that still mean nothing.
func (s *Settings) normalize() error {
	warnings := []error{
		normalizeWord("scaling", &s.Picture.Scaling, video.Sharp, video.Integer),
		normalizeWord("aspect", &s.Picture.Aspect, video.Television, video.FourByThree, video.Square),
	}
	for i := range s.Input.Players {
		warnings = append(warnings, normalizeWord("source", &s.Input.Players[i].Source, input.Both, input.KeyboardOnly, input.PadOnly))
	}
	if palette := s.Picture.Palette; normalizeWord("palette", &palette, video.Palettes...) == nil {
		s.Picture.Palette = palette // anything else is a path
	}
	s.Input.Normalize()
	return errors.Join(warnings...)
}

// normalizeWord takes the known words, of which the first stands in for any other.
func normalizeWord[Word ~string](key string, word *Word, known ...Word) error {
	if *word = Word(strings.ToLower(strings.TrimSpace(string(*word)))); *word == "" || slices.Contains(known, *word) {
		return nil
	}
	return fmt.Errorf("the setting %s = %.40q is none of %q, so it counts as the first", key, *word, known)
}
