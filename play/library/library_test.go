package library

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"twoup/assets"
	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/emu/romfile"
	"twoup/play"
	"twoup/play/gamedb"
	"twoup/saves"
)

func tempStore(tb testing.TB) *saves.Store {
	tb.Helper()
	store, err := saves.Open(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	return store
}

// writeGame writes a ROM that differs from those with other numbers.
func writeGame(tb testing.TB, path string, number int) {
	tb.Helper()
	rom := slices.Clone(assets.NESGame())
	binary.LittleEndian.PutUint32(rom[100:], uint32(number))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, rom, 0o600); err != nil {
		tb.Fatal(err)
	}
}

func scanned(store *saves.Store, folders ...string) *Library {
	library := New(store)
	library.Scan(folders)
	library.Wait()
	return library
}

func titles(listings []Listing) (list []string) {
	for _, listing := range listings {
		list = append(list, listing.Title)
	}
	return list
}

// listed is the library's games without the built-in ones.
func listed(library *Library, search string) []Listing {
	return library.Catalogue().List(Query{Search: search}, History{})
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestScanFindsGamesByTheirContents(t *testing.T) {
	folder := t.TempDir()
	for i, name := range []string{"zap.NES", "deep/er/Éclair Quest.txt", "Dr. Quest", ".hidden/no.nes"} {
		writeGame(t, filepath.Join(folder, name), i)
	}
	if err := os.WriteFile(filepath.Join(folder, "readme.nes"), []byte("not a game"), 0o600); err != nil {
		t.Fatal(err)
	}
	library := scanned(tempStore(t), folder, filepath.Join(folder, "unplugged"))
	catalogue := library.Catalogue()
	if got := titles(listed(library, "")); !slices.Equal(got, []string{"Dr. Quest", "Éclair Quest", "Zap"}) || catalogue.Checked != 4 || len(catalogue.Problems) != 1 {
		t.Errorf("found %q in %d files, with problems %q", got, catalogue.Checked, catalogue.Problems)
	}
	if got := titles(listed(library, " QUEST ecl nes")); !slices.Equal(got, []string{"Éclair Quest"}) {
		t.Errorf("the search found %q", got)
	}
	if game := library.Find(listed(library, "")[2].Preferred.SHA256, emu.Board{}); game == nil || game.Info.Title != "zap" || library.Find(emu.Hash{1}, emu.Board{}) != nil {
		t.Errorf("by its hash, found %v", game)
	}
}

func TestScanFollowsLinksButNotInCircles(t *testing.T) {
	folder, card := t.TempDir(), t.TempDir()
	writeGame(t, filepath.Join(card, "Linked.nes"), 1)
	if err := errors.Join(os.Symlink(card, filepath.Join(folder, "card")), os.Symlink(folder, filepath.Join(card, "back"))); err != nil {
		emutest.Missing(t, "the right to make links")
	}
	if got := titles(listed(scanned(tempStore(t), folder), "")); !slices.Equal(got, []string{"Linked"}) {
		t.Errorf("found %q", got)
	}
}

func TestRescanNoticesAPatchComeChangeAndGo(t *testing.T) {
	for _, tc := range []struct{ rom, entry, patch string }{
		{"game.nes", "", "game.IPS"},
		{"game.nes", "", "game.nes.ips"},
		{"game.nes", "", "game.000.ips"},
		{"game.nes", "", "game.ips0"},
		{"game.nes", "", "game.msu1"},
		{"Dr. Éclair v1.1.nes", "", "Dr. Éclair v1.1.ips"},
		{"set.zip", "roms/Road.nes", "set.ips"},
		{"set.zip", "roms/Road.nes", "Road.ips"},
	} {
		t.Run(tc.patch, func(t *testing.T) {
			store, folder, rom := tempStore(t), t.TempDir(), assets.NESGame()
			romPath, patchPath := filepath.Join(folder, tc.rom), filepath.Join(folder, tc.patch)
			if tc.entry != "" {
				rom = emutest.Zip(map[string][]byte{tc.entry: rom})
			}
			must(t, os.WriteFile(romPath, rom, 0o600))
			listedHash := func() emu.Hash {
				t.Helper()
				game, err := play.Load(romPath, play.LoadOptions{})
				must(t, err)
				if games := scanned(store, folder).Catalogue().Games; len(games) != 1 || games[0].SHA256 != game.Info.SHA256 {
					t.Fatalf("the library lists %v, but the file opens as %v", games, game.Info.SHA256)
				}
				return game.Info.SHA256
			}
			withPatch := func(record string) emu.Hash {
				patch := []byte("PATCH\x00\x00\x64" + record + "EOF")
				if romfile.IsArchiveName(tc.patch) {
					patch = emutest.Zip(map[string][]byte{"patch.ips": patch})
				}
				must(t, os.WriteFile(patchPath, patch, 0o600))
				must(t, os.Chtimes(patchPath, time.Time{}, time.Unix(1e9+int64(len(record)), 0)))
				return listedHash()
			}
			plain, first, second := listedHash(), withPatch("\x00\x01a"), withPatch("\x00\x02bc")
			must(t, os.Remove(patchPath))
			if last := listedHash(); first == plain || second == first || last != plain {
				t.Errorf("the game was %v, %v, %v and then %v", plain, first, second, last)
			}
		})
	}
}

func TestAPatchedGameIsNotNamedAsItsOriginal(t *testing.T) {
	rom := filepath.Join(t.TempDir(), "Road (USA).nes")
	writeGame(t, rom, 1)
	for patch, want := range map[string]string{"Night Drive (v2).ips": "Road (Night Drive v2 patch)", "Road (USA).ips": "Road (patched)"} {
		path := filepath.Join(t.TempDir(), patch)
		must(t, os.WriteFile(path, []byte("PATCH\x00\x00\x70\x00\x02twEOF"), 0o600))
		game, err := Entry{Source: rom, Options: play.LoadOptions{Patch: path}}.Load()
		must(t, err)
		if got := EntryOf(game).Name().String(); got != want {
			t.Errorf("with %s the game is %q, want %q", patch, got, want)
		}
	}
}

func TestAKnownDumpHasItsNameFromTheDatabase(t *testing.T) {
	game := &play.Game{Info: emu.Info{Title: "lr2"}, Known: gamedb.Entry{Name: "The Long Road (Europe, rev. A)", Parent: "Nagai Michi (Japan)"}}
	known := newVersion(EntryOf(game))
	game.Info.Title, game.Patch = "lr2 [patched]", "/lr2.ips"
	if patched := newVersion(EntryOf(game)); known.Name.Title != "The Long Road" || patched.Name.String() != "Lr2 (patched)" || patched.parentKey != known.parentKey {
		t.Errorf("the dump is %+v, and patched %+v", known, patched)
	}
}

func TestRescanReadsOnlyWhatChanged(t *testing.T) {
	store, folder := tempStore(t), t.TempDir()
	path := func(name string) string { return filepath.Join(folder, name+".nes") }
	write := func(name string, number int, modified int64) {
		writeGame(t, path(name), number)
		if err := os.Chtimes(path(name), time.Time{}, time.Unix(modified, 0)); err != nil {
			t.Fatal(err)
		}
	}
	write("changed", 1, 1e9)
	write("looks the same", 2, 1e9)
	write("removed", 3, 1e9)
	before := listed(scanned(store, folder), "")

	write("changed", 4, 2e9)
	write("looks the same", 5, 1e9)
	os.Remove(path("removed"))
	library := scanned(store, folder)
	after := listed(library, "")
	if len(after) != 2 || after[0].Preferred.SHA256 == before[0].Preferred.SHA256 || after[1].Preferred.SHA256 != before[1].Preferred.SHA256 {
		t.Errorf("before %v, after %v", before, after)
	}
	if library.Find(before[1].Preferred.SHA256, emu.Board{}) != nil {
		t.Error("a stale entry was trusted")
	}
}

func TestRecentGamesAreNewestFirstAndLoadAgain(t *testing.T) {
	store, path := tempStore(t), filepath.Join(t.TempDir(), "it's 遊.nes")
	writeGame(t, path, 1)
	for _, source := range []string{path, "builtin:nes", path} {
		game, err := play.Load(source, play.LoadOptions{Region: emu.PAL})
		if err == nil {
			err = Remember(store, game)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	recent, err := Recent(store)
	if err != nil || len(recent) != 2 || recent[0].Source != path {
		t.Fatalf("%+v, %v", recent, err)
	}
	if game, err := recent[0].Load(); err != nil || game.Info.Region != emu.PAL || game.Info.SHA256 != recent[0].SHA256 {
		t.Errorf("loaded again: %v", err)
	}
	err = Forget(store, recent[0].SHA256)
	if recent, _ = Recent(store); err != nil || len(recent) != 1 || recent[0].Source != "builtin:nes" {
		t.Errorf("after forgetting: %+v, %v", recent, err)
	}
}

func TestWhatCannotBePlayedIsListedWithItsReason(t *testing.T) {
	store, folder := tempStore(t), t.TempDir()
	unknownBoard := slices.Clone(assets.NESGame())
	unknownBoard[6], unknownBoard[7], unknownBoard[8] = 0xF0, 0xF8, 0x0F
	for name, contents := range map[string][]byte{
		"board.nes": unknownBoard, "cut.zip": emutest.Zip(map[string][]byte{"a.nes": assets.NESGame()})[:200],
		"mixed.zip": emutest.Zip(map[string][]byte{"fine.nes": assets.NESGame(), "inner/packed.nes": unknownBoard}),
		"short.sfc": []byte("a download that failed"), "web.zip": []byte("<!DOCTYPE html><title>Not found</title>"),
		"notes.txt": []byte("no ROM, and not named as one"), "._board.nes": []byte("a companion file"),
	} {
		must(t, os.WriteFile(filepath.Join(folder, name), contents, 0o600))
	}
	for _, scan := range []string{"first", "cached"} {
		catalogue := scanned(store, folder).Catalogue()
		files := catalogue.Unplayable("")
		if len(files) != 5 || files[2].Name != "packed.nes" || files[4].Name != "web.zip" || len(catalogue.Games) != 1 || !strings.Contains(files[0].Reason, "4095") || !strings.Contains(files[1].Reason, "damaged") || strings.Contains(files[0].Reason, folder) {
			t.Errorf("the %s scan found %q", scan, files)
		}
		if found := catalogue.Unplayable("CUT"); len(found) != 1 || found[0].Name != "cut.zip" {
			t.Errorf("the search found %q", found)
		}
	}
}

func TestACopyThatNamesAnUnknownMapperIsFoundForARoom(t *testing.T) {
	store, folder, path := tempStore(t), t.TempDir(), filepath.Join(t.TempDir(), "hosts.nes")
	writeGame(t, path, 1)
	hosts, err := play.Load(path, play.LoadOptions{})
	must(t, err)
	rom, err := os.ReadFile(path)
	must(t, err)
	rom[6], rom[7], rom[8] = rom[6]|0xF0, 0xF8, 0x0F
	must(t, os.WriteFile(filepath.Join(folder, "own.zip"), emutest.Zip(map[string][]byte{"a.nes": assets.NESGame(), "inner/b.nes": rom}), 0o600))
	for _, scan := range []string{"first", "cached"} {
		library := scanned(store, folder)
		found := library.Find(hosts.Info.SHA256, hosts.Machine().Board)
		if found == nil || found.Info.SHA256 != hosts.Info.SHA256 {
			t.Fatalf("the copy is not found after the %s scan", scan)
		}
		_, err = found.Boot(emu.Config{Machine: hosts.Machine()})
		must(t, err)
		if library.Find(emu.Hash{1}, hosts.Machine().Board) != nil {
			t.Error("the copy is taken for another game")
		}
	}
}

func TestAFolderMayStartWithATilde(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	writeGame(t, filepath.Join(home, "roms", "Homely.nes"), 1)
	if got := titles(listed(scanned(tempStore(t), "~/roms"), "")); !slices.Equal(got, []string{"Homely"}) {
		t.Errorf("found %q", got)
	}
}

func TestAMovedFileIsFoundByItsHash(t *testing.T) {
	for name, tc := range map[string]struct {
		from, to string
		patched  bool
	}{
		"renamed file":                   {from: "loose/deep/Game.nes", to: "loose/deep/Other.nes"},
		"renamed folder":                 {from: "loose/deep", to: "loose/deeper"},
		"renamed outer folder":           {from: "loose", to: "tidy"},
		"renamed folder with a patch":    {from: "loose", to: "tidy", patched: true},
		"moved into the library":         {from: "loose/deep/Game.nes", to: "library/New name.nes"},
		"moved into it beside its patch": {from: "loose/deep", to: "library/deep", patched: true},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			path := func(name string) string { return filepath.Join(root, name) }
			writeGame(t, path("loose/deep/Game.nes"), 1)
			writeGame(t, path("loose/deep/Decoy.nes"), 2)
			writeGame(t, path("decoy/deep/Game.nes"), 3)
			writeGame(t, path("library/Game.nes"), 4)
			options := play.LoadOptions{Region: emu.PAL}
			if tc.patched {
				options.Patch = path("loose/deep/Hack.ips")
				must(t, os.WriteFile(options.Patch, []byte("PATCH\x00\x00\x70\x00\x02twEOF"), 0o600))
			}
			before, err := play.Load(path("loose/deep/Game.nes"), options)
			must(t, err)
			library := scanned(tempStore(t), path("library"))

			must(t, os.Rename(path(tc.from), path(tc.to)))
			after, err := library.Open(EntryOf(before))
			if err != nil || after.Info.SHA256 != before.Info.SHA256 || after.Info.Region != emu.PAL || !strings.HasPrefix(after.Source, path(tc.to)) {
				t.Fatalf("opened %+v, %v", after, err)
			}
			must(t, os.Remove(after.Source))
			if game, err := library.Open(EntryOf(after)); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("a deleted file gave %+v, %v", game, err)
			}
		})
	}
}

