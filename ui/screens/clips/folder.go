package clips

import (
	"errors"
	"os"
	"os/exec"
	"runtime"

	"twoup/ui/shell"
)

// ShowFolder opens the clips folder in the system's file manager.
func ShowFolder(sh *shell.Shell) { show(sh, sh.Store.Path(folder), "") }

// show opens a folder, with one of its files selected unless file is empty or
// the system has no way. The paths are absolute, so neither reads as an option.
func show(sh *shell.Shell, dir, file string) {
	command := []string{"xdg-open", dir}
	switch {
	case runtime.GOOS == "windows" && file != "":
		command = []string{"explorer", "/select,", file}
	case runtime.GOOS == "windows":
		command = []string{"explorer", dir}
	case runtime.GOOS == "darwin" && file != "":
		command = []string{"/usr/bin/open", "-R", file}
	case runtime.GOOS == "darwin":
		command = []string{"/usr/bin/open", dir}
	}
	go func() {
		err := os.MkdirAll(dir, 0o755)
		if err == nil {
			err = exec.Command(command[0], command[1:]...).Run() //nolint:noctx // the file manager is meant to outlive this program
		}
		// Explorer exits with 1 even when it has opened the folder.
		if _, ran := errors.AsType[*exec.ExitError](err); err != nil && (!ran || runtime.GOOS != "windows") {
			sh.Toasts.Show("No file manager opens. Your clips are in " + dir)
		}
	}()
}
