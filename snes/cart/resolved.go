package cart

import (
	"bytes"
	"errors"
	"fmt"

	"twoup/emu"
)

// Describe gives what a file says of itself, even if it cannot be played as it says.
func Describe(file []byte) (dump emu.Dump) {
	rom := withoutCopierHeader(file)
	switch r, found := bestReading(file); {
	case isSufamiTurbo(file):
		dump.Fault = errors.New("the game needs the Sufami Turbo adapter, which is not supported")
	case !found:
		dump.Fault = errors.New("it has no SNES header")
	default:
		rom, dump.Board = r.rom, r.board()
		dump.Contents = append(dump.Contents, rom[:dump.Board.ProgramSize])
		dump.Caveat, dump.Fault = r.checkLength(dump.Contents[0])
		if r.header.isMemoryPack() {
			dump.Caveat = "This is a Satellaview download. The Satellaview is not emulated, so the game works only if it needs none of it."
		}
		if r.header.namesCountry() {
			dump.Region = r.header.region()
		}
	}
	if whole := rom[:len(rom)&^(bankSize-1)]; len(whole) != int(dump.Board.ProgramSize) {
		dump.Contents = append(dump.Contents, whole)
	}
	return dump
}

// Boards lists the mappings, in order.
func Boards() (boards []emu.NamedBoard) {
	for mapping, name := range mappingNames {
		boards = append(boards, emu.NamedBoard{Mapper: uint16(mapping), Name: name})
	}
	return boards
}

func isSufamiTurbo(file []byte) bool {
	return bytes.HasPrefix(withoutCopierHeader(file), []byte("BANDAI SFC-ADX"))
}

// withoutCopierHeader goes by the file's size, for a ROM that has no header of its own.
func withoutCopierHeader(file []byte) []byte {
	if len(file)%1024 == copierHeaderSize {
		return file[copierHeaderSize:]
	}
	return file
}

func (r reading) board() emu.Board {
	h, rom := r.header, r.withoutPadding()
	return emu.Board{
		ProgramSize: uint32(len(rom)), Mapper: uint16(r.layout(rom)), Coprocessor: uint8(h.coprocessor()),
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
	case Coprocessor(b.Coprocessor) == SDD1 && b.ProgramSize == largestROM:
		return errors.New("S-DD1 games that were unpacked to 12 MiB to run without the chip are not supported: use the original ROM")
	case b.ProgramSize < bankSize, int(b.Mapper) >= len(mappingNames), int(b.Coprocessor) >= len(coprocessorNames), !plausibleRAM,
		Coprocessor(b.Coprocessor) == SuperFX && b.RAMSize < bankSize:
		return errors.New("no SNES cartridge has such a board")
	}
	return nil
}
