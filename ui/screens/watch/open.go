package watch

import (
	"path/filepath"

	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/games"
	"twoup/ui/screens/view"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

const cannotPlay = "The replay cannot be played"

// Open reads a replay and finds its game in the background, and then plays it.
func Open(sh *shell.Shell, path string) {
	waiting := sh.Dialogs.ShowProgress("Opening " + filepath.Base(path))
	sh.Tasks.Go(waiting, func() func() {
		var game *play.Game
		replay, err := saves.ReadReplay(path)
		if err == nil {
			game = sh.Library.Find(replay.SHA256, replay.Machine.Board)
		}
		return func() {
			if sh.Screens.Remove(waiting); err != nil {
				sh.Dialogs.Alert(cannotPlay, err)
			} else {
				Play(sh, replay, game)
			}
		}
	})
}

// Play shows a replay. If game is nil, the player is asked for it.
func Play(sh *shell.Shell, replay *saves.Replay, game *play.Game) {
	if game == nil {
		askForGame(sh, replay)
		return
	}
	if game.LacksBIOS() {
		games.WithBIOS(sh, game, func(game *play.Game) { Play(sh, replay, game) })
		return
	}
	replayer, err := play.NewReplayer(replay, game, view.Load(sh, game.Info.SHA256).Presentation())
	if err != nil {
		sh.Dialogs.Alert(cannotPlay, err)
		return
	}
	startPlayer(sh, replayer)
}

func askForGame(sh *shell.Shell, replay *saves.Replay) {
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		find := func() {
			dismiss()
			games.Pick(sh, "Find "+replay.Title, func(game *play.Game) {
				if game.Info.SHA256 != replay.SHA256 {
					var err error
					game, err = game.AsChosen(sh.Store) // the replay may be of the patch that the player chose for it
					sh.Toasts.Warn(err)
				}
				Play(sh, replay, game)
			})
		}
		return w.Dialog{
			Title: "Where is " + replay.Title + "?", Icon: w.IconSearch, OnBack: dismiss,
			Text: "A replay holds no ROM, and this one's is not among your games.",
			Buttons: []w.Widget{
				w.Button{Label: "Cancel", OnPress: dismiss},
				w.Button{Label: "Find the ROM", Kind: w.Primary, Default: true, OnPress: find},
			},
		}
	})
}
