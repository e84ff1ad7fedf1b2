package library

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/emu/romfile"
)

// Version is one ROM of a game: a region, a revision or a hack.
type Version struct {
	Entry
	Name Name

	rank int
	// titleKey is equal for the versions that have the same title, and
	// parentKey for those that the game database says are the same game.
	titleKey, parentKey string
	// copyTitle is that of another file with the same ROM, by which a search finds it too.
	copyTitle string
}

func newVersion(entry Entry) Version {
	v := Version{Entry: entry, Name: entry.Name()}
	v.rank, v.titleKey = v.Name.rank(), groupKey(entry.System, v.Name.Title)
	if entry.Parent != "" {
		v.parentKey = groupKey(entry.System, ParseName(entry.Parent).Title)
	}
	return v
}

func groupKey(system emu.System, title string) string {
	return strings.ReplaceAll(plainWords(title), " ", "") + "/" + string(system)
}

// Group is a game with all the versions of it that the player has. It never changes.
type Group struct {
	// Key stays the same while versions come and go.
	Key    string
	Title  string
	System emu.System
	// Versions are different ROMs, with the one that most players want first.
	Versions []Version

	sortKey, searchText string
}

func newGroup(key string, versions []Version) *Group {
	slices.SortFunc(versions, func(a, b Version) int {
		// Comparing the tags backwards puts a later revision first.
		return cmp.Or(cmp.Compare(a.rank, b.rank), slices.Compare(b.Name.Tags, a.Name.Tags), cmp.Compare(a.Source, b.Source))
	})
	first := versions[0]
	words := plainWords(first.Name.Title)
	g := &Group{Key: key, Title: first.Name.Title, System: first.System, sortKey: sortKey(words)}
	var names []string
	seen := map[emu.Hash]bool{}
	for _, version := range versions {
		names = append(names, version.Title, version.copyTitle, version.Name.Title, strings.Join(version.Name.Tags, " "))
		if !seen[version.SHA256] {
			g.Versions, seen[version.SHA256] = append(g.Versions, version), true
		}
	}
	g.searchText = fold(strings.Join(names, " ")) + " " + words
	return g
}

func compareTitles(a, b *Group) int {
	return cmp.Or(cmp.Compare(a.sortKey, b.sortKey), cmp.Compare(a.Key, b.Key))
}

// Label tells one of the group's versions from the others: by its title where
// that differs and by its tags, and where those are not enough by its file.
func (g *Group) Label(version Version) string {
	describe := func(v Version) string {
		parts := v.Name.Tags
		if v.titleKey != g.Versions[0].titleKey {
			parts = append([]string{v.Name.Title}, parts...)
		}
		return strings.Join(parts, ", ")
	}
	label := describe(version)
	switch {
	case slices.ContainsFunc(g.Versions, func(other Version) bool { return other.SHA256 != version.SHA256 && describe(other) == label }):
		file := filepath.Join(filepath.Base(filepath.Dir(version.Source)), filepath.Base(version.Source), version.Options.Entry)
		return strings.TrimPrefix(label+", "+file, ", ")
	case label == "":
		return version.Name.Title
	default:
		return label
	}
}

// Exactly is the entry that opens this version and no other. A file opens with
// the patch that the player last chose for it, unless its entry says otherwise.
func (g *Group) Exactly(version Version) Entry {
	isPatchOfIt := func(other Version) bool { return other.Source == version.Source && other.Options.Patch != "" }
	if version.Options.Patch == "" && slices.ContainsFunc(g.Versions, isPatchOfIt) && romfile.PatchesBeside(version.Source) == nil {
		version.Options.NoPatch = true
	}
	return version.Entry
}

// Initial is the letter from A to Z under which the game is sorted, or else '#'.
func (g *Group) Initial() rune {
	if g.sortKey != "" && g.sortKey[0] >= 'a' && g.sortKey[0] <= 'z' {
		return rune(g.sortKey[0] - 'a' + 'A')
	}
	return '#'
}

// grouping is games sorted into groups.
type grouping struct {
	// groups is in order of title.
	groups []*Group
	// parents gives the parentKey for a titleKey, so that a hack, which the game
	// database does not know, joins the game whose title it has.
	parents map[string]string
}

func groupVersions(versions []Version) grouping {
	g := grouping{parents: map[string]string{}}
	for _, version := range versions {
		if known, ok := g.parents[version.titleKey]; version.parentKey != "" && (!ok || version.parentKey < known) {
			g.parents[version.titleKey] = version.parentKey
		}
	}
	byKey, best := make(map[string][]Version, len(versions)), bestCopies(versions)
	for _, file := range versions {
		version := *best[file.SHA256]
		version.copyTitle = file.Title
		key := g.keyOf(version)
		byKey[key] = append(byKey[key], version)
	}
	for key, versions := range byKey {
		g.groups = append(g.groups, newGroup(key, versions))
	}
	slices.SortFunc(g.groups, compareTitles)
	return g
}

// bestCopies picks the one file that stands for each ROM, however often and under
// whatever names the player has it. Copying a file mostly lengthens its name.
func bestCopies(versions []Version) map[emu.Hash]*Version {
	best := make(map[emu.Hash]*Version, len(versions))
	for i := range versions {
		a, b := &versions[i], best[versions[i].SHA256]
		if b == nil || cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(len(a.Title), len(b.Title)), cmp.Compare(a.Source, b.Source)) < 0 {
			best[a.SHA256] = a
		}
	}
	return best
}

func (g grouping) keyOf(version Version) string {
	return cmp.Or(version.parentKey, g.parents[version.titleKey], version.titleKey)
}

// including is the groups with a few more games among them.
func (g grouping) including(entries []Entry) []*Group {
	groups := slices.Clone(g.groups)
	for _, entry := range entries {
		versions := []Version{newVersion(entry)}
		key := g.keyOf(versions[0])
		if at := slices.IndexFunc(groups, func(group *Group) bool { return group.Key == key }); at >= 0 {
			versions = append(versions, groups[at].Versions...)
			groups = slices.Delete(groups, at, at+1)
		}
		group := newGroup(key, versions)
		at, _ := slices.BinarySearchFunc(groups, group, compareTitles)
		groups = slices.Insert(groups, at, group)
	}
	return groups
}
