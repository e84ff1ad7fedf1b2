package snesppu

const (
	ppu1Version = 1
	ppu2Version = 3

	// ppu1Echoes has a bit for each write-only register that reads as PPU1's bus.
	ppu1Echoes = 0x0770_0770_0770
)

// ports are the addresses and latches between the CPU and the chips.
type ports struct {
	VRAMAddress  uint16
	VRAMPrefetch uint16
	// OAMReload is the word address as it was written, and OAMAddress the byte
	// that comes next.
	OAMReload  uint16 `max:"511"`
	OAMAddress uint16 `max:"1023"`
	// Counters are the latched dot and line.
	Counters    [2]uint16
	CounterHigh [2]bool
	Latched     bool
	LatchPin    bool

	VMAIN        uint8
	OAMRotation  bool
	CGRAMAddress uint8
	CGRAMHigh    bool

	// These hold a byte until the rest of its word is written.
	OAMLow, CGRAMLow, ScrollLow, M7Low uint8
	// Each chip's data bus keeps what was last read from it.
	Bus1, Bus2 uint8
}

// Write sets register $21xx, h clocks into the line.
func (p *PPU) Write(reg, value uint8, h int) {
	r, io := &p.Registers, &p.Ports
	switch reg {
	case regVMDATAL, regVMDATAH:
		p.writeVRAM(reg == regVMDATAH, value, h)
	case regOAMDATA:
		p.writeOAM(value, h)
	case regCGDATA:
		p.writeCGRAM(value, h)
	case regINIDISP:
		p.writeINIDISP(value, h)
	case regOBSEL:
		p.index.stale = p.index.stale || value != r.OBSEL
		r.OBSEL = value
	case regOAMADDL:
		io.OAMReload = io.OAMReload&0x100 | uint16(value)
		p.reloadOAMAddress()
	case regOAMADDH:
		io.OAMReload = io.OAMReload&0xFF | uint16(value&1)<<8
		io.OAMRotation = value&0x80 != 0
		p.reloadOAMAddress()
	case regBG1HOFS, regBG1VOFS, regBG1HOFS + 2, regBG1VOFS + 2, regBG1HOFS + 4, regBG1VOFS + 4, regBG1HOFS + 6, regBG1VOFS + 6:
		p.drawTo(h)
		p.holdMode7Start(h)
		p.writeScroll(reg, value)
	case regVMAIN:
		io.VMAIN = value
	case regVMADDL:
		io.VRAMAddress = io.VRAMAddress&0xFF00 | uint16(value)
		p.prefetchVRAM(h)
	case regVMADDH:
		io.VRAMAddress = io.VRAMAddress&0xFF | uint16(value)<<8
		p.prefetchVRAM(h)
	case regM7A, regM7A + 1, regM7A + 2, regM7A + 3, regM7A + 4, regM7A + 5:
		// In other modes games use A and B as a multiplier, all through the picture.
		if r.mode() == 7 {
			p.drawTo(h)
		}
		p.holdMode7Start(h)
		r.M7[reg-regM7A] = io.m7Word(value)
	case regCGADD:
		io.CGRAMAddress, io.CGRAMHigh = value, false
	case regCOLDATA:
		p.drawTo(h)
		channels := uint16(value>>5&1 | value>>6&1<<5)
		channels |= uint16(value>>7) << 10
		r.FixedColor = r.FixedColor&^(channels*31) | channels*uint16(value&31)
	default:
		if target := r.plain(reg); target != nil && *target != value {
			p.drawTo(h)
			p.holdMode7Start(h)
			*target = value
			p.index.stale = p.index.stale || reg == regSETINI
		}
	}
}

// WriteTwice does at once what two writes to a scroll or Mode 7 register would, the
// first h clocks into the line. It does nothing and returns false for any other
// register, or before the line's last dot.
func (p *PPU) WriteTwice(reg, low, high uint8, h int) bool {
	switch {
	case dotsComposed(h) < screenWidth:
		return false
	case reg >= regBG1HOFS && reg < regVMAIN:
		p.drawTo(h)
		p.writeScroll(reg, low)
		p.writeScroll(reg, high)
	case reg >= regM7A && reg < regCGADD:
		p.drawTo(h)
		p.Registers.M7[reg-regM7A], p.Ports.M7Low = uint16(high)<<8|uint16(low), high
	default:
		return false
	}
	return true
}

