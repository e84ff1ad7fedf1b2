package games

import (
	"path/filepath"
	"slices"
	"unicode/utf8"

	"twoup/play/library"
	"twoup/ui/screens/files"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// AskFolder asks for a folder to add to the library.
func AskFolder(sh *shell.Shell) {
	files.Choose(sh, files.Request{Title: "Add a folder", Kind: files.ROMs, OnChoose: func(folder string) { AddFolder(sh, folder) }})
}

// AddFolder adds a folder, and all within it, to the library.
func AddFolder(sh *shell.Shell, folder string) {
	if !utf8.ValidString(folder) { // a TOML file can hold no other text
		sh.Toasts.Show("That folder's name is in an old text encoding, which twoup cannot remember. Rename it, or add a folder above it.")
		return
	}
	if !slices.Contains(sh.Settings.Folders, folder) {
		sh.Settings.Folders = append(sh.Settings.Folders, folder)
	}
	sh.ScanLibrary()
	sh.Toasts.Show(filepath.Base(folder) + " is in the library.")
}

// followRenamedFolder corrects the name of a library folder, once a game from it
// has been found at another path.
func followRenamedFolder(sh *shell.Shell, oldSource, newSource string) {
	if oldSource == newSource {
		return
	}
	for i, folder := range sh.Settings.Folders {
		if renamed, ok := library.RenamedFolder(folder, oldSource, newSource); ok {
			sh.Settings.Folders[i] = renamed
			sh.ScanLibrary()
		}
	}
}

func showFolders(sh *shell.Shell) {
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		var rows []w.Widget
		for i, folder := range sh.Settings.Folders {
			remove := w.Button{ID: "Remove " + folder, Label: "Remove", OnPress: func() {
				sh.Settings.Folders = slices.Delete(sh.Settings.Folders, i, i+1)
				sh.ScanLibrary()
			}}
			rows = append(rows, w.Item{Icon: w.IconFolder, Title: filepath.Base(folder), Detail: folder, Trailing: remove})
		}
		for _, problem := range sh.Library.Catalogue().Problems {
			rows = append(rows, w.Notice(problem, w.Caution))
		}
		var body w.Widget = w.Scroll{Child: w.Column(w.Tight, rows...)}
		if len(rows) == 0 {
			body = w.Empty(w.IconFolder, "No folders yet", "Add one, or drop it on this window.", nil)
		}
		return w.Page{
			Title: "Library folders", Subtitle: "Removing one deletes nothing", OnBack: dismiss, Body: body,
			Trailing: w.Button{Label: "Add a folder", Icon: w.IconFolderPlus, Kind: w.Primary, OnPress: func() { AskFolder(sh) }},
		}
	})
}
