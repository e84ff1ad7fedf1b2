package romfile

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// The usual endings of file names, without their dots. They help people to find
// files, and never decide what a file is.
var (
	romExtensions     = []string{"nes", "fds", "qd", "unf", "unif", "sfc", "smc", "swc", "fig", "bs", "bin", "rom"}
	archiveExtensions = []string{"zip", "7z", "rar", "msu1", "gz", "tar", "tgz", "xz", "bz2", "zst"}
)

// Extensions are those of the files that usually hold a ROM.
func Extensions() []string { return slices.Concat(romExtensions, archiveExtensions) }

// PatchExtensions are those of patches, the best verified first.
func PatchExtensions() []string { return []string{"bps", "ups", "xdelta", "vcdiff", "ips"} }

// Extension is a name's last one, in lower case and without its dot.
func Extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
}

// IsArchiveName reports whether a name ends as an archive's does.
func IsArchiveName(name string) bool { return slices.Contains(archiveExtensions, Extension(name)) }

// IsPatchName reports whether a name ends as a patch's does, with or without a number.
func IsPatchName(name string) bool {
	return slices.Contains(PatchExtensions(), strings.TrimRight(Extension(name), "0123456789"))
}

func hasROMExtension(name string) bool { return slices.Contains(romExtensions, Extension(name)) }

// Stem is a name without its extensions, so "game.nes.gz" gives "game". A dot
// that belongs to a title, as in "Dr. Who", stays.
func Stem(name string) string {
	if last := filepath.Ext(name); len(last) <= len(".nes") && !strings.Contains(last, " ") || slices.Contains(PatchExtensions(), Extension(name)) {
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
			for _, spelling := range spellings(extension) {
				if path := existing(stem + "." + spelling); path != "" && path != romPath {
					return path
				}
			}
		}
	}
	return ""
}

// spellings gives the letter cases to try. Windows ignores case, and is slow to
// say that a file is absent.
func spellings(extension string) []string {
	if runtime.GOOS == "windows" {
		return []string{extension}
	}
	return slices.Compact([]string{extension, strings.ToUpper(extension[:1]) + extension[1:], strings.ToUpper(extension)})
}

// PatchesBeside finds the patches that apply to a ROM without being asked for, in order.
func PatchesBeside(romPath string) []string {
	return stackedPatches(func(extensions ...string) (string, bool) {
		path := Beside(romPath, extensions...)
		return path, path != ""
	})
}

// PatchesNamedAfter is PatchesBeside for the entries of an archive.
func (c Contents) PatchesNamedAfter(entry string) []ROM {
	entry = strings.ToLower(entry)
	return stackedPatches(func(extensions ...string) (ROM, bool) {
		for _, extension := range extensions {
			for _, stem := range [...]string{Stem(entry), entry} {
				if p, ok := c.patchByName[stem+"."+extension]; ok {
					return p, true
				}
			}
		}
		return ROM{}, false
	})
}

// stackedPatches finds a first patch, and then those that are numbered as for
// RetroArch (game.ips, game.ips1) or for Snes9x (game.000.ips, game.001.ips).
func stackedPatches[T any](find func(extensions ...string) (T, bool)) (patches []T) {
	extensions := append(PatchExtensions(), "000.ips", "ips0")
	for number := 1; ; number++ {
		found, ok := find(extensions...)
		if !ok {
			return patches
		}
		patches, extensions = append(patches, found), nil
		for _, extension := range PatchExtensions() {
			extensions = append(extensions, fmt.Sprintf("%s%d", extension, number), fmt.Sprintf("%03d.%s", number, extension))
		}
	}
}

// existing gives "" unless there is a file at path.
func existing(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return path
}
