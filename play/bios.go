package play

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/romfile"
	"twoup/nes/fds"
	"twoup/saves"
)

// biosFile is where InstallBIOS keeps the BIOS in the data folder, under the
// name that other emulators use.
const biosFile = "disksys.rom"

// ErrNoBIOS is why a disk game does not boot while it LacksBIOS.
var ErrNoBIOS = errors.New("this Famicom Disk System game needs the Disk System's BIOS, which twoup cannot include: " +
	"put your copy (8 KiB, usually named disksys.rom) beside the game or in twoup's data folder")

// LacksBIOS reports whether the game is on disks, and has not been given a BIOS.
func (g *Game) LacksBIOS() bool { return g.Info.DiskSides > 0 && g.bios == nil }

// WithBIOS is the game with the player's BIOS, if it lacks one and one is found.
// The BIOS may have any name. It is looked for in the data folder, then beside
// the game, and then in RetroArch's folder for such files.
func (g *Game) WithBIOS(store *saves.Store) *Game {
	if g == nil || !g.LacksBIOS() {
		return g
	}
	folders := []string{store.Path()}
	if filepath.IsAbs(g.Source) {
		folders = append(folders, filepath.Dir(g.Source))
	}
	folders = append(folders, RetroArchFolders("system_directory", "system")...)
	for _, folder := range folders {
		for _, path := range filesOfBIOSSize(folder) {
			if equipped, err := g.UsingBIOS(path); err == nil {
				return equipped
			}
		}
	}
	return g
}

// filesOfBIOSSize begins with the one that has the usual name. It leaves out iNES
// files, since among many cartridges one may resemble a BIOS.
func filesOfBIOSSize(folder string) []string {
	paths := []string{filepath.Join(folder, biosFile)}
	entries, _ := os.ReadDir(folder) // a folder that cannot be read holds none
	for _, entry := range entries {
		paths = append(paths, filepath.Join(folder, entry.Name()))
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.Size() != fds.BIOSSize
	})
}

// readBIOS reads a file that should be the BIOS, or an archive that should hold it.
func readBIOS(path string) ([]byte, error) {
	file, err := romfile.Read(path)
	if err != nil {
		return nil, err
	}
	found, _ := romfile.Unpack(file, func(image []byte) bool { return fds.ParseBIOS(image) != nil })
	for _, candidate := range found.ROMs {
		if bios := fds.ParseBIOS(candidate.Image); bios != nil {
			return bios, nil
		}
	}
	return nil, diskfile.Error("use", path, errors.New("it is not the Disk System's BIOS, which is a file of 8 KiB, usually named disksys.rom"))
}

// UsingBIOS is the game with the BIOS in a file. A cartridge stays as it is.
func (g *Game) UsingBIOS(path string) (*Game, error) {
	bios, err := readBIOS(path)
	if err != nil || g.Info.DiskSides == 0 {
		return g, err
	}
	equipped := *g
	equipped.BIOS, equipped.bios = path, bios
	return &equipped, nil
}

// InstallBIOS copies the BIOS in a file to where WithBIOS finds it for every game.
func InstallBIOS(store *saves.Store, path string) error {
	bios, err := readBIOS(path)
	if err != nil {
		return err
	}
	return saves.WriteFile(store.Path(biosFile), bios)
}

// biosMedia stands for the BIOS in a Machine, so that peers and replays can tell
// whether theirs is the same. The BIOS itself never leaves this computer.
func (g *Game) biosMedia() emu.MediaFile {
	return emu.MediaFile{Name: emu.DiskBIOS, Digest: emu.DigestBytes(g.bios)}
}

// checkBIOS says whether the game has the BIOS that a machine names.
func (g *Game) checkBIOS(machine emu.Machine) error {
	if g.LacksBIOS() {
		return ErrNoBIOS
	}
	for _, file := range machine.Media {
		if file.Name == emu.DiskBIOS && file != g.biosMedia() {
			return errors.New("this was played with another version of the Disk System's BIOS than yours")
		}
	}
	return nil
}
