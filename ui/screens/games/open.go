// Package games is the screens on which the player picks a game, and the ways
// in which one is shown.
package games

import (
	"errors"
	"path"
	"path/filepath"

	"twoup/emu/romfile"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/files"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// Browse asks for a ROM file, and loads it.
func Browse(sh *shell.Shell, use func(*play.Game)) {
	askFile(sh, func(path string) { Open(sh, path, use) })
}

func askFile(sh *shell.Shell, onChoose func(path string)) {
	files.Choose(sh, files.Request{Title: "Open a ROM", Kind: files.ROMs, Extensions: romfile.Extensions(), OnChoose: onChoose})
}

// Open is Load for a file or a built-in game.
func Open(sh *shell.Shell, source string, use func(*play.Game)) {
	Load(sh, library.Entry{Source: source}, use)
}

// Load opens a game in the background, and says so if it cannot. A file that has
// moved is looked for. Of an archive with several ROMs, it asks which is meant.
func Load(sh *shell.Shell, entry library.Entry, use func(*play.Game)) {
	waiting := sh.Dialogs.ShowProgress("Opening " + filepath.Base(entry.Source))
	sh.Tasks.Go(waiting, func() func() {
		game, err := sh.Library.Open(entry)
		return func() {
			sh.Screens.Remove(waiting)
			if several, ok := errors.AsType[*romfile.SeveralError](err); ok {
				askWhich(sh, entry, several.Entries, use)
			} else if _, ok := errors.AsType[play.PatchBesideError](err); ok {
				offerUnpatched(sh, entry, err, use)
			} else if err != nil {
				sh.Dialogs.Alert("The game cannot be opened", err)
			} else {
				followRenamedFolder(sh, entry.Source, game.Source)
				if game.Source != entry.Source {
					sh.Toasts.Warn(game.FollowPatches(sh.Store, entry.Options))
				}
				WithBIOS(sh, game, use)
			}
		}
	})
}

func offerUnpatched(sh *shell.Shell, entry library.Entry, why error, use func(*play.Game)) {
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		unpatched := func() {
			dismiss()
			entry.Options.NoPatch = true
			Load(sh, entry, use)
		}
		return w.Dialog{
			Title: "The patch beside this ROM does not fit", Icon: w.IconWarning, Color: w.Caution, Text: shell.Sentence(why), OnBack: dismiss,
			Buttons: []w.Widget{w.Button{Label: "Cancel", OnPress: dismiss}, w.Button{Label: "Play without it", Kind: w.Primary, Default: true, OnPress: unpatched}},
		}
	})
}

func askWhich(sh *shell.Shell, archive library.Entry, names []string, use func(*play.Game)) {
	sh.Dialogs.Show(func(dismiss func()) w.Widget {
		row := func(i int) w.Widget {
			return w.Item{ID: names[i], Icon: w.IconFile, Title: path.Base(names[i]), Quiet: true, OnPress: func() {
				dismiss()
				archive.Options.Entry = names[i]
				Load(sh, archive, use)
			}}
		}
		return w.Page{
			Title: "Which game?", Subtitle: filepath.Base(archive.Source) + " holds several", OnBack: dismiss, BackLabel: "Cancel",
			Body: w.Scroll{Child: w.Grid{Count: len(names), Cell: row}},
		}
	})
}
