package snes

import (
	"twoup/emu"
	"twoup/snes/cart"
	"twoup/snes/w65816"
)

type cheats []emu.Cheat

// patchROM applies the cheats that name ROM, to a private copy of it.
func (list cheats) patchROM(memory *w65816.Map) {
	for _, cheat := range list {
		if page := w65816.PageOf(cheat.Address); memory.Write[page] == nil {
			apply(cheat, memory.Read[page])
		}
	}
}

// pokeRAM applies the cheats that name RAM, which a chip may stand in front of.
func (list cheats) pokeRAM(cpu *w65816.CPU, cartridge *cart.Cartridge) {
	for _, cheat := range list {
		page, address := w65816.PageOf(cheat.Address), cheat.Address&0xFFFFFF
		switch {
		case cpu.Map.Read[page] != nil:
			apply(cheat, cpu.Map.Write[page])
		case !cheat.Compares || cartridge.Read(address, 0, cpu.Clock) == cheat.Compare:
			cartridge.Write(address, cheat.Value, cpu.Clock)
		}
	}
}

func apply(cheat emu.Cheat, page *w65816.Page) {
	offset := cheat.Address % w65816.PageSize
	if page != nil && (!cheat.Compares || page[offset] == cheat.Compare) {
		page[offset] = cheat.Value
	}
}
