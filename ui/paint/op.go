// Package paint turns lists of boxes, text and images into pixels. Everything
// is measured in units that one scale converts to pixels, so a screen is laid
// out once and is sharp at any size. Only Renderer needs a graphics device.
package paint

import (
	"image"
	"image/color"
)

// Color is a colour with straight alpha. The zero Color draws nothing.
type Color color.NRGBA

// RGB makes an opaque colour from 0xRRGGBB.
func RGB(hex uint32) Color { return Color{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xFF} }

// RGBA implements color.Color.
func (c Color) RGBA() (r, g, b, a uint32) { return color.NRGBA(c).RGBA() }

// Faded multiplies the colour's opacity by a fraction.
func (c Color) Faded(opacity float32) Color {
	c.A = uint8(float32(c.A) * opacity)
	return c
}

// Point is a position in units.
type Point struct{ X, Y float32 }

// Rect is a rectangle in units.
type Rect struct{ X, Y, W, H float32 }

// Right is the position of the right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom is the position of the bottom edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Center is the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Contains reports whether p is inside r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Inset moves the sides in by x, and the top and bottom by y.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Centered is a rectangle of the given size around r's centre.
func (r Rect) Centered(w, h float32) Rect { return r.Inset((r.W-w)/2, (r.H-h)/2) }

// Intersect is the part that r and other share, which may be empty.
func (r Rect) Intersect(other Rect) Rect {
	x, y := max(r.X, other.X), max(r.Y, other.Y)
	return Rect{x, y, min(r.Right(), other.Right()) - x, min(r.Bottom(), other.Bottom()) - y}
}

// Op draws one thing: a line of text if Text is set, else an image if Image is
// set, else a box. Ops are comparable, so that a list which has not changed
// need not be drawn again.
type Op struct {
	Rect Rect
	// Clip bounds what is drawn.
	Clip  Rect
	Color Color

	// Text starts at Rect's left edge, and is centred on its height.
	Text string
	Font Font

	// Image is stretched over Rect. It must be a pointer, and never change.
	Image image.Image

	// Radius rounds the corners of a box or an image.
	Radius float32
	// Outline, if set, leaves only a border that thick inside the box's edge.
	Outline float32
	// Blur, if set, softens the box's edge over that distance on either side.
	Blur float32
	// Erase makes Rect transparent again, in place of drawing anything.
	Erase bool
}
