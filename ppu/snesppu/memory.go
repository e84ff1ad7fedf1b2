package snesppu

import "encoding/binary"

const (
	vmainStepAfterHigh = 1 << 7

	// The palette is busy between these clocks of a line of the picture.
	paletteBusyFrom, paletteBusyTo = 88, 1096

	// Writes lose and regain VRAM this long after the picture's lines begin
	// and end, and reads this long before.
	vramWriteLag, vramReadLead = 6, 2
)

// busyOn says whether the chips need their memories during a line. It follows
// the overscan bit at once, even where vertical blank has begun.
func (p *PPU) busyOn(line int) bool {
	return !p.Registers.forcedBlank() && line < p.Registers.vblankLine()
}

// vramWord is the word that the address selects. VMAIN can rotate its low 8, 9
// or 10 bits by three, which lays rows of a bitmap across tiles.
func (io *ports) vramWord() uint16 {
	address := io.VRAMAddress
	if rotation := io.VMAIN >> 2 & 3; rotation != 0 {
		width := 7 + rotation
		mask := uint16(1)<<width - 1
		address = address&^mask | address<<3&mask | address&mask>>(width-3)
	}
	return address & 0x7FFF
}

func (io *ports) stepsAfter(high bool) bool { return high == (io.VMAIN&vmainStepAfterHigh != 0) }

func (io *ports) stepVRAM() { io.VRAMAddress += [4]uint16{1, 32, 128, 128}[io.VMAIN&3] }

// writeVRAM moves the address even when the write is lost.
func (p *PPU) writeVRAM(high bool, value uint8, h int) {
	io, line := &p.Ports, int(p.Beam.Line)
	if h < vramWriteLag {
		line--
	}
	if line < 0 || !p.busyOn(line) {
		if address := io.vramWord(); high {
			p.setVRAMWord(address, p.VRAM.Words[address]&0xFF|uint16(value)<<8)
		} else {
			p.setVRAMWord(address, p.VRAM.Words[address]&0xFF00|uint16(value))
		}
	}
	if io.stepsAfter(high) {
		io.stepVRAM()
	}
}

func (p *PPU) setVRAMWord(address, word uint16) {
	p.changedVRAM |= regions(bit(p.VRAM.Words[address&0x7FFF] != word)) * regionOf(address)
	p.VRAM.Words[address&0x7FFF] = word
}

// WriteVRAM does at once what writing the bytes to VMDATAL and VMDATAH in turn
// would. Unless that is sure to work for the rest of the line, it does nothing
// and returns false.
func (p *PPU) WriteVRAM(words []byte) bool {
	io := p.Ports
	if p.busyOn(int(p.Beam.Line)-1) || !io.stepsAfter(true) {
		return false
	}
	if first, count := int(io.VRAMAddress&0x7FFF), len(words)/2; io.VMAIN&0xF == 0 && regionOf(first) == regionOf(first+count-1) {
		var changes uint16
		for i, old := range p.VRAM.Words[first:][:count] {
			word := binary.LittleEndian.Uint16(words[2*i:])
			p.VRAM.Words[first+i], changes = word, changes|(word^old)
		}
		if p.Ports.VRAMAddress += uint16(count); changes != 0 {
			p.changedVRAM |= regionOf(first)
		}
		return true
	}
	for ; len(words) >= 2; words = words[2:] {
		p.setVRAMWord(io.vramWord(), binary.LittleEndian.Uint16(words))
		io.stepVRAM()
	}
	p.Ports.VRAMAddress = io.VRAMAddress
	return true
}

func (p *PPU) prefetchVRAM(h int) {
	line := int(p.Beam.Line)
	if h >= lineClocks-vramReadLead {
		line = (line + 1) % (p.lastLine() + 1)
	}
	p.Ports.VRAMPrefetch = 0
	if !p.busyOn(line) {
		p.Ports.VRAMPrefetch = p.VRAM.Words[p.Ports.vramWord()]
	}
}

// readVRAM fetches before it steps, so the first word after a new address comes twice.
func (p *PPU) readVRAM(high bool, h int) uint8 {
	value := uint8(p.Ports.VRAMPrefetch >> (8 * bit(high)))
	if p.Ports.stepsAfter(high) {
		p.prefetchVRAM(h)
		p.Ports.stepVRAM()
	}
	return value
}

