package nes

import (
	"slices"
	"testing"

	"twoup/emu"
)

// readPorts leaves four bytes of each of $4016 and $4017's first data lines,
// then the same of their second, with the first bit of each byte lowest.
const readPorts = `LDA #$01; STA $4016; LSR; STA $4016
	byte: LDY #$08
	bit: LDA $4016; LSR; ROR $00,X; LSR; ROR $08,X
	LDA $4017; LSR; ROR $04,X; LSR; ROR $0C,X
	DEY; BNE bit; INX; CPX #$04; BNE byte` + halt

func TestPadsReportThroughEachWiring(t *testing.T) {
	in := emu.Input{Pads: [...]emu.Buttons{0x11 | emu.ButtonX, 0x22, 0x33, 0x44}}
	wantRAM(t, run(t, readPorts, emu.Config{Machine: emu.Machine{Players: 2}}, in), 0x11, 0xFF, 0xFF, 0xFF, 0x22, 0xFF, 0xFF, 0xFF, 0, 0, 0, 0, 0)
	wantRAM(t, run(t, readPorts, emu.Config{Machine: emu.Machine{Players: 4}}, in), 0x11, 0x33, 0x08, 0xFF, 0x22, 0x44, 0x04, 0xFF, 0, 0, 0, 0, 0)

	famicom := []byte{0x11, 0xFF, 0xFF, 0xFF, 0x22, 0xFF, 0xFF, 0xFF, 0x33, 0xFF, 0xFF, 0xFF, 0x44}
	wantRAM(t, run(t, readPorts, emu.Config{Machine: emu.Machine{Players: 4, Controllers: emu.Controllers{FamicomPads: true}}}, in), famicom...)
}

func TestStrobedPadRepeatsA(t *testing.T) {
	c := run(t, "LDA #$01; STA $4016; LDA $4016; STA $00; LDA $4016; STA $01"+halt, emu.Config{}, emu.Input{Pads: [4]emu.Buttons{emu.ButtonA}})
	wantRAM(t, c, 0x41, 0x41)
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
		aim          emu.Zapper
		lit          bool
	}{
		{"white", "$30", emu.Zapper{X: 100, Y: 100, OnScreen: true, Trigger: true}, true},
		{"corner", "$30", emu.Zapper{X: 255, Y: 0, OnScreen: true}, true},
		{"black", "$0F", emu.Zapper{X: 100, Y: 100, OnScreen: true}, false},
		{"away", "$30", emu.Zapper{X: 100, Y: 100, Trigger: true}, false},
	} {
		c := run(t, watchZapper(tc.colour), withZapper, emu.Input{Zapper: tc.aim})
		// A poll takes 15 cycles, and the light lasts for 20 to 26 lines of 114.
		if polls := c.ram[0]; tc.lit && (polls < 150 || polls > 200) || !tc.lit && polls != 0 {
			t.Errorf("%s: light in %d polls", tc.name, polls)
		}
		if pulled := c.ram[1] != 0; pulled != tc.aim.Trigger {
			t.Errorf("%s: trigger %v", tc.name, pulled)
		}
	}
}

func TestZapperSurvivesHiddenFramesAndRestores(t *testing.T) {
	aim := emu.Input{Zapper: emu.Zapper{X: 10, Y: 236, OnScreen: true}} // still lit as the frame ends
	checkPathsAgree(t, romFile(0, assemble(t, watchZapper("$30"))), withZapper, 6, func(int) emu.Input { return aim })
}

func TestZapperSeesTheSameUnderAnyPalette(t *testing.T) {
	aim := emu.Input{Zapper: emu.Zapper{X: 100, Y: 100, OnScreen: true}}
	for colour, look := range map[string]emu.Pixel{"$30": emu.RGB(0, 0, 0), "$0F": emu.RGB(255, 255, 255)} {
		inverted := withZapper
		inverted.Palette = (*emu.Palette)(slices.Repeat([]emu.Pixel{look}, len(emu.Palette{})))
		if run(t, watchZapper(colour), inverted, aim).State().Digest() != run(t, watchZapper(colour), withZapper, aim).State().Digest() {
			t.Errorf("the palette changes what the Zapper sees of colour %s", colour)
		}
	}
}
