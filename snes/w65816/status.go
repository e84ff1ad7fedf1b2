package w65816

// The bits of the status register, P.
const (
	flagCarry = 1 << iota
	flagZero
	flagIRQDisable
	flagDecimal
	flagShortIndex // in emulation mode, the break flag
	flagShortA
	flagOverflow
	flagNegative
)

// width is the size of an operation.
type width struct{ mask, sign uint16 }

func byteWidth() width { return width{0x00FF, 0x0080} }
func wordWidth() width { return width{0xFFFF, 0x8000} }

// widths has the width that each value of M or X asks for.
var widths = [2]width{wordWidth(), byteWidth()}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// Status packs the flags as PHP does.
func (r *Registers) Status() uint8 { return r.arithmeticFlags() | r.modeFlags() }

// P is packed and unpacked in halves, which are small enough to be inlined.

func (r *Registers) arithmeticFlags() uint8 {
	return bit(r.Carry)*flagCarry | bit(r.Zero)*flagZero | bit(r.Overflow)*flagOverflow | bit(r.Negative)*flagNegative
}

func (r *Registers) modeFlags() uint8 {
	return bit(r.IRQDisable)*flagIRQDisable | bit(r.Decimal)*flagDecimal | bit(r.ShortIndex)*flagShortIndex | bit(r.ShortA)*flagShortA
}

func (r *Registers) setArithmeticFlags(p uint8) {
	r.Carry, r.Zero = p&flagCarry != 0, p&flagZero != 0
	r.Overflow, r.Negative = p&flagOverflow != 0, p&flagNegative != 0
}

func (r *Registers) setModeFlags(p uint8) {
	r.IRQDisable, r.Decimal = p&flagIRQDisable != 0, p&flagDecimal != 0
	r.ShortIndex, r.ShortA = p&flagShortIndex != 0, p&flagShortA != 0
}

func (c *CPU) setStatus(p uint8) {
	c.setArithmeticFlags(p)
	c.setModeFlags(p)
	c.maskIRQ(c.IRQDisable)
	c.resize()
}

// changeStatus is REP and SEP.
func (c *CPU) changeStatus(flags uint8, set bool) {
	c.idle()
	c.setStatus(c.Status()&^flags | flags*bit(set))
}

// changeWidthsAndCarry is the part of changeStatus that nearly every use asks for.
func (r *Registers) changeWidthsAndCarry(flags uint8, set bool) {
	if flags&flagShortA != 0 {
		r.ShortA = set
	}
	if flags&flagShortIndex != 0 {
		r.ShortIndex = set
	}
	if flags&flagCarry != 0 {
		r.Carry = set
	}
}

// resize applies the flags that set the registers' widths.
func (c *CPU) resize() {
	if c.Emulation {
		c.ShortA, c.ShortIndex = true, true
	}
	c.applyWidths()
}

func (c *CPU) applyWidths() {
	m, x := bit(c.ShortA), bit(c.ShortIndex)
	c.a, c.index, c.widths = widths[m], widths[x], 2*m+x
	c.X &= c.index.mask
	c.Y &= c.index.mask
}

func (c *CPU) exchangeCarryAndEmulation() {
	c.Carry, c.Emulation = c.Emulation, c.Carry
	c.resize()
	c.confineStack()
}

// flagged cuts a result to a width, and sets Zero and Negative by it.
func (c *CPU) flagged(value uint16, w width) uint16 {
	value &= w.mask
	c.Zero, c.Negative = value == 0, value >= w.sign
	return value
}
