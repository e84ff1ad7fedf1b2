package snesapu

// The opcode's top three bits choose among the operations that share addressing modes.
const (
	opOR = iota
	opAND
	opEOR
	opCMP
	opADC
	opSBC
)

const (
	opASL = iota
	opROL
	opLSR
	opROR
	opDEC
	opINC
)

func (c *cpu) is(flag uint8) bool { return c.PSW&flag != 0 }

func (c *cpu) setFlag(flag uint8, on bool) {
	var bit uint8
	if on {
		bit = flag
	}
	c.PSW = c.PSW&^flag | bit
}

// resultFlags are N and Z for each value.
var resultFlags = func() (flags [0x100]uint8) {
	for value := range flags {
		flags[value] = uint8(value) & flagN
	}
	flags[0] = flagZ
	return flags
}()

// result sets N and Z by a value, and returns it.
func (c *cpu) result(value uint8) uint8 {
	c.PSW = c.PSW&^(flagN|flagZ) | resultFlags[value]
	return value
}

func (c *cpu) wordResult(value uint16) {
	c.result(uint8(value >> 8))
	c.setFlag(flagZ, value == 0)
}

func (c *cpu) compare(a, b uint8) {
	c.result(a - b)
	c.setFlag(flagC, a >= b)
}

func (c *cpu) add(a, b uint8) uint8 {
	wide := uint16(a) + uint16(b) + uint16(c.PSW&flagC)
	sum := uint8(wide)
	halfCarry, overflow := (a^b^sum)>>1&flagH, (a^sum)&(b^sum)>>1&flagV
	c.PSW = c.PSW&^(flagC|flagH|flagV) | uint8(wide>>8) | halfCarry | overflow
	return c.result(sum)
}

// combine is the two-operand operation of an opcode.
func (c *cpu) combine(opcode, a, b uint8) uint8 {
	switch opcode >> 5 {
	case opOR:
		return c.result(a | b)
	case opAND:
		return c.result(a & b)
	case opEOR:
		return c.result(a ^ b)
	case opCMP:
		c.compare(a, b)
		return a
	case opADC:
		return c.add(a, b)
	default: // opSBC
		return c.add(a, ^b)
	}
}

// alter is the one-operand operation of an opcode.
func (c *cpu) alter(opcode, value uint8) uint8 {
	carry := c.PSW & flagC
	switch opcode >> 5 {
	case opASL:
		carry, value = value>>7, value<<1
	case opROL:
		carry, value = value>>7, value<<1|carry
	case opLSR:
		carry, value = value&1, value>>1
	case opROR:
		carry, value = value&1, value>>1|carry<<7
	case opDEC:
		value--
	case opINC:
		value++
	}
	return c.shifted(value, carry)
}

// shifted is result with a new carry.
func (c *cpu) shifted(value, carry uint8) uint8 {
	c.PSW = c.PSW&^flagC | carry
	return c.result(value)
}

func (c *cpu) ya() uint16 { return word(c.A, c.Y) }

func (c *cpu) setYA(value uint16) { c.A, c.Y = uint8(value), uint8(value>>8) }

func (c *cpu) loadYA(value uint16) {
	c.setYA(value)
	c.wordResult(value)
}

func (c *cpu) addWord(value uint16, carry bool) {
	c.setFlag(flagC, carry)
	c.loadYA(word(c.add(c.A, uint8(value)), c.add(c.Y, uint8(value>>8))))
}

// combineWord is ADDW, SUBW or the MOVW that loads.
func (c *cpu) combineWord(opcode uint8, value uint16) {
	switch opcode {
	case 0x7A:
		c.addWord(value, false)
	case 0x9A:
		c.addWord(^value, true)
	default:
		c.loadYA(value)
	}
}

func (c *cpu) multiply() {
	c.implied()
	c.idleFor(7)
	c.setYA(uint16(c.Y) * uint16(c.A))
	c.result(c.Y)
}

// divide finds nine bits of quotient by shifting and subtracting, as the chip
// does, which gives its odd results when the quotient needs more.
func (c *cpu) divide() {
	c.implied()
	c.idleFor(10)
	const width = 17
	work, divisor := uint32(c.ya()), uint32(c.X)<<9
	for range 9 {
		work = (work<<1 | work>>(width-1)) & (1<<width - 1)
		if work >= divisor {
			work ^= 1
		}
		if work&1 != 0 {
			work = (work - divisor) & (1<<width - 1)
		}
	}
	c.setFlag(flagH, c.Y&15 >= c.X&15)
	c.setFlag(flagV, work&0x100 != 0)
	c.A, c.Y = c.result(uint8(work)), uint8(work>>9)
}

// adjustDecimal is DAA, or with subtracted DAS.
func (c *cpu) adjustDecimal(subtracted bool) {
	c.implied()
	c.idle()
	var fix uint8
	if c.is(flagC) != subtracted || c.A > 0x99 {
		fix = 0x60
		c.setFlag(flagC, !subtracted)
	}
	if c.is(flagH) != subtracted || c.A&15 > 9 {
		fix |= 0x06
	}
	if subtracted {
		fix = -fix
	}
	c.A = c.result(c.A + fix)
}
