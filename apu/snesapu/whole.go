package snesapu

import "encoding/binary"

// Nothing can see the cycles in which an instruction fetches its own bytes from
// plain RAM, or idles. runWhole therefore fetches each instruction at once and
// counts those cycles in a sum. Only its operands go to the bus, at their exact times.

// codeBytes are fetched at once, which covers the longest instruction.
const codeBytes = 4

// branchFlags are what the conditional branches test, by the opcode's top two bits.
var branchFlags = [4]uint8{flagN, flagV, flagC, flagZ}

// runWhole runs instructions until one has to be stepped, and then returns false.
// It returns true once nothing more can touch a port by the console's time.
func (a *APU) runWhole() (done bool) {
	pc, lastSafe := a.PC, a.lastSafeStart()
	for {
		a.PC = pc
		var code uint32
		switch {
		case a.guarded[pc]&guardCode == 0:
			code = binary.LittleEndian.Uint32(a.ram[pc:])
		case a.io.showsBootProgram(pc) && pc <= 0x10000-codeBytes && a.fetchesBootProgram():
			code = binary.LittleEndian.Uint32(bootProgram[pc-bootAddress:])
		default:
			return false
		}
		opcode := uint8(code)
		f := &forms[opcode]
		addr := (uint16(code>>(f.shift&31))&f.operand+uint16(a.X&f.x)+uint16(a.Y&f.y))&f.wrap | a.page(0)&^f.wrap
		if f.pointer != noPointer {
			high := a.nextInPage(addr)
			if (a.guarded[addr]|a.guarded[high])&guardData != 0 {
				return false
			}
			if addr = word(a.ram[addr], a.ram[high]); f.pointer == pointerPlusY {
				addr += uint16(a.Y)
			}
		}

		readAt := a.Clock + int32(f.cycles)
		if a.Clock > lastSafe {
			switch shared := meetsConsole(addr); {
			case 2*a.Clock >= a.due, shared && 2*readAt-1 > a.due:
				return true
			case f.action >= firstCompound, shared && f.action >= firstWriting && 2*(readAt+1) > a.due:
				return false
			}
		}
		a.Clock = readAt
		pc += uint16(f.size)
		value, operand := a.ram[addr], uint8(code>>8)
		if f.immediate {
			value = operand
		}
		if a.guarded[addr]&f.reads != 0 {
			value = a.load(addr)
		}

		switch f.action {
		case doOR:
			a.A = a.result(a.A | value)
		case doAND:
			a.A = a.result(a.A & value)
		case doEOR:
			a.A = a.result(a.A ^ value)
		case doCMP:
			a.compare(a.A, value)
		case doADC:
			a.A = a.add(a.A, value)
		case doSBC:
			a.A = a.add(a.A, ^value)
		case doCompareX:
			a.compare(a.X, value)
		case doCompareY:
			a.compare(a.Y, value)
		case doCompareImmediate:
			a.compare(value, operand)
			a.Clock++
		case doLoadA:
			a.A = a.result(value)
		case doLoadX:
			a.X = a.result(value)
		case doLoadY:
			a.Y = a.result(value)

		case doAFromX:
			a.A = a.result(a.X)
		case doAFromY:
			a.A = a.result(a.Y)
		case doXFromA:
			a.X = a.result(a.A)
		case doYFromA:
			a.Y = a.result(a.A)
		case doIncrementA:
			a.A = a.result(a.A + 1)
		case doDecrementA:
			a.A = a.result(a.A - 1)
		case doIncrementX:
			a.X = a.result(a.X + 1)
		case doDecrementX:
			a.X = a.result(a.X - 1)
		case doIncrementY:
			a.Y = a.result(a.Y + 1)
		case doDecrementY:
			a.Y = a.result(a.Y - 1)
		case doShiftALeft:
			a.A = a.shifted(a.A<<1, a.A>>7)
		case doShiftARight:
			a.A = a.shifted(a.A>>1, a.A&1)
		case doAlterA:
			a.A = a.alter(opcode, a.A)
		case doExchangeNibbles:
			a.A = a.result(a.A<<4 | a.A>>4)
			a.Clock += 3
		case doMultiply:
			a.setYA(uint16(a.Y) * uint16(a.A))
			a.result(a.Y)
			a.Clock += 7
		case doSetCarry:
			a.PSW |= flagC
		case doClearCarry:
			a.PSW &^= flagC
		case doNothing:

		case doPushA:
			a.pushPlain(a.A)
			a.Clock++
		case doPushX:
			a.pushPlain(a.X)
			a.Clock++
		case doPushY:
			a.pushPlain(a.Y)
			a.Clock++
		case doPopA:
			a.A = a.pullPlain()
			a.Clock += 2
		case doPopX:
			a.X = a.pullPlain()
			a.Clock += 2
		case doPopY:
			a.Y = a.pullPlain()
			a.Clock += 2
		case doCall:
			a.Clock++
			a.pushPlain(uint8(pc >> 8))
			a.pushPlain(uint8(pc))
			a.Clock += 2
			pc = addr
		case doReturn:
			pc = word(a.pullPlain(), a.pullPlain())
			a.Clock += 3

		case doBranch:
			goto branch
		case doBranchIfSet:
			if a.is(branchFlags[opcode>>6]) {
				goto branch
			}
		case doBranchIfClear:
			if !a.is(branchFlags[opcode>>6]) {
				goto branch
			}
		case doBranchOnBit:
			pc, operand = pc+1, uint8(code>>16)
			if a.Clock += 2; (value&opcodeBit(opcode) != 0) == setsBit(opcode) {
				goto branch
			}
		case doBranchUnlessA:
			pc, operand = pc+1, uint8(code>>16)
			if a.Clock += 2; value != a.A {
				goto branch
			}
		case doCountDownY:
			a.Clock += 2
			if a.Y--; a.Y != 0 {
				goto branch
			}
		case doJump:
			if pc = addr; pc <= a.PC {
				goto loop
			}

		case doStoreA:
			value = a.A
			goto write
		case doStoreX:
			value = a.X
			goto write
		case doStoreY:
			value = a.Y
			goto write
		case doStoreImmediate:
			value = operand
			goto write
		case doCombineImmediate:
			value = a.combine(opcode, value, operand)
			goto write
		case doIncrement:
			value = a.result(value + 1)
			goto write
		case doDecrement:
			value = a.result(value - 1)
			goto write
		case doAlter:
			value = a.alter(opcode, value)
			goto write
		case doChangeBit:
			value = withBits(value, opcodeBit(opcode), setsBit(opcode))
			goto write

		case doCopy:
			pc, addr = pc+1, a.page(uint8(code>>16))
			a.Clock++
			goto write
		case doCombineDirect:
			pc++
			a.Clock++
			a.combineInto(opcode, value, a.page(uint8(code>>16)))
		case doLoadWord:
			a.loadYA(a.finishWord(addr, value))
		case doAddWord:
			a.addWord(a.finishWord(addr, value), false)
		case doSubtractWord:
			a.addWord(^a.finishWord(addr, value), true)
		case doStoreWord:
			a.writeCycle(addr, a.A)
			a.writeCycle(a.nextInPage(addr), a.Y)

		case doStep:
			return false
		}
		continue

	write:
		if a.Clock++; a.guarded[addr]&guardData == 0 {
			a.store(addr, value)
		} else {
			a.save(addr, value)
		}
		continue

	branch:
		a.Clock += 2
		if pc += uint16(int8(operand)); int8(operand) >= 0 {
			continue
		}
	loop:
		a.PC = pc
		a.skipIdleLoop()
	}
}

// fetchesBootProgram reports whether runWhole may run the boot program, whose own
// guards say nothing of the TEST register or the stack.
func (a *APU) fetchesBootProgram() bool { return a.guarded[stackPage]&guardCode == 0 }

// setsBit tells SET1 and BBS from CLR1 and BBC.
func setsBit(opcode uint8) bool { return opcode&0x10 == 0 }

// pushPlain is a write cycle to a stack that has no guards.
func (a *APU) pushPlain(value uint8) {
	a.Clock++
	a.SP--
	a.store(stackPage|uint16(a.SP+1), value)
}

// pullPlain leaves its cycle to the caller.
func (a *APU) pullPlain() uint8 {
	a.SP++
	return a.ram[stackPage|uint16(a.SP)]
}
