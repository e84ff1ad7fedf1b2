package cart

import (
	"twoup/apu/nesapu"
	"twoup/emu"
)

const (
	fme7Bank  = 0x3F // in each of PRG
	fme7IsRAM = 0x40 // in PRG[0], which is for $6000
	fme7RAMOn = 0x80
)

// fme7 is Sunsoft's FME-7. It is given the 5B's sound, at addresses that games
// for the plain chip leave alone.
type fme7 struct {
	cart *Cartridge
	fme7Registers
	sound *nesapu.Sunsoft5B
}

type fme7Registers struct {
	countdown
	CHR                  [8]uint8
	PRG                  [4]uint8
	Command, Arrangement uint8
	IRQEnabled           bool
	_                    [1]byte
}

func newFME7(c *Cartridge) board { return &fme7{cart: c, sound: nesapu.NewSunsoft5B(c.Synth)} }

func (b *fme7) sections() []emu.Section { return registerSection(&b.fme7Registers, b.sound.Section()) }

func (b *fme7) write(addr uint16, value uint8) {
	switch addr & 0xE000 {
	case 0x8000:
		b.Command = value
	case 0xA000:
		b.obey(int(b.Command%16), value)
	case 0xC000:
		b.sound.Select(value)
	case 0xE000:
		b.sound.Write(value)
	}
}

func (b *fme7) obey(command int, value uint8) {
	switch {
	case command < 8:
		b.CHR[command] = value
	case command < 12:
		b.PRG[command-8] = value
	case command == 12:
		b.Arrangement = value
	case command == 13:
		b.IRQEnabled, b.Counting, b.Pending = value&1 != 0, value&0x80 != 0, false
	default:
		setField(&b.Counter, 8, command-14, value)
	}
	b.remap()
}

func (b *fme7) remap() {
	switch bank := int(b.PRG[0] & fme7Bank); b.PRG[0] &^ fme7Bank {
	case fme7IsRAM | fme7RAMOn:
		b.cart.mapPRGRAM(0x6000, 8*kib, bank, readWrite)
	case fme7IsRAM:
		b.cart.mapPRGRAM(0x6000, 8*kib, bank, disabled)
	default:
		b.cart.mapPRG(0x6000, 8*kib, bank)
	}
	b.cart.mapPRG8(int(b.PRG[1]&fme7Bank), int(b.PRG[2]&fme7Bank), int(b.PRG[3]&fme7Bank), false)
	b.cart.mapCHRBanks(b.CHR[:])
	b.cart.mirror(twoBitMirroring(b.Arrangement))
}

func (b *fme7) run(from, to int64) {
	if b.pass(to-from, 0xFFFF) && b.IRQEnabled {
		b.Pending = true
	}
	b.sound.Run(from, to)
}

func (b *fme7) irq() (asserted bool, deadline int64) {
	return b.cart.dueIn(b.Pending, b.Counting && b.IRQEnabled, b.cyclesToWrap(0xFFFF))
}
