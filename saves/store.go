// Package saves is everything that twoup keeps on disk: battery saves, states,
// replays, settings and the player's identity. Every file carries a format
// version and is replaced atomically, and none is overwritten unread.
package saves

import (
	"crypto/ed25519"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"twoup/emu"
)

// PortableFolder holds all data if it exists beside the program.
const PortableFolder = "twoup-data"

// Store is one data folder. Nothing is created until something is saved, so a
// read-only folder still lets people play.
type Store struct {
	dir string
	// saves maps a folder to its *Save.
	saves sync.Map

	identityOnce sync.Once
	identity     ed25519.PrivateKey
}

// Open picks the data folder: dir if it is not empty, else $TWOUP_HOME, else
// PortableFolder, else the system's usual place.
func Open(dir string) (*Store, error) {
	if dir == "" {
		dir = os.Getenv("TWOUP_HOME")
	}
	if dir == "" {
		dir = portableDir()
	}
	if dir == "" {
		base, err := userDataDir()
		if err != nil {
			return nil, fmt.Errorf("there is no folder for saves (%w): name one with --data-dir", err)
		}
		dir = filepath.Join(base, "twoup")
	}
	dir, err := filepath.Abs(dir)
	return &Store{dir: dir}, err
}

func portableDir() string {
	program, err := os.Executable()
	if err != nil {
		return ""
	}
	dir := filepath.Join(filepath.Dir(program), PortableFolder)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return ""
	}
	return dir
}

func userDataDir() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// Path is a place inside the data folder, or with no names the folder itself.
func (s *Store) Path(names ...string) string {
	return filepath.Join(append([]string{s.dir}, names...)...)
}

// gamePath is a file in a game's own folder. The folder is named by the ROM's
// contents, so renaming, moving or unpacking a ROM loses nothing.
func (s *Store) gamePath(owner Owner, rom emu.Hash, name string) string {
	return s.Path("saves", string(owner), rom.String(), name)
}

// HasGameFile reports whether a file of that name is beside the player's own save of a game.
func (s *Store) HasGameFile(rom emu.Hash, name string) bool {
	_, err := os.Stat(s.gamePath(Own, rom, name))
	return err == nil
}
