package cart

import "twoup/emu"

const (
	ramboFineCHR = 0x20 // in Select, beside the MMC3's two swaps

	ramboCyclesPerClock = 4
	ramboLineDelay      = 2 // CPU cycles from the clock to the IRQ
	ramboCycleDelay     = 1
)

// rambo is Tengen's MMC3, with more banks and a counter that can count cycles.
type rambo struct {
	cart *Cartridge
	ramboRegisters
	pins mmc3Pins
}

type ramboRegisters struct {
	IRQFrom    delayedIRQ
	Banks      [16]uint8
	Select     uint8
	Horizontal bool
	lineCounter
	CountsCycles bool
	Prescaler    uint8 `max:"3"`
}

func newRAMBO(c *Cartridge) board { return &rambo{cart: c, pins: c} }

// newAlienSyndrome wires the chip as TxSROM does the MMC3.
func newAlienSyndrome(c *Cartridge) board { return &rambo{cart: c, pins: txsROM{c}} }

func (b *rambo) sections() []emu.Section { return registerSection(&b.ramboRegisters) }

func (b *rambo) write(addr uint16, value uint8) {
	if addr >= 0xC000 {
		b.cart.syncPPU()
	}
	switch addr & 0xE001 {
	case 0x8000:
		b.Select = value
	case 0x8001:
		b.Banks[b.Select%16] = value
	case 0xA000:
		b.Horizontal = value&1 != 0
	case 0xC000:
		b.CounterSetting = value
	case 0xC001:
		b.restart()
		b.CountsCycles, b.Prescaler = value&1 != 0, 0
	case 0xE000:
		b.IRQEnabled, b.IRQFrom = false, 0
	case 0xE001:
		b.IRQEnabled = true
	}
	if addr < 0xC000 {
		b.remap()
	}
}

func (b *rambo) remap() {
	r := &b.Banks
	b.cart.mapPRG8(int(r[6]), int(r[7]), int(r[15]), b.Select&mmc3SwapPRG != 0)
	chr := [8]uint8{r[0] &^ 1, r[0] | 1, r[1] &^ 1, r[1] | 1, r[2], r[3], r[4], r[5]}
	if b.Select&ramboFineCHR != 0 {
		chr[0], chr[1], chr[2], chr[3] = r[0], r[8], r[1], r[9]
	}
	for i, bank := range chr {
		b.pins.mapCHR(i*kib^int(b.Select&mmc3SwapCHR)<<5, kib, int(bank))
	}
	b.pins.mirror(horizontalIf(b.Horizontal))
}

// clockAt is the MMC3's clock, except that an asked-for reload makes an even
// count odd, which Klax and Hard Drivin' rely on.
func (b *rambo) clockAt(cycle int64) {
	wasReloading := b.Reloading
	if b.clock() {
		b.IRQFrom.fireAt(cycle)
	}
	if wasReloading && b.Counter != 0 {
		b.Counter |= 1
	}
}

// A12Rose implements nesppu.A12Watcher.
func (b *rambo) A12Rose(dot int64) {
	if !b.CountsCycles {
		b.clockAt(b.cart.PPU.CycleOf(dot) + ramboLineDelay)
	}
}

func (b *rambo) run(from, to int64) {
	if !b.CountsCycles {
		return
	}
	for cycle := from + ramboCyclesPerClock - int64(b.Prescaler); cycle <= to; cycle += ramboCyclesPerClock {
		b.clockAt(cycle + ramboCycleDelay)
	}
	b.Prescaler = uint8((int64(b.Prescaler) + to - from) % ramboCyclesPerClock)
}

func (b *rambo) irq() (asserted bool, deadline int64) {
	if b.CountsCycles && b.IRQEnabled {
		return b.IRQFrom.state(b.cart.now, b.cart.now+int64(b.clocksToFire()*ramboCyclesPerClock-int(b.Prescaler)))
	}
	return b.IRQFrom.state(b.cart.now, b.deadline(b.cart.PPU))
}
