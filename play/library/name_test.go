package library

import (
	"slices"
	"strings"
	"testing"

	"twoup/emu"
)

func TestNamesAreTakenApart(t *testing.T) {
	for text, want := range map[string]string{
		"Long Road, The (USA) (Rev 1)":         "The Long Road|USA|Rev 1",
		"Long Road, The - Second Mile (E) [!]": "The Long Road - Second Mile|Europe",
		"Boy and a Kite, A (JU) (PRG0) [b2]":   "A Boy and a Kite|Japan, USA|Rev 0|Bad dump",
		"Tower (J) [T+Eng1.02_Someone][h1C]":   "Tower|Japan|Translation (Eng)|Hack",
		"Tower (Euro, Rev. A) (En,Fr,De)":      "Tower|Euro, Rev. A|En,Fr,De",
		"Tower (Revenge Edition) [boss rush]":  "Tower|Revenge Edition|boss rush",
		"little_space_cat":                     "Little Space Cat",
		"Space_Cat_(USA) copy":                 "Space Cat copy|USA",
		"little-space-cat":                     "Little Space Cat",
		"z-cat":                                "Z-cat",
		"Space.Cat.v0.5":                       "Space Cat|v0.5",
		"S.P.A.C.E":                            "S.P.A.C.E",
		"Dr. Quest v1.2":                       "Dr. Quest|v1.2",
		"1943 - Win, Lose or Draw":             "1943 - Win, Lose or Draw",
		"(Untitled)":                           "(Untitled)",
		"Half open (USA":                       "Half open (USA",
		"ドラゴンの塔 (Japan)":                       "ドラゴンの塔|Japan",
	} {
		name := ParseName(text)
		if got := strings.Join(append([]string{name.Title}, name.Tags...), "|"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzParseName(f *testing.F) {
	f.Add("Long Road, The - Second Mile (E) [T+Eng][!] v1.0")
	f.Fuzz(func(t *testing.T, text string) {
		version := newVersion(Entry{Title: text})
		if text != "" && version.Name.Title == "" || slices.Contains(version.Name.Tags, "") {
			t.Errorf("%q gives %q", text, []any{version.Name.Title, version.Name.Tags})
		}
		if initial := newGroup("", []Version{version}).Initial(); initial != '#' && (initial < 'A' || initial > 'Z') {
			t.Errorf("%q is sorted under %q", text, initial)
		}
	})
}

func TestVersionsAreGroupedAndToldApart(t *testing.T) {
	entry := func(rom byte, folder, title, known, parent string) Entry {
		return Entry{Title: title, System: emu.NES, SHA256: emu.Hash{rom}, Source: "/" + folder + "/" + title + ".nes", Known: known, Parent: parent}
	}
	onSNES := entry(9, "a", "Long Road, The (USA)", "", "")
	onSNES.System = emu.SNES
	var versions []Version
	for _, e := range []Entry{
		entry(1, "a", "nagai", "Nagai Michi (Japan)", "Far Way (Europe)"),
		entry(2, "a", "road", "The Long Road (USA)", "Far Way (Europe)"),
		entry(2, "copy", "road", "The Long Road (USA)", "Far Way (Europe)"),
		entry(3, "a", "Long Road, The (U) (PRG1)", "", ""),
		entry(4, "a", "Long Road, The (U) [h1]", "", ""),
		entry(5, "b", "Long Road, The (U) [h2]", "", ""),
		entry(6, "a", "Long Road 2, The (U)", "", ""),
		entry(8, "a", "Long Road 10, The (U)", "", ""),
		onSNES,
	} {
		versions = append(versions, newVersion(e))
	}
	patched := entry(7, "a", "road [Night patch]", "", "Far Way (Europe)")
	patched.Source, patched.Options.Patch = "/a/road.nes", "/a/Night.ips"
	games := newContents(versions, nil).List(Query{}, History{RecentAndBuiltin: []Played{{Entry: patched}}})
	if got := titles(games); !slices.Equal(got, []string{"The Long Road", "The Long Road", "The Long Road 2", "The Long Road 10"}) {
		t.Fatalf("the games are %q", got)
	}
	road := games[0].Group
	var labels []string
	for _, version := range road.Versions {
		labels = append(labels, strings.ReplaceAll(road.Label(version), separator, "/"))
	}
	want := []string{"USA, Rev 1", "USA", "Nagai Michi, Japan", "USA, Hack, a/Long Road, The (U) [h1].nes", "USA, Hack, b/Long Road, The (U) [h2].nes", "Road, Night patch"}
	if !slices.Equal(labels, want) || road.Initial() != 'L' {
		t.Errorf("under %c, the versions are %q", road.Initial(), labels)
	}
	if got := road.Exactly(road.Versions[1]).Options; !got.NoPatch {
		t.Errorf("the original of a patched game opens with %+v", got)
	}
}

func TestCopiesOfOneROMAreOneGameThatEachNameFinds(t *testing.T) {
	var versions []Version
	for _, title := range []string{"tower - Copy (2)", "Tower (World) [!]", "backup"} {
		versions = append(versions, newVersion(Entry{Title: title, System: emu.NES, Source: "/" + title + ".nes"}))
	}
	for _, search := range []string{"", "backup"} {
		games := newContents(versions, nil).List(Query{Search: search}, History{})
		if got := titles(games); !slices.Equal(got, []string{"Tower"}) || len(games[0].Versions) != 1 || games[0].Preferred.Source != versions[1].Source {
			t.Errorf("a search for %q finds %q", search, got)
		}
	}
}
