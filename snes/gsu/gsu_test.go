package gsu

import (
	"testing"

	"twoup/snes/cart"
	"twoup/snes/w65816"
)

const ownsAll = scmrOwnsROM | scmrOwnsRAM

// start has a chip run a program from the start of its ROM, at 21 MHz.
func start(scmr uint8, program ...byte) *GSU {
	rom := make([]byte, 0x10000)
	copy(rom, program)
	g := New(cart.Slot{Image: cart.Image{ROM: rom}, Map: &w65816.Map{}, RAM: make([]byte, 0x10000)}).(*GSU)
	g.Reset(0)
	g.setPorts(0, portCLSR, 1, portSCMR, scmr, 2*regPC, 0x00, 2*regPC+1, 0x80)
	return g
}

func (g *GSU) setPorts(clock int64, portsAndValues ...uint8) {
	for i := 0; i < len(portsAndValues); i += 2 {
		g.Write(portsStart+uint32(portsAndValues[i]), portsAndValues[i+1], clock)
	}
}

func clocksToStop(g *GSU) int64 {
	g.execute(1 << 20)
	return g.Clock
}

func TestTiming(t *testing.T) {
	const nop, cache, store, load, longMultiply, incrementR14, getByte = 0x01, 0x02, 0x31, 0x41, 0x9F, 0xDE, 0xEF
	// The first line of the cache fills during the instruction after CACHE.
	empty := clocksToStop(start(ownsAll, cache, nop))
	for name, tc := range map[string]struct {
		code []byte
		want int64
	}{
		"cached instructions":          {[]byte{nop, nop, nop}, 3},
		"a slow long multiplication":   {[]byte{longMultiply}, 8},
		"a store, in the background":   {[]byte{store}, 1},
		"a second store, which waits":  {[]byte{store, store}, 11},
		"a load":                       {[]byte{load}, 11},
		"a byte of ROM wanted at once": {[]byte{incrementR14, getByte}, 6},
	} {
		if got := clocksToStop(start(ownsAll, append([]byte{cache, nop}, tc.code...)...)) - empty; got != tc.want {
			t.Errorf("%s: %d clocks, want %d", name, got, tc.want)
		}
	}
	if got := clocksToStop(start(ownsAll, nop, nop, nop)) - clocksToStop(start(ownsAll)); got != 15 {
		t.Errorf("three instructions from ROM take %d clocks", got)
	}
}

func TestChipWaitsForAMemoryThatItWasNotGiven(t *testing.T) {
	const incrementR0, store = 0xD0, 0x31
	g := start(scmrOwnsROM, incrementR0, store)
	if g.RunTo(1000); !g.Running || g.R[0] != 1 || g.ram[0] != 0 {
		t.Fatalf("without the RAM: running %v, R0 %d, stored %d", g.Running, g.R[0], g.ram[0])
	}
	g.setPorts(1000, portSCMR, ownsAll)
	if held := g.Read(0x700000, 0xEE, 1000); held != 0xEE {
		t.Errorf("the console read $%02X from RAM that the chip holds", held)
	}
	if freed := g.Read(0x700000, 0xEE, 2000); freed != 1 {
		t.Errorf("after the STOP the console read $%02X", freed)
	}
}

func TestLongJumpRunsCodeFromRAM(t *testing.T) {
	// IBT R8,#$70; IWT R0,#$1234; LJMP R8; NOP
	g := start(ownsAll, 0xA8, 0x70, 0xF0, 0x34, 0x12, 0x3D, 0x98, 0x01)
	copy(g.ram[0x1234:], []byte{0xA1, 0x55}) // IBT R1,#$55
	if g.RunTo(1000); g.Running || g.R[1] != 0x55 || g.CBR != 0x1230 || g.R[regPC] != 0x1238 {
		t.Errorf("running %v, R1 $%04X, CBR $%04X, R15 $%04X", g.Running, g.R[1], g.CBR, g.R[regPC])
	}
}

func TestSpriteLayoutOfTheScreen(t *testing.T) {
	g := start(ownsAll | scmrHeight0 | scmrHeight1 | 1)
	if got := g.rowAddress(0x88, 0x93); got != 0x321*32+6 {
		t.Errorf("the row is at $%05X", got)
	}
}

func TestAMaskedStopLeavesNoIRQBehind(t *testing.T) {
	for cfgr, want := range map[uint8]bool{0: true, cfgrMaskIRQ: false} {
		g := start(ownsAll)
		g.setPorts(0, portCFGR, cfgr)
		g.setPorts(1000, portCFGR, 0)
		if irq, _ := g.RunTo(1000); irq != want {
			t.Errorf("after a STOP with CFGR $%02X, the IRQ is %v", cfgr, irq)
		}
	}
}

func TestANewProgramBankDoesNotRunTheOldOnesCache(t *testing.T) {
	const cache, nop, incrementR1, incrementR2 = 0x02, 0x01, 0xD1, 0xD2
	g := start(ownsAll, cache, nop, incrementR1)
	g.ram[0x8002] = incrementR2
	g.setPorts(1000, portPBR, 0x70, 2*regPC, 0x02, 2*regPC+1, 0x80)
	if g.RunTo(2000); g.R[1] != 1 || g.R[2] != 1 {
		t.Errorf("the code in ROM ran %d times, and that in RAM %d", g.R[1], g.R[2])
	}
}
