package library

import (
	"errors"
	"slices"
	"time"

	"twoup/emu"
	"twoup/play"
	"twoup/saves"
)

const maxRecent = 24

// Played is a game from the recent list.
type Played struct {
	Entry
	// At is when the player was last seen playing it.
	At time.Time `toml:"played"`
}

// Stats is what the player has done with one ROM. Unlike the recent list, it is kept for good.
type Stats struct {
	Favourite  bool      `toml:"favourite,omitempty"`
	LastPlayed time.Time `toml:"played,omitempty"`
	// Seconds is the time played, without pauses and menus.
	Seconds int64 `toml:"seconds,omitempty"`
}

type recentFile struct {
	Games []Played `toml:"game"`
}

type statsFile struct {
	Games map[emu.Hash]Stats `toml:"game"`
}

func recentDocument(store *saves.Store) saves.Document[recentFile] {
	return saves.NewDocument(store, "recent.toml", func() recentFile { return recentFile{} })
}

func statsDocument(store *saves.Store) saves.Document[statsFile] {
	return saves.NewDocument(store, "library.toml", func() statsFile { return statsFile{map[emu.Hash]Stats{}} })
}

// History is what the player has played and marked.
type History struct {
	// RecentAndBuiltin is the recent list, followed by the built-in games that
	// are not on it, whose time is zero. It is therefore never empty.
	RecentAndBuiltin []Played
	Stats            map[emu.Hash]Stats
}

// ReadHistory gives a usable History even with an error.
func ReadHistory(store *saves.Store) (History, error) {
	recent, recentErr := Recent(store)
	file, statsErr := statsDocument(store).Load()
	for _, played := range recent {
		if stats := file.Games[played.SHA256]; played.At.After(stats.LastPlayed) {
			stats.LastPlayed = played.At
			file.Games[played.SHA256] = stats
		}
	}
	for _, builtin := range builtins() {
		if !slices.ContainsFunc(recent, func(played Played) bool { return played.SHA256 == builtin.SHA256 }) {
			recent = append(recent, Played{Entry: builtin})
		}
	}
	return History{recent, file.Games}, errors.Join(recentErr, statsErr)
}

func (h History) listing(group *Group) Listing {
	listing := Listing{Group: group, Preferred: &group.Versions[0]}
	for i := range group.Versions {
		stats := h.Stats[group.Versions[i].SHA256]
		listing.Favourite = listing.Favourite || stats.Favourite
		listing.Seconds += stats.Seconds
		if stats.LastPlayed.After(listing.LastPlayed) {
			listing.LastPlayed, listing.Preferred = stats.LastPlayed, &group.Versions[i]
		}
	}
	return listing
}

// Recent lists the games played last, newest first.
func Recent(store *saves.Store) ([]Played, error) {
	file, err := recentDocument(store).Load()
	return file.Games, err
}

// Remember puts a game at the head of the recent list, if it can be loaded again.
func Remember(store *saves.Store, game *play.Game) error {
	if game.Source == "" {
		return nil
	}
	return recentDocument(store).Update(func(file *recentFile) {
		file.remove(game.Info.SHA256)
		file.Games = slices.Insert(file.Games, 0, Played{EntryOf(game), time.Now().Truncate(time.Second)})
		file.Games = file.Games[:min(len(file.Games), maxRecent)]
	})
}

// Forget takes a game off the recent list. Its saves and its Stats stay.
func Forget(store *saves.Store, sha256 emu.Hash) error {
	return recentDocument(store).Update(func(file *recentFile) { file.remove(sha256) })
}

func (f *recentFile) remove(sha256 emu.Hash) {
	f.Games = slices.DeleteFunc(f.Games, func(played Played) bool { return played.SHA256 == sha256 })
}

// AddPlayTime notes that a game has been played for a while longer, until now.
func AddPlayTime(store *saves.Store, game *play.Game, played time.Duration) error {
	return errors.Join(Remember(store, game), updateStats(store, []emu.Hash{game.Info.SHA256}, func(stats *Stats) {
		stats.Seconds += int64(played.Round(time.Second) / time.Second)
		stats.LastPlayed = time.Now().Truncate(time.Second)
	}))
}

// SetFavourite marks every version of a game as a favourite, or none.
func SetFavourite(store *saves.Store, game *Group, favourite bool) error {
	var roms []emu.Hash
	for _, version := range game.Versions {
		roms = append(roms, version.SHA256)
	}
	return updateStats(store, roms, func(stats *Stats) { stats.Favourite = favourite })
}

func updateStats(store *saves.Store, roms []emu.Hash, change func(*Stats)) error {
	return statsDocument(store).Update(func(file *statsFile) {
		for _, rom := range roms {
			stats := file.Games[rom]
			change(&stats)
			file.Games[rom] = stats
		}
	})
}
