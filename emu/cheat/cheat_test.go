package cheat

import (
	"slices"
	"strings"
	"testing"

	"twoup/emu"
)

func TestCodes(t *testing.T) {
	for _, tc := range []struct {
		system emu.System
		text   string
		want   []emu.Cheat
	}{
		{emu.NES, "GOSSIP", []emu.Cheat{{Address: 0xD1DD, Value: 0x14}}},
		{emu.NES, " zexpygla\r\n", []emu.Cheat{{Address: 0x94A7, Value: 0x02, Compare: 0x03, Compares: true}}},
		{emu.NES, "SXIOPO + 00075A09", []emu.Cheat{{Address: 0x91D9, Value: 0xAD}, {Address: 0x075A, Value: 0x09}}},
		{emu.NES, "94a7?03:02", []emu.Cheat{{Address: 0x94A7, Value: 0x02, Compare: 0x03, Compares: true}}},
		{emu.SNES, "C222-D4DD", []emu.Cheat{{Address: 0x00D0D8, Value: 0xAD}}},
		{emu.SNES, "7e0dbe63,7E0019=02", []emu.Cheat{{Address: 0x7E0DBE, Value: 0x63}, {Address: 0x7E0019, Value: 0x02}}},
		{emu.SNES, "", nil},
	} {
		if got, err := Parse(tc.system, tc.text); err != nil || !slices.Equal(got, tc.want) {
			t.Errorf("%q: %+v, %v", tc.text, got, err)
		}
	}
}

func TestOtherSpellingsAreTheSameCodes(t *testing.T) {
	for _, tc := range []struct {
		system    emu.System
		plain     string
		spellings []string
	}{
		{emu.NES, "C001?00:77", []string{"C001-00-77", "SC:c001:77:00:Nine lives", "SCc001:77:00:", "C001:77:00", "c001=00?77", "$C001/00/77"}},
		{emu.NES, "C001:77", []string{"00C0 0177", "C00177", "C001-77", "C001 77", "0xC001 : 0x77", "S:c001:77:Be dead", "c001:77:Be dead", ":c001:77:", "c001:77:Face"}},
		{emu.NES, "ZEXPYGLA SXIOPO", []string{"ZEXP-YGLA & SXI-OPO", "\uFEFFＺＥＸＰＹＧＬＡ\u00A0sxiopo\u200B"}},
		{emu.NES, "0075:09 C001?00:77", []string{"S0075:09:Lives + C:c001:77:00:More", "0075:09:Lives\r\nSC:c001:77:00:More"}},
		{emu.SNES, "018010?01:77", []string{"018010=01?77", "018010/01/77"}},
		{emu.SNES, "7E0DBE63 7E001902", []string{"7e0dbe/63+7e0019/02", "7E0D BE63 7E00 1902", "7E0DBE 63, 7E0019-02"}},
		{emu.SNES, "556F-DDD0", []string{"556F\u2013DDD0", "556f \u2212 ddd0"}},
	} {
		want, _ := Parse(tc.system, tc.plain)
		for _, spelling := range tc.spellings {
			if got, err := Parse(tc.system, spelling); err != nil || !slices.Equal(got, want) || len(want) == 0 {
				t.Errorf("%q: %+v, %v, want %+v", spelling, got, err, want)
			}
		}
	}
}

func TestAnAmbiguousCodeIsExplained(t *testing.T) {
	for text, want := range map[string]string{"C222 D4DD": "with a dash", "7E0DBE??": "blank", "7E0DBE:XX": "blank"} {
		if _, err := Parse(emu.SNES, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestBadCodeIsNamed(t *testing.T) {
	for _, text := range []string{"SXIOP", "SXIOPOA", "C222-D4DD", "7E0DBE63", "075A:9"} {
		if _, err := Parse(emu.NES, "GOSSIP "+text); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("SXIOPO+94A7?03:02 C222-D4DD")
	f.Add("SXIOPO 94A7?03:02 75:09")
	f.Add("C222-D4DD 7E0DBE63")
	f.Fuzz(func(t *testing.T, text string) {
		for system, last := range map[emu.System]uint32{emu.NES: 0xFFFF, emu.SNES: 0xFFFFFF} {
			cheats, _ := Parse(system, text)
			if slices.ContainsFunc(cheats, func(c emu.Cheat) bool { return c.Address > last }) {
				t.Errorf("%+v is off the %s's bus", cheats, system)
			}
			if again, err := Parse(system, Format(cheats)); err != nil || !slices.Equal(again, cheats) {
				t.Errorf("%+v was written as %q, which reads as %+v (%v)", cheats, Format(cheats), again, err)
			}
		}
	})
}
