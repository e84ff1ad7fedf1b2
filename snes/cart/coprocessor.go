package cart

import "bytes"

// Coprocessor names a chip that a game cannot run without.
type Coprocessor uint8

// The chips that licensed games used. Their values are stored in states and in
// the game database, so they never change.
const (
	NoCoprocessor Coprocessor = iota
	DSP1
	DSP2
	DSP3
	DSP4
	SuperFX
	OBC1
	SA1
	SDD1
	SRTC
	SuperGameBoy
	Satellaview
	SPC7110
	ST010
	ST011
	ST018
	Cx4
	SufamiTurbo
)

var coprocessorNames = [...]string{
	DSP1: "DSP-1", DSP2: "DSP-2", DSP3: "DSP-3", DSP4: "DSP-4", SuperFX: "Super FX",
	OBC1: "OBC1", SA1: "SA-1", SDD1: "S-DD1", SRTC: "S-RTC", SuperGameBoy: "Super Game Boy",
	Satellaview: "Satellaview", SPC7110: "SPC7110", ST010: "ST010", ST011: "ST011", ST018: "ST018",
	Cx4: "Cx4", SufamiTurbo: "Sufami Turbo",
}

func (c Coprocessor) String() string { return coprocessorNames[c] }

// coprocessor believes only the chipset codes that real boards have, since
// homebrew may hold anything there.
func (h *header) coprocessor() Coprocessor {
	if !h.hasMapMode() {
		return NoCoprocessor
	}
	switch h[fieldChipset] {
	case 0x03, 0x04, 0x05:
		return h.dsp()
	case 0x13, 0x14, 0x15, 0x1A:
		return SuperFX
	case 0x25:
		return OBC1
	case 0x32, 0x33, 0x34, 0x35, 0x36:
		return SA1
	case 0x43, 0x45:
		return SDD1
	case 0x55:
		return SRTC
	case 0xE3:
		return SuperGameBoy
	case 0xE5:
		return Satellaview
	case 0xF3:
		return Cx4
	case 0xF5, 0xF9:
		if h[fieldChipSubtype] == 0x02 {
			return ST018
		}
		return SPC7110
	case 0xF6:
		if h.titled("2DAN MORITA SHOUGI") {
			return ST011
		}
		return ST010
	}
	return NoCoprocessor
}

// dsp tells apart chips that share a code and differ only in their program.
// Each but the first served one game.
func (h *header) dsp() Coprocessor {
	switch {
	case h.titled("DUNGEON MASTER"):
		return DSP2
	case h.titled("SD\xB6\xDE\xDD\xC0\xDE\xD1GX"):
		return DSP3
	case h.titled("TOP GEAR 3000"), h.titled("PLANETS CHAMP TG3000"):
		return DSP4
	}
	return DSP1
}

func (h *header) titled(title string) bool { return bytes.HasPrefix(h.rawTitle(), []byte(title)) }
