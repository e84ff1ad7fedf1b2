package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/play"
)

// Find loads the game with these contents from among the built-in games, the
// recent ones and the catalogue. It gives nil if the player has no such game.
//
// board is the one that a room or a replay runs the game on. A copy whose header
// names a mapper that twoup lacks is tried last, with that board's mapper.
func (l *Library) Find(sha256 emu.Hash, board emu.Board) *play.Game {
	entries := l.everyEntry()
	for _, file := range l.Catalogue().Unplayable("") {
		if file.System == emu.NES {
			entries = append(entries, Entry{Source: file.Source, SHA256: sha256, Options: play.LoadOptions{Entry: file.Entry, Override: mapperOf(board)}})
		}
	}
	for _, entry := range entries {
		if entry.SHA256 == sha256 {
			if game := loadUnchanged(entry); game != nil {
				return game
			}
		}
	}
	return nil
}

// LoadCopy loads a file that Find would take for the game, or gives nil.
func LoadCopy(path string, sha256 emu.Hash, board emu.Board) *play.Game {
	entry := Entry{Source: path, SHA256: sha256}
	if game := loadUnchanged(entry); game != nil {
		return game
	}
	entry.Options.Override = mapperOf(board)
	return loadUnchanged(entry)
}

func mapperOf(board emu.Board) play.Override {
	return play.Override{Board: fmt.Sprintf("%d.%d", board.Mapper, board.Submapper)}
}

// Has says, for each of some games, whether Find has a file to try.
func (l *Library) Has(roms []emu.Hash) []bool {
	has := make([]bool, len(roms))
	for _, entry := range l.everyEntry() {
		if i := slices.Index(roms, entry.SHA256); i >= 0 {
			has[i] = true
		}
	}
	return has
}

func (l *Library) everyEntry() []Entry {
	history, _ := ReadHistory(l.store) // what could be read is still worth trying
	var recent []Entry
	for _, played := range history.RecentAndBuiltin {
		recent = append(recent, played.Entry)
	}
	return slices.Concat(builtins(), recent, l.Catalogue().Games)
}

// Open is Entry.Load, except that a file that has been moved or renamed is
// found again by its hash: near where it was, or else in the library's folders.
// That may take as long as a scan.
func (l *Library) Open(entry Entry) (*play.Game, error) {
	game, err := entry.Load()
	if !errors.Is(err, fs.ErrNotExist) || entry.SHA256 == (emu.Hash{}) {
		return game, err
	}
	if game = l.findMoved(entry); game != nil {
		return game, nil
	}
	if game = findRenamed(entry); game != nil {
		return game, nil
	}
	l.rescan()
	if game = l.findMoved(entry); game != nil {
		return game, nil
	}
	return nil, err
}

// loadUnchanged gives nil unless the entry loads, and still has its hash.
func loadUnchanged(entry Entry) *play.Game {
	if !entry.IsBuiltin() && stampOf(entry.Source) == "" {
		return nil
	}
	if game, err := entry.Load(); err == nil && game.Info.SHA256 == entry.SHA256 {
		return game
	}
	return nil
}

// findMoved tries the catalogue's files. The catalogue has the hash of a ROM
// without the patch that the player chose for it, so that ROM is tried by name.
func (l *Library) findMoved(lost Entry) *play.Game {
	for _, entry := range l.Catalogue().Games {
		var candidate Entry
		switch {
		case entry.SHA256 == lost.SHA256:
			candidate = entry
			candidate.Options.Region, candidate.Options.Override = lost.Options.Region, lost.Options.Override
		case filepath.Base(entry.Source) == filepath.Base(lost.Source):
			candidate = lost.moved(filepath.Dir(lost.Source), filepath.Dir(entry.Source))
		default:
			continue
		}
		if game := loadUnchanged(candidate); game != nil {
			return game
		}
	}
	return nil
}

// findRenamed supposes that the first missing part of the path, a folder or the
// file itself, has been renamed, and tries what stands beside it in its place.
func findRenamed(lost Entry) *play.Game {
	missing := lost.Source
	for parent := filepath.Dir(missing); parent != missing && !diskfile.IsFolder(parent); parent = filepath.Dir(missing) {
		missing = parent
	}
	siblings, _ := os.ReadDir(filepath.Dir(missing)) // an unreadable folder has nothing to try
	for _, sibling := range siblings {
		candidate := lost.moved(missing, filepath.Join(filepath.Dir(missing), sibling.Name()))
		if !strings.EqualFold(filepath.Ext(candidate.Source), filepath.Ext(lost.Source)) {
			continue
		}
		if game := loadUnchanged(candidate); game != nil {
			return game
		}
	}
	return nil
}

// moved is the entry as it would be after a file or folder was renamed.
func (e Entry) moved(from, to string) Entry {
	move := func(path string) string {
		if rest, ok := strings.CutPrefix(path+separator, from+separator); ok {
			return filepath.Join(to, rest)
		}
		return path
	}
	patches := e.Options.Patches()
	for i, patch := range patches {
		patches[i] = move(patch)
	}
	e.Source = move(e.Source)
	e.Options.SetPatches(patches)
	return e
}

// RenamedFolder gives the new name of a library folder that is gone, if a game
// that was at oldSource inside it has been found at newSource.
func RenamedFolder(folder, oldSource, newSource string) (renamed string, ok bool) {
	folder = filepath.Clean(diskfile.ExpandHome(folder))
	inside, wasInside := strings.CutPrefix(oldSource, folder+separator)
	renamed, isInside := strings.CutSuffix(newSource, separator+inside)
	return renamed, wasInside && isInside && !diskfile.IsFolder(folder)
}