func TestHundredsOfGamesCanBeFavourites(t *testing.T) {
	store, roms := tempStore(t), make([]emu.Hash, 250)
	for i := range roms {
		roms[i][0] = byte(i)
	}
	for some := range slices.Chunk(roms, 50) {
		must(t, updateStats(store, some, func(stats *Stats) { stats.Favourite = true }))
	}
	if history, err := ReadHistory(store); len(history.Stats) != len(roms) || err != nil {
		t.Errorf("%d of %d games are left: %v", len(history.Stats), len(roms), err)
	}
}

func TestPlayTimeAndFavouritesOutliveTheRecentList(t *testing.T) {
	store, folder := tempStore(t), t.TempDir()
	for i, name := range []string{"Alpha", "Beta (USA)", "Beta (Japan)", "Gamma"} {
		writeGame(t, filepath.Join(folder, name+".nes"), i)
	}
	library := scanned(store, folder)
	games := listed(library, "")
	must(t, SetFavourite(store, games[0].Group, true))
	synctest.Test(t, func(t *testing.T) {
		for _, session := range []struct {
			version Version
			minutes time.Duration
		}{{games[1].Versions[0], 20}, {games[1].Versions[1], 15}, {games[2].Versions[0], 30}} {
			time.Sleep(time.Hour)
			game, err := session.version.Load()
			must(t, err)
			must(t, errors.Join(AddPlayTime(store, game, session.minutes*time.Minute), Forget(store, game.Info.SHA256)))
		}
	})
	history, err := ReadHistory(store)
	must(t, err)
	for query, want := range map[Query][]string{
		{Order: ByPlayTime, System: emu.NES}:   {"Beta", "Gamma", "Alpha", assets.GameTitle},
		{Order: ByLastPlayed, System: emu.NES}: {"Gamma", "Beta", "Alpha", assets.GameTitle},
		{FavouritesOnly: true}:                 {"Alpha"},
		{System: emu.SNES}:                     {assets.GameTitle},
	} {
		if got := titles(library.Catalogue().List(query, history)); !slices.Equal(got, want) {
			t.Errorf("%+v lists %q, want %q", query, got, want)
		}
	}
	if beta := library.Catalogue().List(Query{Search: "beta"}, history)[0]; beta.Seconds != 35*60 || beta.Preferred.Title != "Beta (Japan)" {
		t.Errorf("Beta has %d s, and prefers %s", beta.Seconds, beta.Preferred.Title)
	}
}
