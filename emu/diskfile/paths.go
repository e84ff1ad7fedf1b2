package diskfile

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// ExpandHome replaces the ~ at the start of a typed path with the user's home
// folder, as a shell does.
func ExpandHome(path string) string {
	rest, ok := strings.CutPrefix(path, "~")
	if !ok || rest != "" && !os.IsPathSeparator(rest[0]) {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return path
	}
	return filepath.Join(home, rest)
}

// PathOfURI gives the path that a file:// URI names, and any other text as it is.
func PathOfURI(text string) string {
	uri, err := url.Parse(text)
	if err != nil || uri.Scheme != "file" {
		return text
	}
	if onDrive := strings.TrimPrefix(uri.Path, "/"); filepath.VolumeName(onDrive) != "" {
		return filepath.FromSlash(onDrive)
	}
	return uri.Path
}

// IsFolder reports whether path is a folder, or a link to one.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// LeadsToFolder is IsFolder for an entry of the folder parent, and asks the disk
// only about links. Go reports a Windows junction as irregular, not as a link.
func LeadsToFolder(parent string, entry fs.DirEntry) bool {
	isLink := entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0
	return entry.IsDir() || isLink && IsFolder(filepath.Join(parent, entry.Name()))
}

// Modified is when a file last changed, or zero if it does not exist.
func Modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
