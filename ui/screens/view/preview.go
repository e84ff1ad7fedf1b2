package view

import (
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// Preview lays out settings beside the game's picture, so that the player sees
// what each one does. The zero Preview is ready for use.
type Preview struct {
	// enlarged gives the picture the whole window, but for one row of settings.
	enlarged bool
}

// Page fills page with tabs, which may be nil, and rows. While there is no
// picture to show, the result is a plain page.
func (p *Preview) Page(sh *shell.Shell, page w.Page, tabs w.Widget, rows w.Scroll) w.Widget {
	const pageWidth, listWidth, besideFrom, belowHeight, rowHeight = 1200, 480, 800, 150, 60
	if sh.Frontend.Blank() {
		page.Body = w.Column(12, tabs, w.Grow(rows))
		return page
	}
	resize := func() {
		p.enlarged = !p.enlarged
		sh.Screens.RevealFocus()
	}
	picture := shell.Preview(resize)
	if p.enlarged {
		strip := w.Row(w.Gap, w.Grow(w.Sized(0, rowHeight, rows)), w.Button{ID: "Shrink the picture", Icon: w.IconClose, OnPress: resize})
		return w.Stack(
			w.Shortcuts{{Action: w.Back, Do: resize}, {Action: w.Extra, Do: resize}},
			w.Column(0, w.Grow(picture), w.Pad(w.Gap, w.Tight, w.Center(w.Sized(w.MinWidth, 0, strip)))),
		)
	}
	page.Width = pageWidth
	page.Shortcuts = append(page.Shortcuts, w.Shortcut{Action: w.Extra, Label: "Enlarge the picture", Do: resize})
	page.Body = w.Column(12, tabs, w.Grow(w.Adaptive(func(width float32) w.Widget {
		if width < besideFrom {
			return w.Column(w.Tight, w.Grow(rows), w.Sized(0, belowHeight, picture))
		}
		return w.Panes(w.Wide, w.Sized(listWidth, 0, rows), w.Grow(picture))
	})))
	return page
}
