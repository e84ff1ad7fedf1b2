package games

import (
	"fmt"
	"slices"

	"twoup/emu"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

const searchID = "Search"

// tab is a part of the library.
type tab struct {
	label             string
	query             library.Query
	games, unplayable bool
}

// The last tab shows only while there are unplayable files.
var tabs = []tab{
	{label: "All", games: true, unplayable: true},
	{label: "NES", games: true, query: library.Query{System: emu.NES}},
	{label: "SNES", games: true, query: library.Query{System: emu.SNES}},
	{label: "Favourites", games: true, query: library.Query{FavouritesOnly: true}},
	{label: "Won't play", unplayable: true},
}

// Notes tell something about the games in a Picker that the library does not know.
type Notes interface {
	// InView is given the games on screen whenever they change, and none at the end.
	InView(roms []emu.Hash)
	// Note replaces a game's usual detail, unless it is empty.
	Note(rom emu.Hash) string
}

// Picker is the library's screen. Shown again, it has the tab, the search and
// the place with which it was left.
type Picker struct {
	sh    *shell.Shell
	title string
	use   func(*play.Game)
	// Notes, unless nil, has a line to show on each game. Set it before Show.
	Notes Notes
	// First are games to list before the others, in this order. Set it before Show.
	First []emu.Hash
	// OpenFile loads a file that is chosen from outside the library. It starts as Open.
	OpenFile func(path string, use func(*play.Game))

	tab    int
	search string
	// place is the ID of the cell that the focus returns to.
	place string

	history   library.History
	catalogue *library.Catalogue
	cells     cells
	// edition counts the times that the list has been started from its top.
	edition int
	writes  *shell.Queue
}

// NewPicker returns a screen that asks for one of the player's games, or for a
// file, and hands it to use.
func NewPicker(sh *shell.Shell, title string, use func(*play.Game)) *Picker {
	p := &Picker{sh: sh, title: title, writes: sh.NewQueue()}
	p.OpenFile = func(path string, use func(*play.Game)) { Open(sh, path, use) }
	p.use = func(game *play.Game) {
		sh.Screens.Remove(p)
		use(game)
	}
	return p
}

// Pick shows a new Picker.
func Pick(sh *shell.Shell, title string, use func(*play.Game)) { NewPicker(sh, title, use).Show() }

// Show puts the screen on top.
func (p *Picker) Show() {
	p.history, _ = library.ReadHistory(p.sh.Store) // the home screen reports a damaged file
	if !p.sh.Library.Catalogue().Scanning {
		p.sh.ScanLibrary() // for files that have come since the program started
	}
	p.catalogue = p.sh.Library.Catalogue()
	p.cells = cells{pictures: library.NewPictures(p.sh.Store, p.sh.Refresh), open: p.open, showDetails: p.showDetails, explain: p.explain, notes: p.Notes}
	p.fill()
	p.sh.Screens.Push(p)
}

// Close implements shell.Closer.
func (p *Picker) Close() {
	if p.writes.Wait(); p.Notes != nil {
		p.Notes.InView(nil)
	}
	p.sh.Tasks.GoBeforeExit(p.cells.pictures.Close)
	p.cells = cells{}
}

// Tick implements shell.Ticker.
func (p *Picker) Tick() {
	if latest := p.sh.Library.Catalogue(); latest != p.catalogue {
		hasNewContents := latest.Contents != p.catalogue.Contents
		if p.catalogue = latest; hasNewContents {
			p.keepPlace()
			p.fill()
		}
		p.sh.Refresh()
	}
	// The shell has a title while a game is open, and that game needs the processor.
	p.cells.wantPictures(p.sh.Title == "")
	p.cells.wantNotes()
}

func (p *Picker) tabs() []tab {
	if len(p.catalogue.Unplayable("")) == 0 {
		return tabs[:len(tabs)-1]
	}
	return tabs
}

// fill lists what the tab and the search leave, and has the focus follow its cell.
func (p *Picker) fill() {
	p.tab %= len(p.tabs())
	tab := tabs[p.tab]
	p.cells.games, p.cells.unplayable = nil, nil
	if tab.games {
		tab.query.Search, tab.query.Order = p.search, library.Order(p.sh.Settings.Library.Order)
		p.cells.games = p.catalogue.List(tab.query, p.history)
		p.putFirst(p.cells.games)
	}
	if tab.unplayable {
		p.cells.unplayable = p.catalogue.Unplayable(p.search)
	}
	p.cells.anchor = max(p.cells.indexOf(p.place), 0)
}

func (p *Picker) putFirst(games []library.Listing) {
	front := 0
	for _, rom := range p.First {
		at := slices.IndexFunc(games[front:], func(game library.Listing) bool {
			return slices.ContainsFunc(game.Versions, func(v library.Version) bool { return v.SHA256 == rom })
		})
		if at >= 0 {
			game := games[front+at]
			copy(games[front+1:], games[front:front+at])
			games[front] = game
			front++
		}
	}
}

// keepPlace notes the cell that has the focus, unless the focus is elsewhere or
// still on the first cell, which may yet change while a scan finds more games.
func (p *Picker) keepPlace() {
	if !p.sh.Screens.IsTop(p) {
		return
	}
	controls := p.sh.Screens.Controls()
	if at := slices.IndexFunc(controls, func(c w.Control) bool { return c.Focused }); at >= 0 {
		switch cell := p.cells.indexOf(controls[at].ID); {
		case cell > 0:
			p.place = controls[at].ID
		case cell == 0:
			p.place = ""
		}
	}
}

func (p *Picker) startFromTop() {
	p.place = ""
	p.edition++
	p.fill()
}

func (p *Picker) focusGames() { p.sh.Screens.Focus(p, "") }

func (p *Picker) clearSearch() {
	p.search = ""
	p.changeTab(p.tab)
}

func (p *Picker) changeTab(tab int) {
	p.tab = tab
	p.startFromTop()
	p.focusGames()
}

// open plays a game, after asking which version is meant if there are several.
func (p *Picker) open(game library.Listing) {
	if p.place = game.Key; len(game.Versions) > 1 {
		p.sh.Screens.Push(&details{picker: p, game: game, choosing: true})
	} else {
		Load(p.sh, game.Preferred.Entry, p.use)
	}
}

func (p *Picker) browse() { askFile(p.sh, func(path string) { p.OpenFile(path, p.use) }) }

func (p *Picker) showDetails(game library.Listing) {
	p.place = game.Key
	p.sh.Screens.Push(&details{picker: p, game: game})
}

func (p *Picker) setFavourite(game *library.Group, favourite bool) {
	for _, version := range game.Versions {
		stats := p.history.Stats[version.SHA256]
		stats.Favourite = favourite
		p.history.Stats[version.SHA256] = stats
	}
	p.fill()
	p.writes.Do(func() error { return library.SetFavourite(p.sh.Store, game, favourite) })
}

func (p *Picker) explain(file library.Unplayable) {
	p.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		return w.Dialog{
			Title: "This file will not play", Icon: w.IconWarning, Color: w.Caution, Text: file.Reason, OnBack: dismiss,
			Body:    w.Text{Text: file.Source, Style: w.Small},
			Buttons: []w.Widget{w.Button{Label: "OK", Kind: w.Primary, OnPress: dismiss}},
		}
	})
}

