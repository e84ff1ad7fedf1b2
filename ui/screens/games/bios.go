package games

import (
	"twoup/play"
	"twoup/ui/screens/files"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// WithBIOS hands on a game that can boot. For a game on disks it finds the
// player's BIOS, or asks for it and keeps it for all such games.
func WithBIOS(sh *shell.Shell, game *play.Game, use func(*play.Game)) {
	if game = game.WithBIOS(sh.Store); !game.LacksBIOS() {
		use(game)
		return
	}
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		install := func(path string) {
			if err := play.InstallBIOS(sh.Store, path); err != nil {
				sh.Dialogs.Alert("That file cannot be used", err)
				return
			}
			dismiss()
			WithBIOS(sh, game, use)
		}
		choose := func() {
			files.Choose(sh, files.Request{Title: "The Disk System's BIOS", Extensions: []string{"rom", "bin", "nes", "zip", "7z"}, OnChoose: install})
		}
		return w.Dialog{
			Title: "This game needs a BIOS", OnBack: dismiss,
			Text: "Famicom Disk System games run on a small program inside the Disk System itself, which twoup cannot include. " +
				"Choose your copy, usually named disksys.rom. You are asked only once.",
			Buttons: []w.Widget{w.Button{Label: "Cancel", OnPress: dismiss}, w.Button{Label: "Choose the file", Kind: w.Primary, Default: true, OnPress: choose}},
		}
	})
}
