package games

import (
	"slices"

	"twoup/play/library"
	w "twoup/ui/widget"
)

const initials = "#ABCDEFGHIJKLMNOPQRSTUVWXYZ"

var (
	orders      = []library.Order{library.ByTitle, library.ByLastPlayed, library.ByPlayTime}
	orderLabels = []string{"Title", "Last played", "Play time"}
)

// showOptions opens the dialog that jumps to a letter, and sets the order and the view.
func (p *Picker) showOptions() {
	p.keepPlace()
	p.fill()
	current, present := 'A', map[rune]bool{}
	for i, game := range p.cells.games {
		if present[game.Initial()] = true; i == p.cells.anchor {
			current = game.Initial()
		}
	}
	settings := &p.sh.Settings.Library
	p.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		letter := func(i int) w.Widget {
			initial := rune(initials[i])
			button := w.Button{Label: string(initial), Narrow: true, Default: initial == current}
			if present[initial] {
				button.OnPress = func() { dismiss(); p.jumpTo(initial) }
			}
			return button
		}
		view := 0
		if settings.List {
			view = 1
		}
		return w.Dialog{
			Title: "Find a game", Width: 480, OnBack: dismiss,
			Body: w.Column(w.Gap,
				w.Grid{Count: len(initials), CellWidth: 44, Gap: w.Tight, Cell: letter},
				w.Choice{Label: "Sort by", Options: orderLabels, Selected: slices.Index(orders, library.Order(settings.Order)), OnChange: func(i int) {
					settings.Order = string(orders[i])
					p.startFromTop()
					p.focusGames()
				}},
				w.Choice{Label: "View", Options: []string{"Grid", "List"}, Selected: view, OnChange: func(i int) {
					settings.List = i == 1
					p.edition++
					p.focusGames()
				}},
			),
			Buttons: []w.Widget{
				w.Button{Label: "Search", Icon: w.IconSearch, OnPress: func() { dismiss(); p.sh.Screens.Focus(p, searchID) }},
				w.Button{Label: "Done", OnPress: dismiss},
			},
		}
	})
}

// jumpTo sorts by title, and moves the focus to the first game under a letter.
func (p *Picker) jumpTo(initial rune) {
	p.sh.Settings.Library.Order = string(library.ByTitle)
	p.startFromTop()
	if at := slices.IndexFunc(p.cells.games, func(game library.Listing) bool { return game.Initial() == initial }); at >= 0 {
		p.place, p.cells.anchor = p.cells.games[at].Key, at
	}
	p.focusGames()
}
