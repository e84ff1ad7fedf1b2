package nes

// aneConstant is the bits that ANE takes as set in A. It varies between chips.
const aneConstant = 0xEE

// execute makes the cycles of an instruction that follow its opcode.
func (c *processor) execute(code opcode) {
	switch op, m := code.operation, code.mode; {
	case op <= opNOP:
		c.operate(op, c.load(m))
	case op <= opSTY:
		c.save(m, c.stored(op))
	case op <= opDEC:
		c.executeModify(op, m)
	case op <= opSED:
		c.idle()
		c.transfer(op)
	case op <= opBEQ:
		c.branch(branchTaken(op, c.P))
	case op <= opPLP:
		c.executeJumpOrStack(op)
	default:
		c.executeUndocumented(op, m)
	}
}

func (c *cpu) operate(op operation, value uint8) {
	switch op {
	case opLDA:
		c.A = c.result(value)
	case opLDX:
		c.X = c.result(value)
	case opLDY:
		c.Y = c.result(value)
	case opORA:
		c.A = c.result(c.A | value)
	case opAND:
		c.A = c.result(c.A & value)
	case opEOR:
		c.A = c.result(c.A ^ value)
	case opADC:
		c.add(value)
	case opSBC:
		c.add(^value)
	case opCMP:
		c.compare(c.A, value)
	case opCPX:
		c.compare(c.X, value)
	case opCPY:
		c.compare(c.Y, value)
	case opBIT:
		c.testBits(value)
	}
}

// stored is the register that STA, STX or STY stores.
func (c *cpu) stored(op operation) uint8 {
	switch op {
	case opSTX:
		return c.X
	case opSTY:
		return c.Y
	}
	return c.A
}

func (c *processor) executeModify(op operation, m mode) {
	switch op {
	case opASL:
		c.modify(m, (*cpu).shiftLeft)
	case opLSR:
		c.modify(m, (*cpu).shiftRight)
	case opROL:
		c.modify(m, (*cpu).rotateLeft)
	case opROR:
		c.modify(m, (*cpu).rotateRight)
	case opINC:
		c.modify(m, (*cpu).increment)
	case opDEC:
		c.modify(m, (*cpu).decrement)
	}
}

func (c *cpu) transfer(op operation) {
	switch op {
	case opTAX:
		c.X = c.result(c.A)
	case opTAY:
		c.Y = c.result(c.A)
	case opTXA:
		c.A = c.result(c.X)
	case opTYA:
		c.A = c.result(c.Y)
	case opTSX:
		c.X = c.result(c.S)
	case opTXS:
		c.S = c.X
	case opINX:
		c.X = c.increment(c.X)
	case opINY:
		c.Y = c.increment(c.Y)
	case opDEX:
		c.X = c.decrement(c.X)
	case opDEY:
		c.Y = c.decrement(c.Y)
	case opCLC, opSEC:
		c.setFlag(flagC, op == opSEC)
	case opCLI, opSEI:
		c.setFlag(flagI, op == opSEI)
	case opCLD, opSED:
		c.setFlag(flagD, op == opSED)
	case opCLV:
		c.setFlag(flagV, false)
	}
}

// branchTaken relies on the branches coming in pairs: flag clear, then flag set.
func branchTaken(op operation, status uint8) bool {
	flag := [...]uint8{flagN, flagV, flagC, flagZ}[(op-opBPL)/2]
	return (status&flag != 0) == ((op-opBPL)%2 != 0)
}

// branch polls for interrupts before its second cycle and its fourth, and never
// before its third.
func (c *processor) branch(taken bool) {
	offset := int8(c.fetch())
	if !taken {
		return
	}
	polled := c.Interrupt
	c.idle()
	target := c.PC + uint16(offset)
	if early := samePage(c.PC, target); early != target {
		c.read(early)
		polled = polled || c.Interrupt
	}
	c.PC, c.Interrupt = target, polled
}

func (c *processor) executeJumpOrStack(op operation) {
	switch op {
	case opJMP:
		c.PC = c.fetchWord()
	case opJMI:
		c.PC = c.readPointer(c.fetchWord())
	case opJSR: // the target's high byte is read last, after the pushes
		low := c.fetch()
		c.peekStack()
		c.pushPC()
		c.PC = word(low, c.read(c.PC))
	case opRTS:
		c.beginPull()
		c.pullPC()
		c.fetch()
	case opRTI:
		c.beginPull()
		c.pullStatus()
		c.pullPC()
	case opBRK:
		c.fetch()
		c.enterHandler(c.P | flagB)
	case opPHA:
		c.idle()
		c.push(c.A)
	case opPHP:
		c.idle()
		c.push(c.P | flagB | flagUnused)
	case opPLA:
		c.beginPull()
		c.A = c.result(c.pull())
	case opPLP:
		c.beginPull()
		c.pullStatus()
	}
}

func (c *processor) beginPull() {
	c.idle()
	c.peekStack()
}

// executeUndocumented is the opcodes that run two instructions' logic at once.
func (c *processor) executeUndocumented(op operation, m mode) {
	switch op {
	case opSLO:
		c.operate(opORA, c.modify(m, (*cpu).shiftLeft))
	case opRLA:
		c.operate(opAND, c.modify(m, (*cpu).rotateLeft))
	case opSRE:
		c.operate(opEOR, c.modify(m, (*cpu).shiftRight))
	case opRRA:
		c.operate(opADC, c.modify(m, (*cpu).rotateRight))
	case opDCP:
		c.operate(opCMP, c.modify(m, (*cpu).decrement))
	case opISC:
		c.operate(opSBC, c.modify(m, (*cpu).increment))
	case opLAX:
		c.A = c.result(c.load(m))
		c.X = c.A
	case opSAX:
		c.save(m, c.A&c.X)
	case opLAS:
		c.S = c.result(c.load(m) & c.S)
		c.A, c.X = c.S, c.S
	case opANC:
		c.operate(opAND, c.load(m))
		c.setFlag(flagC, c.A&0x80 != 0)
	case opALR:
		c.A = c.shiftRight(c.load(m) & c.A)
	case opARR:
		c.A = c.rotateRight(c.load(m) & c.A)
		c.setFlag(flagC, c.A&0x40 != 0)
		c.setFlag(flagV, (c.A^c.A<<1)&0x40 != 0)
	case opANE:
		c.A = c.result(c.load(m) & (c.A | aneConstant) & c.X)
	case opAXS:
		c.X = c.compare(c.A&c.X, c.load(m))
	case opSHA:
		c.saveUnstable(m, c.A&c.X)
	case opSHS:
		c.S = c.A & c.X
		c.saveUnstable(m, c.S)
	case opSHX:
		c.saveUnstable(m, c.X)
	case opSHY:
		c.saveUnstable(m, c.Y)
	case opJAM:
		c.idle()
		c.Jammed = true
	}
}
