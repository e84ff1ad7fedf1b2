package nesppu

// The CPU's registers, by the low three bits of their addresses.
const (
	regPPUCTRL = iota
	regPPUMASK
	regPPUSTATUS
	regOAMADDR
	regOAMDATA
	regPPUSCROLL
	regPPUADDR
	regPPUDATA
)

const (
	controlStepDown    = 1 << 2 // $2007 moves by a row, not a byte
	controlSpriteTable = 1 << 3
	controlTileTable   = 1 << 4
	controlTallSprites = 1 << 5
	controlNMI         = 1 << 7

	maskGreyscale      = 1 << 0
	maskLeftBackground = 1 << 1 // shown in the first eight pixels too
	maskLeftSprites    = 1 << 2
	maskBackground     = 1 << 3
	maskSprites        = 1 << 4
	maskEmphasis       = 7 << 5
	maskTint           = maskGreyscale | maskEmphasis

	statusOverflow = 1 << 5
	statusHit      = 1 << 6
	statusVBlank   = 1 << 7
	statusFlags    = statusOverflow | statusHit | statusVBlank
)

// An access takes effect at the end of this many further dots.
const (
	maskDelayDots    = 1
	addressDelayDots = 2
	portDelayDots    = 4
)

// latchFrames is how long the register bus holds a bit: about half a second.
const latchFrames = 30

// latchGroups are the bits of that bus that are always refreshed together.
var latchGroups = [...]uint8{0x1F, 0x20, 0xC0}

type registers struct {
	// V is the memory address, which rendering uses as the scroll position; T
	// is what the CPU prepares for it.
	V, T        uint16 `max:"0x7FFF"`
	FineX       uint8  `max:"7"`
	SecondWrite bool   // the next $2005 or $2006 write is the second of its pair

	Control, Mask uint8
	Show          uint8 // Mask as rendering sees it, a little later
	Status        uint8
	OAMAddress    uint8
	ReadBuffer    uint8
	WriteBuffer   uint8

	Latch     uint8 // the register bus, which write-only registers read as
	LatchLife [len(latchGroups)]uint8

	// Accesses on their way. Each moves down a bit a dot and acts from bit 0.
	MaskWrite, AddressWrite, PortRead, PortWrite uint8
	_                                            [1]byte
}

// Read reads a register as a CPU cycle ends.
func (p *PPU) Read(addr uint16, cycle int64) uint8 {
	switch addr % 8 {
	case regPPUSTATUS:
		p.refreshLatch(p.readStatus(p.dotAt(cycle)), statusFlags)
	case regOAMDATA:
		p.RunTo(cycle)
		p.driveLatch(p.readOAM())
	case regPPUDATA:
		p.RunTo(cycle)
		p.readPort()
	default:
		p.RunTo(cycle) // the latch may have decayed
	}
	return p.Latch
}

// Write writes a register as a CPU cycle ends.
func (p *PPU) Write(addr uint16, value uint8, cycle int64) {
	if addr%8 == regPPUMASK && value&maskTint != p.renderer.tint {
		p.runToDot(p.dotAt(cycle) - p.tintLeadDots())
		p.renderer.setTint(value)
	}
	if p.Line < Height && !p.stepped && p.changesOnlyT(addr%8, value) {
		p.runToLastUseOfT(p.dotAt(cycle))
	} else {
		p.RunTo(cycle)
	}
	p.driveLatch(value)
	p.steadyUntil = 0
	switch addr % 8 {
	case regPPUCTRL:
		p.writeControl(value)
	case regPPUMASK:
		p.writeMask(value)
	case regOAMADDR:
		p.catchUpEvaluation()
		p.OAMAddress = value
	case regOAMDATA:
		p.writeOAM(value)
	case regPPUSCROLL:
		p.writeScroll(uint16(value))
	case regPPUADDR:
		p.writeAddress(uint16(value))
	case regPPUDATA:
		p.WriteBuffer = value
		p.PortWrite |= 1 << (portDelayDots - 1)
	}
}

// changesOnlyT reports whether a write leaves all that rendering reads alone, but for T.
func (r *registers) changesOnlyT(reg uint16, value uint8) bool {
	switch reg {
	case regPPUCTRL:
		return (value^r.Control)&(controlSpriteTable|controlTileTable|controlTallSprites) == 0
	case regPPUSCROLL:
		return r.SecondWrite || value&7 == r.FineX
	case regPPUADDR:
		return !r.SecondWrite
	}
	return false
}

// readStatus leaves the chip lagging if no flag can have changed, which makes
// polling cheap.
func (p *PPU) readStatus(dot int64) uint8 {
	flags := p.Status
	if dot >= p.steadyUntil {
		// The vblank flag is latched as the read begins and cleared until it
		// ends, so a read on the dot that sets it loses both it and the NMI.
		p.runToDot(dot - 1)
		p.catchUpOverflow()
		flags = p.Status
		// The sprite flags take a dot to set, but are seen to clear at once.
		p.runToDot(dot)
		flags &= p.Status | statusVBlank
		p.steadyUntil = p.now + 1 + int64(p.steadyDots())
	}
	p.Status &^= statusVBlank
	p.SecondWrite = false
	return flags
}

