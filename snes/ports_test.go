package snes

import (
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/snes/snestest"
)

var fourPads = emu.Pads(
	emu.ButtonB|emu.ButtonR, emu.ButtonY|emu.ButtonUp, emu.ButtonStart|emu.ButtonA, emu.ButtonRight|emu.ButtonX,
)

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

func bootControllerTest(t *testing.T, config emu.Config) *Console {
	t.Helper()
	rom, err := os.ReadFile("../testdata/cartridges/controllers.sfc")
	if err != nil {
		t.Fatal(err)
	}
	return boot(t, rom, config)
}

// The words are those that controllers.s names, from AUTO on, with ____ for any.
// Snes9x gives the same for five pads, and bsnes-mercury for the mice and for the
// Super Scope, whose Pause was not compared.
func TestDevicesReport(t *testing.T) {
	mouse1, mouse2, scope := emu.Controllers{Port1: emu.DeviceMouse}, emu.Controllers{Port2: emu.DeviceMouse}, emu.Controllers{Port2: emu.DeviceSuperScope}
	const fivePads = "0 1 b\n0 2 y\n0 3 start\n0 4 up\n0 5 a+r"
	for _, tc := range []struct {
		players      int
		controllers  emu.Controllers
		script, want string
	}{
		{5, emu.Controllers{}, fivePads, "8000 4000 0000 1000 ffff ffff 0800 0090"},
		{4, emu.Controllers{}, fivePads, "8000 4000 0000 1000 ffff ffff 0800 0000"},
		{2, mouse1, "10 1 primary by 3,-2", "0041 0000 0000 0000 8203 ffff ffff 0000 ffff ffff ____ 0000 005a ffc4"},
		{2, mouse2, "10 2 secondary by -5,7", "0000 0081 0000 0000 ffff 0785 ffff 0000"},
		{2, mouse2, "20 1 select\n21 1 -", "0000 0011 0000 0000 ffff 0000 ffff 0000"},
		{2, scope, "0 2 at 128,119", "0000 00ff 0000 0000 ffff ffff ffff 0000 0098 0078 ____ 0000"},
		{2, scope, "10 2 primary at 128,119", "0000 00ff 0000 0000 ffff ffff ffff 0000 0098 0078 ____ 0001"},
		{2, scope, "10 2 secondary at 128,119", "0000 40ff 0000 0000 ffff ffff ffff 0000 0098 0078 ____ 0000"},
		{2, scope, "10 2 select+primary at 128,119", "0000 a0ff 0000 0000 ffff ffff ffff 0000 0098 0078 ____ 001e"},
		{2, scope, "39 2 start at 128,119", "0000 10ff"},
		{2, scope, "38 2 start at 128,119", "0000 00ff"},
		{2, scope, "0 2 -", "0000 02ff 0000 0000 ffff ffff ffff 0000 ffff ffff"},
	} {
		script, err := emu.ParseScript([]byte(tc.script))
		if err != nil {
			t.Fatal(err)
		}
		config := emu.Config{Machine: emu.Machine{Players: tc.players, Controllers: tc.controllers}}
		c := bootControllerTest(t, config)
		for frame := range 40 {
			c.Step(script.At(frame), emu.Hidden)
		}
		for i, want := range strings.Fields(tc.want) {
			if got := fmt.Sprintf("%04x", binary.LittleEndian.Uint16(c.ram[0x20+2*i:])); got != want && want != "____" {
				t.Errorf("%v, %q: word %d is %s, want %s", tc.controllers, tc.script, i, got, want)
			}
		}
		stepped := config
		stepped.NoFastPaths = true
		if _, err := emu.Probe(emu.ProbeOptions{
			Boot:        func() (emu.Console, error) { return bootControllerTest(t, config), nil },
			BootStepped: func() (emu.Console, error) { return bootControllerTest(t, stepped), nil },
			Script:      script, Frames: 14,
		}); err != nil {
			t.Errorf("%v: %v", tc.controllers, err)
		}
	}
}

func TestMouseKeepsItsMotionUntilThatIsRead(t *testing.T) {
	c := boot(t, snestest.Board{}.ROM(t, "$4200=$01; idle: BRA idle"), emu.Config{Machine: emu.Machine{Controllers: emu.Controllers{Port1: emu.DeviceMouse}}})
	for range 5 {
		c.Step(emu.Input{Ports: [emu.MaxSeats]emu.PortInput{emu.MoveBy(4, -100)}}, emu.Hidden)
	}
	if got := c.ports.Mice[0].Unread; got != [2]int8{20, -127} {
		t.Errorf("after automatic reading alone, %d is left", got)
	}
}

func TestRevision1PortsAreMigrated(t *testing.T) {
	c := bootControllerTest(t, emu.Config{})
	emutest.LoadRevision(t, c, 1, "ports", struct{ Shifters [4]uint16 }{[4]uint16{0x8001, 3: 0x1234}})
	if got := c.ports.Shifters; got != [...]uint32{0x8001FFFF, 0xFFFF, 0xFFFF, 0x1234FFFF, 0xFFFF} {
		t.Errorf("the shifters are %08X", got)
	}
}
