//go:build unix

package savestest

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

const isolatedVariable = "TWOUP_TEST_ISOLATED"

// Disk can be filled. It stands for every disk that the process writes to.
type Disk struct {
	t     *testing.T
	limit syscall.Rlimit
}

// WithDisk runs a top-level test in a process of its own, where filling the disk
// disturbs nothing else.
func WithDisk(t *testing.T, test func(*Disk)) {
	t.Helper()
	if os.Getenv(isolatedVariable) != t.Name() {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), isolatedVariable+"="+t.Name())
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	disk := &Disk{t: t}
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &disk.limit); err != nil {
		t.Fatal(err)
	}
	defer disk.MakeRoom()
	test(disk)
}

// Fill has the system refuse every write to a file. As on a full disk, files
// can still be read, created, renamed and deleted.
func (d *Disk) Fill() { d.set(syscall.Rlimit{Max: d.limit.Max}) }

// MakeRoom undoes Fill.
func (d *Disk) MakeRoom() { d.set(d.limit) }

func (d *Disk) set(limit syscall.Rlimit) {
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		d.t.Error(err)
	}
}
