package solo

import (
	"slices"

	"twoup/emu"
	"twoup/play"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

const automatic = "Automatic"

// showCartridge lets the player overrule the ROM's header and the game database.
func (r *reopener) showCartridge() {
	override := r.game.Options.Override
	// An empty value is the automatic one, and comes first.
	choice := func(label string, value *string, values, names []string) w.Widget {
		values = slices.Concat([]string{""}, values)
		return w.Choice{
			Label: label, Options: slices.Concat([]string{automatic}, names), Selected: slices.Index(values, *value),
			OnChange: func(selected int) { *value = values[selected] },
		}
	}
	r.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		board := automatic
		if i := slices.IndexFunc(r.game.Boards(), func(b play.BoardChoice) bool { return b.Value == override.Board }); i >= 0 {
			board = r.game.Boards()[i].Name
		}
		apply := func() {
			if dismiss(); override != r.game.Options.Override {
				r.reload(func(sh *shell.Shell, game *play.Game) { open(sh, game, play.StartOffline) }, func(o *play.LoadOptions) { o.Override = override })
			}
		}
		return w.Dialog{
			Title: "Correct the cartridge", OnBack: dismiss,
			Text: "After a change the game starts over, and the save history keeps where you were.",
			Body: w.Group(
				w.Item{Title: "Board", Detail: board, Quiet: true, Trailing: w.Glyph{Icon: w.IconRight}, OnPress: func() { r.chooseBoard(&override.Board) }},
				w.If(r.game.Info.System == emu.NES, choice("Mirroring", &override.Mirroring, play.Mirrorings(), []string{"Horizontal", "Vertical", "Four screens"})),
				choice("Battery", &override.Battery, []string{"yes", "no"}, []string{"Yes", "No"}),
			),
			Buttons: []w.Widget{w.Button{Label: "Cancel", OnPress: dismiss}, w.Button{Label: "Apply", Kind: w.Primary, OnPress: apply}},
		}
	})
}

func (r *reopener) chooseBoard(chosen *string) {
	boards := slices.Concat([]play.BoardChoice{{Name: automatic}}, r.game.Boards())
	r.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		rows := make([]w.Widget, len(boards))
		for i, board := range boards {
			row := w.Item{Title: board.Name, Default: board.Value == *chosen, OnPress: func() { *chosen = board.Value; dismiss() }}
			if board.Value == *chosen {
				row.Trailing = w.Glyph{Icon: w.IconCheck, Color: w.Accent}
			}
			rows[i] = row
		}
		return w.Page{Title: "Board", Subtitle: "Now " + r.game.Info.Board, OnBack: dismiss, Body: w.Scroll{Child: w.Column(w.Tight, rows...)}}
	})
}
