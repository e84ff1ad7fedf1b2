package clip

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// startInBackground starts a process that gives way to a running game, and opens no console over it.
func startInBackground(process *exec.Cmd) error {
	process.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.BELOW_NORMAL_PRIORITY_CLASS | windows.CREATE_NO_WINDOW}
	return process.Start()
}
