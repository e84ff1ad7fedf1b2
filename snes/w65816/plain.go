package w65816

import "encoding/binary"

// runPlainPortable runs instructions within a budget, and returns what is left of it. It
// is one function that seldom makes a call, so that its variables stay in the host's
// registers. An instruction changes nothing until it is sure to be plain and to fit.
//
// The variable at is an offset within the page of code.
//
//nolint:gocognit // an instruction set is a flat list
func (c *CPU) runPlainPortable(left cost) cost {
	code, at := c.enterPage(c.PC)
	table := c.tableFor(c.run.page)
	if code == nil {
		return left
	}
run:
	for {
		if c.run.at, c.run.left = at, left; at >= PageSize-longestInstruction {
			break
		}
		in := &table[code[at]]
		if left -= cost(in.cost); left < 0 {
			break
		}
		var (
			address uint32
			value   uint16
			target  uint16
			found   bool
		)
		o := operand(binary.LittleEndian.Uint32(code[at:]) >> 8)

		switch in.route {
		case notPlain:
			break run

		case loadDirect:
			address, at, left = uint32(c.D+o.byte()), at+2, left-c.directCost()
			goto load
		case storeDirect:
			address, at, left = uint32(c.D+o.byte()), at+2, left-c.directCost()
			goto store
		case viaDirect, viaDirectIndexed:
			address, at, left = uint32(c.D+o.byte()+*in.other), at+2, left-c.directCost()
			goto access
		case viaStack:
			address, at = uint32(c.S+o.byte()), at+2
			goto access
		case loadAbsolute:
			address, at = c.absolute(o), at+3
			goto load
		case storeAbsolute:
			address, at = c.absolute(o), at+3
			goto store
		case viaAbsolute:
			address, at = c.absolute(o), at+3
			goto access
		case loadIndexed:
			address, at, left = c.absolute(o)+uint32(*in.other), at+3, left-c.carryCost(in, o.byte())
			goto load
		case storeIndexed:
			address, at = c.absolute(o)+uint32(*in.other), at+3
			goto store
		case viaIndexed:
			address, at, left = c.absolute(o)+uint32(*in.other), at+3, left-c.carryCost(in, o.byte())
			goto access
		case viaLong:
			address, at = o.long()+uint32(*in.other), at+4
			goto access
		case viaIndirect, viaIndirectLong:
			index, first := locate(uint32(c.D + o.byte()))
			memory, clocks := c.Map.Read[index], inClocks(c.Map.Clocks[index])
			if memory == nil || first >= PageSize-2 {
				break run
			}
			pointer := word(memory[first], memory[first+1])
			if in.pointer == 2 {
				address, left = c.inDataBank(pointer), left-c.carryCost(in, pointer&0xFF)
			} else {
				address, left = uint32(memory[first+2])<<16|uint32(pointer), left-clocks
			}
			address, at, left = address+uint32(*in.other), at+2, left-2*clocks-c.directCost()
			goto access

		case loadImmediate:
			c.set(in, o.word())
			at += uint32(in.size)
		case compareImmediate:
			c.compare(*in.register&in.mask, o.word()&in.mask, in.width)
			at += uint32(in.size)
		case oraImmediate:
			c.ora(o.word())
			at += uint32(in.size)
		case andImmediate:
			c.and(o.word())
			at += uint32(in.size)
		case eorImmediate:
			c.eor(o.word())
			at += uint32(in.size)
		case bitImmediate:
			c.Zero = c.A&c.immediateM(o) == 0
			at += uint32(in.size)
		case adcImmediate:
			value, at = o.word(), at+uint32(in.size)
			goto add
		case sbcImmediate:
			value, at = ^o.word(), at+uint32(in.size)
			goto add

		case transferRegister:
			c.set(in, *in.other+uint16(in.constant))
			at++
		case transferToStack:
			c.S = *in.other
			at++
		case aslA:
			c.setA(c.asl(c.accumulator()))
			at++
		case rolA:
			c.setA(c.rol(c.accumulator()))
			at++
		case lsrA:
			c.setA(c.lsr(c.accumulator()))
			at++
		case rorA:
			c.setA(c.ror(c.accumulator()))
			at++
		case exchangeA:
			c.swapAccumulators()
			at++
		case setCarry:
			c.Carry = in.constant != 0
			at++
		case noOperation:
			at++
		case changeWidths:
			flags, set := uint8(o), in.constant != 0
			if flags&^(flagShortA|flagShortIndex|flagCarry) != 0 {
				break run
			}
			c.changeWidthsAndCarry(flags, set)
			at += 2
			goto resize

		case pushRegister:
			value, at = *in.register, at+1
			goto push
		case pushImmediate:
			value, at = o.word(), at+3
			goto push
		case pushDataBank:
			value, at = uint16(c.DB), at+1
			goto push
		case pushProgramBank:
			value, at = uint16(c.PB), at+1
			goto push
		case pushStatus:
			value, at = uint16(c.arithmeticFlags()|c.modeFlags()), at+1
			goto push
		case pullRegister:
			index, first := locate(uint32(c.S + 1))
			memory, last := c.Map.Read[index], first+uint32(in.high)
			if left -= c.accessCost(in, index); memory == nil || last >= PageSize || left < 0 {
				break run
			}
			c.set(in, word(memory[first], memory[last]))
			at, c.S = at+1, c.S+uint16(in.accesses)
		case pullDataBank:
			index, first := locate(uint32(c.S + 1))
			memory := c.Map.Read[index]
			if left -= c.accessCost(in, index); memory == nil || left < 0 {
				break run
			}
			at, c.S, c.DB = at+1, c.S+1, uint8(c.flagged(uint16(memory[first]), byteWidth()))
		case pullStatus:
			index, first := locate(uint32(c.S + 1))
			memory := c.Map.Read[index]
			if left -= c.accessCost(in, index); memory == nil || left < 0 || c.IRQ {
				break run
			}
			at, c.S = at+1, c.S+1
			c.setArithmeticFlags(memory[first])
			c.setModeFlags(memory[first])
			goto resize

		case branchOnNegative:
			if at += 2; int8(bit(c.Negative)) == in.constant {
				goto branch
			}
		case branchOnOverflow:
			if at += 2; int8(bit(c.Overflow)) == in.constant {
				goto branch
			}
		case branchOnCarry:
			if at += 2; int8(bit(c.Carry)) == in.constant {
				goto branch
			}
		case branchOnZero:
			if at += 2; int8(bit(c.Zero)) == in.constant {
				goto branch
			}
		case branchAlways:
			at += 2
			goto branch
		case jumpShort, jumpLong:
			if target = o.word(); target <= c.run.start+uint16(at) && c.mayBeIdle(at) {
				break run
			}
			if c.OpenBus = uint8(o >> 8); in.size == 4 {
				c.PB, c.OpenBus = uint8(o>>16), uint8(o>>16)
			}
			goto jump
		case callShort:
			index, first := locate(uint32(c.S - 1))
			memory, back := c.Map.Write[index], c.run.start+uint16(at)+2
			if left -= c.accessCost(in, index); memory == nil || first >= PageSize-1 || left < 0 {
				break run
			}
			memory[first], memory[first+1] = uint8(back), uint8(back>>8)
			target, c.S, c.OpenBus, c.Disturbed = o.word(), c.S-2, uint8(back), true
			goto jump
		case callLong:
			index, first := locate(uint32(c.S - 2))
			memory, back := c.Map.Write[index], c.run.start+uint16(at)+3
			// The first push comes before the last fetch, and could change that byte.
			if left -= c.accessCost(in, index); memory == nil || memory == code || first >= PageSize-2 || left < 0 {
				break run
			}
			memory[first], memory[first+1], memory[first+2] = uint8(back), uint8(back>>8), c.PB
			target, c.PB, c.S, c.OpenBus, c.Disturbed = o.word(), uint8(o>>16), c.S-3, uint8(back), true
			goto jump
		case returnShort, returnLong:
			index, first := locate(uint32(c.S + 1))
			memory, last := c.Map.Read[index], first+uint32(in.accesses-1)
			if left -= c.accessCost(in, index); memory == nil || last >= PageSize || left < 0 {
				break run
			}
			if c.S, c.OpenBus = c.S+uint16(in.accesses), memory[last]; in.accesses == 3 {
				c.PB = memory[last]
			}
			target = word(memory[first], memory[(first+1)%PageSize]) + 1
			goto jump
		}
		continue

	access:
		switch {
		case in.operation == opLoad:
			goto load
		case in.operation == opStore:
			goto store
		case in.operation >= opASL:
			goto modify
		}
		{
			index, first := locate(address)
			memory, last := c.Map.Read[index], first+uint32(in.high)
			if left -= c.accessCost(in, index); left < 0 || last >= PageSize {
				break
			}
			if memory == nil {
				goto latch
			}
			value = word(memory[first], memory[last]) & in.mask
		}

	operate:
		switch in.operation {
		case opLoad:
			c.set(in, value)
		case opCompare:
			c.compare(*in.register&in.mask, value, in.width)
		case opADC:
			goto add
		case opSBC:
			value = ^value
			goto add
		case opORA:
			c.ora(value)
		case opAND:
			c.and(value)
		case opEOR:
			c.eor(value)
		default:
			c.bit(value)
		}
		continue

	add:
		if c.Decimal {
			break run
		}
		c.lda(c.addBinary(value & in.mask))
		continue

	load:
		{
			index, first := locate(address)
			memory, last := c.Map.Read[index], first+uint32(in.high)
			if left -= c.accessCost(in, index); left < 0 || last >= PageSize {
				break
			}
			if memory == nil {
				goto latch
			}
			c.set(in, word(memory[first], memory[last]))
		}
		continue

	store:
		{
			index, first := locate(address)
			memory, last := c.Map.Write[index], first+uint32(in.high)
			if left -= c.accessCost(in, index); left < 0 || last >= PageSize {
				break
			}
			if memory == nil {
				goto latch
			}
			value = *in.register
			memory[last], memory[first], c.Disturbed = uint8(value>>8), uint8(value), true
		}
		continue

	latch:
		if value, found = c.reachLatch(in, address, code[(at-1)%PageSize], left); !found {
			break
		}
		if in.operation == opStore {
			continue
		}
		goto operate

	push:
		{
			index, first := locate(uint32(c.S - uint16(in.high)))
			memory, last := c.Map.Write[index], first+uint32(in.high)
			if left -= c.accessCost(in, index); left < 0 || memory == nil || last >= PageSize {
				break run
			}
			memory[last], memory[first], c.Disturbed = uint8(value>>8), uint8(value), true
			c.S -= uint16(in.accesses)
		}
		continue

	modify:
		{
			index, first := locate(address)
			memory, last := c.Map.Write[index], first+uint32(in.high)
			if left -= c.accessCost(in, index); left < 0 || memory == nil || memory != c.Map.Read[index] || last >= PageSize {
				break run
			}
			switch value = word(memory[first], memory[last]) & in.mask; in.operation {
			case opINC:
				value = c.inc(value)
			case opDEC:
				value = c.dec(value)
			case opASL:
				value = c.asl(value)
			case opROL:
				value = c.rol(value)
			case opLSR:
				value = c.lsr(value)
			case opROR:
				value = c.ror(value)
			case opTSB:
				value = c.tsb(value)
			default:
				value = c.trb(value)
			}
			memory[last], memory[first], c.Disturbed = uint8(value>>8), uint8(value), true
		}
		continue

	resize:
		c.applyWidths()
		table = c.tableFor(c.run.page)
		continue

	branch:
		at, left = at+uint32(int8(o)), left-c.idleCost
		if left < 0 || at >= PageSize || int8(o) < 0 && c.mayBeIdle(at) {
			break
		}
		left -= cost(at%2) * c.run.refill
		continue

	jump:
		code, at = c.enterPage(target)
		table = c.tableFor(c.run.page)
		if left -= cost(at%2+1) * c.run.refill; code == nil {
			c.PC = target
			return left
		}
	}
	c.PC = c.run.start + uint16(c.run.at)
	return c.run.left
}

func (c *CPU) enterPage(pc uint16) (code *Page, at uint32) {
	page := PageOf(uint32(c.PB)<<16 | uint32(pc))
	c.run.page, c.run.start, c.run.refill = page, pc&^(PageSize-1), cost(c.Map.Refill[page])<<cycleBits
	return c.Map.Read[page], uint32(pc % PageSize)
}

func word(low, high uint8) uint16 { return uint16(low) | uint16(high)<<8 }

// directCost is the cycle that an unaligned direct page costs.
func (c *CPU) directCost() cost {
	if uint8(c.D) != 0 {
		return c.idleCost
	}
	return 0
}

// carryCost is the cycle that a short index costs if it carries out of an address's low byte.
func (c *CPU) carryCost(in *decoded, low uint16) cost {
	return cost(uint8((low+*in.other)>>8)&in.carries) * c.idleCost
}
