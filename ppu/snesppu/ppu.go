// Package snesppu is the SNES's pair of picture chips.
//
// It has no clock. The console tells it when a line ends, and how many master
// clocks into the line each access falls. Pixels are drawn in spans, up to the
// beam, just before a write that would change them. Nothing that is drawn is
// read back, so a hidden frame draws nothing and ends in the same state.
package snesppu

import (
	"twoup/emu"
	"twoup/ppu/snesppu/raster"
)

// PPU is both chips with their memories.
type PPU struct {
	renderer renderer // first, so that its rows are aligned for vectors
	state
	pal bool
	// stepped draws dot by dot and scans every sprite on every line.
	stepped bool
	shown   bool
	view    emu.View
	// unlimited draws the sprites that a full line would lose.
	unlimited bool

	// drawn counts the finished dots of this line. It is screenWidth wherever
	// there is nothing to draw.
	drawn   int
	index   spriteIndex
	found   [spriteCount]uint8 // room for a list of sprites
	frame   frame
	hd      *hdMode7 // nil without HD Mode 7
	picture emu.Picture

	// paletteVersion counts changes to CGRAM. changedVRAM has the changes that the
	// frame's kept lines have not been told of.
	paletteVersion uint64
	changedVRAM    regions

	// heldMode7 is what this line began with, once mode7Held says that the
	// registers have changed since. A frame never ends within a line of the
	// picture, so neither is state.
	heldMode7 mode7Start
	mode7Held bool
}

type state struct {
	VRAM      raster.Memory
	CGRAM     [256]uint16 `max:"32767"`
	OAM       oam
	Registers registers
	Ports     ports
	Beam      beam
}

// New powers on at the start of line 0. With stepped, the PPU takes none of its
// fast paths.
func New(region emu.Region, stepped bool) *PPU {
	p := &PPU{pal: region == emu.PAL, stepped: stepped}
	p.Registers.INIDISP = inidispForcedBlank
	p.Ports.LatchPin = true
	p.renderer.memory = &p.VRAM
	p.renderer.registers = &p.Registers
	p.SetView(emu.View{})
	p.Restored()
	return p
}

// Reset is the reset button. The memories and the beam are not disturbed.
func (p *PPU) Reset() {
	p.Write(regINIDISP, inidispForcedBlank, 0)
	p.Write(regSETINI, 0, 0)
}

// SetView changes how much is drawn, and how finely, from the next frame on. It
// must be called between frames. A new view blanks the picture.
func (p *PPU) SetView(view emu.View) {
	if view == p.view && p.frame.pixels != nil {
		return
	}
	p.view = view
	p.renderer.setView(view, 1)
	p.frame = newFrame(view.Viewport)
	p.hd = newHDMode7(view, &p.VRAM)
	p.picture, p.drawn = p.frame.picture, screenWidth
}

// SetSpriteLimit says whether a full line loses sprites from the picture. The
// overflow flags are set either way.
func (p *PPU) SetSpriteLimit(limited bool) { p.unlimited = !limited }

// SetDrawing says whether the coming frame is shown.
func (p *PPU) SetDrawing(shown bool) { p.shown = shown }

// Picture is the last shown frame.
func (p *PPU) Picture() emu.Picture { return p.picture }

// Sections is the PPU's share of the console's state.
func (p *PPU) Sections() []emu.Section {
	return []emu.Section{emu.Struct("ppu", emu.PartPicture, &p.state)}
}

// CheckState reports whether an untrusted state is safe to run.
func (p *PPU) CheckState() error { return p.checkBeam() }

// Restored drops all that was derived from the state.
func (p *PPU) Restored() {
	p.index.stale = true
	for i, color := range &p.CGRAM {
		p.renderer.palette[i] = unpack(color)
	}
	p.renderer.litBrightness = 0
	p.renderer.forgetMaps()
	p.paletteVersion++ // so that no row is kept
	p.drawn, p.mode7Held = screenWidth, false
}

// drawTo draws this line up to the beam, which is h clocks into it.
func (p *PPU) drawTo(h int) {
	if p.drawn < screenWidth {
		p.drawSpan(min(dotsComposed(h), screenWidth))
	}
}

func (p *PPU) drawSpan(to int) {
	from := p.drawn
	if to <= from {
		return
	}
	p.drawn = to
	r := &p.renderer
	p.locateBeam(&r.position)
	if p.Registers.hiRes() && p.Registers.brightness() > 0 {
		p.frame.widen(r.line - 1)
	}
	row := p.frame.row(r.line - 1)
	switch kept := &p.frame.kept[r.line-1]; {
	case p.stepped && r.margin == 0:
		p.drawDots(row, from, to)
	case !p.stepped && to-from == screenWidth && len(row) == r.width && p.Registers.mayKeep():
		p.drawWholeLine(row, kept)
	default:
		kept.known = false
		r.draw(row, from, to)
	}
	// HD Mode 7 draws a whole line with the registers as they are at its middle.
	if p.hd != nil && from <= screenWidth/2 && to > screenWidth/2 {
		p.hd.note(r)
	}
}

// releaseVRAM must precede a change to VRAM. It drops the cached map rows, and
// draws the HD Mode 7 lines that are pending.
func (p *PPU) releaseVRAM() {
	p.renderer.forgetMaps()
	if p.hd != nil {
		p.hd.flush()
	}
}

func (p *PPU) finishPicture() {
	p.releaseVRAM()
	p.frame.finish(int(p.Beam.Line), p.Beam.Interlaced, p.Beam.Odd)
	if p.picture = p.frame.picture; p.hd != nil {
		p.picture = p.hd.finish(p.picture)
	}
}
