package solo

import (
	"cmp"
	"errors"
	"image"
	"strings"
	"time"

	"twoup/emu/plaintext"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

const maxStateName = 40

// slotInfo is a slot as the browser shows it.
type slotInfo struct {
	slot       saves.Slot
	name       string
	savedAt    time.Time
	picture    image.Image
	hasEarlier bool
	err        error
}

func (s slotInfo) empty() bool { return errors.Is(s.err, saves.ErrEmptySlot) }

func (s slotInfo) title() string { return cmp.Or(s.name, slotName(s.slot)) }

func (s slotInfo) age() string {
	switch {
	case s.empty():
		return "empty"
	case s.err != nil:
		return "unreadable"
	case s.savedAt.IsZero():
		return "saved"
	default:
		return games.When(s.savedAt, time.Now())
	}
}

func (s slotInfo) summary() string { return strings.TrimPrefix(s.name+", "+s.age(), ", ") }

// stateBrowser shows the slots, to save in or to load from.
type stateBrowser struct {
	states *states
	saving bool
	slots  []slotInfo
}

func (s *states) readSlot(slot saves.Slot) slotInfo {
	info := slotInfo{slot: slot, hasEarlier: s.running.Slots().CanUndo(slot)}
	state, err := s.running.Slots().Read(slot)
	if info.err = err; err == nil {
		info.name, info.savedAt, info.picture = plaintext.Line(state.Note().Name, maxStateName), state.Note().SavedAt, play.Thumbnail(state)
	}
	return info
}

func (s *states) browse(saving bool) {
	b := &stateBrowser{states: s, saving: saving}
	s.sh.Screens.Push(b)
	b.reload()
}

func (b *stateBrowser) reload() {
	s := b.states
	s.job(func() (string, error) {
		var slots []slotInfo
		for slot := saves.QuickSlot; slot <= saves.SlotCount; slot++ {
			slots = append(slots, s.readSlot(slot))
		}
		if before := s.readSlot(saves.UndoSlot); !b.saving && before.err == nil {
			slots = append(slots, before)
		}
		s.sh.Tasks.Post(func() { b.slots = slots })
		return "", nil
	})
}

func (b *stateBrowser) View() w.Widget {
	page := w.Page{Title: "Load state", Subtitle: games.Title(b.states.game.Info.Title), Width: 960, OnBack: func() { b.states.sh.Screens.Remove(b) }}
	if b.saving {
		page.Title = "Save state"
	}
	page.Body = w.Scroll{Child: w.Adaptive(func(width float32) w.Widget {
		columns := float32(4) // with Undo load there are twelve
		if width > 780 {
			columns = 6
		}
		return w.Grid{Count: len(b.slots), CellWidth: width/columns - w.Gap, Gap: w.Gap, Cell: b.tile}
	})}
	return page
}

func (b *stateBrowser) tile(i int) w.Widget {
	info := b.slots[i]
	tile := w.Tile{
		ID: slotName(info.slot), Title: info.title(), Detail: info.age(), Picture: w.Picture{Image: info.picture},
		Default: info.slot == b.states.slot, OnPress: func() { b.choose(info) },
	}
	if info.empty() && b.saving {
		tile.Picture.Icon = w.IconPlus
	} else if info.err != nil && !info.empty() {
		tile.Picture.Icon = w.IconWarning
	}
	if info.slot != saves.UndoSlot && (!info.empty() || info.hasEarlier) {
		tile.Shortcuts = []w.Shortcut{{Action: w.Extra, Label: "More", Do: func() { b.showMore(info) }}}
	}
	return tile
}

func (b *stateBrowser) choose(info slotInfo) {
	s := b.states
	switch {
	case b.saving:
		s.save(info.slot)
	case info.err != nil:
		s.load(info.slot) // which says why not
		return
	case info.slot == saves.UndoSlot:
		s.job(func() (string, error) {
			s.undoLatest = s.goBack("Back to before the load")
			return s.goBack("Back to where you were")()
		})
	default:
		s.load(info.slot)
	}
	s.sh.Screens.ReturnTo(s.screen)
}

func (b *stateBrowser) showMore(info slotInfo) {
	slots := b.states.running.Slots()
	b.states.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		change := func(do func(saves.Slot) error, answer string) func() {
			return func() {
				dismiss()
				b.change(answer, func() error { return do(info.slot) })
			}
		}
		return w.Dialog{Title: info.title(), OnBack: dismiss, Body: w.Group(
			w.If(info.err == nil, w.MenuItem(w.IconKeyboard, "Name it", func() { dismiss(); b.askName(info) })),
			w.If(info.hasEarlier, w.MenuItem(w.IconUndo, "Bring back the earlier state", change(slots.Undo, ""))),
			w.If(!info.empty(), w.MenuItem(w.IconTrash, "Delete", change(slots.Delete, "Deleted. More, on its slot, can bring it back"))),
			w.MenuItem(w.IconClose, "Cancel", dismiss),
		)}
	})
}

func (b *stateBrowser) askName(info slotInfo) {
	b.states.sh.Dialogs.Ask(shell.Question{
		Title: "Name " + slotName(info.slot), Verb: "Keep",
		Field: w.Field{Label: "Name", Placeholder: "Before the last boss, say", Value: &info.name, Limit: maxStateName},
		Take: func(name string) error {
			b.change("", func() error { return b.states.running.Slots().Rename(info.slot, strings.TrimSpace(name)) })
			return nil
		},
	})
}

func (b *stateBrowser) change(answer string, do func() error) {
	b.states.job(func() (string, error) {
		b.states.undoLatest = nil // it would swap files that have changed since
		return answer, saves.Plain("the slot is unchanged", do())
	})
	b.reload()
}
