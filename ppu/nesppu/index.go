package nesppu

import "math/bits"

// spriteIndex knows what an undisturbed evaluation finds on each line. Sets of
// sprites have bit n for sprite n.
type spriteIndex struct {
	chip     *state
	stale    bool // OAM or the sprites' height has changed
	onLine   [256]uint64
	lowTable uint64 // sprites on screen that, if tall, come from pattern table 0
	// overflowFrom is the first line, from each on, that sets the overflow flag, or noOverflow.
	overflowFrom [256]uint8
}

// noOverflow is a line that is never evaluated.
const noOverflow = 0xFF

func (index *spriteIndex) spritesOn(line uint16) uint64 {
	if index.stale {
		index.rebuild()
	}
	return index.onLine[uint8(line)]
}

func (index *spriteIndex) nextOverflow(line uint16) uint16 {
	if index.stale {
		index.rebuild()
	}
	return uint16(index.overflowFrom[uint8(line)])
}

// overflows reports whether a line's evaluation sets the overflow flag.
func (index *spriteIndex) overflows(line uint16) bool { return index.nextOverflow(line) == line }

func (index *spriteIndex) rebuild() {
	height := uint8(index.chip.spriteHeight())
	*index = spriteIndex{chip: index.chip}
	// At first onLine holds the sprites that a line has and the next lacks, or the reverse.
	for sprite := range len(index.chip.OAM) / spriteSize {
		if y := index.chip.OAM[sprite*spriteSize+spriteY]; y < Height {
			index.onLine[y-1] ^= 1 << sprite
			index.onLine[y-1+height] ^= 1 << sprite
			index.lowTable |= uint64(^index.chip.OAM[sprite*spriteSize+spriteTile]&1) << sprite
		}
	}
	index.onLine[len(index.onLine)-1] = 0 // the line before line 0
	found, overflow := uint64(0), uint8(noOverflow)
	for line := len(index.onLine) - 1; line >= 0; line-- {
		found ^= index.onLine[line]
		if bits.OnesCount64(found) >= spritesPerLine && line < Height && index.findsNinthSprite(uint16(line), found) {
			overflow = uint8(line)
		}
		index.onLine[line], index.overflowFrom[line] = found, overflow
	}
}

// findsNinthSprite is the search that goes on after the first eight of a line's sprites.
func (index *spriteIndex) findsNinthSprite(line uint16, found uint64) bool {
	for range spritesPerLine - 1 {
		found &= found - 1
	}
	height := index.chip.spriteHeight()
	for addr := (bits.TrailingZeros64(found) + 1) * spriteSize; addr < len(index.chip.OAM); addr = nextOverflowProbe(addr) {
		if line-uint16(index.chip.OAM[addr]) < height {
			return true
		}
	}
	return false
}
