package solo

import (
	"twoup/emu"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/games"
	"twoup/ui/screens/savedata"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// reopener makes the changes for which a game must be opened again: its region,
// its cartridge, its patches and its save.
type reopener struct{ *openGame }

func (r *reopener) askRegion() {
	now := r.running.Region()
	r.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		option := func(label string, region emu.Region) w.Widget {
			item := w.Item{Title: label, Quiet: true, Default: region == now, OnPress: func() {
				dismiss()
				r.reload(r.inRegion, func(o *play.LoadOptions) { o.Region = region })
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
				w.If(r.game.Info.System == emu.NES, option("Dendy", emu.Dendy)),
			),
			Buttons: []w.Widget{w.Button{Label: "Cancel", OnPress: dismiss}},
		}
	})
}

// inRegion starts the game over, unless it already runs in the same region.
func (r *reopener) inRegion(sh *shell.Shell, game *play.Game) {
	if game.Info.Region == r.running.Region() {
		r.game = game
	} else {
		open(sh, game, play.StartOffline)
	}
}

// reload opens the game's file again with other options, and remembers them. Until that has worked, this run stays.
func (r *reopener) reload(use func(*shell.Shell, *play.Game), change func(*play.LoadOptions)) {
	entry := library.EntryOf(r.game)
	change(&entry.Options)
	games.Load(r.sh, entry, func(game *play.Game) {
		r.sh.Toasts.Warn(game.RememberOptions(r.sh.Store))
		if game.Info.SHA256 != r.game.Info.SHA256 {
			r.sh.Screens.ReturnHome()
			r.sh.Toasts.Warn(library.Forget(r.sh.Store, r.game.Info.SHA256)) // its file now opens as the other game
		}
		use(r.sh, game)
	})
}

func (r *reopener) importSave(path string) {
	savedata.ConfirmImport(r.sh, r.game, path, func(found *play.FoundSave) {
		r.replaceProgress(func() (*play.Game, error) { return r.game, found.Import() })
	})
}

func (r *reopener) bringBack(entry play.HistoryEntry) {
	r.replaceProgress(func() (*play.Game, error) { return play.BringBack(r.sh.Store, r.game, entry) })
}

// replaceProgress closes the game, calls replace, and continues from whatever the save then holds.
func (r *reopener) replaceProgress(replace func() (*play.Game, error)) {
	r.sh.Screens.ReturnHome()
	game, err := replace()
	if start(r.sh, game, play.ResumeOffline); err != nil {
		r.sh.Dialogs.Alert("That did not work", err)
	}
}
