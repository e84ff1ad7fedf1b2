package cx4

const (
	pageSize   = 512
	pageMask   = 0x7FFF
	signBit    = 1 << 23
	jumpCycles = 2
)

type processor struct {
	A, ProductHigh, ProductLow uint32     `max:"0xFFFFFF"`
	R                          [16]uint32 `max:"0xFFFFFF"`
	// The three memories each have a buffer, and two of them a pointer.
	BusData, TableData, RAMData uint32 `max:"0xFFFFFF"`
	BusPointer, RAMPointer      uint32 `max:"0xFFFFFF"`

	Stack [8]uint32 // a page and a PC each, the newest first
	// Page is where the program runs, and FarPage where a far jump will take it.
	Page, FarPage uint16
	PC            uint8

	Overflow, Carry, Zero, Negative bool
	Running                         bool
	_                               [6]byte
}

// An instruction is six bits of operation, two of variant, and a byte. Most
// operations come in pairs: the byte names a register, or in the next is a constant.
const (
	opJump           = 0x02 // always, then on Zero, Carry, Negative and Overflow
	opWait           = 0x07
	opSkip           = 0x09
	opCall           = 0x0A // as opJump
	opReturn         = 0x0F
	opAdvance        = 0x10
	opCompareReverse = 0x12
	opCompare        = 0x14
	opExtend         = 0x16
	opLoad           = 0x18
	opReadRAM        = 0x1A
	opReadTable      = 0x1C
	opSetFarPage     = 0x1E
	opAdd            = 0x20
	opSubtractFrom   = 0x22
	opSubtract       = 0x24
	opMultiply       = 0x26
	opXNOR           = 0x28
	opXOR            = 0x2A
	opAND            = 0x2C
	opOR             = 0x2E
	opShiftRight     = 0x30
	opShiftSigned    = 0x32
	opRotate         = 0x34
	opShiftLeft      = 0x36
	opStore          = 0x38
	opWriteRAM       = 0x3A
	opExchange       = 0x3C
	opStop           = 0x3E // the second of its pair

	conditionCount = 5
)

const (
	regA, regProductHigh, regProductLow, regBusData = 0x00, 0x01, 0x02, 0x03
	regTableData, regRAMData                        = 0x08, 0x0C
	regBusPointer, regRAMPointer                    = 0x13, 0x1C
	regFromROM                                      = 0x2E
	regConstants, regR                              = 0x50, 0x60
)

// shiftsOfA is how far each variant shifts A before an operation of the ALU.
var shiftsOfA = [...]uint8{0, 1, 8, 16}

var constants = [16]uint32{
	0x000000, 0xFFFFFF, 0x00FF00, 0xFF0000, 0x00FFFF, 0xFFFF00, 0x800000, 0x7FFFFF,
	0x008000, 0x007FFF, 0xFF7FFF, 0xFFFF7F, 0x010000, 0xFEFFFF, 0x000100, 0x00FEFF,
}

// register is nil for a number that names none, or a constant.
func (p *processor) register(number uint8) *uint32 {
	switch number %= 0x80; number {
	case regA:
		return &p.A
	case regProductHigh:
		return &p.ProductHigh
	case regProductLow:
		return &p.ProductLow
	case regBusData:
		return &p.BusData
	case regTableData:
		return &p.TableData
	case regRAMData:
		return &p.RAMData
	case regBusPointer:
		return &p.BusPointer
	case regRAMPointer:
		return &p.RAMPointer
	}
	if number >= regR {
		return &p.R[number%16]
	}
	return nil
}

func (c *Cx4) read(number uint8) uint32 {
	switch register := c.register(number); {
	case register != nil:
		return *register
	case number&0x70 == regConstants:
		return constants[number%16]
	case number == regFromROM:
		return uint32(c.romByte(c.BusPointer))
	}
	return 0
}

func (c *Cx4) write(number uint8, value uint32) {
	if register := c.register(number); register != nil {
		*register = value
	}
}

func (c *Cx4) pageAddress() uint32 { return c.port(portProgramBase, 3) + uint32(c.Page)*pageSize }

// enterPage waits for a page to be read, unless it is one of the last two.
func (c *Cx4) enterPage(number uint16) {
	c.Page = number & pageMask
	address, cached := c.pageAddress(), &c.CachedPages
	if address == cached[0] {
		return
	}
	if address != cached[1] {
		c.Cycle += pageSize * c.romCycles()
	}
	*cached, c.program = [2]uint32{address, cached[0]}, c.decodedPage(address)
}

func (c *Cx4) advancePC() {
	if c.PC++; c.PC == 0 {
		c.enterPage(c.FarPage)
	}
	c.Cycle++
}

// step runs any one instruction. It is the model that runDecoded must equal.
func (c *Cx4) step() {
	in := &c.program.instructions[c.PC]
	op, variant, operand := in.op, in.variant, in.operand
	c.advancePC()
	if op <= opAdvance {
		c.steer(op, variant, operand)
		return
	}
	value := uint32(operand)
	if op%2 == 0 {
		value = c.read(operand)
	}
	if !c.calculate(op&^1, c.A<<shiftsOfA[variant]&wordMask, value) {
		c.move(op, variant, operand, value)
	}
}

