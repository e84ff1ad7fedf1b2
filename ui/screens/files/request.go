// Package files lets the player choose a file or a folder.
package files

import (
	"os"
	"path/filepath"

	"twoup/emu/diskfile"
	"twoup/ui/shell"
)

// ROMs is the Kind of ROMs and of their folders.
const ROMs = "roms"

// Request says what is to be chosen.
type Request struct {
	Title string
	// Extensions are those of the files shown at first, without dots. With none,
	// a folder is chosen.
	Extensions []string
	// Kind is the name under which the last folder used is remembered; by
	// default the first extension.
	Kind     string
	OnChoose func(path string)
}

func (r Request) wantsFolder() bool { return len(r.Extensions) == 0 }

func (r Request) kind() string {
	switch {
	case r.Kind != "":
		return r.Kind
	case r.wantsFolder():
		return "folder"
	default:
		return r.Extensions[0]
	}
}

// startFolder is the last one used for this kind of file, or else for ROMs, near
// which people keep their saves and patches.
func (r Request) startFolder(sh *shell.Shell) string {
	for _, folder := range []string{sh.Settings.LastFolders[r.kind()], sh.Settings.LastFolder} {
		if folder = diskfile.ExpandHome(folder); diskfile.IsFolder(folder) {
			return folder
		}
	}
	home, _ := os.UserHomeDir() // without one, the list of places is shown
	return home
}

func (r Request) rememberFolder(sh *shell.Shell, chosen string) {
	if !r.wantsFolder() {
		chosen = filepath.Dir(chosen)
	}
	switch {
	case r.kind() == ROMs:
		sh.Settings.LastFolder = chosen
	case sh.Settings.LastFolders == nil:
		sh.Settings.LastFolders = map[string]string{r.kind(): chosen}
	default:
		sh.Settings.LastFolders[r.kind()] = chosen
	}
}
