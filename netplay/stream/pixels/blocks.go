package pixels

import (
	"slices"

	"twoup/emu"
)

const (
	blockSize = 8
	// history is how many pictures a block can refer to. Games flicker and animate in short cycles.
	history = 8
	// Each part of a motion vector is from -maxMotion to maxMotion - 1.
	maxMotion = 16
	// margin surrounds a plane, so that no vector or neighbour lies outside it.
	margin = maxMotion + 2
)

// plane is a picture with a margin of zeros.
type plane struct {
	width, height, stride int
	pixels                []emu.Pixel
}

func newPlane(width, height int) plane {
	stride := width + 2*margin
	return plane{width, height, stride, make([]emu.Pixel, stride*(height+2*margin))}
}

func (p *plane) offset(x, y int) int { return (y+margin)*p.stride + x + margin }

func (p *plane) line(y int) []emu.Pixel { return p.pixels[p.offset(0, y):][:p.width] }

// rect is a block's area, from an offset into a plane.
type rect struct{ at, width, height int }

// vector leads from a pixel to where it was in an earlier picture.
type vector struct{ x, y, age int8 }

func (p *plane) distance(v vector) int { return int(v.y)*p.stride + int(v.x) }

func (c *codec) copyBlock(area rect, motion vector) {
	p, previous := &c.current, &c.earlier[motion.age]
	distance := p.distance(motion)
	for at := area.at; at < area.at+area.height*p.stride; at += p.stride {
		copy(p.pixels[at:][:area.width], previous.pixels[at+distance:])
	}
}

// differences counts the pixels that motion gets wrong, and may stop once it reaches limit.
func (c *codec) differences(area rect, motion vector, limit int) (count int) {
	p, previous := &c.current, &c.earlier[motion.age]
	distance := p.distance(motion)
	for at := area.at; at < area.at+area.height*p.stride && count < limit; at += p.stride {
		earlier := previous.pixels[at+distance:][:area.width]
		for i, pixel := range p.pixels[at:][:len(earlier)] {
			count += flag(pixel != earlier[i])
		}
	}
	return count
}

// block says how one block is coded.
type block struct {
	motion vector
	// exact says that the block is a copy, and that none of its pixels are coded.
	exact bool
}

// blockModel codes blocks. A game has few layers that scroll, so a vector is
// nearly always one of the last few.
type blockModel struct {
	// recent holds the last vectors, the latest first.
	recent   [6]vector
	isRecent [6][2][2]chance
	x, y     [2 * maxMotion]chance
	age      [history]chance
	isExact  [2][2][2]chance
}

func (m *blockModel) code(bits *bitCoder, b, left, above block) block {
	rank := 0
	for ; rank < len(m.recent); rank++ {
		if v := m.recent[rank]; bits.bit(&m.isRecent[rank][flag(v == above.motion)][flag(left.exact)], v == b.motion) {
			b.motion = v
			break
		}
	}
	if rank == len(m.recent) {
		b.motion.x = int8(bits.number(m.x[:], int(b.motion.x)+maxMotion) - maxMotion)
		b.motion.y = int8(bits.number(m.y[:], int(b.motion.y)+maxMotion) - maxMotion)
		b.motion.age = int8(bits.number(m.age[:], int(b.motion.age)))
		rank--
	}
	copy(m.recent[1:], m.recent[:rank])
	m.recent[0] = b.motion
	b.exact = bits.bit(&m.isExact[flag(left.exact)][flag(above.exact)][flag(rank == 0)], b.exact)
	return b
}

// motionSearch chooses the blocks' vectors for one picture.
type motionSearch struct {
	// failures counts the blocks for which no vector was exact.
	failures int
}

func (s *motionSearch) choose(c *codec, area rect) block {
	const (
		// Another vector must save this many pixels to be worth naming.
		worthChanging = 4
		// In a picture where nothing merely scrolls, as in Mode 7, a full search is
		// wasted. After this many failures only one block in searchEvery gets one.
		maxFailures, searchEvery = 32, 12
	)
	best := c.blocks.recent[0]
	fewest := c.differences(area, best, blockSize*blockSize)
	still := [1]vector{}
	for _, candidates := range [][]vector{c.blocks.recent[1:], still[:]} {
		for _, v := range candidates {
			if fewest == 0 {
				break
			}
			limit := max(fewest-worthChanging, 1)
			if count := c.differences(area, v, limit); count < limit {
				best, fewest = v, count
			}
		}
	}
	if fewest <= worthChanging {
		return block{best, fewest == 0}
	}
	if s.failures < maxFailures || s.failures%searchEvery == 0 {
		if v, found := exactMotion(c, area); found {
			return block{v, true}
		}
	}
	if s.failures++; s.failures < maxFailures || s.failures%searchEvery == 0 {
		best = nearestMotion(c, area, best, fewest-worthChanging)
	}
	return block{motion: best}
}

// nearestMotion looks in the older pictures for a vector that gets fewer than limit
// pixels wrong. It tries only sideways, which is how most layers scroll.
func nearestMotion(c *codec, area rect, best vector, limit int) vector {
	const reach = 8
	for age := range int8(history) {
		for x := int8(-reach); x <= reach; x++ {
			v := vector{x: x, age: age}
			if count := c.differences(area, v, limit); count < limit {
				best, limit = v, count
			}
		}
	}
	return best
}

// exactMotion tries every vector into the previous picture, the smaller vertical parts first.
func exactMotion(c *codec, area rect) (v vector, found bool) {
	// One row rules out nearly all of them.
	at := area.at + area.height/2*c.current.stride
	row := c.current.pixels[at:][:area.width]
	for i := range 2 * maxMotion {
		v.y = int8(i>>1 ^ -(i & 1))
		for v.x = -maxMotion; v.x < maxMotion; v.x++ {
			if slices.Equal(row, c.earlier[0].pixels[at+c.current.distance(v):][:len(row)]) && c.differences(area, v, 1) == 0 {
				return v, true
			}
		}
	}
	return v, false
}
