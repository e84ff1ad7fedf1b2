package snesppu

import "twoup/ppu/snesppu/raster"

func (r *renderer) forgetMaps() {
	for bg := range r.maps {
		r.maps[bg].known = false
	}
}

func (r *renderer) drawBackground(bg layer) {
	regs, from := r.registers, r.from
	if regs.mosaic(bg) {
		from = origin // the span may begin inside a block
	}
	switch {
	case regs.mode() == 7:
		r.drawMode7(bg, from)
	case regs.wideTiles():
		r.drawWideTiles(bg, from)
		return
	case !r.drawTiles(bg, &r.layer, from):
		return
	}
	if regs.mosaic(bg) {
		r.makeBlocks(&r.layer)
	}
	r.show(bg, &r.layer)
}

// drawWideTiles gives the sub screen the left half of each dot, and the main
// screen the right. A mosaic block takes a left half for both.
func (r *renderer) drawWideTiles(bg layer, from int) {
	if !r.drawTiles(bg, &r.doubled, from) {
		return
	}
	raster.Split(&r.leftHalves, &r.layer, &r.doubled, from, r.to)
	if r.registers.mosaic(bg) {
		r.makeBlocks(&r.leftHalves)
		r.show(bg, &r.leftHalves)
		return
	}
	r.showOn(bg, &r.layer, r.onMain, 0)
	r.showOn(bg, &r.leftHalves, 0, r.onSub)
}

// makeBlocks repeats the first pixel of each mosaic block.
func (r *renderer) makeBlocks(plane *raster.Plane) {
	size := r.registers.mosaicSize()
	if size == 1 {
		return
	}
	for from, to := origin, origin+r.margin%size; from < r.to; from, to = to, to+size {
		index, depth := plane.Index[from], plane.Depth[from]
		for at := from; at < to; at++ {
			plane.Index[at], plane.Depth[at] = index, depth
		}
	}
}

// backgroundLine is the line of a background that the beam is on, before scrolling.
func (r *registers) backgroundLine(bg layer, at position) int {
	line, field := at.line, at.field
	if r.mosaic(bg) {
		line, field = at.mosaicLine, 0
	}
	if r.wideTiles() && r.SETINI&setiniInterlace != 0 {
		return 2*line + field
	}
	return line
}

// drawTiles draws a tiled background, unless it is sure to be transparent.
func (r *renderer) drawTiles(bg layer, dst *raster.Plane, from int) (drawn bool) {
	regs, row := r.registers, &r.maps[bg&3]
	x := from - r.place(0) + int(regs.HOFS[bg&3])
	slivers, y := row.read(regs, r.memory, bg, x>>3, (r.to-from+x&7+7)>>3, regs.backgroundLine(bg, r.position))
	if !row.blank {
		raster.Decode(dst, (from-x&7)*row.tiles.density, r.memory, slivers, y, int(row.tiles.tileWords/4))
	}
	return !row.blank
}