func (p *PPU) reloadOAMAddress() { p.Ports.OAMAddress = p.Ports.OAMReload << 1 }

// nextOAMByte steps the address, and gives the byte that the access reaches.
// During the picture that is whichever one the sprite scan left selected.
// Uniracers moves its second player's sprites that way.
func (p *PPU) nextOAMByte(h int) uint16 {
	address := p.Ports.OAMAddress
	if p.busyOn(int(p.Beam.Line)) {
		address = oamHighTable + uint16(p.lastSpriteFound(h))/4
	} else if address >= oamHighTable {
		address = oamHighTable + address&31
	}
	p.Ports.OAMAddress = (p.Ports.OAMAddress + 1) & 0x3FF
	return address
}

// writeOAM stores whole words in the low table, and bytes in the high one.
func (p *PPU) writeOAM(value uint8, h int) {
	if p.Ports.OAMAddress&1 == 0 {
		p.Ports.OAMLow = value
	}
	switch address := p.nextOAMByte(h); {
	case address >= oamHighTable:
		p.OAM[address] = value
	case address&1 != 0:
		p.OAM[address-1], p.OAM[address] = p.Ports.OAMLow, value
	}
	p.index.stale = true
}

// WriteOAM is WriteVRAM for OAMDATA, and takes only whole words.
func (p *PPU) WriteOAM(words []byte) bool {
	io := &p.Ports
	if p.busyOn(int(p.Beam.Line)) || io.OAMAddress%2 != 0 || int(io.OAMAddress)+len(words) > len(p.OAM) {
		return false
	}
	copy(p.OAM[io.OAMAddress:], words)
	io.OAMAddress += uint16(len(words))
	io.OAMLow = words[len(words)-2]
	p.index.stale = true
	return true
}

func (p *PPU) readOAM(h int) uint8 { return p.OAM[p.nextOAMByte(h)] }

// selectedColor is the palette entry that an access reaches. While a dot is
// being drawn, that is the dot's own.
func (p *PPU) selectedColor(h int) uint8 {
	if line := int(p.Beam.Line); line > 0 && h >= paletteBusyFrom && h < paletteBusyTo && p.busyOn(line) {
		return p.colorInUse(min(dotsComposed(h), screenWidth) - 1)
	}
	return p.Ports.CGRAMAddress
}

func (p *PPU) writeCGRAM(value uint8, h int) {
	io := &p.Ports
	if io.CGRAMHigh = !io.CGRAMHigh; io.CGRAMHigh {
		io.CGRAMLow = value
		return
	}
	p.drawTo(h)
	p.setColor(p.selectedColor(h), uint16(value&0x7F)<<8|uint16(io.CGRAMLow))
	io.CGRAMAddress++
}

// WriteCGRAM is WriteVRAM for CGDATA, and takes only whole words.
func (p *PPU) WriteCGRAM(words []byte, h int) bool {
	io := &p.Ports
	if io.CGRAMHigh || h < paletteBusyTo && (p.drawn < screenWidth || p.busyOn(int(p.Beam.Line))) {
		return false
	}
	p.drawTo(h)
	io.CGRAMLow = words[len(words)-2]
	for ; len(words) >= 2; words = words[2:] {
		p.setColor(io.CGRAMAddress, binary.LittleEndian.Uint16(words)&0x7FFF)
		io.CGRAMAddress++
	}
	return true
}

func (p *PPU) setColor(index uint8, color uint16) {
	p.paletteVersion += uint64(bit(color != p.CGRAM[index]))
	p.CGRAM[index], p.renderer.palette[index], p.renderer.litBrightness = color, unpack(color), 0
}

func (p *PPU) readCGRAM(h int) uint8 {
	io := &p.Ports
	color := p.CGRAM[p.selectedColor(h)]
	if io.CGRAMHigh = !io.CGRAMHigh; io.CGRAMHigh {
		return uint8(color)
	}
	io.CGRAMAddress++
	return io.Bus2&0x80 | uint8(color>>8)
}
