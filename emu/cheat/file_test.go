package cheat

import (
	"slices"
	"strings"
	"testing"

	"twoup/emu"
)

func zsnesRecord(start, name string) string {
	return start + name + strings.Repeat("\x00", zsnesRecordSize-len(start)-len(name))
}

// cheatFiles each hold a cheat that is on, and one that is off.
var cheatFiles = map[string]struct {
	system        emu.System
	file, on, off string
}{
	"RetroArch": {emu.NES, "cheats = 2\r\n\r\ncheat10_desc = \"Jump\"\r\ncheat10_code = \"SXIOPO+0076:01\"\r\ncheat10_enable = false\r\n" +
		"cheat9_desc = \"Lives\"\r\ncheat9_code = \"0075:09\"\r\ncheat9_enable = \"true\"\r\n", "0075:09", "SXIOPO 0076:01"},
	"RetroArch's search": {emu.SNES, "cheat0_desc = Lives\ncheat0_code = \"\"\ncheat0_address = \"3518\"\ncheat0_value = \"355\"\ncheat0_memory_search_size = \"4\"\ncheat0_enable = true\n" +
		"cheat1_desc = Rumble\ncheat1_address = 1\ncheat1_cheat_type = 0\ncheat2_desc = Jump\ncheat2_address = 16\ncheat2_value = 1\ncheat2_repeat_count = 2\n", "7E0DBE63 7E0DBF01", "7E001001 7E001101"},
	"Snes9x": {emu.SNES, "\uFEFFcheat\n  name: Lives\n  code: 7e0dbe=63 + 018010=01?77\n  enable\n\ncheat\n  name: Jump\n  code: C222-D4DD\n", "7E0DBE63 018010?01:77", "C222-D4DD"},
	"higan":  {emu.SNES, "cartridge sha256:00\n  cheat\n    description:Lives\n    code:7e0dbe/63\n    enabled\n  cheat\n    description:Jump\n    code:7e0019/02\n", "7E0DBE63", "7E001902"},
	"bsnes's XML": {emu.SNES, `<?xml version="1.0"?><cartridge><cheat enabled="true"><description>Lives</description><code>7e0dbe63</code><code>7e0dbf01</code></cheat>` +
		`<cheat enabled="false"><description>Jump</description><code>C222-D4DD</code></cheat></cartridge>`, "7E0DBE63 7E0DBF01", "C222-D4DD"},
	"Nestopia": {emu.NES, `<cheats><cheat enabled="1"><address>0x94A7</address><value>0x02</value><compare>0x03</compare><description>Lives</description></cheat>` +
		`<cheat enabled="0"><genie>SXIOPO</genie><description>Jump</description></cheat></cheats>`, "94A7?03:02", "SXIOPO"},
	"ZSNES": {emu.SNES, zsnesRecord("\x00\x63\xBE\x0D\x7E\x00\xFE\xFC", "Lives") + zsnesRecord("\x04\x02\x19\x00\x7E\x00\x00\x00", "Jump"), "7E0DBE63", "7E001902"},
	"FCEUX": {emu.NES, "SCc001:77:00:Lives\n:c075:09:Jump\n", "C001?00:77", "C075:09"},
}

func TestOtherEmulatorsFilesAreRead(t *testing.T) {
	for name, tc := range cheatFiles {
		entries, err := ParseFile(tc.system, []byte(tc.file))
		if err != nil || len(entries) != 2 {
			t.Errorf("%s: %+v, %v", name, entries, err)
			continue
		}
		for i, want := range []Entry{{"Lives", tc.on, true}, {"Jump", tc.off, false}} {
			got, err := Parse(tc.system, entries[i].Codes)
			wanted, _ := Parse(tc.system, want.Codes)
			if err != nil || !slices.Equal(got, wanted) || entries[i].Name != want.Name || entries[i].Enabled != want.Enabled {
				t.Errorf("%s: %+v, %v, want %+v", name, entries[i], err, want)
			}
		}
	}
}

func TestAFileWithoutCheatsIsRefused(t *testing.T) {
	for _, file := range []string{"", "read me", "<html></html>", cheatFiles["FCEUX"].file} {
		if entries, err := ParseFile(emu.SNES, []byte(file)); err == nil {
			t.Errorf("%q gave %+v", file, entries)
		}
	}
}

func FuzzParseFile(f *testing.F) {
	for _, tc := range cheatFiles {
		f.Add(tc.file, tc.system == emu.NES)
	}
	f.Fuzz(func(t *testing.T, file string, nes bool) {
		entries, _ := ParseFile(map[bool]emu.System{true: emu.NES, false: emu.SNES}[nes], []byte(file))
		for _, entry := range entries {
			if strings.ContainsAny(entry.Name+entry.Codes, "\n\x00\x1B") {
				t.Errorf("%+v cannot be shown", entry)
			}
		}
	})
}
