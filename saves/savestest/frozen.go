// Package savestest opens the samples in testdata/formats, each of which is
// what one release stored.
package savestest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"twoup/saves"
)

// EachFrozen runs a test on each sample, as Frozen gives it.
func EachFrozen(t *testing.T, test func(t *testing.T, store *saves.Store, sample string)) {
	t.Helper()
	samples, _ := filepath.Glob(filepath.Join(projectFolder(t), "testdata", "formats", "*"))
	if len(samples) == 0 {
		t.Fatal("there are no samples")
	}
	for number := 1; number <= len(samples); number++ {
		t.Run("sample "+strconv.Itoa(number), func(t *testing.T) {
			store, sample := Frozen(t, number)
			test(t, store, sample)
		})
	}
}

// Frozen gives a copy of one sample's data folder, and the sample's own folder,
// which holds its ROMs, game.nes and game.sfc.
func Frozen(t *testing.T, number int) (store *saves.Store, sample string) {
	t.Helper()
	sample = filepath.Join(projectFolder(t), "testdata", "formats", strconv.Itoa(number))
	store, err := saves.Open(t.TempDir())
	if err == nil {
		err = os.CopyFS(store.Path(), os.DirFS(filepath.Join(sample, "data")))
	}
	if err != nil {
		t.Fatal(err)
	}
	return store, sample
}

// CheckNothingLost compares documents that their owners have read and written again
// with the sample's. It skips those that the sample's release did not have.
func CheckNothingLost(t *testing.T, store *saves.Store, sample string, names ...string) {
	t.Helper()
	for _, name := range names {
		frozen, err := readTOML(filepath.Join(sample, "data", name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		rewritten, rewrittenErr := readTOML(store.Path(name))
		if delete(frozen, "version"); err != nil || rewrittenErr != nil || !holdsAll(rewritten, frozen) {
			t.Errorf("%s lost something (%v, %v):\n%v\nwas\n%v", name, err, rewrittenErr, rewritten, frozen)
		}
	}
}

func readTOML(path string) (document map[string]any, err error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = toml.Unmarshal(text, &document)
	}
	return document, err
}

// holdsAll is equality, except that tables may have gained keys, and lists entries.
func holdsAll(now, before any) bool {
	switch before := before.(type) {
	case map[string]any:
		table, _ := now.(map[string]any)
		for key, value := range before {
			if !holdsAll(table[key], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := now.([]any)
		return len(list) >= len(before) && slices.EqualFunc(list[:len(before)], before, holdsAll)
	}
	return reflect.DeepEqual(now, before)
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
