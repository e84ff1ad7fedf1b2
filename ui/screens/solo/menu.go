package solo

import (
	"twoup/ui/screens/games"
	"twoup/ui/screens/lobby"
	"twoup/ui/screens/options"
	"twoup/ui/screens/savedata"
	w "twoup/ui/widget"
)

func (g *gameScreen) openMenu() {
	sh := g.sh
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		resume := func() {
			g.time.paused = false
			dismiss()
		}
		return w.Dialog{Title: games.Title(g.game.Info.Title), OnBack: dismiss, Width: 500, Body: w.Panes(w.Gap,
			w.Grow(w.Group(
				w.MenuItem(w.IconPlay, "Resume", resume),
				w.MenuItem(w.IconSave, "Save state", func() { g.states.browse(true) }),
				w.MenuItem(w.IconFolderOpen, "Load state", func() { g.states.browse(false) }),
				w.If(g.game.Info.DiskSides > 0, w.MenuItem(w.IconDrive, "Change the disk", func() {
					games.ChangeDisk(sh, g.game.Info.DiskSides, g.running.DiskSide(), func(side int) { g.running.InsertDisk(side); resume() })
				})),
				w.MenuItem(w.IconReset, "Reset", func() { g.states.reset(); resume() }),
				w.MenuItem(w.IconRefresh, "Start over", func() { StartOver(sh, g.game) }),
				w.MenuItem(w.IconClock, "Save history", func() { savedata.ShowHistory(sh, g.game, g.reopener.bringBack) }),
				w.MenuItem(w.IconHome, "Close the game", func() { sh.UnlessUnsaved("Close anyway", func() { sh.Screens.Remove(g) }) }),
			)),
			w.Grow(w.Group(
				w.MenuItem(w.IconUsers, "Invite friends", g.invite),
				w.MenuItem(w.IconWand, "Cheats", g.cheats.show),
				w.MenuItem(w.IconCamera, "Screenshot", g.screenshot),
				w.MenuItem(w.IconFilm, "Save a clip", func() { g.clips.SaveWithDialog(g.running.Recent()) }),
				w.MenuItem(w.IconInfo, "This game", g.showDetails),
				w.MenuItem(w.IconSettings, "Settings", func() { options.Show(sh) }),
				w.MenuItem(w.IconPower, "Quit", sh.AskToQuit),
			)),
		)}
	})
}

// invite opens a room that carries on from this moment.
func (g *gameScreen) invite() {
	from := g.running.Continuation()
	g.sh.Screens.Remove(g)
	lobby.AskHost(g.sh, from)
}
