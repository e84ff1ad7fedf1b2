package play

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"twoup/assets"
	"twoup/emu"
	"twoup/emu/emutest"
)

// folderOf writes files, and returns the path of a name among them.
func folderOf(t *testing.T, files map[string][]byte) func(name string) string {
	t.Helper()
	folder := t.TempDir()
	for name, contents := range files {
		must(t, os.WriteFile(filepath.Join(folder, name), contents, 0o600))
	}
	return func(name string) string { return filepath.Join(folder, name) }
}

func infoOf(t *testing.T, path string, options LoadOptions) emu.Info {
	t.Helper()
	game, err := Load(path, options)
	must(t, err)
	game.Info.Title = ""
	return game.Info
}

func TestPatchFindsTheStartOfAnSNESROMWhateverItsHeaderAndPadding(t *testing.T) {
	const offset = 0x2000
	rom, block := assets.SNESGame(), make([]byte, 512)
	bare, patched := emutest.UPSFlipping(rom, offset)
	headered, _ := emutest.UPSFlipping(slices.Concat(block, rom), offset+512)
	ips := emutest.IPSSetting(offset, patched[offset])
	forms := map[string][]byte{
		"clean": rom, "headered": slices.Concat(block, rom), "padded": slices.Concat(rom, block), "both": slices.Concat(block, rom, block),
	}
	path := folderOf(t, forms)
	other := folderOf(t, map[string][]byte{
		"patched": patched, "bare.ups": bare, "headered.ups": headered, "bare.ips": ips, "headered.ips": emutest.IPSSetting(offset+512, patched[offset]),
		"patch.zip": emutest.Zip(map[string][]byte{"readme": []byte("PATCH NOTES"), "hack": ips}),
	})
	want := infoOf(t, other("patched"), LoadOptions{})
	for form := range forms {
		for _, patch := range []string{"bare.ups", "headered.ups", "bare.ips", "headered.ips", "patch.zip"} {
			if got := infoOf(t, path(form), LoadOptions{Patch: other(patch), PatchHeadered: patch == "headered.ips", PatchUnheadered: patch != "headered.ips"}); got != want {
				t.Errorf("%s on the %s ROM gives %s, want %s", patch, form, got.SHA256.Short(), want.SHA256.Short())
			}
		}
	}
}

func TestASiteNoteAfterAnSNESROMIsIgnored(t *testing.T) {
	path := folderOf(t, map[string][]byte{"clean": assets.SNESGame(), "noted": slices.Concat(assets.SNESGame(), []byte("Visit our site!\r\n"))})
	if infoOf(t, path("noted"), LoadOptions{}) != infoOf(t, path("clean"), LoadOptions{}) {
		t.Error("it is another game")
	}
}

func TestASignatureDoesNotVoidTheHeaderThatAPatchSets(t *testing.T) {
	rom := assets.NESGame()
	path := folderOf(t, map[string][]byte{"game.nes": slices.Concat(rom[:7], []byte("DiskDude!"), rom[16:]), "game.Ips": emutest.IPSSetting(9, 1)})
	if region := infoOf(t, path("game.nes"), LoadOptions{}).Region; region != emu.PAL {
		t.Errorf("the region is %v", region)
	}
}

func TestPatchBesideAROMThatItDoesNotFit(t *testing.T) {
	patch, patched := emutest.UPSFlipping(assets.NESGame(), 100)
	_, another := emutest.UPSFlipping(assets.NESGame(), 200)
	path := folderOf(t, map[string][]byte{"hack.nes": patched, "hack.ups": patch, "other.nes": another, "other.ups": patch})
	if infoOf(t, path("hack.nes"), LoadOptions{}) != infoOf(t, path("hack.nes"), LoadOptions{NoPatch: true}) {
		t.Error("a ROM that has the patch in it already was changed")
	}
	_, err := Load(path("other.nes"), LoadOptions{})
	if _, ok := errors.AsType[PatchBesideError](err); !ok {
		t.Errorf("a patch for another ROM gave %v", err)
	}
	if games, _ := LoadAll(path("other.nes"), nil); len(games) != 1 {
		t.Error("it also hides the ROM from the library")
	}
}

func TestSaveBesideAnArchiveMayBeNamedAfterTheROMInside(t *testing.T) {
	path := folderOf(t, map[string][]byte{
		"set.zip": emutest.Zip(map[string][]byte{"roms/Quest.sfc": assets.SNESGame()}), "Quest.srm": nil, "Quest.sav": {1}, "set.srm": {2},
	})
	game, err := Load(path("set.zip"), LoadOptions{})
	must(t, err)
	if got, title := game.savesIn(game.romFolder()), game.ByFileName().Info.Title; !slices.Equal(got, []string{path("Quest.sav"), path("set.srm")}) || title != "Quest" {
		t.Errorf("found %s for %q", got, title)
	}
}

func TestChoosingLoROMKeepsAFileThatLooksInterleavedInOrder(t *testing.T) {
	rom := slices.Clone(assets.SNESGame())
	rom[0x7FD5] |= 1                       // HiROM's map mode
	copy(rom[0x7FDC:], "\xCB\xED\x34\x12") // a checksum and its complement
	path := folderOf(t, map[string][]byte{"bare.sfc": rom, "copier.smc": append(make([]byte, 512), rom...)})
	want := infoOf(t, path("bare.sfc"), LoadOptions{}).SHA256
	guessed, chosen := infoOf(t, path("copier.smc"), LoadOptions{}), infoOf(t, path("copier.smc"), LoadOptions{Override: Override{Board: "LoROM"}})
	if guessed.SHA256 == want || chosen.SHA256 != want {
		t.Errorf("in order: %t without the choice and %t with it", guessed.SHA256 == want, chosen.SHA256 == want)
	}
}
