// Package cx4 is Capcom's Cx4, a Hitachi HG51B169: a 24-bit processor at 20 MHz
// that runs its program from the game's own ROM.
//
// Only its registers and RAM reach the console, so it catches up when they are touched.
package cx4

import (
	"twoup/emu"
	"twoup/snes/cart"
)

const (
	ramSize  = 0xC00
	wordMask = 1<<24 - 1

	// The console sees the RAM at $6000 and at $7000, and the ports at the end of each.
	portsStart = 0xF40
	portCount  = 0x40
	portR      = 0x40 // R0-R15, three bytes each, and once more from $80
)

// The ports, from $7F40.
const (
	portDMASource      = 0x00
	portDMALength      = 0x03
	portDMADestination = 0x05
	portDMAStart       = 0x07
	portLoadPage       = 0x08
	portProgramBase    = 0x09
	portLockPages      = 0x0C
	portPage           = 0x0D
	portStart          = 0x0F
	portWaits          = 0x10 // extra cycles for the ROM, in bits 4-6
	portMaskIRQ        = 0x11
	portROMLayout      = 0x12
	portStop           = 0x13
	portStatus         = 0x1E

	statusBusy = 0x40
)

// missingBits are those that a port does not store.
var missingBits = [portCount]uint8{
	portLoadPage: 0xFE, portLockPages: 0xFC, portPage + 1: 0x80, portWaits: 0x88, portMaskIRQ: 0xFE, portROMLayout: 0xFE,
}

type state struct {
	// Cycle is the chip's own clock, at which it is next free.
	Cycle int64 `min:"0" max:"0x100000000000000"`
	processor
	// CachedPages is the addresses of the two pages of program that it holds, the latest first.
	CachedPages [2]uint32
	Ports       [portCount]uint8
	RAM         [ramSize]uint8
}

// Cx4 is the chip. It implements cart.Chip, cart.Processor and cart.Awaited.
type Cx4 struct {
	state
	rom   []byte
	pal   bool
	table [tableSize]uint32

	stepped bool  // no fast paths
	program *page // the contents of CachedPages[0]
	decoded [decodedPages]page
}

// New is a cart.Builder.
func New(slot cart.Slot) cart.Chip {
	return &Cx4{rom: slot.ROM, pal: slot.Region == emu.PAL, table: newTable(), stepped: slot.Config.NoFastPaths}
}

// Sections implements cart.Chip.
func (c *Cx4) Sections() []emu.Section {
	return []emu.Section{emu.Struct("cx4", emu.PartCartridge, &c.state)}
}

// CheckState implements cart.Chip. The fields' bounds say it all.
func (c *Cx4) CheckState() error { return nil }

// Restored implements cart.Chip.
func (c *Cx4) Restored(clock int64) {
	c.Cycle = max(c.Cycle, c.cycleAt(clock)) // only a damaged state is behind
	c.program = c.decodedPage(c.CachedPages[0])
}

// Reset implements cart.Chip.
func (c *Cx4) Reset(clock int64) {
	c.state = state{Cycle: c.cycleAt(clock), RAM: c.RAM, Ports: [portCount]uint8{portWaits: 0x33}}
	c.Restored(clock)
}

// speed is how many of the chip's cycles pass in how many master clocks.
func (c *Cx4) speed() (cycles, clocks int64) {
	if c.pal {
		return 47, 50
	}
	return 176, 189
}

func (c *Cx4) cycleAt(clock int64) int64 {
	cycles, clocks := c.speed()
	return clock/clocks*cycles + clock%clocks*cycles/clocks
}

// RunTo implements cart.Processor. The games leave the chip's IRQ masked.
func (c *Cx4) RunTo(clock int64) (irq bool, deadline int64) {
	until := c.cycleAt(clock)
	c.run(until)
	c.Cycle = max(c.Cycle, until)
	return false, cart.Never
}

// run starts instructions until a cycle, or until the program stops.
func (c *Cx4) run(until int64) {
	for c.Running && c.Cycle < until {
		if !c.stepped {
			c.runDecoded(until)
		}
		if c.Cycle < until {
			c.step()
		}
	}
}

