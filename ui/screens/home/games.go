package home

import (
	"slices"
	"time"

	"twoup/emu"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/games"
	"twoup/ui/screens/solo"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// maxFromLibrary is how many games that were not played lately the home screen shows.
const maxFromLibrary = 12

// gameList is the games on the home screen.
type gameList struct {
	sh       *shell.Shell
	screen   *screen
	pictures *library.Pictures

	history  library.History
	contents *library.Contents
	// shown is the recent games, then some from the library, then the built-in
	// ones. The first is the featured one, and is never merely from the library.
	shown []library.Played
	// resumePoint is where the featured game continues, if resumes is set.
	resumePoint play.Moment
	resumes     bool
	// total counts the games in the library.
	total int
	// edition rises when the featured game changes, which scrolls back up to it.
	edition int
	// The tiles from first to just before end are in view.
	first, end int
	wanted     []library.Entry
}

// reload reads again what a game that was played meanwhile may have changed.
func (l *gameList) reload() {
	before := l.shown
	var err error
	l.history, err = library.ReadHistory(l.sh.Store)
	l.sh.Toasts.Warn(err)
	l.pictures.Reload()
	last := l.history.RecentAndBuiltin[0]
	l.resumePoint, l.resumes = play.ResumePoint(l.sh.Store, last.SHA256)
	l.resumes = l.resumes && l.sh.Settings.Play.Resume
	if l.fill(); len(before) > 0 && (before[0].SHA256 != l.shown[0].SHA256 || !before[0].At.Equal(l.shown[0].At)) {
		l.edition++
		l.sh.Screens.Focus(l.screen, "")
	}
}

func (l *gameList) fill() {
	l.contents = l.sh.Library.Catalogue().Contents
	known := l.history.RecentAndBuiltin
	var favourites, others []library.Played
	all := l.contents.List(library.Query{}, l.history)
	for _, game := range all {
		isShown := slices.ContainsFunc(known, func(played library.Played) bool { return played.SHA256 == game.Preferred.SHA256 })
		switch {
		case isShown:
		case game.Favourite:
			favourites = append(favourites, library.Played{Entry: game.Preferred.Entry})
		case len(others) < maxFromLibrary:
			others = append(others, library.Played{Entry: game.Preferred.Entry})
		}
	}
	recent := 1
	for recent < len(known) && !known[recent].At.IsZero() {
		recent++
	}
	fromLibrary := slices.Concat(favourites, others)
	l.shown, l.total = slices.Concat(known[:recent], fromLibrary[:min(len(fromLibrary), maxFromLibrary)], known[recent:]), len(all)
	l.sh.Refresh()
}

func (l *gameList) tick(onTop bool) {
	l.wanted = l.wanted[:0]
	if onTop {
		if l.contents != l.sh.Library.Catalogue().Contents {
			l.fill()
		}
		l.wanted = append(l.wanted, l.shown[0].Entry)
		for i := l.first + 1; i < min(l.end+1, len(l.shown)); i++ {
			l.wanted = append(l.wanted, l.shown[i].Entry)
		}
	}
	l.pictures.Want(l.wanted, onTop)
}

func (l *gameList) view() w.Widget {
	if l.shown == nil {
		l.reload()
	}
	grid := w.Adaptive(func(width float32) w.Widget {
		return w.Grid{Count: len(l.shown), CellWidth: min(width/3.2, 140), Gap: w.Gap, Cell: l.tile, OnView: func(first, end int) { l.first, l.end = first, end }}
	})
	return w.Scroll{Edition: l.edition, Child: w.Column(w.Wide, l.featured(), w.Section("More to play", grid))}
}

func (l *gameList) picture(game library.Entry) w.Picture {
	return w.Picture{Image: l.pictures.Get(game), Icon: w.IconGamepad}
}

// featured is the game played last, one press away.
func (l *gameList) featured() w.Widget {
	game := l.shown[0]
	start := w.Button{ID: "Play", Label: "Play", Icon: w.IconPlay, Kind: w.Primary, Default: true, OnPress: func() { games.Load(l.sh, game.Entry, l.screen.play) }}
	heading, picture := "Ready to play", l.picture(game.Entry)
	switch {
	case l.resumes && !l.resumePoint.At.IsZero():
		// A match played since then does not move the place that Continue continues.
		heading = "Played " + games.When(l.resumePoint.At, time.Now())
	case !game.At.IsZero():
		heading = "Played " + games.When(game.At, time.Now())
	}
	if l.resumes && l.resumePoint.Picture != nil {
		picture.Image = l.resumePoint.Picture
	}
	startOver := w.Button{Label: "Start over", OnPress: func() {
		games.Load(l.sh, game.Entry, func(game *play.Game) { solo.StartOver(l.sh, game) })
	}}
	if l.resumes {
		start.Label, start.Shortcuts = "Continue", []w.Shortcut{{Action: w.Extra, Label: startOver.Label, Do: startOver.OnPress}}
	}
	return w.Card(w.Adaptive(func(width float32) w.Widget {
		title := w.Text{Text: game.Name().String(), Style: w.Title, Lines: 3}
		roomy := width > 500
		if roomy {
			title.Style = w.Display
		}
		words := w.Column(2,
			w.Text{Text: heading, Style: w.Heading, Color: w.Accent, Lines: 1}, title,
			w.Text{Text: describe(game.Entry), Style: w.Small, Lines: 2},
			w.Sized(0, 12, nil),
			w.Flow(w.Gap, start, w.If(l.resumes && roomy, startOver)),
		)
		return w.Row(20, w.Sized(min(width*0.46, 264), 0, picture), w.Grow(words))
	}))
}

func describe(game library.Entry) string {
	if game.IsBuiltin() {
		return "Built-in " + games.Console(game.System, game.Region) + " game for one to four players"
	}
	return games.Console(game.System, game.Region)
}

// tile is one of the games after the featured one, or at the end the way to more of them.
func (l *gameList) tile(i int) w.Widget {
	const titleLines = 2
	switch isLast := i+1 == len(l.shown); {
	case isLast && len(l.sh.Settings.Folders) == 0:
		add := func() { games.AskFolder(l.sh) }
		return w.Tile{Title: "Add a folder", TitleLines: titleLines, Detail: "of your ROMs", Picture: w.Picture{Icon: w.IconFolderPlus}, OnPress: add}
	case isLast:
		return w.Tile{Title: "All games", TitleLines: titleLines, Detail: games.Count(l.total, "game"), Picture: w.Picture{Icon: w.IconLibrary}, OnPress: l.screen.library.Show}
	}
	game := l.shown[i+1]
	tile := w.Tile{
		ID: game.SHA256.String(), Title: game.Name().String(), TitleLines: titleLines, Detail: games.Console(game.System, emu.NTSC), Picture: l.picture(game.Entry),
		OnPress: func() { games.Load(l.sh, game.Entry, l.screen.play) },
	}
	switch {
	case !game.At.IsZero():
		tile.Detail += " · " + games.When(game.At, time.Now())
		tile.Shortcuts = []w.Shortcut{{Action: w.Remove, Label: "Forget", Do: func() { l.forget(game.SHA256) }}}
	case game.IsBuiltin():
		tile.Detail += " · built in"
	}
	return tile
}

func (l *gameList) forget(game emu.Hash) {
	l.sh.Toasts.Warn(library.Forget(l.sh.Store, game))
	l.reload()
}
