package snes

import (
	"testing"

	"twoup/emu"
	"twoup/snes/snestest"
)

func TestAccessesTakeTheirRegionsTime(t *testing.T) {
	for _, tc := range []struct {
		fastROM, address string
		want             int64
	}{
		{"$00", "$000000", 8}, {"$00", "$002100", 6}, {"$00", "$004016", 12}, {"$00", "$8041FF", 12},
		{"$00", "$004200", 6}, {"$00", "$006000", 8}, {"$00", "$808000", 8}, {"$00", "$C00000", 8},
		{"$01", "$808000", 6}, {"$01", "$C00000", 6}, {"$01", "$008000", 8}, {"$01", "$7E2000", 8}, {"$01", "$800000", 8},
	} {
		marks := marksOf(t, "$420D="+tc.fastROM+awaitLine10+mark+"LDA "+tc.address+mark+"STP")
		if got := marks[1] - marks[0] - markClocks - 4*slowClocks; got != tc.want {
			t.Errorf("%s with MEMSEL %s took %d clocks, want %d", tc.address, tc.fastROM, got, tc.want)
		}
	}
}

func TestRefreshPausesTheCPUOnceALine(t *testing.T) {
	const iteration = markClocks + 22
	marks := marksOf(t, "loop:"+mark+"BRA loop")
	pauses := int64(0)
	for i := 1; marks[i] < 100*lineClocks; i++ {
		if gap := marks[i] - marks[i-1]; gap != iteration {
			pauses++
			if from, to := marks[i-1]%lineClocks, marks[i]%lineClocks; gap != iteration+40 || from > 538 || to < 534+40 {
				t.Fatalf("an iteration took from %d to %d", from, to)
			}
		}
	}
	if pauses != 100 {
		t.Errorf("%d pauses in 100 lines", pauses)
	}
}

func TestInterruptsWakeTheCPUOnTime(t *testing.T) {
	// WAI ends in two cycles. Then come the interrupt sequence and the mark.
	const latency = 2*fastClocks + 62 + markClocks
	for _, tc := range []struct {
		setup string
		want  []int64
	}{
		{"$4200=$80", []int64{225*lineClocks + 6}},
		{"$2133=$04; $4200=$80", []int64{240*lineClocks + 6}},
		{"$4209=$0064; $4200=$20", []int64{100*lineClocks + 14, 362*lineClocks + 14}},
		{"$4207=$0020; $4209=$0064; $4200=$30", []int64{100*lineClocks + 4*0x20 + 18}},
		{"$4207=$0153; $4209=$0064; $4200=$30", []int64{101*lineClocks + 10}},
		{"$4207=$00C8; $4200=$10", []int64{818, lineClocks + 818, 2*lineClocks + 818}},
		{"$4207=$0154; $4200=$10", nil},
		{"$4209=$0106; $4200=$20", nil},
		{"$4207=$0153; $4209=$0105; $4200=$30", nil},
	} {
		marks := marksOf(t, tc.setup+"; CLI; loop: WAI; BRA loop; irq: nmi:"+mark+"LDA $4211; RTI")
		if len(marks) < len(tc.want) || tc.want == nil && marks != nil {
			t.Errorf("%s: %d interrupts", tc.setup, len(marks))
			continue
		}
		for i, want := range tc.want {
			if late := marks[i] - latency - want; late < 0 || late >= fastClocks {
				t.Errorf("%s: interrupt %d came %d clocks late", tc.setup, i, late)
			}
		}
	}
}

