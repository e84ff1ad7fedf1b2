package library

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"

	"twoup/emu/romfile"
)

// patchIndex says which ROMs may have a patch beside them, from the folders' listing.
// Asking the disk for each name that a patch could have would take most of a scan's time.
//
// A patch has its ROM's name at least as far as the first dot. The index has a digest
// of the names and stamps of all the patches that agree so far.
type patchIndex map[patchKey][sha256.Size]byte

type patchKey struct{ folder, nameToFirstDot string }

// patchKeyOf folds the name, since some file systems ignore case and how accents are encoded.
func patchKeyOf(folder, name string) patchKey {
	start, _, _ := strings.Cut(filepath.Base(name), ".")
	return patchKey{folder, fold(start)}
}

// indexPatches needs the paths in the same order at every scan.
func indexPatches(paths []string) patchIndex {
	index := patchIndex{}
	for _, path := range paths {
		// An MSU-1 pack can hold a patch.
		if romfile.IsPatchName(path) || romfile.Extension(path) == "msu1" {
			key := patchKeyOf(filepath.Dir(path), path)
			index[key] = sha256.Sum256(fmt.Append(nil, index[key], path, stampOf(path)))
		}
	}
	return index
}

func (p patchIndex) mayHavePatch(romPath string) bool {
	_, found := p[patchKeyOf(filepath.Dir(romPath), romPath)]
	return found
}

// stamp changes with any patch that is named after a file, or after a ROM inside it.
func (p patchIndex) stamp(path string, file *cachedFile) string {
	var stamp strings.Builder
	add := func(name string) {
		if digest, found := p[patchKeyOf(filepath.Dir(path), name)]; found {
			fmt.Fprintf(&stamp, "%x;", digest[:8])
		}
	}
	add(path)
	for _, game := range file.Games {
		add(game.Options.Entry)
	}
	for _, refused := range file.Unplayable {
		add(refused.Entry)
	}
	return stamp.String()
}
