package solo

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/romfile"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/files"
	"twoup/ui/screens/games"
	"twoup/ui/screens/savedata"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

func (g *gameScreen) showDetails() {
	info, region, more := g.game.Info, g.running.Region(), w.Glyph{Icon: w.IconRight}
	g.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		return w.Page{Title: "This game", Subtitle: info.Title, OnBack: dismiss, Body: w.Scroll{Child: w.Column(w.Tight,
			w.Item{Title: "View", Detail: "How much of the game fills the window", Trailing: more, OnPress: func() { g.view.Show(info) }},
			w.Item{Title: "Controllers", Detail: g.describeControllers(), Trailing: more, OnPress: g.showControllers},
			g.speedRow(),
			g.runAheadRow(),
			g.tweakRows(),
			w.Item{Title: "Change the region", Detail: "Now " + strings.ToUpper(region.String()), Trailing: more, OnPress: g.askRegion},
			w.If(info.DiskSides == 0, w.Item{Title: "Correct the cartridge", Detail: "Its board or battery, if the game misbehaves or does not save", Trailing: more, OnPress: g.showCartridge}),
			g.patchRows(),
			w.If(info.Battery, w.Item{Title: "Import a save", Detail: "A copy of another emulator's .srm or .sav", Trailing: more, OnPress: func() {
				files.Choose(g.sh, files.Request{Title: "Import a save", Extensions: play.SaveExtensions(), OnChoose: g.importSave})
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

func (g *gameScreen) askRegion() {
	now := g.running.Region()
	g.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		option := func(label string, region emu.Region) w.Widget {
			item := w.Item{Title: label, Quiet: true, Default: region == now, OnPress: func() {
				dismiss()
				g.reload(g.inRegion, func(o *play.LoadOptions) { o.Region = region })
			}}
			if region == now {
				item.Trailing = w.Glyph{Icon: w.IconCheck, Color: w.Accent}
			}
			return item
		}
		return w.Dialog{
			Title: "Change the region", OnBack: dismiss,
			Text: "In another region the game starts over, and the save history keeps where you were.",
			Body: w.Group(
				option("The ROM's own", emu.RegionAuto), option("NTSC", emu.NTSC), option("PAL", emu.PAL),
				w.If(g.game.Info.System == emu.NES, option("Dendy", emu.Dendy)),
			),
			Buttons: []w.Widget{w.Button{Label: "Cancel", OnPress: dismiss}},
		}
	})
}

// inRegion starts the game over, unless it already runs in the same region.
func (g *gameScreen) inRegion(sh *shell.Shell, game *play.Game) {
	if game.Info.Region == g.running.Region() {
		g.game = game
	} else {
		open(sh, game, play.StartOffline)
	}
}

// reload opens the game's file again with other options, and remembers them. Until that has worked, this run stays.
func (g *gameScreen) reload(use func(*shell.Shell, *play.Game), change func(*play.LoadOptions)) {
	entry := library.EntryOf(g.game)
	change(&entry.Options)
	games.Load(g.sh, entry, func(game *play.Game) {
		g.sh.Toasts.Warn(game.RememberOptions(g.sh.Store))
		if game.Info.SHA256 != g.game.Info.SHA256 {
			g.sh.Screens.ReturnHome()
			g.sh.Toasts.Warn(library.Forget(g.sh.Store, g.game.Info.SHA256)) // its file now opens as the other game
		}
		use(g.sh, game)
	})
}

func (g *gameScreen) importSave(path string) {
	savedata.ConfirmImport(g.sh, g.game, path, func(found *play.FoundSave) {
		g.replaceProgress(func() (*play.Game, error) { return g.game, found.Import() })
	})
}

func (g *gameScreen) bringBack(entry play.HistoryEntry) {
	g.replaceProgress(func() (*play.Game, error) { return play.BringBack(g.sh.Store, g.game, entry) })
}

// replaceProgress closes the game, calls replace, and continues from whatever the save then holds.
func (g *gameScreen) replaceProgress(replace func() (*play.Game, error)) {
	g.sh.Screens.ReturnHome()
	game, err := replace()
	if start(g.sh, game, play.ResumeOffline); err != nil {
		g.sh.Dialogs.Alert("That did not work", err)
	}
}

// Drop takes a patch, a save, cheats or a state for this game, and leaves other files to the home screen.
func (g *gameScreen) Drop(path string) bool {
	switch extension := romfile.Extension(path); {
	case slices.Contains(romfile.PatchExtensions(), extension):
		g.applyPatch(path)
	case slices.Contains(play.SaveExtensions(), extension):
		g.importSave(path)
	case extension == play.CheatExtension:
		g.importCheats(path)
	case extension == "state":
		g.loadWith(filepath.Base(path), func() error {
			file, err := diskfile.Read(path, emu.MaxStateFileSize)
			if err != nil {
				return err
			}
			state, err := emu.DecodeStateFile(file)
			if err != nil {
				return err
			}
			return g.running.LoadState(state)
		})
	default:
		return false
	}
	return true
}
