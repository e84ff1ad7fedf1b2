package workdir_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"twoup/ui/workdir"
)

func TestRelativePathsWorkAgainAfterRestore(t *testing.T) {
	t.Chdir(t.TempDir())
	workdir.Restore()
	if _, err := os.Stat("workdir.go"); err != nil {
		t.Error(err)
	}
}

func TestTheFolderIsReadBeforeEbitengineCanChangeIt(t *testing.T) {
	program := exec.Command(os.Args[0], "-test.run=^$")
	program.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := program.CombinedOutput()
	before, _, found := strings.Cut(string(trace), "init unicode @")
	if err != nil || !found || !strings.Contains(before, "init twoup/ui/workdir @") {
		t.Errorf("%v; packages were initialised in this order:\n%s", err, trace)
	}
}
