package library

import (
	"cmp"
	"slices"
	"strings"

	"twoup/emu"
)

// Catalogue is the library at one moment. It never changes, so two equal
// pointers mean that there is nothing new to draw.
type Catalogue struct {
	*Contents
	// While Scanning, Checked of the Total files are done.
	Scanning       bool
	Checked, Total int
	// Problems are sentences about folders that could not be read.
	Problems []string
}

// Contents is what the library's folders hold. Catalogues that differ only in
// the progress of a scan share the same pointer to it.
type Contents struct {
	// Games is in no particular order.
	Games []Entry

	unplayable []Unplayable // in order of name
	grouping   grouping
	hashes     map[emu.Hash]bool
}

// Unplayable is a file, or an entry of an archive, that looks like a ROM but cannot be played.
type Unplayable struct {
	Name   string `json:"name"`
	Source string `json:"source"`
	// Entry and System are as in play.Refusal.
	Entry  string     `json:"entry,omitempty"`
	System emu.System `json:"system,omitempty"`
	// Reason is a sentence for the player.
	Reason string `json:"reason"`
}

func newContents(versions []Version, unplayable []Unplayable) *Contents {
	slices.SortFunc(unplayable, func(a, b Unplayable) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.Source, b.Source))
	})
	c := &Contents{Games: make([]Entry, len(versions)), unplayable: unplayable, grouping: groupVersions(versions), hashes: map[emu.Hash]bool{}}
	for i, version := range versions {
		c.Games[i], c.hashes[version.SHA256] = version.Entry, true
	}
	return c
}

// Order is a way to sort games.
type Order string

// The orders. Games that tie, as those never played do, are in order of title.
const (
	ByTitle      Order = "title"
	ByLastPlayed Order = "last-played"
	ByPlayTime   Order = "play-time"
)

// Query picks and sorts games. The zero Query is every game, by title.
type Query struct {
	// Search is words that must each be in the game's names or tags, or be its system.
	Search string
	// System, unless empty, leaves out the other consoles' games.
	System         emu.System
	FavouritesOnly bool
	Order          Order
}

// Listing is a game with what the player has done in it.
type Listing struct {
	*Group
	// Stats sums up all the versions.
	Stats
	// Preferred is the version that was played last, or else the first.
	Preferred *Version
}

// List gives the games that match a query, from the folders and from among the
// recent and built-in games.
func (c *Contents) List(query Query, history History) []Listing {
	var elsewhere []Entry
	for _, played := range history.RecentAndBuiltin {
		if !c.hashes[played.SHA256] {
			elsewhere = append(elsewhere, played.Entry)
		}
	}
	words := strings.Fields(fold(query.Search))
	var found []Listing
	for _, group := range c.grouping.including(elsewhere) {
		if query.System != "" && group.System != query.System || !hasWords(group.searchText, group.System, words) {
			continue
		}
		if listing := history.listing(group); listing.Favourite || !query.FavouritesOnly {
			found = append(found, listing)
		}
	}
	switch query.Order {
	case ByLastPlayed:
		slices.SortStableFunc(found, func(a, b Listing) int { return b.LastPlayed.Compare(a.LastPlayed) })
	case ByPlayTime:
		slices.SortStableFunc(found, func(a, b Listing) int { return cmp.Compare(b.Seconds, a.Seconds) })
	default:
	}
	return found
}

// Unplayable gives the unplayable files whose names have every word of search.
func (c *Contents) Unplayable(search string) []Unplayable {
	words := strings.Fields(fold(search))
	if len(words) == 0 {
		return c.unplayable
	}
	return slices.DeleteFunc(slices.Clone(c.unplayable), func(file Unplayable) bool { return !hasWords(fold(file.Name), "", words) })
}

func hasWords(foldedText string, system emu.System, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return word != string(system) && !strings.Contains(foldedText, word) })
}