// SteadyStatus reports what $2002 gives, if reading it changes nothing at all,
// and the first CPU cycle in which that may no longer be so.
func (p *PPU) SteadyStatus() (value uint8, until int64) {
	if p.Status&statusVBlank != 0 || p.SecondWrite || p.Latch&statusFlags != p.Status ||
		p.LatchLife[1] != latchFrames || p.LatchLife[2] != latchFrames {
		return 0, 0
	}
	return p.Latch, p.CycleOf(p.steadyUntil)
}

func (p *PPU) readPort() {
	if p.V&addressMask >= paletteBase {
		p.refreshLatch(p.Palette[paletteIndex(p.V)]&hueMask(p.Mask), 0x3F)
	} else {
		p.driveLatch(p.ReadBuffer)
	}
	p.PortRead |= 1 << (portDelayDots - 1)
}

func (p *PPU) writeControl(value uint8) {
	if (p.Control^value)&controlTallSprites != 0 {
		p.catchUpEvaluation()
		p.index.stale = true
	}
	p.Control = value
	p.T = p.T&^scrollNametables | uint16(value&3)<<10
}

func (r *registers) writeMask(value uint8) {
	r.Mask = value
	r.MaskWrite |= 1 << (maskDelayDots - 1)
}

func (r *registers) writeScroll(value uint16) {
	if r.SecondWrite {
		r.T = r.T&^(scrollCoarseY|scrollFineY) | value>>3<<5 | value&7<<12
	} else {
		r.T = r.T&^scrollCoarseX | value>>3
		r.FineX = uint8(value & 7)
	}
	r.SecondWrite = !r.SecondWrite
}

func (r *registers) writeAddress(value uint16) {
	if r.SecondWrite {
		r.T = r.T&0xFF00 | value
		r.AddressWrite |= 1 << (addressDelayDots - 1)
	} else {
		r.T = r.T&0x00FF | value&0x3F<<8
	}
	r.SecondWrite = !r.SecondWrite
}

// accessPending reports whether an access has yet to take effect.
func (r *registers) accessPending() bool {
	return r.MaskWrite|r.AddressWrite|r.PortRead|r.PortWrite != 0
}

// stepPendingAccesses moves the accesses along as a dot ends.
func (p *PPU) stepPendingAccesses() {
	if p.PortRead&1 != 0 {
		p.finishPortRead()
	}
	if p.PortWrite&1 != 0 {
		p.finishPortWrite()
	}
	if p.AddressWrite&1 != 0 {
		p.V = p.T
	}
	if p.MaskWrite&1 != 0 {
		p.applyMask()
	}
	if !p.Fetching() {
		p.drive(p.V, p.now+1)
	}
	p.MaskWrite >>= 1
	p.AddressWrite >>= 1
	p.PortRead >>= 1
	p.PortWrite >>= 1
}

func (p *PPU) applyMask() {
	was := p.Fetching()
	if (p.Mask&(maskBackground|maskSprites) != 0) != p.rendering() {
		p.evaluateTo(p.Dot + 1)
	}
	p.Show = p.Mask
	if was && !p.Fetching() {
		p.CorruptRow = p.OAM2Address
	}
}

// finishPortRead fills the buffer from whatever address is on the bus. During
// rendering that is a tile's or a sprite's, and the two may be the same read.
func (p *PPU) finishPortRead() {
	if !p.Fetching() || p.Dot&1 != 0 {
		p.Data = p.load(p.Address, FetchPort, p.now+1)
	}
	p.ReadBuffer = p.Data
	p.advancePort()
}

// finishPortWrite drops a write that collides with rendering's reads. What a
// console stores then, and where, is not predictable.
func (p *PPU) finishPortWrite() {
	switch {
	case p.Fetching():
	case p.Address >= paletteBase:
		p.writePalette(paletteIndex(p.Address), p.WriteBuffer&0x3F)
	default:
		p.poke(p.Address, p.WriteBuffer)
	}
	p.advancePort()
}

func (p *PPU) advancePort() {
	switch {
	case p.Fetching(): // the counters are wired for scrolling, and both step
		p.V = nextRow(nextTile(p.V))
	case p.Control&controlStepDown != 0:
		p.V = (p.V + 32) & scrollAll
	default:
		p.V = (p.V + 1) & scrollAll
	}
}

// refreshLatch drives some bits of the register bus.
func (r *registers) refreshLatch(value, driven uint8) {
	r.Latch = r.Latch&^driven | value&driven
	for i := range latchGroups {
		if driven&latchGroups[i] != 0 {
			r.LatchLife[i] = latchFrames
		}
	}
}

// driveLatch is refreshLatch for all the bits.
func (r *registers) driveLatch(value uint8) {
	r.Latch, r.LatchLife = value, [...]uint8{latchFrames, latchFrames, latchFrames}
}

func (r *registers) decayLatch() {
	for i, group := range latchGroups {
		if r.LatchLife[i] > 0 {
			r.LatchLife[i]--
		} else {
			r.Latch &^= group
		}
	}
}

func (r *registers) rendering() bool { return r.Show&(maskBackground|maskSprites) != 0 }

// NMI is the level of the interrupt output.
func (r *registers) NMI() bool { return r.Control&controlNMI != 0 && r.Status&statusVBlank != 0 }

// TallSprites reports whether sprites are 8x16, which the MMC5 learns by snooping on PPUCTRL.
func (r *registers) TallSprites() bool { return r.Control&controlTallSprites != 0 }
