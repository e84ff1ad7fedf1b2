package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu/diskfile"
	"twoup/emu/romfile"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// browser is a chooser that works everywhere, and by pad.
type browser struct {
	sh *shell.Shell
	Request

	// folder is empty for the list of places.
	folder  string
	entries []entry
	loading bool
	err     error

	filter  string
	showAll bool
	// shown are the entries that pass the filter.
	shown []entry
	// cameFrom is the folder just left for its parent, and gets the focus.
	cameFrom string
}

type entry struct {
	name, path string
	icon       w.Icon
}

func (e entry) isFile() bool { return e.icon == w.IconFile }

func browse(sh *shell.Shell, request Request) {
	b := &browser{sh: sh, Request: request}
	sh.Screens.Push(b)
	b.open(request.startFolder(sh))
}

// open lists a folder in the background, since it may be on a slow network.
func (b *browser) open(folder string) {
	b.cameFrom, b.folder = b.folder, folder
	b.entries, b.shown, b.filter, b.err, b.loading = nil, nil, "", nil, true
	b.sh.Tasks.Go(b, func() func() {
		entries, err := list(folder)
		return func() {
			if b.folder == folder {
				b.entries, b.err, b.loading = entries, err, false
				b.applyFilter()
				b.sh.Screens.Focus(b, "")
			}
		}
	})
}

func list(folder string) ([]entry, error) {
	if folder == "" {
		return places(), nil
	}
	found, err := os.ReadDir(folder)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	var folders, files []entry
	for _, f := range found {
		path := filepath.Join(folder, f.Name())
		if diskfile.LeadsToFolder(folder, f) {
			folders = append(folders, entry{f.Name(), path, w.IconFolder})
		} else {
			files = append(files, entry{f.Name(), path, w.IconFile})
		}
	}
	byName := func(a, b entry) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	slices.SortStableFunc(folders, byName)
	slices.SortStableFunc(files, byName)
	return append(folders, files...), err
}

// places are where a search may start: the home folder, and every drive.
func places() (found []entry) {
	if home, err := os.UserHomeDir(); err == nil {
		found = append(found, entry{"Home", home, w.IconHome})
	}
	drives := []string{"/"}
	if filepath.Separator != '/' {
		drives = nil
		for letter := 'A'; letter <= 'Z'; letter++ {
			drives = append(drives, string(letter)+`:\`)
		}
	}
	for _, pattern := range []string{"/Volumes/*", "/media/*/*", "/run/media/*/*", "/mnt/*"} {
		mounted, _ := filepath.Glob(pattern) // the patterns are well formed
		drives = append(drives, mounted...)
	}
	for _, drive := range drives {
		if diskfile.IsFolder(drive) {
			found = append(found, entry{drive, drive, w.IconDrive})
		}
	}
	return found
}

func (b *browser) applyFilter() {
	filter := strings.ToLower(strings.TrimSpace(b.filter))
	b.shown = slices.DeleteFunc(slices.Clone(b.entries), func(e entry) bool {
		name := strings.ToLower(e.name)
		unlikely := strings.HasPrefix(name, ".") || e.isFile() && !slices.Contains(b.Extensions, romfile.Extension(name))
		return !strings.Contains(name, filter) || unlikely && !b.showAll || e.isFile() && b.wantsFolder()
	})
}

func (b *browser) up() {
	if parent := filepath.Dir(b.folder); parent != b.folder {
		b.open(parent)
	} else {
		b.open("")
	}
}

func (b *browser) activate(e entry) {
	if e.isFile() {
		b.choose(e.path)
	} else {
		b.open(e.path)
	}
}

// useFolder chooses a folder, or else opens it to show why it cannot be read.
func (b *browser) useFolder(folder string) {
	if diskfile.IsFolder(folder) {
		b.choose(folder)
	} else {
		b.open(folder)
	}
}

func (b *browser) choose(path string) {
	b.rememberFolder(b.sh, path)
	b.sh.Screens.Remove(b)
	b.OnChoose(path)
}

// typedPath is the filter as a path, or empty if it is only a part of a name.
// A path may be relative to the folder shown, and may have the quotes or the
// file:// that file managers put on the clipboard.
func (b *browser) typedPath() string {
	typed := diskfile.ExpandHome(diskfile.PathOfURI(strings.Trim(b.filter, ` "'`)))
	switch {
	case filepath.IsAbs(typed):
		return filepath.Clean(typed)
	case b.folder != "" && (typed == ".." || filepath.Base(typed) != typed && typed != ""):
		return filepath.Join(b.folder, typed)
	default:
		return ""
	}
}

// submit takes what was typed: a path, or else the first match.
func (b *browser) submit() {
	switch path := b.typedPath(); {
	case path != "" && (b.wantsFolder() || diskfile.IsFolder(path)):
		b.open(path)
	case path != "":
		b.choose(path)
	case len(b.shown) > 0:
		b.activate(b.shown[0])
	}
}

func (b *browser) View() w.Widget {
	var up, useFolder func()
	if b.folder != "" {
		up = b.up
	}
	if folder := cmp.Or(b.typedPath(), b.folder); folder != "" {
		useFolder = func() { b.useFolder(folder) }
	}
	showAll := w.Shortcut{Action: w.Extra, Label: "Show everything", Do: func() { b.showAll = !b.showAll; b.applyFilter() }}
	if b.showAll {
		showAll.Label = "Show less"
	}
	return w.Page{
		Title: b.Title, Subtitle: cmp.Or(b.folder, "This computer"),
		Trailing: w.If(b.wantsFolder(), w.Button{Label: "Use this folder", Icon: w.IconCheck, Kind: w.Primary, OnPress: useFolder}),
		OnBack:   func() { b.sh.Screens.Remove(b) }, BackLabel: "Cancel",
		Shortcuts: []w.Shortcut{{Action: w.Remove, Label: "Up", Do: up}, showAll},
		Body: w.Column(12,
			w.Row(w.Gap,
				w.Grow(w.Field{Label: "Filter, or type a path", Icon: w.IconSearch, Value: &b.filter, Eager: true, OnChange: b.applyFilter, OnSubmit: b.submit}),
				w.Button{ID: "Up", Icon: w.IconUp, OnPress: up},
				w.Button{ID: "Places", Icon: w.IconDrive, OnPress: func() { b.open("") }},
			),
			w.Grow(b.listView()),
		),
	}
}

func (b *browser) listView() w.Widget {
	switch {
	case b.loading:
		return w.Center(w.Spinner())
	case b.err != nil && len(b.entries) == 0:
		return w.Empty(w.IconWarning, "This folder cannot be read", shell.Sentence(b.err), nil)
	case b.typedPath() != "":
		return w.Empty(w.IconFolderOpen, "Open this path?", b.typedPath(), nil)
	case len(b.shown) == 0 && b.wantsFolder():
		return w.Empty(w.IconFolderOpen, "No folders here", "Use this one, or go up.", nil)
	case len(b.shown) == 0:
		return w.Empty(w.IconFolderOpen, "Nothing to open here", "Go up to another folder, or show everything to see files with other endings.", nil)
	}
	first := max(0, slices.IndexFunc(b.shown, func(e entry) bool { return e.path == b.cameFrom }))
	return w.Scroll{ID: b.folder + b.filter, Child: w.Grid{Count: len(b.shown), Anchor: first, Cell: func(i int) w.Widget {
		e := b.shown[i]
		return w.Item{ID: e.name, Icon: e.icon, Title: e.name, Quiet: true, Default: i == first, OnPress: func() { b.activate(e) }}
	}}}
}
