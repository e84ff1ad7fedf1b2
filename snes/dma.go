package snes

import (
	"math/bits"

	"twoup/ppu/snesppu"
	"twoup/snes/w65816"
)

// DMA moves a byte every eight clocks, on a grid that began at power-on.
const dmaClocks = 8

// dma is the controller of the eight channels, which general DMA and HDMA share.
type dma struct {
	dmaState
	cpu      *w65816.CPU
	ppu      *snesppu.PPU
	bus      *bus
	schedule *schedule
	// filler is room for as many copies of a fixed byte as can be sent in a line.
	filler [longestLineClocks / dmaClocks]byte
}

type dmaState struct {
	Channels [8]channel
	dmaControl
}

type dmaControl struct {
	// Paused counts the clocks since the CPU gave up the bus, without refreshes.
	// It is zero while the CPU has the bus.
	Paused uint32

	// Each of these has a bit per channel.
	General    uint8 // MDMAEN
	Started    uint8 // the general channel that has been set up
	Horizontal uint8 // HDMAEN
	Finished   uint8 // the table has ended for this field
	Sending    uint8 // the next line transfers a unit

	Unit    uint8       // general DMA's place in its pattern
	Request hdmaRequest `max:"2"`
	// Granted says that the CPU has begun its last cycle before a pause.
	Granted bool
}

func (d *dma) powerOn() {
	for register := uint16(regFirstChannel); register <= regLastChannel; register++ {
		d.channelAt(register).write(register, 0xFF)
	}
}

func (d *dma) channelAt(register uint16) *channel { return &d.Channels[register>>4&7] }

func (d *dma) wantsBus() bool { return d.General|uint8(d.Request) != 0 }

func (d *dma) busy() bool { return d.wantsBus() || d.Granted || d.Paused != 0 }

// holdsCPU reports whether general DMA is running. That may outlast a frame, so
// it runs between calls to the CPU, while HDMA fits inside a cycle.
func (d *dma) holdsCPU() bool { return d.Granted && d.General != 0 }

// arbitrate comes before each of the CPU's cycles while the controller is busy. It
// gives the CPU one more cycle after a request.
func (d *dma) arbitrate(cycleClocks int64) {
	if d.Granted {
		d.serveHDMA()
	}
	if d.Paused != 0 {
		d.releaseBus(cycleClocks)
	}
	d.Granted = d.wantsBus()
	d.schedule.planCPU()
}

// releaseBus keeps the CPU paused for a whole number of the cycles that it was
// about to make.
func (d *dma) releaseBus(cycleClocks int64) {
	d.steal(cycleClocks - int64(d.Paused%uint32(cycleClocks)))
	d.cpu.Stolen += int64(d.Paused)
	d.Paused = 0
}

// takeBus waits for DMA's grid, unless the CPU is paused already.
func (d *dma) takeBus() {
	if d.Paused == 0 {
		d.steal(dmaClocks - d.cpu.Clock&(dmaClocks-1))
	}
}

func (d *dma) steal(clocks int64) {
	d.Paused += uint32(clocks)
	d.schedule.advance(clocks)
}

// stealFor is steal with an address on bus A.
func (d *dma) stealFor(address uint32, clocks int64) {
	d.bus.addressBus = address
	d.steal(clocks)
	d.bus.addressBus = 0
}

// runGeneral runs general DMA to its end, or to the frame's.
func (d *dma) runGeneral() {
	if d.Paused == 0 {
		d.cpu.Pause()
		d.takeBus()
		d.serveHDMA()
		d.steal(dmaClocks)
		d.serveHDMA()
	}
	for d.General != 0 && !d.schedule.frameDone {
		number := bits.TrailingZeros8(d.General)
		if next := uint8(1) << number; d.Started != next {
			d.Started, d.Unit = next, 0
			d.channelOverhead(number, 0)
		} else if d.runChannel(number) {
			d.General &^= next
			d.channelOverhead(number, dmapToBusA)
		}
		d.serveHDMA()
	}
	if d.General == 0 {
		d.Started = 0
	}
	d.schedule.plan()
}

// channelOverhead is the cycle that each channel costs besides its bytes. Bus B
// is written after it, but read before it.
func (d *dma) channelOverhead(number int, direction uint8) {
	if d.Channels[number].Mode&dmapToBusA == direction {
		d.steal(dmaClocks)
	}
}

// runChannel moves bytes until the channel is done or something else is due.
func (d *dma) runChannel(number int) (done bool) {
	ch := &d.Channels[number]
	stride := ch.stride()
	for {
		moved := d.sendRun(ch)
		if moved == 0 {
			moved = 1
			d.transferGeneral(number, ch.port(d.Unit))
		}
		ch.Address += moved * stride
		d.Unit += uint8(moved)
		if ch.Count -= moved; ch.Count == 0 || d.Request != noRequest || d.schedule.frameDone {
			return ch.Count == 0
		}
	}
}

// transferGeneral lets a chip in the cartridge supply the byte.
func (d *dma) transferGeneral(number int, port uint8) {
	ch := &d.Channels[number]
	address := ch.inBank(ch.Address)
	if source := d.bus.cart.Source; source != nil && ch.Mode&dmapToBusA == 0 {
		if value, ok := source.SupplyDMA(number, address, ch.Count); ok {
			d.steal(dmaClocks)
			d.cpu.OpenBus = value
			d.bus.writeBusB(port, value)
			return
		}
	}
	d.transfer(ch, address, port)
}

// transfer moves one byte between the buses. Work RAM cannot be at both ends:
// it answers bus A and ignores its port.
func (d *dma) transfer(ch *channel, address uint32, port uint8) {
	portAnswers := port != portWMDATA || !isWorkRAM(address)
	if ch.Mode&dmapToBusA == 0 {
		if value := d.readBusA(address); portAnswers {
			d.bus.writeBusB(port, value)
		}
		return
	}
	d.stealFor(address, dmaClocks-readHoldClocks)
	var value uint8
	if portAnswers {
		value = d.bus.readBusB(port)
	}
	d.cpu.OpenBus, d.cpu.Disturbed = value, true
	d.stealFor(address, readHoldClocks)
	if reachableByDMA(address) {
		d.bus.write(address, value)
	}
}

// readBusA is one DMA cycle that reads bus A.
func (d *dma) readBusA(address uint32) uint8 {
	if page := d.cpu.Map.Read[w65816.PageOf(address)]; page != nil {
		d.cpu.OpenBus = page[address%w65816.PageSize]
		d.stealFor(address, dmaClocks)
		return d.cpu.OpenBus
	}
	d.stealFor(address, dmaClocks-readHoldClocks)
	if reachableByDMA(address) {
		d.cpu.OpenBus = d.bus.read(address)
	}
	d.stealFor(address, readHoldClocks)
	return d.cpu.OpenBus
}

// reachableByDMA is false for the registers that bus A cannot address: bus B,
// the joypad ports and DMA's own.
func reachableByDMA(address uint32) bool {
	register := uint16(address)
	ownRegister := register == regMDMAEN || register == regHDMAEN || register >= regFirstChannel && register <= regLastChannel
	return !onBusB(address) && !onJoypadBus(address) && (!ownRegister || !inSystemBank(address))
}
