package cart

import "testing"

func TestCycleCounters(t *testing.T) {
	for _, tc := range []struct {
		spec
		start string
		// first is in cycles from the last write of start. After ack, which takes
		// four cycles a write, the next comes in second, or never for -1.
		first  int64
		ack    string
		second int64
	}{
		{spec{mapper: 5}, "520A=1 5209=0", 256, "", 0},
		{spec{mapper: 16, submapper: 4}, "600B=10 600C=1 600A=1", 0x111, "600A=1", 0x10000 - 4},
		{spec{mapper: 16, submapper: 5}, "800B=10 800C=1 800A=1", 0x111, "800A=1", 0x111},
		{spec{mapper: 18}, "E000=4 E001=3 E002=2 E003=1 F000=0 F001=1", 0x1235, "F000=0", 0x1235},
		{spec{mapper: 18}, "E000=4 E001=3 E002=2 E003=1 F000=0 F001=5", 0x35, "F001=5", 0x100 - 4},
		{spec{mapper: 19}, "5000=00 5800=FF", 0xFF, "5800=7F", -1},
		{spec{mapper: 21, submapper: 1}, "F000=0 F002=F F004=7", 16, "F006=0", 12},
		{spec{mapper: 23, submapper: 1}, "F000=D F001=F F002=2", 341, "F003=0", -1},
		{spec{mapper: 24}, "F000=FF F001=3", 114, "F002=0", 110},
		{spec{mapper: 64}, "C000=4 E001=0 C001=1", 6*4 + 1, "E000=0 E001=0", 5*4 - 8},
		{spec{mapper: 65}, "9005=1 9006=0 9004=0 9003=80", 256, "9003=80", -1},
		{spec{mapper: 67}, "C800=1 C800=2 D800=10", 0x103, "8000=0", -1},
		{spec{mapper: 67}, "C800=1 C800=2 D800=10", 0x103, "D800=0", 0},
		{spec{mapper: 69}, "8000=E A000=10 8000=F A000=1 8000=D A000=81", 0x111, "A000=81", 0x10000 - 4},
		{spec{mapper: 73}, "8000=0 9000=F A000=E B000=F C000=3", 0x110, "D000=0", 0x110 - 4},
		{spec{mapper: 73}, "8000=0 9000=F C000=6", 0x10, "D000=0", -1},
		{spec{mapper: 85}, "E010=F0 F000=6", 16, "F010=0", -1},
		{spec{mapper: 168, chrRAM: true}, "F080=FF F000=0", 1024, "F080=FF F000=0", 1024},
		{spec{mapper: 168, chrRAM: true}, "F080=FF F000=0", 1024, "F080=FF", -1},
	} {
		r := newRig(t, tc.spec).do(tc.start)
		if first, second := r.untilIRQ(1<<17), r.do(tc.ack).untilIRQ(1<<17); first != tc.first || second != tc.second {
			t.Errorf("mapper %v after %s: IRQs after %d and %d cycles, want %d and %d", tc.spec, tc.start, first, second, tc.first, tc.second)
		}
	}
}

func TestChampionshipTimer(t *testing.T) {
	r := newRig(t, spec{mapper: 105}).do(serial(0xA000, 0))
	if asserted, deadline := r.IRQ(); asserted || (deadline-r.cycle)/1789773 != 6*60+14 {
		t.Fatalf("the contest ends after %d cycles", deadline-r.cycle)
	}
	r.RunTo(r.cycle + championshipCycles)
	if asserted, _ := r.IRQ(); !asserted {
		t.Error("it did not end")
	}
}

func TestLineCounters(t *testing.T) {
	for _, tc := range []struct {
		spec
		start     string
		line, dot int // where the beam is, within a CPU cycle, or line -1 for nowhere
	}{
		{spec{mapper: 4}, "C000=0A C001=0 E001=0", 9, 262},
		{spec{mapper: 4}, "C000=0A C001=0", -1, 0},
		{spec{mapper: 4}, "C000=00 E001=0", 261, 262},
		{spec{mapper: 4, submapper: 4}, "C000=00 E001=0", -1, 0},
		{spec{mapper: 4, submapper: 4}, "C000=00 C001=0 E001=0", 261, 262},
		{spec{mapper: 4, submapper: 3}, "C000=0A C001=0 E001=0", 9, 262 + 4},
		{spec{mapper: 33, iNES: true}, "C000=F5 C001=0 C002=0", 9, 262 + 12},
		{spec{mapper: 48}, "C000=F5 C001=0 C002=0", 9, 262 + 12},
		{spec{mapper: 48, submapper: 1}, "C000=F5 C001=0 C002=0", 9, 262 + 12}, // no document defines this submapper
		{spec{mapper: 64}, "C000=0A C001=0 E001=0", 10, 262 + 6},
		// A write to $C001 resets the prescaler, so leaving cycle mode adds no clock.
		{spec{mapper: 64}, "C000=0A C001=1 A000=0 C001=0 E001=0", 10, 262 + 6},
		{spec{mapper: 5}, "5203=64 5204=80", 100, 5},
		{spec{mapper: 5}, "5203=00 5204=80", -1, 0},
		{spec{mapper: 5}, "5203=F0 5204=80", -1, 0},
	} {
		r := newRig(t, tc.spec).runToLine(245).do("2000=08 2001=18 " + tc.start)
		fired := r.untilIRQ(60000) >= 0
		if line, dot := r.PPU.Beam(); fired != (tc.line >= 0) || fired && (line != tc.line || dot < tc.dot || dot > tc.dot+2) {
			t.Errorf("mapper %v after %s: fired %v at line %d, dot %d", tc.spec, tc.start, fired, line, dot)
		}
	}
}

// Its four registers are the MMC3's $C000, $C001, $E001 and $E000.
func TestOnlyC003AcknowledgesTheTC0690(t *testing.T) {
	r := newRig(t, spec{mapper: 48}).runToLine(245).do("2000=08 2001=18 C000=F5 C001=0 C002=0")
	r.untilIRQ(60000)
	if asserted, _ := r.do("C000=F5 C001=0 C002=0").IRQ(); !asserted {
		t.Error("reloading the counter released the IRQ")
	}
	if asserted, _ := r.do("C003=0").IRQ(); asserted {
		t.Error("$C003 did not release the IRQ")
	}
}
