package roomscreen

import (
	"image"
	"strconv"
	"time"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/netplay/wire"
	"twoup/ui/screens/games"
	w "twoup/ui/widget"
)

// groupStart shows the members in a group's room what the next match starts from,
// and lets the host choose.
type groupStart struct {
	*roomState
	states *sharedStates

	// images are those of the copies in imagesOf, by their first pixels.
	images   map[*emu.Pixel]image.Image
	imagesOf *session.GroupStart
}

func (g *groupStart) picture(save *session.SaveCopy) w.Widget {
	picture := w.Picture{Icon: w.IconSave}
	if g.imagesOf != g.status.GroupStart {
		g.images, g.imagesOf = map[*emu.Pixel]image.Image{}, g.status.GroupStart
	}
	if len(save.Thumbnail) > 0 {
		first := &save.Thumbnail[0]
		if g.images[first] == nil {
			g.images[first] = emu.Picture{Width: session.ThumbnailWidth, Height: session.ThumbnailHeight, Pixels: save.Thumbnail}.Image()
		}
		picture.Image = g.images[first]
	}
	return w.Pad(0, w.Tight, w.Sized(56, 0, picture))
}

func describeCopy(save *session.SaveCopy) string {
	text := "Played " + games.When(time.Unix(int64(save.SavedAt), 0), time.Now())
	if len(save.Players) > 0 {
		text += " by " + room.JoinNames(save.Players)
	}
	return text
}

func (g *groupStart) isUndecided() bool {
	return g.status.GroupStart != nil && g.status.GroupStart.Kind == wire.StartUndecided
}

// describe names what the match starts from, as the end of a sentence, and says more about it.
func (g *groupStart) describe() (name, detail string) {
	start := g.status.GroupStart
	switch {
	case start.Fetching:
		return "the group's save", "Fetching the newest copy"
	case start.Kind == wire.StartGroupPlace:
		return "the group's save", describeCopy(&start.Copy)
	case start.Kind == wire.StartGroupBattery:
		return "power-on, with the group's save", describeCopy(&start.Copy)
	case start.Kind == wire.StartUndecided:
		return "a save that the host chooses", "The group has played on from more than one copy"
	case start.Kind == wire.StartNewGame:
		return "a new game", "It becomes the group's save"
	case start.Kind == wire.StartState && g.host != nil:
		return "the place that you chose", "It becomes the group's save"
	case start.Kind == wire.StartState:
		return "a place that the host chose", "It becomes the group's save"
	case g.host != nil:
		return "your own save", "The group plays on a copy of it"
	}
	return "the host's own save", "The group plays on a copy of it"
}

// row is for the waiting room.
func (g *groupStart) row() w.Widget {
	start := g.status.GroupStart
	if start == nil || g.status.Room.Playing {
		return nil
	}
	name, detail := g.describe()
	row := w.Item{ID: "start", Title: "Starts from " + name, Detail: detail, Wrap: true, Icon: w.IconSave}
	if len(start.Copy.Thumbnail) > 0 {
		row.Icon, row.Leading = 0, g.picture(&start.Copy)
	}
	if g.host != nil {
		row.Trailing, row.OnPress = w.Glyph{Icon: w.IconRight}, g.show
		if g.isUndecided() {
			row.Title, row.Icon = "Choose which save to play", w.IconWarning
		}
	}
	return row
}

// show opens the host's choices.
func (g *groupStart) show() {
	g.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		start := g.status.GroupStart
		var rows []w.Widget
		add := func(row w.Item, chosen bool, do func()) {
			row.Wrap, row.Default, row.OnPress = true, chosen, func() { dismiss(); do() }
			row.Trailing = w.If(chosen, w.Glyph{Icon: w.IconCheck})
			rows = append(rows, row)
		}
		choose := func(kind wire.StartKind, lineage emu.Lineage) func() {
			return func() { g.room.StartFrom(kind, lineage) }
		}
		for i := range start.Choices {
			held := &start.Choices[i]
			add(g.copyRow(i, held), start.Kind == wire.StartGroupPlace && held.Lineage.Last() == start.Copy.Lineage.Last(), choose(wire.StartGroupPlace, held.Lineage))
		}
		if len(start.Copy.Lineage) > 0 {
			row := w.Item{Title: "Power-on, with the group's save", Detail: "Only what the game itself has saved", Icon: w.IconPower}
			add(row, start.Kind == wire.StartGroupBattery, choose(wire.StartGroupBattery, start.Copy.Lineage))
		}
		add(w.Item{Title: "My own save", Detail: "The group plays on a copy. Yours stays as it is", Icon: w.IconUser}, start.Kind == wire.StartOwnSave, choose(wire.StartOwnSave, nil))
		add(w.Item{Title: "A new game", Icon: w.IconPlus}, start.Kind == wire.StartNewGame, choose(wire.StartNewGame, nil))
		add(w.Item{Title: "A shared state", Icon: w.IconSave}, false, g.states.show)
		return w.Page{
			Title: "The match starts from", Subtitle: "Whichever you choose, the others are kept", OnBack: dismiss,
			Body: w.Scroll{Child: w.Column(w.Tight, rows...)},
		}
	})
}

func (g *groupStart) copyRow(i int, held *session.HeldCopy) w.Item {
	title := "The group's save"
	if held.SetAside {
		title = "A save that the group set aside"
	}
	if held.Holders != 0 && len(g.status.GroupStart.Choices) > 1 {
		title += ", kept by " + g.status.Room.Names(held.Holders)
	}
	return w.Item{ID: "Copy " + strconv.Itoa(i+1), Title: title, Detail: describeCopy(&held.SaveCopy), Leading: g.picture(&held.SaveCopy)}
}
