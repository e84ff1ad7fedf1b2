package snes

import (
	"bytes"
	"testing"

	"twoup/emu"
	"twoup/snes/snestest"
)

const digits = "; digits: DB $01 $02 $03 $04 $05 $06 $07 $08"

// The port of work RAM shows what a channel sends to it.
const toWorkRAM = "$2181=$000000; $4301=$80; $4304=$00; $4307=$00;"

func TestDMAStepsAndPatterns(t *testing.T) {
	const fill = workRAMFill
	for _, tc := range []struct {
		setup string
		want  []byte
	}{
		{"$4300=$00", []byte{1, 2, 3, 4, 5, 6, fill}},
		{"$4300=$08", []byte{1, 1, 1, 1, 1, 1, fill}},
		{"$4300=$10; $4302=last", []byte{9, 8, 7, 6, 5, 4, fill}},
		{"$4300=$7F01", []byte{2, 4, 6, fill}},
		{"$4300=$7F03", []byte{3, 4, fill}},
		{"$4300=$7D04", []byte{4, fill}},
		{"$4300=$00; $1000=$01; $4302=$1000", []byte{fill}}, // work RAM to itself
	} {
		wantRAM(t, toWorkRAM+"$4302=digits; $4305=$0006;"+tc.setup+"; $420B=$01; STP"+digits+"; last: DB $09", tc.want...)
	}
}

func TestDMARoundTripThroughVRAM(t *testing.T) {
	wantRAM(t, `$2115=$80; $2116=$0000; $4300=$1801; $4302=digits; $4304=$000800; $420B=$01
		$2116=$0000; LDA $2139; LDA $213A; $4300=$3981; $4302=$7E0000; $4305=$0008; $420B=$01
		LDA $4302; STA $08; LDA $4305; STA $09; STP`+digits, 1, 2, 3, 4, 5, 6, 7, 8, 8, 0)
}

func TestDMAPauseIsAWholeNumberOfCPUCycles(t *testing.T) {
	// Three bytes take 40 clocks with their overhead. Getting on DMA's grid and
	// off it again makes that 48 or 54, for a CPU about to make a 6-clock cycle.
	pauses := map[int64]int{}
	for _, delay := range []string{"", "NOP", "NOP; NOP", "NOP; NOP; NOP"} {
		marks := marksOf(t, "$4300=$FF00; $4305=$0003"+awaitLine10+delay+"; LDA #$01"+mark+"STA $420B; NOP"+mark+"STP")
		pauses[marks[1]-marks[0]-2*markClocks-14]++
	}
	if pauses[48] != 3 || pauses[54] != 1 {
		t.Errorf("the pauses were %v", pauses)
	}
}

func TestALongDMAIsSpreadOverFrames(t *testing.T) {
	rom := snestest.Board{}.ROM(t, toWorkRAM+"$4300=$08; $4302=digits; $4305=$0000; $420B=$01; STZ $00; STP"+digits)
	c := boot(t, rom, emu.Config{})
	c.Step(emu.Input{}, emu.Hidden)
	if done := bytes.Count(c.ram[:], []byte{1}); done < 37_000 || done > 37_300 {
		t.Errorf("%d bytes moved in 225 lines", done)
	}
	other := boot(t, rom, emu.Config{})
	if err := other.State().Load(c.State().Save(nil)); err != nil {
		t.Fatal(err)
	}
	other.Step(emu.Input{}, emu.Hidden)
	if done := bytes.Count(other.ram[:], []byte{1}); done != 0xFFFF || other.ram[0] != 0 {
		t.Errorf("%d bytes moved after loading a state", done)
	}
}

func TestHDMAFollowsItsTable(t *testing.T) {
	const start = toWorkRAM + "$4302=table" + awaitVBlank + "$420C=$01;"
	wantRAM(t, start+"$4300=$00; STP; table: DB $05 $11 $83 $22 $33 $44 $00 $01 $66", 0x11, 0x22, 0x33, 0x44, workRAMFill)
	wantRAM(t, start+"$4300=$42; STP; table: DB $82 digits $80 digits $00"+digits, 1, 2, 3, 4, 1, 2, workRAMFill)
}

func TestHDMATakesItsTimeFromEachLine(t *testing.T) {
	const iteration = markClocks + 22
	marks := marksOf(t, "$4300=$FF01; $4302=table; $4304=$00"+awaitVBlank+"$420C=$01; loop:"+mark+"BRA loop; table: DB $8A")
	pauses := 0
	for i := 1; i < len(marks); i++ {
		if pause := marks[i] - marks[i-1] - iteration; pause != 0 && marks[i]%lineClocks > 1104 {
			// Overhead, two bytes and the table, between two waits for a grid.
			if pauses++; pause < 32+4 || pause > 32+16 || marks[i-1]%lineClocks > 1104+16 {
				t.Errorf("a pause of %d after %d", pause, marks[i-1]%lineClocks)
			}
		}
	}
	if pauses != 10 {
		t.Errorf("%d lines had a pause, want 10", pauses)
	}
}

func TestHDMAStopsAGeneralDMAOnItsChannel(t *testing.T) {
	c, _ := run(t, "$4300=$FF08; $4302=$008000; $4305=$1000"+awaitLine10+"$420C=$01; $420B=$01; STP", emu.Config{}, emu.Input{})
	if moved := 0x1000 - c.dma.Channels[0].Count; moved < 100 || moved > 125 || c.dma.General != 0 {
		t.Errorf("%d bytes moved", moved)
	}
}

// counter is a chip that answers DMA with the number of bytes left.
type counter struct{ stopwatch }

func (*counter) SupplyDMA(_ int, _ uint32, left uint16) (uint8, bool) { return uint8(left), left != 2 }

func TestACartridgeChipCanSupplyDMA(t *testing.T) {
	c := bootWith(t, toWorkRAM+"$4300=$00; $4302=digits; $4305=$0004; $420B=$01; STP"+digits, emu.Config{}, &counter{})
	c.Step(emu.Input{}, emu.Hidden)
	if want := []byte{4, 3, 3, 1}; !bytes.HasPrefix(c.ram[:], want) {
		t.Errorf("got % X, want % X", c.ram[:4], want)
	}
}
