package library

import (
	"cmp"
	"slices"
	"sync"

	"twoup/emu"
	"twoup/play"
)

// Entry is a ROM, and how to load it.
type Entry struct {
	// Title is the name of its file, and of its patch if it has one.
	Title   string           `toml:"title" json:"title"`
	System  emu.System       `toml:"system" json:"system"`
	Region  emu.Region       `toml:"region" json:"region"`
	SHA256  emu.Hash         `toml:"sha256" json:"sha256"`
	Source  string           `toml:"source" json:"source"`
	Options play.LoadOptions `toml:"options,omitempty" json:"options,omitzero"`
	// Known is its name in the game database, and Parent the name there of the
	// game that it is a version of. A patched ROM has at most a Parent.
	Known  string `toml:"known,omitempty" json:"known,omitempty"`
	Parent string `toml:"parent,omitempty" json:"parent,omitempty"`
}

// EntryOf describes a game that has been loaded.
func EntryOf(game *play.Game) Entry {
	info := game.Info
	entry := Entry{Title: info.Title, System: info.System, Region: info.Region, SHA256: info.SHA256, Source: game.Source, Options: game.Options}
	if entry.Parent = game.Known.Parent; game.Patch == "" {
		entry.Known = game.Known.Name
	}
	return entry
}

// Name is what to call the ROM on screen.
func (e Entry) Name() Name { return ParseName(cmp.Or(e.Known, e.Title)) }

// IsBuiltin reports whether the game is inside the program.
func (e Entry) IsBuiltin() bool { return slices.Contains(play.BuiltinGames(), e.Source) }

// Load opens the game, under the name of its file.
func (e Entry) Load() (*play.Game, error) {
	game, err := play.Load(e.Source, e.Options)
	if err != nil {
		return nil, err
	}
	return game.ByFileName(), nil
}

var builtins = sync.OnceValue(func() (entries []Entry) {
	for _, source := range play.BuiltinGames() {
		if game, err := play.Load(source, play.LoadOptions{}); err == nil {
			entries = append(entries, EntryOf(game))
		}
	}
	return entries
})
