package play

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"twoup/assets"
	"twoup/emu/emutest"
)

func TestPatchesThatComeWithAROMApplyInOrder(t *testing.T) {
	const at = 0x2000
	rom := assets.SNESGame()
	first, second := emutest.IPSSetting(at, 1), []byte("PATCH\x00\x20\x01\x00\x01\x02EOF")
	for name, tc := range map[string]struct {
		files map[string][]byte
		want  []byte
	}{
		"as for RetroArch": {map[string][]byte{"game.rom": rom, "game.ips": first, "game.ips1": second, "game.ips2": emutest.IPSSetting(at, 3)}, []byte{3, 2}},
		"as for Snes9x":    {map[string][]byte{"game.rom": rom, "game.000.ips": first, "game.001.ips": second}, []byte{1, 2}},
		"in the archive":   {map[string][]byte{"game.rom": emutest.Zip(map[string][]byte{"a/A.sfc": rom, "a/a.IPS": first, "a/a.ips1": second, "extra.ips": emutest.IPSSetting(at, 3)})}, []byte{1, 2}},
		"the only one":     {map[string][]byte{"game.rom": emutest.Zip(map[string][]byte{"a.sfc": rom, "hack.ips": first})}, []byte{1, rom[at+1]}},
		"named as the ROM": {map[string][]byte{"game.rom": emutest.Zip(map[string][]byte{"a.sfc": rom}), "a.ips": first}, []byte{1, rom[at+1]}},
		"in a music pack":  {map[string][]byte{"game.rom": rom, "game.msu1": emutest.Zip(map[string][]byte{"patch.ips": first})}, []byte{1, rom[at+1]}},
	} {
		path := folderOf(t, tc.files)("game.rom")
		game, err := Load(path, LoadOptions{})
		must(t, err)
		if got := game.image[at:][:2]; !bytes.Equal(got, tc.want) {
			t.Errorf("%s: % X, want % X", name, got, tc.want)
		}
		var again LoadOptions
		again.SetPatches(game.Patches())
		if infoOf(t, path, again).SHA256 != game.Info.SHA256 || infoOf(t, path, LoadOptions{NoPatch: true}).SHA256 == game.Info.SHA256 {
			t.Errorf("%s: %q cannot be asked for by name, or left out", name, game.Patches())
		}
	}
}

func TestAChoiceOfPatchesInAnArchiveIsMentioned(t *testing.T) {
	archive := emutest.Zip(map[string][]byte{"a.sfc": assets.SNESGame(), "easy.ips": emutest.IPSSetting(1, 1), "hard.ips": emutest.IPSSetting(1, 2)})
	game, err := LoadBytes("set.zip", archive, LoadOptions{})
	must(t, err)
	if game.Patch != "" || !strings.Contains(game.Info.Caveat, "several patches") {
		t.Errorf("applied %q, and said %q", game.Patch, game.Info.Caveat)
	}
}

func ipsOf(records map[int][]byte) []byte {
	file := []byte("PATCH")
	for offset, data := range records {
		file = append(append(file, byte(offset>>16), byte(offset>>8), byte(offset), byte(len(data)>>8), byte(len(data))), data...)
	}
	return append(file, "EOF"...)
}

func TestAnIPSPatchIsExaminedForACopierHeader(t *testing.T) {
	rom := slices.Clone(assets.SNESGame())
	binary.LittleEndian.PutUint32(rom[0x7FDC:], 0x1234EDCB)
	headered := slices.Concat(make([]byte, 512), rom)
	// A tool that compares files writes only bytes that change. Some match what lies 512 bytes off by chance.
	compared := func(shift int) map[int][]byte {
		records := map[int][]byte{}
		for at := 0x400; len(records) < 16; at += 3 {
			elsewhere := rom[at+2*shift-512]
			if value := elsewhere ^ byte(min(len(records)/4, 1))*0x55; value != rom[at] {
				records[at+shift] = []byte{value}
			}
		}
		return records
	}
	for name, tc := range map[string]struct {
		rom     []byte
		records map[int][]byte
		shift   int
		warns   bool
	}{
		"nothing to go by":       {headered, map[int][]byte{0x2000: {0x77}}, 0, true},
		"nothing to doubt":       {rom, map[int][]byte{0x2000: {0x77}}, 0, false},
		"a new checksum":         {rom, map[int][]byte{0x7FDC + 512: {0xFE, 0xFF, 1, 0}}, 512, false},
		"a new checksum, bare":   {headered, map[int][]byte{0x7FDC: {0xFE, 0xFF, 1, 0}}, 0, false},
		"a bank more":            {headered, map[int][]byte{len(headered) + 0x7FFF: {0x77}}, 512, false},
		"compared with a header": {headered, compared(512), 512, false},
		"compared without":       {headered, compared(0), 0, false},
	} {
		game, err := Load(folderOf(t, map[string][]byte{"game.smc": tc.rom, "game.ips": ipsOf(tc.records)})("game.smc"), LoadOptions{})
		must(t, err)
		for offset, data := range tc.records {
			if !bytes.HasPrefix(game.image[len(tc.rom)-len(rom)+offset-tc.shift:], data) {
				t.Errorf("%s: the record for $%X is misplaced", name, offset)
			}
		}
		if warned := strings.Contains(game.Info.Caveat, "copier header"); warned != tc.warns {
			t.Errorf("%s: the caveat is %q", name, game.Info.Caveat)
		}
	}
}

