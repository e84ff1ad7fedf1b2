package games

import (
	"strings"

	"twoup/emu"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// ChangeDisk asks which of a game's sides to put in the drive. Sides count from 1,
// and current is 0 if the side in the drive is not known.
func ChangeDisk(sh *shell.Shell, sides, current int, insert func(side int)) {
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		var rows []w.Widget
		for side := 1; side <= sides; side++ {
			name := emu.DiskSideName(side)
			row := w.Item{Icon: w.IconSave, Title: strings.ToUpper(name[:1]) + name[1:], OnPress: func() {
				dismiss()
				insert(side)
			}}
			if side == current {
				row.Detail = "In the drive"
			}
			rows = append(rows, row)
		}
		return w.Page{
			Title: "Change the disk", Subtitle: "Sides change by themselves until you choose one, and again after a reset", OnBack: dismiss,
			Body: w.Scroll{Child: w.Column(w.Tight, rows...)},
		}
	})
}
