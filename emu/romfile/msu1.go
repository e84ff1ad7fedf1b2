package romfile

import (
	"archive/zip"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"twoup/emu/diskfile"
)

// MSU1Pack is where an MSU-1 game's files are.
type MSU1Pack struct {
	// Data is nil for a pack that has only music.
	Data   *PackFile
	Tracks map[uint16]PackFile
}

// FindMSU1 finds a ROM's pack, and gives nil if it has none. The entry is the
// ROM's name if it is in an archive. The pack is in that archive if it is a zip,
// or in a zip named NAME.msu1, or loose beside the file:
//
//	NAME.msu       NAME-1.pcm        as for the SD2SNES
//	data.msu       track-1.pcm       as in a .msu1 for Snes9x
//	msu1.rom       track-1.pcm       as for higan
//	msu1/data.rom  msu1/track-1.pcm  as for bsnes
func (c Contents) FindMSU1(romPath, entry string) (*MSU1Pack, error) {
	if c.HasPack {
		if pack, err := zippedPack(romPath, entry); pack != nil || err != nil {
			return pack, err
		}
	}
	for _, name := range slices.Compact([]string{romPath, filepath.Join(filepath.Dir(romPath), filepath.Base(cmp.Or(entry, romPath)))}) {
		if pack := loosePack(name); pack != nil {
			return pack, nil
		}
	}
	if archive := Beside(romPath, "msu1"); archive != "" {
		return zippedPack(archive, "")
	}
	return nil, nil
}

func loosePack(romPath string) *MSU1Pack {
	// A library has many ROMs in a folder, so it is listed only for one that has a pack.
	folder, stem := filepath.Dir(romPath), filepath.Base(Stem(romPath))
	if data := Beside(romPath, "msu"); data != "" {
		stem = strings.TrimSuffix(filepath.Base(data), filepath.Ext(data))
	} else if !slices.ContainsFunc([]string{stem + "-1.pcm", "data.msu", "msu1.rom", "msu1/data.rom"}, func(name string) bool {
		return existing(filepath.Join(folder, name)) != ""
	}) {
		return nil
	}
	files := map[string]PackFile{}
	for _, inside := range []string{"", "msu1"} {
		entries, _ := os.ReadDir(filepath.Join(folder, inside))
		for _, entry := range entries {
			name := path.Join(inside, entry.Name())
			if !isMSU1File(name) {
				continue
			}
			if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.Mode().IsRegular() {
				files[strings.ToLower(name)] = PackFile{Path: filepath.Join(folder, name), Size: info.Size()}
			}
		}
	}
	return packAmong(files, strings.ToLower(stem))
}

// zippedPack gives nil for a file that is no zip.
func zippedPack(archivePath, entry string) (*MSU1Pack, error) {
	archive, err := zip.OpenReader(archivePath)
	if err != nil {
		return nil, nil // other kinds of archive cannot be read in place
	}
	defer archive.Close()
	// A zip holds one game's pack, in whatever folder and under whatever name.
	files, stem := map[string]PackFile{}, strings.ToLower(Stem(path.Base(entry)))
	var dataNames []string
	for i, f := range archive.File {
		name := strings.ToLower(legible(f.Name))
		if !isMSU1File(name) || strings.HasPrefix(name, "__macosx/") {
			continue
		}
		if f.UncompressedSize64 > maxZippedPackFile {
			return nil, diskfile.Error("play", archivePath, fmt.Errorf("it holds a file of over %d MiB: unpack it first", maxZippedPackFile>>20))
		}
		short := path.Base(name)
		if path.Base(path.Dir(name)) == "msu1" && (short == "data.rom" || strings.HasPrefix(short, "track-")) {
			short = "msu1/" + short
		}
		// Folders of alternative tracks repeat the names, and the one nearest the top counts.
		if other, taken := files[short]; !taken || len(f.Name) < len(archive.File[other.index].Name) {
			files[short] = PackFile{Path: archivePath, Size: int64(f.UncompressedSize64), zipped: true, index: i}
		}
		if named, ok := strings.CutSuffix(short, ".msu"); ok {
			dataNames = append(dataNames, named)
		}
	}
	if pack := packAmong(files, stem); pack != nil || len(dataNames) != 1 {
		return pack, nil
	}
	return packAmong(files, dataNames[0]), nil
}

// packAmong picks a game's files by their names, which are in lower case.
func packAmong(files map[string]PackFile, stem string) *MSU1Pack {
	pack := &MSU1Pack{}
	for _, name := range []string{stem + ".msu", "data.msu", "msu1.rom", "msu1/data.rom"} {
		if file, ok := files[name]; ok && pack.Data == nil {
			pack.Data = &file
		}
	}
	prefixes := []string{stem + "-"}
	if pack.Data != nil {
		prefixes = append(prefixes, "track-", "msu1/track-", "data-")
	}
	for _, prefix := range prefixes {
		if pack.Tracks = tracksAmong(files, prefix); len(pack.Tracks) > 0 {
			return pack
		}
	}
	if pack.Data == nil {
		return nil
	}
	return pack
}

func tracksAmong(files map[string]PackFile, prefix string) map[uint16]PackFile {
	tracks := map[uint16]PackFile{}
	for _, name := range slices.Sorted(maps.Keys(files)) { // so that "-01" against "-1" is settled alike everywhere
		digits, ours := strings.CutPrefix(name, prefix)
		digits, isTrack := strings.CutSuffix(digits, ".pcm")
		number, err := strconv.ParseUint(digits, 10, 16)
		if _, taken := tracks[uint16(number)]; ours && isTrack && err == nil && !taken {
			tracks[uint16(number)] = files[name]
		}
	}
	return tracks
}

// MSU1Patch gives the patch in the NAME.msu1 beside a ROM, where a pack keeps
// the one that makes the game use it. Its Entry is a path, or empty if there is none.
func MSU1Patch(romPath string) ROM {
	archivePath := Beside(romPath, "msu1")
	if archivePath == "" {
		return ROM{}
	}
	archive, err := zip.OpenReader(archivePath)
	if err != nil {
		return ROM{}
	}
	defer archive.Close()
	u := newUnpacker(func([]byte) bool { return false })
	if u.unpack("", func() ([]member, error) { return zipMembers(&archive.Reader), nil }, 0) != nil || len(u.Patches) != 1 {
		return ROM{}
	}
	return ROM{Entry: filepath.Join(archivePath, u.Patches[0].Entry), Image: u.Patches[0].Image}
}
