package cart

import "twoup/emu"

// multicart is the state of a board with two latches: Outer chooses a game, and
// Inner is that game's own bank register.
type multicart struct {
	cart      *Cartridge
	registers struct{ Outer, Inner uint8 }
}

func (b *multicart) sections() []emu.Section { return registerSection(&b.registers) }

func (b *multicart) latches() (outer, inner int) {
	return int(b.registers.Outer), int(b.registers.Inner)
}

func (b *multicart) clearLatches() { b.registers.Outer, b.registers.Inner = 0, 0 }

// caltron is the Caltron 6-in-1. Outer latches the address of a write to
// $6000-$67FF as ..MCCPPP, and Inner is the two low bits of the CHR bank.
type caltron struct{ multicart }

func newCaltron(c *Cartridge) board {
	c.PRGRAMSize = 0
	return &caltron{multicart{cart: c}}
}

func (b *caltron) write(addr uint16, value uint8) {
	const innerEnabled = 4 // the top bit of the PRG bank
	switch {
	case addr&0xF800 == 0x6000:
		b.registers.Outer = uint8(addr) & 0x3F
	case addr >= 0x8000 && b.registers.Outer&innerEnabled != 0:
		b.registers.Inner = value & 3
	}
	b.remap()
}

func (b *caltron) reset() {
	b.clearLatches()
	b.remap()
}

func (b *caltron) remap() {
	outer, inner := b.latches()
	b.cart.mapWhole(outer&7, outer>>1&0x0C|inner&3)
	b.cart.mirror(horizontalIf(outer&0x20 != 0))
}

// rumbleStation holds Color Dreams games in blocks of 64 KiB. Outer, at $6000,
// is CCCCPPPP, and Inner is .CCC...P.
type rumbleStation struct{ multicart }

func newRumbleStation(c *Cartridge) board {
	c.PRGRAMSize = 0
	return &rumbleStation{multicart{cart: c}}
}

func (b *rumbleStation) write(addr uint16, value uint8) {
	switch {
	case addr >= 0x8000:
		b.registers.Inner = value
	case addr >= 0x6000:
		b.registers.Outer = value
	}
	b.remap()
}

func (b *rumbleStation) reset() {
	b.clearLatches()
	b.remap()
}

func (b *rumbleStation) remap() {
	outer, inner := b.latches()
	b.cart.mapWhole(outer&0x0F<<1|inner&1, outer>>4<<3|inner>>4&7)
}

// pegasus is the Pegasus 5-in-1, which holds Camerica games in blocks of
// 256 KiB. It does not notice the reset button.
type pegasus struct{ multicart }

func newPegasus(c *Cartridge) board { return &pegasus{multicart{cart: c}} }

func (b *pegasus) write(addr uint16, value uint8) {
	const (
		locked = 8 // in Outer
		// A capacitor holds Outer clear for a moment after power-on. The menu makes
		// a write at about cycle 101,000 that must be lost, or it never appears.
		heldClearUntil = 200_000
	)
	switch {
	case addr >= 0xC000:
		b.registers.Inner = value
	case addr >= 0x8000 && b.registers.Outer&locked == 0 && b.cart.now >= heldClearUntil:
		b.registers.Outer = value
	}
	b.remap()
}

func (b *pegasus) remap() {
	outer, inner := b.latches()
	block := outer & 7 << 4
	b.cart.mapPRG(0x8000, 16*kib, block|inner&0x0F)
	b.cart.mapPRG(0xC000, 16*kib, block|0x0F)
}

const (
	maxi15Block      = 0x3F // in Outer, which is locked once any of these bits is set
	maxi15SecondROMs = 0x20
	maxi15NINA       = 0x40 // the game has 64 KiB of each ROM, not 32
	maxi15Horizontal = 0x80
)

// maxi15 is the AVE Maxi 15. Its latches lie in the ROM's last page, and take
// whatever is on the data bus there, so games switch banks by reading a table.
type maxi15 struct {
	multicart
	// lastPage is kept out of the CPU's page table, so that reads reach the board.
	lastPage *Page
}

func newMaxi15(c *Cartridge) board { return &maxi15{multicart: multicart{cart: c}} }

func (b *maxi15) read(addr uint16, openBus uint8) uint8 {
	if addr < 0x10000-PageSize {
		return openBus
	}
	value := b.lastPage[addr%PageSize]
	b.write(addr, value)
	return value
}

func (b *maxi15) write(addr uint16, value uint8) {
	value &= b.lastPage[addr%PageSize] // a bus conflict
	switch {
	case addr >= 0xFF80 && addr <= 0xFF9F && b.registers.Outer&maxi15Block == 0:
		b.registers.Outer = value
	case addr >= 0xFFE8 && addr <= 0xFFF7:
		b.registers.Inner = value
	default:
		return
	}
	b.remap()
}

func (b *maxi15) reset() {
	b.clearLatches()
	b.remap()
}

func (b *maxi15) remap() {
	outer, inner := b.latches()
	block := outer&maxi15SecondROMs>>1 | outer&0x0F
	if outer&maxi15NINA != 0 {
		b.cart.mapWhole(block&^1|inner&1, block&^1<<2|inner>>4&7)
	} else {
		b.cart.mapWhole(block, block<<2|inner>>4&3)
	}
	b.cart.mirror(horizontalIf(outer&maxi15Horizontal != 0))
	last := &b.cart.Pages.Read[len(b.cart.Pages.Read)-1]
	b.lastPage, *last = *last, nil
}
