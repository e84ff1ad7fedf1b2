package clip

import (
	"image"

	"twoup/emu"
	"twoup/ui/video"
)

// canvas scales a console's pictures, whose size can change from one frame to
// the next, to a clip's one size. Its pixels are square, because chat programs
// and browsers often ignore a file's own note of its aspect.
type canvas struct {
	emu.Picture
	options video.Options
	info    emu.Info
	// rowsPerLine is the height of one of the console's lines.
	rowsPerLine int
	columns     []int
}

func (j Job) newCanvas(rowsPerLine int) *canvas {
	options := j.Picture
	options.Scaling = video.Sharp
	return &canvas{options: options, info: j.Footage.Info, rowsPerLine: rowsPerLine}
}

// paint replaces the canvas's pixels. The first picture decides its size.
func (c *canvas) paint(picture emu.Picture) {
	frame := &video.Frame{Picture: picture, System: c.info.System, Region: c.info.Region}
	if c.Pixels == nil {
		const ample = 1 << 16
		shape := c.options.Place(frame, image.Pt(ample, ample))
		height := shape.Lines * c.rowsPerLine
		width := height * shape.Target.Dx() / shape.Target.Dy()
		// Video codecs keep one colour for each two pixels, across and down.
		c.Width, c.Height = (width+1)&^1, (height+1)&^1
		c.Pixels = make([]emu.Pixel, c.Width*c.Height)
	}
	place := c.options.Place(frame, image.Pt(c.Width, c.Height))
	source, target := place.Source, place.Target
	// Only a picture of another shape gets bars: rounding alone must not leave one.
	if whole := image.Rect(0, 0, c.Width, c.Height); whole.Inset(2).In(target) {
		target = whole
	} else {
		for i := range c.Pixels {
			c.Pixels[i] = emu.RGB(0, 0, 0)
		}
	}
	c.columns = c.columns[:0]
	for x := range target.Dx() {
		c.columns = append(c.columns, source.Min.X+nearest(x, target.Dx(), source.Dx()))
	}
	var above []emu.Pixel
	aboveRow := -1
	for y := range target.Dy() {
		row := source.Min.Y + nearest(y, target.Dy(), source.Dy())
		out := c.Pixels[(target.Min.Y+y)*c.Width+target.Min.X:][:len(c.columns)]
		if row == aboveRow {
			copy(out, above)
			continue
		}
		in := picture.Pixels[row*picture.Width:]
		for x, column := range c.columns {
			out[x] = in[column]
		}
		above, aboveRow = out, row
	}
}

// nearest is the one of m equal parts that lies under the middle of part i of n.
func nearest(i, n, m int) int { return (2*i + 1) * m / (2 * n) }
