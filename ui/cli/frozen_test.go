package cli_test

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"twoup/assets/gametest"
	"twoup/emu"
	"twoup/lobbyclient"
	"twoup/lobbyclient/group"
	"twoup/lobbyclient/invite"
	"twoup/play"
	"twoup/play/library"
	"twoup/saves"
	"twoup/saves/savestest"
	"twoup/ui/settings"
)

func TestWhatEveryVersionStoredStillOpens(t *testing.T) {
	savestest.EachFrozen(t, func(t *testing.T, store *saves.Store, sample string) {
		t.Helper()
		for _, name := range []string{"game.nes", "game.sfc"} {
			checkFrozenGame(t, store, filepath.Join(sample, name))
		}
		checkFrozenDocuments(t, store, sample)
		checkFrozenFields(t, sample)
	})
}

func TestWhatTheSecondReleaseAddedStillOpens(t *testing.T) {
	store, sample := savestest.Frozen(t, 2)
	game, err := play.Load(filepath.Join(sample, "game.nes"), play.LoadOptions{})
	succeed(t, err)
	console, err := game.Boot(emu.Config{})
	succeed(t, err)
	rom := game.Info.SHA256

	own := store.Save(saves.Own, rom)
	history := own.History()
	if len(history) != 1 || history[0].Reason != saves.Imported || history[0].KeptAt.Year() != 2026 || history[0].Battery.RAM == nil || history[0].State == nil {
		t.Fatalf("the history is %+v", history)
	}
	succeed(t, history[0].State.LoadInto(console))
	if named, err := store.Slots(saves.Own, rom).Read(1); err != nil || named.Note().Name != "After a round" {
		t.Errorf("the state has lost its name: %v", err)
	}

	// The same file again, with a later date, has been seen and so is no news.
	battery, err := own.Battery(0, func(news string) { t.Error(news) })
	succeed(t, err)
	external, err := saves.ReadExternal(tempFile(t, "game.srm", battery.RAM))
	succeed(t, err)
	if external.Path, external.SavedAt = "/saves/game.srm", battery.SavedAt.Add(time.Hour); own.IsNews(external, battery) {
		t.Error("another emulator's save has been forgotten")
	}

	client, err := lobbyclient.New(store, "")
	succeed(t, err)
	owner := lobbyclient.SavesOf(client.Groups().Named("Fridays"))
	place, err := store.Save(owner, rom).ResumePoint(owner.MatchSlot())
	succeed(t, err)
	succeed(t, place.LoadInto(console))
	if note := place.Note(); note.Lineage.Last() != (emu.Stretch{Match: 7, Frames: 180}) || !slices.Equal(note.Players, []string{"Host", "Guest"}) ||
		!slices.Equal(note.Seating, []string{"Guest", "Host"}) {
		t.Errorf("the group's save has the note %+v", note)
	}

	if replay, err := saves.ReadReplay(filepath.Join(sample, "game.nes.replay")); err != nil || !slices.Contains(replay.Names, "Latecomer") {
		t.Errorf("the replay has lost a player who was seated in mid-match: %v", err)
	}

	past := client.PastRooms()[2]
	if sent, err := invite.Parse(past.Target); err != nil || !sent.Symmetric || sent.Host != past.Key || len(sent.Addresses) != 1 {
		t.Errorf("the invite reads as %+v, %v", sent, err)
	}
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
	succeed(t, play.ChoicesFile(store, game.Info.SHA256).Update(func(*play.Choices) {}))
	savestest.CheckNothingLost(t, store, filepath.Dir(rom), filepath.Join("saves", game.Info.SHA256.String(), "choices.toml"))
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
	succeed(t, client.Groups().Forget(group.NewCode()))
	succeed(t, library.SetFavourite(store, &library.Group{}, true))
	succeed(t, play.SaveFolderFile(store).Update(func(*play.SaveFolder) {}))

	savestest.CheckNothingLost(t, store, sample, "settings.toml", "lobby.toml", "recent.toml", "groups.toml", "library.toml", "save-folder.toml")
	key, err := store.Identity()
	if err != nil || !bytes.Contains(contentsOf(t, filepath.Join(sample, "data", "identity.toml")), hex.AppendEncode(nil, key.Seed())) {
		t.Errorf("the identity changed: %v", err)
	}
}

// States match fields by path, so no board or chip may lose one unless a
// migration says where it went. A line of fields.txt is a mapper's number or one of
// our test games, and its own fields.
func checkFrozenFields(t *testing.T, sample string) {
	t.Helper()
	revision, err := strconv.Atoi(filepath.Base(sample)) // so far, both cores' revisions have kept step with the samples
	succeed(t, err)
	for line := range strings.Lines(string(contentsOf(t, filepath.Join(sample, "fields.txt")))) {
		words := strings.Fields(line)
		console, err := gameWithFields(t, words[0]).Boot(emu.Config{})
		succeed(t, err)
		gone := slices.DeleteFunc(words[1:], func(path string) bool {
			return slices.ContainsFunc(console.State().Layout().Fields, func(f emu.Field) bool { return f.Path == path })
		})
		// The values are nonsense, so the state may be called damaged.
		if err := emu.LoadStateFile(console, stateOfOnes(console.Info(), revision, gone)); errors.Is(err, emu.ErrForeignState) {
			t.Errorf("%s has lost a field without a migration: %v", words[0], err)
		}
	}
}

func gameWithFields(t *testing.T, name string) *play.Game {
	t.Helper()
	const testdata = "../../testdata/"
	var game *play.Game
	mapper, err := strconv.Atoi(name)
	switch {
	case err == nil:
		rom := append([]byte("NES\x1A\x02\x00\x02"), make([]byte, 9+32<<10)...)
		rom[6], rom[7] = rom[6]|byte(mapper<<4), byte(mapper&0xF0)
		if mapper > 0xFF { // NES 2.0, with 8 KiB of CHR RAM
			rom[7], rom[8], rom[11] = rom[7]|0x08, byte(mapper>>8), 7
		}
		game, err = play.LoadBytes(name, rom, play.LoadOptions{})
	case filepath.Ext(name) == ".fds":
		game, err = play.Load(testdata+"disks/"+name, play.LoadOptions{})
		succeed(t, err)
		game, err = game.UsingBIOS(testdata + "disks/bios.rom")
	default:
		game, err = play.Load(testdata+"cartridges/"+name, play.LoadOptions{})
	}
	succeed(t, err)
	return game
}

// stateOfOnes is a state file of a core's revision, in which each field holds 1.
func stateOfOnes(info emu.Info, revision int, paths []string) []byte {
	layout := emu.Layout{Size: len(paths)}
	for i, path := range paths {
		layout.Fields = append(layout.Fields, emu.Field{Path: path, Type: "uint8", Count: 1, Offset: i})
	}
	file := bytes.NewBufferString("twoup state\n\x01\x00")
	packer := gzip.NewWriter(file)
	_ = json.NewEncoder(packer).Encode(map[string]any{
		"system": info.System, "revision": revision, "sha256": info.SHA256, "board": info.Board, "region": info.Region, "layout": layout,
	})
	_, _ = packer.Write(bytes.Repeat([]byte{1}, len(paths)))
	packer.Close()
	return file.Bytes()
}
