package snesppu

import (
	"twoup/emu"
	"twoup/ppu/snesppu/raster"
)

// hdFraction is the bits after the point in an HD walk: enough that a step's
// rounding adds up to nothing over the widest row.
const hdFraction = 14

// hdMode7 draws the Mode 7 lines of a frame again, with several pixels to a dot
// each way. A line's perspective depends on the lines after it, so lines are
// noted as the beam passes and drawn together later.
type hdMode7 struct {
	renderer renderer
	// pending are the lines that are noted and not yet drawn, top first.
	pending []hdLine
	// drawn marks the rows of the plain picture that have been drawn again.
	drawn   [overscanHeight]bool
	pixels  []emu.Pixel
	sprites raster.Plane
}

// hdLine is all that drawing a line needs, besides VRAM.
type hdLine struct {
	registers
	position
	palette [256]raster.Color
	sprites spriteRow
}

// newHDMode7 gives nil for a view without HD Mode 7.
func newHDMode7(view emu.View, memory *raster.Memory) *hdMode7 {
	scale := min(view.Mode7Scale, emu.MaxMode7Scale)
	if scale < 2 {
		return nil
	}
	f := &hdMode7{pending: make([]hdLine, 0, overscanHeight)}
	f.renderer.memory = memory
	f.renderer.setView(view, scale)
	f.pixels = make([]emu.Pixel, f.renderer.width*overscanHeight*scale+raster.Slack)
	return f
}

// note keeps the line that plain is drawing, if more pixels would improve it.
func (f *hdMode7) note(plain *renderer) {
	regs := plain.registers
	blocky := regs.mosaicSize() > 1 && (regs.mosaic(bg1) || regs.mosaic(bg2))
	seen := regs.brightness() > 0 && (regs.TM|regs.TS)&regs.present()&^sprites.bit() != 0
	if regs.mode() != 7 || regs.hiRes() || blocky || !seen {
		return
	}
	if len(f.pending) < cap(f.pending) {
		f.pending = append(f.pending, hdLine{*regs, plain.position, plain.palette, plain.sprites})
	}
}

// flush draws the pending lines. It must run before VRAM can change.
func (f *hdMode7) flush() {
	for rest := f.pending; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].line == rest[n-1].line+1 {
			n++
		}
		for i := range n {
			f.draw(&rest[i], fitMatrix(rest[:n], i))
		}
		rest = rest[n:]
	}
	f.pending = f.pending[:0]
}

func (f *hdMode7) row(y int) []emu.Pixel { return f.pixels[y*f.renderer.width:][:f.renderer.width] }

func (f *hdMode7) draw(line *hdLine, matrix [4]curve) {
	r := &f.renderer
	r.registers, r.palette, r.litBrightness, r.sprites = &line.registers, line.palette, 0, line.sprites
	from, to, dots := origin, origin+r.width, r.width/r.scale
	if r.sprites.count > 0 {
		r.drawSprites(&r.layer, origin, origin+dots)
		stretch(f.sprites.Index[from:to], r.layer.Index[origin:origin+dots])
		stretch(f.sprites.Depth[from:to], r.layer.Depth[origin:origin+dots])
	}
	for part := range r.scale {
		r.begin(from, to)
		for bg := bg1; bg <= bg2; bg++ {
			if r.wants(bg) {
				walk := f.walk(line, bg, &matrix, part)
				raster.Sample(&r.layer, from, to, r.memory, &walk)
				r.show(bg, &r.layer)
			}
		}
		if r.wants(sprites) && r.sprites.count > 0 {
			copyPlane(&r.layer, &f.sprites, from, to)
			r.show(sprites, &r.layer)
		}
		r.compose(f.row((line.line-1)*r.scale+part), from, to)
	}
	f.drawn[line.line-1] = true
}

// walk crosses the playfield through the middles of the pixels in one part of a line.
func (f *hdMode7) walk(line *hdLine, bg layer, matrix *[4]curve, part int) raster.Walk {
	// The screen is measured in half pixels.
	perDot, down := int64(2*f.renderer.scale), int64(2*part+1)
	x, y, step := 1-int64(f.renderer.margin)*perDot, int64(line.line)*perDot+down, int64(2)
	if line.M7SEL&m7selMirrorX != 0 {
		x, step = 256*perDot-x, -step
	}
	if line.mode7.mirrorY {
		y = 256*perDot - y
	}
	centerX, centerY, cornerX, cornerY := line.mode7.pivot()
	x, y = x+int64(cornerX)*perDot, y+int64(cornerY)*perDot

	below := down * curveOne / perDot
	a, b, c, d := matrix[0].at(below), matrix[1].at(below), matrix[2].at(below), matrix[3].at(below)
	onPlayfield := func(product int64) int32 { return int32(product / perDot >> (8 + curveFraction - hdFraction)) }
	walk := raster.Walk{Fraction: hdFraction}
	line.styleWalk(&walk, bg)
	walk.X, walk.StepX = onPlayfield(a*x+b*y)+centerX<<hdFraction, onPlayfield(a*step)
	walk.Y, walk.StepY = onPlayfield(c*x+d*y)+centerY<<hdFraction, onPlayfield(c*step)
	return walk
}

// finish gives the frame's picture: the plain one if no line was drawn again,
// and otherwise those lines with the rest enlarged to match.
func (f *hdMode7) finish(plain emu.Picture) emu.Picture {
	drawn, scale := f.drawn, f.renderer.scale
	f.drawn = [overscanHeight]bool{}
	if drawn == f.drawn || plain.Interlaced {
		return plain
	}
	for y := range plain.Height {
		if drawn[y] {
			continue
		}
		stretch(f.row(y*scale), plain.Pixels[y*plain.Width:][:plain.Width])
		for part := 1; part < scale; part++ {
			copy(f.row(y*scale+part), f.row(y*scale))
		}
	}
	width, height := f.renderer.width, plain.Height*scale
	return emu.Picture{Width: width, Height: height, Pixels: f.pixels[:width*height], Viewport: plain.Viewport}
}

// stretch fills dst by repeating the elements of src, which is no longer.
func stretch[T any](dst, src []T) {
	const one = 1 << 24
	step := (uint64(len(src))*one + uint64(len(dst)) - 1) / uint64(len(dst))
	for i := range dst {
		dst[i] = src[uint64(i)*step/one]
	}
}
