package nes

// longestInstruction is the most cycles that an instruction on the fast path takes.
const longestInstruction = 7

// runFastPath runs the instructions that touch only RAM and ROM, while the
// deadline is far off. No other chip can see their bus cycles, so the cycles are
// merely counted. It stops before the first instruction of any other kind. The
// caller must run that one, because its opcode fetch brings OpenBus up to date.
func (c *Console) runFastPath() {
	if next := c.Clock + 1; next >= c.deadline {
		c.service(next)
	}
	budget := c.deadline - c.Clock - longestInstruction
	if budget <= 0 || c.frameDone || c.Jammed || c.OAMDMA || c.sampleWanted ||
		c.Interrupt || c.NMIPending || c.irq && c.P&flagI == 0 {
		return
	}
	if c.cheats.pages != 0 {
		c.Clock += budget - c.runAroundCheats(budget)
	} else {
		c.Clock += budget - c.runPlain(budget)
	}
}

// route is the case of runPlain's first switch that an opcode takes. An opcode
// with an operand goes to its addressing mode, and any other straight to its operation.
type route uint8

// An operation is used as a route only if it comes after opDEC. The lower numbers
// are therefore free, and the addressing modes take them.
const (
	viaImmediate route = iota
	viaAccumulator
	viaZeroPage
	viaZeroPageX
	viaZeroPageY
	viaAbsolute
	viaAbsoluteX
	viaAbsoluteY
	viaIndirectX
	viaIndirectY
	// The commonest instructions need no second dispatch.
	loadImmediate
	loadZeroPage
	storeZeroPage
)

// fastTable describes each opcode, in columns that a byte can index.
var fastTable = func() (table struct {
	route     [256]route
	operation [256]operation
	cycles    [256]uint8
	// carryCycle is 1 if an index that carries costs a cycle more.
	carryCycle [256]uint8
},
) {
	byMode := [...]struct {
		route              route
		cycles, carryCycle uint8
	}{
		imp: {viaAccumulator, 2, 0}, imm: {viaImmediate, 2, 0},
		zpg: {viaZeroPage, 3, 0}, zpx: {viaZeroPageX, 4, 0}, zpy: {viaZeroPageY, 4, 0},
		abs: {viaAbsolute, 4, 0}, abx: {viaAbsoluteX, 4, 1}, aby: {viaAbsoluteY, 4, 1},
		izx: {viaIndirectX, 6, 0}, izy: {viaIndirectY, 5, 1},
	}
	shortcuts := map[opcode]route{{opLDA, imm}: loadImmediate, {opLDA, zpg}: loadZeroPage, {opSTA, zpg}: storeZeroPage}
	for i, code := range opcodes {
		step := byMode[code.mode]
		if shortcut, ok := shortcuts[code]; ok {
			step.route = shortcut
		} else if code.operation > opDEC {
			step.route = route(code.operation)
		}
		if code.operation >= opSTA {
			step.cycles, step.carryCycle = step.cycles+step.carryCycle, 0
		}
		if code.operation >= opASL && code.mode != imp {
			step.cycles += 2
		}
		table.route[i], table.operation[i] = step.route, code.operation
		table.cycles[i], table.carryCycle[i] = step.cycles, step.carryCycle
	}
	return table
}()

// idleLoop is the CPU as it was at its last backward jump, by which runPlain
// recognises a loop that only waits.
type idleLoop struct {
	// registers packs the CPU's registers, with bit 63 set. A write to memory sets
	// it to 0, since a loop that writes is not idle. The next backward jump then
	// sets it to 1, and only the jump after that packs the registers again.
	registers uint64
	left      int64 // the cycles of the budget that were left
}
