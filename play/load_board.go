package play

import (
	"bytes"
	"cmp"
	"slices"

	"twoup/emu"
	"twoup/play/gamedb"
)

// usualRAMSize is what an iNES header implies, and what most SNES games that save have.
const usualRAMSize = 8 << 10

const namco163 = 19

// correctDump is what a file says of itself, put right by its entry in the game database.
func correctDump(system emu.System, dump emu.Dump, known gamedb.Entry) emu.Dump {
	header, board := dump.Board, known.Board
	// An NES 2.0 header is made with care, so only a cartridge's own facts overrule it.
	trustsHeader := header.Exact && dump.Fault == nil && !known.Verified
	if known.Verified || dump.Region == emu.RegionAuto {
		dump.Region = cmp.Or(known.Region, dump.Region)
	}
	switch {
	case !known.Placed || trustsHeader:
		// A tool for iNES headers sets the battery bit of an NES 2.0 one, and not the
		// size that goes with it. The Namco 163 alone keeps its saves in the chip.
		if header.Battery && header.Mapper != namco163 {
			dump.Board = withBattery(header)
		}
		if known.Name != "" && !known.Placed && !header.Exact {
			dump.Caveat = "This is an unlicensed cartridge whose true board twoup may not have. It runs on the one that its header names, and may not work."
		}
		return dump
	case system == emu.SNES:
		// The header's size decides the ROM's hash, and saves are kept under that hash.
		board.ProgramSize = cmp.Or(header.ProgramSize, board.ProgramSize)
		// The lists leave out some games' RAM, and add a chip's own to that of others.
		if header.RAMSize > 0 && (board.RAMSize == 0 || board.Coprocessor != 0 && board.Coprocessor == header.Coprocessor) {
			board.RAMSize, board.Battery = header.RAMSize, board.Battery || header.Battery
		}
	default:
		if header.Exact && header.Mapper == board.Mapper {
			board.Submapper = cmp.Or(header.Submapper, board.Submapper)
		}
		board.Battery = board.Battery || header.Battery && !known.Verified
		// A header can also claim a trainer that the file does not have.
		board.Trainer = header.Trainer && len(dump.Contents) > 0 && dump.Fault == nil && len(dump.Contents[0]) == known.Size()
	}
	return emu.Dump{Board: board, Region: dump.Region}
}

// inherit is the patched image's dump. It keeps whatever of the original's the
// patch left alone, which it finds by comparing with the patch's own source.
func (l *loader) inherit(original emu.Dump, source []byte) emu.Dump {
	before, after := l.core.describe(source), l.core.describe(l.image)
	if after.Board == (emu.Board{}) && (before.Board != emu.Board{} || original.Board == emu.Board{}) {
		return after // it is a disk, or the patch has destroyed the header
	}
	dump := emu.Dump{Board: original.Board, Region: changed(original.Region, before.Region, after.Region)}
	// A hack's checksum and size are often stale, so only a fault that the original had too counts.
	if original.Fault != nil {
		return after
	}
	if after.Region == emu.RegionAuto {
		dump.Region = original.Region
	}
	if l.core.system == emu.SNES {
		dump.Board = inheritSNES(original.Board, before.Board, after.Board, l.image[min(len(source), len(l.image)):], len(source))
		return dump
	}
	dump.Board = inheritNES(original.Board, before.Board, after.Board)
	// An IPS patch need not write the zeros at the end of a ROM that it enlarges.
	if grown := int(dump.Board.ProgramSize+dump.Board.CHRSize) - int(original.Board.ProgramSize+original.Board.CHRSize); grown > 0 && len(l.image) > len(source) {
		l.image = append(slices.Clip(l.image), make([]byte, max(0, len(source)+grown-len(l.image)))...)
	}
	return dump
}

// changed is after if a patch made it differ from before, and otherwise original.
func changed[T comparable](original, before, after T) T {
	if after != before {
		return after
	}
	return original
}

func inheritSNES(b, before, after emu.Board, added []byte, sourceSize int) emu.Board {
	// A few bytes past a ROM's end are usually a download site's note, and are cut off.
	// Those that a patch adds are data, and must stay.
	if isData := len(bytes.Trim(added, "\x00\xFF")) > 0; isData && len(added) < 32<<10 && sourceSize&^1023 == int(b.ProgramSize) {
		after.ProgramSize = max(after.ProgramSize, b.ProgramSize+uint32(len(added)))
	}
	b.ProgramSize = cmp.Or(after.ProgramSize, b.ProgramSize)
	b.Mapper, b.Coprocessor = changed(b.Mapper, before.Mapper, after.Mapper), changed(b.Coprocessor, before.Coprocessor, after.Coprocessor)
	b.RAMSize, b.Battery = changed(b.RAMSize, before.RAMSize, after.RAMSize), changed(b.Battery, before.Battery, after.Battery)
	return b
}

func inheritNES(b, before, after emu.Board) emu.Board {
	details := func(b emu.Board) [4]uint32 {
		return [...]uint32{uint32(b.Submapper), b.RAMSize, b.BatteryRAMSize, b.CHRRAMSize}
	}
	if after.Exact && (!before.Exact || details(before) != details(after) && before.CHRSize == after.CHRSize || before.Submapper != after.Submapper) {
		return after // the patch's author has described the whole board
	}
	if before.ProgramSize != after.ProgramSize || before.CHRSize != after.CHRSize {
		b.ProgramSize, b.CHRSize = after.ProgramSize, after.CHRSize
	}
	b.Trainer, b.Battery = changed(b.Trainer, before.Trainer, after.Trainer), changed(b.Battery, before.Battery, after.Battery)
	b.Vertical, b.FourScreen = changed(b.Vertical, before.Vertical, after.Vertical), changed(b.FourScreen, before.FourScreen, after.FourScreen)
	b = withNESMapper(b, changed(b.Mapper, before.Mapper, after.Mapper))
	if b.CHRSize == 0 {
		b.CHRRAMSize = max(b.CHRRAMSize, after.CHRRAMSize, usualRAMSize)
	}
	// Hacks are made on emulators, where an iNES header gives every board RAM and no
	// bus conflicts. Only CNROM games are known to need their conflicts.
	if b.RAMSize == 0 {
		b.Exact = false
	}
	if !b.Exact {
		b.RAMSize = max(b.RAMSize, after.RAMSize, usualRAMSize)
	}
	const uxROM, axROM, withConflicts = 2, 7, 2
	if (b.Mapper == uxROM || b.Mapper == axROM) && b.Submapper == withConflicts {
		b.Submapper = 0
	}
	return b
}

// withNESMapper moves a game to another mapper, for which the old one's details mean nothing.
func withNESMapper(b emu.Board, mapper uint16) emu.Board {
	if mapper != b.Mapper {
		b.Mapper, b.Submapper, b.Exact, b.RAMSize = mapper, 0, false, max(b.RAMSize, usualRAMSize)
	}
	return b
}

func withBattery(b emu.Board) emu.Board {
	b.Battery, b.RAMSize = true, cmp.Or(b.RAMSize, usualRAMSize)
	return b
}
