package emutest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// CheckBuiltFromSource runs the Makefile of a copy of folder, and checks that
// every ROM committed there comes out the same.
func CheckBuiltFromSource(tb testing.TB, folder string) {
	tb.Helper()
	for _, tool := range []string{"ca65", "ld65", "make"} {
		if _, err := exec.LookPath(tool); err != nil {
			Missing(tb, tool)
		}
	}
	scratch := tb.TempDir()
	if err := os.CopyFS(scratch, os.DirFS(folder)); err != nil {
		tb.Fatal(err)
	}
	var roms []string
	for _, pattern := range []string{"*.nes", "*.sfc", "*.fds", "*.rom"} {
		found, _ := filepath.Glob(filepath.Join(scratch, pattern))
		roms = append(roms, found...)
	}
	for _, rom := range roms {
		os.Remove(rom)
	}
	if output, err := exec.CommandContext(tb.Context(), "make", "-C", scratch, "--always-make").CombinedOutput(); err != nil || roms == nil {
		tb.Fatalf("make, for %d ROMs: %v\n%s", len(roms), err, output)
	}
	for _, rom := range roms {
		committed, _ := os.ReadFile(filepath.Join(folder, filepath.Base(rom)))
		if rebuilt, err := os.ReadFile(rom); err != nil || !bytes.Equal(rebuilt, committed) {
			tb.Errorf("%s differs from its source: run make -C %s", filepath.Base(rom), folder)
		}
	}
}
