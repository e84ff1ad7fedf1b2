package play

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/romfile"
)

// Emulator is another emulator's folder of saves on this computer.
type Emulator struct {
	Name, Folder string
	// Saves is how many battery saves the folder holds.
	Saves int
}

// FindEmulators looks where RetroArch, Mesen and Snes9x keep their saves, and gives
// the folders that hold any, the fullest first.
func FindEmulators() (found []Emulator) {
	home, err := os.UserHomeDir()
	config, configErr := os.UserConfigDir()
	if err != nil || configErr != nil {
		return nil
	}
	add := func(name, folder string) {
		if resolved, err := filepath.EvalSymlinks(folder); err == nil && filepath.IsAbs(resolved) {
			isListed := slices.ContainsFunc(found, func(e Emulator) bool { return e.Folder == resolved })
			if count := countSaves(resolved); count > 0 && !isListed {
				found = append(found, Emulator{name, resolved, count})
			}
		}
	}
	for _, folder := range RetroArchFolders("savefile_directory", "saves") {
		add("RetroArch", folder)
	}
	for _, base := range []string{config, filepath.Join(home, "Documents"), home} {
		for _, edition := range []string{"Mesen2", "Mesen", "Mesen-S"} {
			add("Mesen", filepath.Join(base, edition, "Saves"))
		}
	}
	for _, base := range []string{filepath.Join(config, "snes9x"), filepath.Join(home, ".snes9x"), filepath.Join(home, ".var/app/com.snes9x.Snes9x/config/snes9x")} {
		add("Snes9x", configuredFolder(base, "snes9x.conf", "SRAMDirectory"))
		add("Snes9x", filepath.Join(base, "sram"))
		add("Snes9x", filepath.Join(base, "SRAMs"))
	}
	slices.SortStableFunc(found, func(a, b Emulator) int { return b.Saves - a.Saves })
	return found
}

// RetroArchFolders lists the folders in which the RetroArch installations on this
// computer keep one kind of file: those that a setting names, and the usual ones.
func RetroArchFolders(setting, usual string) (folders []string) {
	config, _ := os.UserConfigDir() // without one, the first place is relative, and is skipped
	name := "retroarch"
	if runtime.GOOS == "darwin" {
		name = "RetroArch"
	}
	for _, base := range []string{
		filepath.Join(config, name), "~/Documents/RetroArch", `C:\RetroArch-Win64`,
		"~/.var/app/org.libretro.RetroArch/config/retroarch", "~/snap/retroarch/current/.config/retroarch",
		"~/.local/share/Steam/steamapps/common/RetroArch", `C:\Program Files (x86)\Steam\steamapps\common\RetroArch`,
	} {
		if base = diskfile.ExpandHome(base); filepath.IsAbs(base) {
			folders = append(folders, configuredFolder(base, "retroarch.cfg", setting), configuredFolder(base, "config/retroarch.cfg", setting), filepath.Join(base, usual))
		}
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) || !diskfile.IsFolder(folder) })
}

// configuredFolder reads a line "key = path" in an emulator's settings, or gives "".
func configuredFolder(base, file, key string) string {
	const maxSettingsSize = 1 << 20
	text, _ := diskfile.Read(filepath.Join(base, file), maxSettingsSize) // most emulators are not installed
	match := regexp.MustCompile(`(?m)^\s*` + key + `[ \t]*=(.*)$`).FindSubmatch(text)
	if match == nil {
		return ""
	}
	path := strings.Trim(string(match[1]), " \t\r\"")
	if inside, ok := strings.CutPrefix(path, ":"); ok { // RetroArch's own folder
		return filepath.Join(base, inside)
	}
	return diskfile.ExpandHome(path)
}

func countSaves(folder string) (count int) {
	folders := slices.Concat(foldersFor(folder, emu.NES), foldersFor(folder, emu.SNES)[1:])
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if slices.Contains(SaveExtensions(), romfile.Extension(entry.Name())) {
				count++
			}
		}
	}
	return count
}
