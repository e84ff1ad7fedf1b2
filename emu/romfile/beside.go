package romfile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The usual endings of file names, without their dots. They help people to find
// files, and never decide what a file is.
var (
	romExtensions     = []string{"nes", "fds", "qd", "sfc", "smc", "swc", "fig", "bin", "rom"}
	archiveExtensions = []string{"zip", "7z", "gz", "tar", "tgz", "xz", "bz2", "zst"}
)

// Extensions are those of the files that usually hold a ROM.
func Extensions() []string { return slices.Concat(romExtensions, archiveExtensions) }

// PatchExtensions are those of patches, the best verified first.
func PatchExtensions() []string { return []string{"bps", "ups", "ips"} }

// Extension is a name's last one, in lower case and without its dot.
func Extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
}

func hasROMExtension(name string) bool { return slices.Contains(romExtensions, Extension(name)) }

// Stem is a name without its extensions, so "game.nes.gz" gives "game". A dot
// that belongs to a title, as in "Dr. Who", stays.
func Stem(name string) string {
	if last := filepath.Ext(name); len(last) <= len(".nes") && !strings.Contains(last, " ") {
		name = strings.TrimSuffix(name, last)
	}
	for slices.Contains(Extensions(), Extension(name)) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// Beside finds a file with the ROM's name and one of these extensions, in
// place of its own or after it. It gives "" if there is none.
func Beside(romPath string, extensions ...string) string {
	for _, stem := range slices.Compact([]string{Stem(romPath), strings.TrimSuffix(romPath, filepath.Ext(romPath)), romPath}) {
		for _, extension := range extensions {
			for _, spelling := range []string{extension, strings.ToUpper(extension), strings.ToUpper(extension[:1]) + extension[1:]} {
				path := stem + "." + spelling
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && path != romPath {
					return path
				}
			}
		}
	}
	return ""
}

// PatchBeside finds the patch that applies to a ROM without being asked for.
func PatchBeside(romPath string) string { return Beside(romPath, PatchExtensions()...) }
