package stay

import (
	"fmt"
	"image"
	"time"

	"twoup/emu"
	"twoup/netplay/session"
	"twoup/ui/screens/games"
	w "twoup/ui/widget"
)

// thumbnail is a slot's picture as an image, which is made once for each save.
type thumbnail struct {
	of    *emu.Pixel
	image image.Image
}

func (s *screen) slotPicture(slot int) w.Picture {
	picture, kept := s.status.Slots[slot].Thumbnail, &s.thumbnails[slot]
	if len(picture.Pixels) == 0 {
		return w.Picture{}
	}
	if kept.of != &picture.Pixels[0] {
		*kept = thumbnail{&picture.Pixels[0], picture.Image()}
	}
	return w.Picture{Image: kept.image}
}

func slotName(slot int) string { return fmt.Sprintf("State %d", slot+1) }

func (s *screen) slotAge(slot int) string {
	if at := s.status.Slots[slot].SavedAt; !at.IsZero() {
		return games.When(at, time.Now())
	}
	return "empty"
}

// stateBrowser shows the shared states. The host saves and loads there, and the
// guests see which one it is looking at.
type stateBrowser struct {
	stay *screen
	// mirrored is the host's place, as in session.Status.Browsing.
	mirrored int
}

func (s *screen) showStates() { s.sh.Push(&stateBrowser{stay: s, mirrored: session.NoSlot}) }

func (b *stateBrowser) Tick() {
	s := b.stay
	if s.host == nil {
		if at := s.status.HighlightedSlot; at != b.mirrored && at != session.NoSlot {
			s.sh.Focus(b, slotName(at))
		}
		b.mirrored = s.status.HighlightedSlot
		return
	}
	focused := s.focused()
	for slot := range session.SlotCount {
		if slot != b.mirrored && focused == slotName(slot) {
			b.mirrored = slot
			s.room.HighlightSlot(b.mirrored)
		}
	}
}

func (b *stateBrowser) Close() {
	if b.stay.host != nil {
		b.stay.room.HighlightSlot(session.NoSlot)
	}
}

func (b *stateBrowser) View() w.Widget {
	s := b.stay
	subtitle := "The host saves and loads them, for everyone"
	if s.host != nil {
		subtitle = "Everyone switches to a loaded state on the same frame"
	}
	grid := w.Adaptive(func(width float32) w.Widget {
		const columns = 5
		return w.Grid{Count: session.SlotCount, CellWidth: width/columns - w.Gap, Gap: w.Gap, Cell: b.tile}
	})
	return w.Page{Title: "Shared states", Subtitle: subtitle, Width: 900, OnBack: func() { s.sh.Remove(b) }, Body: w.Scroll{Child: grid}}
}

func (b *stateBrowser) tile(slot int) w.Widget {
	s := b.stay
	tile := w.Tile{Title: slotName(slot), Detail: s.slotAge(slot), Picture: s.slotPicture(slot), OnPress: func() { b.choose(slot) }}
	if s.host == nil && s.status.HighlightedSlot == slot {
		tile.Detail = "Host is here"
	} else if s.host != nil && s.playing() {
		tile.Picture.Icon = w.IconPlus
	}
	return tile
}

func (b *stateBrowser) choose(slot int) {
	s := b.stay
	order := func(give func(slot int)) func() {
		return func() {
			give(slot)
			s.sh.ReturnTo(s)
		}
	}
	save, load := order(s.room.SaveShared), order(s.room.LoadShared)
	switch empty := s.status.Slots[slot].SavedAt.IsZero(); {
	case s.host == nil:
		s.sh.Feedback("Only the host can save and load")
	case empty && s.playing():
		save()
	case empty:
		s.sh.Feedback("States are saved during a match")
	case !s.playing():
		load()
	default:
		s.offer(func() (title, text string, choices []choice) {
			return slotName(slot), "Saved " + s.slotAge(slot) + ".", []choice{{w.IconFolderOpen, "Load it for everyone", load}, {w.IconSave, "Save over it", save}}
		})
	}
}

// hostsChoice mirrors the host's browser for a guest who is playing on.
func (s *screen) hostsChoice() w.Widget {
	slot := s.status.HighlightedSlot
	if s.host != nil || slot == session.NoSlot {
		return nil
	}
	return w.Row(12, w.Sized(80, 0, s.slotPicture(slot)), w.Column(0,
		w.Text{Text: "The host is choosing a shared state"},
		w.Text{Text: slotName(slot) + ": " + s.slotAge(slot), Style: w.Small},
	))
}
