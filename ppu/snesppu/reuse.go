package snesppu

import (
	"slices"

	"twoup/emu"
	"twoup/ppu/snesppu/raster"
)

// regions has a bit for each 512 words of VRAM.
type regions uint64

func regionOf[T int | uint16 | uint32](address T) regions { return 1 << (address >> 9 & 63) }

// lineSetting is what a line's pixels depend on, besides its sprites and VRAM.
type lineSetting struct {
	registers  registers
	mosaicLine uint32
	palette    uint64 // see PPU.paletteVersion
}

// keptLine is what a row of the frame was last drawn from. Much of a picture is often
// as it was a frame ago, and such a row is not drawn again.
type keptLine struct {
	setting lineSetting
	// known says that the rest holds too. It is noted only once a setting has come
	// twice running, so that a scrolling picture does not pay for it.
	known   bool
	regions regions
	count   int
	sprites [maxSliversPerLine]spriteSliver
}

// mayKeep says whether lineSetting and a map row tell all about a line.
func (r *registers) mayKeep() bool { return r.mode() != 7 && !r.offsetPerTile() }

// drawWholeLine draws a line that no write has split, unless its row has it already.
func (p *PPU) drawWholeLine(row []emu.Pixel, kept *keptLine) {
	r := &p.renderer
	if p.changedVRAM != 0 && p.Registers.brightness() > 0 {
		p.frame.forgetLines(p.changedVRAM)
		p.changedVRAM = 0
	}
	// Games use Mode 7's matrix as a multiplier in the other modes.
	last, sprites := &kept.setting, r.sprites.slivers[:r.sprites.count]
	last.registers.M7 = p.Registers.M7
	same := last.registers == p.Registers && last.mosaicLine == uint32(r.mosaicLine) && last.palette == p.paletteVersion
	if same && kept.known && slices.Equal(sprites, kept.sprites[:kept.count]) {
		return
	}
	r.draw(row, 0, screenWidth)
	if !same {
		last.registers, last.mosaicLine, last.palette = p.Registers, uint32(r.mosaicLine), p.paletteVersion
	}
	if kept.known = same && len(sprites) <= len(kept.sprites); kept.known {
		kept.regions, kept.count = r.regionsRead(), copy(kept.sprites[:], sprites)
	}
}

// forgetLines makes the rows that came from any of some regions be drawn again.
func (f *frame) forgetLines(changed regions) {
	for y := range f.kept {
		if f.kept[y].regions&changed != 0 {
			f.kept[y].known = false
		}
	}
}

// forgetFrom makes a row, and those below it, be drawn again.
func (f *frame) forgetFrom(y int) {
	for ; y < len(f.kept); y++ {
		f.kept[y].known = false
	}
}

// regionsRead has the maps and tiles of the span that was drawn last.
func (r *renderer) regionsRead() (read regions) {
	for bg := bg1; bg <= bg4; bg++ {
		if !r.wants(bg) {
			continue
		}
		m := &r.maps[bg]
		if m.tileRegions == 0 {
			for _, sliver := range m.slivers[:m.span.count] {
				m.tileRegions |= regionOf(sliver & raster.SliverAddress)
			}
		}
		read |= m.mapRegions | m.tileRegions
	}
	return read
}
