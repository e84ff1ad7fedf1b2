package nes

// mode is how an instruction finds its operand.
type mode uint8

const (
	imp mode = iota // implied, or the accumulator
	imm             // #$12, and a branch's offset
	zpg             // $12
	zpx             // $12,X
	zpy             // $12,Y
	abs             // $1234
	abx             // $1234,X
	aby             // $1234,Y
	izx             // ($12,X)
	izy             // ($12),Y
)

// address makes the cycles that lead up to an operand.
func (c *processor) address(m mode, plainRead bool) uint16 {
	switch m {
	case imp:
		return c.PC
	case imm:
		c.PC++
		return c.PC - 1
	case zpg:
		return uint16(c.fetch())
	case zpx:
		return c.zeroPageIndexed(c.X)
	case zpy:
		return c.zeroPageIndexed(c.Y)
	case abs:
		return c.fetchWord()
	case izx:
		return c.readPointer(c.zeroPageIndexed(c.X))
	}
	base, addr := c.indexed(m)
	return c.settle(base, addr, plainRead)
}

// settle reads an indexed address before its carry is known. A plain read does
// without that cycle when there turns out to be none.
func (c *processor) settle(base, addr uint16, plainRead bool) uint16 {
	if early := samePage(base, addr); early != addr || !plainRead {
		c.read(early)
	}
	return addr
}

func (c *processor) zeroPageIndexed(index uint8) uint16 {
	base := c.fetch()
	c.read(uint16(base))
	return uint16(base + index)
}

// indexed fetches the base of an abx, aby or izy operand.
func (c *processor) indexed(m mode) (base, addr uint16) {
	if m == izy {
		base = c.readPointer(uint16(c.fetch()))
	} else {
		base = c.fetchWord()
	}
	return base, base + c.index(m)
}

func (c *cpu) index(m mode) uint16 {
	if m == abx {
		return uint16(c.X)
	}
	return uint16(c.Y)
}

func (c *processor) load(m mode) uint8 { return c.read(c.address(m, true)) }

func (c *processor) save(m mode, value uint8) { c.write(c.address(m, false), value) }

// modify changes the accumulator or memory. Memory is first written back
// unchanged, while the result is being worked out.
func (c *processor) modify(m mode, change func(*cpu, uint8) uint8) uint8 {
	if m == imp {
		c.idle()
		c.A = change(&c.cpu, c.A)
		return c.A
	}
	addr := c.address(m, false)
	value := c.read(addr)
	c.write(addr, value)
	value = change(&c.cpu, value)
	c.write(addr, value)
	return value
}

// saveUnstable is the stores that collide with their own address: the value is
// ANDed with the base's high byte plus one, and on a carry becomes the high
// byte. A DMA just before the write lets that byte drain away from the value.
func (c *processor) saveUnstable(m mode, value uint8) {
	base, addr := c.indexed(m)
	before := c.Clock
	c.read(samePage(base, addr))
	masked := value & (uint8(base>>8) + 1)
	if samePage(base, addr) != addr {
		addr = word(uint8(addr), masked)
	}
	if c.Clock == before+1 {
		value = masked
	}
	c.write(addr, value)
}
