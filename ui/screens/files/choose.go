package files

import (
	"context"

	"twoup/ui/filedialog"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// Choose asks for a file or folder: in the system's own dialog where there is
// one and the player is not holding a pad, and otherwise on a screen of ours.
func Choose(sh *shell.Shell, request Request) {
	if !sh.AllowsSystemDialogs() || sh.Input.Device() == w.Gamepad || sh.Settings.Window.Fullscreen {
		browse(sh, request)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	wait := &dialogWait{sh, request, cancel}
	sh.Screens.Push(wait)
	dialog := filedialog.Request{Title: request.Title, Extensions: request.Extensions, StartFolder: request.startFolder(sh)}
	sh.Tasks.Go(wait, func() func() {
		path, err := filedialog.Show(ctx, dialog)
		return func() {
			sh.Screens.Remove(wait)
			switch {
			case err != nil:
				browse(sh, request)
			case path != "":
				request.rememberFolder(sh, path)
				request.OnChoose(path)
			}
		}
	})
}

// dialogWait covers the window while the system's dialog is open, and closes
// that dialog, where the system allows, when it goes.
type dialogWait struct {
	sh          *shell.Shell
	request     Request
	closeDialog func()
}

func (d *dialogWait) Close() { d.closeDialog() }

func (d *dialogWait) View() w.Widget {
	cancel := func() { d.sh.Screens.Remove(d) }
	return w.Dialog{Title: d.request.Title, Text: "Choose in the window that has opened.", OnBack: cancel, Buttons: []w.Widget{
		w.Button{Label: "Cancel", OnPress: cancel},
		w.Button{Label: "Choose here instead", OnPress: func() { cancel(); browse(d.sh, d.request) }},
	}}
}
