package snesapu

import "encoding/binary"

// Nothing can see the cycles in which an instruction fetches its own bytes from
// plain RAM, or idles. runWhole therefore fetches each instruction at once and
// counts those cycles in a sum. Only its operand goes to the bus, at its exact time.

// codeBytes are fetched at once, which covers the longest instruction.
const codeBytes = 4

// runWhole runs instructions until one has to be stepped, and then returns false.
// It returns true once nothing more can touch a port by the console's time.
//
// It is one function so that the program counter and the clock stay in the host's
// registers. Each case does its own part, and goes to the ending that it shares.
// Go inlines almost nothing into a function much larger than this, so check
// BenchmarkMusic after adding a case.
//
//nolint:gocognit // an instruction set is a flat list
func (a *APU) runWhole() (done bool) {
	pc, clock, end := a.PC, a.Clock, (a.due+1)>>1
	for clock < end {
		// Every return is to the start of an instruction.
		a.PC, a.Clock = pc, clock
		var code uint32
		switch {
		case a.guards[pc]&guardCode == 0:
			code = binary.LittleEndian.Uint32(a.ram[pc:])
		case a.io.showsBootProgram(pc) && pc <= 0x10000-codeBytes:
			// None of its bytes is a push, a pop, CALL or RET, so the stack may be guarded.
			code = binary.LittleEndian.Uint32(bootProgram[pc-bootAddress:])
		default:
			return false
		}
		var addr uint16
		var value uint8
		var plain bool

		opcode, operand := uint8(code), uint8(code>>8)
		switch opcode {
		// Instructions that read memory. The clock goes to the end of that cycle.
		case 0x04, 0x24, 0x44, 0x64, 0x84, 0xA4, 0xE4, 0xF8, 0xEB, 0x3E, 0x7E, 0x2E,
			0x03, 0x23, 0x43, 0x63, 0x83, 0xA3, 0xC3, 0xE3, 0x13, 0x33, 0x53, 0x73, 0x93, 0xB3, 0xD3, 0xF3:
			addr, pc, clock = a.page(operand), pc+2, clock+3
			goto read
		case 0x14, 0x34, 0x54, 0x74, 0x94, 0xB4, 0xF4, 0xFB, 0xDE:
			addr, pc, clock = a.page(operand+a.X), pc+2, clock+4
			goto read
		case 0x05, 0x25, 0x45, 0x65, 0x85, 0xA5, 0xE5, 0xE9, 0xEC, 0x1E, 0x5E:
			addr, pc, clock = uint16(code>>8), pc+3, clock+4
			goto read
		case 0x15, 0x35, 0x55, 0x75, 0x95, 0xB5, 0xF5:
			addr, pc, clock = uint16(code>>8)+uint16(a.X), pc+3, clock+5
			goto read
		case 0x16, 0x36, 0x56, 0x76, 0x96, 0xB6, 0xF6:
			addr, pc, clock = uint16(code>>8)+uint16(a.Y), pc+3, clock+5
			goto read
		case 0x06, 0x26, 0x46, 0x66, 0x86, 0xA6, 0xE6:
			addr, pc, clock = a.page(a.X), pc+1, clock+3
			goto read
		case 0x07, 0x27, 0x47, 0x67, 0x87, 0xA7, 0xE7:
			if addr, plain = a.plainWord(operand + a.X); !plain {
				return false
			}
			pc, clock = pc+2, clock+6
			goto read
		case 0x17, 0x37, 0x57, 0x77, 0x97, 0xB7, 0xF7:
			if addr, plain = a.plainWord(operand); !plain {
				return false
			}
			addr, pc, clock = addr+uint16(a.Y), pc+2, clock+6
			goto read
		case 0x78: // CMP dp,#
			addr, pc, clock = a.page(uint8(code>>16)), pc+3, clock+4
			goto read

		// MOV to memory. The clock goes to the end of the write.
		case 0xC4:
			value, addr, pc, clock = a.A, a.page(operand), pc+2, clock+4
			goto store
		case 0xD8:
			value, addr, pc, clock = a.X, a.page(operand), pc+2, clock+4
			goto store
		case 0xCB:
			value, addr, pc, clock = a.Y, a.page(operand), pc+2, clock+4
			goto store
		case 0x8F:
			value, addr, pc, clock = operand, a.page(uint8(code>>16)), pc+3, clock+5
			goto store
		case 0xD4:
			value, addr, pc, clock = a.A, a.page(operand+a.X), pc+2, clock+5
			goto store
		case 0xDB:
			value, addr, pc, clock = a.Y, a.page(operand+a.X), pc+2, clock+5
			goto store
		case 0xC5:
			value, addr, pc, clock = a.A, uint16(code>>8), pc+3, clock+5
			goto store
		case 0xC9:
			value, addr, pc, clock = a.X, uint16(code>>8), pc+3, clock+5
			goto store
		case 0xCC:
			value, addr, pc, clock = a.Y, uint16(code>>8), pc+3, clock+5
			goto store
		case 0xD5:
			value, addr, pc, clock = a.A, uint16(code>>8)+uint16(a.X), pc+3, clock+6
			goto store
		case 0xD6:
			value, addr, pc, clock = a.A, uint16(code>>8)+uint16(a.Y), pc+3, clock+6
			goto store
		case 0xC6:
			value, addr, pc, clock = a.A, a.page(a.X), pc+1, clock+4
			goto store
		case 0xD7:
			if addr, plain = a.plainWord(operand); !plain {
				return false
			}
			value, addr, pc, clock = a.A, addr+uint16(a.Y), pc+2, clock+7
			goto store
		case 0xFA: // MOV dp,dp
			if addr = a.page(operand); a.guards[addr]&guardData != 0 {
				return false
			}
			value, addr, pc, clock = a.ram[addr], a.page(uint8(code>>16)), pc+3, clock+5
			goto store

		// Instructions that read memory and write it back.
		case 0x0B, 0x2B, 0x4B, 0x6B, 0x8B, 0xAB,
			0x02, 0x22, 0x42, 0x62, 0x82, 0xA2, 0xC2, 0xE2, 0x12, 0x32, 0x52, 0x72, 0x92, 0xB2, 0xD2, 0xF2:
			addr, pc, clock = a.page(operand), pc+2, clock+4
			goto modify
		case 0x1B, 0x3B, 0x5B, 0x7B, 0x9B, 0xBB:
			addr, pc, clock = a.page(operand+a.X), pc+2, clock+5
			goto modify
		case 0x0C, 0x2C, 0x4C, 0x6C, 0x8C, 0xAC:
			addr, pc, clock = uint16(code>>8), pc+3, clock+5
			goto modify
		case 0x18, 0x38, 0x58, 0x98, 0xB8:
			addr, pc, clock = a.page(uint8(code>>16)), pc+3, clock+5
			goto modify
		case 0x09, 0x29, 0x49, 0x69, 0x89, 0xA9: // the first operand is then as if immediate
			if addr = a.page(operand); a.guards[addr]&guardData != 0 {
				return false
			}
			if operand, addr, pc, clock = a.ram[addr], a.page(uint8(code>>16)), pc+3, clock+5; opcode == 0x69 {
				goto read
			}
			clock++
			goto modify

		// Words in the direct page.
		case 0xBA, 0x7A, 0x9A:
			if addr, plain = a.plainWord(operand); !plain {
				return false
			}
			a.combineWord(opcode, addr)
			pc, clock = pc+2, clock+5
			continue
		case 0xDA: // MOVW, with which drivers also write to the DSP
			if !a.storeLowByte(operand, clock+4) {
				return false
			}
			value, addr, pc, clock = a.Y, a.page(operand+1), pc+2, clock+5
			goto store

		// Immediate operands.
		case 0x08:
			a.A = a.result(a.A | operand)
			goto immediate
		case 0x28:
			a.A = a.result(a.A & operand)
			goto immediate
		case 0x48:
			a.A = a.result(a.A ^ operand)
			goto immediate
		case 0x68:
			a.compare(a.A, operand)
			goto immediate
		case 0x88:
			a.A = a.add(a.A, operand)
			goto immediate
		case 0xA8:
			a.A = a.add(a.A, ^operand)
			goto immediate
		case 0xC8:
			a.compare(a.X, operand)
			goto immediate
		case 0xAD:
			a.compare(a.Y, operand)
			goto immediate
		case 0xE8:
			a.A = a.result(operand)
			goto immediate
		case 0xCD:
			a.X = a.result(operand)
			goto immediate
		case 0x8D:
			a.Y = a.result(operand)
			goto immediate

		// Jumps.
		case 0x2F:
			goto branch
		case 0x10, 0x50, 0x90, 0xD0:
			if !a.is(branchFlags[opcode>>6]) {
				goto branch
			}
			goto immediate
		case 0x30, 0x70, 0xB0, 0xF0:
			if a.is(branchFlags[opcode>>6]) {
				goto branch
			}
			goto immediate
		case 0xFE: // DBNZ Y
			if a.Y, clock = a.Y-1, clock+2; a.Y != 0 {
				goto branch
			}
			goto immediate
		case 0x5F: // JMP
			if pc, clock = uint16(code>>8), clock+3; pc <= a.PC {
				goto loop
			}
			continue
		case 0x3F: // CALL
			a.pushPlain(uint8((pc+3)>>8), clock+5)
			a.pushPlain(uint8(pc+3), clock+6)
			pc, clock = uint16(code>>8), clock+8
			continue
		case 0x01, 0x11, 0x21, 0x31, 0x41, 0x51, 0x61, 0x71, 0x81, 0x91, 0xA1, 0xB1, 0xC1, 0xD1, 0xE1, 0xF1: // TCALL
			if addr = tableEntry(opcode); a.io.BootProgram || a.shared.holds(addr) {
				return false
			}
			a.pushPlain(uint8((pc+1)>>8), clock+4)
			a.pushPlain(uint8(pc+1), clock+5)
			pc, clock = word(a.ram[addr], a.ram[addr+1]), clock+8
			continue
		case 0x6F: // RET
			pc, clock = word(a.pullPlain(), a.pullPlain()), clock+5
			continue

		// Instructions of one byte, which add what they take beyond two cycles.
		case 0x2D:
			a.pushPlain(a.A, clock+3)
			clock += 2
		case 0x4D:
			a.pushPlain(a.X, clock+3)
			clock += 2
		case 0x6D:
			a.pushPlain(a.Y, clock+3)
			clock += 2
		case 0xAE:
			a.A, clock = a.pullPlain(), clock+2
		case 0xCE:
			a.X, clock = a.pullPlain(), clock+2
		case 0xEE:
			a.Y, clock = a.pullPlain(), clock+2
		case 0x7D:
			a.A = a.result(a.X)
		case 0xDD:
			a.A = a.result(a.Y)
		case 0x5D:
			a.X = a.result(a.A)
		case 0xFD:
			a.Y = a.result(a.A)
		case 0xBC:
			a.A = a.result(a.A + 1)
		case 0x9C:
			a.A = a.result(a.A - 1)
		case 0x3D:
			a.X = a.result(a.X + 1)
		case 0x1D:
			a.X = a.result(a.X - 1)
		case 0xFC:
			a.Y = a.result(a.Y + 1)
		case 0xDC:
			a.Y = a.result(a.Y - 1)
		case 0x1C:
			a.A = a.shifted(a.A<<1, a.A>>7)
		case 0x5C:
			a.A = a.shifted(a.A>>1, a.A&1)
		case 0x3C, 0x7C:
			a.A = a.alter(opcode, a.A)
		case 0x9F: // XCN
			a.A, clock = a.result(a.A<<4|a.A>>4), clock+3
		case 0xCF: // MUL
			a.setYA(uint16(a.Y) * uint16(a.A))
			a.result(a.Y)
			clock += 7
		case 0x60:
			a.PSW &^= flagC
		case 0x80:
			a.PSW |= flagC
		case 0x00:
		default:
			return false
		}
		pc, clock = pc+1, clock+2
		continue

	read:
		if value = a.ram[addr]; a.guards[addr]&guardData != 0 {
			if isPort(addr) && 2*clock-1 > a.due {
				return true
			}
			a.Clock = clock
			value = a.load(addr)
		}
		switch opcode {
		case 0xE4, 0xF4, 0xE5, 0xF5, 0xF6, 0xE6, 0xE7, 0xF7:
			a.A = a.result(value)
		case 0xF8, 0xE9:
			a.X = a.result(value)
		case 0xEB, 0xFB, 0xEC:
			a.Y = a.result(value)
		case 0x04, 0x14, 0x05, 0x15, 0x16, 0x06, 0x07, 0x17:
			a.A = a.result(a.A | value)
		case 0x24, 0x34, 0x25, 0x35, 0x36, 0x26, 0x27, 0x37:
			a.A = a.result(a.A & value)
		case 0x44, 0x54, 0x45, 0x55, 0x56, 0x46, 0x47, 0x57:
			a.A = a.result(a.A ^ value)
		case 0x64, 0x74, 0x65, 0x75, 0x76, 0x66, 0x67, 0x77:
			a.compare(a.A, value)
		case 0x84, 0x94, 0x85, 0x95, 0x96, 0x86, 0x87, 0x97:
			a.A = a.add(a.A, value)
		case 0xA4, 0xB4, 0xA5, 0xB5, 0xB6, 0xA6, 0xA7, 0xB7:
			a.A = a.add(a.A, ^value)
		case 0x3E, 0x1E:
			a.compare(a.X, value)
		case 0x7E, 0x5E:
			a.compare(a.Y, value)
		case 0x78, 0x69:
			a.compare(value, operand)
			clock++
		default: // CBNE, BBS and BBC, whose last two bytes are then as a branch's
			taken := value != a.A
			if opcode&0x0F == 0x03 {
				taken = (value&opcodeBit(opcode) != 0) == setsBit(opcode)
			}
			if operand, pc = uint8(code>>16), pc-1; taken {
				goto branch
			}
			goto immediate
		}
		continue

	modify:
		if value = a.ram[addr]; a.guards[addr]&guardData != 0 {
			if !isPort(addr) && addr != regDSPADDR || a.guards[addr]&guardTimer != 0 || 2*clock > a.due {
				return false
			}
			value = a.readRegister(addr)
		}
		switch opcode & 0x0F {
		case 0x02:
			value = withBits(value, opcodeBit(opcode), setsBit(opcode))
		case 0x08, 0x09:
			value = a.combine(opcode, value, operand)
		default:
			value = a.alter(opcode, value)
		}

	store:
		if a.guards[addr]&guardData == 0 {
			a.store(addr, value, clock)
			continue
		}
		if addr == regTEST || a.guards[addr]&guardTimer != 0 {
			return false
		}
		if meetsConsole(addr) && 2*clock > a.due {
			// The read before the write is stepped once it is due, since the journal keeps it.
			return 2*(clock-1)-1 > a.due
		}
		a.Clock = clock
		a.save(addr, value)
		continue

	immediate:
		pc, clock = pc+2, clock+2
		continue

	branch:
		if pc, clock = pc+2+uint16(int8(operand)), clock+4; int8(operand) >= 0 {
			continue
		}
	loop:
		a.PC, a.Clock = pc, clock
		a.skipIdleLoop()
		clock = a.Clock
	}
	a.PC, a.Clock = pc, clock
	return true
}

