package nes

import (
	"encoding/hex"
	"os"
	"slices"
	"testing"

	"twoup/emu"
	"twoup/emu/emutest"
)

// readPorts leaves four bytes of each of $4016 and $4017's first data lines,
// then the same of their second, with the first bit of each byte lowest.
const readPorts = `LDA #$01; STA $4016; LSR; STA $4016
	byte: LDY #$08
	bit: LDA $4016; LSR; ROR $00,X; LSR; ROR $08,X
	LDA $4017; LSR; ROR $04,X; LSR; ROR $0C,X
	DEY; BNE bit; INX; CPX #$04; BNE byte` + halt

func TestPadsReportThroughEachWiring(t *testing.T) {
	in := emu.Pads(0x11|emu.ButtonX, 0x22, 0x33, 0x44)
	wantRAM(t, run(t, readPorts, emu.Config{Machine: emu.Machine{Players: 2}}, in), 0x11, 0xFF, 0xFF, 0xFF, 0x22, 0xFF, 0xFF, 0xFF, 0, 0, 0, 0, 0)
	wantRAM(t, run(t, readPorts, emu.Config{Machine: emu.Machine{Players: 4}}, in), 0x11, 0x33, 0x08, 0xFF, 0x22, 0x44, 0x04, 0xFF, 0, 0, 0, 0, 0)

	famicom := []byte{0x11, 0xFF, 0xFF, 0xFF, 0x22, 0xFF, 0xFF, 0xFF, 0x33, 0xFF, 0xFF, 0xFF, 0x44}
	wantRAM(t, run(t, readPorts, emu.Config{Machine: emu.Machine{Players: 4, Controllers: emu.Controllers{FamicomPads: true}}}, in), famicom...)
}

func TestStrobedPadRepeatsA(t *testing.T) {
	c := run(t, "LDA #$01; STA $4016; LDA $4016; STA $00; LDA $4016; STA $01"+halt, emu.Config{}, emu.Pads(emu.ButtonA))
	wantRAM(t, c, 0x41, 0x41)
}

func inPort2(input emu.PortInput) emu.Input {
	return emu.Input{Ports: [emu.MaxSeats]emu.PortInput{1: input}}
}

var withZapper = emu.Config{Machine: emu.Machine{Controllers: emu.Controllers{Port2: emu.DeviceZapper}}}

// watchZapper paints the screen in a colour, then counts in $00 the polls of
// one frame that see light, and keeps the trigger in $01.
func watchZapper(colour string) string {
	return `LDA #$3F; STA $2006; STX $2006; LDA #` + colour + `; STA $2007; STX $2006; STX $2006
		wait: BIT $2002; BPL wait; LDA #$80; STA $2000
		poll: LDA $4017; TAY; AND #$08; BNE poll; INX; JMP poll
		nmi: PHA; STX $00; LDX #$00; TYA; AND #$10; STA $01; PLA; RTI`
}

func TestZapperSeesBrightPixelsForSomeLines(t *testing.T) {
	for _, tc := range []struct {
		name, colour string
		aim          emu.PortInput
		lit          bool
	}{
		{"white", "$30", emu.PointAt(100, 100) | emu.PointerPrimary, true},
		{"corner", "$30", emu.PointAt(255, 0), true},
		{"black", "$0F", emu.PointAt(100, 100), false},
		{"away", "$30", emu.PointerPrimary, false},
	} {
		c := run(t, watchZapper(tc.colour), withZapper, inPort2(tc.aim))
		// A poll takes 15 cycles, and the light lasts for 20 to 26 lines of 114.
		if polls := c.ram[0]; tc.lit && (polls < 150 || polls > 200) || !tc.lit && polls != 0 {
			t.Errorf("%s: light in %d polls", tc.name, polls)
		}
		if pulled := c.ram[1] != 0; pulled != (tc.aim&emu.PointerPrimary != 0) {
			t.Errorf("%s: trigger %v", tc.name, pulled)
		}
	}
}

func TestZapperSurvivesHiddenFramesAndRestores(t *testing.T) {
	aim := inPort2(emu.PointAt(10, 236)) // still lit as the frame ends
	checkPathsAgree(t, romFile(0, assemble(t, watchZapper("$30"))), withZapper, 6, func(int) emu.Input { return aim })
}

