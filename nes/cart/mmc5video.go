package cart

import "twoup/ppu/nesppu"

const (
	// The frame is over when the PPU has not read for this many CPU cycles.
	mmc5SilentCycles = 3
	// A line is noticed on the read after its first name.
	mmc5LineDot      = 4
	mmc5TilesPerLine = 34

	mmc5SplitOn     = 0x80 // in Split
	mmc5SplitRight  = 0x40
	mmc5SplitColumn = 0x1F
)

// mmc5Beam is where the chip believes the PPU to be. It knows a new line by
// three reads in a row of one nametable address, which happen nowhere else.
type mmc5Beam struct {
	LastRead    int64 // the CPU cycle
	LastAddress uint16
	Repeats     uint8

	InFrame    bool // as of the last read
	Line       uint8
	IRQPending bool

	// The tile being fetched.
	Column, SplitRow uint8
	InSplit          bool
	Extension        uint8 // its byte of exRAM: a palette and a 4 KiB bank
	_                [6]byte
}

func (m *mmc5Beam) silentAt(cycle int64) bool { return cycle-m.LastRead >= mmc5SilentCycles }

// inFrame is the flag as the access in progress sees it.
func (b *mmc5) inFrame() bool {
	b.cart.syncPPU()
	return b.beam.InFrame && !b.beam.silentAt(b.cart.now)
}

func (b *mmc5) nmiTaken() {
	b.cart.syncPPU()
	b.beam.InFrame, b.beam.IRQPending, b.beam.Line = false, false, 0
}

func (b *mmc5) watch(addr uint16, cycle int64) {
	m := &b.beam
	if m.silentAt(cycle - 1) {
		m.InFrame, m.LastAddress, m.Repeats = false, 0, 0
	}
	switch {
	case m.Repeats != 2:
	case m.InFrame:
		b.countLine()
	default:
		m.InFrame, m.Line, m.IRQPending = true, 0, false
	}
	if m.Repeats++; addr != m.LastAddress || addr&0x3000 != 0x2000 {
		m.Repeats = 0
	}
	m.LastAddress, m.LastRead = addr, cycle
}

func (b *mmc5) countLine() {
	m := &b.beam
	m.Line++
	m.IRQPending = m.IRQPending || m.Line == b.IRQLine && m.Line != 0
}

// SkipLine implements nesppu.LineSkipper. It declines only a line whose tiles
// are needed while the vertical split is on.
func (b *mmc5) SkipLine(lastDot int64, tilesSeen bool) bool {
	if !b.beam.InFrame || tilesSeen && b.Split&mmc5SplitOn != 0 {
		return false
	}
	b.endTiles()
	b.countLine()
	b.beam.Column, b.beam.LastRead = mmc5TilesPerLine, b.cart.PPU.CycleOf(lastDot)
	return true
}

// SkippedTile implements nesppu.LineSkipper.
func (b *mmc5) SkippedTile(nameAddr, patternAddr uint16, palette uint8) (*nesppu.Pattern, uint8) {
	if b.ExRAMMode != exRAMAttributes {
		return (*nesppu.Pattern)(b.tileBytes(patternAddr)), palette
	}
	extension := b.exRAM[nameAddr%nesppu.PageSize]
	return (*nesppu.Pattern)(b.extendedBytes(extension, patternAddr)), extension >> 6
}

// lineDeadline is the first cycle in which the line IRQ may be set, or cleared
// by a new frame.
func (b *mmc5) lineDeadline() int64 {
	lines := max(int(b.IRQLine), 1)
	if m := &b.beam; m.IRQPending {
		lines = 1
	} else if m.InFrame && m.Line < b.IRQLine {
		lines -= int(m.Line)
	}
	return b.cart.PPU.EarliestDot(mmc5LineDot, lines)
}

// Intercept implements nesppu.Interceptor.
func (b *mmc5) Intercept(addr uint16, why nesppu.Fetch, dot int64) uint8 {
	if why != nesppu.FetchPort {
		b.watch(addr, b.cart.PPU.CycleOf(dot))
	}
	m, extended := &b.beam, b.ExRAMMode == exRAMAttributes
	switch why {
	case nesppu.FetchName:
		if b.beginTile(addr); m.InSplit {
			return b.exRAM[int(m.SplitRow/8)*32+b.splitColumn()]
		}
	case nesppu.FetchAttribute:
		if m.InSplit {
			return everyQuarter(b.splitPalette())
		} else if extended {
			return everyQuarter(m.Extension >> 6)
		}
	case nesppu.FetchTile:
		if m.InSplit {
			return b.bankBytes(b.SplitBank, addr&^7|uint16(m.SplitRow%8))[0]
		} else if extended {
			return b.extendedBytes(m.Extension, addr)[0]
		}
		return b.tileBytes(addr)[0]
	case nesppu.FetchSprite:
		b.endTiles()
	case nesppu.FetchPort:
		if b.TileBanksLast {
			return b.tileBytes(addr)[0]
		}
	case nesppu.FetchUnused:
	}
	return b.cart.PPU.Peek(addr)
}

// tileBytes is the background's memory from an address on. With tall sprites,
// which can use both pattern tables, it has banks of its own.
func (b *mmc5) tileBytes(addr uint16) []byte {
	if addr < 0x2000 && b.cart.PPU.TallSprites() {
		return b.tilePages[addr/nesppu.PageSize][addr%nesppu.PageSize:]
	}
	return b.cart.PPU.MappedFrom(addr)
}

// extendedBytes is like tileBytes, for a tile whose byte of exRAM names its bank.
func (b *mmc5) extendedBytes(extension uint8, addr uint16) []byte {
	return b.bankBytes(b.CHRHigh<<6|extension&0x3F, addr)
}

func (b *mmc5) bankBytes(bank4K uint8, addr uint16) []byte {
	memory, _ := b.cart.patterns()
	offset := uint32(bank4K)<<12 | uint32(addr&0x0FFF)
	return memory[offset%uint32(len(memory)):]
}

func (b *mmc5) beginTile(nameAddr uint16) {
	m := &b.beam
	isLeft := m.Column < b.Split&mmc5SplitColumn
	m.InSplit = b.Split&mmc5SplitOn != 0 && b.ExRAMMode < exRAMReadWrite && isLeft == (b.Split&mmc5SplitRight == 0)
	if m.Extension = 0; b.ExRAMMode == exRAMAttributes {
		m.Extension = b.exRAM[nameAddr%nesppu.PageSize]
	}
	m.Column++
}

// endTiles moves the split down a row, since the next tiles are the next line's.
func (b *mmc5) endTiles() {
	switch m := &b.beam; {
	case m.Column == 0:
	case !m.InFrame:
		m.Column, m.SplitRow = 0, b.SplitScroll
	case m.SplitRow == nesppu.Height-1:
		m.Column, m.SplitRow = 0, 0
	default:
		m.Column, m.SplitRow = 0, m.SplitRow+1
	}
}

func (b *mmc5) splitColumn() int { return int(b.beam.Column-1) % 32 }

func (b *mmc5) splitPalette() uint8 {
	row, column := int(b.beam.SplitRow/8), b.splitColumn()
	return b.exRAM[0x3C0+row/4*8+column/4] >> (row&2<<1 | column&2)
}

// everyQuarter is an attribute byte that gives one palette wherever the tile is.
func everyQuarter(palette uint8) uint8 { return palette & 3 * 0x55 }
