package pixels

import (
	"slices"

	"twoup/emu"
)

const (
	guessCount = 7
	// A table of guesses has 1 << tableBits entries.
	tableBits = 16
)

// guess is the colour that last followed some context. Its top byte, which is
// the same in every pixel, holds instead how often in a row the guess was right.
type guess uint32

const (
	opaque     = 0xFF << 24
	maxStreak  = 3
	streakUnit = 1 << 24
)

func (g guess) color() emu.Pixel { return emu.Pixel(g) | opaque }

func (g guess) streak() int { return int(g / streakUnit) }

func (g *guess) learn(color emu.Pixel) {
	switch {
	case g.color() != color:
		*g = guess(color &^ opaque)
	case g.streak() < maxStreak:
		*g += streakUnit
	}
}

// pixelModel is what has been learnt about the pixels so far.
type pixelModel struct {
	// byShape guesses from six neighbours, and so knows tiles and sprites that have
	// been seen before. byChange guesses from how the nearest pixels were in the
	// previous picture, and so follows fades and cycling colours.
	byShape, byChange [1 << tableBits]guess
	// isGuess estimates each guess, by which others it agrees with and by the neighbourhood.
	isGuess [guessCount][1 << 13]chance

	// A pixel that no guess fits is named by its place in palette, or else spelled
	// out. It then replaces the palette's oldest colour.
	palette   [256]emu.Pixel
	oldest    uint8
	inPalette chance
	place     [64][256]chance
	channels  [3][256]chance
}

func mix(hash uint32, p emu.Pixel) uint32 { return (hash ^ hash>>15 + p) * 0x9E3779B1 }

// codeRun codes count pixels of one row of one block.
func (c *codec) codeRun(at, count int, motion vector) {
	m, now, before := &c.colors, c.current.pixels, c.earlier[motion.age].pixels
	stride, distance := c.current.stride, c.current.distance(motion)
	for end := at + count; at < end; at++ {
		left, up, upLeft, upRight := now[at-1], now[at-stride], now[at-stride-1], now[at-stride+1]
		was, leftWas, upWas := before[at+distance], before[at+distance-1], before[at+distance-stride]
		near := mix(mix(1, left), up)
		shape := &m.byShape[mix(mix(mix(mix(near, upLeft), upRight), now[at-2]), now[at-2*stride])>>(32-tableBits)]
		change := &m.byChange[mix(mix(mix(near, was), leftWas), upWas)>>(32-tableBits)]

		guesses := [guessCount]emu.Pixel{change.color(), shape.color(), was, left, up, upRight, before[at+distance+1]}
		neighbourhood := flag(left == leftWas && up == upWas) | flag(left == upLeft)<<1 | flag(up == upLeft)<<2 | change.streak()<<3 | shape.streak()<<5
		color, guessed := now[at], false
		for rank, g := range guesses {
			if slices.Contains(guesses[:rank], g) {
				continue
			}
			agreement := flag(g == guesses[1]) | flag(g == was)<<1 | flag(g == left)<<2 | flag(g == up)<<3 | flag(g == upRight)<<4 | flag(g == guesses[6])<<5
			if guessed = c.bits.bit(&m.isGuess[rank][neighbourhood<<6|agreement], g == color); guessed {
				color = g
				break
			}
		}
		if !guessed {
			color = m.codeColor(&c.bits, color, left)
		}
		now[at] = color
		shape.learn(color)
		change.learn(color)
	}
}

func (m *pixelModel) codeColor(bits *bitCoder, color, left emu.Pixel) emu.Pixel {
	place := 0
	if !bits.reading {
		place = slices.Index(m.palette[:], color)
	}
	if bits.bit(&m.inPalette, place >= 0) {
		return m.palette[bits.number(m.place[mix(1, left)>>26][:], place)]
	}
	spelled := emu.Pixel(opaque)
	for i := range m.channels {
		spelled |= emu.Pixel(bits.number(m.channels[i][:], int(color>>(8*i)&0xFF))) << (8 * i)
	}
	m.palette[m.oldest] = spelled
	m.oldest++
	return spelled
}
