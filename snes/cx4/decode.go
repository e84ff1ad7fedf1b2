package cx4

// decodedPages is how many pages of program are kept decoded, which is 16 KiB of
// ROM. They are no part of the state, since the ROM never changes.
const decodedPages = 32

type page struct {
	address      uint32
	valid        bool
	instructions [pageSize / 2]instruction
}

// instruction has the fields of the word in ROM, which step reads, and what
// follows from them, which runDecoded reads.
type instruction struct {
	// value points to the register that the operand names, or to a constant.
	value *uint32
	// target is the register that an actionCopy or an actionExchange writes.
	target *uint32
	// flag decides a jump or a skip.
	flag     *bool
	constant uint32

	op, variant, operand uint8
	action               action
	shift                uint8 // of A, or of the byte in RAMData
}

// action is a case of runDecoded.
type action uint8

const (
	actionStep action = iota // leaves the instruction to step
	actionNothing
	actionJump
	actionJumpIf
	actionSkip
	actionCompareReverse
	actionCompare
	actionAdd
	actionSubtractFrom
	actionSubtract
	actionMultiply
	actionXNOR
	actionXOR
	actionAND
	actionOR
	actionShiftRight
	actionShiftSigned
	actionRotate
	actionShiftLeft
	actionLoadA
	actionCopy
	actionExchange
	actionReadRAM
	actionWriteRAM
	actionReadTable
)

// aluActions is indexed by the first operation of a pair.
var aluActions = [opStop + 1]action{
	opCompareReverse: actionCompareReverse, opCompare: actionCompare,
	opAdd: actionAdd, opSubtractFrom: actionSubtractFrom, opSubtract: actionSubtract, opMultiply: actionMultiply,
	opXNOR: actionXNOR, opXOR: actionXOR, opAND: actionAND, opOR: actionOR,
	opShiftRight: actionShiftRight, opShiftSigned: actionShiftSigned, opRotate: actionRotate, opShiftLeft: actionShiftLeft,
}

func (c *Cx4) decodedPage(address uint32) *page {
	p := &c.decoded[address/pageSize%decodedPages]
	if p.valid && p.address == address {
		return p
	}
	p.address, p.valid = address, true
	for pc := range p.instructions {
		in, high := &p.instructions[pc], c.romByte(address+1)
		*in = instruction{op: high >> 2, variant: high & 3, operand: c.romByte(address)}
		in.value, address = &in.constant, address+2
		switch {
		case pc >= len(p.instructions)-2: // from here the PC may run on, or skip, into another page
		case in.op <= opAdvance:
			in.action = c.decodeSteering(in)
		case in.op%2 != 0 || in.operand != regFromROM:
			in.action = c.decodeOperation(in)
		}
	}
	return p
}

func (c *Cx4) decodeSteering(in *instruction) action {
	switch near := in.variant&2 == 0; {
	case in.op < opJump:
		return actionNothing
	case in.op == opJump && near:
		return actionJump
	case in.op < opJump+conditionCount && near:
		in.flag = [...]*bool{&c.Zero, &c.Carry, &c.Negative, &c.Overflow}[in.op-opJump-1]
		return actionJumpIf
	case in.op == opSkip:
		in.flag = [...]*bool{&c.Overflow, &c.Carry, &c.Zero, &c.Negative}[in.variant]
		return actionSkip
	}
	return actionStep
}

func (c *Cx4) decodeOperation(in *instruction) action {
	pair, register := in.op&^1, c.register(in.operand)
	switch {
	case in.op != pair:
		in.constant = uint32(in.operand)
	case register != nil:
		in.value = register
	default:
		in.constant = c.read(in.operand)
	}
	if aluActions[pair] != actionStep {
		in.shift = shiftsOfA[in.variant]
		return aluActions[pair]
	}
	switch {
	case pair == opLoad && in.variant == 0:
		return actionLoadA
	case pair == opLoad && in.variant < 3:
		in.target = [...]*uint32{&c.BusData, &c.BusPointer}[in.variant-1]
		return actionCopy
	case in.op == opStore && in.variant < 2 && register != nil && register != &c.A:
		in.target, in.value = register, [...]*uint32{&c.A, &c.BusData}[in.variant]
		return actionCopy
	case in.op == opExchange && register != nil:
		in.target = register
		return actionExchange
	case in.op == opReadTable:
		return actionReadTable
	case pair == opReadRAM && in.variant < 3:
		in.shift = 8 * in.variant
		return actionReadRAM
	case pair == opWriteRAM && in.variant < 3:
		in.shift = 8 * in.variant
		return actionWriteRAM
	}
	return actionStep
}

// runDecoded starts instructions until a cycle, or until it meets one that is left
// to step. It calls no function that is not inlined, so that the compiler keeps
// the PC, the cycle and A in the host's registers.
func (c *Cx4) runDecoded(until int64) {
	program, pc, left, a := &c.program.instructions, c.PC, until-c.Cycle, c.A
running:
	for ; left > 0; left-- {
		in := &program[pc]
		pc++
		switch in.action {
		case actionStep:
			pc--
			break running
		case actionNothing:
		case actionJump:
			pc, left = in.operand, left-jumpCycles
		case actionJumpIf:
			if *in.flag {
				pc, left = in.operand, left-jumpCycles
			}
		case actionSkip:
			if *in.flag == (in.operand&1 != 0) {
				pc, left = pc+1, left-1
			}
		case actionCompareReverse:
			c.subtract(*in.value, in.shifted(a))
		case actionCompare:
			c.subtract(in.shifted(a), *in.value)
		case actionAdd:
			a = c.add(in.shifted(a), *in.value, 0)
		case actionSubtractFrom:
			a = c.subtract(*in.value, in.shifted(a))
		case actionSubtract:
			a = c.subtract(in.shifted(a), *in.value)
		case actionMultiply:
			c.multiply(a, *in.value)
		case actionXNOR:
			a = c.flagged(^in.shifted(a) ^ *in.value)
		case actionXOR:
			a = c.flagged(in.shifted(a) ^ *in.value)
		case actionAND:
			a = c.flagged(in.shifted(a) & *in.value)
		case actionOR:
			a = c.flagged(in.shifted(a) | *in.value)
		case actionShiftRight:
			a = c.flagged(a >> shiftCount(*in.value))
		case actionShiftSigned:
			a = c.flagged(uint32(signed(a) >> shiftCount(*in.value)))
		case actionRotate:
			count := shiftCount(*in.value)
			a = c.flagged(a>>count | a<<(24-count))
		case actionShiftLeft:
			a = c.flagged(a << shiftCount(*in.value))
		case actionLoadA:
			a = *in.value
		case actionCopy:
			*in.target = *in.value
		case actionExchange:
			a, *in.target = *in.target, a
		case actionReadRAM:
			setByte(&c.RAMData, uint32(in.shift), *c.ramCell(c.ramAddress(in)))
		case actionWriteRAM:
			*c.ramCell(c.ramAddress(in)) = uint8(c.RAMData >> in.shift)
		case actionReadTable:
			c.TableData = c.table[*in.value%tableSize]
		}
		c.A = a // an operand may name it
	}
	c.PC, c.Cycle = pc, until-left
}

func (in *instruction) shifted(a uint32) uint32 { return a << (in.shift % 32) & wordMask }

// ramAddress adds the RAM pointer to a constant operand, and not to a register.
func (c *Cx4) ramAddress(in *instruction) uint32 { return *in.value + c.RAMPointer*uint32(in.op%2) }
