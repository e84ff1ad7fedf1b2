// Package video shows a console's picture: its shape, its scaling, and the
// rhythm of the display that it appears on.
package video

import (
	"image"
	"math"

	"twoup/emu"
)

// Scaling is how the picture is enlarged.
type Scaling string

// The scalings. Any other word means Sharp.
const (
	Sharp   Scaling = "sharp"   // fills the window, blending only where pixels meet
	Integer Scaling = "integer" // every line equally high, with a border around
)

// Aspect is the picture's shape.
type Aspect string

// The aspects. Any other word means Television.
const (
	Television  Aspect = "8:7" // pixels as wide as a television drew them: 8:7, and wider in PAL
	FourByThree Aspect = "4:3"
	Square      Aspect = "square"
)

// Options are the player's settings.
type Options struct {
	Scaling Scaling `toml:"scaling"`
	Aspect  Aspect  `toml:"aspect"`
	// CropOverscan hides the lines that an NTSC television hid, where games leave junk.
	CropOverscan bool `toml:"crop_overscan"`
	// NESCrop and SNESCrop hide more, on top of CropOverscan.
	NESCrop  Crop `toml:"nes_crop"`
	SNESCrop Crop `toml:"snes_crop"`
	// Composite blends colours as an NTSC composite cable does.
	Composite bool `toml:"ntsc"`
	CRT       bool `toml:"crt"`
	// CRTStrength is in percent.
	CRTStrength int `toml:"crt_strength"`
	// Mode7Scale is as in emu.View.
	Mode7Scale int `toml:"hd_mode7"`
	// Palette is the NES's colours: one of Palettes, or the path of a .pal file.
	Palette string `toml:"palette"`
}

// MaxCrop is the most that a Crop takes off one edge.
const MaxCrop = 32

// Crop is the lines or dots to hide at each edge.
type Crop struct {
	Top    int `toml:"top"`
	Bottom int `toml:"bottom"`
	Left   int `toml:"left"`
	Right  int `toml:"right"`
}

// CropOf is a console's crop.
func (o *Options) CropOf(system emu.System) *Crop {
	if system == emu.SNES {
		return &o.SNESCrop
	}
	return &o.NESCrop
}

// apply crops r, whose rows are lines and whose columns are pixels.
func (c Crop) apply(r image.Rectangle, pixelsPerDot int) image.Rectangle {
	limit := func(n int) int { return min(max(n, 0), MaxCrop) }
	r.Min = r.Min.Add(image.Pt(limit(c.Left)*pixelsPerDot, limit(c.Top)))
	r.Max = r.Max.Sub(image.Pt(limit(c.Right)*pixelsPerDot, limit(c.Bottom)))
	return r
}

// DefaultOptions show what a television showed.
func DefaultOptions() Options {
	return Options{Scaling: Sharp, Aspect: Television, CropOverscan: true, CRTStrength: 100, Mode7Scale: 1, Palette: Palettes[0]}
}

const (
	// Both consoles draw 256 dots a line; hi-res, interlace and HD Mode 7 split dots and lines.
	dotsPerLine = 256
	mostLines   = 240
	safeLines   = 224

	ntscPixelAspect = 8.0 / 7
	palPixelAspect  = 2950000.0 / 2128137
)

// Placement says which part of a picture goes where in the window.
type Placement struct {
	Source, Target image.Rectangle
	// Lines is the number of scanlines shown.
	Lines int
}

// dots is the frame's width in the console's dots.
func (f *Frame) dots() int { return dotsPerLine + 2*f.Viewport.Margin() }

func (f *Frame) rowsPerLine() int { return (f.Height + mostLines - 1) / mostLines }

// Place fits a frame into a window.
func (o Options) Place(frame *Frame, window image.Point) Placement {
	rowsPerLine := frame.rowsPerLine()
	whole := image.Pt(frame.Width, frame.Height/rowsPerLine)
	visible := image.Rectangle{Max: whole}
	if o.CropOverscan && frame.Region == emu.NTSC && whole.Y > safeLines {
		visible.Min.Y = (whole.Y - safeLines + 1) / 2
		visible.Max.Y = visible.Min.Y + safeLines
	}
	shown := o.CropOf(frame.System).apply(visible, frame.Width/frame.dots()).Intersect(frame.OwnView.within(whole))

	screens := float64(shown.Dx()*frame.dots()) / float64(whole.X*dotsPerLine)
	height, width := float64(shown.Dy()), screens*o.widthInLines(visible.Dy(), frame.Region)
	scale := min(float64(window.X)/width, float64(window.Y)/height)
	if o.Scaling == Integer && scale >= 1 {
		scale = math.Floor(scale)
	}
	size := image.Pt(int(math.Round(width*scale)), int(math.Round(height*scale)))
	corner := window.Sub(size).Div(2)
	return Placement{
		Source: image.Rect(shown.Min.X, shown.Min.Y*rowsPerLine, shown.Max.X, shown.Max.Y*rowsPerLine),
		Target: image.Rectangle{Min: corner, Max: corner.Add(size)},
		Lines:  shown.Dy(),
	}
}

// widthInLines is the usual screen's width, in heights of a scanline.
func (o Options) widthInLines(lines int, region emu.Region) float64 {
	switch {
	case o.Aspect == Square:
		return dotsPerLine
	case o.Aspect == FourByThree:
		return float64(lines) * 4 / 3
	case region == emu.NTSC:
		return dotsPerLine * ntscPixelAspect
	default:
		return dotsPerLine * palPixelAspect
	}
}
