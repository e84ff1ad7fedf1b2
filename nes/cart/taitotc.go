package cart

import "twoup/emu"

const (
	taitoPRGBank    = 0x3F
	taitoHorizontal = 0x40 // in the first PRG bank, or on the TC0690 at $E000
)

// tc0190 is Taito's TC0190: two PRG banks, then CHR banks of 2 and 1 KiB.
type tc0190 struct {
	cart *Cartridge
	tc0190Registers
	mirrorsByBank bool
}

type tc0190Registers struct {
	PRG [2]uint8
	CHR [6]uint8
	// Horizontal is the TC0690's register.
	Horizontal bool
}

// newTC0190 allows for the many iNES files that give this number to a TC0690
// game. The two chips' games use separate registers, so one board serves both.
func newTC0190(c *Cartridge) board {
	if !c.NES2 {
		return &tc0690{tc0190: tc0190{cart: c, mirrorsByBank: true}}
	}
	return &tc0190{cart: c, mirrorsByBank: true}
}

func (b *tc0190) sections() []emu.Section { return registerSection(&b.tc0190Registers) }

func (b *tc0190) write(addr uint16, value uint8) {
	switch register := addr>>11&4 | addr&3; {
	case addr&0xC000 != 0x8000:
	case register < 2:
		b.PRG[register] = value
	default:
		b.CHR[register-2] = value
	}
	b.remap()
}

func (b *tc0190) remap() {
	b.cart.mapPRG8(int(b.PRG[0]&taitoPRGBank), int(b.PRG[1]&taitoPRGBank), -2, false)
	b.cart.mapCHR(0x0000, 2*kib, int(b.CHR[0]))
	b.cart.mapCHR(0x0800, 2*kib, int(b.CHR[1]))
	for i, bank := range b.CHR[2:] {
		b.cart.mapCHR(0x1000+i*kib, kib, int(bank))
	}
	b.cart.mirror(horizontalIf(b.Horizontal || b.mirrorsByBank && b.PRG[0]&taitoHorizontal != 0))
}

// tc0690Delay is how many CPU cycles later than an MMC3 it fires.
const tc0690Delay = 4

// tc0690 adds a line counter like the MMC3's, and moves the mirroring bit.
type tc0690 struct {
	tc0190
	counter tc0690Counter
}

type tc0690Counter struct {
	IRQFrom delayedIRQ
	lineCounter
	_ [4]byte
}

func newTC0690(c *Cartridge) board { return &tc0690{tc0190: tc0190{cart: c}} }

func (b *tc0690) sections() []emu.Section {
	return append(b.tc0190.sections(), emu.Struct("counter", emu.PartCartridge, &b.counter))
}

func (b *tc0690) write(addr uint16, value uint8) {
	if addr >= 0xC000 {
		b.cart.syncPPU()
	}
	switch counter := &b.counter; addr & 0xE003 {
	case 0xC000:
		counter.CounterSetting = ^value
	case 0xC001:
		counter.restart()
	case 0xC002:
		counter.IRQEnabled = true
	case 0xC003:
		counter.IRQEnabled, counter.IRQFrom = false, 0
	case 0xE000:
		b.Horizontal = value&taitoHorizontal != 0
	}
	b.tc0190.write(addr, value)
}

// A12Rose implements nesppu.A12Watcher.
func (b *tc0690) A12Rose(dot int64) {
	if b.counter.clock() {
		b.counter.IRQFrom.fireAt(b.cart.PPU.CycleOf(dot) + tc0690Delay)
	}
}

func (b *tc0690) irq() (asserted bool, deadline int64) {
	return b.counter.IRQFrom.state(b.cart.now, b.counter.deadline(b.cart.PPU))
}
