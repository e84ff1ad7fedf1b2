package gamedb

import (
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

func TestTheTableIsSmall(t *testing.T) {
	if len(embedded) > 400_000 {
		t.Errorf("it has %d bytes", len(embedded))
	}
}

func TestLookupNeedsTheSystemTheSizeAndTheSum(t *testing.T) {
	const size, sum = 40 << 10, 0xD445F698
	entry, ok := Lookup(emu.NES, emutest.Blank(size, sum))
	if !ok || entry.Name != "Super Mario Bros. (World)" || entry.Parent == "" || !entry.Board.Vertical || !entry.Licensed {
		t.Errorf("found %+v", entry)
	}
	for name, contents := range map[string][]byte{"size": emutest.Blank(2*size, sum), "sum": emutest.Blank(size, sum+1), "nothing": nil} {
		if entry, ok := Lookup(emu.NES, contents); ok {
			t.Errorf("another %s found %s", name, entry.Name)
		}
	}
	if entry, ok := Lookup(emu.SNES, emutest.Blank(size, sum)); ok {
		t.Errorf("another system found %s", entry.Name)
	}
}

func TestRegionInName(t *testing.T) {
	for want, names := range map[emu.Region][]string{
		emu.PAL:        {"G (Europe) (En,Fr,De).nes", "G (E) [!]", "g (e)", "G [E]", "G (PAL)", "G (Germany, rev. A)", "G (1990)(Maker)(EU)", "G (Sw)", "G (A)"},
		emu.NTSC:       {"G (USA, Europe)", "G (JUE)", "G (U) [a1]", "G (World)", "G (Europe) [NTSC fix]", "G (US-EU)"},
		emu.Dendy:      {"G (Dendy)"},
		emu.RegionAuto: {"PGA European Tour", "G (Rev A)", "G [a]", "G [f]", "G (En,De,Es)", "G [T+Ger]", "G (PD)", "G (E"},
	} {
		for _, name := range names {
			if got := RegionInName(name); got != want {
				t.Errorf("%s is %s, want %s", name, got, want)
			}
		}
	}
}

func BenchmarkLookup(b *testing.B) {
	contents := make([]byte, 256<<10)
	for b.Loop() {
		Lookup(emu.NES, contents)
	}
}
