package snesppu

import "twoup/ppu/snesppu/raster"

// mode7Start is the registers from which a line's first point on the playfield is
// worked out. The chip multiplies them once, just before dot 0, so a later write
// waits for the next line. Only the steps along the line, A and C, are read
// afresh for each dot. NHL '94 changes the scroll in mid-line.
type mode7Start struct {
	words            [6]uint16 // A, B, C, D and the centre
	scrollX, scrollY uint16
	mirrorY          bool
}

func (s *mode7Start) load(r *registers) {
	s.words, s.scrollX, s.scrollY, s.mirrorY = r.M7, r.M7HOFS, r.M7VOFS, r.M7SEL&m7selMirrorY != 0
}

// holdMode7Start precedes a write, h clocks into the line, to a register of mode7Start.
func (p *PPU) holdMode7Start(h int) {
	if dots := dotsComposed(h); dots > 0 && dots < screenWidth && !p.mode7Held {
		p.heldMode7.load(&p.Registers)
		p.mode7Held = true
	}
}

// matrix is Mode 7's A, B, C and D, with eight bits after the point.
func matrix(words *[6]uint16) (a, b, c, d int32) {
	return int32(int16(words[0])), int32(int16(words[1])), int32(int16(words[2])), int32(int16(words[3]))
}

// pivot gives the point of the playfield that the matrix turns about, and the
// screen's corner as seen from it. The corner keeps only ten bits and a sign.
func (s *mode7Start) pivot() (centerX, centerY, cornerX, cornerY int32) {
	signed := func(word uint16) int32 { return int32(int16(word<<3) >> 3) }
	clipped := func(n int32) int32 { return n>>31<<10 | n&0x3FF }
	centerX, centerY = signed(s.words[4]), signed(s.words[5])
	return centerX, centerY, clipped(signed(s.scrollX) - centerX), clipped(signed(s.scrollY) - centerY)
}

// playfieldPoint is where a dot of the screen falls on the playfield, with eight bits
// after the point. The multiplier drops six bits from all products but those
// with x.
func (r *registers) playfieldPoint(x int, at *position) (fieldX, fieldY int32) {
	y := at.line
	if r.mosaic(bg1) { // BG2 also follows BG1's bit here, though not across the line
		y = at.mosaicLine
	}
	if r.M7SEL&m7selMirrorX != 0 {
		x = 255 - x
	}
	if at.mode7.mirrorY {
		y = 255 - y
	}
	a, b, c, d := matrix(&at.mode7.words)
	stepX, _, stepY, _ := matrix(&r.M7)
	centerX, centerY, cornerX, cornerY := at.mode7.pivot()
	return a*cornerX&^63 + b*cornerY&^63 + b*int32(y)&^63 + stepX*int32(x) + centerX<<8,
		c*cornerX&^63 + d*cornerY&^63 + d*int32(y)&^63 + stepY*int32(x) + centerY<<8
}

// styleWalk sets all of a layer's raster.Walk but its start and step. With EXTBG, BG2 is
// the same pixels as BG1, with the top bit as a priority.
func (r *registers) styleWalk(walk *raster.Walk, bg layer) {
	walk.IndexBits, walk.Outside = 0xFF>>bg, raster.OutsideRepeats
	walk.Depths = r.depths(bg)
	switch r.M7SEL & (m7selBounded | m7selOuterTile) {
	case m7selBounded:
		walk.Outside = raster.OutsideTransparent
	case m7selBounded | m7selOuterTile:
		walk.Outside = raster.OutsideTile0
	}
}

func (r *renderer) drawMode7(bg layer, from int) {
	regs := r.registers
	walk := raster.Walk{Fraction: 8}
	regs.styleWalk(&walk, bg)
	walk.X, walk.Y = regs.playfieldPoint(from-r.place(0), &r.position)
	walk.StepX, _, walk.StepY, _ = matrix(&regs.M7)
	if regs.M7SEL&m7selMirrorX != 0 {
		walk.StepX, walk.StepY = -walk.StepX, -walk.StepY
	}
	raster.Sample(&r.layer, from, r.to, r.memory, &walk)
}
