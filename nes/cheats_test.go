package nes

import (
	"testing"

	"twoup/assets"
	"twoup/emu"
)

func TestCheatsPatchROMAndPokeRAM(t *testing.T) {
	const source = `top: LDA #$11; STA $00; LDA $9000; STA $01; LDA $9001; STA $02; LDA $6000; STA $03
		LDA #$90; STA $4014; LDA $2004; STA $06; JMP top`
	config := emu.Config{Machine: emu.Machine{Cheats: []emu.Cheat{
		{Address: codeStart + 1, Value: 0x22},
		{Address: 0x9000, Value: 0x33, Compares: true, Compare: 0x00},
		{Address: 0x9001, Value: 0x44, Compares: true, Compare: 0x01},
		{Address: 0x6000, Value: 0x55},
		{Address: 0x0804, Value: 0x66},
		{Address: 0x0005, Value: 0x77, Compares: true, Compare: 0x01},
		{Address: 0x2000, Value: 0x80},   // not memory
		{Address: 0x7E0005, Value: 0x88}, // not the NES's
	}}}
	wantRAM(t, run(t, source, config, emu.Input{}), 0x22, 0x33, 0x00, 0x55, 0x66, 0x00, 0x33)
	checkPathsAgree(t, romFile(0, assemble(t, source)), config, 3, func(int) emu.Input { return emu.Input{} })
}

func TestPaletteChangesThePictureOnly(t *testing.T) {
	var palette emu.Palette
	for i := range palette {
		palette[i] = emu.RGB(1, 2, uint8(i))
	}
	plain, recoloured := boot(t, assets.NESGame(), emu.Config{}), boot(t, assets.NESGame(), emu.Config{Presentation: emu.Presentation{Palette: &palette}})
	for range 30 {
		plain.Step(emu.Input{}, emu.Shown)
		recoloured.Step(emu.Input{}, emu.Shown)
	}
	for _, pixel := range recoloured.Picture().Pixels {
		if uint16(pixel) != 0x0201 {
			t.Fatalf("a pixel of %08X", pixel)
		}
	}
	if plain.State().Digest() != recoloured.State().Digest() {
		t.Error("the palette changed the state")
	}
}