func TestInterruptFlags(t *testing.T) {
	// Reading clears a flag. The unused bits are the operand's high byte, $42.
	wantRAM(t, awaitVBlank+"NOP; LDA $4210; STA $00; LDA $4210; STA $01; STP", 0xC2, 0x42)
	wantRAM(t, "$4209=$000A; $4200=$20; WAI; LDA $4211; STA $00; LDA $4211; STA $01; STP", 0xC2, 0x42)
	wantRAM(t, awaitLine10+"LDA $4211; STA $00; STP", 0x42)
	// An NMI that is enabled late still comes, unless its flag has been read.
	const handler = "; $4200=$80; NOP; STZ $4200; STP; nmi: $00=$01; RTI"
	wantRAM(t, "STZ $00"+awaitVBlank+handler, 1)
	wantRAM(t, "STZ $00"+awaitVBlank+"LDA $4210"+handler, 0)
}

func TestHBlankFlagRisesAtDot274(t *testing.T) {
	marks := marksOf(t, awaitLine10+"wait: BIT $4212; BVC wait"+mark+"STP")
	if seen := marks[0] - markClocks - 2*slowClocks - readHoldClocks - 10*lineClocks; seen < 1096 || seen >= 1096+52 {
		t.Errorf("the flag was first seen at %d", seen)
	}
}

func TestUnmappedReadsReturnTheLastByteOnTheBus(t *testing.T) {
	wantRAM(t, "LDA $5432; STA $00; LDA $212000; STA $01; LDA $21C0; STA $02; LDA $430C; STA $03; STP", 0x54, 0x21, 0x21, 0x43)
}

func TestArithmeticTakesACyclePerBit(t *testing.T) {
	const (
		results = "; REP #$20; LDA $4214; STA $00; LDA $4216; STA $02; STP"
		wait    = "; XBA; XBA; XBA; XBA"
	)
	wantRAM(t, "$4202=$C8FA"+wait+results, 0xC8, 0x00, 0x50, 0xC3)
	wantRAM(t, "$4204=$07C350"+wait+results, 0xE6, 0x1B, 0x06, 0x00)
	wantRAM(t, "$4204=$001234"+wait+results, 0xFF, 0xFF, 0x34, 0x12)
	// Three fetches come before the read, so three bits of $FF have been added.
	wantRAM(t, awaitLine10+"$4202=$01FF; LDA $4216; STA $00; $4203=$01; NOP; LDA $4216; STA $01; STP", 0x07, 0x1F)
}

func TestACartridgeChipCanInterruptAnIdleCPU(t *testing.T) {
	marks := marksOf(t, "CLI; STA $3001"+mark+"loop: BRA loop; irq:"+mark+"LDA $3001; RTI")
	if len(marks) != 2 {
		t.Fatalf("%d interrupts, want 1", len(marks)-1)
	}
	if late := marks[1] - marks[0] - 1000 - 62; late < 0 || late > 30 {
		t.Errorf("the interrupt came %d clocks late", late)
	}
}

func TestTheSA1SlowsDownWhileTheConsoleIsInROM(t *testing.T) {
	iterations := func(console string, config emu.Config) int {
		c := boot(t, snestest.Board{MapMode: 3, Chipset: 0x35, RAMSize: 3}.ROM(t, `BRA start
			count: CLC; XCE; $222A=$FF; REP #$20; loop: INC; STA $00; JMP loop
			start: $2203=count; STZ $2200;`+console), config)
		c.Step(emu.Input{}, emu.Hidden)
		return int(c.bus.read(0x3000)) | int(c.bus.read(0x3001))<<8
	}
	free := iterations("STP", emu.Config{})
	for console, percent := range map[string]int{
		"spin: JMP spin": 60,
		"$4300=$8008; $4302=$008000; again: $420B=$01; BRA again": 60,
		"$4300=$1808; $4302=$7E0000; again: $420B=$01; BRA again": 100,
	} {
		got := iterations(console, emu.Config{})
		if stepped := iterations(console, emu.Config{NoFastPaths: true}); got != stepped {
			t.Errorf("%s: %d iterations, but %d when stepped", console, got, stepped)
		}
		if off := 100*got/free - percent; off < -5 || off > 5 {
			t.Errorf("%s: %d iterations of %d, want about %d%%", console, got, free, percent)
		}
	}
}
