package snesppu

import "errors"

const (
	lineClocks = 1364
	ntscLines  = 262
	palLines   = 312

	// Dot 0 is composed this many clocks into its line, eight dots before it
	// leaves the chip.
	firstDotClock = 56
)

// beam is the vertical half of the picture's timing.
type beam struct {
	Line uint16 `max:"312"`
	// Odd flips with every field, interlaced or not.
	Odd bool
	// Interlaced is SETINI's bit as it was when the field began.
	Interlaced bool
	VBlank     bool

	// A mosaic block is finished at the height that it began with.
	MosaicRow    uint8 `max:"15"`
	MosaicHeight uint8 `max:"16"`

	RangeOver, TimeOver bool
	_                   uint8
}

// Line describes one line of a field.
type Line struct {
	Number int
	// Clocks is its length in master clocks.
	Clocks int
	// VBlank rises once in each field, and stays until the field ends.
	VBlank bool
	// AlikeAfter is how many more lines are sure to have the same VBlank.
	AlikeAfter int
}

// position is all that drawing needs to know of the beam.
type position struct {
	line int
	// mosaicLine is the first line of this row of mosaic blocks.
	mosaicLine int
	field      int
	mode7      mode7Start // only in Mode 7
}

// locateBeam sets a position field by field, since the host stalls on copying a
// struct that it has just built. The same goes for other settings of a line.
func (p *PPU) locateBeam(at *position) {
	b := &p.Beam
	at.line, at.mosaicLine, at.field = int(b.Line), int(b.Line)-int(b.MosaicRow), int(bit(b.Odd))
	if p.mode7Held {
		at.mode7 = p.heldMode7
	} else if p.Registers.mode() == 7 {
		at.mode7.load(&p.Registers)
	}
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// dotsComposed counts the dots that a write h clocks into the line is too late for.
func dotsComposed(h int) int { return (h - firstDotClock + 1) >> 2 }

func (p *PPU) lastLine() int {
	lines := ntscLines
	if p.pal {
		lines = palLines
	}
	if p.Beam.Interlaced && !p.Beam.Odd {
		return lines
	}
	return lines - 1
}

// Line is the current line.
func (p *PPU) Line() Line {
	b := &p.Beam
	line := Line{Number: int(b.Line), Clocks: lineClocks, VBlank: b.VBlank}
	if !b.VBlank {
		line.AlikeAfter = max(screenHeight-line.Number, 0)
		return line
	}
	line.AlikeAfter = p.lastLine() - line.Number
	// One line in two fields is a dot short or long, to keep in step with the
	// colour carrier.
	switch {
	case b.Odd && !p.pal && !b.Interlaced && line.Number == 240:
		line.Clocks -= 4
	case b.Odd && p.pal && b.Interlaced && line.AlikeAfter == 0:
		line.Clocks += 4
	}
	return line
}

// NextLine finishes the current line and begins the next.
func (p *PPU) NextLine() Line {
	b := &p.Beam
	if !b.VBlank {
		p.drawTo(lineClocks)
	}
	p.mode7Held = false
	switch {
	case b.VBlank && int(b.Line) >= p.lastLine():
		p.beginField()
	case b.VBlank:
		b.Line++
	case int(b.Line)+1 >= p.Registers.vblankLine():
		p.beginVBlank()
	default:
		p.beginPictureLine()
	}
	return p.Line()
}

func (p *PPU) beginField() {
	b := &p.Beam
	b.Line, b.VBlank, b.Odd = 0, false, !b.Odd
	b.Interlaced = p.Registers.SETINI&setiniInterlace != 0
	if !p.Registers.forcedBlank() {
		b.RangeOver, b.TimeOver = false, false
	}
}

// beginPictureLine leaves line 0, which is never shown, or a line of the picture.
func (p *PPU) beginPictureLine() {
	b := &p.Beam
	p.evaluateSprites()
	b.Line++
	if b.MosaicRow++; b.Line == 1 || b.MosaicRow >= b.MosaicHeight {
		b.MosaicRow, b.MosaicHeight = 0, 1
		if p.Registers.MOSAIC&15 != 0 {
			b.MosaicHeight = uint8(p.Registers.mosaicSize())
		}
	}
	if p.shown {
		p.drawn = 0
		if b.Line == 1 {
			p.frame.begin()
		}
	}
}

func (p *PPU) beginVBlank() {
	b := &p.Beam
	p.evaluateSprites()
	if p.shown {
		p.finishPicture()
	}
	b.Line++
	b.VBlank = true
	if !p.Registers.forcedBlank() {
		p.reloadOAMAddress()
	}
}

// latchCounters notes where the beam is. Dots 323 and 327 last six clocks
// instead of four, except in the short line.
func (p *PPU) latchCounters(h int) {
	clocks := p.Line().Clocks
	h = min(max(h, 0), clocks-1)
	if clocks >= lineClocks {
		h -= 2 * int(bit(h > 323*4)+bit(h > 327*4+2))
	}
	p.Ports.Counters = [2]uint16{uint16(h / 4), p.Beam.Line}
	p.Ports.Latched = true
}

// SetLatchPin drives the pin whose fall latches the counters.
func (p *PPU) SetLatchPin(high bool, h int) {
	if p.Ports.LatchPin && !high {
		p.latchCounters(h)
	}
	p.Ports.LatchPin = high
}

func (p *PPU) checkBeam() error {
	line := int(p.Beam.Line)
	if line > p.lastLine() || p.Beam.VBlank && line <= screenHeight || !p.Beam.VBlank && line > overscanHeight {
		return errors.New("the PPU's beam is outside its field")
	}
	return nil
}
