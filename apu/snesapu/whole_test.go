package snesapu

import (
	"slices"
	"testing"
)

// anywhere is a set of registers whose PC is often close to a guarded address.
func (d dice) anywhere() registers {
	pc := []uint16{uint16(d.Uint32()), uint16(d.Uint32()), regTEST - 8, bootAddress - 8, 0xFFF8}[d.IntN(5)] + uint16(d.IntN(16))
	return registers{PC: pc, A: d.byte(), X: d.rarely(2, 0), Y: d.byte(), SP: d.byte(), PSW: d.rarely(4, 0)}
}

func scrambledRigs(d dice, stepped bool) (fast, other *rig) {
	fast, other = newRig(false), newRig(stepped)
	d.scramble(&fast.ram)
	other.ram = fast.ram
	return fast, other
}

// The DSP can tell when RAM was written, so the histories must be equal too.
func TestWholeInstructionsWriteAtTheTimesOfSteppedOnes(t *testing.T) {
	d, ran := newDice(1), map[uint8]bool{}
	whole, stepped := scrambledRigs(d, false)
	for range 100_000 {
		whole.registers = d.anywhere()
		stepped.registers = whole.registers
		whole.io.BootProgram = d.IntN(2) == 0
		stepped.io.BootProgram = whole.io.BootProgram
		opcode, start := whole.ram[whole.PC], whole.Clock
		whole.due = 2*start + 1
		if whole.runWhole(); whole.Clock == start {
			continue
		}
		ran[opcode] = true
		stepped.step()
		got, want := &whole.dsp.overwritten, &stepped.dsp.overwritten
		if whole.cpuState != stepped.cpuState || !slices.Equal(got.changes[:got.count], want.changes[:want.count]) {
			t.Fatalf("opcode $%02X left %+v and %v, want %+v and %v",
				opcode, whole.cpuState, got.changes[:got.count], stepped.cpuState, want.changes[:want.count])
		}
		got.forget()
		want.forget()
	}
	if len(ran) < 210 {
		t.Errorf("only %d opcodes ran whole", len(ran))
	}
}

func TestWholeInstructionsMeetTheConsoleAsSteppedOnesDo(t *testing.T) {
	d := newDice(2)
	fast, stepped := scrambledRigs(d, true)
	for trial := range 200_000 {
		start, seed := d.anywhere(), d.Uint64()
		var ports [2]uint8
		for i, r := range []*rig{fast, stepped} {
			if r.io.Paused.Cycles == 0 {
				r.registers, r.io.Test = start, testTimersRun|testRAMWritable
				r.applyTest()
			}
			console := newDice(seed)
			r.now += console.Int64N(6 * cycle)
			ports[i] = r.Read(console.byte(), r.now)
			r.Write(console.byte(), console.byte(), r.now)
			r.run(console.Int64N(3 * cycle))
		}
		if ports[0] != ports[1] || fast.cpuState != stepped.cpuState || fast.io != stepped.io {
			t.Fatalf("trial %d from %+v\n got %+v %+v\nwant %+v %+v", trial, start, fast.cpuState, fast.io, stepped.cpuState, stepped.io)
		}
	}
	if fast.ram != stepped.ram {
		t.Error("the RAMs differ")
	}
}
