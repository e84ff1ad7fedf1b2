package nesppu

import "twoup/emu"

const (
	oam2Size = spritesPerLine * spriteSize
	oamRow   = 8 // bytes that share a word line

	dotLastClear = 64 // 1-64 fill secondary OAM with $FF
	// dotFirstOverflow is the earliest that a ninth sprite can be found.
	dotFirstOverflow = dotLastClear + 2*oam2Size + 2
)

// oamBits are the bits of a sprite that have memory cells.
var oamBits = [spriteSize]uint8{0xFF, 0xFF, 0xE3, 0xFF}

// evaluation is the search of OAM for the next line's sprites. Nothing else in
// a line depends on it before dot 257, so it runs only when it is looked at.
type evaluation struct {
	OAM2        [oam2Size]uint8
	OAM2Address uint8 `max:"31"`
	OAMBuffer   uint8 // the last byte that either OAM gave, which $2004 shows
	Copying     uint8 `max:"3"` // bytes left of a sprite that is in range
	OAM2Full    bool
	OAMDone     bool
	ZeroFound   bool // the first sprite searched was in range
	// CorruptRow is where secondary OAM's address stood when rendering stopped.
	CorruptRow uint8 `max:"31"`
	_          [1]byte
}

func (p *PPU) catchUpEvaluation() { p.evaluateTo(p.Dot) }

// evaluateTo steps the evaluation through the dots of this line below end.
func (p *PPU) evaluateTo(end uint16) {
	if p.Line < Height && p.rendering() {
		for dot := max(p.evaluated, 1); dot < min(end, dotSpriteFetch); dot++ {
			p.stepEvaluation(dot)
		}
	}
	p.evaluated = max(p.evaluated, end)
}

func (p *PPU) stepEvaluation(dot uint16) {
	switch {
	case dot <= dotLastClear:
		p.OAMBuffer, p.Copying, p.OAM2Full, p.OAMDone = 0xFF, 0, false, false
		p.OAM2Address = uint8(dot/2) % oam2Size
		if dot&1 == 0 {
			p.OAM2[dot/2-1] = 0xFF
		}
	case dot&1 != 0:
		p.OAMBuffer = p.OAM[p.OAMAddress]
	default:
		value := p.OAMBuffer
		if dot == dotLastClear+2 {
			p.ZeroFound = p.inRange(value)
		}
		if p.OAM2Full || p.OAMDone {
			p.OAMBuffer = p.OAM2[p.OAM2Address] // the write becomes a read
		} else {
			p.OAM2[p.OAM2Address] = value
		}
		p.moveOAMAddress(p.evaluateByte(value))
	}
}

// evaluateByte compares or copies a byte of OAM, and returns the address to read next, which
// passes $FF when the search is over.
func (p *PPU) evaluateByte(value uint8) int {
	addr := int(p.OAMAddress)
	switch {
	case p.OAMDone:
		return addr&^3 + spriteSize
	case p.Copying > 0:
		p.Copying--
	case p.inRange(value):
		p.Copying = spriteSize - 1
	case p.OAM2Full:
		return nextOverflowProbe(addr)
	default:
		return addr&^3 + spriteSize
	}

	last := p.Copying == 0
	if p.OAM2Full {
		p.Status |= statusOverflow
		p.OAMDone = last
	} else {
		p.OAM2Address = (p.OAM2Address + 1) % oam2Size
		p.OAM2Full = p.OAM2Address == 0
	}
	// X is compared with the line too, and a miss realigns the address.
	if last && (p.OAMDone || !p.inRange(value)) {
		return (addr + 1) &^ 3
	}
	return addr + 1
}

func (p *PPU) moveOAMAddress(addr int) {
	p.OAMAddress = uint8(addr)
	p.OAMDone = p.OAMDone || addr > 0xFF
}

// nextOverflowProbe is the hardware's bug: looking for a ninth sprite, it steps
// the byte along with the sprite, and so takes tiles and Xs for Ys.
func nextOverflowProbe(addr int) int { return addr&^3 + spriteSize | (addr+1)&3 }

