package play

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/emu/lazy"
	"twoup/emu/romfile"
	"twoup/saves"
)

// origin is the files that a game with a battery save was made from. Saves go by a
// ROM's hash, which changes with each version of a hack, so this is what links a
// new version to the old one's save.
type origin struct {
	SHA256 emu.Hash   `toml:"sha256"`
	System emu.System `toml:"system"`
	Source string     `toml:"source"`
	Entry  string     `toml:"entry,omitempty"`
	Patch  string     `toml:"patch,omitempty"`
}

// origins has the game played last first.
type origins struct {
	Games []origin `toml:"game"`
}

func originsFile(store *saves.Store) saves.Document[origins] {
	return saves.NewDocument(store, filepath.Join("saves", "origins.toml"), func() origins { return origins{} })
}

func (g *Game) origin() origin {
	return origin{SHA256: g.Info.SHA256, System: g.Info.System, Source: g.Source, Entry: g.entry, Patch: g.Patch}
}

func rememberOrigin(store *saves.Store, game *Game) {
	file, latest := originsFile(store), game.origin()
	if known, _ := file.Load(); !filepath.IsAbs(game.Source) || len(known.Games) > 0 && known.Games[0] == latest {
		return
	}
	// If this fails, the next version's player can still import the save by hand.
	_ = file.Update(func(known *origins) {
		known.Games = slices.Insert(slices.DeleteFunc(known.Games, func(o origin) bool { return o.SHA256 == latest.SHA256 }), 0, latest)
	})
}

// versionTag matches the likes of "v1.2", "1.03b", "rev A" and "beta 3", but not a sequel's number.
var versionTag = lazy.Regexp(`(?i)v(er(sion)?)?[ .]?\d+([._]\d+)*[a-z]?|\d+(\.\d+)+[a-z]?|\b(rev|beta|alpha|rc)[ .]?(\d+|[a-z])?\b|[^\pL\pN]`)

// fileName is the name of the file that says which game this is.
func (o origin) fileName() string {
	return romfile.Stem(filepath.Base(cmp.Or(o.Patch, o.Entry, o.Source)))
}

func (o origin) nameWithoutVersion() string {
	return strings.ToLower(versionTag().ReplaceAllString(o.fileName(), ""))
}

// replacesPatchOf reports whether only the contents of a patch tell o from other.
func (o origin) replacesPatchOf(other origin) bool {
	return o.Patch != "" && o.Patch == other.Patch && o.Source == other.Source && o.Entry == other.Entry
}

// earlierVersionsSave finds the save of another version of a game that is played for the
// first time. If a patch has been replaced under the same name, its save follows
// unasked. One whose file merely has a like name needs the player's consent.
func earlierVersionsSave(store *saves.Store, game *Game) *FoundSave {
	known, _ := originsFile(store).Load() // without the list there is nothing to find
	this := game.origin()
	if game.savesInROM() || slices.ContainsFunc(known.Games, func(o origin) bool { return o.SHA256 == this.SHA256 }) {
		return nil
	}
	// The game may have been played without its patch since, under the same name.
	replaced := slices.DeleteFunc(slices.Clone(known.Games), func(o origin) bool { return !this.replacesPatchOf(o) })
	for _, other := range slices.Concat(replaced, known.Games) {
		if other.System != this.System || other.nameWithoutVersion() != this.nameWithoutVersion() {
			continue
		}
		found, err := ReadSave(store, game, store.Save(saves.Own, other.SHA256).BatteryPath())
		if err != nil {
			continue
		}
		found.Name = "the save of " + other.fileName()
		if other.fileName() == this.fileName() {
			found.Name = "the save of this game's earlier version"
		}
		found.needsConsent = !this.replacesPatchOf(other)
		return found
	}
	return nil
}
