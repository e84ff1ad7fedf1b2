// Package savestest opens the samples in testdata/formats, each of which is
// what one format version stored.
package savestest

import (
	"os"
	"path/filepath"
	"testing"

	"twoup/saves"
)

// EachFrozen runs a test on a copy of each sample's data folder. The sample's
// own folder holds its ROMs, game.nes and game.sfc.
func EachFrozen(t *testing.T, test func(t *testing.T, store *saves.Store, sample string)) {
	t.Helper()
	samples, _ := filepath.Glob(filepath.Join(projectFolder(t), "testdata", "formats", "*"))
	if len(samples) == 0 {
		t.Fatal("there are no samples")
	}
	for _, sample := range samples {
		t.Run("format "+filepath.Base(sample), func(t *testing.T) {
			store, err := saves.Open(t.TempDir())
			if err == nil {
				err = os.CopyFS(store.Path(), os.DirFS(filepath.Join(sample, "data")))
			}
			if err != nil {
				t.Fatal(err)
			}
			test(t, store, sample)
		})
	}
}

// projectFolder is the nearest folder above the running test that has a go.mod.
// The source's own path would not do, because -trimpath removes it.
func projectFolder(t *testing.T) string {
	t.Helper()
	folder, err := os.Getwd()
	for err == nil && folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		folder = filepath.Dir(folder)
	}
	t.Fatalf("the test does not run inside the project: %v", err)
	return ""
}
