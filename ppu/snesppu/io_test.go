package snesppu

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"twoup/emu"
)

func TestVRAMAddressRotatesAndSteps(t *testing.T) {
	for vmain, want := range map[uint8][2]int{
		0x80: {0x1253, 0x1254}, 0x81: {0x1253, 0x1273}, 0x82: {0x1253, 0x12D3}, 0x83: {0x1253, 0x12D3},
		0x84: {0x129A, 0x12A2}, 0x88: {0x1299, 0x12A1}, 0x8C: {0x129C, 0x12A4},
	} {
		r := newRig(t, 1)
		r.set(regVMAIN, vmain)
		r.setVRAM(0x9253, 0x1111, 0x2222)
		if got := [2]int{slices.Index(r.VRAM.Words[:], 0x1111), slices.Index(r.VRAM.Words[:], 0x2222)}; got != want {
			t.Errorf("VMAIN $%02X writes at %04X, want %04X", vmain, got, want)
		}
	}
}

func TestVRAMReadsLagByAWord(t *testing.T) {
	r := newRig(t, 1)
	r.setVRAM(5, 0x1100, 0x2200, 0x3300)
	r.setVRAM(5)
	r.wantReads("from a new address", regRDVRAMH, 0x11, 0x11, 0x22, 0x33)
}

func TestVRAMIsShutDuringThePicture(t *testing.T) {
	for _, tc := range []struct {
		line, h int
		open    bool
	}{{261, 1362, true}, {0, 4, true}, {0, 8, false}, {100, 1200, false}, {225, 4, false}, {225, 6, true}} {
		r := newRig(t, 1)
		r.setVRAM(0)
		r.set(regINIDISP, 15)
		r.runToLine(tc.line)
		r.Write(regVMDATAH, 1, tc.h)
		if written := r.VRAM.Words[0] != 0; written != tc.open || r.Ports.VRAMAddress != 1 {
			t.Errorf("line %d, clock %d: written is %v, and the address $%04X", tc.line, tc.h, written, r.Ports.VRAMAddress)
		}
	}
}

func TestBulkVRAMWritesMatchSingleOnesOrDoNothing(t *testing.T) {
	words, accepted := []byte{1, 2, 3, 4, 5, 6}, 0
	bulk, single := newRig(t, 1), newRig(t, 1)
	for vmain := range 256 {
		for _, r := range []rig{bulk, single} {
			r.set(regVMAIN, uint8(vmain), regVMADDL, 0xFF, regVMADDH, 0x7F, regINIDISP, 15)
			r.runToLine(224 + vmain>>4&3)
		}
		if bulk.WriteVRAM(words) {
			accepted++
			for i, value := range words {
				single.Write(regVMDATAL+uint8(i%2), value, 2*i)
			}
		}
		if !bytes.Equal(snapshot(bulk.PPU), snapshot(single.PPU)) {
			t.Fatalf("VMAIN $%02X: the states differ", vmain)
		}
	}
	if accepted == 0 {
		t.Error("no bulk write was accepted")
	}
}

