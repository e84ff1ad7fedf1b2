package snesppu

import "math/bits"

const (
	spriteCount  = 128
	oamHighTable = 4 * spriteCount

	attributeSecondSheet = 1 << 0
	attributeMirrorX     = 1 << 6
	attributeMirrorY     = 1 << 7
)

// oam has four bytes for each sprite, and then two more bits for each.
type oam [oamHighTable + spriteCount/4]uint8

// sprite is one entry of OAM.
type sprite struct {
	x                   int // -256 to 255
	y, tile, attributes uint8
}

// sprite gives an entry, and 1 if it has the large size.
func (o *oam) sprite(number uint8) (s sprite, large uint8) {
	n := uint(number % spriteCount)
	high := o[oamHighTable+n/4] >> (n % 4 * 2)
	return sprite{x: int(o[4*n]) - int(high&1)<<8, y: o[4*n+1], tile: o[4*n+2], attributes: o[4*n+3]}, high >> 1 & 1
}

// spriteSize is in dots and lines.
type spriteSize struct{ width, height uint8 }

// spriteSizes gives the small size and the large one. Interlaced sprites show
// every other row in each field, and the small oblong ones turn square.
func (r *registers) spriteSizes() [2]spriteSize {
	sizes := spriteSizeChoices[r.OBSEL>>5]
	if r.SETINI&setiniSpriteInterlace != 0 {
		sizes[0].height, sizes[1].height = sizes[0].width/2, sizes[1].height/2
	}
	return sizes
}

var spriteSizeChoices = [8][2]spriteSize{
	{{8, 8}, {16, 16}}, {{8, 8}, {32, 32}}, {{8, 8}, {64, 64}}, {{16, 16}, {32, 32}},
	{{16, 16}, {64, 64}}, {{32, 32}, {64, 64}}, {{16, 32}, {32, 64}}, {{16, 32}, {32, 32}},
}

// counts says whether a sprite counts towards a line's limit of 32. A sprite at
// X = -256 does, though it is not seen.
func (s sprite) counts(size spriteSize) bool { return s.x+int(size.width) > 0 || s.x == -256 }

// spriteSet has a bit for each sprite.
type spriteSet struct{ low, high uint64 }

func only(number uint8) spriteSet { return spriteSet{1 << number, 1 << (number - 64)} }

func (s spriteSet) and(t spriteSet) spriteSet { return spriteSet{s.low & t.low, s.high & t.high} }

func (s *spriteSet) toggle(t spriteSet) { s.low, s.high = s.low^t.low, s.high^t.high }

func (s spriteSet) size() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// appendFrom lists the members in order, starting at first and wrapping round.
func (s spriteSet) appendFrom(list []uint8, first uint8) []uint8 {
	if first >= 64 {
		s.low, s.high = s.high, s.low
	}
	shift := first % 64
	for half, members := range [2]uint64{s.low>>shift | s.high<<(64-shift), s.high>>shift | s.low<<(64-shift)} {
		for ; members != 0; members &= members - 1 {
			list = append(list, (first+uint8(64*half+bits.TrailingZeros64(members)))%spriteCount)
		}
	}
	return list
}

// spriteIndex sorts OAM by line, so that no line has to scan it.
type spriteIndex struct {
	stale          bool
	sizes          [2]spriteSize
	onLine         [256]spriteSet
	counted, large spriteSet
}

func (x *spriteIndex) rebuild(o *oam, sizes [2]spriteSize) {
	*x = spriteIndex{sizes: sizes}
	// Each line first holds the sprites that begin or end there.
	var running spriteSet
	for number := range uint8(spriteCount) {
		s, large := o.sprite(number)
		size, member := sizes[large], only(number)
		end := s.y + size.height
		x.onLine[s.y].toggle(member)
		x.onLine[end].toggle(member)
		if end < s.y {
			running.toggle(member)
		}
		if s.counts(size) {
			x.counted.toggle(member)
		}
		if large != 0 {
			x.large.toggle(member)
		}
	}
	for line := range x.onLine {
		running.toggle(x.onLine[line])
		x.onLine[line] = running
	}
}

// spritesOn gives the sprites that cross a line, and those of them that count.
func (p *PPU) spritesOn(line uint8) (all, counted spriteSet) {
	if p.stepped {
		return p.scanSprites(line)
	}
	if p.index.stale {
		p.index.rebuild(&p.OAM, p.Registers.spriteSizes())
	}
	all = p.index.onLine[line]
	return all, all.and(p.index.counted)
}

func (p *PPU) scanSprites(line uint8) (all, counted spriteSet) {
	sizes := p.Registers.spriteSizes()
	for number := range uint8(spriteCount) {
		if s, large := p.OAM.sprite(number); line-s.y < sizes[large].height {
			all.toggle(only(number))
			if s.counts(sizes[large]) {
				counted.toggle(only(number))
			}
		}
	}
	return all, counted
}

// sliversAtMost bounds the slivers that a set of sprites needs on one line.
func (x *spriteIndex) sliversAtMost(set spriteSet) int {
	large := set.and(x.large).size()
	return (large*int(x.sizes[1].width) + (set.size()-large)*int(x.sizes[0].width)) / 8
}
