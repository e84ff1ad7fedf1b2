package solo

import (
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/input"
)

// states is what the quick keys act on.
type states struct {
	slot saves.Slot
	// undo takes back the latest save, load or reset. Only jobs touch it.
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
		slots := g.running.Slots()
		wasEmpty := g.readSlot(slot).empty()
		if err := g.running.SaveSlot(slot); err != nil {
			return "", err
		}
		g.states.undo = func() (string, error) {
			if wasEmpty {
				return "There is nothing to undo", nil
			}
			return slotName(slot) + " is as it was before", saves.Plain("the slot is unchanged", slots.Undo(slot))
		}
		return slotName(slot) + " saved", nil
	})
}

func (g *gameScreen) load(slot saves.Slot) {
	g.loadWith(slotName(slot), func() error { return g.running.LoadSlot(slot) })
}

func (g *gameScreen) loadWith(name string, load func() error) {
	g.job(func() (string, error) {
		if err := load(); err != nil {
			return explainState(name, err)
		}
		g.states.undo = g.goBack("Back to before the load")
		return name + " loaded", nil
	})
}

// explainState says in one clause why the state of that name was not loaded.
func explainState(name string, err error) (answer string, failure error) {
	switch {
	case errors.Is(err, saves.ErrEmptySlot):
		return name + " is empty", nil
	case errors.Is(err, emu.ErrNotAState):
		return "", fmt.Errorf("%s is not a twoup state", name)
	case errors.Is(err, emu.ErrDamagedState):
		return "", fmt.Errorf("%s is damaged", name)
	case errors.Is(err, emu.ErrNewerState):
		return "", fmt.Errorf("%s needs a newer twoup", name)
	case errors.Is(err, emu.ErrForeignState):
		return "", fmt.Errorf("%s is from another game, or another version of this one", name)
	}
	return "", saves.Plain(name+" is not loaded", err)
}

// goBack gives an undo that loads saves.UndoSlot.
func (g *gameScreen) goBack(answer string) func() (string, error) {
	return func() (string, error) {
		if err := g.running.LoadSlot(saves.UndoSlot); err != nil {
			return explainState("The place to go back to", err)
		}
		return answer, nil
	}
}

func (g *gameScreen) reset() {
	answer := "Reset"
	if key := g.sh.Input.HotkeyLabel(input.Undo); key != "" {
		answer += ". " + key + " takes it back"
	}
	g.job(func() (string, error) {
		g.states.undo = g.goBack("Back to before the reset")
		return answer, g.running.Reset()
	})
}

// undo also undoes itself, since every kind is a swap.
func (g *gameScreen) undo() {
	g.job(func() (string, error) {
		if g.states.undo == nil {
			return "There is nothing to undo", nil
		}
		return g.states.undo()
	})
}
