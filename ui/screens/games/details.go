package games

import (
	"cmp"
	"path/filepath"

	"twoup/emu"
	"twoup/play/library"
	w "twoup/ui/widget"
)

// details is the dialog about one of the Picker's games, in which a version is chosen.
type details struct {
	picker *Picker
	game   library.Listing
	// choosing says that the player asked to play, so the focus starts on a version.
	choosing bool
}

func (d *details) View() w.Widget {
	p, game := d.picker, d.game
	dismiss := func() { p.sh.Screens.Remove(d) }
	favourite := w.Button{ID: "Favourite", Label: "Add to favourites", Icon: w.IconStar, Default: !d.choosing, OnPress: func() {
		dismiss()
		p.setFavourite(game.Group, !game.Favourite)
	}}
	if game.Favourite {
		favourite.Label = "Remove from favourites"
	}
	facts := w.Column(2,
		w.Text{Text: joinFacts(Console(game.System, emu.NTSC), Count(len(game.Versions), "version"))},
		w.Text{Text: cmp.Or(played(game.Stats), "Not played yet"), Style: w.Small},
	)
	rows := []w.Widget{w.Pad(0, w.Tight, w.Row(w.Wide, w.Sized(112, 0, p.cells.picture(game)), w.Grow(facts)))}
	for _, version := range game.Versions {
		place := filepath.Join(version.Source, version.Options.Entry)
		if version.IsBuiltin() {
			place = "Built in"
		}
		rows = append(rows, w.Item{
			ID: version.SHA256.String(), Icon: w.IconPlay, Title: game.Label(version), Detail: place, Wrap: true,
			Trailing: w.Text{Text: playTime(p.history.Stats[version.SHA256].Seconds), Style: w.Small, Lines: 1},
			Default:  d.choosing && version.SHA256 == game.Preferred.SHA256, OnPress: func() { Load(p.sh, game.Exactly(version), p.use) },
		})
	}
	return w.Dialog{
		Title: game.Title, Width: 560, Body: w.Column(w.Tight, rows...), OnBack: dismiss,
		Buttons: []w.Widget{favourite, w.Button{Label: "Close", OnPress: dismiss}},
	}
}
