package cart

import "twoup/emu"

// The fields of action53's Mode.
const (
	action53Mirroring = 0x03
	action53FixHigh   = 0x04 // the fixed half is $C000, not $8000
	action53Halves    = 0x08 // 16 KiB banks, not 32
	action53GameSize  = 0x30 // 32 KiB shifted left by this
)

// action53 is a homebrew multicart that imitates the discrete boards within a
// window of its ROM.
type action53 struct {
	cart *Cartridge
	action53Registers
}

type action53Registers struct{ Select, CHR, Inner, Mode, Outer uint8 }

func newAction53(c *Cartridge) board {
	if !c.NES2 && len(c.chr) == 0 {
		c.CHRRAMSize = 32 * kib
	}
	return &action53{c, action53Registers{Outer: 0xFF, Inner: 0x0F}}
}

func (b *action53) sections() []emu.Section { return registerSection(&b.action53Registers) }

func (b *action53) write(addr uint16, value uint8) {
	if addr&0xF000 == 0x5000 {
		b.Select = value
	}
	if addr < 0x8000 {
		return
	}
	register := b.Select>>6&2 | b.Select&1
	*[...]*uint8{&b.CHR, &b.Inner, &b.Mode, &b.Outer}[register] = value
	// In the one-screen modes, a game's own bank writes pick the screen, as on AxROM.
	if register < 2 && b.Mode&action53Mirroring < 2 {
		b.Mode = b.Mode&^1 | value>>4&1
	}
	b.remap()
}

func (b *action53) remap() {
	b.cart.mapCHR(0x0000, 8*kib, int(b.CHR&3))
	b.cart.mirror([...]Mirroring{lowerScreen, upperScreen, Vertical, Horizontal}[b.Mode&action53Mirroring])
	for half := range 2 {
		b.cart.mapPRG(0x8000+half*16*kib, 16*kib, b.prgBank(half))
	}
}

func (b *action53) prgBank(half int) int {
	outer, inner := int(b.Outer)<<1, int(b.Inner&0x0F)
	if b.Mode&action53Halves == 0 {
		inner = inner<<1 | half
	} else if (b.Mode&action53FixHigh != 0) == (half == 1) {
		return outer | half
	}
	game := 2<<(b.Mode&action53GameSize>>4) - 1
	return outer&^game | inner&game
}
