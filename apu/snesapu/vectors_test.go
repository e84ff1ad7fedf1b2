//go:build conformance

package snesapu

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"twoup/emu/emutest"
)

// vector is one case of SingleStepTests/spc700, which has RAM at every address.
type vector struct {
	Name           string
	Initial, Final vectorState
	Cycles         [][3]any // address, value and kind; either of the first may be null
}

type vectorState struct {
	registers
	RAM [][2]uint16
}

func TestEveryOpcodeMatchesTheSingleStepVectors(t *testing.T) {
	c, bus := tracedCPU()
	for opcode := range 256 {
		text, err := os.ReadFile(emutest.OutsideROM(t, fmt.Sprintf("SingleStepTests/spc700/v1/%02x.json", opcode)))
		if err != nil {
			t.Fatal(err)
		}
		var vectors []vector
		if err := json.Unmarshal(text, &vectors); err != nil || len(vectors) == 0 {
			t.Fatalf("opcode $%02X has %d vectors: %v", opcode, len(vectors), err)
		}
		for i := range vectors {
			if err := vectors[i].check(c, bus); err != nil {
				t.Errorf("%s: %v", vectors[i].Name, err)
				break
			}
		}
	}
}

func (v *vector) check(c *cpu, bus *tracingBus) error {
	c.registers, bus.cycles = v.Initial.registers, bus.cycles[:0]
	for _, cell := range v.Initial.RAM {
		bus.ram[cell[0]] = uint8(cell[1])
	}
	c.step()
	for c.Halted && len(bus.cycles) < len(v.Cycles) {
		c.step()
	}
	c.Halted = false

	if c.registers != v.Final.registers {
		return fmt.Errorf("registers %+v, want %+v", c.registers, v.Final.registers)
	}
	for _, cell := range v.Final.RAM {
		if got := bus.ram[cell[0]]; got != uint8(cell[1]) {
			return fmt.Errorf("$%04X holds $%02X, want $%02X", cell[0], got, cell[1])
		}
	}
	if len(bus.cycles) != len(v.Cycles) {
		return fmt.Errorf("%d cycles, want %d", len(bus.cycles), len(v.Cycles))
	}
	for i, want := range v.Cycles {
		got := bus.cycles[i]
		differs := func(want any, got float64) bool { return want != nil && want != got }
		if want[2] != got.kind || differs(want[0], float64(got.addr)) || differs(want[1], float64(got.value)) {
			return fmt.Errorf("cycle %d is %v, want %v", i, got, want)
		}
	}
	return nil
}