// plain finds a register that only holds what is written to it, or nil.
func (r *registers) plain(reg uint8) *uint8 {
	switch reg {
	case regBGMODE:
		return &r.BGMODE
	case regMOSAIC:
		return &r.MOSAIC
	case regBG1SC, regBG1SC + 1, regBG1SC + 2, regBG1SC + 3:
		return &r.BGSC[reg-regBG1SC]
	case regBG12NBA, regBG12NBA + 1:
		return &r.BGNBA[reg-regBG12NBA]
	case regM7SEL:
		return &r.M7SEL
	case regW12SEL, regW12SEL + 1, regW12SEL + 2:
		return &r.WSEL[reg-regW12SEL]
	case regWH0, regWH0 + 1, regWH0 + 2, regWH0 + 3:
		return &r.WH[reg-regWH0]
	case regWBGLOG, regWBGLOG + 1:
		return &r.WLOG[reg-regWBGLOG]
	case regTM:
		return &r.TM
	case regTS:
		return &r.TS
	case regTMW:
		return &r.TMW
	case regTSW:
		return &r.TSW
	case regCGWSEL:
		return &r.CGWSEL
	case regCGADSUB:
		return &r.CGADSUB
	case regSETINI:
		return &r.SETINI
	}
	return nil
}

func (p *PPU) writeINIDISP(value uint8, h int) {
	r := &p.Registers
	if r.forcedBlank() && int(p.Beam.Line) == r.vblankLine() {
		p.reloadOAMAddress()
	}
	if value == r.INIDISP {
		return
	}
	p.drawTo(h)
	wasBlank := r.forcedBlank()
	if r.INIDISP = value; r.forcedBlank() != wasBlank {
		p.releaseVRAM() // within the picture, only forced blank lets it change
	}
}

// writeScroll takes a scroll's high byte from this write, and its low byte from
// the last one to any scroll register. The lowest three bits of a horizontal
// scroll come from the last write to that same register instead.
func (p *PPU) writeScroll(reg, value uint8) {
	r, io := &p.Registers, &p.Ports
	bg, vertical := (reg-regBG1HOFS)>>1&3, (reg-regBG1HOFS)&1 != 0
	word := uint16(value)<<8 | uint16(io.ScrollLow)
	if vertical {
		r.VOFS[bg] = word
	} else {
		r.HOFS[bg] = word&^7 | r.HOFS[bg]>>8&7
	}
	io.ScrollLow = value
	switch reg {
	case regBG1HOFS:
		r.M7HOFS = io.m7Word(value)
	case regBG1VOFS:
		r.M7VOFS = io.m7Word(value)
	}
}

func (io *ports) m7Word(high uint8) uint16 {
	word := uint16(high)<<8 | uint16(io.M7Low)
	io.M7Low = high
	return word
}

// Read reads register $21xx, h clocks into the line. openBus is the CPU's.
func (p *PPU) Read(reg uint8, h int, openBus uint8) uint8 {
	io := &p.Ports
	switch reg {
	case regMPYL, regMPYM, regMPYH:
		product := int32(int16(p.Registers.M7[0])) * int32(int16(p.Registers.M7[1])>>8)
		io.Bus1 = uint8(product >> (8 * (reg - regMPYL)))
	case regSLHV:
		if io.LatchPin {
			p.latchCounters(h)
		}
		return openBus
	case regRDOAM:
		io.Bus1 = p.readOAM(h)
	case regRDVRAML, regRDVRAMH:
		io.Bus1 = p.readVRAM(reg == regRDVRAMH, h)
	case regSTAT77:
		io.Bus1 = bit(p.Beam.TimeOver)<<7 | bit(p.Beam.RangeOver)<<6 | io.Bus1&0x10 | ppu1Version
	case regRDCGRAM, regOPHCT, regOPVCT, regSTAT78:
		io.Bus2 = p.readPPU2(reg, h)
		return io.Bus2
	default:
		if uint64(ppu1Echoes)>>reg&1 == 0 {
			return openBus
		}
	}
	return io.Bus1
}

func (p *PPU) readPPU2(reg uint8, h int) uint8 {
	io := &p.Ports
	switch reg {
	case regRDCGRAM:
		return p.readCGRAM(h)
	case regSTAT78:
		// While the pin is low, the latch flag reads as set and stays as it is.
		latched := io.Latched || !io.LatchPin
		io.Latched = io.Latched && !io.LatchPin
		io.CounterHigh = [2]bool{}
		return bit(p.Beam.Odd)<<7 | bit(latched)<<6 | io.Bus2&0x20 | bit(p.pal)<<4 | ppu2Version
	}
	counter, high := io.Counters[reg&1], io.CounterHigh[reg&1]
	io.CounterHigh[reg&1] = !high
	if high {
		return io.Bus2&0xFE | uint8(counter>>8)&1
	}
	return uint8(counter)
}
