package snesapu

// The flags in PSW.
const (
	flagC = 1 << iota // carry
	flagZ             // zero
	flagI             // interrupts, of which the SNES wires up none
	flagH             // half carry
	flagB             // break
	flagP             // the direct page is page 1
	flagV             // overflow
	flagN             // negative
)

const (
	stackPage   = 0x0100
	upperPage   = 0xFF00 // PCALL's
	breakVector = 0xFFDE // TCALL's vectors go down from here
)

type registers struct {
	PC               uint16
	A, X, Y, SP, PSW uint8
	Halted           bool
}

type cpuState struct {
	registers
	// Clock counts cycles. Its low five bits are the DSP's step.
	Clock int32 `min:"0" max:"255"`
}

// bus makes the cycles that the SPC700 cannot make alone, and adds them to its clock.
type bus interface {
	readCycle(addr uint16) uint8
	writeCycle(addr uint16, value uint8)
	idleCycle()
}

// cpu is the SPC700. Each instruction is written as its sequence of bus cycles.
type cpu struct {
	cpuState
	bus bus
	// Reads of guarded addresses go through the bus, as do all writes, and
	// internal cycles with watchIdle.
	guarded   *guards
	watchIdle bool
	ram       memory
}

func (c *cpu) read(addr uint16) uint8 {
	if c.guarded[addr]&guardData != 0 {
		return c.bus.readCycle(addr)
	}
	c.Clock++
	return c.ram[addr]
}

func (c *cpu) write(addr uint16, value uint8) { c.bus.writeCycle(addr, value) }

func (c *cpu) idle() {
	if c.watchIdle {
		c.bus.idleCycle()
	} else {
		c.Clock++
	}
}

func (c *cpu) idleFor(cycles int) {
	for range cycles {
		c.idle()
	}
}

func (c *cpu) fetch() uint8 {
	c.PC++
	return c.read(c.PC - 1)
}

// implied is the second cycle of a one-byte instruction, which reads the next
// byte anyway.
func (c *cpu) implied() { c.read(c.PC) }

func word(low, high uint8) uint16 { return uint16(high)<<8 | uint16(low) }

func (c *cpu) readWord(addr uint16) uint16 { return word(c.read(addr), c.read(addr+1)) }

func (c *cpu) push(value uint8) {
	c.write(stackPage|uint16(c.SP), value)
	c.SP--
}

func (c *cpu) pull() uint8 {
	c.SP++
	return c.read(stackPage | uint16(c.SP))
}

func (c *cpu) pushPC() {
	c.push(uint8(c.PC >> 8))
	c.push(uint8(c.PC))
}

// The addressing modes make their cycles, and return the operand's address.

func (c *cpu) page(offset uint8) uint16 { return uint16(c.PSW&flagP)<<3 | uint16(offset) }

// nextInPage is where a direct-page word has its high byte.
func (c *cpu) nextInPage(addr uint16) uint16 { return c.page(uint8(addr) + 1) }

func (c *cpu) direct() uint16 {
	c.PC++
	return c.page(c.read(c.PC - 1))
}

func (c *cpu) directIndexed(index uint8) uint16 {
	offset := c.fetch()
	c.idle()
	return c.page(offset + index)
}

func (c *cpu) absolute() uint16 {
	c.PC += 2
	return word(c.read(c.PC-2), c.read(c.PC-1))
}

func (c *cpu) absoluteIndexed(index uint8) uint16 {
	addr := c.absolute()
	c.idle()
	return addr + uint16(index)
}

// atX is (X).
func (c *cpu) atX() uint16 {
	c.implied()
	return c.page(c.X)
}

func (c *cpu) pointer(addr uint16) uint16 { return word(c.read(addr), c.read(c.nextInPage(addr))) }

// indexedIndirect is [dp+X].
func (c *cpu) indexedIndirect() uint16 { return c.pointer(c.directIndexed(c.X)) }

// indirectIndexed is [dp]+Y, as every instruction but the store has it.
func (c *cpu) indirectIndexed() uint16 { return c.pointer(c.directIndexed(0)) + uint16(c.Y) }

// absoluteBit is a 13-bit address with a bit's number above it.
func (c *cpu) absoluteBit() (addr uint16, mask uint8) {
	operand := c.absolute()
	return operand & 0x1FFF, 1 << (operand >> 13)
}
