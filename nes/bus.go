package nes

import (
	"twoup/apu/nesapu"
	"twoup/emu"
	"twoup/nes/cart"
	"twoup/ppu/nesppu"
)

// The CPU's address map. Everything from cartridgeStart up is the cartridge's.
const (
	ramEnd         = 0x2000
	ioStart        = 0x4000 // the CPU chip's own registers; the PPU's lie below
	cartridgeStart = 0x4020

	regPPUCTRL   = 0x2000
	regPPUSTATUS = 0x2002
	regOAMDATA   = 0x2004
	regDMC       = 0x4010
	regOAMDMA    = 0x4014
	regJOY1      = 0x4016
	regJOY2      = 0x4017
)

// undrivenStatusBit is the bit of $4015 that reads as whatever was there before.
const undrivenStatusBit = 1 << 5

// bus makes the CPU's cycles. It routes each access to a memory or a chip, lets
// DMA take cycles, and keeps the schedule by which the chips are caught up.
type bus struct {
	cpu
	schedule
	pages  cart.Pages
	ram    cart.Page
	ports  ports
	cheats cheats

	ppu  *nesppu.PPU
	apu  *nesapu.APU
	cart *cart.Cartridge

	region  emu.Region
	stepped bool // no fast paths
}

// read is one CPU read cycle, after any DMA that halts it.
func (b *bus) read(addr uint16) uint8 {
	b.beginCycle()
	if b.sampleWanted || b.OAMDMA {
		b.runDMA(addr)
	}
	b.pollInterrupts()
	if page := b.pages.Read[addr/cart.PageSize]; page != nil && b.cheats.pages == 0 { // the usual case, in short
		b.OpenBus = page[addr%cart.PageSize]
		b.Data = b.OpenBus
	} else {
		b.repeatRead(addr)
	}
	return b.Data
}

// repeatRead is the access of a read cycle, which a halted CPU keeps making.
func (b *bus) repeatRead(addr uint16) {
	if isIO(addr) {
		b.Data = b.readIO(addr, b.Data)
	} else {
		b.Data = b.readOutside(addr)
	}
}

func isIO(addr uint16) bool { return addr >= ioStart && addr < cartridgeStart }

// readOutside reads from the console's board. Where nothing answers, the data
// bus keeps its last value.
func (b *bus) readOutside(addr uint16) uint8 {
	switch page := b.pages.Read[addr/cart.PageSize]; {
	case page != nil && b.cheats.touch(addr):
		b.OpenBus = b.patched(addr, page[addr%cart.PageSize])
	case page != nil:
		b.OpenBus = page[addr%cart.PageSize]
	case addr < ioStart:
		b.OpenBus = b.ppu.Read(addr, b.Clock)
		b.touchedPPU(addr)
	case addr >= cartridgeStart:
		b.OpenBus = b.cart.Read(addr, b.OpenBus, b.Clock)
		b.askAgain(&b.cartDue)
	}
	return b.OpenBus
}

// readIO reads one of the CPU chip's registers. $4015 never leaves the chip, so
// it floats on the inner bus and leaves the outer one alone.
func (b *bus) readIO(addr uint16, innerBus uint8) uint8 {
	switch addr {
	case nesapu.RegStatus:
		b.askAgain(&b.apuDue)
		return b.apu.ReadStatus(b.Clock) | innerBus&undrivenStatusBit
	case regJOY1, regJOY2:
		port := int(addr - regJOY1)
		b.OpenBus = b.OpenBus&^portLines | b.ports.read(port, b.Clock)
		if b.ports.devices[port] == emu.DeviceZapper {
			b.OpenBus |= b.readZapper(port)
		}
	}
	return b.OpenBus
}

// write is one CPU write cycle, which DMA cannot halt.
func (b *bus) write(addr uint16, value uint8) {
	b.beginCycle()
	b.pollInterrupts()
	b.Data = value
	b.store(addr, value)
}

func (b *bus) store(addr uint16, value uint8) {
	b.OpenBus = value
	if page := b.pages.Write[addr/cart.PageSize]; page != nil {
		page[addr%cart.PageSize] = value
		return
	}
	switch {
	case addr < ioStart:
		b.ppu.Write(addr, value, b.Clock)
		b.touchedPPU(addr)
	case addr == regOAMDMA:
		b.OAMDMA, b.OAMDMAPage, b.deadline = true, value, 0
	case addr == regJOY1:
		b.ports.strobe(value&1 != 0, b.Clock)
	case addr < cartridgeStart:
		b.apu.Write(addr, value, b.Clock)
		if addr >= regDMC { // the tone channels never reach the CPU
			b.askAgain(&b.apuDue)
		}
	default:
		b.cart.Write(addr, value, b.Clock)
		b.askAgain(&b.cartDue)
	}
}
