package raster

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// stretch is random input for the loops. Where there are no vectors, the tests
// compare the portable loops with themselves.
type stretch struct {
	*rand.Rand
	from, to int
}

func eachStretch(t *testing.T, same func(s stretch) bool) {
	t.Helper()
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		from := random.IntN(100)
		if s := (stretch{random, from, from + 1 + random.IntN(600)}); !same(s) {
			t.Fatalf("seed %d: pixels %d to %d differ from the portable loop's", seed, s.from, s.to)
		}
	}
}

func (s stretch) byte() uint8 { return uint8(s.Uint32()) }
func (s stretch) bool() bool  { return s.IntN(2) == 0 }

func (s stretch) plane() *Plane {
	var p Plane
	for i := range p.Index {
		p.Index[i], p.Depth[i] = s.byte(), s.byte()%16*0x11
	}
	return &p
}

func (s stretch) colors() []Color {
	colors := make([]Color, RowSize)
	for i := range colors {
		colors[i] = s.Uint32() & 0x1F1F1F
	}
	return colors
}

func (s stretch) memory() *Memory {
	var m Memory
	for i := range m.Words {
		m.Words[i] = uint16(s.Uint32() & s.Uint32())
	}
	return &m
}

func (s stretch) samePlanes(a, b *Plane) bool {
	return slices.Equal(a.Index[:s.to], b.Index[:s.to]) && slices.Equal(a.Depth[:s.to], b.Depth[:s.to])
}

// sameRows has two loops fill a stretch of a row.
func (s stretch) sameRows(loop, portable func(dst []uint32)) bool {
	got, want := make([]uint32, RowSize), make([]uint32, RowSize)
	loop(got[s.from:s.to])
	portable(want[s.from:s.to])
	return slices.Equal(got[:s.to], want[:s.to])
}

func TestDecodeMatchesPortable(t *testing.T) {
	eachStretch(t, func(s stretch) bool {
		planes, row, memory := 2<<s.IntN(3), s.Uint32N(8), s.memory()
		slivers := make([]Sliver, RowSize/8)
		for i := range slivers {
			slivers[i] = s.Uint32() &^ uint32(4*planes-8)
		}
		slivers = slivers[:(s.to-s.from+7)/8]
		var got, want Plane
		Decode(&got, s.from, memory, slivers, row, planes)
		decodePortable(&want, s.from, memory, slivers, row, planes)
		return s.samePlanes(&got, &want)
	})
}

func TestSampleMatchesPortable(t *testing.T) {
	eachStretch(t, func(s stretch) bool {
		memory, walk := s.memory(), Walk{
			X: s.Int32N(1<<19) - 1<<17, Y: s.Int32N(1<<19) - 1<<17, StepX: s.Int32N(2048) - 1024, StepY: s.Int32N(2048) - 1024,
			Fraction: 8 + s.Uint32N(7), Outside: [...]Outside{OutsideRepeats, OutsideTile0, OutsideTransparent}[s.IntN(3)],
			IndexBits: s.byte(), Depths: [2]uint8{s.byte(), s.byte()},
		}
		var got, want Plane
		Sample(&got, s.from, s.to, memory, &walk)
		samplePortable(&want, s.from, s.to, memory, &walk)
		return s.samePlanes(&got, &want)
	})
}

func TestMergeMatchesPortable(t *testing.T) {
	eachStretch(t, func(s stretch) bool {
		src, got := s.plane(), s.plane()
		want := *got
		Merge(got, src, s.from, s.to)
		mergePortable(&want, src, s.from, s.to)
		return s.samePlanes(got, &want)
	})
}

func TestSplitMatchesPortable(t *testing.T) {
	eachStretch(t, func(s stretch) bool {
		var got, want [2]Plane
		src := s.plane()
		Split(&got[0], &got[1], src, s.from, s.to)
		splitPortable(&want[0], &want[1], src, s.from, s.to)
		return s.samePlanes(&got[0], &want[0]) && s.samePlanes(&got[1], &want[1])
	})
}

func TestLookUpMatchesPortable(t *testing.T) {
	eachStretch(t, func(s stretch) bool {
		indices, palette := s.plane().Index[:], (*[256]Color)(s.colors())
		for at := s.IntN(100); at < RowSize-100; at += 100 + s.IntN(100) {
			flat := indices[at:][:s.IntN(100)]
			for i := range flat {
				flat[i] = indices[at]
			}
		}
		return s.sameRows(
			func(dst []uint32) { LookUp(dst, indices, palette) },
			func(dst []uint32) { lookUpPortable(dst, indices, palette) })
	})
}

func TestBlendMatchesPortable(t *testing.T) {
	eachStretch(t, func(s stretch) bool {
		operands := Operands{s.colors(), s.colors(), s.plane().Depth[:], s.plane().Depth[:]}
		math := Math{uint16(s.Uint32()), s.byte(), s.Uint32() & 0x1F1F1F, s.IntN(4) == 0, s.bool(), s.bool(), s.bool()}
		if s.bool() { // whole blocks are then left as they are
			math.Fixed, math.FixedUpTo = 0, 0xEE+s.byte()%2*0x11
		}
		return s.sameRows(
			func(dst []uint32) { Blend(dst, &operands, &math) },
			func(dst []uint32) { blendPortable(dst, &operands, &math) })
	})
}

func TestLightMatchesPortable(t *testing.T) {
	eachStretch(t, func(s stretch) bool {
		src, levels := s.colors(), (*Levels)(s.plane().Index[:])
		return s.sameRows(
			func(dst []uint32) { Light(dst, src, levels) },
			func(dst []uint32) { lightPortable(dst, src, levels) })
	})
}

func TestInterleaveMatchesPortable(t *testing.T) {
	eachStretch(t, func(s stretch) bool {
		even, odd := s.colors(), s.colors()
		s.to += (s.to - s.from) % 2
		return s.sameRows(
			func(dst []uint32) { Interleave(dst, even, odd) },
			func(dst []uint32) { interleavePortable(dst, even, odd) })
	})
}
