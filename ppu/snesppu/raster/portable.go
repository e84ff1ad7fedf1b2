package raster

import (
	"encoding/binary"
	"math/bits"
)

// The portable loops keep eight pixels in a uint64, the leftmost in its low
// byte. Multiplying a byte by everyByte repeats it in all eight.
const everyByte = 0x0101010101010101

// spread gives each bit of a plane's byte a byte of its own.
var spread = func() (table [256]uint64) {
	for plane := range table {
		for x := range 8 {
			table[plane] |= uint64(plane>>(7-x)&1) << (8 * x)
		}
	}
	return table
}()

func spreadPair(planes uint16) uint64 { return spread[uint8(planes)] | spread[planes>>8]<<1 }

// nonZero is $FF in each byte that is not 0.
func nonZero(pixels uint64) uint64 {
	const low7 = 0x7F * everyByte
	return (pixels&low7 + low7 | pixels) >> 7 & everyByte * 0xFF
}

func load(row *[RowSize]uint8, at int) uint64 { return binary.LittleEndian.Uint64(row[at : at+8]) }

func store(row *[RowSize]uint8, at int, pixels uint64) {
	binary.LittleEndian.PutUint64(row[at:at+8], pixels)
}

// overwrite replaces the pixels whose bytes are set in mask.
func overwrite(row *[RowSize]uint8, at int, pixels, mask uint64) {
	old := load(row, at)
	store(row, at, old^(old^pixels)&mask)
}

// Stamp draws the opaque pixels of a four-plane sliver over dst, whatever their
// depth. The planes are given, so the sliver's address is not used.
func Stamp(dst *Plane, at int, sliver Sliver, planes [2]uint16) {
	pixels := spreadPair(planes[0]) | spreadPair(planes[1])<<2
	if sliver&SliverMirrored != 0 {
		pixels = bits.ReverseBytes64(pixels)
	}
	opaque := nonZero(pixels)
	overwrite(&dst.Index, at, pixels|uint64(uint8(sliver>>SliverPaletteShift))*everyByte, opaque)
	overwrite(&dst.Depth, at, uint64(sliver>>SliverDepthShift)*everyByte, opaque)
}

func decodePortable(dst *Plane, at int, memory *Memory, slivers []Sliver, row uint32, planes int) {
	for _, sliver := range slivers {
		address := sliver ^ row
		pixels := spreadPair(memory.Words[address&SliverAddress])
		if planes > 2 {
			pixels |= spreadPair(memory.Words[(address+8)&SliverAddress]) << 2
		}
		if planes > 4 {
			pixels |= spreadPair(memory.Words[(address+16)&SliverAddress]) << 4
			pixels |= spreadPair(memory.Words[(address+24)&SliverAddress]) << 6
		}
		if sliver&SliverMirrored != 0 {
			pixels = bits.ReverseBytes64(pixels)
		}
		store(&dst.Index, at, pixels|uint64(uint8(sliver>>SliverPaletteShift))*everyByte)
		store(&dst.Depth, at, nonZero(pixels)&(uint64(sliver>>SliverDepthShift)*everyByte))
		at += 8
	}
}

func samplePortable(dst *Plane, from, to int, memory *Memory, walk *Walk) {
	w := *walk
	indices := dst.Index[from:to]
	for i := range indices {
		x, y := w.X>>(w.Fraction&31), w.Y>>(w.Fraction&31)
		tiles, pixels := uint8(0xFF), uint8(0xFF)
		if (x|y)&^0x3FF != 0 {
			tiles, pixels = ^uint8(w.Outside), ^uint8(w.Outside>>16)
		}
		tile := uint8(memory.Words[y&0x3F8<<4|x>>3&0x7F]) & tiles
		indices[i] = uint8(memory.Words[int32(tile)<<6|y&7<<3|x&7]>>8) & pixels
		w.X += w.StepX
		w.Y += w.StepY
	}
	low, high := uint64(w.Depths[0])*everyByte, uint64(w.Depths[1])*everyByte
	for at := from; at < to; at += 8 {
		pixels := load(&dst.Index, at)
		depths := low ^ (low^high)&(pixels>>7&everyByte*0xFF)
		pixels &= uint64(w.IndexBits) * everyByte
		store(&dst.Index, at, pixels)
		store(&dst.Depth, at, depths&nonZero(pixels))
	}
}

func mergePortable(dst, src *Plane, from, to int) {
	const ranks = 0x0F * everyByte
	for at := from; at < to; at += 8 {
		depths := load(&src.Depth, at)
		if depths == 0 {
			continue
		}
		// Adding 15 less the other rank carries into bit 4 where this one is greater.
		inFront := (depths>>4&ranks + ^load(&dst.Depth, at)>>4&ranks) >> 4 & everyByte * 0xFF
		overwrite(&dst.Depth, at, depths, inFront)
		overwrite(&dst.Index, at, load(&src.Index, at), inFront)
	}
}

func splitPortable(even, odd, src *Plane, from, to int) {
	for at := from; at < to; at++ {
		even.Index[at], odd.Index[at] = src.Index[2*at], src.Index[2*at+1]
		even.Depth[at], odd.Depth[at] = src.Depth[2*at], src.Depth[2*at+1]
	}
}

func lookUpPortable(dst []Color, indices []uint8, palette *[256]Color) {
	for i, index := range indices[:len(dst)] {
		dst[i] = palette[index]
	}
}

func blendPortable(dst []Color, operands *Operands, math *Math) {
	const channels, carries = 0x1F1F1F, 0x202020
	m, n := *math, len(dst)
	others, depths, otherDepths := operands.Other[:n], operands.Depth[:n], operands.OtherDepth[:n]
	for i, color := range operands.First[:n] {
		if m.Black {
			color = 0
		}
		if m.Tags>>(depths[i]&15)&1 == 0 {
			dst[i] = color
			continue
		}
		other, halve := others[i], m.HalveOther
		if otherDepths[i] <= m.FixedUpTo {
			other, halve = m.Fixed, m.HalveFixed
		}
		if m.Subtract {
			color = color | carries - other
			color &= color & carries >> 5 * 0x1F
		} else {
			color += other
		}
		if halve {
			color >>= 1
		} else {
			color |= color & carries >> 5 * 0x1F
		}
		dst[i] = color & channels
	}
}

func lightPortable(dst []uint32, src []Color, levels *Levels) {
	for i, color := range src[:len(dst)] {
		dst[i] = uint32(levels[color&31]) | uint32(levels[color>>8&31])<<8 | uint32(levels[color>>16&31])<<16 | 0xFF<<24
	}
}

func interleavePortable(dst, even, odd []uint32) {
	for i := range len(dst) / 2 {
		dst[2*i], dst[2*i+1] = even[i], odd[i]
	}
}
