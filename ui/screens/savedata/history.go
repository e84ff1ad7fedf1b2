// Package savedata is the screens that deal with a game's save as a whole: its
// history, and saves that come from other emulators or go to them.
package savedata

import (
	"strconv"
	"time"

	"twoup/netplay/room"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// reasons say why an entry was kept.
var reasons = map[saves.Reason]string{
	saves.PoweredOn:         "Before the game started from power-on",
	saves.StateLoaded:       "Before a state was loaded",
	saves.Reset:             "Before a reset",
	saves.Rewound:           "Before rewinding",
	saves.Resumed:           "The last save before the game was cut off",
	saves.MatchBegan:        "Before a match started or loaded a state",
	saves.Imported:          "Before a save was imported",
	saves.BroughtBack:       "Before an earlier save was brought back",
	saves.FirstPlayOfTheDay: "Before a day's play",
	saves.Diverged:          "Set aside when the group played on from another save",
	saves.OtherProgram:      "Saved by another program",
	saves.Backup:            "A backup",
	saves.Latest:            "Where the last match stopped",
}

type historyScreen struct {
	sh        *shell.Shell
	game      *play.Game
	bringBack func(play.HistoryEntry)
	entries   []play.HistoryEntry
	loaded    bool
}

// ShowHistory lists what has been kept of a game's progress. bringBack is given
// the entry that the player picks and confirms.
func ShowHistory(sh *shell.Shell, game *play.Game, bringBack func(play.HistoryEntry)) {
	s := &historyScreen{sh: sh, game: game, bringBack: bringBack}
	sh.Screens.Push(s)
	sh.Tasks.Go(s, func() func() {
		entries := play.History(sh.Store, game)
		return func() {
			s.entries, s.loaded = entries, true
			sh.Screens.Focus(s, "")
		}
	})
}

func (s *historyScreen) View() w.Widget {
	var body w.Widget = w.Scroll{Child: w.Grid{Count: len(s.entries), Gap: w.Tight, Cell: s.row}}
	if !s.loaded {
		body = w.Center(w.Spinner())
	} else if len(s.entries) == 0 {
		body = w.Empty(w.IconClock, "Nothing here yet", "Whenever a load, a reset, an import or a match replaces your progress, it is kept here first.", nil)
	}
	return w.Page{Title: "Save history", Subtitle: games.Title(s.game.Info.Title), OnBack: func() { s.sh.Screens.Remove(s) }, Body: body}
}

func (s *historyScreen) row(i int) w.Widget {
	entry := s.entries[i]
	title := "Played " + games.When(entry.At, time.Now())
	if !entry.HasPlace() {
		title = "The game's save from " + games.When(entry.At, time.Now())
	}
	if len(entry.Players) > 0 {
		title += " by " + room.JoinNames(entry.Players)
	} else if entry.Owner != saves.Own {
		title += ", with friends"
	}
	return w.Item{
		ID: "Entry " + strconv.Itoa(i+1), Title: title, Detail: reasons[entry.Reason], Default: i == 0,
		Leading: w.Pad(0, w.Tight, w.Sized(80, 0, w.Picture{Image: entry.Picture, Icon: w.IconSave})),
		OnPress: func() { s.confirm(entry, title) },
	}
}

func (s *historyScreen) confirm(entry play.HistoryEntry, title string) {
	outcome := "The game continues from there."
	if !entry.HasPlace() {
		outcome = "The game starts from power-on with that save."
	}
	s.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		return w.Dialog{
			Title: "Bring this back?", OnBack: dismiss, Width: 520,
			Body: w.Row(w.Wide,
				w.Sized(200, 0, w.Picture{Image: entry.Picture, Icon: w.IconSave}),
				w.Grow(w.Column(w.Gap, w.Text{Text: title, Style: w.Strong}, w.Text{Text: outcome + " Your present progress is kept in the history."})),
			),
			Buttons: []w.Widget{
				w.Button{Label: "Cancel", OnPress: dismiss},
				w.Button{Label: "Bring it back", Kind: w.Primary, Default: true, OnPress: func() { dismiss(); s.bringBack(entry) }},
			},
		}
	})
}
