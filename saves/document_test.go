package saves

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"twoup/emu/plaintext"
)

type sampleSettings struct {
	Name   string `toml:"name"`
	Volume int    `toml:"volume"`
}

func sampleDocument(t *testing.T, contents string) Document[sampleSettings] {
	t.Helper()
	document := NewDocument(newStore(t), "settings.toml", func() sampleSettings { return sampleSettings{Volume: 80} })
	mustWrite(t, document.path, contents)
	return document
}

func TestDocumentTypedByHand(t *testing.T) {
	got, err := sampleDocument(t, "\uFEFF  NAME =  'Zoë'  \r\n").Load()
	if got != (sampleSettings{"Zoë", 80}) || err != nil {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestDocumentForgivesWhatPeopleType(t *testing.T) {
	type choices struct {
		CRT, Muted           bool
		Name, Aspect, Folder string
	}
	document := NewDocument(newStore(t), "settings.toml", func() choices { return choices{Muted: true} })
	mustWrite(t, document.path, "crt\u00A0= True # On\nMUTED=FALSE\nname = 'True #1'\naspect = 4:3 \n"+`folder = "C:\Users\nes"`)
	if got, err := document.Load(); got != (choices{true, false, "True #1", "4:3", `C:\Users\nes`}) || err != nil {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestUpdateKeepsWhatAnotherCopyChanged(t *testing.T) {
	document := sampleDocument(t, "name = 'theirs'")
	if err := document.Update(func(s *sampleSettings) { s.Volume = 5 }); err != nil {
		t.Fatal(err)
	}
	if file, _ := os.ReadFile(document.path); string(file) != "version = 1\nname = 'theirs'\nvolume = 5\n" {
		t.Errorf("the file is %q", file)
	}
}

type richSettings struct {
	Private bool
	Count   int
	Folders []string
	Keys    map[string]string
	Players []struct {
		Name string
		Keys map[string]string
	}
	Sound struct{ Volume, Latency int }
	Games map[string]map[string]map[string]string
}

func (s *richSettings) Restrict(inDoubt func(string) bool) {
	s.Private = s.Private || inDoubt("private")
}

func loadRich(t *testing.T, text string) (richSettings, error) {
	t.Helper()
	document := NewDocument(newStore(t), "rich.toml", func() richSettings { return richSettings{} })
	mustWrite(t, document.path, text)
	return document.Load()
}

func TestAMistakeCostsOnlyItsOwnLineAndIsNamed(t *testing.T) {
	lines := []string{
		"private = false", "count = 3", "folders = [", "  'a', # one", "  'b]',", "]", "[[players]]", "name = 'Ann'", "[players.keys]", "a = 'X'",
		"[[players]]", "name = 'Bo'", "[players.keys]", "a = 'Y'", "[sound]", "volume = 7",
	}
	want, err := loadRich(t, strings.Join(lines, "\n"))
	if err != nil || len(want.Folders) != 2 || len(want.Players) != 2 || want.Players[1].Keys["a"] != "Y" || want.Sound.Volume != 7 {
		t.Fatalf("%+v, %v", want, err)
	}
	for _, tc := range []struct {
		before        int
		mistake, says string
	}{
		{1, "count = many", "line 2 (count) is ignored: the value should be a whole number"},
		{1, "count = 4", "line 2 (count) is ignored: line 3 sets it again"},
		{1, "count 4", "line 2 (count) is ignored: it should have the form"},
		{1, "colour = 4", "line 2 (colour) is ignored: there is no such setting"},
		{1, "folders = ['x',", "line 2 (folders)"},
		{1, `folders = """x`, "line 2 (folders)"},
		{1, "\x00\x01", "line 2 is ignored"},
		{15, "latency = = 3", "line 16 (latency)"},
		{16, "[sund]\nvolume = 9", "line 17 (sund)"},
		{16, "[sound.volume]", "line 17 (sound.volume)"},
	} {
		got, err := loadRich(t, strings.Join(slices.Insert(slices.Clone(lines), tc.before, tc.mistake), "\n"))
		if !reflect.DeepEqual(got, want) || err == nil || !strings.Contains(err.Error(), tc.says) {
			t.Errorf("%q gave %+v and %v, want %q", tc.mistake, got, err, tc.says)
		}
	}
}

func TestWhatCanOnlyMeanOneThingIsUnderstood(t *testing.T) {
	got, err := loadRich(t, "private = Yes\ncount = \"1\"\n[sound\nvolume = 1\n[[players]\nname = 1942\n[sound]\nlatency = “2”")
	if err != nil || !got.Private || got.Count != 1 || got.Players[0].Name != "1942" || got.Sound.Volume != 1 || got.Sound.Latency != 2 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestAMistakeNeverLoosensASetting(t *testing.T) {
	for text, private := range map[string]bool{
		"private = ture":                           true,
		"private true":                             true,
		"prixate = true":                           true,
		"pivate = true":                            true,
		"private = true\nprivate = false":          true,
		"private = false\n[sound]\nprivate = true": true,
		"\x00\x00\x00":                             true,
		"version = 2":                              true,
		"private = false\n???":                     false,
		"count = x\nunknown = 1":                   false,
	} {
		if got, err := loadRich(t, text); got.Private != private || err == nil {
			t.Errorf("%q gave private = %v and %v", text, got.Private, err)
		}
	}
}

func TestWindowsPathsAreReadAsTyped(t *testing.T) {
	want := []string{`D:\roms\nes`, `D:\roms\snes\`, `\\nas\roms\tv`, `C:\Users\Bo's #1`, `D:\roms\nes`, `\\nas\new`}
	const typed = `"D:\roms\nes", "D:\roms\snes\", "\\nas\roms\tv", "C:\Users\Bo's #1", "D:\\roms\\nes", "\\\\nas\\new"`
	for _, list := range []string{typed, "\n" + strings.ReplaceAll(typed, ", ", ", # next\n") + "\n"} {
		if got, err := loadRich(t, "folders = ["+list+"]"); err != nil || !slices.Equal(got.Folders, want) {
			t.Errorf("%s gave %q, %v", list, got.Folders, err)
		}
	}
}

func TestHugeTablesNeverReachTheLibraryWhole(t *testing.T) {
	var keys strings.Builder
	for i := range 4 * maxKeysPerTable {
		fmt.Fprintf(&keys, "key%d = 'x'\n", i)
	}
	text, _ := newDecoder(reflect.TypeFor[richSettings](), keys.String()+"count = 1\n[keys]\n"+keys.String()).batches()[0].assemble()
	if lines := strings.Count(text, "\n"); lines > maxKeysPerTable+3 || !strings.Contains(text, "count = 1") {
		t.Errorf("%d lines are decoded together", lines)
	}
}

// twoup itself writes a table for every game that has been played or has bindings.
func TestAnyNumberOfTablesIsReadBack(t *testing.T) {
	want, err := loadRich(t, strings.Repeat("[[players]]\nname = 'Ann'\n[players.keys]\na = 'X'\n", 2*tablesPerBatch))
	if err != nil || len(want.Players) != 2*tablesPerBatch {
		t.Fatalf("%d players, %v", len(want.Players), err)
	}
	want.Folders, want.Keys, want.Games = []string{"roms"}, map[string]string{"b": "Z"}, map[string]map[string]map[string]string{}
	for i := range 3 * tablesPerBatch {
		want.Games[fmt.Sprint(i)] = map[string]map[string]string{"keyboard": {"a": fmt.Sprint(i)}, "Some pad": {"b": "south"}}
	}
	written, _ := encodeDocument(want)
	if got, err := loadRich(t, string(written)); !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("%d players and %d games came back, with %v", len(got.Players), len(got.Games), err)
	}
	got, err := loadRich(t, string(written)+"[games.last]\npad.a = 'X'\n[games.last.pad]\na = 'Y'")
	if len(got.Games) != len(want.Games)+1 || err == nil || !strings.Contains(err.Error(), "(games.last.pad) is ignored") {
		t.Errorf("a conflict at the end left %d games, with %v", len(got.Games), err)
	}
}

func BenchmarkDocumentOfGames(b *testing.B) {
	for _, count := range []int{500, 5000} {
		var games strings.Builder
		for i := range count {
			fmt.Fprintf(&games, "[games.%d.pad]\na = 'X'\nb = 'Y'\n", i)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				decodeRich(games.String())
			}
		})
	}
}

// decodeRich reads a text without the time that a file would take.
func decodeRich(text string) (value richSettings, mistakes []Mistake) {
	file := newDecoder(reflect.TypeFor[richSettings](), text)
	file.decode(&value)
	return value, file.mistakes
}

func BenchmarkDocumentOf20000UnknownKeys(b *testing.B) {
	var keys strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&keys, "key%d = 1\n", i)
	}
	for b.Loop() {
		decodeRich(keys.String())
	}
}

func TestUpdateKeepsACopyOfAFileWithMistakes(t *testing.T) {
	const damaged = "name = 'Zoë'\nvolume = loud"
	document := sampleDocument(t, damaged)
	if err := document.Update(func(*sampleSettings) {}); err != nil {
		t.Fatal(err)
	}
	got, err := document.Load()
	if kept, _ := os.ReadFile(document.path + ".damaged-1"); string(kept) != damaged || got != (sampleSettings{"Zoë", 80}) || err != nil {
		t.Errorf("kept %q, and then read %+v, %v", kept, got, err)
	}
}

// FuzzDocument checks that any text is read without a crash, and that any text
// survives being written as a value and read back.
func FuzzDocument(f *testing.F) {
	for _, seed := range []string{"count = 1\n[[players]]\n[players.keys]\na = 'b'", `D:\Bo's\nes`, "folders = [\n'a'", "a.b = {\nc = 1\n}", "it's # \"x\"",
		`A:"it's"`, `."#'`, `\\\'`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		decodeRich(text)
		if !plaintext.IsLine(text, 1000) {
			return
		}
		written, _ := encodeDocument(richSettings{Folders: []string{text}, Keys: map[string]string{text: text}})
		if got, mistakes := decodeRich(string(written)); len(mistakes) > 0 || got.Folders[0] != text || got.Keys[text] != text {
			t.Errorf("%s was read as %+v, with %v", written, got, mistakes)
		}
	})
}

