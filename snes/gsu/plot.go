package gsu

import "encoding/binary"

// The bits of PlotOptions, which CMODE sets.
const (
	plotOpaque     = 1 << iota // colour 0 is drawn too
	plotDither                 // odd pixels take the colour's high nibble
	plotHighNibble             // a new colour's high nibble replaces its low one
	plotFreezeHigh             // and the old high nibble stays
	plotObjects                // tiles are laid out as for sprites
)

// pixelRow gathers eight pixels side by side, since each bit plane of them is
// one byte of RAM.
type pixelRow struct {
	Pixels     [8]uint8
	Plotted    uint8 // the leftmost in bit 7
	RowX, RowY uint8
	_          [1]byte
}

func (g *GSU) setColour(value uint8) {
	if g.PlotOptions&plotHighNibble != 0 {
		value = value&0xF0 | value>>4
	}
	if g.PlotOptions&plotFreezeHigh != 0 {
		value = g.Colour&0xF0 | value&0x0F
	}
	g.Colour = value
}

func (g *GSU) planes() uint32 { return [...]uint32{2, 4, 4, 8}[g.SCMR&scmrDepth] }

// pen is what the plot options and the colour depth come to.
type pen struct {
	dither  uint8 // the shift that gives an odd pixel its colour
	visible uint8 // the bits that keep a colour from being transparent
	opaque  uint8 // not zero if no colour is transparent
}

func penFor(options uint8, planes uint32) pen {
	p := pen{visible: uint8(1<<planes - 1), opaque: options & plotOpaque}
	if options&plotDither != 0 && planes < 8 {
		p.dither = 4
	}
	if options&plotFreezeHigh != 0 {
		p.visible &= 0x0F
	}
	return p
}

func (g *GSU) colourAt(x, y uint8) (colour uint8, drawn bool) {
	colour = g.Colour >> ((x ^ y) << 2 & g.pen.dither & 4)
	return colour, colour&g.pen.visible|g.pen.opaque != 0
}

// plot draws a pixel that is not transparent.
func (g *GSU) plot(x, y, colour uint8) {
	if x&^7 != g.RowX || y != g.RowY {
		g.flushRow()
		g.RowX, g.RowY = x&^7, y
	}
	g.Pixels[x%8] = colour
	if g.Plotted |= 0x80 >> (x % 8); g.Plotted == 0xFF {
		g.flushRow()
	}
}

// fillRows runs a LOOP whose only instruction is a PLOT, as polygons are filled, eight
// turns at a time. It begins and ends as the LOOP jumps, at the first pixel of a row.
func (g *GSU) fillRows(plotClocks, loopClocks int64) {
	y := uint8(g.R[regPlotY])
	even, evenDrawn := g.colourAt(0, y)
	odd, oddDrawn := g.colourAt(1, y)
	for evenDrawn && oddDrawn && g.Plotted == 0 && g.R[regLoopCount] > 8 {
		lastPlot := g.Clock + 8*plotClocks + 7*loopClocks
		if max(lastPlot, g.RAMBusyUntil)+loopClocks > g.until {
			return
		}
		binary.LittleEndian.PutUint64(g.Pixels[:], (uint64(odd)<<8|uint64(even))*0x0001000100010001)
		g.RowX, g.RowY, g.Plotted, g.Clock = uint8(g.R[regPlotX]), y, 0xFF, lastPlot
		g.flushRow()
		g.Clock += loopClocks
		g.R[regPlotX] += 8
		g.R[regLoopCount] -= 8
		g.setFlags(g.R[regLoopCount])
	}
}

// rowAddress is the first plane of the eight pixels around one.
func (g *GSU) rowAddress(x, y uint8) uint32 {
	column, row := uint32(x/8), uint32(y/8)
	var tile uint32
	switch height := g.SCMR & (scmrHeight0 | scmrHeight1); {
	case height == scmrHeight0|scmrHeight1 || g.PlotOptions&plotObjects != 0:
		tile = row/16*0x200 + column/16*0x100 + row%16*16 + column%16
	case height == scmrHeight1:
		tile = column*24 + row
	case height == scmrHeight0:
		tile = column*20 + row
	default:
		tile = column*16 + row
	}
	return uint32(g.SCBR)<<10 + tile*8*g.planes() + uint32(y%8)*2
}

func (g *GSU) planeCell(row, plane uint32) *uint8 { return g.ramCell(row + plane/2*16 + plane%2) }

// flushRow writes the gathered pixels in the background. A row with gaps must be
// read first, which takes as long again.
func (g *GSU) flushRow() {
	if g.Plotted == 0 {
		return
	}
	// The product gathers bit 0 of each byte into the top one, the first highest.
	const eachLowBit, gather = 0x0101010101010101, 0x8040201008040201
	pixels, row, planes := binary.LittleEndian.Uint64(g.Pixels[:]), g.rowAddress(g.RowX, g.RowY), g.planes()
	for plane := range planes {
		cell := g.planeCell(row, plane)
		*cell = *cell&^g.Plotted | uint8(pixels>>plane&eachLowBit*gather>>56)&g.Plotted
	}
	if g.Plotted != 0xFF {
		planes *= 2
	}
	g.occupyRAM(int64(planes))
	g.Plotted = 0
}

func (g *GSU) readPixel() (colour uint16) {
	g.flushRow()
	x := uint8(g.R[regPlotX])
	row := g.rowAddress(x, uint8(g.R[regPlotY]))
	for plane := range g.planes() {
		colour |= uint16(*g.planeCell(row, plane)<<(x%8)>>7) << plane
	}
	g.occupyRAM(int64(g.planes()))
	g.Clock = g.RAMBusyUntil
	return colour
}
