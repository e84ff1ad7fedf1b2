package cart

import "twoup/emu"

const (
	mmc3SwapPRG = 0x40 // in Select
	mmc3SwapCHR = 0x80

	mmc3RAMReadOnly = 0x40 // in RAMControl
	mmc3RAMOn       = 0x80

	submapperMMC6           = 1
	submapperFixedMirroring = 2
	submapperMCACC          = 3
	submapperMMC3A          = 4
)

// mmc3 is Nintendo's TxROM family, which counts lines by the rises of PPU A12.
type mmc3 struct {
	cart *Cartridge
	mmc3Registers
	pins mmc3Pins
}

// mmc3Pins is where the chip's banks go: straight to the Cartridge, or through
// the wiring of a board in mmc3boards.go.
type mmc3Pins interface {
	mapPRG(addr, size, bank int)
	mapCHR(addr, size, bank int)
	mirror(Mirroring)
}

type mmc3Registers struct {
	Select     uint8
	Banks      [8]uint8
	Horizontal bool
	RAMControl uint8

	lineCounter
	IRQPending bool
}

func newMMC3(c *Cartridge) *mmc3 {
	return &mmc3{c, mmc3Registers{
		Banks:      [8]uint8{0, 2, 4, 5, 6, 7, 0, 1},
		Horizontal: c.Mirroring == Horizontal,
		RAMControl: mmc3RAMOn,
	}, c}
}

func newMapper4(c *Cartridge) board {
	switch c.Submapper {
	case submapperMMC6:
		return newMMC6(c)
	case submapperFixedMirroring:
		return newSolderedTxROM(c)
	case submapperMCACC:
		return &mcACC{mmc3: newMMC3(c)}
	}
	return newMMC3(c)
}

func (b *mmc3) sections() []emu.Section { return registerSection(&b.mmc3Registers) }

func (b *mmc3) write(addr uint16, value uint8) {
	if addr >= 0xC000 {
		b.cart.syncPPU()
	}
	switch addr & 0xE001 {
	case 0x8000:
		swapped := (b.Select ^ value) & (mmc3SwapPRG | mmc3SwapCHR)
		if b.Select = value; swapped != 0 {
			b.remap()
		}
	case 0x8001:
		b.Banks[b.Select%8] = value
		b.remapBank(int(b.Select % 8))
	case 0xA000:
		b.Horizontal = value&1 != 0
		b.pins.mirror(horizontalIf(b.Horizontal))
	case 0xA001:
		b.RAMControl = value
		b.remapRAM()
	case 0xC000:
		b.CounterSetting = value
	case 0xC001:
		b.restart()
	case 0xE000:
		b.IRQEnabled, b.IRQPending = false, false
	case 0xE001:
		b.IRQEnabled = true
	}
}

func (b *mmc3) remap() {
	for register := range b.Banks {
		b.remapBank(register)
	}
	b.pins.mapPRG(0xC000^int(b.Select&mmc3SwapPRG)<<8, 8*kib, -2)
	b.pins.mapPRG(0xE000, 8*kib, -1)
	b.pins.mirror(horizontalIf(b.Horizontal))
	b.remapRAM()
}

func (b *mmc3) remapRAM() {
	on := b.RAMControl&mmc3RAMOn != 0
	allowed := b.cart.ramAccess(on, b.RAMControl&mmc3RAMReadOnly == 0)
	// Low G Man needs open bus here. Without a battery, even an iNES header cannot
	// mean the MMC6, on which the bit is something else.
	if !on && !b.cart.Battery {
		allowed = disabled
	}
	b.cart.mapPRGRAM(0x6000, 8*kib, 0, allowed)
}

func (b *mmc3) remapBank(register int) {
	bank, swapCHR := int(b.Banks[register]), int(b.Select&mmc3SwapCHR)<<5
	switch register {
	case 0, 1:
		b.pins.mapCHR(register*2*kib^swapCHR, kib, bank&^1)
		b.pins.mapCHR(register*2*kib^swapCHR+kib, kib, bank|1)
	case 6:
		b.pins.mapPRG(0x8000^int(b.Select&mmc3SwapPRG)<<8, 8*kib, bank)
	case 7:
		b.pins.mapPRG(0xA000, 8*kib, bank)
	default:
		b.pins.mapCHR((register+2)*kib^swapCHR, kib, bank)
	}
}

// A12Rose clocks the line counter. The older chips do not fire when it merely
// stays at zero.
func (b *mmc3) A12Rose(int64) {
	idle := b.Counter == 0 && !b.Reloading && (b.cart.Submapper == submapperMMC3A || b.cart.Submapper == submapperMMC6)
	if b.clock() && !idle {
		b.IRQPending = true
	}
}

func (b *mmc3) irq() (asserted bool, deadline int64) {
	if b.IRQPending {
		return true, never
	}
	return false, b.deadline(b.cart.PPU)
}