func TestUpdatesAtTheSameTimeAreAllKept(t *testing.T) {
	document := sampleDocument(t, "volume = 0")
	var updates sync.WaitGroup
	for range 8 {
		updates.Go(func() { _ = document.Update(func(s *sampleSettings) { s.Volume++ }) })
	}
	updates.Wait()
	if got, err := document.Load(); got.Volume != 8 || err != nil {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestNewerDocumentIsNeverReplaced(t *testing.T) {
	const newer = "version = 2\nvolume = 'loud'"
	document := sampleDocument(t, newer)
	err := document.Update(func(s *sampleSettings) { s.Volume = 5 })
	if file, _ := os.ReadFile(document.path); err == nil || string(file) != newer {
		t.Errorf("error %v, file %q", err, file)
	}
}

func TestCopiesStartedTogetherAgreeOnOneIdentity(t *testing.T) {
	store := newStore(t)
	keys := make([]string, 8)
	var group sync.WaitGroup
	for i := range keys {
		group.Go(func() {
			key, err := (&Store{dir: store.dir}).Identity()
			if err != nil {
				t.Error(err)
			}
			keys[i] = string(key)
		})
	}
	group.Wait()
	stored, _ := store.Identity()
	another, _ := newStore(t).Identity()
	for _, key := range keys {
		if key != string(stored) || key == string(another) {
			t.Fatal("the key is not this folder's own")
		}
	}
}

func TestDamagedIdentityIsReplacedOnce(t *testing.T) {
	store := newStore(t)
	mustWrite(t, store.Path("identity.toml"), "seed = 'abc'")
	first, news := store.Identity()
	second, err := (&Store{dir: store.dir}).Identity()
	if _, ok := errors.AsType[*MistakesError](news); !ok || err != nil || !first.Equal(second) {
		t.Errorf("news %v, then %v", news, err)
	}
}
