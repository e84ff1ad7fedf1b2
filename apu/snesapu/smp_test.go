package snesapu

import (
	"slices"
	"testing"
)

// await polls a port as a console would.
func (r *rig) await(t *testing.T, port, want uint8) {
	t.Helper()
	for limit := r.now + frameTime; r.Read(port, r.now) != want; r.now += 3 {
		if r.now > limit {
			t.Fatalf("port %d never showed $%02X", port, want)
		}
	}
}

func (r *rig) order(t *testing.T, addr uint16, isBlock, kick uint8) {
	t.Helper()
	for port, value := range slices.Backward([]uint8{kick, isBlock, uint8(addr), uint8(addr >> 8)}) {
		r.Write(uint8(port), value, r.now)
	}
	r.await(t, 0, kick)
}

func TestTheBootProgramLoadsAndStartsCode(t *testing.T) {
	r := newRig(false)
	for range 2 { // from power-on, then from reset
		r.await(t, 0, 0xAA)
		r.await(t, 1, 0xBB)
		code := program(make([]uint8, 300)).set(regCPUIO+3, 0x42).spin() // after a page of NOPs
		r.order(t, 0x1234, 1, 0xCC)
		for i, value := range code {
			r.Write(1, value, r.now)
			r.Write(0, uint8(i), r.now)
			r.await(t, 0, uint8(i))
		}
		r.order(t, 0x1234, 0, uint8(len(code)+2))
		r.await(t, 3, 0x42)

		r.Reset(r.now)
		if got := r.Read(3, r.now); got != 0 || r.ram[0x1234+300] != code[300] {
			t.Fatalf("reset left $%02X in a port, or cleared RAM", got)
		}
	}
}

func TestAPortChangesAtTheEndOfTheCycleThatWritesIt(t *testing.T) {
	r := newRig(false).start(program{}.set(regCPUIO, 7).spin())
	for now := range int64(6 * cycle) {
		if got, written := r.Read(0, now), now >= 5*cycle; (got == 7) != written {
			t.Errorf("after %d half cycles the port holds %d", now, got)
		}
	}
}

func TestAPortIsReadInTheMiddleOfItsCycle(t *testing.T) {
	for written, want := range map[int64]uint8{2 * cycle: 9, 2*cycle + 1: 0} {
		r := newRig(false).start(program{0xE4, regCPUIO}.spin()) // the read is the third cycle
		r.Write(0, 9, written)
		if r.run(100); r.A != want {
			t.Errorf("a write after %d half cycles was read as %d, want %d", written, r.A, want)
		}
	}
}

func TestAPausedInstructionDoesNotRepeatItsEarlierCycles(t *testing.T) {
	// OR $F4,$FD reads and clears a timer before it gets to the port.
	r := newRig(false).start(program{0x09, regTOUT, regCPUIO}.spin())
	r.io.Timers[0].Output = 5
	r.run(4 * cycle)
	r.state.Restore(r.state.Save(nil))
	r.Write(0, 0x30, r.now)
	if got := r.Read(0, 100); got != 0x35 {
		t.Errorf("the port holds $%02X, want $35", got)
	}
}

func TestRegisters(t *testing.T) {
	const result = 0x10
	timer2 := func(target uint8) program { return program{}.set(regTDIV+2, target).set(regCONTROL, 4) }
	// The next stop comes while timer 2's input is high, at 8 to 15 of its 16 cycles.
	stopAndStart := func(p program) program { return p.set(regTEST, 0x0B).set(regTEST, 0x0A).op(0, 0, 0) }
	for name, tc := range map[string]struct {
		code program
		from uint8
		want uint8
	}{
		"timer 2 ticks every 16 cycles":        {timer2(2).delay(53), regTOUT + 2, 10},
		"timer 0 ticks every 128 cycles":       {program{}.set(regTDIV, 1).set(regCONTROL, 1).delay(150), regTOUT, 7},
		"a timer's output has four bits":       {timer2(1).delay(53), regTOUT + 2, 20 % 16},
		"a target of zero is 256":              {timer2(0).delay(0).delay(0).delay(0), regTOUT + 2, 1},
		"a passed target is missed":            {timer2(200).delay(100).set(regTDIV+2, 2).delay(200), regTOUT + 2, 0},
		"a store clears a timer's output":      {timer2(8).delay(30).set(regTOUT+2, 9), regTOUT + 2, 0},
		"MOV dp,dp keeps a timer's output":     {timer2(8).delay(30).copyByte(regTOUT+2, 0x20), regTOUT + 2, 1},
		"stopping a timer keeps its output":    {timer2(8).delay(50).set(regCONTROL, 0).delay(99), regTOUT + 2, 2},
		"starting a timer clears its output":   {timer2(8).delay(50).set(regCONTROL, 0).set(regCONTROL, 4), regTOUT + 2, 0},
		"TEST stops the timers":                {timer2(4).set(regTEST, 0x0B).delay(99), regTOUT + 2, 0},
		"stopping a high input ticks it":       {stopAndStart(stopAndStart(stopAndStart(timer2(3)))), regTOUT + 2, 1},
		"TEST protects RAM":                    {program{}.set(0x20, 1).set(regTEST, 0x08).set(0x20, 2).set(regTEST, 0x0A), 0x20, 1},
		"CONTROL clears the ports":             {program{}.set(regCONTROL, controlClearPorts23), regCPUIO + 2, 0},
		"CONTROL clears only a pair":           {program{}.set(regCONTROL, controlClearPorts01), regCPUIO + 2, 0x77},
		"write-only registers read as zero":    {program{}.set(regTDIV, 5), regTDIV, 0},
		"DSP registers have a read-only twin":  {program{}.setDSP(regEFB, 3).setDSP(regEFB+dspRegisters, 4), regDSPDATA, 3},
		"the boot program hides RAM":           {program{}.poke(bootAddress, 1).op(0xE5, 0xC0, 0xFF, 0xC4, 0x20), 0x20, 0xCD},
		"writes reach RAM under the boot code": {program{}.poke(bootAddress, 1).set(regCONTROL, 0).op(0xE5, 0xC0, 0xFF, 0xC4, 0x20), 0x20, 1},
	} {
		r := newRig(false).start(tc.code.copyByte(result, tc.from).spin())
		r.ram[result] = 0xEE
		r.Write(2, 0x77, 0)
		if r.run(frameTime); r.ram[result] != tc.want {
			t.Errorf("%s: read $%02X, want $%02X", name, r.ram[result], tc.want)
		}
	}
}

