// Package home is the first screen, from which all others are reached.
package home

import (
	"path/filepath"
	"strings"

	"twoup/assets"
	"twoup/emu/diskfile"
	"twoup/play"
	"twoup/play/library"
	"twoup/saves"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/games"
	"twoup/ui/screens/lobby"
	"twoup/ui/screens/options"
	"twoup/ui/screens/solo"
	"twoup/ui/screens/watch"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

type screen struct {
	sh      *shell.Shell
	library *games.Picker
	games   gameList
	// wasOnTop is false once another screen has covered this one, which may have played a game.
	wasOnTop bool
}

// New returns the home screen.
func New(sh *shell.Shell) shell.Screen {
	s := &screen{sh: sh}
	s.library = games.NewPicker(sh, "Library", s.play)
	s.games = gameList{sh: sh, screen: s, pictures: library.NewPictures(sh.Store, sh.Refresh)}
	return s
}

func (s *screen) Tick() {
	onTop := s.sh.Screens.IsTop(s)
	if onTop && !s.wasOnTop {
		s.games.reload()
	}
	s.wasOnTop = onTop
	s.games.tick(onTop)
}

func (s *screen) Close() { s.sh.Tasks.GoBeforeExit(s.games.pictures.Close) }

func (s *screen) play(game *play.Game) { solo.Play(s.sh, game) }

// Drop takes whatever no screen above has: a folder, an invite, a palette, a replay, or else a ROM.
func (s *screen) Drop(path string) bool {
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case diskfile.IsFolder(path):
		games.AddFolder(s.sh, path)
	case connection.IsTextFile(path):
		lobby.OpenInvite(s.sh, path, func() { games.Open(s.sh, path, s.play) })
	case extension == ".pal":
		options.UsePalette(s.sh, path)
	case extension == saves.ReplayExtension:
		s.sh.Screens.ReturnHome()
		watch.Open(s.sh, path)
	default:
		games.Open(s.sh, path, s.play)
	}
	return true
}

func (s *screen) View() w.Widget {
	return w.Page{
		Title: "twoup", Subtitle: "NES and SNES, alone or with friends", Leading: w.Image(assets.Icon(), 44, 44), Width: 900,
		Body: w.Panes(w.Wide, w.Sized(180, 0, s.menu()), w.Grow(s.games.view())),
	}
}

func (s *screen) menu() w.Widget {
	sh := s.sh
	return w.Column(w.Gap,
		w.Group(
			w.MenuItem(w.IconLibrary, "Library", s.library.Show),
			w.MenuItem(w.IconFolderOpen, "Open a ROM", func() { games.Browse(sh, s.play) }),
		),
		w.Group(
			w.MenuItem(w.IconUsers, "Host a game", func() { lobby.AskHost(sh, nil) }),
			w.MenuItem(w.IconJoin, "Join a game", func() { lobby.AskJoin(sh) }),
			w.MenuItem(w.IconFilm, "Replays", func() { watch.List(sh) }),
		),
		w.Group(
			w.MenuItem(w.IconSettings, "Settings", func() { options.Show(sh) }),
			w.MenuItem(w.IconPower, "Quit", sh.AskToQuit),
		),
	)
}
