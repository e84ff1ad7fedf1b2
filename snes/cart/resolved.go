package cart

import (
	"errors"
	"fmt"

	"twoup/emu"
)

// Describe gives what a file says of itself, even if it cannot be played as it says.
func Describe(file []byte) (dump emu.Dump) {
	rom := withoutCopierHeader(file)
	if r, found := bestReading(file); found {
		rom, dump.Board, dump.Region = r.rom, r.board(), r.header.region()
		dump.Contents = append(dump.Contents, rom[:dump.Board.ProgramSize])
	}
	if whole := rom[:len(rom)&^(bankSize-1)]; len(whole) != int(dump.Board.ProgramSize) {
		dump.Contents = append(dump.Contents, whole)
	}
	return dump
}

// withoutCopierHeader goes by the file's size, for a ROM that has no header of its own.
func withoutCopierHeader(file []byte) []byte {
	if len(file)%1024 == copierHeaderSize {
		return file[copierHeaderSize:]
	}
	return file
}

func (r reading) board() emu.Board {
	h := r.header
	return emu.Board{
		ProgramSize: uint32(len(r.withoutPadding())), Mapper: uint16(r.mapping), Coprocessor: uint8(h.coprocessor()),
		RAMSize: uint32(h.ramSize()), Battery: h.battery(),
	}
}

// checkBoard says whether an untrusted board can exist, around a ROM of some size.
func checkBoard(b emu.Board, romSize int) error {
	plausibleRAM := b.RAMSize == 0 || b.RAMSize >= 2<<10 && b.RAMSize <= 1024<<largestRAMSize && b.RAMSize&(b.RAMSize-1) == 0
	switch {
	case b.ProgramSize > largestROM:
		return fmt.Errorf("the ROM has %d bytes, more than any SNES board can hold", b.ProgramSize)
	case int(b.ProgramSize) > romSize:
		return fmt.Errorf("the ROM is truncated: its board has %d bytes and the file has %d", b.ProgramSize, romSize)
	case b.ProgramSize < bankSize, int(b.Mapper) >= len(mappingNames), int(b.Coprocessor) >= len(coprocessorNames), !plausibleRAM,
		Coprocessor(b.Coprocessor) == SuperFX && b.RAMSize < bankSize:
		return errors.New("no SNES cartridge has such a board")
	}
	return nil
}
