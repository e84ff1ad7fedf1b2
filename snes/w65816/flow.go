package w65816

func (c *CPU) branch(o operand, taken bool) {
	if taken {
		c.takeBranch(o)
	}
}

func (c *CPU) takeBranch(o operand) {
	target := c.PC + uint16(int8(o))
	if c.Emulation && target>>8 != c.PC>>8 {
		c.idle()
	}
	c.idle()
	c.jump(target, relative)
}

// The kinds of jump, by the cycles that they lose to Map.Refill.
const relative, absolute = 0, 1

// jump is for the instructions that may close an idle loop.
func (c *CPU) jump(target, kind uint16) {
	end := c.PC
	if c.land(target, kind); target < end {
		c.jumpedBack(end)
	}
}

// transfer ends every other instruction that sets the PC.
func (c *CPU) transfer(target uint16) { c.land(target, absolute) }

func (c *CPU) land(target, kind uint16) {
	c.PC = target
	if clocks := int64(c.Map.Refill[PageOf(c.programAddress())]); clocks != 0 {
		if c.Wait(int64(kind+target%2) * clocks); c.Clock >= c.limit {
			c.setLimit()
		}
	}
}

func (c *CPU) jumpLong(target uint32) {
	c.PB = uint8(target >> 16)
	c.jump(uint16(target), absolute)
}

// jumpIndexed goes through a table in the program's bank.
func (c *CPU) jumpIndexed(table uint16) {
	c.idle()
	c.transfer(c.loadWord(inBank | uint32(c.PB)<<16 | uint32(table+c.X)))
}

func (c *CPU) call(o operand) {
	c.pushRegister(c.PC-1, false)
	c.transfer(o.word())
}

// callLong pushes the old bank before it fetches the new one.
func (c *CPU) callLong(o operand) {
	c.write(uint32(c.S), c.PB)
	c.S--
	c.idle()
	bank := c.fetch()
	c.pushWordFreely(c.PC - 1)
	c.PB = bank
	c.transfer(o.word())
}

// callIndexed pushes between the two bytes of its operand.
func (c *CPU) callIndexed(o operand) {
	c.pushWordFreely(c.PC)
	c.jumpIndexed(uint16(c.fetch())<<8 | o.byte())
}

func (c *CPU) returnShort() {
	target := c.pullRegister(false) + 1
	c.idle()
	c.transfer(target)
}

func (c *CPU) returnLong() {
	c.idle()
	c.idle()
	target := c.pullFreely(false) + 1
	c.PB = uint8(c.pullFreely(true))
	c.confineStack()
	c.transfer(target)
}

// moveBlock is one byte of MVN or MVP, which repeat by being fetched again.
func (c *CPU) moveBlock(o operand, step int16) {
	c.DB = uint8(o)
	c.write(c.inDataBank(c.Y), c.read(uint32(o.word()>>8)<<16|uint32(c.X)))
	c.idle()
	c.idle()
	c.X = (c.X + uint16(step)) & c.index.mask
	c.Y = (c.Y + uint16(step)) & c.index.mask
	if c.A--; c.A != 0xFFFF {
		c.PC -= 3
	}
}
