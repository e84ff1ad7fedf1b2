package cart

import "twoup/emu"

// submapperFireHawk marks the board with a mirroring register.
const submapperFireHawk = 1

// camerica is Codemasters' UNROM, with its latch at $C000 and, on some boards,
// another below it.
type camerica struct {
	cart *Cartridge
	camericaRegisters
}

type camericaRegisters struct {
	PRG uint8
	// Fire Hawk alone switches screens. Old headers do not say so, but it is
	// also alone in writing to $9000.
	OneScreen, UpperScreen bool
}

func newCamerica(c *Cartridge) board { return &camerica{cart: c} }

func (b *camerica) sections() []emu.Section { return registerSection(&b.camericaRegisters) }

func (b *camerica) write(addr uint16, value uint8) {
	switch {
	case addr >= 0xC000:
		b.PRG = value
	case addr&0xF000 == 0x9000, addr&0xF000 == 0x8000 && b.cart.Submapper == submapperFireHawk:
		b.OneScreen, b.UpperScreen = true, value&0x10 != 0
	}
	b.remap()
}

func (b *camerica) remap() {
	b.cart.mapPRG16(int(b.PRG))
	if b.OneScreen {
		b.cart.mirror(oneScreen(b.UpperScreen))
	} else {
		b.cart.mirror(b.cart.Mirroring)
	}
}

// quattro is four such games, each in a block of 64 KiB.
type quattro struct {
	cart      *Cartridge
	registers struct{ Block, PRG uint8 }
}

func newQuattro(c *Cartridge) board { return &quattro{cart: c} }

func (b *quattro) sections() []emu.Section { return registerSection(&b.registers) }

func (b *quattro) write(addr uint16, value uint8) {
	const submapperAladdin = 1 // the Deck Enhancer exchanges the two block lines
	switch {
	case addr >= 0xC000:
		b.registers.PRG = value & 3
	case addr >= 0x8000 && b.cart.Submapper == submapperAladdin:
		b.registers.Block = value>>4&1 | value>>2&2
	case addr >= 0x8000:
		b.registers.Block = value >> 3 & 3
	}
	b.remap()
}

func (b *quattro) remap() {
	block := 4 * int(b.registers.Block)
	b.cart.mapPRG(0x8000, 16*kib, block+int(b.registers.PRG))
	b.cart.mapPRG(0xC000, 16*kib, block+3)
}