func (c *Cx4) steer(op, variant, operand uint8) {
	conditions := [conditionCount]bool{true, c.Zero, c.Carry, c.Negative, c.Overflow}
	isJump, isCall := op-opJump < conditionCount && conditions[op-opJump], op-opCall < conditionCount && conditions[op-opCall]
	switch {
	case isJump || isCall:
		if isCall {
			copy(c.Stack[1:], c.Stack[:])
			c.Stack[0] = uint32(c.Page)<<8 | uint32(c.PC)
		}
		if variant&2 != 0 {
			c.enterPage(c.FarPage)
		}
		c.PC, c.Cycle = operand, c.Cycle+jumpCycles
	case op == opReturn:
		c.enterPage(uint16(c.Stack[0] >> 8))
		c.PC, c.Cycle = uint8(c.Stack[0]), c.Cycle+jumpCycles
		copy(c.Stack[:], c.Stack[1:])
	case op == opSkip && [...]bool{c.Overflow, c.Carry, c.Zero, c.Negative}[variant] == (operand&1 != 0):
		c.advancePC()
	case op == opWait: // for a byte of ROM, asked for two instructions before
		c.Cycle += max(0, c.romCycles()-2)
	case op == opAdvance:
		c.BusPointer = (c.BusPointer + 1) & wordMask
	}
}

func signed(word uint32) int32 { return int32(word<<8) >> 8 }

func (p *processor) flagged(result uint32) uint32 {
	result &= wordMask
	p.Zero, p.Negative = result == 0, result&signBit != 0
	return result
}

func (p *processor) add(a, b, carry uint32) uint32 {
	sum := a + b + carry
	p.Carry, p.Overflow = sum > wordMask, ^(a^b)&(a^sum)&signBit != 0
	return p.flagged(sum)
}

func (p *processor) subtract(a, b uint32) uint32 { return p.add(a, b^wordMask, 1) }

func shiftCount(value uint32) uint32 {
	if value %= 32; value <= 24 {
		return value
	}
	return 0
}

func (p *processor) multiply(a, b uint32) {
	product := int64(signed(a)) * int64(signed(b))
	p.ProductHigh, p.ProductLow = uint32(product>>24)&wordMask, uint32(product)&wordMask
}

// calculate runs an operation of the ALU, on A or on a shifted copy of it, and
// reports whether op was one.
func (p *processor) calculate(op uint8, shifted, value uint32) bool {
	count := shiftCount(value)
	switch op {
	case opCompareReverse:
		p.subtract(value, shifted)
	case opCompare:
		p.subtract(shifted, value)
	case opAdd:
		p.A = p.add(shifted, value, 0)
	case opSubtractFrom:
		p.A = p.subtract(value, shifted)
	case opSubtract:
		p.A = p.subtract(shifted, value)
	case opMultiply:
		p.multiply(p.A, value)
	case opXNOR:
		p.A = p.flagged(^shifted ^ value)
	case opXOR:
		p.A = p.flagged(shifted ^ value)
	case opAND:
		p.A = p.flagged(shifted & value)
	case opOR:
		p.A = p.flagged(shifted | value)
	case opShiftRight:
		p.A = p.flagged(p.A >> count)
	case opShiftSigned:
		p.A = p.flagged(uint32(signed(p.A) >> count))
	case opRotate:
		p.A = p.flagged(p.A>>count | p.A<<(24-count))
	case opShiftLeft:
		p.A = p.flagged(p.A << count)
	default:
		return false
	}
	return true
}

func (c *Cx4) move(op, variant, operand uint8, value uint32) {
	ramAddress, shift := value, 8*uint32(variant)
	if op%2 != 0 {
		ramAddress += c.RAMPointer
	}
	switch pair := op &^ 1; {
	case op == opExtend && (variant == 1 || variant == 2):
		c.A = c.flagged(uint32(int32(c.A<<(32-shift)) >> (32 - shift)))
	case pair == opLoad && variant == 3:
		c.FarPage = uint16(value)
	case pair == opLoad:
		*[...]*uint32{&c.A, &c.BusData, &c.BusPointer}[variant] = value
	case pair == opReadRAM && variant < 3:
		setByte(&c.RAMData, shift, *c.ramCell(ramAddress))
	case pair == opWriteRAM && variant < 3:
		*c.ramCell(ramAddress) = uint8(c.RAMData >> shift)
	case op == opReadTable:
		c.TableData = c.table[value%tableSize]
	case pair == opReadTable:
		c.TableData = c.table[uint32(variant)<<8|value]
	case pair == opSetFarPage && variant < 2:
		c.FarPage = c.FarPage&^(0xFF<<shift) | uint16(uint8(value))<<shift
	case op == opStore && variant < 2:
		c.write(operand, [...]uint32{c.A, c.BusData}[variant])
	case op == opExchange:
		c.write(operand, c.A)
		c.A = value
	case op == opStop+1:
		c.Running = false
	}
}