func TestZapperSeesTheSameUnderAnyPalette(t *testing.T) {
	aim := inPort2(emu.PointAt(100, 100))
	for colour, look := range map[string]emu.Pixel{"$30": emu.RGB(0, 0, 0), "$0F": emu.RGB(255, 255, 255)} {
		inverted := withZapper
		inverted.Palette = (*emu.Palette)(slices.Repeat([]emu.Pixel{look}, len(emu.Palette{})))
		if run(t, watchZapper(colour), inverted, aim).State().Digest() != run(t, watchZapper(colour), withZapper, aim).State().Digest() {
			t.Errorf("the palette changes what the Zapper sees of colour %s", colour)
		}
	}
}

const cartridgeFolder = "../testdata/cartridges/nes"

func TestCartridgesAreBuiltFromTheirSource(t *testing.T) {
	emutest.CheckBuiltFromSource(t, cartridgeFolder)
}

func bootControllerTest(t *testing.T, config emu.Config) *Console {
	t.Helper()
	rom, err := os.ReadFile(cartridgeFolder + "/controllers.nes")
	if err != nil {
		t.Fatal(err)
	}
	return boot(t, rom, config)
}

// The lines are what Mesen 0.9.9 gives. Its Zapper sees the square for 20 polls.
func TestDevicesDriveTheirLines(t *testing.T) {
	for _, tc := range []struct {
		controllers emu.Controllers
		script      string
		lines       string
		lit         int // the port whose gun sees the square, from 1
	}{
		{emu.Controllers{Port2: emu.DeviceZapper}, "0 2 primary at 128,120", "0000000000" + "000000ffff", 2},
		{emu.Controllers{Port2: emu.DeviceZapper}, "0 2 at 50,120", "0000000000" + "000000ff00", 0},
		{emu.Controllers{Port1: emu.DeviceZapper}, "0 1 primary at 128,120", "000000ffff" + "0000000000", 1},
		{emu.Controllers{Port2: emu.DevicePaddle}, "0 2 primary at 0,0", "0000000000" + "000000ffab", 0},
		{emu.Controllers{Port2: emu.DevicePaddle}, "0 2 at 255,0\n6 2 -", "0000000000" + "000000000b", 0},
		{emu.Controllers{Port1: emu.DeviceFamicomPaddle}, "0 1 primary at 255,0", "00ff000000" + "000b000000", 0},
		{emu.Controllers{Port1: emu.DeviceFamicomPaddle}, "0 1 at 0,0", "0000000000" + "00ab000000", 0},
	} {
		script, err := emu.ParseScript([]byte(tc.script))
		if err != nil {
			t.Fatal(err)
		}
		config := emu.Config{Machine: emu.Machine{Controllers: tc.controllers}}
		c := bootControllerTest(t, config)
		for frame := range 10 {
			c.Step(script.At(frame), emu.Hidden)
		}
		if got := hex.EncodeToString(c.ram[:10]); got != tc.lines {
			t.Errorf("%v, %q: the lines are %s, want %s", tc.controllers, tc.script, got, tc.lines)
		}
		for port, polls := range c.ram[10:12] {
			if lit := tc.lit == port+1; tc.controllers.Device(port) == emu.DeviceZapper && (lit && (polls < 20 || polls > 26) || !lit && polls != 0) {
				t.Errorf("%v, %q: light in %d polls", tc.controllers, tc.script, polls)
			}
		}
		stepped := config
		stepped.NoFastPaths = true
		if _, err := emu.Probe(emu.ProbeOptions{
			Boot:        func() (emu.Console, error) { return bootControllerTest(t, config), nil },
			BootStepped: func() (emu.Console, error) { return bootControllerTest(t, stepped), nil },
			Script:      script, Frames: 20,
		}); err != nil {
			t.Errorf("%v: %v", tc.controllers, err)
		}
	}
}

func TestRevision1PortsAreMigrated(t *testing.T) {
	c := boot(t, romFile(0, assemble(t, halt)), withZapper)
	emutest.LoadRevision(t, c, 1, "ports", struct{ ZapperLitUntil int64 }{1234})
	if got := c.ports; got.LitUntil != [2]int64{0, 1234} || got.Paddles[1].Knob != knobCentre {
		t.Errorf("loaded %+v", got.portState)
	}
}
