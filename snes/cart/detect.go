package cart

import "bytes"

// A ROM file has no magic number. It is known by a header in one of the places
// that a board would show it, with a reset vector that leads to start-up code.

// copierHeaderSize is what backup units put before the ROM.
const copierHeaderSize = 512

// reading is one way to understand a file.
type reading struct {
	rom     []byte
	mapping Mapping
	header  *header
}

// The weights of the evidence. Random bytes reach convincingScore in about one
// file in 20,000.
const (
	scoreComplement = 3
	scoreMapMode    = 3
	scoreFields     = 2
	scoreTitle      = 1
	scoreFirstCode  = 2
	scoreNativeMode = 3
	scoreUsualStart = 2
	scoreRegisters  = 2

	convincingScore = 7
)

// Detect reports whether a file is meant for the SNES, playable or not.
func Detect(file []byte) bool {
	_, ok := bestReading(file)
	return ok || isSufamiTurbo(file)
}

func bestReading(file []byte) (best reading, ok bool) {
	// Trailing bytes can hide a copier's header or feign one, so the file's
	// size only breaks ties.
	starts := []int{0, copierHeaderSize}
	if len(file)%1024 == copierHeaderSize {
		starts = []int{copierHeaderSize, 0}
	}
	bestScore := convincingScore - 1
	for _, start := range starts {
		// A large HiROM game may keep a copy of its header in the first half.
		for _, mapping := range [...]Mapping{ExHiROM, LoROM, HiROM, ExLoROM} {
			at := start + mapping.Offset(headerAddress)
			if at+len(header{}) > len(file) {
				continue
			}
			candidate := reading{rom: file[start:], mapping: mapping, header: (*header)(file[at:])}
			if score := candidate.score(); score > bestScore {
				best, bestScore, ok = candidate, score, true
			}
		}
	}
	return best, ok
}

func (r reading) score() (score int) {
	h := r.header
	reset := h.word(fieldReset)
	if reset < 0x8000 || reset == 0xFFFF {
		return 0
	}
	_, readable := h.title()
	code := r.startUp(uint32(reset))
	for _, evidence := range [...]struct {
		found  bool
		weight int
	}{
		{h.complementAgrees(), scoreComplement},
		{h.declares(r.mapping), scoreMapMode},
		{h.fieldsInRange(), scoreFields},
		{readable, scoreTitle},
		{len(code) > 0 && bytes.IndexByte([]byte(firstOpcodes), code[0]) >= 0, scoreFirstCode},
		{bytes.Contains(code[:min(len(code), 24)], []byte{opCLC, opXCE}), scoreNativeMode},
		{bytes.HasPrefix(bytes.TrimPrefix(code, []byte{opSEI}), []byte{opCLC, opXCE}), scoreUsualStart},
		{silencesConsole(code), scoreRegisters},
	} {
		if evidence.found {
			score += evidence.weight
		}
	}
	return score
}

const (
	opCLC = 0x18
	opJMP = 0x4C
	opJML = 0x5C
	opSEI = 0x78
	opSTA = 0x8D
	opSTZ = 0x9C
	opXCE = 0xFB

	// firstOpcodes are those that programs begin with: SEI, CLC, CLD, SEC, STZ,
	// REP, SEP, LDA #, LDX #, JMP and JML.
	firstOpcodes = "\x78\x18\xD8\x38\x9C\xC2\xE2\xA9\xA2\x4C\x5C"
)

// startUp is the first bytes that run, through a jump to the real beginning.
func (r reading) startUp(address uint32) []byte {
	code := r.codeAt(address)
	jump := bytes.TrimPrefix(code, []byte{opSEI})
	if len(jump) < 4 || jump[0] != opJMP && jump[0] != opJML {
		return code
	}
	target := uint32(jump[1]) | uint32(jump[2])<<8
	if jump[0] == opJML {
		target |= uint32(jump[3]) << 16
	}
	return append(code[:4:4], r.codeAt(target)...)
}

func (r reading) codeAt(address uint32) []byte {
	code := r.rom[Fold(r.mapping.Offset(address), len(r.rom)):]
	return code[:min(len(code), 96)]
}

// silencesConsole looks for the stores to INIDISP and NMITIMEN that come early
// in nearly every program.
func silencesConsole(code []byte) bool {
	for _, store := range [...][]byte{{opSTA, 0x00, 0x21}, {opSTA, 0x00, 0x42}, {opSTZ, 0x00, 0x42}} {
		if bytes.Contains(code, store) {
			return true
		}
	}
	return false
}
