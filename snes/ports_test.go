package snes

import (
	"encoding/binary"
	"slices"
	"testing"

	"twoup/emu"
)

var fourPads = emu.Input{Pads: [emu.MaxSeats]emu.Buttons{
	emu.ButtonB | emu.ButtonR, emu.ButtonY | emu.ButtonUp, emu.ButtonStart | emu.ButtonA, emu.ButtonRight | emu.ButtonX,
}}

const (
	awaitAutoRead = "$4200=$01; begin: LDA $4212; LSR; BCC begin" + mark + "end: LDA $4212; LSR; BCS end" + mark
	copyResults   = "; REP #$20; LDA $4218; STA $00; LDA $421A; STA $02; LDA $421C; STA $04; LDA $421E; STA $06; SEP #$20;"
	// readPort2 leaves 16 bits of each data line at $08 and $0A.
	readPort2 = "; LDX #$10; bit: LDA $4017; LSR; ROL $08; ROL $09; LSR; ROL $0A; ROL $0B; DEX; BNE bit; STP"
)

func TestPadsAndMultitap(t *testing.T) {
	for _, tc := range []struct {
		name    string
		players int
		between string
		want    []uint16
	}{
		{"pads report ones after 16 bits", 2, "", []uint16{0x8010, 0x4800, 0, 0, 0xFFFF, 0}},
		{"a latch starts a pad again", 2, "$4016=$01; STZ $4016", []uint16{0x8010, 0x4800, 0, 0, 0x4800, 0}},
		{"the multitap's second pair", 4, "STZ $4201", []uint16{0x8010, 0x4800, 0, 0x1080, 0x0140, 0}},
		{"the multitap shows itself while latched", 3, "$4016=$01", []uint16{0x8010, 0x4800, 0, 0x1080, 0, 0xFFFF}},
	} {
		c, _ := run(t, awaitAutoRead+copyResults+tc.between+readPort2, emu.Config{Machine: emu.Machine{Players: tc.players}}, fourPads)
		got := make([]uint16, len(tc.want))
		if _, err := binary.Decode(c.ram[:], binary.LittleEndian, got); err != nil || !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %04X, want %04X", tc.name, got, tc.want)
		}
	}
}

func TestAutomaticReadingTakes4224Clocks(t *testing.T) {
	const iteration = 66
	marks := marksOf(t, awaitAutoRead+"STP")
	for i, want := range []int64{298, 298 + 4224} {
		// From the read to the mark is the rest of the loop and the mark itself.
		if late := marks[i] - (readHoldClocks + 30 + markClocks) - 225*lineClocks - want; late < 0 || late >= iteration+refreshClocks {
			t.Errorf("edge %d was seen %d clocks late", i, late)
		}
	}
}

func TestPadsAreNotReadUnasked(t *testing.T) {
	if c, _ := run(t, "STP", emu.Config{}, fourPads); c.ports.Results != [4]uint16{} {
		t.Errorf("the results are %04X", c.ports.Results)
	}
}
