package snes

import (
	"twoup/snes/cart"
	"twoup/snes/w65816"
)

// The lengths of the CPU's cycles.
const (
	fastClocks   = 6
	slowClocks   = 8
	joypadClocks = 12
	// With the overclock, every cycle but a register's is this short. DMA and the
	// other chips keep their speed, and so do the picture and the sound.
	overclockedClocks = 4

	// A read takes its byte this long before the end of its cycle. A write acts
	// at the very end.
	readHoldClocks = 4
)

// control is the bus's own registers.
type control struct {
	WorkRAMAddress uint32 `max:"131071"` // behind $2180
	FastROM        bool
	_              [3]byte
}

var (
	lowRAMArea  = cart.Area{FirstBank: 0x00, LastBank: 0x3F, First: 0x0000, Last: 0x1FFF, Mirrored: true}
	ioArea      = cart.Area{FirstBank: 0x00, LastBank: 0x3F, First: 0x2000, Last: 0x5FFF, Mirrored: true}
	workRAMArea = cart.Area{FirstBank: 0x7E, LastBank: 0x7F, First: 0x0000, Last: 0xFFFF}
	fastAreas   = [...]cart.Area{
		{FirstBank: 0x80, LastBank: 0xBF, First: 0x8000, Last: 0xFFFF},
		{FirstBank: 0xC0, LastBank: 0xFF, First: 0x0000, Last: 0xFFFF},
	}
)

const fastROMPage = w65816.Pages - 1

// inSystemBank reports whether the bank is one of those that hold registers.
func inSystemBank(address uint32) bool { return address&0x400000 == 0 }

// onBusB reports whether an address is in $2100-$21FF.
func onBusB(address uint32) bool { return address&0x40FF00 == 0x2100 }

// insideCPU reports whether an address is in $4000-$43FF.
func insideCPU(address uint32) bool { return address&0x40FC00 == 0x4000 }

// onJoypadBus reports whether an address is in $4000-$41FF.
func onJoypadBus(address uint32) bool { return address&0x40FE00 == 0x4000 }

func isWorkRAM(address uint32) bool {
	return address&0xFE0000 == 0x7E0000 || inSystemBank(address) && uint16(address) <= lowRAMArea.Last
}

func (c *Console) mapSystem() {
	memory := &c.cpu.Map
	lowRAMArea.MapRAM(memory, c.ram[:], func(address uint32) int { return int(uint16(address)) })
	workRAMArea.MapRAM(memory, c.ram[:], func(address uint32) int { return int(address % workRAMSize) })
	for page := range memory.Clocks {
		memory.Clocks[page] = c.unlessOverclocked(slowClocks)
	}
	ioArea.SetClocks(memory, fastClocks)
}

func (c *Console) unlessOverclocked(clocks uint8) uint8 {
	if c.machine.Overclock {
		return overclockedClocks
	}
	return clocks
}

func (c *Console) applyROMSpeed() {
	clocks := c.unlessOverclocked(slowClocks)
	if c.control.FastROM {
		clocks = c.unlessOverclocked(fastClocks)
	}
	if c.cpu.Map.Clocks[fastROMPage] != clocks {
		for _, area := range fastAreas {
			area.SetClocks(&c.cpu.Map, clocks)
		}
	}
}

// cpuBus is the console as the CPU sees it.
type cpuBus Console

func (b *cpuBus) Read(address uint32) uint8 {
	c := (*Console)(b)
	clocks := c.cycleClocks(address)
	c.beginCycle(clocks)
	c.addressBus = address
	c.advance(clocks - readHoldClocks)
	value := c.read(address)
	if !insideCPU(address) {
		c.cpu.OpenBus = value
	}
	c.advance(readHoldClocks)
	c.addressBus = 0
	return value
}

func (b *cpuBus) Write(address uint32, value uint8) {
	c := (*Console)(b)
	clocks := c.cycleClocks(address)
	c.beginCycle(clocks)
	c.addressBus = address
	c.advance(clocks)
	c.addressBus = 0
	c.cpu.OpenBus = value
	c.write(address, value)
}

func (b *cpuBus) Idle() {
	c := (*Console)(b)
	clocks := int64(c.unlessOverclocked(fastClocks))
	c.beginCycle(clocks)
	c.advance(clocks)
}

func (b *cpuBus) Skip(period int64) int64 { return (*Console)(b).skip(period) }

func (c *Console) cycleClocks(address uint32) int64 {
	if onJoypadBus(address) {
		return joypadClocks
	}
	return int64(c.cpu.Map.Clocks[w65816.PageOf(address)])
}

// read is an access that takes no time.
func (c *Console) read(address uint32) uint8 {
	switch page := c.cpu.Map.Read[w65816.PageOf(address)]; {
	case page != nil:
		return page[address%w65816.PageSize]
	case onBusB(address):
		return c.readBusB(uint8(address))
	case insideCPU(address):
		return c.readRegister(uint16(address))
	}
	value := c.cart.Read(address, c.cpu.OpenBus, c.cpu.Clock)
	if c.cart.Awaited != nil && c.cart.Awaited.ShowsBusy(address, c.cpu.Clock) {
		c.sawChipBusy = true
	} else {
		c.cpu.Disturbed = true
	}
	c.syncCartridge()
	return value
}

func (c *Console) write(address uint32, value uint8) {
	switch page := c.cpu.Map.Write[w65816.PageOf(address)]; {
	case page != nil:
		page[address%w65816.PageSize] = value
	case onBusB(address):
		c.writeBusB(uint8(address), value)
	case insideCPU(address):
		c.writeRegister(uint16(address), value)
	default:
		c.cart.Write(address, value, c.cpu.Clock)
		c.syncCartridge()
	}
}

// Bus B has 256 ports, which the CPU sees at $2100.
const (
	portOAMDATA = 0x04
	portVMDATAL = 0x18
	portAPU     = 0x40 // the first after the PPU's; four, mirrored up to $7F
	portWMDATA  = 0x80
	portWMADDL  = 0x81
	portWMADDH  = 0x83

	apuPorts = 4
)

func (c *Console) readBusB(port uint8) uint8 {
	c.cpu.Disturbed = true
	switch {
	case port < portAPU:
		return c.ppu.Read(port, c.h(), c.cpu.OpenBus)
	case port < portWMDATA:
		return c.apu.Read(port%apuPorts, c.cpu.Clock)
	case port == portWMDATA:
		return *c.nextWorkRAM()
	}
	return c.cpu.OpenBus
}

func (c *Console) writeBusB(port, value uint8) {
	switch {
	case port < portAPU:
		c.ppu.Write(port, value, c.h())
	case port < portWMDATA:
		c.apu.Write(port%apuPorts, value, c.cpu.Clock)
	case port == portWMDATA:
		*c.nextWorkRAM() = value
		c.cpu.Disturbed = true
	case port <= portWMADDH:
		shift := 8 * (port - portWMADDL)
		c.control.WorkRAMAddress = (c.control.WorkRAMAddress&^(0xFF<<shift) | uint32(value)<<shift) % workRAMSize
	}
}

func (c *Console) nextWorkRAM() *byte {
	address := c.control.WorkRAMAddress % workRAMSize
	c.control.WorkRAMAddress = (address + 1) % workRAMSize
	return &c.ram[address]
}
