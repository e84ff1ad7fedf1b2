package w65816

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"twoup/snes/snestest"
)

// rig is a CPU on a bus that is all RAM, takes a clock per cycle, and logs each.
type rig struct {
	CPU
	memory map[uint32]uint8
	cycles []cycle
}

type cycle struct {
	kind    byte // r, w, or - for an internal cycle
	address uint32
	value   uint8
}

func newRig(registers Registers) *rig {
	r := &rig{memory: map[uint32]uint8{}}
	r.Connect(r, 1)
	r.until = math.MaxInt64
	r.restart(registers)
	return r
}

func (r *rig) restart(registers Registers) {
	r.State, r.cycles = State{Registers: registers}, r.cycles[:0]
	clear(r.memory)
	r.Restored()
}

func (r *rig) log(c cycle) {
	r.Clock++
	r.cycles = append(r.cycles, c)
}

func (r *rig) Read(address uint32) uint8 {
	r.log(cycle{'r', address, r.memory[address]})
	return r.memory[address]
}

func (r *rig) Write(address uint32, value uint8) {
	r.log(cycle{'w', address, value})
	r.memory[address] = value
}

func (r *rig) Idle()                 { r.log(cycle{kind: '-'}) }
func (*rig) Skip(Loop) (int64, bool) { return 0, false }

// step runs one instruction, after any interrupt that is due.
func (r *rig) step() {
	r.reachInstruction()
	r.finishInstruction()
}

func (r *rig) poke(address uint32, bytes ...uint8) {
	for i, b := range bytes {
		r.memory[address+uint32(i)] = b
	}
}

func (r *rig) assemble(t *testing.T, source string) {
	t.Helper()
	code, _ := snestest.Assemble(t, source)
	r.PC = snestest.CodeStart
	r.poke(r.programAddress(), code...)
}

// trace writes the cycles with f for a fetch from the program.
func (r *rig) trace() string {
	var words []string
	for _, c := range r.cycles {
		switch {
		case c.kind == '-':
			words = append(words, "-")
		case c.kind == 'r' && c.address>>4 == snestest.CodeStart>>4:
			words = append(words, "f")
		default:
			words = append(words, fmt.Sprintf("%c%04X", c.kind, c.address))
		}
	}
	return strings.Join(words, " ")
}

func (*rig) ReadLatch(uint32, bool) (uint16, bool) { return 0, false }
func (*rig) WriteLatch(uint32, uint16, bool) bool  { return false }
