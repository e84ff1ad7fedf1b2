package play

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/plaintext"
	"twoup/emu/romfile"
	"twoup/saves"
)

// SaveFolder is where the player's other emulators keep their saves. A save there
// that has changed is offered when its game starts. Each folder may have a subfolder
// for each emulator core, as RetroArch's does.
type SaveFolder struct {
	// Path, unless empty, is kept current both ways: twoup writes plain saves there.
	Path string `toml:"path"`
	// BesideROMs stands for each ROM's own folder, in place of Path.
	BesideROMs bool `toml:"beside_roms"`
	// ImportFrom are folders that are only read.
	ImportFrom []string `toml:"import_from"`
	// Asked says that the player has been offered the folders of FindEmulators.
	Asked bool `toml:"asked"`
}

// SaveFolderFile is where the player's SaveFolder is kept.
func SaveFolderFile(store *saves.Store) saves.Document[SaveFolder] {
	return saves.NewDocument(store, "save-folder.toml", func() SaveFolder { return SaveFolder{} })
}

// coreFolders begin the names, in lower case, of RetroArch's subfolders for each console.
var coreFolders = map[emu.System][]string{
	emu.NES:  {"mesen", "nestopia", "fceumm", "quicknes", "nes", "nintendo - nintendo entertainment"},
	emu.SNES: {"snes", "bsnes", "mesen-s", "supafaust", "beetle supafaust", "nintendo - super nintendo"},
}

// systemOfFolder is the console that a subfolder's name stands for, or empty.
func systemOfFolder(name string) emu.System {
	for _, system := range []emu.System{emu.SNES, emu.NES} { // "mesen-s" begins with "mesen"
		if slices.ContainsFunc(coreFolders[system], func(core string) bool { return strings.HasPrefix(strings.ToLower(name), core) }) {
			return system
		}
	}
	return ""
}

// foldersFor lists a folder of saves, and then its subfolders for a console.
func foldersFor(path string, system emu.System) []string {
	folders := []string{path}
	entries, _ := os.ReadDir(path) // a drive that is not plugged in has no saves
	for _, entry := range entries {
		if !entry.Type().IsRegular() && systemOfFolder(entry.Name()) == system {
			folders = append(folders, filepath.Join(path, entry.Name()))
		}
	}
	return folders
}

// savesOf lists a game's saves in Path and ImportFrom.
func (f SaveFolder) savesOf(game *Game) (paths []string) {
	for _, path := range append([]string{f.Path}, f.ImportFrom...) {
		if path == "" {
			continue
		}
		for _, folder := range foldersFor(path, game.Info.System) {
			paths = append(paths, game.savesIn(folder)...)
		}
	}
	return paths
}

// romFolder is empty for a game without a file.
func (g *Game) romFolder() string {
	if !filepath.IsAbs(g.Source) {
		return ""
	}
	return filepath.Dir(g.Source)
}

// saveNames are the files after which other emulators name the game's save: the
// ROM or, for an archive, the ROM inside. A patch that the player picked gives
// its own name, so that a hack does not share the original's save.
func (g *Game) saveNames() []string {
	switch {
	case g.romFolder() == "":
		return nil
	case g.Options.Patch != "" && romfile.Stem(filepath.Base(g.Patch)) != romfile.Stem(filepath.Base(g.Source)):
		return []string{filepath.Base(g.Patch)}
	case g.entry != "":
		return []string{filepath.Base(g.entry), filepath.Base(g.Source)}
	}
	return []string{filepath.Base(g.Source)}
}

// SaveFileName is the name under which other emulators look for the game's save.
func (g *Game) SaveFileName(extension string) string {
	if names := g.saveNames(); names != nil {
		return romfile.Stem(names[0]) + "." + extension
	}
	return plaintext.FileName(g.Info.Title) + "." + extension
}

func (g *Game) savesIn(folder string) (paths []string) {
	for _, name := range g.saveNames() {
		for _, extension := range SaveExtensions() {
			path := romfile.Beside(filepath.Join(folder, name), extension)
			if info, err := os.Stat(path); err == nil && info.Size() > 0 && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// mirrorPaths are the files to keep current: the game's saves that are there
// already, or else a new one where the folder's emulator would look for it.
func (f SaveFolder) mirrorPaths(game *Game) []string {
	folders := []string{game.romFolder()}
	if !f.BesideROMs {
		folders = foldersFor(f.Path, game.Info.System)
	}
	var paths []string
	for _, folder := range folders {
		paths = append(paths, game.savesIn(folder)...)
	}
	if paths != nil {
		return paths
	}
	folder := folders[0]
	if cores := folders[1:]; len(cores) > 0 {
		folder = slices.MaxFunc(cores, func(a, b string) int { return diskfile.Modified(a).Compare(diskfile.Modified(b)) })
	}
	return []string{filepath.Join(folder, game.SaveFileName(SaveExtensionIn(folder, game.Info.System)))}
}

// SaveExtensionIn is the extension for a new save in a folder. RetroArch uses .srm
// for all games, and other emulators use .sav for the NES.
func SaveExtensionIn(folder string, system emu.System) string {
	entries, _ := os.ReadDir(folder)
	if system == emu.NES && slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return romfile.Extension(entry.Name()) == "sav" }) {
		return "sav"
	}
	return "srm"
}

// mirror gives a function that brings a game's plain saves in the player's
// SaveFolder up to date. The function tells of a failure only once.
func mirror(store *saves.Store, game *Game, notify func(string)) func() {
	var failed atomic.Bool
	return func() {
		folder, _ := SaveFolderFile(store).Load() // the settings screen reports a damaged file
		if game.romFolder() == "" || folder.Path == "" && !folder.BesideROMs {
			return
		}
		if err := folder.update(store, game, notify); err != nil && !failed.Swap(true) {
			notify(plaintext.Sentence(err.Error()) + " twoup's own save is not affected.")
		}
	}
}

func (f SaveFolder) update(store *saves.Store, game *Game, notify func(string)) (failure error) {
	// Writing would make the folder, on the wrong drive if its own is not plugged in.
	if _, err := os.Stat(f.Path); err != nil && !f.BesideROMs {
		return errors.New("the save folder is not there, so its copy of the save is not updated")
	}
	own, err := ownBattery(store, game, notify)
	if own.RAM == nil {
		return saves.Plain("the save folder is not updated", err)
	}
	for _, path := range f.mirrorPaths(game) {
		keptOther, err := store.Save(saves.Own, game.Info.SHA256).MirrorTo(path, own)
		if keptOther {
			notify(filepath.Base(path) + " had other progress, which is now in the save history.")
		}
		failure = cmp.Or(failure, saves.Plain(filepath.Base(path)+" is not updated", err))
	}
	return failure
}
