package nesppu

import "math/bits"

// The bytes of a sprite in OAM.
const (
	spriteY = iota
	spriteTile
	spriteAttributes
	spriteX
	spriteSize
)

const (
	attributePalette = 3
	attributeBehind  = 1 << 5
	attributeFlipX   = 1 << 6
	attributeFlipY   = 1 << 7

	spritesPerLine = 8
	spritePalettes = 0x10
	emptySlotTile  = 0xFF // what a unit without a sprite fetches
)

// spriteUnit draws one sprite: it counts X down, then shifts its pixels out.
type spriteUnit struct {
	X, Low, High, Attributes uint8
}

func paletteBaseOf(attributes uint8) uint8 { return spritePalettes | attributes&attributePalette<<2 }

// colour is the unit's nth pixel from now, 0 if transparent.
func (u *spriteUnit) colour(n int) uint8 { return u.Low<<(n&7)>>7 | u.High<<(n&7)>>7<<1 }

type sprites struct {
	Units [spritesPerLine]spriteUnit
	// Counting is off if rendering was when the line before ended. Every unit
	// then draws at once, as if its X were 0.
	Counting bool
	// LateStart follows the skipped dot, which delays Counting past the first
	// pixel.
	LateStart  bool
	ZeroLoaded bool // the first unit can set the hit flag

	// The sprite being fetched.
	FetchY, FetchTile uint8
	_                 [1]byte
}

func (s *sprites) spritesLoaded() bool {
	for i := range s.Units {
		if s.Units[i].Low|s.Units[i].High != 0 {
			return true
		}
	}
	return false
}

// stepSprites moves the units by a pixel, and returns the foremost opaque one's
// palette index (or 0) and its number.
func (s *sprites) stepSprites() (index uint8, front int) {
	for i := len(s.Units) - 1; i >= 0; i-- {
		u := &s.Units[i]
		if s.Counting && u.X != 0 {
			if u.X--; !s.LateStart {
				continue
			}
		}
		if colour := u.colour(0); colour != 0 {
			index, front = paletteBaseOf(u.Attributes)|colour, i
		}
		u.Low <<= 1
		u.High <<= 1
	}
	s.LateStart = false
	return index, front
}

// shiftSprites is stepSprites over some pixels.
func (s *sprites) shiftSprites(pixels int) {
	for i := range s.Units {
		u := &s.Units[i]
		waited := min(s.offset(u), pixels)
		u.X -= uint8(waited)
		u.Low <<= min(pixels-waited, 8)
		u.High <<= min(pixels-waited, 8)
	}
}

// offset counts the pixels before a unit draws.
func (s *sprites) offset(u *spriteUnit) int {
	if !s.Counting {
		return 0
	}
	return int(u.X)
}

// countSprites is some pixels with rendering off, which stops the shifters but
// not the counters.
func (s *sprites) countSprites(pixels int) {
	s.LateStart = false
	if !s.Counting {
		return
	}
	for i := range s.Units {
		s.Units[i].X = uint8(max(0, int(s.Units[i].X)-pixels))
	}
}

func (r *registers) spriteHeight() uint16 { return 8 << (r.Control / controlTallSprites & 1) }

// inRange compares a Y with the line's low byte, so the pre-render line counts
// as line 5 and can load stale sprites for line 0.
func (s *state) inRange(y uint8) bool { return s.Line&0xFF-uint16(y) < s.spriteHeight() }

func (s *state) spriteAddress(y, tile, attributes uint8) uint16 {
	return s.spriteRowAddress(s.Line-uint16(y), tile, attributes)
}

// spriteRowAddress counts rows from the sprite's top on the screen.
func (r *registers) spriteRowAddress(row uint16, tile, attributes uint8) uint16 {
	if attributes&attributeFlipY != 0 {
		row = ^row
	}
	if r.Control&controlTallSprites != 0 {
		return uint16(tile&1)<<12 | uint16(tile&0xFE)<<4 | row&8<<1 | row&7
	}
	return uint16(r.Control&controlSpriteTable)<<9 | uint16(tile)<<4 | row&7
}

// spritePlane is what a unit loads from a fetched bit plane.
func (p *PPU) spritePlane(data, y, attributes uint8) uint8 {
	if !p.inRange(y) {
		return 0
	}
	return flipped(data, attributes)
}

func flipped(data, attributes uint8) uint8 {
	if attributes&attributeFlipX != 0 {
		return bits.Reverse8(data)
	}
	return data
}

// stepSpriteFetch is one of the eight dots that load a unit from secondary OAM.
func (p *PPU) stepSpriteFetch() {
	p.beginSpriteFetch()
	slot, phase := (p.Dot-dotSpriteFetch)/8, (p.Dot-dotSpriteFetch)%8
	u := &p.Units[slot]
	p.OAMBuffer = p.OAM2[slot*spriteSize+min(phase, spriteX)]
	p.OAM2Address = uint8(slot*spriteSize+min(phase+1, spriteX)+phase/7) % oam2Size

	switch phase {
	case spriteY:
		p.FetchY = p.OAMBuffer
	case spriteTile:
		p.FetchTile = p.OAMBuffer
	case spriteAttributes:
		u.Attributes = p.OAMBuffer
	case spriteX:
		u.X = p.OAMBuffer
	}
	switch addr := p.spriteAddress(p.FetchY, p.FetchTile, u.Attributes); phase / 2 {
	case 0, 1:
		p.stepRead(nameAddress(p.V), FetchUnused)
	case 2:
		if p.stepRead(addr, FetchSprite) {
			u.Low = p.spritePlane(p.Data, p.FetchY, u.Attributes)
		}
	case 3:
		if p.stepRead(addr|planeOffset, FetchSprite) {
			u.High = p.spritePlane(p.Data, p.FetchY, u.Attributes)
		}
	}
	p.reloadScrollAt(p.Dot)
}

// beginSpriteFetch ends evaluation and takes over its results.
func (p *PPU) beginSpriteFetch() {
	if p.evaluated < dotSpriteFetch {
		p.finishEvaluation()
	}
	p.OAMAddress, p.Copying, p.OAM2Full, p.OAMDone = 0, 0, false, true
	p.ZeroLoaded = p.ZeroFound
	if p.renderer.extra.wanted && p.Dot == dotSpriteFetch {
		p.renderer.fetchExtraSprites(p.now)
	}
}

// firstSprite is the lowest-numbered of a set, which must not be empty.
func (s *state) firstSprite(set uint64) *[spriteSize]uint8 {
	return (*[spriteSize]uint8)(s.OAM[bits.TrailingZeros64(set)%64*spriteSize:])
}
