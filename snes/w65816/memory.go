package w65816

import "encoding/binary"

// Pages are as small as the smallest RAM that a cartridge holds.
const (
	PageSize = 1 << 11
	Pages    = 1 << 24 / PageSize
)

// Page is a stretch of plain memory.
type Page = [PageSize]byte

// Map is the address space. The Bus answers for the pages that are nil.
type Map struct {
	// Clocks is the length of a cycle in each page: 2, 4, 6 or 8.
	Clocks [Pages]uint8
	// Refill is the length of the cycles that are lost by a jump into each page, if
	// it is read a word ahead, as the SA-1's ROM is. A jump loses one, unless it is
	// a branch, and one more at an odd address.
	Refill      [Pages]uint8
	Read, Write [Pages]*Page
}

const (
	addressMask = 1<<24 - 1
	// inBank marks an address whose next byte is found without a carry into
	// the bank.
	inBank = 1 << 31
)

// PageOf is an address's index in a Map.
func PageOf(address uint32) uint32 { return address / PageSize % Pages }

func locate(address uint32) (page, offset uint32) { return PageOf(address), address % PageSize }

func following(address uint32) uint32 {
	if address&inBank != 0 {
		return address&^0xFFFF | (address+1)&0xFFFF
	}
	return address + 1
}

// setLimit sends every cycle the slow way while the CPU has anything to notice.
func (c *CPU) setLimit() {
	c.limit = c.Deadline
	if c.idleLoop.tracing {
		c.traceCycle()
	}
	if c.Hold || c.Stage != stageReady || c.interruptNear() || c.idleLoop.tracing {
		c.limit = 0
	}
}

func (c *CPU) read(address uint32) uint8 {
	index, offset := locate(address)
	page, end := c.Map.Read[index], c.Clock+int64(c.Map.Clocks[index])
	if page == nil || end >= c.limit {
		c.idleLoop.readsRegister = c.idleLoop.readsRegister || page == nil
		return c.readBus(address)
	}
	c.Clock = end
	c.Cycles++
	c.OpenBus = page[offset]
	return c.OpenBus
}

func (c *CPU) readBus(address uint32) uint8 {
	c.pollInterrupts()
	value := c.bus.Read(address & addressMask)
	c.Cycles++
	c.setLimit()
	return value
}

func (c *CPU) write(address uint32, value uint8) {
	index, offset := locate(address)
	page, end := c.Map.Write[index], c.Clock+int64(c.Map.Clocks[index])
	c.Cycles++
	c.Disturbed = true
	if page == nil || end >= c.limit {
		c.pollInterrupts()
		c.bus.Write(address&addressMask, value)
		c.setLimit()
		return
	}
	c.Clock = end
	page[offset], c.OpenBus = value, value
}

// idle is an internal cycle. It is shaped to be inlined.
func (c *CPU) idle() {
	c.Cycles++
	if c.Clock += c.idleClocks; c.Clock >= c.limit {
		c.idleOnBus()
	}
}

func (c *CPU) idleOnBus() {
	c.Clock -= c.idleClocks
	c.pollInterrupts()
	c.bus.Idle()
	c.setLimit()
}

// implied is the second and last cycle of a one-byte instruction.
func (c *CPU) implied() {
	c.Cycles++
	if c.Clock += c.idleClocks; c.Clock >= c.limit {
		c.impliedOnBus()
	}
}

// With an interrupt due, that cycle reads the next opcode, at memory's speed.
func (c *CPU) impliedOnBus() {
	c.Clock -= c.idleClocks
	if c.pollInterrupts(); c.Due == noInterrupt {
		c.bus.Idle()
	} else {
		c.bus.Read(c.programAddress())
	}
	c.setLimit()
}

// load reads a byte, or a word with its low byte first.
func (c *CPU) load(address uint32, short bool) uint16 {
	index, offset := locate(address)
	page, clocks := c.Map.Read[index], int64(c.Map.Clocks[index])
	switch {
	case page == nil || offset >= PageSize-1 || c.Clock+2*clocks >= c.limit:
		return c.loadByCycles(address, short)
	case short:
		c.Clock += clocks
		c.Cycles++
		c.OpenBus = page[offset]
		return uint16(c.OpenBus)
	}
	value := binary.LittleEndian.Uint16(page[offset:])
	c.Clock += 2 * clocks
	c.Cycles += 2
	c.OpenBus = uint8(value >> 8)
	return value
}

func (c *CPU) loadByCycles(address uint32, short bool) uint16 {
	value := uint16(c.read(address))
	if !short {
		value |= uint16(c.read(following(address))) << 8
	}
	return value
}

// order says which bytes of a value are written, and which goes first.
type order uint8

const (
	lowFirst order = iota
	lowOnly
	highFirst // as pushes and read-modify-write instructions do
)

func (c *CPU) store(address uint32, value uint16, bytes order) {
	index, offset := locate(address)
	page, clocks := c.Map.Write[index], int64(c.Map.Clocks[index])
	if page == nil || offset >= PageSize-1 || c.Clock+2*clocks >= c.limit {
		c.storeByCycles(address, value, bytes)
		return
	}
	c.OpenBus, c.Disturbed = uint8(value), true
	if bytes == lowOnly {
		c.Clock += clocks
		c.Cycles++
		page[offset] = uint8(value)
		return
	}
	if bytes == lowFirst {
		c.OpenBus = uint8(value >> 8)
	}
	c.Clock += 2 * clocks
	c.Cycles += 2
	binary.LittleEndian.PutUint16(page[offset:], value)
}

func (c *CPU) storeByCycles(address uint32, value uint16, bytes order) {
	if bytes == highFirst {
		c.write(following(address), uint8(value>>8))
	}
	c.write(address, uint8(value))
	if bytes == lowFirst {
		c.write(following(address), uint8(value>>8))
	}
}

func (c *CPU) loadWord(address uint32) uint16 { return c.load(address, false) }

// The M and X forms are as wide as the accumulator and the index registers.

func (c *CPU) loadM(address uint32) uint16 { return c.load(address, c.ShortA) }
func (c *CPU) loadX(address uint32) uint16 { return c.load(address, c.ShortIndex) }

func (c *CPU) storeM(address uint32, value uint16) { c.store(address, value, order(bit(c.ShortA))) }
func (c *CPU) storeX(address uint32, value uint16) { c.store(address, value, order(bit(c.ShortIndex))) }

// modify is a read-modify-write instruction.
func (c *CPU) modify(address uint32, change func(*CPU, uint16) uint16) {
	value := c.loadM(address)
	c.idle()
	c.store(address, change(c, value), highFirst-order(bit(c.ShortA)))
}
