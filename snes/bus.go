package snes

import (
	"twoup/apu/snesapu"
	"twoup/ppu/snesppu"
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

// bus takes each access to the memory or the chip that answers its address. It is
// the w65816.Bus of the console's CPU.
type bus struct {
	control    control
	addressBus uint32 // see cart.Slot
	overclock  bool

	cpu      *w65816.CPU
	schedule *schedule
	skipper  *skipper
	timer    *timer
	dma      *dma
	math     *mathUnit
	ports    *ports
	ppu      *snesppu.PPU
	apu      *snesapu.APU
	cart     *cart.Cartridge
	ram      *[workRAMSize]byte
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

func (b *bus) mapSystem() {
	memory := &b.cpu.Map
	lowRAMArea.MapRAM(memory, b.ram[:], func(address uint32) int { return int(uint16(address)) })
	workRAMArea.MapRAM(memory, b.ram[:], func(address uint32) int { return int(address % workRAMSize) })
	for page := range memory.Clocks {
		memory.Clocks[page] = b.unlessOverclocked(slowClocks)
	}
	ioArea.SetClocks(memory, fastClocks)
}

func (b *bus) unlessOverclocked(clocks uint8) uint8 {
	if b.overclock {
		return overclockedClocks
	}
	return clocks
}

func (b *bus) applyROMSpeed() {
	clocks := b.unlessOverclocked(slowClocks)
	if b.control.FastROM {
		clocks = b.unlessOverclocked(fastClocks)
	}
	if b.cpu.Map.Clocks[fastROMPage] != clocks {
		for _, area := range fastAreas {
			area.SetClocks(&b.cpu.Map, clocks)
		}
	}
}

// Read implements w65816.Bus.
func (b *bus) Read(address uint32) uint8 {
	clocks := b.cycleClocks(address)
	b.beginCycle(clocks)
	b.addressBus = address
	b.schedule.advance(clocks - readHoldClocks)
	value := b.read(address)
	if !insideCPU(address) {
		b.cpu.OpenBus = value
	}
	b.schedule.advance(readHoldClocks)
	b.addressBus = 0
	return value
}

// Write implements w65816.Bus.
func (b *bus) Write(address uint32, value uint8) {
	clocks := b.cycleClocks(address)
	b.beginCycle(clocks)
	b.addressBus = address
	b.schedule.advance(clocks)
	b.addressBus = 0
	b.cpu.OpenBus = value
	b.write(address, value)
}

// Idle implements w65816.Bus.
func (b *bus) Idle() {
	clocks := int64(b.unlessOverclocked(fastClocks))
	b.beginCycle(clocks)
	b.schedule.advance(clocks)
}

// Skip implements w65816.Bus.
func (b *bus) Skip(loop w65816.Loop) (iterations int64, wantsEnds bool) { return b.skipper.skip(loop) }

func (b *bus) beginCycle(clocks int64) {
	if b.schedule.arbitrating {
		b.dma.arbitrate(clocks)
	}
}

func (b *bus) cycleClocks(address uint32) int64 {
	if onJoypadBus(address) {
		return joypadClocks
	}
	return int64(b.cpu.Map.Clocks[w65816.PageOf(address)])
}

// read is an access that takes no time.
func (b *bus) read(address uint32) uint8 {
	switch page := b.cpu.Map.Read[w65816.PageOf(address)]; {
	case page != nil:
		return page[address%w65816.PageSize]
	case onBusB(address):
		return b.readBusB(uint8(address))
	case insideCPU(address):
		return b.readRegister(uint16(address))
	}
	value := b.cart.Read(address, b.cpu.OpenBus, b.cpu.Clock)
	if b.cart.Awaited != nil && b.cart.Awaited.ShowsBusy(address, b.cpu.Clock) {
		b.skipper.sawChipBusy = true
	} else {
		b.cpu.Disturbed = true
	}
	b.schedule.syncCartridge()
	return value
}

func (b *bus) write(address uint32, value uint8) {
	switch page := b.cpu.Map.Write[w65816.PageOf(address)]; {
	case page != nil:
		page[address%w65816.PageSize] = value
	case onBusB(address):
		b.writeBusB(uint8(address), value)
	case insideCPU(address):
		b.writeRegister(uint16(address), value)
	default:
		b.cart.Write(address, value, b.cpu.Clock)
		b.schedule.syncCartridge()
	}
}

// Bus B has 256 ports, which the CPU sees at $2100.
const (
	portOAMDATA = 0x04
	portVMDATAL = 0x18
	portCGDATA  = 0x22
	portAPU     = 0x40 // the first after the PPU's; four, mirrored up to $7F
	portWMDATA  = 0x80
	portWMADDL  = 0x81
	portWMADDH  = 0x83

	apuPorts = 4
)

func (b *bus) readBusB(port uint8) uint8 {
	b.cpu.Disturbed = true
	switch {
	case port < portAPU:
		return b.ppu.Read(port, b.schedule.h(), b.cpu.OpenBus)
	case port < portWMDATA:
		return b.apu.Read(port%apuPorts, b.cpu.Clock)
	case port == portWMDATA:
		return *b.nextWorkRAM()
	}
	return b.cpu.OpenBus
}

func (b *bus) writeBusB(port, value uint8) {
	switch {
	case port < portAPU:
		b.ppu.Write(port, value, b.schedule.h())
	case port < portWMDATA:
		b.apu.Write(port%apuPorts, value, b.cpu.Clock)
	case port == portWMDATA:
		*b.nextWorkRAM() = value
		b.cpu.Disturbed = true
	case port <= portWMADDH:
		shift := 8 * (port - portWMADDL)
		b.control.WorkRAMAddress = (b.control.WorkRAMAddress&^(0xFF<<shift) | uint32(value)<<shift) % workRAMSize
	}
}

func (b *bus) nextWorkRAM() *byte {
	address := b.control.WorkRAMAddress % workRAMSize
	b.control.WorkRAMAddress = (address + 1) % workRAMSize
	return &b.ram[address]
}

// writeWorkRAM does at once what writing the bytes to WMDATA would.
func (b *bus) writeWorkRAM(run []byte) {
	address := b.control.WorkRAMAddress % workRAMSize
	copy(b.ram[:], run[copy(b.ram[address:], run):])
	b.control.WorkRAMAddress, b.cpu.Disturbed = (address+uint32(len(run)))%workRAMSize, true
}
