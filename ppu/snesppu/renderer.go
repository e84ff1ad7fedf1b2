package snesppu

import (
	"twoup/emu"
	"twoup/ppu/snesppu/raster"
)

// origin is where a picture's leftmost pixel lies in the renderer's rows, whose
// indices are called places. Tiles and sprites may begin left of it.
const origin = 32

// renderer draws spans of a line. Each layer is drawn by itself, cut by its
// windows, and merged by depth into the main and sub screens, which are then
// composed.
type renderer struct {
	main, sub, layer, leftHalves, doubled raster.Plane
	backdrop                              raster.Plane
	mainColors, subColors                 colorRow
	blended, leftBlended, interleaved     colorRow

	memory    *raster.Memory
	registers *registers
	position
	sprites spriteRow
	palette [256]raster.Color
	// lit is the palette at litBrightness, which any change to the palette sets to 0.
	lit           [256]raster.Color
	litBrightness uint8
	maps          [4]mapRow

	// A row has margin dots on each side of the screen, and scale pixels to a
	// dot: width in all.
	margin, scale, width int
	spriteMargin         int
	confined             uint8 // the layers that stay out of the margins

	// The span being drawn.
	from, to      int
	onMain, onSub uint8
	zones         zones
	math          raster.Math
}

type colorRow [raster.RowSize]raster.Color

func (r *renderer) setView(view emu.View, scale int) {
	r.margin, r.scale, r.confined = view.Viewport.Margin(), scale, uint8(view.Confined)
	r.width = (screenWidth + 2*r.margin) * scale
	r.spriteMargin = r.margin * int(bit(r.confined&sprites.bit() == 0))
	for i := range r.backdrop.Depth {
		r.backdrop.Depth[i] = backdropDepth
	}
}

// place finds a dot of the screen in the rows.
func (r *renderer) place(x int) int { return origin + (r.margin+x)*r.scale }

// edge is place, except that the screen's edges take the margins with them.
func (r *renderer) edge(x int) int {
	switch x {
	case 0:
		return origin
	case screenWidth:
		return origin + r.width
	}
	return r.place(x)
}

// draw draws dots from..to into a row of the picture, which may be doubly wide.
func (r *renderer) draw(row []emu.Pixel, from, to int) {
	from, to = r.edge(from), r.edge(to)
	r.begin(from, to)
	for bg := bg1; bg <= bg4; bg++ {
		if r.wants(bg) {
			r.drawBackground(bg)
		}
	}
	if r.wants(sprites) && r.sprites.count > 0 {
		r.drawSprites(&r.layer, r.from, r.to)
		r.show(sprites, &r.layer)
	}
	r.compose(row, from, to)
}

// begin empties the screens for a span.
func (r *renderer) begin(from, to int) {
	regs := r.registers
	r.from, r.to, r.zones.count = from, to, 0
	if regs.hiRes() {
		r.from = max(from-1, origin) // a dot's left half depends on the dot before
	}
	r.onMain, r.onSub = 0, 0
	if regs.brightness() == 0 {
		return
	}
	r.onMain = regs.TM & regs.present()
	copyPlane(&r.main, &r.backdrop, r.from, to)
	if regs.hiRes() || regs.CGWSEL&cgwselSubScreen != 0 && regs.mathPossible() {
		r.onSub = regs.TS & regs.present()
		copyPlane(&r.sub, &r.backdrop, r.from, to)
	}
}

func copyPlane(dst, src *raster.Plane, from, to int) {
	copy(dst.Index[from:to], src.Index[from:to])
	copy(dst.Depth[from:to], src.Depth[from:to])
}

func (r *renderer) wants(l layer) bool { return (r.onMain|r.onSub)&l.bit() != 0 }

// drawSprites draws at one pixel to a dot, whatever the scale.
func (r *renderer) drawSprites(dst *raster.Plane, from, to int) {
	clear(dst.Depth[from:to])
	for i := range r.sprites.slivers[:r.sprites.count] {
		s := &r.sprites.slivers[i]
		if at := origin + r.margin + int(s.x); at > from-8 && at < to {
			raster.Stamp(dst, at, s.Sliver, s.planes)
		}
	}
}

// show merges a layer into the screens that have it. It overwrites parts of the plane.
func (r *renderer) show(l layer, plane *raster.Plane) { r.showOn(l, plane, r.onMain, r.onSub) }

func (r *renderer) showOn(l layer, plane *raster.Plane, onMain, onSub uint8) {
	regs := r.registers
	if r.confined&l.bit() != 0 {
		clear(plane.Depth[origin:r.place(0)])
		clear(plane.Depth[r.place(screenWidth) : origin+r.width])
	}
	onMain, onSub = onMain&l.bit(), onSub&l.bit()
	if cutMain, cutSub := onMain&regs.TMW, onSub&regs.TSW; cutMain|cutSub != 0 {
		r.merge(plane, onMain&^cutMain, onSub&^cutSub)
		r.cutOut(plane, regs.windowShape(l))
		onMain, onSub = cutMain, cutSub
	}
	r.merge(plane, onMain, onSub)
}

func (r *renderer) merge(plane *raster.Plane, onMain, onSub uint8) {
	if onMain != 0 {
		raster.Merge(&r.main, plane, r.from, r.to)
	}
	if onSub != 0 {
		raster.Merge(&r.sub, plane, r.from, r.to)
	}
}
