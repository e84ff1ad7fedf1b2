package cart

import (
	"errors"

	"twoup/emu"
)

// smallestROM is the unit of every dump's size.
const smallestROM = 4 * kib

// Describe gives what a file says of itself, even if it cannot be played as it says.
func Describe(file []byte) (dump emu.Dump) {
	header, body, doubt, err := readFile(file)
	if err != nil {
		return emu.Dump{}
	}
	// Few iNES headers set their PAL bit, so a clear one says nothing.
	if header.NES2 || header.Region != emu.NTSC {
		dump.Region = header.Region
	}
	if header.check(body) == nil {
		dump.Contents = append(dump.Contents, body[header.trainerSize:header.fileSize()-headerSize])
		if doubt == nil {
			dump.Board = header.Resolved()
		}
	}
	if whole := body[:len(body)/smallestROM*smallestROM]; dump.Contents == nil || len(whole) != len(dump.Contents[0]) {
		dump.Contents = append(dump.Contents, whole)
	}
	return dump
}

// Resolved is the header as a value that can be stored and sent.
func (h *Header) Resolved() emu.Board {
	return emu.Board{
		ProgramSize: uint32(h.prgSize), CHRSize: uint32(h.chrSize), Trainer: h.trainerSize != 0,
		RAMSize: uint32(h.PRGRAMSize), BatteryRAMSize: uint32(h.BatteryRAMSize), CHRRAMSize: uint32(h.CHRRAMSize),
		Mapper: uint16(h.Mapper), Submapper: uint8(h.Submapper), Exact: h.NES2,
		Vertical: h.Mirroring == Vertical, FourScreen: h.FourScreen, Battery: h.Battery,
	}
}

// setBoard replaces all but the region and the device with an untrusted board.
func (h *Header) setBoard(b emu.Board) error {
	const lastSubmapper = 15
	*h = Header{
		Region: h.Region, Device: h.Device,
		prgSize: int64(b.ProgramSize), chrSize: int64(b.CHRSize),
		Mapper: int(b.Mapper), Submapper: int(b.Submapper), NES2: b.Exact,
		Mirroring: horizontalIf(!b.Vertical), FourScreen: b.FourScreen, Battery: b.Battery,
	}
	if b.Trainer {
		h.trainerSize = trainerSize
	}
	if max(b.RAMSize, b.CHRRAMSize) > maxRAMSize || b.BatteryRAMSize > b.RAMSize || b.CHRSize == 0 && b.CHRRAMSize == 0 ||
		b.Submapper > lastSubmapper || b.Coprocessor != 0 {
		return errors.New("no NES cartridge has such a board")
	}
	h.PRGRAMSize, h.BatteryRAMSize, h.CHRRAMSize = int(b.RAMSize), int(b.BatteryRAMSize), int(b.CHRRAMSize)
	return nil
}
