package cart

import "twoup/emu"

// mcACCDelayDots is from a rise of A12 to its fall, in a sprite's fetch.
const mcACCDelayDots = 4

// mcACC is Acclaim's MMC3, which counts a line as A12 first falls. The status
// bars of its games shake if the IRQ comes as early as Nintendo's.
type mcACC struct {
	*mmc3
	delay struct{ IRQFrom delayedIRQ }
}

func (b *mcACC) sections() []emu.Section {
	return append(b.mmc3.sections(), emu.Struct("delay", emu.PartCartridge, &b.delay))
}

func (b *mcACC) write(addr uint16, value uint8) {
	if b.mmc3.write(addr, value); !b.IRQEnabled {
		b.delay.IRQFrom = 0
	}
}

// A12Rose implements nesppu.A12Watcher.
func (b *mcACC) A12Rose(dot int64) {
	if b.clock() {
		b.delay.IRQFrom.fireAt(b.cart.PPU.CycleOf(dot + mcACCDelayDots))
	}
}

func (b *mcACC) irq() (asserted bool, deadline int64) {
	return b.delay.IRQFrom.state(b.cart.now, b.deadline(b.cart.PPU))
}
