package cart

import "twoup/emu"

// The championship board's uses for the MMC1's first CHR register.
const (
	championshipSecondROM = 0x08
	championshipHoldTimer = 0x10
)

// championshipCycles is the contest's length with the switches as they were set
// for it: six minutes and fifteen seconds.
const championshipCycles = 0x28000000

// championship is the Nintendo World Championships 1990 cartridge: an MMC1,
// two ROMs and a timer.
type championship struct {
	mmc1
	timer championshipTimer
}

type championshipTimer struct {
	Elapsed int32 `min:"0" max:"0x28000000"`
	// The first bank stays in place until the hold bit has fallen and risen.
	Released, Unlocked bool
	_                  [2]byte
}

func newChampionship(c *Cartridge) board {
	b := &championship{mmc1: mmc1{cart: c}}
	b.reset()
	return b
}

func (b *championship) sections() []emu.Section {
	return append(b.mmc1.sections(), emu.Struct("timer", emu.PartCartridge, &b.timer))
}

func (b *championship) reset() {
	b.Control, b.CHR[0], b.timer = b.Control|mmc1FixLastBank, championshipHoldTimer, championshipTimer{}
	b.cart.mapPRG(0x8000, 32*kib, 0)
}

func (b *championship) held() bool { return b.CHR[0]&championshipHoldTimer != 0 }

func (b *championship) write(addr uint16, value uint8) {
	if b.mmc1.write(addr, value); b.held() {
		b.timer.Elapsed, b.timer.Unlocked = 0, b.timer.Released
	} else {
		b.timer.Released = true
	}
	b.remap()
}

func (b *championship) remap() {
	b.remapMirroring()
	b.cart.mapCHR(0x0000, 8*kib, 0)
	b.cart.mapPRGRAM(0x6000, 8*kib, 0, b.cart.ramAccess(b.PRG&mmc1RAMOff == 0, true))
	switch low, high := b.prgBanks(); {
	case !b.timer.Unlocked:
		b.cart.mapPRG(0x8000, 32*kib, 0)
	case b.CHR[0]&championshipSecondROM == 0:
		b.cart.mapPRG(0x8000, 32*kib, int(b.CHR[0]>>1&3))
	default:
		b.cart.mapPRG(0x8000, 16*kib, 8|low)
		b.cart.mapPRG(0xC000, 16*kib, 8|high)
	}
}

func (b *championship) run(from, to int64) {
	if !b.held() {
		b.timer.Elapsed = int32(min(int64(b.timer.Elapsed)+to-from, championshipCycles))
	}
}

func (b *championship) irq() (asserted bool, deadline int64) {
	left := int64(championshipCycles - b.timer.Elapsed)
	return b.cart.dueIn(left == 0, !b.held(), left)
}
