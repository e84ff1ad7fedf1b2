package connection

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu/plaintext"
	"twoup/saves"
	"twoup/ui/screens/files"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// ShareCard shows a text with buttons to copy it and to save it as a file. kind is
// "invite" or "reply". Without a clipboard, the text can also be read out.
func ShareCard(sh *shell.Shell, kind, text string) w.Widget {
	keep := func() {
		path := sh.Store.Path("twoup-" + kind + ".txt")
		if err := saves.WriteFile(path, []byte(text+"\n")); err != nil {
			sh.Dialogs.Alert("The "+kind+" is not saved", err)
		} else {
			sh.Toasts.Show("Saved " + path)
		}
	}
	return w.Card(w.Column(12,
		w.Text{Text: grouped(text), Color: w.Accent},
		w.Flow(w.Gap,
			w.Button{Label: "Copy the " + kind, Icon: w.IconCopy, Kind: w.Primary, Default: true, OnPress: func() { sh.Clipboard.Copy(text) }},
			w.Button{Label: "Save as a file", Icon: w.IconSave, OnPress: keep},
		),
	))
}

// grouped spaces out the digits that follow a text's prefix, for reading aloud.
func grouped(text string) string {
	const groupSize = 5
	start := strings.LastIndex(text, "-") + 1
	groups := []string{text[:start]}
	for group := range slices.Chunk([]byte(text[start:]), groupSize) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, " ")
}

// IsTextFile reports whether a file may hold an invite or a reply, and so is no ROM.
func IsTextFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".txt") }

// BrowseText asks for a text file, and reads it.
func BrowseText(sh *shell.Shell, title string, use func(text string)) {
	files.Choose(sh, files.Request{Title: title, Extensions: []string{"txt"}, OnChoose: func(path string) { OpenText(sh, path, use) }})
}

// OpenText reads a text file in the background, and says so if it cannot.
func OpenText(sh *shell.Shell, path string, use func(text string)) {
	waiting := sh.Dialogs.ShowProgress("Opening " + filepath.Base(path))
	sh.Tasks.Go(waiting, func() func() {
		text, err := readStart(path)
		return func() {
			if sh.Screens.Remove(waiting); err != nil {
				sh.Dialogs.Alert("The file cannot be read", err)
			} else {
				use(text)
			}
		}
	})
}

// readStart reads as much of a file as a saved conversation could need.
func readStart(path string) (string, error) {
	const longest = 64 << 10
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, longest))
	return plaintext.Decode(data), err
}

// Paste hands over the clipboard's text, or says that there is none.
func Paste(sh *shell.Shell, use func(text string)) {
	sh.Clipboard.Paste(func(text string) {
		if text != "" {
			use(text)
		} else {
			sh.Toasts.Feedback("Copy your friend's text first")
		}
	})
}
