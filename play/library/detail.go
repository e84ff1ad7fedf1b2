package library

import (
	"math"
	"slices"

	"twoup/emu"
)

// A picture is measured in cells that are about one background tile each.
const (
	cellColumns, cellRows, cellSide = 32, 28, 8
	measuredWidth, measuredHeight   = cellColumns * cellSide, cellRows * cellSide
)

// features is what the search for a title screen knows of one picture.
type features struct {
	// detail rates the picture from 0, for a blank one, to 1. A logo is small or
	// stands on white, and a page of text has two colours, so the rating grows with
	// how much of the screen is drawn on, how varied the drawing is, and its colours.
	detail float64
	// drawn says which cells have something in them.
	drawn  [cellRows][cellColumns]bool
	colors histogram
}

func measure(picture emu.Picture) *features {
	f := &features{}
	if picture.Width < measuredWidth || picture.Height < measuredHeight {
		return f
	}
	patterns := map[uint64]bool{}
	drawnRows := 0
	for y := range cellRows {
		for x := range cellColumns {
			if pattern := edgesInCell(picture, x, y, &f.colors); pattern != 0 {
				f.drawn[y][x], patterns[pattern] = true, true
			}
		}
		if f.drawn[y] != [cellColumns]bool{} {
			drawnRows++
		}
	}
	const fullPatterns, fullColors = 150, 6
	height := float64(drawnRows) / cellRows
	variety := min(float64(len(patterns))/fullPatterns, 1)
	colorfulness := min(f.colors.foregroundColors()/fullColors, 1)
	f.detail = math.Sqrt(height*variety*colorfulness) * f.colors.brightness()
	if f.colors.background() == white {
		f.detail *= 0.3
	}
	return f
}

// resembles reports whether two pictures are drawn on in mostly the same cells,
// and in mostly the same colours.
func (f *features) resembles(other *features) bool {
	both, either := 0, 0
	for y := range cellRows {
		for x := range cellColumns {
			if f.drawn[y][x] && other.drawn[y][x] {
				both++
			}
			if f.drawn[y][x] || other.drawn[y][x] {
				either++
			}
		}
	}
	background := f.colors.background()
	shared, foreground := 0, 0
	for color, count := range f.colors {
		if color != background {
			shared, foreground = shared+min(count, other.colors[color]), foreground+count
		}
	}
	return 2*both >= either && 2*shared >= foreground
}

// edgesInCell has a bit for each dot of a cell that differs from the dot
// diagonally before it. It also counts the cell's dots in colors.
func edgesInCell(picture emu.Picture, column, row int, colors *histogram) (pattern uint64) {
	// Lines beyond the 224 that every television shows are left out.
	scaleX, scaleY := picture.Width/measuredWidth, picture.Height/measuredHeight
	top := (picture.Height - scaleY*measuredHeight) / 2
	dotAt := func(x, y int) emu.Pixel { return picture.Pixels[(top+y*scaleY)*picture.Width+x*scaleX] }
	for y := row * cellSide; y < (row+1)*cellSide; y++ {
		for x := column * cellSide; x < (column+1)*cellSide; x++ {
			dot := dotAt(x, y)
			if pattern <<= 1; dot != dotAt(max(x-1, 0), max(y-1, 0)) {
				pattern |= 1
			}
			colors.add(dot)
		}
	}
	return pattern
}

// histogram counts dots by colour, at three bits for each of red, green and blue.
type histogram [1 << 9]int

func (h *histogram) add(dot emu.Pixel) { h[dot>>5&0o7|dot>>10&0o70|dot>>15&0o700]++ }

const white = 0o777

// background is the commonest colour.
func (h *histogram) background() int { return slices.Index(h[:], slices.Max(h[:])) }

// foregroundColors is how many equally common colours would be as varied as
// the dots that are not of the background.
func (h *histogram) foregroundColors() float64 {
	const total = measuredWidth * measuredHeight
	background := h.background()
	entropy := 0.0
	for color, count := range h {
		if color != background && count > 0 {
			share := float64(count) / float64(total-h[background])
			entropy -= share * math.Log(share)
		}
	}
	return math.Exp(entropy)
}

// brightness is that of the picture's brightest colour, from 0 to 1. It is low
// in the middle of a fade.
func (h *histogram) brightness() float64 {
	const enoughDots, bright = 32, 6
	brightest := 0
	for color, count := range h {
		if count >= enoughDots {
			brightest = max(brightest, color&7, color>>3&7, color>>6)
		}
	}
	return min(float64(brightest)/bright, 1)
}
