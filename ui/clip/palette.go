package clip

import (
	"cmp"
	"math/bits"
	"slices"

	"twoup/emu"
)

// maxColors leaves one of a GIF's 256 indices for gifTransparent.
const maxColors = 255

// palette turns the pixels of one GIF image into indices. Up to maxColors
// colours stay exact, and more are merged by median cut.
type palette struct {
	runs    []run
	indexOf map[emu.Pixel]byte
}

// run is neighbouring pixels of one colour. It is left transparent unless any has changed.
type run struct {
	color   emu.Pixel
	length  int
	changed bool
}

func (p *palette) reset() { p.runs = p.runs[:0] }

func (p *palette) add(color emu.Pixel, changed bool) {
	if len(p.runs) == 0 || p.runs[len(p.runs)-1].color != color {
		p.runs = append(p.runs, run{color: color})
	}
	last := &p.runs[len(p.runs)-1]
	last.length++
	last.changed = last.changed || changed
}

// choose gives the colour table, which has 1<<indexBits entries.
func (p *palette) choose() (table []byte, indexBits int) {
	p.indexOf = map[emu.Pixel]byte{}
	var colors []emu.Pixel
	for _, run := range p.runs {
		if !run.changed {
			continue
		}
		if _, seen := p.indexOf[run.color]; !seen {
			p.indexOf[run.color], colors = 0, append(colors, run.color)
		}
	}
	boxes := medianCut(colors)
	indexBits = max(bits.Len(uint(len(boxes))), 2) // the least that GIF's LZW allows
	table = make([]byte, 3<<indexBits)
	for i, box := range boxes {
		for channel := range 3 {
			low, high := channelRange(box.colors, channel)
			table[3*(i+1)+channel] = byte((low + high) / 2)
		}
		for _, color := range box.colors {
			p.indexOf[color] = byte(i + 1)
		}
	}
	return table, indexBits
}

func (p *palette) appendIndices(indices []byte) []byte {
	for _, run := range p.runs {
		index := byte(gifTransparent)
		if run.changed {
			index = p.indexOf[run.color]
		}
		for range run.length {
			indices = append(indices, index)
		}
	}
	return indices
}

// box is colours that share an index. They differ most in channel, by spread.
type box struct {
	colors          []emu.Pixel
	channel, spread int
}

func newBox(colors []emu.Pixel) box {
	b := box{colors: colors}
	for channel := range 3 {
		if low, high := channelRange(colors, channel); high-low > b.spread {
			b.channel, b.spread = channel, high-low
		}
	}
	return b
}

// medianCut halves the widest box until each has one colour, or there are maxColors.
func medianCut(colors []emu.Pixel) []box {
	if len(colors) == 0 {
		return nil
	}
	boxes := []box{newBox(colors)}
	for len(boxes) < min(len(colors), maxColors) {
		widest := &boxes[0]
		for i := range boxes {
			if boxes[i].spread > widest.spread {
				widest = &boxes[i]
			}
		}
		whole, channel := widest.colors, widest.channel
		slices.SortFunc(whole, func(a, b emu.Pixel) int { return cmp.Compare(level(a, channel), level(b, channel)) })
		*widest = newBox(whole[:len(whole)/2])
		boxes = append(boxes, newBox(whole[len(whole)/2:]))
	}
	return boxes
}

func level(color emu.Pixel, channel int) int { return int(color >> (8 * channel) & 0xFF) }

func channelRange(colors []emu.Pixel, channel int) (low, high int) {
	low = 0xFF
	for _, color := range colors {
		low, high = min(low, level(color, channel)), max(high, level(color, channel))
	}
	return low, high
}
