package cart

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"twoup/emu"
	"twoup/nes/fds"
)

// smallestROM is the unit of every dump's size.
const smallestROM = 4 * kib

// Describe gives what a file says of itself, even if it cannot be played as it says.
func Describe(file []byte) (dump emu.Dump) {
	if fds.Detect(file) {
		return emu.Dump{Region: emu.NTSC} // a disk has no board of its own
	}
	header, body, boardErr, err := readFile(file)
	if err != nil {
		return emu.Dump{Fault: err}
	}
	// Few iNES headers set their PAL bit, so a clear one says nothing.
	if header.NES2 || header.Region != emu.NTSC {
		dump.Region = header.Region
	}
	misfit := header.check(body)
	if dump.Fault = cmp.Or(misfit, boardErr); header.prgSize <= maxROMSize && header.chrSize <= maxROMSize {
		dump.Board = header.Resolved()
	}
	if misfit == nil {
		dump.Contents = append(dump.Contents, body[header.trainerSize:header.fileSize()-headerSize])
	}
	if whole := body[:len(body)/smallestROM*smallestROM]; dump.Contents == nil || len(whole) != len(dump.Contents[0]) {
		dump.Contents = append(dump.Contents, whole)
	}
	return dump
}

// WithHeader makes an iNES file of a dump that has no header. The header is only
// as near to the board as iNES can come, so the board must still be given to Parse.
func WithHeader(contents []byte, board emu.Board) []byte {
	header := [headerSize]byte{4: byte(board.ProgramSize / prgUnit), byte(board.CHRSize / chrUnit), byte(board.Mapper << 4), byte(board.Mapper & 0xF0)}
	copy(header[:], inesMagic)
	return slices.Concat(header[:], contents)
}

// Boards lists the mappers that are emulated, in order.
func Boards() (boards []emu.NamedBoard) {
	for _, mapper := range slices.Sorted(maps.Keys(models)) {
		boards = append(boards, emu.NamedBoard{Mapper: uint16(mapper), Name: models[mapper].name})
	}
	return boards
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