func isStatus(port uint32) bool { return port >= portStop && port <= portStatus+1 }

func (c *Cx4) busy(clock int64) bool { return c.Running || c.Cycle > c.cycleAt(clock) }

// ShowsBusy implements cart.Awaited.
func (c *Cx4) ShowsBusy(address uint32, clock int64) bool {
	return isChip(address) && isStatus(address%0x1000-portsStart) && c.busy(clock)
}

// RunWhileBusy implements cart.Awaited.
func (c *Cx4) RunWhileBusy(limit int64) (busyUntil int64) {
	if c.run(c.cycleAt(limit)); c.Running {
		return limit
	}
	cycles, clocks := c.speed()
	return c.Cycle/cycles*clocks + c.Cycle%cycles*clocks/cycles
}

// port reads a little-endian value of some bytes from the ports.
func (c *Cx4) port(first, size int) (value uint32) {
	for i, b := range c.Ports[first:][:size] {
		value |= uint32(b) << (8 * i)
	}
	return value
}

func (c *Cx4) romCycles() int64 { return 1 + int64(c.Ports[portWaits]>>4&7) }

func (c *Cx4) romByte(address uint32) uint8 {
	return c.rom[cart.Fold(cart.LoROM.Offset(address&wordMask), len(c.rom))]
}

// ramCell mirrors the missing last quarter onto the third.
func (c *Cx4) ramCell(address uint32) *uint8 {
	if address %= 0x1000; address >= ramSize {
		address -= 0x400
	}
	return &c.RAM[address]
}

func isChip(address uint32) bool { return address&0x40E000 == 0x6000 }

// registerByte finds the byte of R0-R15 that a port shows.
func (c *Cx4) registerByte(port uint32) (register *uint32, shift uint32, ok bool) {
	index := port % portR / 3
	return &c.R[index%16], port % portR % 3 * 8, port >= portR && index < 16
}

// Read implements cart.Chip.
func (c *Cx4) Read(address uint32, openBus uint8, clock int64) uint8 {
	if !isChip(address) {
		return openBus
	}
	c.RunTo(clock)
	offset := address % 0x1000
	port := offset - portsStart
	switch register, shift, isRegister := c.registerByte(port); {
	case offset < ramSize:
		return c.RAM[offset]
	case offset < portsStart:
	case isRegister:
		return uint8(*register >> shift)
	case isStatus(port):
		if c.busy(clock) {
			return statusBusy
		}
	case port < portCount:
		return c.Ports[port]
	}
	return 0
}

// Write implements cart.Chip.
func (c *Cx4) Write(address uint32, value uint8, clock int64) {
	if !isChip(address) {
		return
	}
	c.RunTo(clock)
	offset := address % 0x1000
	port := offset - portsStart
	switch register, shift, isRegister := c.registerByte(port); {
	case offset < ramSize:
		c.RAM[offset] = value
	case offset < portsStart:
	case isRegister:
		setByte(register, shift, value)
	case port < portCount:
		c.Ports[port] = value &^ missingBits[port]
		c.obey(port)
	}
}

func setByte(word *uint32, shift uint32, value uint8) {
	*word = *word&^(0xFF<<shift) | uint32(value)<<shift
}

func (c *Cx4) obey(port uint32) {
	switch {
	case port == portStop:
		c.Running = false
	case c.Running:
	case port == portDMAStart:
		source, destination, length := c.port(portDMASource, 3), c.port(portDMADestination, 2), c.port(portDMALength, 2)
		for i := range length {
			*c.ramCell(destination + i) = c.romByte(source + i)
		}
		c.Cycle += int64(length) * (c.romCycles() + 1)
	case port == portLoadPage:
		c.enterPage(uint16(c.port(portPage, 2)))
	case port == portStart:
		c.enterPage(uint16(c.port(portPage, 2)))
		c.PC, c.Running = c.Ports[portStart], true
	}
}
