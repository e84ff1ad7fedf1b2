package play

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"twoup/emu"
	"twoup/saves"
)

// HistoryEntry is earlier progress in a game, which the player can bring back.
type HistoryEntry struct {
	// Moment has no picture for a battery save alone.
	Moment
	Reason saves.Reason
	// Owner is the save that it comes from.
	Owner saves.Owner
	// Players are known for a place in a group's save.
	Players []string

	keptAt time.Time
	// ram is nil for a game without a battery, and state is nil for a battery save alone.
	ram    []byte
	state  *emu.StateFile
	region emu.Region
}

// HasPlace reports whether the entry continues from a place in the game. If not,
// it is a battery save, and the game starts from power-on.
func (e HistoryEntry) HasPlace() bool { return e.state != nil }

// History lists what has been kept of a game's progress, the latest to be replaced
// first: the player's own, that of friends' matches, and each group's. It is slow.
func History(store *saves.Store, game *Game) (entries []HistoryEntry) {
	var batteries []HistoryEntry
	for _, owner := range store.Owners() {
		for _, kept := range store.Save(owner, game.Info.SHA256).History() {
			entry := HistoryEntry{Reason: kept.Reason, Owner: owner, keptAt: kept.KeptAt}
			if place, ok := entry.withState(game, kept.State); ok {
				entries = append(entries, place)
			}
			if kept.Battery.RAM != nil && game.Info.Battery {
				entry.At, entry.ram = kept.Battery.SavedAt, kept.Battery.RAM
				batteries = append(batteries, entry)
			}
		}
	}
	// A state has the battery RAM in it, so most battery saves need no entry of their own.
	slices.SortFunc(batteries, latestFirst)
	for _, battery := range batteries {
		if !slices.ContainsFunc(entries, func(listed HistoryEntry) bool { return bytes.Equal(listed.ram, battery.ram) }) {
			entries = append(entries, battery)
		}
	}
	slices.SortFunc(entries, latestFirst)
	return entries
}

func latestFirst(a, b HistoryEntry) int {
	return cmp.Or(b.keptAt.Compare(a.keptAt), b.At.Compare(a.At), cmp.Compare(a.Reason, b.Reason))
}

// withState fills an entry from a state, if there is one and it loads.
func (e HistoryEntry) withState(game *Game, state *emu.StateFile) (HistoryEntry, bool) {
	if state == nil {
		return e, false
	}
	console, err := game.BootState(emu.Config{}, state)
	if err != nil {
		return e, false
	}
	e.Moment, e.state, e.region = momentOf(state), state, console.Info().Region
	e.Players = state.Note().Players
	if e.At.IsZero() {
		e.At = e.keptAt
	}
	if game.Info.Battery && len(console.CartridgeRAM()) > 0 {
		e.ram = bytes.Clone(console.CartridgeRAM())
	}
	return e, true
}

// BringBack makes an entry the player's own progress in a game that is not running.
// What it replaces goes to the history. It gives the game to resume, whose region
// is the entry's.
func BringBack(store *saves.Store, game *Game, entry HistoryEntry) (*Game, error) {
	if err := store.Save(saves.Own, game.Info.SHA256).Replace(saves.BroughtBack, entry.ram, entry.state); err != nil {
		return game, err
	}
	if entry.state == nil || entry.region == game.Info.Region || game.Options.Region == emu.RegionAuto {
		return game, nil
	}
	options := game.Options
	options.Region = entry.region
	regional, err := game.reload(options)
	if err != nil {
		return game, err
	}
	return regional, regional.RememberOptions(store)
}
