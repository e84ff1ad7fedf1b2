package nes

import "twoup/nes/cart"

// route is the case of runPlainPortable's first switch that an opcode takes. An opcode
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

// runPlainPortable starts instructions while any of a budget of cycles is left, and
// returns the remainder. It is one function without calls, so that the busiest
// variables stay in the host's registers.
//
// The variable at is the program counter's offset within the page of code that begins at c.PC. nz is
// the last result: Z is set if its low byte is zero, and N if bit 7 or 8 is set.
//
//nolint:gocognit // an instruction set is a flat list
func runPlainPortable(c *processor, left int64) int64 {
	code, at := c.pages.Read[c.PC/cart.PageSize], uint(c.PC%cart.PageSize)
	if code == nil {
		return left
	}
	c.PC -= uint16(at)
	a, carry, nz := c.A, c.P&flagC, uint(c.P&flagN)<<1|uint(^c.P&flagZ)
	c.history = history{wroteAt: left, loopedAt: left}

	for left > 0 && at < cart.PageSize-3 {
		var (
			value  uint8
			cell   *uint8
			addr   uint16
			length uint
		)
		op, operand := code[at], code[at+1]

		switch fastTable.route[op] {
		case loadImmediate:
			a, nz = operand, uint(operand)
			at, left = at+2, left-2
			continue
		case loadZeroPage:
			a = c.ram[operand]
			nz, at, left = uint(a), at+2, left-3
			continue
		case storeZeroPage:
			c.ram[operand], c.history.wroteAt = a, left-3
			at, left = at+2, left-3
			continue

		case viaImmediate:
			value, at = operand, at+2
			goto operate
		case viaAccumulator:
			value, cell, at = a, &c.A, at+1
			goto operate
		case viaZeroPage:
			cell = &c.ram[operand]
			value, at = *cell, at+2
			goto operate
		case viaZeroPageX:
			cell = &c.ram[operand+c.X]
			value, at = *cell, at+2
			goto operate
		case viaZeroPageY:
			cell = &c.ram[operand+c.Y]
			value, at = *cell, at+2
			goto operate
		case viaAbsolute:
			addr, length = word(operand, code[at+2]), 3
			goto access
		case viaAbsoluteX:
			addr, value, length = word(operand, code[at+2]), c.X, 3
			goto index
		case viaAbsoluteY:
			addr, value, length = word(operand, code[at+2]), c.Y, 3
			goto index
		case viaIndirectX:
			addr, length = word(c.ram[operand+c.X], c.ram[operand+c.X+1]), 2
			goto access
		case viaIndirectY:
			addr, value, length = word(c.ram[operand], c.ram[operand+1]), c.Y, 2
			goto index

		case route(opTAX):
			c.X, nz = a, uint(a)
		case route(opTAY):
			c.Y, nz = a, uint(a)
		case route(opTXA):
			a, nz = c.X, uint(c.X)
		case route(opTYA):
			a, nz = c.Y, uint(c.Y)
		case route(opINX):
			c.X++
			nz = uint(c.X)
		case route(opINY):
			c.Y++
			nz = uint(c.Y)
		case route(opDEX):
			c.X--
			nz = uint(c.X)
		case route(opDEY):
			c.Y--
			nz = uint(c.Y)
		case route(opCLC):
			carry = 0
		case route(opSEC):
			carry = 1
		case route(opPHA):
			c.ram[stackPage+uint(c.S)], c.history.wroteAt = a, left-3
			c.S--
			left--
		case route(opPLA):
			c.S++
			a = c.ram[stackPage+uint(c.S)]
			nz, left = uint(a), left-2

		case route(opBPL):
			if nz&0x180 == 0 {
				goto branch
			}
			at++
		case route(opBMI):
			if nz&0x180 != 0 {
				goto branch
			}
			at++
		case route(opBVC):
			if c.P&flagV == 0 {
				goto branch
			}
			at++
		case route(opBVS):
			if c.P&flagV != 0 {
				goto branch
			}
			at++
		case route(opBCC):
			if carry == 0 {
				goto branch
			}
			at++
		case route(opBCS):
			if carry != 0 {
				goto branch
			}
			at++
		case route(opBNE):
			if uint8(nz) != 0 {
				goto branch
			}
			at++
		case route(opBEQ):
			if uint8(nz) == 0 {
				goto branch
			}
			at++

		// A fetch outside RAM and ROM reads OpenBus, which is stale here, so such a jump is left to the caller.
		case route(opJMP):
			if addr = word(operand, code[at+2]); c.pages.Read[addr/cart.PageSize] == nil {
				goto stop
			}
			if left -= 3; addr/cart.PageSize != c.PC/cart.PageSize || uint(addr%cart.PageSize) > at {
				goto jump
			}
			at = uint(addr % cart.PageSize)
			goto loop
		case route(opJSR):
			if addr = word(operand, code[at+2]); c.pages.Read[addr/cart.PageSize] == nil || code == &c.ram {
				goto stop // in RAM, the pushes could overwrite the operand
			}
			from := c.PC + uint16(at) + 2
			c.ram[stackPage+uint(c.S)], c.ram[stackPage+uint(c.S-1)] = uint8(from>>8), uint8(from)
			c.S, c.history.wroteAt, left = c.S-2, left-5, left-6
			goto jump
		case route(opRTS):
			addr = word(c.ram[stackPage+uint(c.S+1)], c.ram[stackPage+uint(c.S+2)]) + 1
			if c.pages.Read[addr/cart.PageSize] == nil || addr%cart.PageSize == 0 {
				goto stop
			}
			c.S, left = c.S+2, left-6
			goto jump
		default:
			goto stop
		}
		at, left = at+1, left-2
		continue

	branch:
		if target := at + 2 + uint(int8(operand)); target^(at+2) <= 0xFF {
			at, left = target, left-3
		} else if target < cart.PageSize {
			at, left = target, left-4
		} else {
			break
		}
		if int8(operand) >= 0 {
			continue
		}

	loop:
		// An iteration that wrote nothing and ends with the registers that it began with
		// has changed only the clock. So will every further one before the deadline.
		if c.history.wroteAt >= c.history.loopedAt { // most loops write, and are spared the rest
			registers := uint64(c.PC) | uint64(at) | uint64(a)<<16 | uint64(c.X)<<24 | uint64(c.Y)<<32 | uint64(c.S)<<40 |
				uint64(nz)<<48 | uint64(carry)<<57 | uint64(c.P&flagV)<<52 | 1<<63
			if registers == c.history.registers && c.history.wroteAt >= c.history.notedAt && left > 0 {
				left %= c.history.notedAt - left
			}
			c.history.registers, c.history.notedAt = registers, left
		}
		c.history.loopedAt = left
		continue

	jump:
		code, at, c.PC = c.pages.Read[addr/cart.PageSize], uint(addr%cart.PageSize), addr&^(cart.PageSize-1)
		continue

	index:
		if indexed := addr + uint16(value); uint8(indexed) < value {
			// The first read goes to the page before the carry.
			if c.pages.Read[addr/cart.PageSize] == nil || c.pages.Write[indexed/cart.PageSize] == nil &&
				(fastTable.operation[op] >= opSTA || c.pages.Read[indexed/cart.PageSize] == nil) {
				break
			}
			left -= int64(fastTable.carryCycle[op])
		}
		addr += uint16(value)

	access:
		if fastTable.operation[op] >= opSTA {
			page := c.pages.Write[addr/cart.PageSize]
			if page == nil {
				break
			}
			cell = &page[addr%cart.PageSize]
			value = *cell
		} else if page := c.pages.Read[addr/cart.PageSize]; page != nil {
			value = page[addr%cart.PageSize]
		} else if addr == regPPUSTATUS && c.statusSteady {
			value = c.status
		} else {
			break
		}
		at += length

	operate:
		left -= int64(fastTable.cycles[op])
		switch fastTable.operation[op] {
		case opLDA:
			a, nz = value, uint(value)
		case opLDX:
			c.X, nz = value, uint(value)
		case opLDY:
			c.Y, nz = value, uint(value)
		case opORA:
			a |= value
			nz = uint(a)
		case opAND:
			a &= value
			nz = uint(a)
		case opEOR:
			a ^= value
			nz = uint(a)
		case opSBC:
			value = ^value
			fallthrough
		case opADC:
			sum := uint(a) + uint(value) + uint(carry)
			c.P = c.P&^flagV | (a^uint8(sum))&(value^uint8(sum))>>1&flagV
			a, nz, carry = uint8(sum), sum&0xFF, uint8(sum>>8)
		case opCMP:
			nz, carry = uint(a-value), noBorrow(a, value)
		case opCPX:
			nz, carry = uint(c.X-value), noBorrow(c.X, value)
		case opCPY:
			nz, carry = uint(c.Y-value), noBorrow(c.Y, value)
		case opBIT:
			c.P = c.P&^flagV | value&flagV
			nz = uint(a&value) | uint(value&flagN)<<1
		case opSTA:
			*cell, c.history.wroteAt = a, left
		case opSTX:
			*cell, c.history.wroteAt = c.X, left
		case opSTY:
			*cell, c.history.wroteAt = c.Y, left
		case opASL:
			value, carry = value<<1, value>>7
			goto modify
		case opLSR:
			value, carry = value>>1, value&1
			goto modify
		case opROL:
			value, carry = value<<1|carry, value>>7
			goto modify
		case opROR:
			value, carry = value>>1|carry<<7, value&1
			goto modify
		case opINC:
			value++
			goto modify
		case opDEC:
			value--
			goto modify
		}
		continue

	modify:
		if nz = uint(value); cell == &c.A {
			a = value
		} else {
			*cell, c.history.wroteAt = value, left
		}
	}

stop:
	c.PC, c.A = c.PC+uint16(at), a
	c.P = c.P&^(flagN|flagC) | uint8(nz|nz>>1)&flagN | carry
	c.setFlag(flagZ, uint8(nz) == 0)
	return left
}

func noBorrow(from, value uint8) uint8 { return uint8((uint(from) + 0x100 - uint(value)) >> 8) }
