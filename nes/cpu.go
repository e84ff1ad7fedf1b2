package nes

// The status register. B and the unused bit exist only on the stack.
const (
	flagC = 1 << iota
	flagZ
	flagI
	flagD
	flagB
	flagUnused
	flagV
	flagN
)

const (
	stackPage = 0x0100

	vectorNMI   = 0xFFFA
	vectorReset = 0xFFFC
	vectorIRQ   = 0xFFFE
)

// cpu is the state of the 6502 core and of the DMA unit beside it, as it
// stands between two instructions.
type cpu struct {
	Clock      int64 `min:"0" max:"0x100000000000000"` // cycles begun since power-on
	PC         uint16
	A, X, Y, S uint8
	P          uint8

	Data    uint8 // the last value that the core read or wrote
	OpenBus uint8 // the last value on the console's data bus

	NMILine    bool
	NMIPending bool
	Interrupt  bool // the last poll found one, and it replaces the next instruction
	Jammed     bool

	OAMDMA     bool // asked for, and waiting for a read cycle to halt
	OAMDMAPage uint8
	_          [1]byte
}

// processor runs instructions, by making their cycles on the bus.
type processor struct {
	bus
	history history
}

// runFrame runs to the first instruction boundary after the picture's last line.
func (c *processor) runFrame() {
	for !c.frameDone {
		if c.stepped || !c.runFastPath() {
			c.runInstruction()
		}
	}
}

// runInstruction runs one instruction or interrupt, a bus cycle at a time.
func (c *processor) runInstruction() {
	switch {
	case c.Jammed:
		c.read(0xFFFF)
	case c.Interrupt:
		c.idle()
		c.idle()
		c.enterHandler(c.P)
	default:
		c.execute(opcodes[c.fetch()])
	}
}

// enterHandler ends BRK, IRQ and NMI alike. The vector is chosen late, so an
// NMI can take over either of the others.
func (c *processor) enterHandler(status uint8) {
	c.pushPC()
	c.push(status | flagUnused)
	vector := uint16(vectorIRQ)
	if c.NMIPending {
		vector, c.NMIPending = vectorNMI, false
		if c.cart.NoticeNMI(c.Clock) {
			c.askAgain(&c.cartDue)
		}
	}
	c.jumpThrough(vector)
}

// resetCPU is an interrupt whose three writes are turned into reads.
func (c *processor) resetCPU() {
	c.Jammed, c.OAMDMA = false, false
	c.idle()
	c.idle()
	for range 3 {
		c.peekStack()
		c.S--
	}
	c.NMIPending = false
	c.jumpThrough(vectorReset)
}

// jumpThrough enters a handler, whose first instruction always runs.
func (c *processor) jumpThrough(vector uint16) {
	c.P |= flagI
	c.PC = c.readPointer(vector)
	c.Interrupt = false
}

func (c *processor) fetch() uint8 {
	c.PC++
	return c.read(c.PC - 1)
}

func (c *processor) fetchWord() uint16 {
	low := c.fetch()
	return word(low, c.fetch())
}

// idle is a cycle of inner work, in which the CPU reads anyway.
func (c *processor) idle() { c.read(c.PC) }

// readPointer reads an address. No carry reaches the pointer's high byte, so
// JMP ($02FF) takes its second byte from $0200.
func (c *processor) readPointer(at uint16) uint16 {
	low := c.read(at)
	return word(low, c.read(samePage(at, at+1)))
}

func word(low, high uint8) uint16 { return uint16(high)<<8 | uint16(low) }

// samePage is addr before a carry has reached its high byte from base's.
func samePage(base, addr uint16) uint16 { return base&0xFF00 | addr&0x00FF }

func (c *processor) push(value uint8) {
	c.write(stackPage|uint16(c.S), value)
	c.S--
}

func (c *processor) pushPC() {
	c.push(uint8(c.PC >> 8))
	c.push(uint8(c.PC))
}

func (c *processor) peekStack() uint8 { return c.read(stackPage | uint16(c.S)) }

func (c *processor) pull() uint8 {
	c.S++
	return c.peekStack()
}

func (c *processor) pullStatus() { c.P = c.pull() &^ (flagB | flagUnused) }

func (c *processor) pullPC() {
	low := c.pull()
	c.PC = word(low, c.pull())
}
