package savedata

import (
	"fmt"
	"slices"

	"twoup/play"
	"twoup/ui/screens/files"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// folderScreen is the page on which the player says where other emulators' saves are.
type folderScreen struct {
	sh        *shell.Shell
	folder    play.SaveFolder
	emulators []play.Emulator
}

func newFolderScreen(sh *shell.Shell) *folderScreen {
	folder, err := play.SaveFolderFile(sh.Store).Load()
	sh.Toasts.Warn(err)
	return &folderScreen{sh: sh, folder: folder}
}

// ShowFolder opens the page.
func ShowFolder(sh *shell.Shell) {
	s := newFolderScreen(sh)
	s.emulators = play.FindEmulators()
	for _, folder := range s.folder.ImportFrom {
		if !slices.ContainsFunc(s.emulators, func(e play.Emulator) bool { return e.Folder == folder }) {
			s.emulators = append(s.emulators, play.Emulator{Name: "a folder", Folder: folder})
		}
	}
	sh.Screens.Push(s)
}

// store waits for the disk, since a game that starts next reads the file.
func (s *folderScreen) store() {
	s.folder.Asked = true
	s.sh.Toasts.Warn(play.SaveFolderFile(s.sh.Store).Update(func(stored *play.SaveFolder) { *stored = s.folder }))
}

func (s *folderScreen) shareWith(path string, besideROMs bool) {
	s.folder.Path, s.folder.BesideROMs = path, besideROMs
	s.store()
}

func (s *folderScreen) View() w.Widget {
	option := func(title, detail string, chosen bool, choose func()) w.Widget {
		return w.Item{ID: title + detail, Title: title, Detail: detail, Default: chosen, Trailing: w.If(chosen, w.Glyph{Icon: w.IconCheck, Color: w.Accent}), OnPress: choose}
	}
	path := s.folder.Path
	if s.folder.BesideROMs {
		path = ""
	}
	places := []w.Widget{
		option("Nowhere", "", path == "" && !s.folder.BesideROMs, func() { s.shareWith("", false) }),
		option("Beside each ROM", "", s.folder.BesideROMs, func() { s.shareWith("", true) }),
	}
	var imports []w.Widget
	for _, emulator := range s.emulators {
		folder := emulator.Folder
		if emulator.Saves > 0 {
			places = append(places, option("In "+emulator.Name+"'s folder", folder, path == folder, func() { s.shareWith(folder, false) }))
		}
		imports = append(imports, w.Toggle{Label: "From " + emulator.Name, Detail: folder, On: slices.Contains(s.folder.ImportFrom, folder), OnChange: func(on bool) {
			if s.folder.ImportFrom = slices.DeleteFunc(s.folder.ImportFrom, func(other string) bool { return other == folder }); on {
				s.folder.ImportFrom = append(s.folder.ImportFrom, folder)
			}
			s.store()
		}})
	}
	if slices.ContainsFunc(s.emulators, func(e play.Emulator) bool { return e.Saves > 0 && e.Folder == path }) {
		path = ""
	}
	places = append(places, option("In a folder of your choice", path, path != "", func() {
		files.Choose(s.sh, files.Request{Title: "The folder for saves", Kind: "srm", OnChoose: func(path string) { s.shareWith(path, false) }})
	}))
	return w.Page{Title: "Saves and other emulators", OnBack: func() { s.sh.Screens.Remove(s) }, Body: w.Scroll{Child: w.Column(w.Wide,
		w.Text{Text: "twoup can keep a plain copy of each save where another emulator or computer uses it. When the copy has changed, you are asked which to play, and the other goes to the save history.", Color: w.Muted},
		w.Section("Keep a copy current", places...),
		w.If(imports != nil, w.Section("Only import", imports...)),
	)}}
}

// OfferEmulators asks, once, whether to use the saves of the other emulators on
// this computer. It calls proceed when that is settled.
func OfferEmulators(sh *shell.Shell, proceed func()) {
	s := newFolderScreen(sh)
	if !s.folder.Asked {
		s.emulators = play.FindEmulators()
	}
	if len(s.emulators) == 0 {
		proceed()
		return
	}
	var rows []w.Widget
	var folders []string
	for _, emulator := range s.emulators {
		count := fmt.Sprintf("%d saves", emulator.Saves)
		if emulator.Saves == 1 {
			count = "1 save"
		}
		rows = append(rows, w.Item{Icon: w.IconFolder, Title: emulator.Name + ", " + count, Detail: emulator.Folder})
		folders = append(folders, emulator.Folder)
	}
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		answer := func(importFrom []string) func() {
			return func() {
				s.folder.ImportFrom = importFrom
				s.store()
				dismiss()
				proceed()
			}
		}
		return w.Dialog{
			Title: "Bring your saves along?", Icon: w.IconSave, Width: 520, OnBack: answer(nil), Body: w.Column(w.Tight, rows...),
			Text: "Each game gets a copy of its save when you first play it here, and those files stay as they are. Settings › Play can also keep them current both ways.",
			Buttons: []w.Widget{
				w.Button{Label: "No thanks", OnPress: answer(nil)},
				w.Button{Label: "Import them", Kind: w.Primary, Default: true, OnPress: answer(folders)},
			},
		}
	})
}
