package sa1

import "testing"

// iterationClocks times a loop that counts its iterations in I-RAM, while the console keeps
// an address on its bus.
func iterationClocks(t *testing.T, program string, consoleAddress uint32) int64 {
	t.Helper()
	board, slot := insert(t, "$222A=$FF; REP #$20;"+program)
	*slot.AddressBus = consoleAddress
	board.Write(regCCNT, 0, 0)
	iterationsAt := func(clock int64) int64 {
		board.RunTo(clock)
		return int64(board.Read(0x3000, 0, clock)) | int64(board.Read(0x3001, 0, clock))<<8
	}
	const span = 100_000
	before := iterationsAt(2 * samplePeriod)
	iterations := iterationsAt(2*samplePeriod+span) - before
	return (span + iterations/2) / iterations
}

func TestWaits(t *testing.T) {
	const workRAM, inROM, inIRAM, inBWRAM = 0x7E0000, 0x808000, 0x003000, 0x400000
	// INC has two cycles in ROM, four in I-RAM and one of its own.
	const even, odd, count = "loop: INC $00;", "NOP; loop: INC $00;", 7
	for name, tc := range map[string]struct {
		program string
		console uint32
		want    int64
	}{
		"a jump":                     {even + "JMP loop", workRAM, 2 * (count + 3 + 1)},
		"a jump to an odd address":   {odd + "JMP loop", workRAM, 2 * (count + 3 + 2)},
		"a branch":                   {even + "BRA loop", workRAM, 2 * (count + 3)},
		"a branch to an odd address": {odd + "BRA loop", workRAM, 2 * (count + 3 + 1)},
		"a call and its return":      {even + "JSR back; BRA loop; NOP; back: RTS", workRAM, 2 * (count + 6 + 1 + 6 + 2 + 3)},
		"contested ROM":              {even + "JMP loop", inROM, 2*(5+1) + 4*(2+3)},
		"contested I-RAM":            {even + "BRA loop", inIRAM, 2*(3+3) + 6*4},
		"free BW-RAM":                {even + "LDX $6000; NOP; BRA loop", workRAM, 2*(count+3+2+3) + 4},
		"contested BW-RAM":           {even + "LDX $6000; NOP; BRA loop", inBWRAM, 2*(count+3+2+3) + 8},
	} {
		if got := iterationClocks(t, tc.program, tc.console); got != tc.want {
			t.Errorf("%s: an iteration takes %d clocks, want %d", name, got, tc.want)
		}
	}
}
