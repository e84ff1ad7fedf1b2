package diskfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestATildeIsHomeOnlyAsAWholeFirstPart(t *testing.T) {
	home, err := os.UserHomeDir()
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{"~": home, "~/roms": filepath.Join(home, "roms"), "~roms": "~roms", "a/~/b": "a/~/b", "": ""} {
		if got := ExpandHome(typed); got != want {
			t.Errorf("%q became %q, want %q", typed, got, want)
		}
	}
}

func TestAJunctionLeadsToItsFolder(t *testing.T) {
	parent := t.TempDir()
	if err := os.Mkdir(filepath.Join(parent, "junction"), 0o700); err != nil {
		t.Fatal(err)
	}
	// These are entries as Windows lists them. Only the first has a folder behind it.
	entries, err := fstest.MapFS{"junction": {Mode: fs.ModeIrregular}, "placeholder": {Mode: fs.ModeIrregular}}.ReadDir(".")
	if err != nil || !LeadsToFolder(parent, entries[0]) || LeadsToFolder(parent, entries[1]) {
		t.Errorf("the entries %v were misjudged (%v)", entries, err)
	}
}
