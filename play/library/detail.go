package library

import (
	"math"

	"twoup/emu"
)

// A picture is measured in cells that are about one background tile each.
const (
	cellColumns, cellRows, cellSide = 32, 28, 8
	measuredWidth, measuredHeight   = cellColumns * cellSide, cellRows * cellSide
)

// layout says which cells of a picture have something drawn in them.
type layout [cellRows][cellColumns]bool

// resembles reports whether most of what is drawn in either layout is drawn in both.
func (l *layout) resembles(other *layout) bool {
	both, either := 0, 0
	for y := range cellRows {
		for x := range cellColumns {
			if l[y][x] && other[y][x] {
				both++
			}
			if l[y][x] || other[y][x] {
				either++
			}
		}
	}
	return 10*both >= 6*either
}

// measure rates a picture from 0, for a blank one, to 1. A logo is small and a
// page of text has two colours, so the rating grows with how much of the screen
// is drawn on, with how varied the drawing is, and with its colours.
func measure(picture emu.Picture) (detail float64, cells layout) {
	if picture.Width < measuredWidth || picture.Height < measuredHeight {
		return 0, cells
	}
	var colors histogram
	patterns := map[uint64]bool{}
	drawnRows := 0
	for y := range cellRows {
		for x := range cellColumns {
			if pattern := edgesInCell(picture, x, y, &colors); pattern != 0 {
				cells[y][x], patterns[pattern] = true, true
			}
		}
		if cells[y] != [cellColumns]bool{} {
			drawnRows++
		}
	}
	const fullPatterns, fullColors = 150, 6
	height := float64(drawnRows) / cellRows
	variety := min(float64(len(patterns))/fullPatterns, 1)
	colorfulness := min(colors.foregroundColors()/fullColors, 1)
	return math.Sqrt(height*variety*colorfulness) * colors.brightness(), cells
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

// foregroundColors is how many equally common colours would be as varied as
// the dots that are not of the commonest colour.
func (h *histogram) foregroundColors() float64 {
	background, total := 0, 0
	for color, count := range h {
		if total += count; count > h[background] {
			background = color
		}
	}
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
