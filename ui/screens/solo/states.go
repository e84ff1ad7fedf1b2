package solo

import (
	"errors"
	"fmt"
	"image"
	"time"

	"twoup/play"
	"twoup/saves"
	"twoup/ui/screens/games"
	w "twoup/ui/widget"
)

// states is what the quick keys act on.
type states struct {
	slot saves.Slot
	// undo takes back the latest save or load. Only jobs touch it.
	undo func() (answer string, err error)
}

func slotName(slot saves.Slot) string {
	switch slot {
	case saves.QuickSlot:
		return "Quick slot"
	case saves.UndoSlot:
		return "Undo load"
	default:
		return fmt.Sprintf("Slot %d", int(slot))
	}
}

// selectSlot counts round the quick slot and the numbered ones.
func (g *gameScreen) selectSlot(slot saves.Slot) {
	slot %= saves.SlotCount + 1
	g.states.slot = slot
	g.choose(func(choices *play.Choices) { choices.Slot = slot })
	g.job(func() (string, error) {
		return "Quick save and load use " + slotName(slot) + ": " + g.readSlot(slot).summary(), nil
	})
}

func (g *gameScreen) save(slot saves.Slot) {
	g.job(func() (string, error) {
		if err := g.running.SaveSlot(slot); err != nil {
			return "", fmt.Errorf("the state is not saved: %w", err)
		}
		g.states.undo = func() (string, error) {
			return slotName(slot) + " is as it was before", g.running.Slots().Undo(slot)
		}
		return slotName(slot) + " saved", nil
	})
}

func (g *gameScreen) load(slot saves.Slot) {
	g.loadWith(slotName(slot), func() error { return g.running.LoadSlot(slot) })
}

func (g *gameScreen) loadWith(name string, load func() error) {
	g.job(func() (string, error) {
		if err := load(); errors.Is(err, saves.ErrEmptySlot) {
			return name + " is empty", nil
		} else if err != nil {
			return "", fmt.Errorf("the state is not loaded: %w", err)
		}
		g.states.undo = g.undoLoad
		return name + " loaded", nil
	})
}

func (g *gameScreen) undoLoad() (string, error) {
	return "Back to before the load", g.running.LoadSlot(saves.UndoSlot)
}

// undo also undoes itself, since both kinds are swaps.
func (g *gameScreen) undo() {
	g.job(func() (string, error) {
		if g.states.undo == nil {
			return "There is nothing to undo", nil
		}
		return g.states.undo()
	})
}

// slotInfo is a slot as the browser shows it.
type slotInfo struct {
	slot    saves.Slot
	savedAt time.Time
	picture image.Image
	err     error
}

func (g *gameScreen) readSlot(slot saves.Slot) slotInfo {
	state, err := g.running.Slots().Read(slot)
	if err != nil {
		return slotInfo{slot: slot, err: err}
	}
	return slotInfo{slot: slot, savedAt: state.Note().SavedAt, picture: play.Thumbnail(state)}
}

func (s slotInfo) empty() bool { return errors.Is(s.err, saves.ErrEmptySlot) }

func (s slotInfo) summary() string {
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

// stateBrowser shows the slots, to save in or to load from.
type stateBrowser struct {
	g      *gameScreen
	saving bool
	slots  []slotInfo
}

func (g *gameScreen) browseStates(saving bool) {
	b := &stateBrowser{g: g, saving: saving}
	g.sh.Push(b)
	b.reload()
}

func (b *stateBrowser) reload() {
	g := b.g
	g.job(func() (string, error) {
		var slots []slotInfo
		for slot := saves.QuickSlot; slot <= saves.SlotCount; slot++ {
			slots = append(slots, g.readSlot(slot))
		}
		if before := g.readSlot(saves.UndoSlot); !b.saving && before.err == nil {
			slots = append(slots, before)
		}
		g.sh.Post(func() { b.slots = slots })
		return "", nil
	})
}

func (b *stateBrowser) View() w.Widget {
	page := w.Page{Title: "Load state", Subtitle: b.g.game.Info.Title, Width: 960, OnBack: func() { b.g.sh.Remove(b) }}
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
	g, info := b.g, b.slots[i]
	tile := w.Tile{Title: slotName(info.slot), Detail: info.summary(), Picture: w.Picture{Image: info.picture}, Default: info.slot == g.states.slot}
	tile.OnPress = func() { b.choose(info) }
	switch {
	case info.empty() && b.saving:
		tile.Picture.Icon = w.IconPlus
	case info.empty():
	case info.err != nil:
		tile.Picture.Icon = w.IconWarning
		fallthrough
	case info.slot != saves.UndoSlot:
		tile.Shortcuts = []w.Shortcut{{Action: w.Extra, Label: "Bring back the earlier state", Do: func() {
			g.job(func() (string, error) { return "", g.running.Slots().Undo(info.slot) })
			b.reload()
		}}}
	}
	return tile
}

func (b *stateBrowser) choose(info slotInfo) {
	g := b.g
	switch {
	case b.saving:
		g.save(info.slot)
	case info.err != nil:
		g.load(info.slot) // which says why not
		return
	case info.slot == saves.UndoSlot:
		g.job(g.undoLoad)
	default:
		g.load(info.slot)
	}
	g.sh.ReturnTo(g)
}
