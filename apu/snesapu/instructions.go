package snesapu

// Loads and stores.

func (c *cpu) loadFrom(addr uint16) uint8 { return c.result(c.read(addr)) }

// transfer is a move between registers, or an increment or decrement of one.
func (c *cpu) transfer(value uint8) uint8 {
	c.implied()
	return c.result(value)
}

// storeTo reads its destination first, which is enough to clear a timer's output.
func (c *cpu) storeTo(addr uint16, value uint8) {
	c.read(addr)
	c.write(addr, value)
}

func (c *cpu) storeIndirectIndexed() {
	addr := c.pointer(c.direct())
	c.idle()
	c.storeTo(addr+uint16(c.Y), c.A)
}

func (c *cpu) storeImmediate() {
	value := c.fetch()
	c.storeTo(c.direct(), value)
}

func (c *cpu) copyDirect() {
	value := c.read(c.direct())
	c.write(c.direct(), value)
}

func (c *cpu) loadAndAdvance() {
	c.A = c.loadFrom(c.atX())
	c.idle()
	c.X++
}

func (c *cpu) storeAndAdvance() {
	addr := c.atX()
	c.idle()
	c.write(addr, c.A)
	c.X++
}

func (c *cpu) pushRegister(value uint8) {
	c.implied()
	c.push(value)
	c.idle()
}

func (c *cpu) popRegister() uint8 {
	c.implied()
	c.idle()
	return c.pull()
}

// Arithmetic on memory.

func (c *cpu) accumulate(opcode uint8, addr uint16) { c.A = c.combine(opcode, c.A, c.read(addr)) }

// combineInto has memory as its destination. CMP idles where the others write.
func (c *cpu) combineInto(opcode, operand uint8, addr uint16) {
	result := c.combine(opcode, c.read(addr), operand)
	if opcode>>5 == opCMP {
		c.idle()
	} else {
		c.write(addr, result)
	}
}

func (c *cpu) combineIndirect(opcode uint8) {
	c.implied()
	c.combineInto(opcode, c.read(c.page(c.Y)), c.page(c.X))
}

func (c *cpu) modify(opcode uint8, addr uint16) { c.write(addr, c.alter(opcode, c.read(addr))) }

func (c *cpu) exchangeNibbles() {
	c.implied()
	c.idleFor(3)
	c.A = c.result(c.A<<4 | c.A>>4)
}

// Words in the direct page.

func (c *cpu) wordOperand() uint16 {
	addr := c.direct()
	low := c.read(addr)
	c.idle()
	return word(low, c.read(c.nextInPage(addr)))
}

func (c *cpu) storeWord() {
	addr := c.direct()
	c.storeTo(addr, c.A)
	c.write(c.nextInPage(addr), c.Y)
}

func (c *cpu) compareWord() {
	operand := c.pointer(c.direct())
	c.wordResult(c.ya() - operand)
	c.setFlag(flagC, c.ya() >= operand)
}

func (c *cpu) stepWord(by int16) {
	addr := c.direct()
	value := uint16(c.read(addr)) + uint16(by)
	c.write(addr, uint8(value))
	addr = c.nextInPage(addr)
	value += uint16(c.read(addr)) << 8
	c.write(addr, uint8(value>>8))
	c.wordResult(value)
}

// Bits and flags.

func withBits(value, mask uint8, on bool) uint8 {
	if on {
		return value | mask
	}
	return value &^ mask
}

// opcodeBit is the bit that an opcode names in its top three.
func opcodeBit(opcode uint8) uint8 { return 1 << (opcode >> 5) }

func (c *cpu) changeBit(opcode uint8, on bool) {
	addr := c.direct()
	c.write(addr, withBits(c.read(addr), opcodeBit(opcode), on))
}

// testAndChange is TSET1 and TCLR1.
func (c *cpu) testAndChange(on bool) {
	addr := c.absolute()
	value := c.read(addr)
	c.result(c.A - value)
	c.storeTo(addr, withBits(value, c.A, on))
}

func (c *cpu) bitOperand() bool {
	addr, mask := c.absoluteBit()
	return c.read(addr)&mask != 0
}

func (c *cpu) andCarry(bit bool) { c.setFlag(flagC, bit && c.is(flagC)) }

func (c *cpu) orCarry(bit bool) {
	c.idle()
	c.setFlag(flagC, bit || c.is(flagC))
}

func (c *cpu) flipCarry(bit bool) {
	c.idle()
	c.setFlag(flagC, bit != c.is(flagC))
}

func (c *cpu) storeCarry() {
	addr, mask := c.absoluteBit()
	value := c.read(addr)
	c.idle()
	c.write(addr, withBits(value, mask, c.is(flagC)))
}

func (c *cpu) flipBit() {
	addr, mask := c.absoluteBit()
	c.write(addr, c.read(addr)^mask)
}

func (c *cpu) changeFlags(flags uint8, on bool) {
	c.implied()
	c.setFlag(flags, on)
}

func (c *cpu) slowlyChangeFlag(flag uint8, on bool) {
	c.changeFlags(flag, on)
	c.idle()
}

// Jumps.

func (c *cpu) branch(taken bool) {
	offset := int8(c.read(c.PC))
	c.PC++
	if taken {
		c.idle()
		c.idle()
		c.PC += uint16(offset)
	}
}

// slowlyBranch spends a cycle on working its condition out.
func (c *cpu) slowlyBranch(taken bool) {
	c.idle()
	c.branch(taken)
}

func (c *cpu) countDownMemory() {
	addr := c.direct()
	value := c.read(addr) - 1
	c.write(addr, value)
	c.branch(value != 0)
}

func (c *cpu) countDownY() {
	c.implied()
	c.Y--
	c.slowlyBranch(c.Y != 0)
}

// saveReturn is the middle of every call.
func (c *cpu) saveReturn() {
	c.idle()
	c.pushPC()
	c.idle()
}

func (c *cpu) call() {
	target := c.absolute()
	c.saveReturn()
	c.idle()
	c.PC = target
}

func (c *cpu) callUpperPage() {
	target := upperPage | uint16(c.fetch())
	c.saveReturn()
	c.PC = target
}

// tableEntry is where a TCALL finds its target.
func tableEntry(opcode uint8) uint16 { return breakVector - 2*uint16(opcode>>4) }

func (c *cpu) callTable(opcode uint8) {
	c.implied()
	c.saveReturn()
	c.PC = c.readWord(tableEntry(opcode))
}

func (c *cpu) breakIn() {
	c.implied()
	c.pushPC()
	c.push(c.PSW)
	c.idle()
	c.PC = c.readWord(breakVector)
	c.PSW = c.PSW&^flagI | flagB
}

func (c *cpu) returnFromBreak() {
	c.PSW = c.popRegister()
	c.PC = word(c.pull(), c.pull())
}

// halt is SLEEP and STOP, which only a reset ends.
func (c *cpu) halt() {
	c.implied()
	c.idle()
	c.Halted = true
}
