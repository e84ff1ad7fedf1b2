//go:build unix

package clip

import (
	"os/exec"
	"syscall"
)

// startInBackground starts a process that gives way to a running game.
func startInBackground(process *exec.Cmd) error {
	const niceness = 5 // at 19, a busy computer would hardly run it at all
	err := process.Start()
	if err == nil {
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, process.Process.Pid, niceness) // the clip is made either way
	}
	return err
}
