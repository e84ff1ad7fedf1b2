package nes

import (
	"maps"
	"slices"
	"testing"

	"twoup/emu"
)

func TestOAMDMATakes513Or514Cycles(t *testing.T) {
	var stalls []int
	for _, delay := range []string{"LDA #$00", "LDA $00"} {
		c := start(t, assemble(t, delay+"; STA $4014; NOP"))
		cyclesOf(c, 2)
		stalls = append(stalls, cyclesOf(c, 1)-2)
	}
	if slices.Sort(stalls); !slices.Equal(stalls, []int{513, 514}) {
		t.Errorf("stalls of %v cycles", stalls)
	}
}

func TestOAMDMACopiesAPageFromTheOAMAddress(t *testing.T) {
	c := run(t, `fill: TXA; STA $0200,X; INX; BNE fill
		LDA #$04; STA $2003; LDA #$02; STA $4014
		LDA $2004; STA $00; LDA #$03; STA $2003; LDA $2004; STA $01; LDA #$02; STA $2003; LDA $2004; STA $02`+halt, emu.Config{}, emu.Input{})
	wantRAM(t, c, 0x00, 0xFF, 0xFE&0xE3)
}

const loopSample = "LDA #$4F; STA $4010; LDA #$10; STA $4015\n"

func TestSampleDMAStealsThreeCyclesAtFirstAndThenFour(t *testing.T) {
	c := start(t, assemble(t, loopSample+halt))
	cyclesOf(c, 4)
	stalls := map[int]int{}
	for stalls[4] < 10 && c.Clock < 12*432 {
		stalls[cyclesOf(c, 1)-3]++
	}
	if delete(stalls, 0); !maps.Equal(stalls, map[int]int{3: 1, 4: 10}) {
		t.Errorf("stalls by length: %v", stalls)
	}
}

func TestSampleDMADeletesPadBitsOnNTSCOnly(t *testing.T) {
	const source = loopSample + `poll: LDA #$01; STA $4016; LSR; STA $4016; LDX #$08
		bit: LDA $4016; AND #$01; ORA $00; STA $00; DEX; BNE bit; JMP poll`
	wantRAM(t, run(t, source, emu.Config{Machine: emu.Machine{Region: emu.NTSC}}, emu.Input{}), 1)
	wantRAM(t, run(t, source, emu.Config{Machine: emu.Machine{Region: emu.PAL}}, emu.Input{}), 0)
}
