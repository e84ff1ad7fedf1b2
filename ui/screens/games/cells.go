package games

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"twoup/emu"
	"twoup/play/library"
	w "twoup/ui/widget"
)

// cells is the Picker's grid or list: the games, and after them the unplayable files.
type cells struct {
	games      []library.Listing
	unplayable []library.Unplayable
	// anchor is the cell that has the focus by default.
	anchor int

	pictures *library.Pictures
	// The cells from first to just before end are in view.
	first, end int
	wanted     []library.Entry
	notes      Notes
	// noted is what notes was last told is in view.
	noted []emu.Hash

	open, showDetails func(library.Listing)
	explain           func(library.Unplayable)
}

func (c *cells) count() int { return len(c.games) + len(c.unplayable) }

func fileID(file library.Unplayable) string { return file.Source + "\n" + file.Name }

// indexOf finds the cell with an ID, or gives -1.
func (c *cells) indexOf(id string) int {
	if at := slices.IndexFunc(c.unplayable, func(file library.Unplayable) bool { return fileID(file) == id }); at >= 0 {
		return len(c.games) + at
	}
	return slices.IndexFunc(c.games, func(game library.Listing) bool { return game.Key == id })
}

// wantPictures asks for the pictures in view, and after them for the next screenful.
func (c *cells) wantPictures(mayRender bool) {
	c.wanted = c.wanted[:0]
	for i := c.first; i < min(2*c.end-c.first, len(c.games)); i++ {
		c.wanted = append(c.wanted, c.games[i].Preferred.Entry)
	}
	c.pictures.Want(c.wanted, mayRender)
}

// wantNotes follows wantPictures.
func (c *cells) wantNotes() {
	same := func(rom emu.Hash, entry library.Entry) bool { return rom == entry.SHA256 }
	if c.notes == nil || slices.EqualFunc(c.noted, c.wanted, same) {
		return
	}
	c.noted = nil
	for _, entry := range c.wanted {
		c.noted = append(c.noted, entry.SHA256)
	}
	c.notes.InView(c.noted)
}

func (c *cells) detail(game library.Listing, usual string) string {
	if c.notes == nil {
		return usual
	}
	return cmp.Or(c.notes.Note(game.Preferred.SHA256), usual)
}

func (c *cells) view(asList bool) w.Widget {
	grid := w.Grid{Count: c.count(), Gap: w.Tight, Cell: c.row, Anchor: c.anchor, OnView: func(first, end int) { c.first, c.end = first, end }}
	if !asList {
		grid.Cell, grid.CellWidth, grid.Gap = c.tile, 140, w.Gap
	}
	return grid
}

const titleLines = 2

func (c *cells) tile(i int) w.Widget {
	if i >= len(c.games) {
		file := c.unplayable[i-len(c.games)]
		return w.Tile{
			ID: fileID(file), Title: file.Name, TitleLines: titleLines, Detail: "Will not play", Default: i == c.anchor, OnPress: func() { c.explain(file) },
			Overlay: w.Pad(w.Gap, 0, w.Center(w.Text{Text: file.Reason, Style: w.Small, Color: w.Caution, Lines: 5, Align: w.Middle})),
		}
	}
	game := c.games[i]
	console := Console(game.System, emu.NTSC)
	usual := joinFacts(console, versions(game))
	detail := c.detail(game, usual)
	// A note takes the place of the console's name, without which two games may look the same.
	tag := w.If(detail != usual, w.Align(w.Start, w.End, w.Tag(0, console)))
	return w.Tile{
		ID: game.Key, Title: game.Title, TitleLines: titleLines, Detail: detail, Picture: c.picture(game),
		Overlay: w.Pad(w.Tight, w.Tight, w.Stack(tag, w.Align(w.End, w.Start, w.Row(w.Tight, c.detailsButton(game), star(game))))),
		Default: i == c.anchor, OnPress: func() { c.open(game) }, Shortcuts: c.shortcuts(game),
	}
}

func (c *cells) row(i int) w.Widget {
	const pictureWidth = 56
	if i >= len(c.games) {
		file := c.unplayable[i-len(c.games)]
		return w.Item{
			ID: fileID(file), Title: file.Name, Detail: file.Reason, Leading: w.Sized(pictureWidth, 0, w.Picture{Icon: w.IconWarning}),
			Default: i == c.anchor, OnPress: func() { c.explain(file) },
		}
	}
	game, color := c.games[i], w.Bad
	if game.System == emu.SNES {
		color = w.Accent
	}
	return w.Item{
		ID: game.Key, Title: game.Title, Detail: c.detail(game, joinFacts(versions(game), played(game.Stats))), Leading: w.Sized(pictureWidth, 0, c.picture(game)),
		Trailing: w.Row(w.Gap, c.detailsButton(game), star(game), w.Badge(Console(game.System, game.Preferred.Region), 0, color)),
		Default:  i == c.anchor, OnPress: func() { c.open(game) }, Shortcuts: c.shortcuts(game),
	}
}

func (c *cells) picture(game library.Listing) w.Picture {
	return w.Picture{Image: c.pictures.Get(game.Preferred.Entry), Icon: w.IconGamepad}
}

func (c *cells) shortcuts(game library.Listing) []w.Shortcut {
	return []w.Shortcut{{Action: w.Extra, Label: "Details", Do: func() { c.showDetails(game) }}}
}

func (c *cells) detailsButton(game library.Listing) w.Widget {
	return w.PointerButton("Details", w.IconMore, func() { c.showDetails(game) })
}

func star(game library.Listing) w.Widget { return w.If(game.Favourite, w.Mark(w.IconStar, w.Caution)) }

// versions names a game's only version, or counts them.
func versions(game library.Listing) string {
	switch {
	case len(game.Versions) > 1:
		return Count(len(game.Versions), "version")
	case game.Preferred.IsBuiltin():
		return "Built in"
	default:
		return strings.Join(game.Preferred.Name.Tags, ", ")
	}
}

// played says when and for how long, or is empty for a game that was never played.
func played(stats library.Stats) string {
	if stats.LastPlayed.IsZero() {
		return ""
	}
	total := playTime(stats.Seconds)
	if total != "" {
		total += " in all"
	}
	return joinFacts("Played "+When(stats.LastPlayed, time.Now()), total)
}
