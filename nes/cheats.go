package nes

import (
	"math/bits"

	"twoup/emu"
	"twoup/nes/cart"
)

// cheats is the codes in force. They are settings, not state.
type cheats struct {
	codes []emu.Cheat
	// pages has a bit for each page of the cartridge that a code may patch.
	pages uint32
}

func newCheats(codes []emu.Cheat) (ch cheats) {
	for _, code := range codes {
		if code.Address > 0xFFFF {
			continue
		}
		ch.codes = append(ch.codes, code)
		if code.Address >= cartridgeStart {
			ch.pages |= 1 << (code.Address / cart.PageSize)
		}
	}
	return ch
}

func (ch *cheats) touch(addr uint16) bool { return ch.pages>>(addr/cart.PageSize)&1 != 0 }

func applies(code emu.Cheat, to uint8) bool { return !code.Compares || to == code.Compare }

// pokeCheats writes the codes that lie in RAM, as a frame begins.
func (b *bus) pokeCheats() {
	for _, code := range b.cheats.codes {
		page, offset := b.pages.Write[code.Address/cart.PageSize], code.Address%cart.PageSize
		if page != nil && applies(code, page[offset]) {
			page[offset] = code.Value
		}
	}
}

// patched is what the CPU reads in place of a byte of ROM.
func (b *bus) patched(addr uint16, value uint8) uint8 {
	if b.pages.Write[addr/cart.PageSize] != nil {
		return value
	}
	for _, code := range b.cheats.codes {
		if code.Address == uint32(addr) && applies(code, value) {
			return code.Value
		}
	}
	return value
}

// runAroundCheats is runPlain with the patched pages of ROM unmapped, so that it stops at them.
func (c *processor) runAroundCheats(budget int64) int64 {
	mapped := c.pages.Read
	for rest := c.cheats.pages; rest != 0; rest &= rest - 1 {
		if page := bits.TrailingZeros32(rest); c.pages.Write[page] == nil {
			c.pages.Read[page] = nil
		}
	}
	left := runPlain(c, budget)
	c.pages.Read = mapped
	return left
}