func TestWaitStatesStretchCycles(t *testing.T) {
	// The write that is timed has three cycles in RAM and two at a port.
	for setting, cycles := range map[uint8]int64{0x0A: 5 * 1, 0x5A: 5 * 2, 0x2A: 3*5 + 2, 0xFA: 5 * 10} {
		r := newRig(false).start(program{}.set(regTEST, setting).set(regCPUIO, 1).spin())
		done := (5 + cycles) * cycle
		if r.Read(0, done-1) != 0 || r.Read(0, done) != 1 {
			t.Errorf("with TEST at $%02X a write does not last %d cycles", setting, cycles)
		}
	}
}

func TestFourInternalWaitStatesLockTheProcessorUp(t *testing.T) {
	r := newRig(false).start(program{}.set(regCPUIO, 1).set(regTEST, 0x8A).set(regTEST, 0x0A).set(regCPUIO, 2).spin())
	if got := r.Read(0, 1000*cycle); got != 1 {
		t.Errorf("the port holds %d, want the 1 from before", got)
	}
}

func TestNoTimeIsLostBetweenFrames(t *testing.T) {
	const palClock, frames = 21281370, 50
	a, samples := New(palClock, 1, false), 0
	for frame := range int64(frames) {
		a.BeginFrame(true)
		samples += len(a.EndFrame((frame+1)*palClock/frames)) / 2
	}
	if samples != SampleRate {
		t.Errorf("a second has %d samples, want %d", samples, SampleRate)
	}
}

// documentedCycles is each opcode's length with its branch, if any, not taken.
const documentedCycles = "" +
	"2845343626545468" + "2845455655652246" + "2845343626545454" + "2845455655652238" +
	"2845343626445466" + "2845455655452243" + "2845343626445455" + "2845455655552236" +
	"2845343626545245" + "28454556555522C5" + "3845343626445244" + "2845455655552234" +
	"3845454725645249" + "2845566745552263" + "2845343624534343" + "2845455634542243"

func TestEveryOpcodeTakesItsDocumentedCycles(t *testing.T) {
	c, bus := tracedCPU()
	for opcode := range 256 {
		shortest := longestInstruction
		// Between them, these settings leave every conditional branch untaken.
		for _, fill := range []uint8{0, 1, 0xFF} {
			c.registers = registers{PC: codeAddress, A: fill, Y: fill, PSW: fill &^ flagP}
			bus.ram[0], bus.ram[codeAddress], bus.cycles = fill, uint8(opcode), nil
			c.step()
			shortest = min(shortest, len(bus.cycles))
		}
		if got := "0123456789ABC"[shortest]; got != documentedCycles[opcode] {
			t.Errorf("opcode $%02X takes %c cycles, want %c", opcode, got, documentedCycles[opcode])
		}
	}
}

type busCycle struct {
	kind  string
	addr  uint16
	value uint8
}

// tracingBus is plain RAM that lists its cycles.
type tracingBus struct {
	ram    memory
	cycles []busCycle
}

func (b *tracingBus) readCycle(addr uint16) uint8 {
	b.cycles = append(b.cycles, busCycle{"read", addr, b.ram[addr]})
	return b.ram[addr]
}

func (b *tracingBus) writeCycle(addr uint16, value uint8) {
	b.ram[addr] = value
	b.cycles = append(b.cycles, busCycle{"write", addr, value})
}

func (b *tracingBus) idleCycle() { b.cycles = append(b.cycles, busCycle{kind: "wait"}) }

func tracedCPU() (*cpu, *tracingBus) {
	bus := &tracingBus{}
	return &cpu{bus: bus, guarded: &allGuarded, watchIdle: true}, bus
}
