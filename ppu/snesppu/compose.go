package snesppu

import (
	"twoup/emu"
	"twoup/ppu/snesppu/raster"
)

// mathPossible says that colour math may apply somewhere.
func (r *registers) mathPossible() bool { return r.CGADSUB&0x3F != 0 && r.CGWSEL>>4&3 != 3 }

// compose turns the screens' places from..to into pixels of a row.
func (r *renderer) compose(row []emu.Pixel, from, to int) {
	regs := r.registers
	if len(row) == r.width && (to-from)%raster.LookUpBlock == 0 && regs.brightness() > 0 && !r.blends() && !regs.directColor() {
		raster.LookUp(row[from-origin:to-origin], r.main.Index[from:], r.litPalette())
		return
	}
	left, right := r.mainColors[from:to], r.mainColors[from:to]
	if regs.brightness() > 0 {
		left, right = r.colors(from, to)
	}
	from, to = from-origin, to-origin
	if len(row) > r.width {
		from, to = 2*from, 2*to
		raster.Interleave(r.interleaved[from:to], left, right)
		right = r.interleaved[from:to]
	}
	raster.Light(row[from:to], right, &levels[regs.brightness()])
}

// colors gives the left and right half of each dot, which differ only in hi-res.
func (r *renderer) colors(from, to int) (left, right []raster.Color) {
	regs := r.registers
	hiRes := regs.hiRes()
	r.lookUp(&r.mainColors, &r.main)
	if r.onSub != 0 || hiRes {
		r.lookUp(&r.subColors, &r.sub)
	}
	left, right = r.subColors[from:to], r.mainColors[from:to]
	if r.blends() {
		r.blend(hiRes)
		left, right = r.leftBlended[from:to], r.blended[from:to]
	}
	if !hiRes {
		left = right
	}
	return left, right
}

// litPalette is the palette as pixels of the picture, at the present brightness.
func (r *renderer) litPalette() *[256]raster.Color {
	if brightness := r.registers.brightness(); r.litBrightness != brightness {
		r.litBrightness = brightness
		raster.Light(r.lit[:], r.palette[:], &levels[brightness])
	}
	return &r.lit
}

// blends says that colour math or the colour window may change a pixel of the span.
func (r *renderer) blends() bool {
	return r.registers.CGWSEL>>6 != 0 || r.registers.mathPossible() && !r.mathChangesNothing()
}

// mathChangesNothing spots black being added or taken away, which many games
// leave switched on.
func (r *renderer) mathChangesNothing() bool {
	return r.onSub == 0 && r.registers.FixedColor == 0 && r.registers.CGADSUB&cgadsubHalve == 0
}

func (r *renderer) lookUp(dst *colorRow, screen *raster.Plane) {
	raster.LookUp(dst[r.from:r.to], screen.Index[r.from:], &r.palette)
	if !r.registers.directColor() {
		return
	}
	for at := r.from; at < r.to; at++ {
		if depth := screen.Depth[at]; depth&tagDirectColor != 0 {
			dst[at] = direct(screen.Index[at], depth)
		}
	}
}

func (r *renderer) blend(hiRes bool) {
	regs := r.registers
	if hiRes && r.from == origin {
		// Before the first dot lies backdrop, outside the colour window.
		const at = origin - 1
		r.mainColors[at], r.main.Depth[at], r.sub.Depth[at] = r.palette[0], backdropDepth, backdropDepth
		r.setMath(regs.CGWSEL>>6&1 != 0, regs.CGWSEL>>4&1 != 0)
		r.blendLeftHalves(at, origin)
	}
	black, plain := regs.colorShapes()
	zones := []zone{{r.from, r.to, 1}}
	if black%everywhere != nowhere || plain%everywhere != nowhere {
		zones = r.windowZones()
	}
	for _, z := range zones {
		r.setMath(black&z.lies != 0, plain&z.lies != 0)
		r.blendRows(r.blended[z.from:z.to], r.mainColors[z.from:], r.subColors[z.from:], z.from)
		if hiRes {
			r.blendLeftHalves(z.from, z.to)
		}
	}
}

// blendLeftHalves applies the colour math of each dot in from..to to the left
// half of the next dot, with the main and sub screens swapped.
func (r *renderer) blendLeftHalves(from, to int) {
	r.blendRows(r.leftBlended[from+1:to+1], r.subColors[from+1:], r.mainColors[from:], from)
}

// blendRows blends two rows by the screens' depths from a place on.
func (r *renderer) blendRows(dst, first, other []raster.Color, at int) {
	var operands raster.Operands
	operands.First, operands.Other, operands.Depth, operands.OtherDepth = first, other, r.main.Depth[at:], r.sub.Depth[at:]
	raster.Blend(dst, &operands, &r.math)
}

// setMath readies colour math. A result is not halved where the colour window made the
// main screen black, or where the fixed colour stands in for an empty sub screen.
func (r *renderer) setMath(black, plain bool) {
	regs, math := r.registers, &r.math
	halve, subScreen := regs.CGADSUB&cgadsubHalve != 0 && !black, regs.CGWSEL&cgwselSubScreen != 0
	math.Black, math.Subtract = black, regs.CGADSUB&cgadsubSubtract != 0
	math.HalveOther, math.HalveFixed = halve, halve && !subScreen
	math.Fixed, math.FixedUpTo, math.Tags = unpack(regs.FixedColor), 0xFF, 0
	if subScreen && r.onSub != 0 {
		math.FixedUpTo = backdropDepth
	}
	if !plain {
		math.Tags = regs.mathTags()
	}
}