// branchFlags are what the conditional branches test, by the opcode's top two bits.
var branchFlags = [4]uint8{flagN, flagV, flagC, flagZ}

// setsBit tells SET1 and BBS from CLR1 and BBC.
func setsBit(opcode uint8) bool { return opcode&0x10 == 0 }

// plainWord reads a word in the direct page, and reports whether that needed no bus.
func (a *APU) plainWord(offset uint8) (value uint16, plain bool) {
	low, high := a.page(offset), a.page(offset+1)
	return word(a.ram[low], a.ram[high]), (a.guards[low]|a.guards[high])&guardData == 0
}

// storeLowByte begins a MOVW, unless either of its bytes would have to be stepped.
func (a *APU) storeLowByte(offset uint8, clock int32) bool {
	addr := a.page(offset)
	if _, plain := a.plainWord(offset); plain {
		a.store(addr, a.A, clock)
		return true
	}
	if addr != regDSPADDR || a.guards[regDSPDATA]&guardTimer != 0 {
		return false
	}
	a.Clock = clock
	a.save(addr, a.A)
	return true
}

// pushPlain and pullPlain rely on the stack having no guards.
func (a *APU) pushPlain(value uint8, clock int32) {
	a.SP--
	a.store(stackPage|uint16(a.SP+1), value, clock)
}

func (a *APU) pullPlain() uint8 {
	a.SP++
	return a.ram[stackPage|uint16(a.SP)]
}
