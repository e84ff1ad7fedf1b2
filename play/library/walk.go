package library

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu/diskfile"
	"twoup/emu/plaintext"
)

// walker gathers the files in some folders, and in all the folders within them.
type walker struct {
	files    map[string]bool
	problems []string
	// entered holds folders by their real paths, so that one with two links to it is listed once.
	entered map[string]bool
}

func listFiles(ctx context.Context, folders []string) (files map[string]bool, problems []string) {
	w := walker{files: map[string]bool{}, entered: map[string]bool{}}
	for _, folder := range folders {
		w.enter(ctx, filepath.Clean(folder), nil)
	}
	return w.files, w.problems
}

func (w *walker) enter(ctx context.Context, folder string, ancestors []fs.FileInfo) {
	actual, err := filepath.EvalSymlinks(folder)
	if ctx.Err() != nil || err == nil && w.entered[actual] {
		return
	}
	w.entered[actual] = true
	// EvalSymlinks does not see through a Windows junction, which can lead in a circle too.
	if info, err := os.Stat(folder); err == nil {
		if slices.ContainsFunc(ancestors, func(ancestor fs.FileInfo) bool { return os.SameFile(ancestor, info) }) {
			return
		}
		ancestors = append(ancestors, info)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.problems = append(w.problems, plaintext.Sentence(diskfile.Error("read", folder, err).Error()))
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch isFolder := diskfile.LeadsToFolder(folder, entry); {
		case isFolder && !strings.HasPrefix(entry.Name(), "."):
			w.enter(ctx, path, ancestors)
		case !isFolder && !strings.HasPrefix(entry.Name(), "._"): // macOS leaves such a companion for each file on a memory card
			w.files[path] = true
		}
	}
}
