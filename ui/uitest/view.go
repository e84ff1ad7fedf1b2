package uitest

import (
	"fmt"
	"image"
	"slices"

	"twoup/emu"
	"twoup/ui/paint"
	"twoup/ui/shell"
	"twoup/ui/video"
	"twoup/ui/widget"
)

// View is what a test can see of a program. It travels between processes as JSON.
type View struct {
	Running bool
	Title   string
	Scale   float32
	// Picture has no images in its ops. Images counts them.
	Picture  shell.Picture
	Images   int
	Controls []widget.Control
	// Frames counts the game pictures shown so far. Middle is the latest one's middle pixel.
	Frames uint64
	Middle emu.Pixel
	// Source is the part of the latest one that is in the window.
	Source image.Rectangle
}

// observer makes the views of one shell.
type observer struct{ frame video.Frame }

func (o *observer) view(sh *shell.Shell) View {
	v := View{Running: sh.Screens.Running(), Title: sh.Title, Scale: sh.Layout.Scale(), Picture: sh.Layout.Picture(), Controls: sh.Screens.Controls()}
	v.Picture.Ops = slices.Clone(v.Picture.Ops)
	for i, op := range v.Picture.Ops {
		if op.Image != nil {
			v.Images++
			v.Picture.Ops[i].Image = nil
		}
	}
	sh.Frontend.Fetch(&o.frame)
	v.Frames, v.Middle = o.frame.Serial, middleOf(o.frame.Picture)
	if len(o.frame.Pixels) > 0 {
		v.Source = sh.Settings.Picture.Place(&o.frame, image.Pt(1, 1)).Source
	}
	return v
}

func middleOf(picture emu.Picture) emu.Pixel {
	if len(picture.Pixels) == 0 {
		return 0
	}
	return picture.Pixels[picture.Height/2*picture.Width+picture.Width/2]
}

// foreground is the ops that no page or dimming covers.
func (v View) foreground() []paint.Op {
	ops := v.Picture.Ops
	for i, op := range slices.Backward(ops) {
		if op.Text == "" && op.Rect == op.Clip && op.Rect.X == 0 && op.Rect.Y == 0 {
			return ops[i:]
		}
	}
	return ops
}

func isIcon(op paint.Op) bool { return op.Font.Family == paint.Icons }

// checkText finds text that is cut off, or that runs into other text.
func checkText(ops []paint.Op) error {
	const tolerance = 1
	for i, op := range ops {
		if op.Text == "" {
			continue
		}
		// Scrolling cuts lines at the top and bottom, and a field slides its
		// text sideways, behind a clip no higher than itself.
		inside := op.Rect.Inset(tolerance, tolerance)
		shown := inside.Intersect(op.Clip)
		scrolls, slides := op.Clip.Y > 0, op.Clip.H <= 2*op.Rect.H
		if shown.W < inside.W-tolerance && !slides || shown.H < inside.H-tolerance && !scrolls {
			return fmt.Errorf("the text %q is clipped", op.Text)
		}
		for _, later := range ops[i+1:] {
			if shown.Intersect(later.Rect).Intersect(later.Clip).Empty() {
				continue
			}
			if later.Text != "" {
				return fmt.Errorf("the texts %q and %q overlap", op.Text, later.Text)
			}
			if later.Color.A > 0x80 && later.Outline == 0 {
				break // a dialog or toast covers it
			}
		}
	}
	return nil
}
