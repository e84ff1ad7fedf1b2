package library

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"twoup/emu/diskfile"
	"twoup/play"
	"twoup/saves"
)

const (
	cacheName    = "library-cache.json"
	maxCacheSize = 256 << 20
	// cacheFormat rises when a scan learns more about a file, since builds outside git share a version.
	cacheFormat = 3
)

// cache is what each file was found to hold, games or not.
type cache struct {
	Program string                 `json:"program"`
	Format  int                    `json:"format"`
	Files   map[string]*cachedFile `json:"files"`
}

type cachedFile struct {
	Stamp      string       `json:"stamp"`
	Games      []Entry      `json:"games,omitempty"`
	Unplayable []Unplayable `json:"unplayable,omitempty"`

	// versions is Games with their names taken apart, which is done only once.
	versions []Version
}

func isInAny(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path, folder) })
}

// readCache gives the part of the cache that is about these folders.
func readCache(store *saves.Store, folders []string) cache {
	var c cache
	data, err := diskfile.Read(store.Path(cacheName), maxCacheSize)
	if err != nil || json.Unmarshal(data, &c) != nil || c.Files == nil {
		c = cache{Files: map[string]*cachedFile{}}
	}
	maps.DeleteFunc(c.Files, func(path string, file *cachedFile) bool { return file == nil || !isInAny(folders, path) })
	// Another build may play more games, so every file is read again.
	if c.Program != play.Version() || c.Format != cacheFormat {
		for _, file := range c.Files {
			file.Stamp = ""
		}
	}
	c.Program, c.Format = play.Version(), cacheFormat
	return c
}

// write ignores failure: without its cache the library is only slower to start.
func (c cache) write(store *saves.Store) {
	if data, err := json.Marshal(c); err == nil {
		_ = saves.WriteFile(store.Path(cacheName), data)
	}
}

func (c cache) contents() *Contents {
	versions := make([]Version, 0, len(c.Files))
	var unplayable []Unplayable
	for _, file := range c.Files {
		for _, entry := range file.Games[len(file.versions):] {
			file.versions = append(file.versions, newVersion(entry))
		}
		versions, unplayable = append(versions, file.versions...), append(unplayable, file.Unplayable...)
	}
	return newContents(versions, unplayable)
}