func TestRunsOfWritesMatchSingleOnesOrDoNothing(t *testing.T) {
	accepted := map[uint8]int{}
	for seed := range uint64(24) {
		random, bulk, single := rand.New(rand.NewPCG(seed, 0)), New(emu.NTSC, false), New(emu.NTSC, false)
		both := []*PPU{bulk, single}
		for _, p := range both {
			scramble(p, seed, uint8(seed%8))
			p.SetDrawing(true)
		}
		for range ntscLines {
			h, run := random.IntN(1300), []byte{uint8(random.Uint32()), uint8(random.Uint32())}
			first := [...]uint8{regINIDISP, regVMAIN, regVMADDH, regCGDATA, regM7A, regBG1HOFS}[random.IntN(6)]
			for _, p := range both {
				p.Write(first, run[0]&0x8F, h)
			}
			reg := [...]uint8{regVMDATAL, regCGDATA, regOAMDATA, regBG1HOFS + run[1]%8, regM7A + run[1]%6, regTM}[random.IntN(6)]
			if writeRun(bulk, reg, run, h) {
				accepted[reg]++
				single.Write(reg, run[0], h+8)
				single.Write(reg+bit(reg == regVMDATAL), run[1], h+16)
			}
			if bulk.state != single.state {
				t.Fatalf("seed %d, line %d, clock %d: the states differ after $21%02X", seed, bulk.Beam.Line, h, reg)
			}
			for _, p := range both {
				p.NextLine()
			}
		}
		if err := differingPixel(bulk.Picture(), single.Picture()); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
	if want := 3 + 8 + 6; len(accepted) != want {
		t.Errorf("runs were accepted by %d registers, want %d", len(accepted), want)
	}
}

// writeRun offers two bytes at once, as DMA does when it starts h clocks into the line.
func writeRun(p *PPU, reg uint8, run []byte, h int) bool {
	switch reg {
	case regVMDATAL:
		return p.WriteVRAM(run)
	case regCGDATA:
		return p.WriteCGRAM(run, h)
	case regOAMDATA:
		return p.WriteOAM(run)
	}
	return p.WriteTwice(reg, run[0], run[1], h+8)
}

func TestOAMTakesWordsLowAndBytesHigh(t *testing.T) {
	r := newRig(t, 1)
	r.set(regOAMADDL, 0, regOAMDATA, 1, regOAMDATA, 2)
	r.get(regRDOAM)
	r.set(regOAMDATA, 3, regOAMADDL, 0)
	r.wantReads("a read between writes", regRDOAM, 1, 2, 1, 3)

	r.set(regOAMADDL, 0x31, regOAMADDH, 1, regOAMDATA, 9, regOAMADDL, 1)
	r.wantReads("the high table's mirror", regRDOAM, 9)
	r.set(regINIDISP, 15)
	r.runToLine(225)
	r.wantReads("reloaded at vertical blank", regRDOAM, 9)
}

func TestColorWriteDuringADotLandsOnItsColor(t *testing.T) {
	for h, want := range map[int]int{500: 5, 1100: 9} {
		r := newRig(t, 1)
		r.setTile(tilesOf(bg1), 4, 0, solid(5))
		r.set(regTM, 1, regCGADD, 9, regINIDISP, 15)
		runFrame(r.PPU, false, write{50, h, regCGDATA, 0x34}, write{50, h, regCGDATA, 0x92})
		if got := slices.Index(r.CGRAM[:], 0x1234); got != want {
			t.Errorf("a write at clock %d reaches colour %d, want %d", h, got, want)
		}
	}
}

func TestScrollRegistersShareALatch(t *testing.T) {
	r := newRig(t, 1)
	r.set(regBG1HOFS+2, 0x05, regBG1VOFS+4, 0xAA, regBG1HOFS+2, 0x01, regBG1VOFS+6, 0x02)
	if h, v := r.Registers.HOFS[bg2], r.Registers.VOFS[bg4]; h != 0x01AD || v != 0x0201 {
		t.Errorf("BG2HOFS is $%04X and BG4VOFS $%04X, want $01AD and $0201", h, v)
	}
}

func TestMultiplierIsSignedAndLeavesItsBusBehind(t *testing.T) {
	r := newRig(t, 1)
	r.setWord(regM7A, 0x1234)
	r.set(regM7A+1, 0xFE)
	r.wantReads("high", regMPYH, 0xFF)
	r.wantReads("low", regMPYL, 0x98)
	r.wantReads("middle", regMPYM, 0xDB)
	for reg := range uint8(regMPYL) {
		want := uint8(0x21)
		if reg < 0x30 && slices.Contains([]uint8{4, 5, 6, 8, 9, 10}, reg&15) {
			want = 0xDB
		}
		r.wantReads("write-only", reg, want)
	}
	r.wantReads("bit 4 of the status", regSTAT77, 0x11)
}

func TestCountersLatch(t *testing.T) {
	for h, dot := range map[int]int{0: 0, 1291: 322, 1296: 323, 1298: 324, 1314: 327, 1316: 328, 1362: 339} {
		r := newRig(t, 1)
		r.runToLine(258)
		r.Read(regSLHV, h, 0)
		low := uint8(dot)
		r.wantReads("dot", regOPHCT, low, low&0xFE|uint8(dot>>8), low)
		r.wantReads("line", regOPVCT, 2, 3)
		r.wantReads("flag", regSTAT78, 0x43, 0x03)
		r.wantReads("low byte again", regOPHCT, low)
	}
	r := newRig(t, 1)
	r.SetLatchPin(false, 40)
	r.Read(regSLHV, 80, 0)
	r.wantReads("only the pin's fall", regOPHCT, 10)
	r.wantReads("flag while it is low", regSTAT78, 0x43, 0x43)
}

func TestTwoFieldsLastAsDocumented(t *testing.T) {
	for _, tc := range []struct {
		region emu.Region
		setini uint8
		clocks int
	}{{emu.NTSC, 0, 714732}, {emu.NTSC, setiniInterlace, 716100}, {emu.PAL, 0, 2 * 425568}, {emu.PAL, setiniInterlace, 425568 + 426936}} {
		r := rig{New(tc.region, false), t}
		r.set(regSETINI, tc.setini)
		r.runToLine(0)
		clocks := 0
		for line, fields := r.Line(), 0; fields < 2; line = r.NextLine() {
			clocks, fields = clocks+line.Clocks, fields+int(bit(line.VBlank && line.AlikeAfter == 0))
		}
		if clocks != tc.clocks {
			t.Errorf("%v with SETINI %d: %d clocks, want %d", tc.region, tc.setini, clocks, tc.clocks)
		}
	}
}

func TestAnyStateThatLoadsRunsSafely(t *testing.T) {
	p := New(emu.NTSC, false)
	p.SetView(emu.View{Viewport: emu.UltraWide, Mode7Scale: 4})
	state, random, loaded := emu.NewState(p, p.Sections()...), rand.New(rand.NewPCG(1, 1)), 0
	for seed := range uint64(100) {
		scramble(p, seed, uint8(seed%8))
		damaged := state.Save(nil)
		for range 12 {
			damaged[len(damaged)-1-random.IntN(100)] ^= 1 << random.IntN(8)
		}
		if state.Load(damaged) == nil {
			loaded++
			p.Read(uint8(seed), random.IntN(3000)-800, 0)
			runFrame(p, true, randomWrites(seed)...)
		}
	}
	if loaded < 5 {
		t.Errorf("only %d damaged states loaded, too few to show anything", loaded)
	}
}
