package snesppu

import "twoup/ppu/snesppu/raster"

// shape has a bit for each way that a dot can lie among the two windows: bit 0
// in neither, 1 in the first alone, 2 in the second alone, and 3 in both.
type shape uint8

const (
	nowhere    shape = 0b0000
	inWindow1  shape = 0b1010
	inWindow2  shape = 0b1100
	everywhere shape = 0b1111
)

// windowShape is where a layer's windows, inverted and combined, hold.
func (r *registers) windowShape(l layer) shape {
	selection := shape(r.WSEL[l>>1%3] >> (l & 1 * 4))
	one, two := inWindow1^selection&1*everywhere, inWindow2^selection>>2&1*everywhere
	switch selection & 0b1010 {
	case 0b0000:
		return nowhere
	case 0b0010:
		return one
	case 0b1000:
		return two
	}
	return [4]shape{one | two, one & two, one ^ two, one ^ two ^ everywhere}[r.WLOG[l>>2&1]>>(l&3*2)&3]
}

// colorShapes are where the main screen is made black, and where colour math is off.
func (r *registers) colorShapes() (black, plain shape) {
	if r.CGWSEL>>4 == 0 {
		return nowhere, nowhere
	}
	inside := r.windowShape(colorWindow)
	choices := [4]shape{nowhere, inside ^ everywhere, inside, everywhere}
	return choices[r.CGWSEL>>6], choices[r.CGWSEL>>4&3]
}

// zone is a stretch of a span with no window's edge inside it.
type zone struct {
	from, to int
	lies     shape // one bit
}

// zones are found when a span first needs them.
type zones struct {
	count int
	list  [5]zone
}

func (r *renderer) windowZones() []zone {
	z := &r.zones
	if z.count > 0 {
		return z.list[:z.count]
	}
	left1, right1 := r.windowEdges(0)
	left2, right2 := r.windowEdges(1)
	for from := r.from; from < r.to; z.count++ {
		to := min(r.to, r.edgeAfter(from, left1, right1), r.edgeAfter(from, left2, right2))
		windows := bit(from >= left1) ^ bit(from >= right1) | (bit(from >= left2)^bit(from >= right2))<<1
		z.list[z.count] = zone{from, to, 1 << windows}
		from = to
	}
	return z.list[:z.count]
}

// windowEdges gives the first place in a window, and the first after it.
func (r *renderer) windowEdges(window int) (from, to int) {
	switch left, right := int(r.registers.WH[2*window]), int(r.registers.WH[2*window+1]); {
	case left < right:
		return r.edge(left), r.edge(right + 1)
	case left == right: // games park a window like this, so it does not fill a margin
		return r.place(left), r.place(right + 1)
	}
	return 0, 0
}

// edgeAfter gives the first of a window's edges after a place, or else the span's end.
func (r *renderer) edgeAfter(at, left, right int) int {
	edge := r.to
	if right > at {
		edge = right
	}
	if left > at {
		edge = left
	}
	return edge
}

// cutOut makes a plane transparent within a shape.
func (r *renderer) cutOut(plane *raster.Plane, hidden shape) {
	if hidden == nowhere {
		return
	}
	for _, z := range r.windowZones() {
		if hidden&z.lies != 0 {
			clear(plane.Depth[z.from:z.to])
		}
	}
}
