package saves

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"time"

	"twoup/emu"
	"twoup/emu/diskfile"
)

const (
	historyFolder = "history"
	// A save's history has at most maxHistory entries, of which the newest
	// alwaysKept are never thinned out.
	maxHistory = 50
	alwaysKept = 10
)

// Reason is why something is in a save's history. It is part of a file's name.
type Reason string

// Most reasons name what took the place of an entry.
const (
	PoweredOn         Reason = "power-on"
	StateLoaded       Reason = "load"
	Reset             Reason = "reset"
	Rewound           Reason = "rewind"
	Resumed           Reason = "resume"
	MatchBegan        Reason = "match"
	Imported          Reason = "import"
	BroughtBack       Reason = "restore"
	FirstPlayOfTheDay Reason = "day"
	// Diverged is for a copy of a group's save, when the group played on from another.
	Diverged Reason = "diverged"
	// OtherProgram is for what another program wrote.
	OtherProgram Reason = "other"
	// Backup is for the backup of a battery save or of a resume point.
	Backup Reason = "backup"
	// Latest is for what a save holds now, apart from what Continue gives when playing alone.
	Latest Reason = "latest"
)

// entryName is the name, without its extension, of a history entry's files: a
// battery save, a resume point, or one of each.
type entryName struct {
	keptAt time.Time
	reason Reason
}

func parseEntryName(fileName string) (name entryName, ok bool) {
	extension := filepath.Ext(fileName)
	stem := strings.TrimSuffix(fileName, extension)
	if len(stem) <= len(timeInName) || extension != ".sav" && extension != ".state" {
		return name, false
	}
	keptAt, err := time.Parse(timeInName, stem[:len(timeInName)])
	return entryName{keptAt, Reason(stem[len(timeInName)+1:])}, err == nil
}

// history is the folder in which a Save keeps what it has replaced.
type history struct{ folder string }

func (h history) path(name entryName, extension string) string {
	return filepath.Join(h.folder, name.keptAt.UTC().Format(timeInName)+" "+string(name.reason)+extension)
}

// files gives the names of the entries, the oldest first, and the paths of each one's files.
func (h history) files() (names []entryName, paths map[entryName][]string) {
	paths = map[entryName][]string{}
	files, _ := os.ReadDir(h.folder) // a folder that is not there has none
	for _, file := range files {
		if name, ok := parseEntryName(file.Name()); ok {
			paths[name] = append(paths[name], filepath.Join(h.folder, file.Name()))
		}
	}
	return slices.SortedFunc(maps.Keys(paths), func(a, b entryName) int { return a.keptAt.Compare(b.keptAt) }), paths
}

// keepFile is keep for the contents of one of the save's own files.
func (h history) keepFile(path string, contents []byte, name entryName) error {
	return h.keep(filepath.Ext(path), contents, diskfile.Modified(path), name)
}

// keep adds a battery save or a state to the history. The copy is dated savedAt.
func (h history) keep(extension string, contents []byte, savedAt time.Time, name entryName) error {
	for ; ; name.keptAt = name.keptAt.Add(time.Millisecond) {
		path := h.path(name, extension)
		if earlier, _ := readIfPresent(path, emu.MaxStateFileSize); earlier != nil && bytes.Equal(earlier, contents) {
			return nil // by an attempt that failed further on
		}
		err := createFile(path, contents, ordinaryMode)
		if _, missing := os.Lstat(path); errors.Is(err, fs.ErrExist) && missing == nil {
			continue
		}
		if err == nil {
			_ = os.Chtimes(path, time.Time{}, savedAt)
			h.prune()
		}
		return err
	}
}

// keptToday reports whether the history has today's FirstPlayOfTheDay copy of that kind of file.
func (h history) keptToday(original string) bool {
	names, paths := h.files()
	return slices.ContainsFunc(names, func(name entryName) bool {
		today := name.keptAt.Local().Format(time.DateOnly) == time.Now().Format(time.DateOnly)
		return today && name.reason == FirstPlayOfTheDay && slices.Contains(paths[name], h.path(name, filepath.Ext(original)))
	})
}

func (h history) prune() {
	names, paths := h.files()
	for len(names) > maxHistory {
		least := leastValuable(names)
		for _, path := range paths[names[least]] {
			os.Remove(path) // if this fails, the next entry tries again
		}
		names = slices.Delete(names, least, least+1)
	}
}

// leastValuable picks the entry to delete. An entry can hold no more play than the
// time since the entry before it, so the one with the least such time for its age
// goes. A hundred quick loads then push out each other, and not the evening's
// progress that the first of them replaced, and old entries thin out gradually.
func leastValuable(names []entryName) (least int) {
	newest := names[len(names)-1].keptAt
	value := func(i int) float64 {
		if names[i].reason == Diverged {
			return math.Inf(1) // it may hold many evenings of play
		}
		return names[i].keptAt.Sub(names[i-1].keptAt).Seconds() / (newest.Sub(names[i].keptAt).Seconds() + 1)
	}
	// After the clock has been set back, the latest entries sort before older ones
	// whose dates now lie ahead.
	soon := time.Now().Add(time.Minute)
	past := sort.Search(len(names), func(i int) bool { return names[i].keptAt.After(soon) })
	for i := 1; i < len(names)-alwaysKept; i++ {
		if isLatest := i < past && i >= past-alwaysKept; !isLatest && (least == 0 || value(i) < value(least)) {
			least = i
		}
	}
	return least
}

// Kept is something that a save held: a battery save, a resume point, or both.
type Kept struct {
	Reason Reason
	// KeptAt is when it was replaced, or where that is unknown, when it was written.
	KeptAt time.Time
	// Battery has no RAM, and State is nil, where there is none that can be read.
	Battery Battery
	State   *emu.StateFile
}

// History reads everything that the save has kept, in no order. Besides the
// history folder, that is its latest match, its backups, and the copies that
// twoup made under other names before it had a history. It is slow.
func (s *Save) History() (all []Kept) {
	s.flushAndNotify() // what is yet to be written may add entries
	add := func(reason Reason, keptAt time.Time, paths ...string) {
		kept := Kept{Reason: reason, KeptAt: keptAt}
		for _, path := range paths {
			if strings.Contains(filepath.Base(path), ".state") {
				kept.State, _ = readState(path)
			} else if ram, err := ReadCartridgeRAM(path); err == nil && len(ram) > 0 {
				kept.Battery = Battery{RAM: ram, SavedAt: diskfile.Modified(path)}
			}
		}
		if kept.State != nil || kept.Battery.RAM != nil {
			all = append(all, kept)
		}
	}
	names, paths := s.history.files()
	for _, name := range names {
		add(name.reason, name.keptAt, paths[name]...)
	}
	match := s.path(s.owner.MatchSlot().fileName())
	add(Latest, diskfile.Modified(match), match)
	if s.owner != Own {
		add(Latest, diskfile.Modified(s.path(batteryName)), s.path(batteryName))
	}
	for pattern, reason := range map[string]Reason{
		"battery.sav.bak": Backup, "resume.state.bak": Backup,
		"earlier/*.sav": FirstPlayOfTheDay, "battery.sav.replaced-*": Imported, "battery.sav.other-*": OtherProgram,
	} {
		matches, _ := fs.Glob(os.DirFS(s.folder), pattern) // the patterns are well formed
		for _, name := range matches {
			add(reason, diskfile.Modified(s.path(name)), s.path(name))
		}
	}
	return all
}
