package shell

import (
	"math"
	"slices"

	"twoup/ui/paint"
	"twoup/ui/widget"
)

// toastSpot is a place where toasts may stand, and the widest that they are there.
type toastSpot struct {
	x, y  widget.Alignment
	width float32
}

// toastSpots lists the places in order of preference. Games put their dialogue
// and their players at the foot of the picture, so there toasts stay at the top.
func toastSpots(overGame bool) (spots []toastSpot) {
	widths := []float32{580, 440, 340, 260}
	if !overGame {
		for _, width := range widths {
			spots = append(spots, toastSpot{widget.Start, widget.End, width})
		}
	}
	for _, width := range widths {
		for _, x := range []widget.Alignment{widget.Middle, widget.End, widget.Start} {
			spots = append(spots, toastSpot{x, widget.Start, width})
		}
	}
	return spots
}

func (spot toastSpot) view(toasts []toast) widget.Widget {
	lines := make([]widget.Widget, len(toasts))
	for i, t := range toasts {
		lines[i] = widget.Align(spot.x, spot.y, widget.Float(widget.Text{Text: t.text, Lines: int(3000 / spot.width)}))
	}
	return widget.Pad(12, widget.Tight, widget.Align(spot.x, spot.y, widget.Sized(spot.width, 0, widget.Column(widget.Tight, lines...))))
}

// layout puts the newest toasts where they cover none of the controls, and
// as little as possible of the text in beneath. Older toasts for which there is
// no such place wait for their turn.
func (t *Toasts) layout(env widget.Env, controls []widget.Control, beneath []paint.Op, overGame bool) (best []paint.Op) {
	var controlAreas, textAreas []paint.Rect
	for _, control := range controls {
		if control.ID == PreviewID { // better covered than a control
			textAreas = append(textAreas, control.Visible)
		} else {
			controlAreas = append(controlAreas, control.Visible.Inset(0, widget.Tight))
		}
	}
	for _, op := range beneath {
		if op.Text != "" {
			textAreas = append(textAreas, op.Rect.Intersect(op.Clip))
		}
	}
	for t.waiting = 0; t.waiting < len(t.list); t.waiting++ {
		least := [2]float32{math.MaxFloat32}
		for _, spot := range toastSpots(overGame) {
			ops := t.layer.Layout(spot.view(t.list[t.waiting:]), env)
			covers := [2]float32{overlap(ops, controlAreas), overlap(ops, textAreas)}
			if slices.Compare(covers[:], least[:]) < 0 {
				best, least = ops, covers
			}
			if covers == [2]float32{} {
				break
			}
		}
		if least[0] == 0 || t.waiting == len(t.list)-1 {
			break
		}
	}
	return best
}

// overlap measures how much of some areas the ops cover.
func overlap(ops []paint.Op, areas []paint.Rect) (total float32) {
	for _, op := range ops {
		for _, area := range areas {
			if common := op.Rect.Intersect(area); !common.Empty() {
				total += common.W * common.H
			}
		}
	}
	return total
}
