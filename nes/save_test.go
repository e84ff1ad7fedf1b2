package nes

import (
	"slices"
	"testing"

	"twoup/emu"
)

// saveProbe is an iNES cartridge with a battery, which makes some writes and then
// copies the byte at an address to $0000. Every 8 KiB of its ROM ends with that code.
func saveProbe(mapper byte, writes [][2]int, address int) []byte {
	var code []byte
	for _, write := range writes {
		code = append(code, 0xA9, byte(write[1]), 0x8D, byte(write[0]), byte(write[0]>>8))
	}
	code = append(code, 0xAD, byte(address), byte(address>>8), 0x85, 0x00)
	code = append(code, 0x4C, byte(len(code)), 0xFF)
	bank := make([]byte, 8<<10)
	copy(bank[0x1F00:], code)
	copy(bank[0x1FFC:], []byte{0x00, 0xFF})
	header := [16]byte{'N', 'E', 'S', 0x1A, 16, 0, mapper<<4 | 2, mapper & 0xF0}
	return append(header[:], slices.Repeat(bank, 32)...)
}

func TestASaveMadeWithAGuessedRAMSizeOpensOnTheTrueBoard(t *testing.T) {
	const kib = 1024
	soromBattery := [][2]int{{0xA000, 0}, {0xA000, 0}, {0xA000, 0}, {0xA000, 1}, {0xA000, 0}}
	mmc5Bank := func(bank int) [][2]int { return [][2]int{{0x5102, 2}, {0x5103, 1}, {0x5113, bank}} }
	for _, tc := range []struct {
		name              string
		mapper, submapper byte
		ramSize           uint32
		// setUp lets the game write at address.
		setUp   [][2]int
		address int
	}{
		{"SNROM", 1, 0, 8 * kib, nil, 0x6123},
		{"SOROM", 1, 0, 16 * kib, soromBattery, 0x6123},
		{"MMC6", 4, 1, kib, [][2]int{{0x8000, 0x20}, {0xA001, 0xB0}}, 0x7123},
		{"EKROM", 5, 0, 8 * kib, mmc5Bank(2), 0x6123},
		{"ETROM's second chip", 5, 0, 16 * kib, mmc5Bank(4), 0x6123},
		{"EWROM", 5, 0, 32 * kib, mmc5Bank(3), 0x6123},
		{"Namco 163 without work RAM", 19, 0, 0, [][2]int{{0xF800, 0x11}}, 0x4800},
	} {
		run := func(writes [][2]int, board emu.Board, save []byte) *Console {
			console, err := New(saveProbe(tc.mapper, writes, tc.address), emu.Config{Machine: emu.Machine{Board: board}})
			if err != nil {
				t.Fatalf("%s: %v", tc.name, err)
			}
			console.InsertSave(save)
			console.Step(emu.Input{}, emu.Hidden)
			return console
		}
		guessed := run(append(slices.Clone(tc.setUp), [2]int{tc.address, 0x5A}), emu.Board{}, nil)
		board := guessed.Info().Resolved
		board.Exact, board.Submapper, board.RAMSize, board.BatteryRAMSize = true, tc.submapper, tc.ramSize, tc.ramSize
		corrected := run(tc.setUp, board, guessed.CartridgeRAM())
		if got := corrected.WorkRAM()[0]; got != 0x5A || len(corrected.CartridgeRAM()) >= len(guessed.CartridgeRAM()) {
			t.Errorf("%s: $%04X = $%02X, with a save of %d bytes in %d", tc.name, tc.address, got, len(guessed.CartridgeRAM()), len(corrected.CartridgeRAM()))
		}
	}
}
