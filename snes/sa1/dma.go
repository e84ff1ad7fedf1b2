package sa1

import "twoup/snes/w65816"

// The bits of DCNT.
const (
	dcntSource    = 3 << 0
	dcntToBWRAM   = 1 << 2
	dcntAutomatic = 1 << 4 // the console's reads drive the conversion
	dcntConvert   = 1 << 5
	dcntEnable    = 1 << 7

	sourceROM   = 0
	sourceBWRAM = 1
	sourceIRAM  = 2
)

const cdmaEnd = 1 << 7

// longestStall is the most that a DMA puts the CPU ahead of the console.
const longestStall = 1 << 20

// dma copies between the memories, or converts pixels into the PPU's tiles.
type dma struct {
	Source, Destination uint32
	Pixels              [16]uint8 // BRF: two rows
	Count               uint16
	Control, Format     uint8
	Row                 uint8 `max:"15"` // of the two tiles that Pixels go to
	Converting          bool
	_                   [2]byte
}

// depth is the number of bits in a pixel, and of bytes in a tile's row.
func (d *dma) depth() uint32 { return 8 >> min(d.Format&3, 2) }

// tilesAcross is the width of the bitmap that is being converted.
func (d *dma) tilesAcross() uint32 { return 1 << min(d.Format>>2&7, 5) }

func (c *chip) writeDMA(register uint16, value uint8) {
	switch d := &c.DMA; register {
	case regDCNT:
		if d.Control = value; value&dcntEnable == 0 {
			d.Row = 0
		}
	case regCDMA:
		d.Format = value
		d.Converting = d.Converting && value&cdmaEnd == 0
	case regSDA, regSDA + 1, regSDA + 2:
		setByte(&d.Source, register-regSDA, value)
	case regDDA, regDDA + 1, regDDA + 2:
		setByte(&d.Destination, register-regDDA, value)
		c.startDMA(register - regDDA)
	case regDTC, regDTC + 1:
		setByte(&d.Count, register-regDTC, value)
	default:
		if register&^0xF == regBRF {
			c.writePixel(register-regBRF, value)
		}
	}
}

// startDMA acts on the last byte that the destination needs: its second for
// I-RAM, and its third for BW-RAM.
func (c *chip) startDMA(index uint16) {
	switch d := &c.DMA; {
	case d.Control&dcntEnable == 0:
	case d.Control&dcntConvert == 0:
		if toBWRAM := d.Control&dcntToBWRAM != 0; index == 1 && !toBWRAM || index == 2 && toBWRAM {
			c.copyBlock(toBWRAM)
		}
	case d.Control&dcntAutomatic != 0 && index == 1:
		d.Converting = true
		c.ToConsole.Flags |= flagDMA
	}
}

// copyBlock moves everything at once, and keeps the CPU waiting for as long as
// that would take.
func (c *chip) copyBlock(toBWRAM bool) {
	d := &c.DMA
	source, clocks := d.Control&dcntSource, int64(d.Count)*bwRAMClocks
	if source == sourceROM && !toBWRAM {
		clocks = int64(d.Count) * cycleClocks
	}
	for ; d.Count > 0; d.Count-- {
		var value uint8
		switch source {
		case sourceROM:
			value = c.readMemory(d.Source)
		case sourceBWRAM:
			value = c.readBWRAM(d.Source, 0)
		case sourceIRAM:
			value = c.iRAM[d.Source%w65816.PageSize]
		}
		if !toBWRAM {
			c.iRAM[d.Destination%w65816.PageSize] = value
		} else {
			c.storeBWRAM(d.Destination, value)
		}
		d.Source, d.Destination = (d.Source+1)&0xFFFFFF, (d.Destination+1)&0xFFFFFF
	}
	if c.cpu.Clock+clocks < c.target+longestStall/2 {
		c.advance(clocks)
	}
	c.raise(flagDMA)
}

// tileBuffer is where one of the two converted tiles lies in I-RAM.
func (d *dma) tileBuffer(tile uint32) uint32 {
	size := 8 * d.depth()
	return d.Destination%w65816.PageSize&^(2*size-1) + tile%2*size
}

// storeRow spreads eight pixels over a tile's bit planes.
func (c *chip) storeRow(tile, y uint32, pixels []uint8) {
	row := c.DMA.tileBuffer(tile) + 2*y
	for plane := range c.DMA.depth() {
		var bits uint8
		for _, pixel := range pixels {
			bits = bits<<1 | pixel>>plane&1
		}
		c.iRAM[row+plane/2*16+plane%2] = bits
	}
}

// writePixel converts a row when the program has supplied its last pixel.
func (c *chip) writePixel(index uint16, value uint8) {
	d := &c.DMA
	d.Pixels[index] = value
	if index%8 == 7 && d.Control&(dcntEnable|dcntConvert|dcntAutomatic) == dcntEnable|dcntConvert {
		c.storeRow(uint32(d.Row/8), uint32(d.Row%8), d.Pixels[index-7:index+1])
		d.Row = (d.Row + 1) % 16
	}
}

// readConverted lets the console read a packed bitmap in BW-RAM as tiles.
func (c *chip) readConverted(offset uint32) uint8 {
	d := &c.DMA
	depth, across := d.depth(), d.tilesAcross()
	position := (offset - d.Source) % bwRAMAddresses
	tile, index := position/(8*depth), position%(8*depth)
	for y := uint32(0); y < 8 && index == 0; y++ {
		row := d.Source + ((tile/across*8+y)*across+tile%across)*depth
		var pixels [8]uint8
		for x := range uint32(len(pixels)) {
			pixels[x] = c.readBWRAM(row+x*depth/8, 0) >> (x * depth % 8)
		}
		c.storeRow(tile, y, pixels[:])
	}
	return c.iRAM[d.tileBuffer(tile)+index]
}
