package cart

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"

	"twoup/emu"
	"twoup/snes/w65816"
)

const largestROM = 12 << 20

// Image is a ROM, and the board that it belongs on.
type Image struct {
	// ROM is a whole number of pages.
	ROM         []byte
	SHA256      emu.Hash
	Title       string
	Mapping     Mapping
	Coprocessor Coprocessor
	RAMSize     int
	Battery     bool
	Region      emu.Region

	resolved emu.Board
}

// Parse reads a ROM file, whose memory the image shares. A board that is not
// zero takes the place of the header's, and needs no header.
func Parse(file []byte, board emu.Board) (Image, error) {
	image, rom := Image{Region: emu.NTSC}, withoutCopierHeader(file)
	r, found := bestReading(file)
	if found {
		image.Title, _ = r.header.title()
		image.Region, rom = r.header.region(), r.rom
	}
	if board == (emu.Board{}) {
		dump := Describe(file)
		if dump.Fault != nil {
			return Image{}, dump.Fault
		}
		board = dump.Board
	}
	if err := checkBoard(board, len(rom)); err != nil {
		return Image{}, err
	}
	rom = rom[:board.ProgramSize]
	image.ROM, image.SHA256, image.resolved = rom, sha256.Sum256(rom), board
	image.Mapping, image.Coprocessor = Mapping(board.Mapper), Coprocessor(board.Coprocessor)
	image.RAMSize, image.Battery = int(board.RAMSize), board.Battery && board.RAMSize > 0
	if usual, swapped := swappedMappings[image.Mapping]; swapped {
		small := max(0, len(rom)-plainMaxROM)
		image.Mapping, image.ROM = usual, slices.Concat(rom[small:], rom[:small])
	}
	if len(rom)%w65816.PageSize != 0 {
		image.ROM = slices.Concat(image.ROM, make([]byte, -len(rom)&(w65816.PageSize-1)))
	}
	return image, nil
}

// Resolved is the board that Parse was given, or the header's.
func (i Image) Resolved() emu.Board { return i.resolved }

// Board is the board's name.
func (i Image) Board() string {
	if i.Coprocessor == NoCoprocessor {
		return i.Mapping.String()
	}
	return fmt.Sprintf("%s with %s", i.Mapping, i.Coprocessor)
}

// Wiring is all else that the header decided.
func (i Image) Wiring() string { return fmt.Sprintf("%d KiB RAM", i.RAMSize>>10) }

// withoutPadding drops what was added after the ROM's end, where the header or
// the size of a bank shows where that is.
func (r reading) withoutPadding() []byte {
	rom, declared := r.rom, r.header.romSize()
	shortest := r.mapping.Offset(0xFFFF) + 1
	wholeBanks := len(rom) &^ (bankSize - 1)
	unfilled := max(shortest, (len(trimFill(rom))+bankSize-1)&^(bankSize-1))

	overdumped := declared >= shortest && declared < len(rom) && repeats(rom, declared)
	switch {
	case overdumped || declared >= unfilled && declared < len(rom) && r.sumsTo(rom[:declared]):
		return rom[:declared]
	case r.sumsTo(rom[:wholeBanks]):
		return rom[:wholeBanks]
	}
	for size := unfilled; size < min(wholeBanks, declared); size += bankSize {
		if r.sumsTo(rom[:size]) {
			return rom[:size]
		}
	}
	switch {
	case declared >= unfilled && declared < len(rom), declared == wholeBanks && len(rom)-declared < w65816.PageSize:
		return rom[:declared]
	case unfilled <= wholeBanks:
		return rom[:wholeBanks]
	}
	return rom
}

// trimFill drops a final run of one of the bytes that files are padded with.
func trimFill(rom []byte) []byte {
	fill := rom[len(rom)-1]
	for len(rom) > 0 && rom[len(rom)-1] == fill && (fill == 0x00 || fill == 0xFF || fill == 0x1A) {
		rom = rom[:len(rom)-1]
	}
	return rom
}

func repeats(rom []byte, period int) bool { return bytes.HasPrefix(rom, rom[period:]) }

func (r reading) sumsTo(rom []byte) bool {
	return r.header.hasChecksum() && checksum(rom) == r.header.word(fieldChecksum)
}

// checksum adds up a ROM as it appears on the bus, mirrored to a power of two.
func checksum(rom []byte) (sum uint16) {
	large := topBit(len(rom))
	for _, b := range rom[:large] {
		sum += uint16(b)
	}
	if small := rom[large:]; len(small) > 0 {
		sum += checksum(small) * uint16(large/topBit(2*len(small)-1))
	}
	return sum
}

// looksShort believes the header only if it was made with care. Homebrew often
// claims a size that it does not have, but then has no checksum, or a true one.
func (r reading) looksShort(rom []byte) bool {
	declared := r.header.romSize()
	tooShort := len(rom) <= declared/2 || len(rom) < declared && len(rom)%bankSize != 0
	return tooShort && r.header.hasChecksum() && !r.sumsTo(rom)
}

// checkLength tells a file that was cut short from a whole hack, whose checksum
// is stale. A hack is a ROM of a real chip's size with perhaps a little added,
// and a small one leaves the sum near to the original's.
func (r reading) checkLength(rom []byte) (caveat string, fault error) {
	const smallestChip, nearSum = 256 << 10, 2048
	if !r.looksShort(rom) {
		return "", nil
	}
	original := len(rom) / smallestChip * smallestChip
	if added := len(rom) - original; original > 0 && added < bankSize {
		if checksum(rom[:original])-r.header.word(fieldChecksum)+nearSum < 2*nearSum {
			return "", nil
		}
		if added > 0 {
			return "This ROM's size and checksum do not fit its header. That is usual for a hack; any other game may be incomplete.", nil
		}
	}
	return "", fmt.Errorf("the ROM is truncated: its header promises up to %d bytes and the file has %d", r.header.romSize(), len(rom))
}
