package main

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

func TestTheEmbeddedTableIsWhatTheListsGive(t *testing.T) {
	const lists = "/usr/share/games/mame/hash"
	if _, err := os.Stat(lists); err != nil {
		emutest.Missing(t, "Debian's mame-data")
	}
	out := filepath.Join(t.TempDir(), "games.bin")
	if err := generate(lists, out); err != nil {
		t.Fatal(err)
	}
	fresh, _ := os.ReadFile(out)
	if embedded, err := os.ReadFile("../games.bin"); err != nil || !bytes.Equal(fresh, embedded) {
		t.Errorf("run go generate ./play/gamedb (%v)", err)
	}
}

func listOf(name, slot string, prg, chr []byte) []byte {
	chip := func(contents []byte, offset int) string {
		return fmt.Sprintf(`<rom size="%d" crc="%08x" offset="0x%x"/>`, len(contents), crc32.ChecksumIEEE(contents), offset)
	}
	half := len(prg) / 2
	return fmt.Appendf(nil, `<softwarelist><software name="a"><description>%s</description><part><feature name="slot" value="%s"/>
		<dataarea name="prg">%s%s<rom size="1" offset="0" loadflag="reload"/></dataarea><dataarea name="chr">%s</dataarea></part></software></softwarelist>`,
		name, slot, chip(prg[half:], half), chip(prg[:half], 0), chip(chr, 0))
}

func TestADumpsSumFollowsFromItsChips(t *testing.T) {
	prg, chr := bytes.Repeat([]byte("program"), 4096), []byte("patterns")
	entries, err := entriesOf(emu.NES, listOf("Game (Europe)", "cnrom", prg, chr))
	if err != nil || len(entries) != 1 {
		t.Fatal(entries, err)
	}
	if got := entries[0]; got.CRC32 != crc32.ChecksumIEEE(append(prg, chr...)) || got.Board.Mapper != 3 || got.Region != emu.PAL {
		t.Errorf("%+v", got)
	}
}

func TestALicensedGameOnAnUnknownBoardStopsTheGenerator(t *testing.T) {
	prg := make([]byte, 32<<10)
	if _, err := entriesOf(emu.NES, listOf("Game (USA)", "novel", prg, nil)); err == nil || !strings.Contains(err.Error(), "novel") {
		t.Errorf("got %v", err)
	}
	if entries, err := entriesOf(emu.NES, listOf("Game (pirate)", "novel", prg, nil)); err != nil || entries[0].Placed {
		t.Errorf("a pirate gave %+v, %v", entries, err)
	}
}
