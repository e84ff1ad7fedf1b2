package roomscreen

import (
	"fmt"
	"image"
	"time"

	"twoup/emu"
	"twoup/netplay/session"
	"twoup/ui/screens/games"
	w "twoup/ui/widget"
)

// sharedStates shows the host's save states of the room's game.
type sharedStates struct {
	*roomState

	thumbnails [session.SlotCount]thumbnail
}

// thumbnail is a slot's picture as an image, which is made once for each save.
type thumbnail struct {
	of    *emu.Pixel
	image image.Image
}

func (st *sharedStates) slotPicture(slot int) w.Picture {
	picture, kept := st.status.Slots[slot].Thumbnail, &st.thumbnails[slot]
	if len(picture.Pixels) == 0 {
		return w.Picture{}
	}
	if kept.of != &picture.Pixels[0] {
		*kept = thumbnail{&picture.Pixels[0], picture.Image()}
	}
	return w.Picture{Image: kept.image}
}

func slotName(slot int) string { return fmt.Sprintf("State %d", slot+1) }

func (st *sharedStates) slotAge(slot int) string {
	if at := st.status.Slots[slot].SavedAt; !at.IsZero() {
		return games.When(at, time.Now())
	}
	return "empty"
}

// stateBrowser shows the shared states. The host saves and loads there, and the
// guests see which one it is looking at.
type stateBrowser struct {
	*sharedStates
	// mirrored is the slot that was last sent, or followed, as session.Status.HighlightedSlot.
	mirrored int
}

func (st *sharedStates) show() {
	st.sh.Screens.Push(&stateBrowser{sharedStates: st, mirrored: session.NoSlot})
}

func (b *stateBrowser) Tick() {
	if b.host == nil {
		if at := b.status.HighlightedSlot; at != b.mirrored && at != session.NoSlot {
			b.sh.Screens.Focus(b, slotName(at))
		}
		b.mirrored = b.status.HighlightedSlot
		return
	}
	focused := b.sh.Screens.FocusedID()
	for slot := range session.SlotCount {
		if slot != b.mirrored && focused == slotName(slot) {
			b.mirrored = slot
			b.room.HighlightSlot(b.mirrored)
		}
	}
}

func (b *stateBrowser) Close() {
	if b.host != nil {
		b.room.HighlightSlot(session.NoSlot)
	}
}

func (b *stateBrowser) View() w.Widget {
	subtitle := "The host saves and loads them, for everyone"
	if b.host != nil {
		subtitle = "Everyone switches to a loaded state on the same frame"
	}
	grid := w.Adaptive(func(width float32) w.Widget {
		const columns = 5
		return w.Grid{Count: session.SlotCount, CellWidth: width/columns - w.Gap, Gap: w.Gap, Cell: b.tile}
	})
	return w.Page{Title: "Shared states", Subtitle: subtitle, Width: 900, OnBack: func() { b.sh.Screens.Remove(b) }, Body: w.Scroll{Child: grid}}
}

func (b *stateBrowser) tile(slot int) w.Widget {
	tile := w.Tile{Title: slotName(slot), Detail: b.slotAge(slot), Picture: b.slotPicture(slot), OnPress: func() { b.choose(slot) }}
	if b.host == nil && b.status.HighlightedSlot == slot {
		tile.Detail = "Host is here"
	} else if b.host != nil && b.playing() {
		tile.Picture.Icon = w.IconPlus
	}
	return tile
}

func (b *stateBrowser) choose(slot int) {
	order := func(give func(slot int)) func() {
		return func() {
			give(slot)
			b.sh.Screens.ReturnTo(b.root)
		}
	}
	save, load := order(b.room.SaveShared), order(b.room.LoadShared)
	switch empty := b.status.Slots[slot].SavedAt.IsZero(); {
	case b.host == nil:
		b.sh.Toasts.Feedback("Only the host can save and load")
	case empty && b.playing():
		save()
	case empty:
		b.sh.Toasts.Feedback("States are saved during a match")
	case !b.playing():
		load()
	default:
		b.offer(func() (title, text string, choices []choice) {
			return slotName(slot), "Saved " + b.slotAge(slot) + ".", []choice{{w.IconFolderOpen, "Load it for everyone", load}, {w.IconSave, "Save over it", save}}
		})
	}
}

// hostsChoice shows a guest, over the match, which shared state the host is looking at.
func (st *sharedStates) hostsChoice() w.Widget {
	slot := st.status.HighlightedSlot
	if st.host != nil || slot == session.NoSlot {
		return nil
	}
	return w.Row(12, w.Sized(80, 0, st.slotPicture(slot)), w.Column(0,
		w.Text{Text: "The host is choosing a shared state"},
		w.Text{Text: slotName(slot) + ": " + st.slotAge(slot), Style: w.Small},
	))
}