func TestWhatAPatchAddsToAnSNESROMIsKept(t *testing.T) {
	rom := assets.SNESGame()
	game, err := Load(folderOf(t, map[string][]byte{"game.sfc": rom, "game.ips": ipsOf(map[int][]byte{len(rom): []byte("more code")})})("game.sfc"), LoadOptions{})
	must(t, err)
	if size := int(game.Info.Resolved.ProgramSize); size != len(rom)+len("more code") {
		t.Errorf("the ROM has %d bytes, and had %d", size, len(rom))
	}
}

func TestAPatchFindsTheNESHeaderThatItsAuthorHad(t *testing.T) {
	contents := assets.NESGame()[16:]
	sizes := assets.NESGame()[4:6]
	header := func(rest string) []byte { return inesHeader(slices.Concat(sizes, []byte(rest))...) }
	own := header("\x21\x48\x00\x00\x00\x00\x00\x00\x00\x01")
	for name, tc := range map[string]struct{ authors, players []byte }{
		"iNES":            {header("\x21\x40"), own},
		"wrong flags":     {header("\x02\x00\x01"), own},
		"signed":          {header("\x20DiskDude!"), own},
		"NES 2.0":         {header("\x21\x48\x10\x00\x70\x00\x01\x00\x00\x08"), header("\x21\x40")},
		"no header":       {nil, own},
		"the player's is": {header("\x21\x40"), header("\x21\x40\x00\x00Ni0330")},
	} {
		patch, _ := emutest.UPSFlipping(slices.Concat(tc.authors, contents), len(tc.authors)+100)
		_, other := emutest.UPSFlipping(contents, 200)
		path := folderOf(t, map[string][]byte{"game.nes": slices.Concat(tc.players, contents), "other.nes": slices.Concat(tc.players, other), "game.ups": patch})
		game, err := Load(path("game.nes"), LoadOptions{})
		if err != nil || game.image[16+100] == contents[100] {
			t.Fatalf("%s: %v", name, err)
		}
		expectFacts(t, game, "(mapper 66); vertical; battery false")
		if _, err := Load(path("other.nes"), LoadOptions{Patch: path("game.ups")}); err == nil {
			t.Errorf("%s: it applies to another dump too", name)
		}
	}
}

func TestTheLibraryLearnsWhyAFileCannotBePlayed(t *testing.T) {
	unknownBoard := slices.Concat(inesHeader(1, 0, 0xF0, 0xF0), make([]byte, 16<<10))
	path := folderOf(t, map[string][]byte{
		"set.zip": emutest.Zip(map[string][]byte{"good.nes": assets.NESGame(), "odd.nes": unknownBoard}), "cut.zip": []byte("PK\x03\x04"),
		"bare.nes": assets.NESGame()[16:], "notes.zip": emutest.Zip(map[string][]byte{"readme": {1}}), "notes.txt": {1},
	})
	for name, want := range map[string]string{"set.zip": "the cartridge uses mapper 255", "cut.zip": "the archive is damaged", "bare.nes": "it is not an NES", "notes.zip": "", "notes.txt": ""} {
		_, refusals := LoadAll(path(name), nil)
		if (len(refusals) == 1) != (want != "") || want != "" && !strings.HasPrefix(refusals[0].Err.Error(), want) {
			t.Errorf("%s: %v", name, refusals)
		}
	}
}
