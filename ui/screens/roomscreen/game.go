package roomscreen

import (
	"errors"

	"twoup/emu"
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
	// copyPicker is where a guest was last asked for its copy, or nil.
	copyPicker *games.Picker
}

func (g *gameChooser) pick() {
	if g.host == nil {
		g.copyPicker = games.NewPicker(g.sh, "Your copy of "+g.status.Room.Game.Title, g.use)
		g.copyPicker.OpenFile = g.openFile
		g.copyPicker.Show()
		return
	}
	picker := games.NewPicker(g.sh, "Choose a game", g.use)
	picker.Notes, picker.First = g, g.room.GroupGames()
	picker.Show()
}

// openFile is games.Open, except that a guest's copy of the room's game is taken
// even if its header names a mapper that twoup lacks.
func (g *gameChooser) openFile(path string, use func(*play.Game)) {
	wanted := g.status.Room.Game
	if g.host != nil || wanted.System != emu.NES {
		games.Open(g.sh, path, use)
		return
	}
	g.sh.Tasks.Go(g.root, func() func() {
		game := library.LoadCopy(path, wanted.SHA256, wanted.Machine.Board)
		return func() {
			if game == nil {
				games.Open(g.sh, path, use) // which says what is wrong, or asks which ROM is meant
			} else {
				games.WithBIOS(g.sh, game, use)
			}
		}
	})
}

// InView implements games.Notes.
func (g *gameChooser) InView(roms []emu.Hash) { g.room.AskWhoHas(roms) }

// Note implements games.Notes, by saying who has the game.
func (g *gameChooser) Note(rom emu.Hash) string {
	switch owners, r := g.status.Owners[rom], &g.status.Room; {
	case owners.Lack != 0:
		return "Streamed to " + r.Names(owners.Lack)
	case owners.Have.Count() == len(r.Guests()) && owners.Have != 0:
		return "Everyone has it"
	case owners.Have != 0:
		return "With " + r.Names(owners.Have)
	}
	return ""
}

// use changes the host's game, or offers a guest's copy of it.
func (g *gameChooser) use(game *play.Game) {
	g.room.UseGame(game)
	switch {
	case g.host == nil && game.Info.SHA256 == g.status.Room.Game.SHA256:
		// Among the recent games, it is found without asking next time.
		g.sh.Tasks.GoBeforeExit(func() { _ = library.Remember(g.sh.Store, game) })
	case g.host != nil && !g.status.Room.Playing:
		g.host.Game = game
	}
}

// tick closes the guest's picker once its copy has turned up, and otherwise keeps looking.
func (g *gameChooser) tick() {
	if g.copyPicker != nil && g.status.Me().ROM == room.ROMFound {
		g.sh.Screens.Remove(g.copyPicker)
		g.copyPicker = nil
	}
	g.lookForGame()
}

// lookForGame searches again for a missing game when the library has changed,
// as it does when its first scan ends or the player adds a folder.
func (g *gameChooser) lookForGame() {
	catalogue := g.sh.Library.Catalogue()
	if g.status.Me().ROM != room.ROMAbsent || catalogue == g.searched || catalogue.Scanning {
		return
	}
	g.searched = catalogue
	rom, board := g.status.Room.Game.SHA256, g.status.Room.Game.Machine.Board
	g.sh.Tasks.Go(g.root, func() func() {
		game := g.sh.Library.Find(rom, board)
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
	why := shell.Sentence(g.status.NoGame)
	if refusal, ok := errors.AsType[*room.Refusal](g.status.NoGame); ok && refusal.Reason == room.ROMMissing {
		why = "You do not have this game."
	}
	return w.Column(w.Tight,
		w.Notice(why+" You can still play: the host's picture and sound come to you. Your own copy answers your buttons sooner.", w.Accent),
		w.Button{Label: "Find my copy", Icon: w.IconFolderOpen, OnPress: g.pick},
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
	return w.Column(w.Tight, w.Notice(g.namesWithYou(lacking)+" will not hear the MSU-1 music, for want of its files.", w.Caution), w.If(g.host != nil, without))
}

func (g *gameChooser) useMusic(on bool) {
	settings := g.status.Room.Settings
	settings.WithoutOptionalMedia = !on
	g.room.Configure(settings)
}

var copyWords = [...]string{
	room.ROMSearching: "Looking for it", room.ROMFound: "Has it", room.ROMAbsent: "Lacks the game", room.ROMIncompatible: "Has another version",
}
