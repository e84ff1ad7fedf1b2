package snesapu

// step runs one instruction.
func (c *cpu) step() {
	if c.Halted {
		c.halt()
		return
	}
	c.PC++
	switch opcode := c.read(c.PC - 1); opcode {
	// OR, AND, EOR, CMP, ADC and SBC.
	case 0x04, 0x24, 0x44, 0x64, 0x84, 0xA4:
		c.accumulate(opcode, c.direct())
	case 0x14, 0x34, 0x54, 0x74, 0x94, 0xB4:
		c.accumulate(opcode, c.directIndexed(c.X))
	case 0x05, 0x25, 0x45, 0x65, 0x85, 0xA5:
		c.accumulate(opcode, c.absolute())
	case 0x15, 0x35, 0x55, 0x75, 0x95, 0xB5:
		c.accumulate(opcode, c.absoluteIndexed(c.X))
	case 0x16, 0x36, 0x56, 0x76, 0x96, 0xB6:
		c.accumulate(opcode, c.absoluteIndexed(c.Y))
	case 0x06, 0x26, 0x46, 0x66, 0x86, 0xA6:
		c.accumulate(opcode, c.atX())
	case 0x07, 0x27, 0x47, 0x67, 0x87, 0xA7:
		c.accumulate(opcode, c.indexedIndirect())
	case 0x17, 0x37, 0x57, 0x77, 0x97, 0xB7:
		c.accumulate(opcode, c.indirectIndexed())
	case 0x08, 0x28, 0x48, 0x68, 0x88, 0xA8:
		c.A = c.combine(opcode, c.A, c.fetch())
	case 0x09, 0x29, 0x49, 0x69, 0x89, 0xA9:
		c.combineInto(opcode, c.read(c.direct()), c.direct())
	case 0x18, 0x38, 0x58, 0x78, 0x98, 0xB8:
		c.combineInto(opcode, c.fetch(), c.direct())
	case 0x19, 0x39, 0x59, 0x79, 0x99, 0xB9:
		c.combineIndirect(opcode)

	// CMP with X and Y.
	case 0xC8:
		c.compare(c.X, c.fetch())
	case 0x3E:
		c.compare(c.X, c.read(c.direct()))
	case 0x1E:
		c.compare(c.X, c.read(c.absolute()))
	case 0xAD:
		c.compare(c.Y, c.fetch())
	case 0x7E:
		c.compare(c.Y, c.read(c.direct()))
	case 0x5E:
		c.compare(c.Y, c.read(c.absolute()))

	// ASL, ROL, LSR, ROR, DEC and INC.
	case 0x0B, 0x2B, 0x4B, 0x6B, 0x8B, 0xAB:
		c.modify(opcode, c.direct())
	case 0x1B, 0x3B, 0x5B, 0x7B, 0x9B, 0xBB:
		c.modify(opcode, c.directIndexed(c.X))
	case 0x0C, 0x2C, 0x4C, 0x6C, 0x8C, 0xAC:
		c.modify(opcode, c.absolute())
	case 0x1C, 0x3C, 0x5C, 0x7C, 0x9C, 0xBC:
		c.implied()
		c.A = c.alter(opcode, c.A)
	case 0x1D:
		c.X = c.transfer(c.X - 1)
	case 0x3D:
		c.X = c.transfer(c.X + 1)
	case 0xDC:
		c.Y = c.transfer(c.Y - 1)
	case 0xFC:
		c.Y = c.transfer(c.Y + 1)

	// MOV to a register.
	case 0xE8:
		c.A = c.result(c.fetch())
	case 0xE4:
		c.A = c.loadFrom(c.direct())
	case 0xF4:
		c.A = c.loadFrom(c.directIndexed(c.X))
	case 0xE5:
		c.A = c.loadFrom(c.absolute())
	case 0xF5:
		c.A = c.loadFrom(c.absoluteIndexed(c.X))
	case 0xF6:
		c.A = c.loadFrom(c.absoluteIndexed(c.Y))
	case 0xE6:
		c.A = c.loadFrom(c.atX())
	case 0xE7:
		c.A = c.loadFrom(c.indexedIndirect())
	case 0xF7:
		c.A = c.loadFrom(c.indirectIndexed())
	case 0xBF:
		c.loadAndAdvance()
	case 0xCD:
		c.X = c.result(c.fetch())
	case 0xF8:
		c.X = c.loadFrom(c.direct())
	case 0xF9:
		c.X = c.loadFrom(c.directIndexed(c.Y))
	case 0xE9:
		c.X = c.loadFrom(c.absolute())
	case 0x8D:
		c.Y = c.result(c.fetch())
	case 0xEB:
		c.Y = c.loadFrom(c.direct())
	case 0xFB:
		c.Y = c.loadFrom(c.directIndexed(c.X))
	case 0xEC:
		c.Y = c.loadFrom(c.absolute())
	case 0x7D:
		c.A = c.transfer(c.X)
	case 0xDD:
		c.A = c.transfer(c.Y)
	case 0x5D:
		c.X = c.transfer(c.A)
	case 0x9D:
		c.X = c.transfer(c.SP)
	case 0xFD:
		c.Y = c.transfer(c.A)
	case 0xBD:
		c.implied()
		c.SP = c.X

	// MOV to memory.
	case 0xC4:
		c.storeTo(c.direct(), c.A)
	case 0xD4:
		c.storeTo(c.directIndexed(c.X), c.A)
	case 0xC5:
		c.storeTo(c.absolute(), c.A)
	case 0xD5:
		c.storeTo(c.absoluteIndexed(c.X), c.A)
	case 0xD6:
		c.storeTo(c.absoluteIndexed(c.Y), c.A)
	case 0xC6:
		c.storeTo(c.atX(), c.A)
	case 0xC7:
		c.storeTo(c.indexedIndirect(), c.A)
	case 0xD7:
		c.storeIndirectIndexed()
	case 0xAF:
		c.storeAndAdvance()
	case 0xD8:
		c.storeTo(c.direct(), c.X)
	case 0xD9:
		c.storeTo(c.directIndexed(c.Y), c.X)
	case 0xC9:
		c.storeTo(c.absolute(), c.X)
	case 0xCB:
		c.storeTo(c.direct(), c.Y)
	case 0xDB:
		c.storeTo(c.directIndexed(c.X), c.Y)
	case 0xCC:
		c.storeTo(c.absolute(), c.Y)
	case 0x8F:
		c.storeImmediate()
	case 0xFA:
		c.copyDirect()

	// PUSH and POP.
	case 0x0D:
		c.pushRegister(c.PSW)
	case 0x2D:
		c.pushRegister(c.A)
	case 0x4D:
		c.pushRegister(c.X)
	case 0x6D:
		c.pushRegister(c.Y)
	case 0x8E:
		c.PSW = c.popRegister()
	case 0xAE:
		c.A = c.popRegister()
	case 0xCE:
		c.X = c.popRegister()
	case 0xEE:
		c.Y = c.popRegister()

	// Words, and the rest of the arithmetic.
	case 0xBA, 0x7A, 0x9A: // MOVW, ADDW and SUBW
		c.combineWord(opcode, c.wordOperand())
	case 0xDA: // MOVW
		c.storeWord()
	case 0x5A: // CMPW
		c.compareWord()
	case 0x1A: // DECW
		c.stepWord(-1)
	case 0x3A: // INCW
		c.stepWord(1)
	case 0xCF: // MUL
		c.multiply()
	case 0x9E: // DIV
		c.divide()
	case 0xDF: // DAA
		c.adjustDecimal(false)
	case 0xBE: // DAS
		c.adjustDecimal(true)
	case 0x9F: // XCN
		c.exchangeNibbles()

	// Bits and flags.
	case 0x02, 0x22, 0x42, 0x62, 0x82, 0xA2, 0xC2, 0xE2: // SET1
		c.changeBit(opcode, true)
	case 0x12, 0x32, 0x52, 0x72, 0x92, 0xB2, 0xD2, 0xF2: // CLR1
		c.changeBit(opcode, false)
	case 0x0E: // TSET1
		c.testAndChange(true)
	case 0x4E: // TCLR1
		c.testAndChange(false)
	case 0x0A: // OR1
		c.orCarry(c.bitOperand())
	case 0x2A: // OR1
		c.orCarry(!c.bitOperand())
	case 0x4A: // AND1
		c.andCarry(c.bitOperand())
	case 0x6A: // AND1
		c.andCarry(!c.bitOperand())
	case 0x8A: // EOR1
		c.flipCarry(c.bitOperand())
	case 0xAA: // MOV1
		c.setFlag(flagC, c.bitOperand())
	case 0xCA: // MOV1
		c.storeCarry()
	case 0xEA: // NOT1
		c.flipBit()
	case 0x20: // CLRP
		c.changeFlags(flagP, false)
	case 0x40: // SETP
		c.changeFlags(flagP, true)
	case 0x60: // CLRC
		c.changeFlags(flagC, false)
	case 0x80: // SETC
		c.changeFlags(flagC, true)
	case 0xE0: // CLRV
		c.changeFlags(flagV|flagH, false)
	case 0xA0: // EI
		c.slowlyChangeFlag(flagI, true)
	case 0xC0: // DI
		c.slowlyChangeFlag(flagI, false)
	case 0xED: // NOTC
		c.slowlyChangeFlag(flagC, !c.is(flagC))

	// Branches.
	case 0x2F: // BRA
		c.branch(true)
	case 0x10: // BPL
		c.branch(!c.is(flagN))
	case 0x30: // BMI
		c.branch(c.is(flagN))
	case 0x50: // BVC
		c.branch(!c.is(flagV))
	case 0x70: // BVS
		c.branch(c.is(flagV))
	case 0x90: // BCC
		c.branch(!c.is(flagC))
	case 0xB0: // BCS
		c.branch(c.is(flagC))
	case 0xD0: // BNE
		c.branch(!c.is(flagZ))
	case 0xF0: // BEQ
		c.branch(c.is(flagZ))
	case 0x03, 0x23, 0x43, 0x63, 0x83, 0xA3, 0xC3, 0xE3: // BBS
		c.slowlyBranch(c.read(c.direct())&opcodeBit(opcode) != 0)
	case 0x13, 0x33, 0x53, 0x73, 0x93, 0xB3, 0xD3, 0xF3: // BBC
		c.slowlyBranch(c.read(c.direct())&opcodeBit(opcode) == 0)
	case 0x2E: // CBNE
		c.slowlyBranch(c.read(c.direct()) != c.A)
	case 0xDE: // CBNE
		c.slowlyBranch(c.read(c.directIndexed(c.X)) != c.A)
	case 0x6E: // DBNZ
		c.countDownMemory()
	case 0xFE: // DBNZ
		c.countDownY()

	// Jumps, calls and stops.
	case 0x5F: // JMP
		c.PC = c.absolute()
	case 0x1F: // JMP
		c.PC = c.readWord(c.absoluteIndexed(c.X))
	case 0x3F: // CALL
		c.call()
	case 0x4F: // PCALL
		c.callUpperPage()
	case 0x01, 0x11, 0x21, 0x31, 0x41, 0x51, 0x61, 0x71, 0x81, 0x91, 0xA1, 0xB1, 0xC1, 0xD1, 0xE1, 0xF1: // TCALL
		c.callTable(opcode)
	case 0x0F: // BRK
		c.breakIn()
	case 0x6F: // RET
		c.PC = word(c.popRegister(), c.pull())
	case 0x7F: // RETI
		c.returnFromBreak()
	case 0x00: // NOP
		c.implied()
	case 0xEF, 0xFF: // SLEEP and STOP
		c.halt()
	}
}
