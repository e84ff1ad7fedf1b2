// Package romfile turns a file, as people have it, into ROM images: it opens
// archives and applies patches. Contents decide what a file is, never names.
package romfile

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"twoup/emu/diskfile"
)

// MaxSize bounds a ROM, and all that an archive expands to.
const MaxSize = 64 << 20

// ROM is one image and where it was found.
type ROM struct {
	// Entry is its name inside an archive, or empty.
	Entry string
	Image []byte
}

// Contents is what a file holds. One that is no archive is its own only ROM.
type Contents struct {
	// ROMs has every distinct entry that is a ROM. There is always at least one.
	ROMs    []ROM
	Patches []ROM
	// HasPack says that there are MSU-1 files too, which were not unpacked.
	HasPack bool

	// patchByName has Patches by their entries, in lower case.
	patchByName map[string]ROM
}

// ErrNoROM is why an archive of other things is refused.
var ErrNoROM = errors.New("the archive holds no NES or SNES ROM")

// Read gives a file of at most MaxSize bytes.
func Read(path string) ([]byte, error) { return diskfile.Read(path, MaxSize) }

// Open is Unpack for a file on disk. A zip may be larger than MaxSize there,
// since its music stays on the disk.
func Open(path string, isROM func(image []byte) bool) (contents Contents, err error) {
	file, err := Read(path)
	if errors.Is(err, diskfile.ErrTooLarge) {
		if archive, zipErr := zip.OpenReader(path); zipErr == nil {
			defer archive.Close()
			contents, err = search(func() ([]member, error) { return zipMembers(&archive.Reader), nil }, isROM)
			return contents, refusal(path, err)
		}
	}
	if err != nil {
		return Contents{}, err
	}
	contents, err = Unpack(file, isROM)
	return contents, refusal(path, err)
}

func refusal(path string, err error) error {
	if err == nil {
		return nil
	}
	return diskfile.Error("play", path, err)
}

// Unpack finds the ROMs in a file, and the patches beside them.
func Unpack(file []byte, isROM func(image []byte) bool) (Contents, error) {
	list := archiveFormat(file)
	if list == nil {
		return Contents{ROMs: []ROM{{Image: file}}}, nil
	}
	return search(func() ([]member, error) { return list(file) }, isROM)
}

func search(list func() ([]member, error), isROM func(image []byte) bool) (Contents, error) {
	u := newUnpacker(isROM)
	if err := u.unpack("", list, 0); err != nil {
		return Contents{}, err
	}
	if len(u.ROMs) == 0 {
		return Contents{}, cmp.Or(u.skipped, ErrNoROM)
	}
	u.patchByName = map[string]ROM{}
	for _, p := range u.Patches {
		u.patchByName[strings.ToLower(p.Entry)] = p
	}
	return u.Contents, nil
}

// SeveralError says that an archive holds more than one ROM, so one must be chosen.
type SeveralError struct{ Entries []string }

func (e *SeveralError) Error() string {
	return fmt.Sprintf("the archive holds %d ROMs: %s", len(e.Entries), strings.Join(e.Entries, ", "))
}

// Choose picks the only ROM or, if entry is not empty, the one with that name.
// Its letter case and its folder may be left out where that is unambiguous.
func Choose(roms []ROM, entry string) (ROM, error) {
	matching := roms
	if entry != "" {
		if exact := slices.IndexFunc(roms, func(rom ROM) bool { return rom.Entry == entry }); exact >= 0 {
			return roms[exact], nil
		}
		matching = slices.DeleteFunc(slices.Clone(roms), func(rom ROM) bool {
			return !strings.HasSuffix(strings.ToLower("/"+rom.Entry), strings.ToLower("/"+entry))
		})
	}
	switch len(matching) {
	case 0:
		return ROM{}, fmt.Errorf("it holds no ROM named %s", entry)
	case 1:
		return matching[0], nil
	}
	several := &SeveralError{}
	for _, rom := range matching {
		several.Entries = append(several.Entries, rom.Entry)
	}
	return ROM{}, several
}