// View implements shell.Screen.
func (p *Picker) View() w.Widget {
	var labels []string
	for _, tab := range p.tabs() {
		labels = append(labels, tab.label)
	}
	var shortcuts []w.Shortcut
	if p.sh.Input.Device() == w.Gamepad {
		shortcuts = []w.Shortcut{{Action: w.Remove, Label: "A–Z, search, sort", Do: p.showOptions}}
	}
	if p.search != "" {
		shortcuts = append(shortcuts, w.Shortcut{Action: w.Back, Label: "Clear", Do: p.clearSearch})
	}
	return w.Page{
		Title: p.title, Subtitle: p.summary(), Width: 1200, Shortcuts: shortcuts,
		OnBack: func() { p.keepPlace(); p.sh.Screens.Remove(p) },
		Trailing: w.Row(w.Gap,
			w.Button{Label: "Open a file", Icon: w.IconFolderOpen, OnPress: p.browse},
			w.Button{Label: "Folders", Icon: w.IconLibrary, OnPress: func() { showFolders(p.sh) }},
		),
		Body: w.Column(0,
			w.Row(w.Gap,
				w.Tabs{Labels: labels, Selected: p.tab, OnChange: p.changeTab, InRow: true},
				w.Grow(w.Field{Label: searchID, Icon: w.IconSearch, Value: &p.search, Eager: true, Retyped: true, Limit: 100, OnChange: p.startFromTop, OnSubmit: p.focusGames}),
				w.Button{ID: "Sort and view", Icon: w.IconSliders, OnPress: p.showOptions},
			),
			w.Sized(0, 12, w.If(p.isScanning(), w.Progress(float64(p.catalogue.Checked)/float64(max(p.catalogue.Total, 1))))),
			w.Grow(p.body()),
		),
	}
}

func (p *Picker) isScanning() bool {
	return p.catalogue.Scanning && p.catalogue.Checked < p.catalogue.Total
}

func (p *Picker) summary() string {
	games, unplayable := Count(len(p.cells.games), "game"), Count(len(p.cells.unplayable), "file")+" that will not play"
	switch {
	case p.isScanning():
		return fmt.Sprintf("Checking %d of %d files", p.catalogue.Checked, p.catalogue.Total)
	case len(p.catalogue.Problems) > 0:
		return "Some folders cannot be read"
	case len(p.cells.unplayable) == 0:
		return games
	case len(p.cells.games) == 0:
		return unplayable
	default:
		return joinFacts(games, unplayable)
	}
}

func (p *Picker) body() w.Widget {
	switch {
	case p.cells.count() > 0:
	case p.search != "":
		return w.Empty(w.IconSearch, "No game matches", "Try fewer words or another tab, or add the folder that it is in.", nil)
	default: // each console has a built-in game, so only the favourites can be empty
		return w.Empty(w.IconStar, "No favourites yet", "Open a game's details to add it.", nil)
	}
	add := w.Button{Label: "Add a folder", Icon: w.IconFolderPlus, OnPress: func() { AskFolder(p.sh) }}
	invitation := w.Empty(0, "Your own games belong here", "Add the folders that hold your ROMs. They are only read, never changed.", add)
	return w.Scroll{Edition: p.edition, Child: w.Column(w.Gap,
		p.cells.view(p.sh.Settings.Library.List || !tabs[p.tab].games),
		w.If(len(p.sh.Settings.Folders) == 0, invitation),
	)}
}
