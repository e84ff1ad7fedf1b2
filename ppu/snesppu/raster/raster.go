// Package raster is the inner loops of the SNES picture: each function does one
// step for a stretch of a row. There is a portable version of each, and one in
// AVX2 assembly that gives the same bytes.
//
// The loops work in whole blocks, so they may read and write up to Slack
// elements past the stretch. Callers leave that room and work from left to
// right.
package raster

const (
	// Slack is how far past the end of a stretch a loop may go.
	Slack = 64
	// RowSize holds the widest row, 448 dots at four pixels each, with Slack
	// on both sides.
	RowSize = 4*448 + 2*Slack
)

// Plane is one row of a layer, or of a screen that layers are merged into.
type Plane struct {
	// Index is each pixel's place in the palette.
	Index [RowSize]uint8
	// Depth is 0 for a transparent pixel. Otherwise its high four bits are a
	// rank, greater in front, and its low four a tag that says whose pixel it is.
	Depth [RowSize]uint8
}

// Color has five bits each of red, green and blue, in its three low bytes.
type Color = uint32

// Memory is video memory.
type Memory struct {
	Words [0x8000]uint16
	_     [32]uint16 // zeros, which keep a vector's reads inside, even from a misplaced last tile
}

// Sliver describes eight pixels side by side in one tile. Its low 15 bits are
// the address of their first two bit planes.
type Sliver = uint32

// The rest of a Sliver.
const (
	SliverAddress      = 0x7FFF
	SliverMirrored     = 1 << 15
	SliverPaletteShift = 16 // ORed into each pixel's index
	SliverDepthShift   = 24
)

// Walk is a straight path across the Mode 7 playfield.
type Walk struct {
	// X, Y and their steps have Fraction bits, 16 at most, after the point.
	X, Y, StepX, StepY int32
	Fraction           uint32
	Outside            Outside
	// A pixel's index is its byte ANDed with IndexBits, and its depth is chosen
	// by the byte's top bit.
	IndexBits uint8
	Depths    [2]uint8
}

// Outside is what lies beyond the playfield's edge. Its value masks the parts of a
// pixel's address that are replaced there: that of its tile number, and its own.
type Outside uint32

// The three things that can lie outside.
const (
	OutsideRepeats     Outside = 0
	OutsideTile0       Outside = 0x0000FFFF
	OutsideTransparent Outside = 0xFFFFFFFF
)

// Math is one setting of colour math.
type Math struct {
	// Tags has a bit for each tag that takes part.
	Tags uint16
	// Fixed is the other operand wherever the other screen's depth is at most
	// FixedUpTo.
	FixedUpTo uint8
	Fixed     Color
	// Black replaces the first operand with black, for every tag.
	Black                  bool
	Subtract               bool
	HalveOther, HalveFixed bool
}

// Operands are the rows that Blend reads, all starting at the same pixel.
type Operands struct {
	First, Other      []Color
	Depth, OtherDepth []uint8
}

// Levels maps a five-bit intensity to eight bits.
type Levels [32]uint8

// Decode draws slivers side by side from dst's pixel at, with row XORed into
// their addresses. Their tiles have 2, 4 or 8 planes, and lie at multiples of
// their size.
func Decode(dst *Plane, at int, memory *Memory, slivers []Sliver, row uint32, planes int) {
	if vectors && len(slivers) > 0 {
		_, _ = dst.Index[at:at+8*len(slivers)+Slack], slivers[:len(slivers)+Slack/8]
		decodeVector(dst, at, memory, slivers, row, planes)
		return
	}
	decodePortable(dst, at, memory, slivers, row, planes)
}

// Sample draws the pixels that a walk passes.
func Sample(dst *Plane, from, to int, memory *Memory, walk *Walk) {
	if vectors {
		_ = dst.Index[from : to+Slack]
		sampleVector(dst, from, to, memory, walk)
		return
	}
	samplePortable(dst, from, to, memory, walk)
}

// Merge copies the pixels of src that rank above those of dst. No two different
// depths may share a rank.
func Merge(dst, src *Plane, from, to int) {
	if vectors {
		_ = dst.Index[from : to+Slack]
		mergeVector(dst, src, from, to)
		return
	}
	mergePortable(dst, src, from, to)
}

// Split deals src's pixels, from its pixel 2*from, to even and odd in turn.
func Split(even, odd, src *Plane, from, to int) {
	if vectors {
		_ = src.Index[2*from : 2*to+Slack]
		splitVector(even, odd, src, from, to)
		return
	}
	splitPortable(even, odd, src, from, to)
}

// LookUpBlock is a length whose multiples LookUp does not write past.
const LookUpBlock = 32

// LookUp fills dst with the colours of as many indices.
func LookUp(dst []Color, indices []uint8, palette *[256]Color) {
	if vectors {
		_, _ = dst[:len(dst)+Slack], indices[:len(dst)+Slack]
		lookUpVector(dst, indices, palette)
		return
	}
	lookUpPortable(dst, indices, palette)
}

// Blend fills dst, which is not one of the operands, with colour math's results.
func Blend(dst []Color, operands *Operands, math *Math) {
	if vectors {
		n := len(dst) + Slack
		_, _, _ = dst[:n], operands.First[:n], operands.Other[:n]
		_, _ = operands.Depth[:n], operands.OtherDepth[:n]
		blendVector(dst, operands, math)
		return
	}
	blendPortable(dst, operands, math)
}

// Light fills dst with src as opaque pixels of eight bits a channel. Unlike the other
// loops it stays within dst, which is a row of the picture.
func Light(dst []uint32, src []Color, levels *Levels) {
	if whole := len(dst) &^ 7; vectors && whole > 0 {
		lightVector(dst[:whole], src[:whole], levels)
		if dst, src = dst[whole:], src[whole:]; len(dst) == 0 {
			return
		}
	}
	lightPortable(dst, src, levels)
}

// Interleave fills dst, whose length is even, from even and odd in turn.
func Interleave(dst, even, odd []uint32) {
	if vectors {
		_, _, _ = dst[:len(dst)+Slack], even[:len(dst)/2+Slack], odd[:len(dst)/2+Slack]
		interleaveVector(dst, even, odd)
		return
	}
	interleavePortable(dst, even, odd)
}
