//go:build !purego

package w65816

// runOpcodes is runPlainPortable in assembly, without the Latches. Every opcode has
// code of its own for each width, which ends by jumping straight to the next opcode's.
// Its budget is c.run.left. Of M and X, it keeps only c.widths true.
//
//go:noescape
func runOpcodes(c *CPU)

// resumeOpcodes goes on from the instruction after a pause.
//
//go:noescape
func resumeOpcodes(c *CPU)

// assemblyRun is the variables of the assembly that do not fit in the host's registers.
//
//nolint:unused // the linter does not read assembly
type assemblyRun struct {
	// speed is the index in CPU.tables of the page's speed, times the settings of M and X.
	speed uint32
	// What the direct page and an index's carry cost at present.
	direct, carry uint32

	pause pause
	// Where the assembly goes on after the pause.
	next, codeEnd, table, opcodes uintptr
}

// pause is an instruction that the assembly has stopped at, because its operand lies
// at an unmapped address.
type pause struct {
	instruction *decoded // nil if it stopped for any other reason
	cost        cost
	address     uint32
	lastByte    uint8
}

func (c *CPU) runPlain(left cost) cost {
	pause := &c.run.assembly.pause
	c.run.left, pause.instruction = left, nil
	for runOpcodes(c); ; resumeOpcodes(c) {
		if c.widths != 2*bit(c.ShortA)+bit(c.ShortIndex) {
			c.ShortA, c.ShortIndex = c.widths&2 != 0, c.widths&1 != 0
			c.applyWidths()
		}
		if pause.instruction == nil || !c.finishAtLatch(pause) {
			return c.run.left
		}
		pause.instruction = nil
	}
}

// finishAtLatch runs a paused instruction, if its address is one of the Latches.
func (c *CPU) finishAtLatch(pause *pause) bool {
	in, left := pause.instruction, c.run.left-pause.cost
	if left < 0 || pause.address%PageSize+uint32(in.high) >= PageSize {
		return false
	}
	value, found := c.reachLatch(in, pause.address, pause.lastByte, left)
	if !found {
		return false
	}
	switch c.run.left = left; in.operation {
	case opStore:
	case opLoad:
		c.set(in, value)
	case opCompare:
		c.compare(*in.register&in.mask, value, in.width)
	default:
		onAccumulator[in.operation](c, value)
	}
	return true
}

var onAccumulator = [...]func(*CPU, uint16){
	opORA: (*CPU).ora, opAND: (*CPU).and, opEOR: (*CPU).eor, opADC: (*CPU).adc, opSBC: (*CPU).sbc, opBIT: (*CPU).bit,
}
