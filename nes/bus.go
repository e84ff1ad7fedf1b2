package nes

import (
	"twoup/apu/nesapu"
	"twoup/emu"
	"twoup/nes/cart"
)

// The CPU's address map. Everything from cartridgeStart up is the cartridge's.
const (
	ramEnd         = 0x2000
	ioStart        = 0x4000 // the CPU chip's own registers; the PPU's lie below
	cartridgeStart = 0x4020

	regPPUSTATUS = 0x2002
	regOAMDATA   = 0x2004
	regOAMDMA    = 0x4014
	regJOY1      = 0x4016
	regJOY2      = 0x4017
)

// undrivenStatusBit is the bit of $4015 that reads as whatever was there before.
const undrivenStatusBit = 1 << 5

// read is one CPU read cycle, after any DMA that halts it.
func (c *Console) read(addr uint16) uint8 {
	c.beginCycle()
	if c.sampleWanted || c.OAMDMA {
		c.runDMA(addr)
	}
	c.pollInterrupts()
	if page := c.pages.Read[addr/cart.PageSize]; page != nil && c.cheats.pages == 0 { // the usual case, in short
		c.OpenBus = page[addr%cart.PageSize]
		c.Data = c.OpenBus
	} else {
		c.repeatRead(addr)
	}
	return c.Data
}

// repeatRead is the access of a read cycle, which a halted CPU keeps making.
func (c *Console) repeatRead(addr uint16) {
	if isIO(addr) {
		c.Data = c.readIO(addr, c.Data)
	} else {
		c.Data = c.readOutside(addr)
	}
}

func isIO(addr uint16) bool { return addr >= ioStart && addr < cartridgeStart }

// readOutside reads from the console's board. Where nothing answers, the data
// bus keeps its last value.
func (c *Console) readOutside(addr uint16) uint8 {
	switch page := c.pages.Read[addr/cart.PageSize]; {
	case page != nil && c.cheats.touch(addr):
		c.OpenBus = c.patched(addr, page[addr%cart.PageSize])
	case page != nil:
		c.OpenBus = page[addr%cart.PageSize]
	case addr < ioStart:
		c.OpenBus = c.ppu.Read(addr, c.Clock)
		c.deadline = 0
	case addr >= cartridgeStart:
		c.OpenBus = c.cart.Read(addr, c.OpenBus, c.Clock)
		c.deadline = 0
	}
	return c.OpenBus
}

// readIO reads one of the CPU chip's registers. $4015 never leaves the chip, so
// it floats on the inner bus and leaves the outer one alone.
func (c *Console) readIO(addr uint16, innerBus uint8) uint8 {
	switch addr {
	case nesapu.RegStatus:
		c.deadline = 0
		return c.apu.ReadStatus(c.Clock) | innerBus&undrivenStatusBit
	case regJOY1, regJOY2:
		port := int(addr - regJOY1)
		c.OpenBus = c.OpenBus&^portLines | c.ports.read(port, c.Clock)
		if c.ports.devices[port] == emu.DeviceZapper {
			c.OpenBus |= c.readZapper(port)
		}
	}
	return c.OpenBus
}

// write is one CPU write cycle, which DMA cannot halt.
func (c *Console) write(addr uint16, value uint8) {
	c.beginCycle()
	c.pollInterrupts()
	c.Data = value
	c.store(addr, value)
}

func (c *Console) store(addr uint16, value uint8) {
	c.OpenBus = value
	if page := c.pages.Write[addr/cart.PageSize]; page != nil {
		page[addr%cart.PageSize] = value
		return
	}
	switch {
	case addr < ioStart:
		c.ppu.Write(addr, value, c.Clock)
	case addr == regOAMDMA:
		c.OAMDMA, c.OAMDMAPage = true, value
	case addr == regJOY1:
		c.ports.strobe(value&1 != 0, c.Clock)
	case addr < cartridgeStart:
		c.apu.Write(addr, value, c.Clock)
	default:
		c.cart.Write(addr, value, c.Clock)
	}
	c.deadline = 0
}
