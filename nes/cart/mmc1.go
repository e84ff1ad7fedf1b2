package cart

import "twoup/emu"

const (
	mmc1FixLastBank = 0x0C // in Control
	mmc1SplitCHR    = 0x10
	mmc1RAMOff      = 0x10 // in PRG
	mmc1AUnfixHalf  = 0x10 // the same bit on the MMC1A, whose RAM is always on

	submapperSEROM = 5 // 32 KiB of PRG that is not banked
)

// mmc1 is Nintendo's SxROM family, whose registers are written a bit at a time.
type mmc1 struct {
	cart *Cartridge
	mmc1Registers
	isMMC1A bool
}

type mmc1Registers struct {
	LastWrite int64 // the CPU cycle
	Shifter   uint8
	Bits      uint8 `max:"4"`
	Control   uint8
	CHR       [2]uint8
	PRG       uint8
	_         [2]byte
}

func newMMC1(isMMC1A bool) func(*Cartridge) board {
	return func(c *Cartridge) board {
		// By an iNES header, Genghis Khan and Final Fantasy I & II look like any
		// large game that saves. The others leave the further banks alone.
		if !c.NES2 && c.Battery && len(c.chr) == 0 && len(c.prg) >= 256*kib {
			c.PRGRAMSize = 32 * kib
		}
		return &mmc1{c, mmc1Registers{Control: mmc1FixLastBank}, isMMC1A}
	}
}

func (b *mmc1) sections() []emu.Section { return registerSection(&b.mmc1Registers) }

func (b *mmc1) write(addr uint16, value uint8) {
	if addr < 0x8000 {
		return
	}
	consecutive := b.cart.now == b.LastWrite+1
	b.LastWrite = b.cart.now
	if value&0x80 != 0 {
		b.Shifter, b.Bits = 0, 0
		b.Control |= mmc1FixLastBank
		b.remap()
		return
	}
	if consecutive { // a read-modify-write's second write is missed
		return
	}
	b.Shifter |= value & 1 << b.Bits
	if b.Bits++; b.Bits < 5 {
		return
	}
	*[...]*uint8{&b.Control, &b.CHR[0], &b.CHR[1], &b.PRG}[addr>>13&3] = b.Shifter
	b.Shifter, b.Bits = 0, 0
	b.remap()
}

func (b *mmc1) remapMirroring() {
	b.cart.mirror([...]Mirroring{lowerScreen, upperScreen, Vertical, Horizontal}[b.Control&3])
}

func (b *mmc1) remap() {
	b.remapMirroring()
	if b.Control&mmc1SplitCHR != 0 {
		b.cart.mapCHR(0x0000, 4*kib, int(b.CHR[0]))
		b.cart.mapCHR(0x1000, 4*kib, int(b.CHR[1]))
	} else {
		b.cart.mapCHR(0x0000, 8*kib, int(b.CHR[0]>>1))
	}
	b.remapPRG()
	b.remapRAM()
}

// Boards with little CHR use its spare bank lines for more PRG ROM and RAM.
func (b *mmc1) remapPRG() {
	outer := 0
	if len(b.cart.prg) > 256*kib {
		outer = int(b.CHR[0] & 0x10)
	}
	low, high := b.prgBanks()
	if half := int(b.PRG & 8); b.isMMC1A && b.PRG&mmc1AUnfixHalf != 0 {
		low, high = half|low&7, half|high&7 // the fixed bank stays in the other's 128 KiB
	}
	b.cart.mapPRG(0x8000, 16*kib, outer|low)
	b.cart.mapPRG(0xC000, 16*kib, outer|high)
}

func (b *mmc1) prgBanks() (low, high int) {
	switch bank := int(b.PRG & 0x0F); {
	case b.cart.Submapper == submapperSEROM:
		return 0, 1
	case b.Control&mmc1FixLastBank == mmc1FixLastBank:
		return bank, min(0x0F, (len(b.cart.prg)-1)/(16*kib))
	case b.Control&0x08 != 0:
		return 0, bank
	default:
		return bank &^ 1, bank | 1
	}
}

func (b *mmc1) remapRAM() {
	// SNROM also wires the top CHR line to the RAM's enable.
	snrom := len(b.cart.chr) == 0 && len(b.cart.prg) <= 256*kib && len(b.cart.prgRAM) == 8*kib && len(b.cart.chrRAM) == 8*kib
	off := b.PRG&mmc1RAMOff != 0 && !b.isMMC1A || snrom && b.CHR[0]&0x10 != 0
	b.cart.mapPRGRAM(0x6000, 8*kib, b.ramBank(), accessOf(!off, true))
}

// ramBank counts two chips from the second, which has the battery, so that its
// contents begin the save as they do in other emulators' files.
func (b *mmc1) ramBank() int {
	switch lines := int(b.CHR[0]); {
	case len(b.cart.prgRAM) != 16*kib: // SXROM
		return lines >> 2 & 3
	case len(b.cart.chr) > 8*kib: // SZROM
		return ^lines >> 4 & 1
	default: // SOROM
		return ^lines >> 3 & 1
	}
}
