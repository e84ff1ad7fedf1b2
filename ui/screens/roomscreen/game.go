package roomscreen

import (
	"twoup/netplay/room"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// gameChooser changes the host's game, and finds a guest's copy of it.
type gameChooser struct {
	*roomState

	// searched is the library in which a missing game was last looked for.
	searched *library.Catalogue
}

func (g *gameChooser) pick() {
	title := "Choose a game"
	if g.host == nil {
		title = "Your copy of the game"
	}
	games.Pick(g.sh, title, g.use)
}

// use changes the host's game, or offers a guest's copy of it.
func (g *gameChooser) use(game *play.Game) {
	g.room.UseGame(game)
	switch {
	case g.host == nil && game.Info.SHA256 == g.status.Room.Game.SHA256:
		// Among the recent games, it is found without asking next time.
		g.sh.GoBeforeExit(func() { _ = library.Remember(g.sh.Store, game) })
	case g.host != nil && !g.status.Room.Playing:
		if g.host.Game = game; len(g.status.Room.Members) > 1 {
			g.showOwners()
		}
	}
}

// lookForGame searches again for a missing game when the library has changed,
// as it does when its first scan ends or the player adds a folder.
func (g *gameChooser) lookForGame() {
	catalogue := g.sh.Library.Catalogue()
	if g.status.Me().ROM != room.ROMAbsent || catalogue == g.searched || catalogue.Scanning {
		return
	}
	g.searched = catalogue
	rom := g.status.Room.Game.SHA256
	g.sh.Go(g.root, func() func() {
		game := g.sh.Library.Find(rom)
		return func() {
			if game != nil && g.status.NoGame != nil && g.status.Room.Game.SHA256 == rom {
				g.room.UseGame(game)
			}
		}
	})
}

func (g *gameChooser) missingGame() w.Widget {
	if g.status.NoGame == nil {
		return nil
	}
	return w.Column(w.Tight,
		w.Notice(shell.Sentence(g.status.NoGame), w.Caution),
		w.Button{Label: "Find my copy", Icon: w.IconFolderOpen, Kind: w.Primary, Default: true, OnPress: g.pick},
	)
}

// missingMusic names who lacks the MSU-1 tracks, and lets the host do without them.
func (g *gameChooser) missingMusic() w.Widget {
	r := &g.status.Room
	var lacking room.Set
	for _, m := range r.Members {
		lacking = lacking.With(m.ID, m.LacksOptionalMedia)
	}
	if lacking == 0 || r.Settings.WithoutOptionalMedia {
		return nil
	}
	without := w.Button{Label: "Use the game's own music", Icon: w.IconSound, OnPress: func() { g.useMusic(false) }}
	return w.Column(w.Tight, w.Notice(r.Names(lacking)+" will not hear the MSU-1 music, for want of its files.", w.Caution), w.If(g.host != nil, without))
}

func (g *gameChooser) useMusic(on bool) {
	settings := g.status.Room.Settings
	settings.WithoutOptionalMedia = !on
	g.room.Configure(settings)
}

// showOwners shows the host who has the game that it has just chosen, as the guests find out.
func (g *gameChooser) showOwners() {
	g.sh.Show(func(dismiss func()) w.Widget {
		var rows []w.Widget
		for _, m := range g.status.Room.Guests() {
			rows = append(rows, w.Item{Title: m.Name, Quiet: true, Trailing: copyBadge(m.ROM)})
		}
		return w.Dialog{
			Title: "Who has " + g.status.Room.Game.Title + "?", Text: "Everyone needs their own copy: twoup never sends one.", Body: w.Group(rows...), OnBack: dismiss,
			Buttons: []w.Widget{
				w.Button{Label: "Choose another", OnPress: func() { dismiss(); g.pick() }},
				w.Button{Label: "Keep it", Kind: w.Primary, Default: true, OnPress: dismiss},
			},
		}
	})
}

var copyWords = [...]string{
	room.ROMSearching: "Looking for it", room.ROMFound: "Has it", room.ROMAbsent: "Lacks the game", room.ROMIncompatible: "Has another version",
}

func copyBadge(found room.ROMStatus) w.Widget {
	switch found {
	case room.ROMSearching:
		return w.Badge(copyWords[found], w.IconSearch, w.Muted)
	case room.ROMFound:
		return w.Badge(copyWords[found], w.IconCheck, w.Good)
	default:
		return w.Badge(copyWords[found], w.IconWarning, w.Caution)
	}
}
