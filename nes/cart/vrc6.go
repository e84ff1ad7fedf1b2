package cart

import (
	"twoup/apu/nesapu"
	"twoup/emu"
)

// The fields of vrc6's Style. Konami's own games all use mode 0 with vrc6SteerA10.
const (
	vrc6Mode          = 0x03
	vrc6ROMNametables = 0x10
	vrc6SteerA10      = 0x20 // a bank's low bit comes from the PPU's address
	vrc6RAMOn         = 0x80
)

// vrc6 is Konami's chip with two pulses and a sawtooth.
type vrc6 struct {
	cart *Cartridge
	vrc6Registers
	pins  pins
	sound *nesapu.VRC6
}

type vrc6Registers struct {
	vrcIRQ
	CHR         [8]uint8
	PRG16, PRG8 uint8
	Style       uint8
	_           [1]byte
}

func newVRC6(pins pins) func(*Cartridge) board {
	return func(c *Cartridge) board {
		return &vrc6{c, vrc6Registers{Style: vrc6SteerA10}, pins, nesapu.NewVRC6(c.Synth)}
	}
}

func (b *vrc6) sections() []emu.Section { return registerSection(&b.vrc6Registers, b.sound.Section()) }

func (b *vrc6) write(addr uint16, value uint8) {
	register := b.pins.register(addr)
	switch group := register & 0xF000; {
	case register == 0xF000:
		b.CounterSetting = value
	case register == 0xF001:
		b.writeControl(value)
	case register == 0xF002:
		b.acknowledge()
	case register >= 0x9000 && register < 0xB003:
		b.sound.Write(register, value)
	case register == 0xB003:
		b.Style = value
		b.remap()
	case group == 0x8000:
		b.PRG16 = bankIn(value, 0x0F, b.cart.prg, 16*kib)
		b.remapPRG()
	case group == 0xC000:
		b.PRG8 = bankIn(value, 0x1F, b.cart.prg, 8*kib)
		b.remapPRG()
	case group == 0xD000 || group == 0xE000:
		b.CHR[(group-0xD000)>>10|register&3] = value
		b.remap()
	}
}

func (b *vrc6) remapPRG() { b.cart.mapPRG8(2*int(b.PRG16), 2*int(b.PRG16)+1, int(b.PRG8), false) }

func (b *vrc6) remap() {
	b.remapPRG()
	b.cart.mapPRGRAM(0x6000, 8*kib, 0, b.cart.ramAccess(b.Style&vrc6RAMOn != 0, true))
	for slot := range 8 {
		b.cart.mapCHR(slot*kib, kib, b.patternBank(slot))
	}
	for table := range 4 {
		if bank := b.nametableBank(table); b.Style&vrc6ROMNametables != 0 {
			b.cart.mapPatternsAsNametable(table, bank)
		} else {
			b.cart.mapNametable(table, b.cart.vram, bank&1, true)
		}
	}
}

func (b *vrc6) patternBank(slot int) int {
	var paired uint8
	switch mode := b.Style & vrc6Mode; {
	case mode == 1:
		paired = b.CHR[slot/2]
	case mode >= 2 && slot >= 4:
		paired = b.CHR[2+slot/2]
	default:
		return int(b.CHR[slot])
	}
	if b.Style&vrc6SteerA10 == 0 {
		return int(paired)
	}
	return int(paired)&^1 | slot&1
}

func (b *vrc6) nametableBank(table int) int {
	var bank uint8
	switch b.Style & 7 {
	case 1, 5:
		bank = b.CHR[4+table]
	case 2, 3, 4:
		bank = b.CHR[6+table%2]
	default:
		bank = b.CHR[6+table/2]
	}
	arrangement := b.Style >> 2
	switch b.Style & (vrc6SteerA10 | vrc6Mode) {
	case vrc6SteerA10:
		bank = bank&^1 | twoBitMirroring(arrangement)[table]
	case vrc6SteerA10 | 3:
		bank = bank&^1 | twoBitMirroring(arrangement ^ 1)[table]
	}
	return int(bank)
}

func (b *vrc6) run(from, to int64) {
	b.pass(to - from)
	b.sound.Run(from, to)
}

func (b *vrc6) irq() (asserted bool, deadline int64) { return b.state(b.cart) }
