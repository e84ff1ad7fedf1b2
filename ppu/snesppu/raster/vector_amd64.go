//go:build !purego

package raster

import "golang.org/x/sys/cpu"

var vectors = cpu.X86.HasAVX2

//go:noescape
func decodeVector(dst *Plane, at int, memory *Memory, slivers []Sliver, row uint32, planes int)

//go:noescape
func sampleVector(dst *Plane, from, to int, memory *Memory, walk *Walk)

//go:noescape
func mergeVector(dst, src *Plane, from, to int)

//go:noescape
func splitVector(even, odd, src *Plane, from, to int)

//go:noescape
func lookUpVector(dst []Color, indices []uint8, palette *[256]Color)

// blendVector works out what is done with a pixel that takes part, where the other
// screen has a pixel and where it has none. Zero leaves the pixel as it is.
func blendVector(dst []Color, operands *Operands, math *Math) {
	const takeOther, halve, useResult = 0x80, 0x40, 0x20
	var forOther, forFixed uint8 = takeOther | useResult, 0
	if math.HalveOther {
		forOther |= halve
	}
	if math.HalveFixed {
		forFixed = halve | useResult
	} else if math.Fixed != 0 {
		forFixed = useResult
	}
	blendBlocks(dst, operands, math, forOther, forFixed)
}

//go:noescape
func blendBlocks(dst []Color, operands *Operands, math *Math, forOther, forFixed uint8)

//go:noescape
func lightVector(dst []uint32, src []Color, levels *Levels)

//go:noescape
func interleaveVector(dst, even, odd []uint32)
