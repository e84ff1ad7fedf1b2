package widget

import "twoup/ui/paint"

// Grid lays out cells of one height in as many columns as fit. Only the cells
// near the view are made, so inside a Scroll it can hold thousands.
type Grid struct {
	Count int
	// CellWidth is the least that a cell needs; zero makes a list.
	CellWidth float32
	Gap       float32
	// Cell makes one cell. A control in it needs an ID of its own.
	Cell func(i int) Widget
	// Anchor is a cell that is made even while it is far from the view, so that
	// it can take the focus, which then scrolls to it.
	Anchor int
	// OnView, unless nil, is told at each layout that the cells from first to
	// just before end are in view.
	OnView func(first, end int)
}

func (g Grid) width(*frame) float32 { return g.CellWidth }

func (g Grid) shape(f *frame, width float32) (columns int, cellWidth, cellHeight float32) {
	columns = 1
	if g.CellWidth > 0 {
		columns = max(1, int((width+g.Gap)/(g.CellWidth+g.Gap)))
	}
	cellWidth = (width+g.Gap)/float32(columns) - g.Gap
	return columns, cellWidth, g.Cell(0).height(f, cellWidth)
}

func (g Grid) height(f *frame, width float32) float32 {
	if g.Count == 0 {
		return 0
	}
	columns, _, cellHeight := g.shape(f, width)
	return float32((g.Count+columns-1)/columns)*(cellHeight+g.Gap) - g.Gap
}

func (g Grid) place(f *frame, r paint.Rect) {
	if g.Count == 0 {
		return
	}
	columns, w, h := g.shape(f, r.W)
	rowStart := func(y float32, rowsLater int) int {
		row := int(max(y-r.Y, 0)/(h+g.Gap)) + rowsLater
		return min(max(row*columns, 0), g.Count)
	}
	if g.OnView != nil {
		g.OnView(rowStart(f.clip.Y, 0), rowStart(f.clip.Bottom(), 1))
	}
	placeCell := func(i int) {
		g.Cell(i).place(f, paint.Rect{X: r.X + float32(i%columns)*(w+g.Gap), Y: r.Y + float32(i/columns)*(h+g.Gap), W: w, H: h})
	}
	// One more row on either side gives the focus somewhere to go.
	first, end := rowStart(f.clip.Y, -1), rowStart(f.clip.Bottom(), 2)
	if g.Anchor < first {
		placeCell(g.Anchor)
	}
	for i := first; i < end; i++ {
		placeCell(i)
	}
	if g.Anchor >= end && g.Anchor < g.Count {
		placeCell(g.Anchor)
	}
}
