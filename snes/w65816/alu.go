package w65816

// Operands arrive cut to the operation's width.

func (c *CPU) accumulator() uint16 { return c.A & c.a.mask }

// setA keeps the hidden high byte of a short accumulator.
func (c *CPU) setA(value uint16) { c.A = c.A&^c.a.mask | value }

func (c *CPU) lda(value uint16) { c.setA(c.flagged(value, c.a)) }
func (c *CPU) ldx(value uint16) { c.X = c.flagged(value, c.index) }
func (c *CPU) ldy(value uint16) { c.Y = c.flagged(value, c.index) }
func (c *CPU) ora(value uint16) { c.lda(c.A | value) }
func (c *CPU) and(value uint16) { c.lda(c.A & value) }
func (c *CPU) eor(value uint16) { c.lda(c.A ^ value) }
func (c *CPU) cmp(value uint16) { c.compare(c.accumulator(), value, c.a) }
func (c *CPU) cpx(value uint16) { c.compare(c.X, value, c.index) }
func (c *CPU) cpy(value uint16) { c.compare(c.Y, value, c.index) }
func (c *CPU) adc(value uint16) { c.add(value, false) }
func (c *CPU) sbc(value uint16) { c.add(value^c.a.mask, true) }

func (c *CPU) compare(register, value uint16, w width) {
	c.Carry = register >= value
	c.flagged(register-value, w)
}

func (c *CPU) bit(value uint16) {
	c.Zero, c.Negative, c.Overflow = c.A&value == 0, value >= c.a.sign, value&(c.a.sign>>1) != 0
}

func (c *CPU) add(value uint16, subtracting bool) {
	if c.Decimal {
		c.addDecimal(value, subtracting)
		return
	}
	c.lda(c.addBinary(value))
}

func (c *CPU) addBinary(value uint16) uint16 {
	sum := uint32(c.accumulator()) + uint32(value) + uint32(bit(c.Carry))
	c.Carry, c.Overflow = sum > uint32(c.a.mask), c.overflows(value, uint16(sum))
	return uint16(sum)
}

func (c *CPU) overflows(value, sum uint16) bool { return (c.A^sum)&(value^sum)&c.a.sign != 0 }

// addDecimal corrects each digit as it goes. Overflow comes from the top digit
// before its correction.
func (c *CPU) addDecimal(value uint16, subtracting bool) {
	var sum uint16
	for shift := 0; c.a.mask>>shift != 0; shift += 4 {
		digit := c.A>>shift&0xF + value>>shift&0xF + uint16(bit(c.Carry))
		c.Overflow = c.overflows(value, digit<<shift)
		if subtracting {
			if c.Carry = digit > 0xF; !c.Carry {
				digit -= 6
			}
		} else if c.Carry = digit > 9; c.Carry {
			digit += 6
		}
		sum |= digit & 0xF << shift
	}
	c.lda(sum)
}

func (c *CPU) inc(value uint16) uint16 { return c.flagged(value+1, c.a) }
func (c *CPU) dec(value uint16) uint16 { return c.flagged(value-1, c.a) }

func (c *CPU) asl(value uint16) uint16 {
	c.Carry = value >= c.a.sign
	return c.flagged(value<<1, c.a)
}

func (c *CPU) lsr(value uint16) uint16 {
	c.Carry = value&1 != 0
	return c.flagged(value>>1, c.a)
}

func (c *CPU) rol(value uint16) uint16 {
	in := uint16(bit(c.Carry))
	c.Carry = value >= c.a.sign
	return c.flagged(value<<1|in, c.a)
}

func (c *CPU) ror(value uint16) uint16 {
	in := uint16(bit(c.Carry)) * c.a.sign
	c.Carry = value&1 != 0
	return c.flagged(value>>1|in, c.a)
}

func (c *CPU) tsb(value uint16) uint16 {
	c.Zero = c.A&value == 0
	return value | c.A
}

func (c *CPU) trb(value uint16) uint16 {
	c.Zero = c.A&value == 0
	return value &^ c.A
}

func (c *CPU) exchangeAccumulators() {
	c.idle()
	c.idle()
	c.swapAccumulators()
}

func (c *CPU) swapAccumulators() {
	c.A = c.A<<8 | c.A>>8
	c.flagged(c.A, byteWidth())
}
