// Package nesppu is the NES picture chip: the RP2C02G, and its PAL and Dendy
// relatives.
//
// The chip lags behind the CPU until RunTo catches it up. step is the exact
// model of one dot; the spans in span.go reach the same state sooner, and
// deadline.go says how long the CPU may leave the chip alone.
package nesppu

import "twoup/emu"

// The picture's size in pixels.
const (
	Width  = 256
	Height = 240
)

// The dots of a line, and what a rendering PPU does in them.
const (
	dotLastPixel   = 256 // 1-256: pixels, tile fetches and sprite evaluation
	dotSpriteFetch = 257 // 257-320: eight sprites for the next line
	dotPrefetch    = 321 // 321-336: the next line's first two tiles
	dotLineTail    = 337 // 337-340: two nametable reads that nothing uses
	dotArmSprites  = 339 // the sprite counters are told to count
	dotsPerLine    = 341

	spriteFetchDots = dotPrefetch - dotSpriteFetch
)

// powerOnDot is the chip's lead over the CPU, which on a console is luck.
const powerOnDot = 5

// state is all of the chip that a snapshot holds.
type state struct {
	bus
	// Line and Dot are the next dot to run.
	Line uint16
	Dot  uint16 `max:"340"`
	registers
	background
	sprites
	evaluation

	OddFrame bool
	SkipDot  bool // this pre-render line runs straight into dot 1 of line 0
	_        [4]byte

	Palette [32]uint8 `max:"63"`
	OAM     [256]uint8
}

// PPU is one picture chip.
type PPU struct {
	state
	timing
	memory
	index    spriteIndex
	renderer renderer

	stepped bool // no fast paths

	now         int64  // dots run since power-on
	evaluated   uint16 // the dots of this line below this have had their sprite evaluation
	steadyUntil int64  // the status flags hold still before this dot
	frameEnded  bool
}

// New powers a PPU on. With stepped, it takes no fast path.
func New(region emu.Region, stepped bool) *PPU {
	p := &PPU{timing: timingOf(region), stepped: stepped}
	p.Dot, p.Palette = powerOnDot, powerOnPalette
	p.OAMDone = true
	p.index.chip = &p.state
	p.renderer = renderer{screen: newScreen(region, &p.Palette), chip: &p.state, memory: &p.memory, index: &p.index}
	p.SetPalette(&televisionPalette)
	p.Restored(0)
	return p
}

// Section is the chip's part of the console's state.
func (p *PPU) Section() emu.Section { return emu.Struct("ppu", emu.PartPicture, &p.state) }

// Valid reports whether an untrusted state is on a line that this region has.
func (p *PPU) Valid() bool { return p.Line <= p.preRender }

// Restored rebuilds what follows from a state that was saved at a CPU cycle.
func (p *PPU) Restored(cycle int64) {
	p.now = p.dotAt(cycle)
	p.evaluated = p.Dot
	p.steadyUntil = 0
	p.frameEnded = false
	p.index.stale = true
	p.renderer.restored()
}

// Reset is the console's reset button. The beam keeps moving.
func (p *PPU) Reset() {
	p.writeControl(0)
	p.writeMask(0)
	p.renderer.setTint(0)
	p.T, p.FineX, p.SecondWrite, p.ReadBuffer = 0, 0, false, 0
	p.steadyUntil = 0
}

// TakeFrameEnd reports whether the picture was finished since the last call.
func (p *PPU) TakeFrameEnd() bool {
	ended := p.frameEnded
	p.frameEnded = false
	return ended
}

// Beam is the next dot that the chip will run.
func (p *PPU) Beam() (line, dot int) { return int(p.Line), int(p.Dot) }

// RunTo catches up to the end of a CPU cycle.
func (p *PPU) RunTo(cycle int64) { p.runToDot(p.dotAt(cycle)) }

func (p *PPU) runToDot(target int64) {
	for p.now < target {
		if p.stepped || !p.runSpan(int(target-p.now)) {
			p.step()
		}
	}
}

func (p *PPU) onRenderLine() bool { return p.Line < Height || p.Line == p.preRender }

// Fetching reports whether rendering has the memory bus and OAM to itself.
func (p *PPU) Fetching() bool { return p.rendering() && p.onRenderLine() }

// step runs one dot.
func (p *PPU) step() {
	if p.Line < Height && p.Dot >= 1 && p.Dot <= dotLastPixel {
		p.stepPixel()
	}
	if p.Fetching() {
		p.stepFetch()
	}
	switch p.Dot {
	case 0:
		if p.Line == Height {
			p.frameEnded = true
			p.drive(p.V, p.now+1)
		}
	case 1:
		p.stepFlags()
	case dotArmSprites:
		p.Counting = p.Fetching()
		// The skip is decided by the register itself, without rendering's delay.
		p.SkipDot = p.Line == p.preRender && p.OddFrame && p.region == emu.NTSC && p.Mask&(maskBackground|maskSprites) != 0
	}
	if p.accessPending() {
		p.stepPendingAccesses()
	}
	p.advance(1)
}

func (p *PPU) stepFlags() {
	switch p.Line {
	case p.vblankLine:
		p.Status |= statusVBlank
		p.decayLatch()
	case p.preRender:
		p.Status = 0
	}
}

// stepFetch is one dot of a rendering PPU's memory traffic.
func (p *PPU) stepFetch() {
	if p.CorruptRow != 0 {
		p.corruptOAM()
	}
	if p.Dot == 1 && p.Line == p.preRender {
		p.overwriteFirstRow()
	}
	switch dot := p.Dot; {
	case dot == 0:
		if p.Line != p.preRender {
			p.drive(p.tileAddress(), p.now+1)
		}
	case dot <= dotLastPixel:
		p.stepTile()
		if dot == dotLastPixel {
			p.V = nextRow(p.V)
		}
	case dot < dotPrefetch:
		p.stepSpriteFetch()
	case dot < dotLineTail:
		p.OAMBuffer = p.OAM2[0]
		p.stepTile()
	default:
		p.stepName()
	}
}

// advance moves the beam by dots that do not pass the end of the line.
func (p *PPU) advance(dots int) {
	p.now += int64(dots)
	if p.Dot += uint16(dots); p.Dot >= dotsPerLine {
		p.nextLine()
	}
}

func (p *PPU) nextLine() {
	p.Dot, p.evaluated = 0, 0
	if p.Line++; p.Line <= p.preRender {
		return
	}
	p.Line = 0
	p.OddFrame = !p.OddFrame
	if p.SkipDot {
		p.Dot, p.SkipDot = 1, false
		p.LateStart = p.Counting && p.spritesLoaded()
	}
}
