package solo

import (
	"cmp"
	"strings"

	"twoup/emu"
	"twoup/play"
	"twoup/ui/screens/files"
	"twoup/ui/screens/games"
	"twoup/ui/screens/savedata"
	w "twoup/ui/widget"
)

func (g *gameScreen) showDetails() {
	info, region, more := g.game.Info, g.running.Region(), w.Glyph{Icon: w.IconRight}
	g.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		return w.Page{Title: "This game", Subtitle: info.Title, OnBack: dismiss, Body: w.Scroll{Child: w.Column(w.Tight,
			w.Item{Title: "View", Detail: "How much of the game fills the window", Trailing: more, OnPress: func() { g.view.Show(info) }},
			w.Item{Title: "Controllers", Detail: g.options.describeControllers(), Trailing: more, OnPress: g.options.showControllers},
			g.time.speedRow(),
			g.options.runAheadRow(),
			g.options.tweakRows(),
			w.Item{Title: "Change the region", Detail: "Now " + strings.ToUpper(region.String()), Trailing: more, OnPress: g.reopener.askRegion},
			w.If(info.DiskSides == 0, w.Item{Title: "Correct the cartridge", Detail: "Its board or battery, if the game misbehaves or does not save", Trailing: more, OnPress: g.reopener.showCartridge}),
			g.reopener.patchRows(),
			w.If(info.Battery, w.Item{Title: "Import a save", Detail: "A copy of another emulator's .srm or .sav", Trailing: more, OnPress: func() {
				files.Choose(g.sh, files.Request{Title: "Import a save", Extensions: play.SaveExtensions(), OnChoose: g.reopener.importSave})
			}}),
			w.If(info.Battery, w.Item{Title: "Export the save", Detail: "For another emulator or a flash cart", Trailing: more, OnPress: func() { savedata.Export(g.sh, g.game) }}),
			w.Pad(0, w.Gap, w.Card(w.Column(w.Tight,
				w.If(g.game.Known.Name != "", fact("Known as", g.game.Known.Name)),
				fact("Cartridge", games.Console(info.System, emu.NTSC)+", "+info.Board),
				fact("File", cmp.Or(g.game.Source, "None")),
				fact("SHA-256", info.SHA256.String()),
			))),
		)}}
	})
}

func fact(name, value string) w.Widget {
	return w.Panes(w.Gap, w.Sized(72, 0, w.Text{Text: name, Style: w.Small}), w.Grow(w.Text{Text: value, Style: w.Small, Color: w.Ink}))
}