// evaluationUntouched reports whether this line's search is still to be done,
// all of it and from sprite 0, so that the index knows its outcome.
func (p *PPU) evaluationUntouched() bool { return p.evaluated <= 1 && p.OAMAddress == 0 }

// catchUpOverflow makes the overflow flag current.
func (p *PPU) catchUpOverflow() {
	if p.Line >= Height || !p.rendering() || p.Status&statusOverflow != 0 {
		return
	}
	if p.stepped || !p.evaluationUntouched() || p.Dot > dotFirstOverflow && p.index.overflows(p.Line) {
		p.catchUpEvaluation()
	}
}

// finishEvaluation leaves secondary OAM and the flags as dot 256 does.
func (p *PPU) finishEvaluation() {
	if p.stepped || p.Line >= Height || !p.evaluationUntouched() {
		p.evaluateTo(dotSpriteFetch)
		return
	}
	p.evaluated = dotSpriteFetch
	if p.index.overflows(p.Line) {
		p.Status |= statusOverflow
	}
	found := p.index.spritesOn(p.Line)
	p.ZeroFound = found&1 != 0
	p.OAM2 = emptyOAM2
	slot := 0
	for rest := found; rest != 0 && slot < oam2Size; rest &= rest - 1 {
		*(*[spriteSize]uint8)(p.OAM2[slot:]) = *p.firstSprite(rest)
		slot += spriteSize
	}
	// Every Y is copied before it is compared, so the last sprite's stays behind.
	if slot < oam2Size && found>>63 == 0 {
		p.OAM2[slot] = p.OAM[len(p.OAM)-spriteSize]
	}
}

var emptyOAM2 = func() (oam2 [oam2Size]uint8) {
	for i := range oam2 {
		oam2[i] = 0xFF
	}
	return oam2
}()

func (p *PPU) readOAM() uint8 {
	if p.Fetching() {
		p.catchUpEvaluation()
		return p.OAMBuffer
	}
	return p.OAM[p.OAMAddress]
}

func (p *PPU) writeOAM(value uint8) {
	if p.Fetching() { // nothing is stored, and the address skips to the next sprite
		p.catchUpEvaluation()
		p.OAMAddress = p.OAMAddress&^3 + spriteSize
		return
	}
	p.storeOAM([]uint8{value})
}

func (p *PPU) storeOAM(values []uint8) {
	addr := p.OAMAddress
	for _, value := range values {
		p.OAM[addr] = value & oamBits[addr%spriteSize]
		addr++
	}
	p.OAMAddress = addr
	p.index.stale = true
}

// FillOAM is a run of $2004 writes that begins after a CPU cycle and ends well
// before Deadline. It declines if rendering could interfere.
func (p *PPU) FillOAM(values []uint8, cycle int64) bool {
	if p.RunTo(cycle); p.Fetching() || p.accessPending() {
		return false
	}
	p.storeOAM(values)
	p.driveLatch(values[len(values)-1])
	p.steadyUntil = 0
	return true
}

// corruptOAM is the first dot of rendering after it was cut off in mid-line:
// the row that was selected then is still open, and takes row 0's contents.
func (p *PPU) corruptOAM() {
	copy(p.OAM[int(p.CorruptRow)*oamRow:], p.OAM[:oamRow])
	p.OAM2[p.CorruptRow] = p.OAM2[0]
	p.CorruptRow = 0
	p.index.stale = true
}

// overwriteFirstRow is a frame's first dot of rendering on the NTSC chip: row 0
// takes the contents of the row that the CPU left addressed. Huge Insect shows
// no insects without it.
func (p *PPU) overwriteFirstRow() {
	if row := int(p.OAMAddress) / oamRow; row != 0 && p.region == emu.NTSC {
		copy(p.OAM[:oamRow], p.OAM[row*oamRow:])
		p.index.stale = true
	}
}
