package cart

import (
	"bytes"
	"encoding/binary"
	"strings"

	"twoup/emu"
)

// header is the end of bank 0, from the extended header to the vectors. Nothing
// in the console reads it but the vectors, so any of the rest may be wrong.
type header [0x10000 - headerAddress]byte

const headerAddress = 0xFFB0

// Offsets in the header.
const (
	fieldGameCode     = 0xFFB2 - headerAddress
	fieldExpansionRAM = 0xFFBD - headerAddress
	fieldChipSubtype  = 0xFFBF - headerAddress
	fieldTitle        = 0xFFC0 - headerAddress
	fieldMapMode      = 0xFFD5 - headerAddress
	fieldChipset      = 0xFFD6 - headerAddress
	fieldROMSize      = 0xFFD7 - headerAddress
	fieldRAMSize      = 0xFFD8 - headerAddress
	fieldCountry      = 0xFFD9 - headerAddress
	fieldMaker        = 0xFFDA - headerAddress
	fieldComplement   = 0xFFDC - headerAddress
	fieldChecksum     = 0xFFDE - headerAddress
	fieldReset        = 0xFFFC - headerAddress
)

const (
	makerExtended = 0x33 // the extended header is present
	lastCountry   = 0x14

	// Sizes are powers of two, in KiB.
	smallestROMSize = 5
	largestROMSize  = 13
	largestRAMSize  = 9
)

func (h *header) word(field int) uint16 { return binary.LittleEndian.Uint16(h[field:]) }

func (h *header) rawTitle() []byte { return h[fieldTitle:fieldMapMode] }

// title decodes JIS X 0201. It is empty unless the field is text or padding.
func (h *header) title() (title string, ok bool) {
	var text strings.Builder
	for _, b := range h.rawTitle() {
		switch {
		case b == 0x00 || b == 0xFF:
			text.WriteByte(' ')
		case b >= ' ' && b <= '~':
			text.WriteByte(b)
		case b >= 0xA1 && b <= 0xDF:
			text.WriteRune('｡' + rune(b-0xA1))
		default:
			return "", false
		}
	}
	return strings.TrimSpace(text.String()), true
}

func (h *header) hasMapMode() bool { return h[fieldMapMode]&0xE0 == 0x20 }

// declares reports whether the map mode is one that has its header where a
// mapping does.
func (h *header) declares(mapping Mapping) bool {
	modes := [...][]byte{LoROM: {0x0, 0x2, 0x3}, HiROM: {0x1, 0xA}, ExLoROM: {0x0, 0x2}, ExHiROM: {0x5}}
	return h.hasMapMode() && bytes.IndexByte(modes[mapping], h[fieldMapMode]&0xF) >= 0
}

func (h *header) fieldsInRange() bool {
	return h[fieldROMSize] <= largestROMSize && h[fieldRAMSize] <= largestRAMSize && h[fieldCountry] <= lastCountry
}

func (h *header) complementAgrees() bool {
	return h.word(fieldChecksum)^h.word(fieldComplement) == 0xFFFF
}

// hasChecksum is false for the patterns that assemblers leave in place of one.
func (h *header) hasChecksum() bool { return h.complementAgrees() && h.word(fieldChecksum)%0x5555 != 0 }

// romSize is rounded up to a power of two, or zero if it makes no sense.
func (h *header) romSize() int {
	if size := h[fieldROMSize]; size >= smallestROMSize && size <= largestROMSize {
		return 1024 << size
	}
	return 0
}

func (h *header) ramSize() int {
	size := h[fieldRAMSize]
	if h.coprocessor() == SuperFX {
		// The first games have no field for their 32 KiB, and homebrew that
		// leaves it out expects 64.
		size = max(size, 6)
		if expansion := h[fieldExpansionRAM]; h[fieldMaker] == makerExtended && expansion >= 5 && expansion <= 7 {
			size = expansion
		}
	}
	if size == 0 || size > largestRAMSize {
		return 0
	}
	return 1024 << size
}

// battery gives RAM the benefit of the doubt, so that no save is lost. Some
// boards with a battery have the type for RAM alone, so only a chip's RAM is
// believed to have none.
func (h *header) battery() bool {
	const chip, chipAndRAM = 3, 4
	kind := h[fieldChipset] & 0xF
	return h.ramSize() > 0 && kind != chip && kind != chipAndRAM
}

func (h *header) region() emu.Region {
	// The last of these is undocumented. Tintin in Tibet has it in Scandinavia.
	const europe, indonesia, australia, otherEurope = 0x02, 0x0C, 0x11, 0x12
	if country := h[fieldCountry]; country >= europe && country <= indonesia || country == australia || country == otherEurope {
		return emu.PAL
	}
	return emu.NTSC
}

// namesCountry is false for the code that means every country, and for junk.
func (h *header) namesCountry() bool {
	const common = 0x0E
	return h.fieldsInRange() && h[fieldCountry] != common
}

// hasPackSlot knows the game codes of cartridges that take a Satellaview memory pack.
func (h *header) hasPackSlot() bool {
	return h[fieldMaker] == makerExtended && h[fieldGameCode] == 'Z' && h[fieldGameCode+3] == 'J'
}

// isMemoryPack knows a Satellaview download. Its header has a shorter title, a
// date in place of the cartridge type, and the map mode in place of the RAM size.
func (h *header) isMemoryPack() bool {
	const deleted = 0x00
	maker := h[fieldMaker]
	return h[fieldRAMSize]&0xEE == 0x20 && h[fieldCountry]&0x0F == 0 && !h.hasMapMode() &&
		(maker == makerExtended || maker == 0xFF || maker == deleted)
}
