package cli_test

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"twoup/assets/gametest"
	"twoup/emu"
	"twoup/lobbyclient"
	"twoup/play"
	"twoup/play/library"
	"twoup/saves"
	"twoup/saves/savestest"
	"twoup/ui/settings"
)

func TestWhatEveryVersionStoredStillOpens(t *testing.T) {
	savestest.EachFrozen(t, func(t *testing.T, store *saves.Store, sample string) {
		t.Helper()
		checkFrozenGame(t, store, filepath.Join(sample, "game.nes"))
		checkFrozenGame(t, store, filepath.Join(sample, "game.sfc"))
		checkFrozenDocuments(t, store, sample)
		checkFrozenFields(t, sample)
	})
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The ROM has beside it a replay of one round, and work RAM as that round and slot 1 left it.
func checkFrozenGame(t *testing.T, store *saves.Store, rom string) {
	t.Helper()
	game, err := play.Load(rom, play.LoadOptions{})
	succeed(t, err)
	saved, err := store.Save(saves.Own, game.Info.SHA256).Battery(0, func(news string) { t.Error(news) })
	succeed(t, err)
	if tally, err := gametest.ReadTally(saved.RAM); err != nil || tally.Rounds != 1 {
		t.Errorf("%s: the battery save holds %+v, %v", rom, tally, err)
	}

	console, err := game.Boot(emu.Config{})
	succeed(t, err)
	state, err := store.Slots(saves.Own, game.Info.SHA256).Read(1)
	succeed(t, err)
	succeed(t, state.LoadInto(console))
	if ram := contentsOf(t, rom+".ram"); !bytes.HasPrefix(console.WorkRAM(), ram) || state.Note().SavedAt.IsZero() {
		t.Errorf("%s: the state is not as it was saved", rom)
	}

	dump := filepath.Join(t.TempDir(), "ram")
	resultOf(t, "replay", rom+".replay", rom, "--headless", "--data-dir", store.Path(), "--dump-ram", dump)
	played, _ := gametest.ReadStatus(contentsOf(t, dump))
	if want, err := gametest.ReadStatus(console.WorkRAM()); err != nil || played != want {
		t.Errorf("%s: the replay ends at %+v, want %+v (%v)", rom, played, want, err)
	}

	cheats, err := game.Cheats(store).Load()
	if active, problem := cheats.Active(game.Info.System); err != nil || problem != nil || len(active) != 1 {
		t.Errorf("%s: cheats %+v, %v, %v", rom, cheats, err, problem)
	}
}

// Each document is read and written again by its owner, and must have lost nothing.
func checkFrozenDocuments(t *testing.T, store *saves.Store, sample string) {
	t.Helper()
	file, err := settings.Open(store, func(err error) { t.Error(err) })
	succeed(t, err)
	for range 2 {
		file.Window.Maximized = !file.Window.Maximized
		file.Save()
	}
	file.Close()
	client, err := lobbyclient.New(store, "")
	succeed(t, err)
	succeed(t, client.ChangePreferences(func(p *lobbyclient.Preferences) { *p = client.Preferences }))
	succeed(t, library.Forget(store, emu.Hash{}))

	for _, name := range []string{"settings.toml", "lobby.toml", "recent.toml"} {
		var frozen, rewritten map[string]any
		succeed(t, toml.Unmarshal(contentsOf(t, filepath.Join(sample, "data", name)), &frozen))
		succeed(t, toml.Unmarshal(contentsOf(t, store.Path(name)), &rewritten))
		if delete(frozen, "version"); !holdsAll(rewritten, frozen) {
			t.Errorf("%s lost something:\n%v\nwas\n%v", name, rewritten, frozen)
		}
	}
	key, err := store.Identity()
	if err != nil || !bytes.Contains(contentsOf(t, filepath.Join(sample, "data", "identity.toml")), hex.AppendEncode(nil, key.Seed())) {
		t.Errorf("the identity changed: %v", err)
	}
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

// States match fields by path, so no board or chip may lose one unless a
// migration says where it went. A line of
// fields.txt is a mapper's number or a test cartridge's name, and its own fields.
func checkFrozenFields(t *testing.T, sample string) {
	t.Helper()
	for line := range strings.Lines(string(contentsOf(t, filepath.Join(sample, "fields.txt")))) {
		words := strings.Fields(line)
		rom := append([]byte("NES\x1A\x02\x00\x02"), make([]byte, 9+32<<10)...)
		if mapper, err := strconv.Atoi(words[0]); err == nil {
			rom[6], rom[7] = rom[6]|byte(mapper<<4), byte(mapper&0xF0)
		} else {
			rom = contentsOf(t, filepath.Join("../../testdata/cartridges", words[0]))
		}
		game, err := play.LoadBytes(words[0], rom, play.LoadOptions{})
		succeed(t, err)
		console, err := game.Boot(emu.Config{})
		succeed(t, err)
		gone := slices.DeleteFunc(words[1:], func(path string) bool {
			return slices.ContainsFunc(console.State().Layout().Fields, func(f emu.Field) bool { return f.Path == path })
		})
		// The values are nonsense, so the state may be called damaged.
		if err := emu.LoadStateFile(console, releasedStateOfOnes(console.Info(), gone)); errors.Is(err, emu.ErrForeignState) {
			t.Errorf("%s has lost a field without a migration: %v", words[0], err)
		}
	}
}

// releasedStateOfOnes is a state file of revision 1 in which each field holds 1.
func releasedStateOfOnes(info emu.Info, paths []string) []byte {
	layout := emu.Layout{Size: len(paths)}
	for i, path := range paths {
		layout.Fields = append(layout.Fields, emu.Field{Path: path, Type: "uint8", Count: 1, Offset: i})
	}
	file := bytes.NewBufferString("twoup state\n\x01\x00")
	packer := gzip.NewWriter(file)
	_ = json.NewEncoder(packer).Encode(map[string]any{
		"system": info.System, "revision": 1, "sha256": info.SHA256, "board": info.Board, "region": info.Region, "layout": layout,
	})
	_, _ = packer.Write(bytes.Repeat([]byte{1}, len(paths)))
	packer.Close()
	return file.Bytes()
}
