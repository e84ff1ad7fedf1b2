package savedata

import (
	"errors"
	"path/filepath"
	"time"

	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/files"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// BeforePlaying asks the player about a save from elsewhere that play.FindSave
// finds for a game that is not running. It calls proceed unless they cancel.
func BeforePlaying(sh *shell.Shell, game *play.Game, proceed func()) {
	found, own := play.FindSave(sh.Store, game, sh.Toasts.Show)
	if found == nil {
		proceed()
		return
	}
	title, decline := "Carry on with an earlier save?", "Start afresh"
	text := "This game has no save yet. It can start with a copy of " + found.Name + ", from " + games.When(found.SavedAt, time.Now()) + "."
	if own.RAM != nil {
		title, decline = "Use the save from another program?", "Keep mine"
		text = found.Name + " was saved " + games.When(found.SavedAt, time.Now()) + ", and your save here " + games.When(own.SavedAt, time.Now()) +
			". The one that you do not use is kept in the save history."
	}
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		answer := func(do func() error) func() {
			return func() {
				dismiss()
				sh.Toasts.Warn(do())
				proceed()
			}
		}
		likely := found.Caution == "" && found.SavedAt.After(own.SavedAt)
		return w.Dialog{
			Title: title, Icon: w.IconSave, Text: text, OnBack: dismiss, Body: caution(found),
			Buttons: []w.Widget{
				w.Button{Label: decline, Default: !likely, OnPress: answer(found.Decline)},
				w.Button{Label: "Use that save", Kind: w.Primary, Default: likely, OnPress: answer(found.Import)},
			},
		}
	})
}

func caution(found *play.FoundSave) w.Widget {
	return w.If(found.Caution != "", w.Notice(found.Caution, w.Caution))
}

// ConfirmImport reads a save for a game, and gives it to use once the player has agreed.
func ConfirmImport(sh *shell.Shell, game *play.Game, path string, use func(*play.FoundSave)) {
	found, err := play.ReadSave(sh.Store, game, path)
	if err != nil {
		sh.Dialogs.Alert("The save is not imported", err)
		return
	}
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		return w.Dialog{
			Title: "Import " + found.Name + "?", Icon: w.IconSave, OnBack: dismiss, Body: caution(found),
			Text: "The game starts from power-on with a copy of that save. Your present progress is kept in the save history.",
			Buttons: []w.Widget{
				w.Button{Label: "Cancel", OnPress: dismiss},
				w.Button{Label: "Import", Kind: w.Primary, Default: found.Caution == "", OnPress: func() { dismiss(); use(found) }},
			},
		}
	})
}

// Export asks for a folder, and writes the game's save there as other emulators and flash carts expect it.
func Export(sh *shell.Shell, game *play.Game) {
	files.Choose(sh, files.Request{Title: "Export the save to", Kind: "srm", OnChoose: func(folder string) {
		sh.Tasks.GoBeforeExit(func() {
			name := game.SaveFileName(play.SaveExtensionIn(folder, game.Info.System))
			switch keptOther, err := play.ExportSave(sh.Store, game, filepath.Join(folder, name), sh.Toasts.Show); {
			case errors.Is(err, play.ErrNothingSaved):
				sh.Toasts.Warn(err)
			case err != nil:
				sh.Toasts.Warn(saves.Plain("the save is not exported", err))
			case keptOther:
				sh.Toasts.Show("Exported " + name + ". The file that it replaced is in the save history.")
			default:
				sh.Toasts.Show("Exported " + name + ".")
			}
		})
	}})
}
