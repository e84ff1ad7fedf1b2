//go:build !purego

package w65816

// runOpcodes is runPlainPortable in assembly, without the Latches. Every opcode has
// code of its own for each width, which ends by jumping straight to the next opcode's.
// Its budget is c.run.left. Of M and X, it keeps only c.widths true.
//
//go:noescape
func runOpcodes(c *CPU)

func (c *CPU) runPlain(left cost) cost {
	for c.run.left = left; ; {
		widths := c.widths
		if runOpcodes(c); c.widths != widths {
			c.ShortA, c.ShortIndex = c.widths&2 != 0, c.widths&1 != 0
			c.applyWidths()
		}
		if c.run.cost == 0 || !c.finishAtLatch() {
			return c.run.left
		}
	}
}

// finishAtLatch runs the instruction that runOpcodes stopped at, if its address is
// one of the Latches.
func (c *CPU) finishAtLatch() bool {
	page, at := locate(c.programAddress())
	code, left := c.Map.Read[page], c.run.left-c.run.cost
	in := &c.tableFor(page)[code[at]]
	if left < 0 || c.run.address%PageSize+uint32(in.high) >= PageSize {
		return false
	}
	value, found := c.reachLatch(in, c.run.address, code[(at+uint32(in.size)-1)%PageSize], left)
	if !found {
		return false
	}
	switch c.PC, c.run.left = c.PC+uint16(in.size), left; in.operation {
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
