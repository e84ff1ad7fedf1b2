package stay

import (
	"twoup/netplay/room"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

func (s *screen) pickGame() {
	title := "Choose a game"
	if s.host == nil {
		title = "Your copy of the game"
	}
	games.Pick(s.sh, title, s.useGame)
}

// useGame changes the host's game, or offers a guest's copy of it.
func (s *screen) useGame(game *play.Game) {
	s.room.UseGame(game)
	switch {
	case s.host == nil && game.Info.SHA256 == s.status.Room.Game.SHA256:
		// Among the recent games, it is found without asking next time.
		s.sh.GoBeforeExit(func() { _ = library.Remember(s.sh.Store, game) })
	case s.host != nil && !s.status.Room.Playing:
		if s.host.Game = game; len(s.status.Room.Members) > 1 {
			s.showOwners()
		}
	}
}

// lookForGame searches again for a missing game when the library has changed,
// as it does when its first scan ends or the player adds a folder.
func (s *screen) lookForGame() {
	catalogue := s.sh.Library.Catalogue()
	if s.status.Me().ROM != room.ROMAbsent || catalogue == s.searched || catalogue.Scanning {
		return
	}
	s.searched = catalogue
	rom := s.status.Room.Game.SHA256
	s.sh.Go(s, func() func() {
		game := s.sh.Library.Find(rom)
		return func() {
			if game != nil && s.status.NoGame != nil && s.status.Room.Game.SHA256 == rom {
				s.room.UseGame(game)
			}
		}
	})
}

func (s *screen) missingGame() w.Widget {
	if s.status.NoGame == nil {
		return nil
	}
	return w.Column(w.Tight,
		w.Notice(shell.Sentence(s.status.NoGame), w.Caution),
		w.Button{Label: "Find my copy", Icon: w.IconFolderOpen, Kind: w.Primary, Default: true, OnPress: s.pickGame},
	)
}

// missingMusic names who lacks the MSU-1 tracks, and lets the host do without them.
func (s *screen) missingMusic() w.Widget {
	r := &s.status.Room
	var lacking room.Set
	for _, m := range r.Members {
		lacking = lacking.With(m.ID, m.LacksOptionalMedia)
	}
	if lacking == 0 || r.Settings.WithoutOptionalMedia {
		return nil
	}
	without := w.Button{Label: "Use the game's own music", Icon: w.IconSound, OnPress: func() { s.useMusic(false) }}
	return w.Column(w.Tight, w.Notice(r.Names(lacking)+" will not hear the MSU-1 music, for want of its files.", w.Caution), w.If(s.host != nil, without))
}

func (s *screen) useMusic(on bool) {
	settings := s.status.Room.Settings
	settings.WithoutOptionalMedia = !on
	s.room.Configure(settings)
}

// showOwners shows the host who has the game that it has just chosen, as the guests find out.
func (s *screen) showOwners() {
	s.sh.Show(func(dismiss func()) w.Widget {
		var rows []w.Widget
		for _, m := range s.status.Room.Guests() {
			rows = append(rows, w.Item{Title: m.Name, Quiet: true, Trailing: copyBadge(m.ROM)})
		}
		return w.Dialog{
			Title: "Who has " + s.status.Room.Game.Title + "?", Text: "Everyone needs their own copy: twoup never sends one.", Body: w.Group(rows...), OnBack: dismiss,
			Buttons: []w.Widget{
				w.Button{Label: "Choose another", OnPress: func() { dismiss(); s.pickGame() }},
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
