package solo

import (
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/shell"
)

// states saves, loads and resets, and takes those back.
type states struct {
	*openGame
	// screen is the game's, to which a stateBrowser returns.
	screen shell.Screen
	// slot is what the quick keys act on.
	slot saves.Slot
	// undoLatest takes back the latest save, load or reset. Only jobs touch it.
	undoLatest func() (answer string, err error)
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

// selectSlot counts round the quick slot and the numbered ones.
func (s *states) selectSlot(slot saves.Slot) {
	slot %= saves.SlotCount + 1
	s.slot = slot
	s.choose(func(choices *play.Choices) { choices.Slot = slot })
	s.job(func() (string, error) {
		return "Quick save and load use " + slotName(slot) + ": " + s.readSlot(slot).summary(), nil
	})
}

func (s *states) save(slot saves.Slot) {
	s.job(func() (string, error) {
		slots := s.running.Slots()
		wasEmpty := s.readSlot(slot).empty()
		if err := s.running.SaveSlot(slot); err != nil {
			return "", err
		}
		s.undoLatest = func() (string, error) {
			if wasEmpty {
				return "There is nothing to undo", nil
			}
			return slotName(slot) + " is as it was before", saves.Plain("the slot is unchanged", slots.Undo(slot))
		}
		return slotName(slot) + " saved", nil
	})
}

func (s *states) load(slot saves.Slot) {
	s.loadWith(slotName(slot), func() error { return s.running.LoadSlot(slot) })
}

func (s *states) loadWith(name string, load func() error) {
	s.job(func() (string, error) {
		if err := load(); err != nil {
			return explainState(name, err)
		}
		s.undoLatest = s.goBack("Back to before the load")
		return name + " loaded", nil
	})
}

// goBack gives an undo that loads saves.UndoSlot.
func (s *states) goBack(answer string) func() (string, error) {
	return func() (string, error) {
		if err := s.running.LoadSlot(saves.UndoSlot); err != nil {
			return explainState("The place to go back to", err)
		}
		return answer, nil
	}
}

func (s *states) reset() {
	answer := "Reset"
	if key := s.sh.Input.HotkeyLabel(input.Undo); key != "" {
		answer += ". " + key + " takes it back"
	}
	s.job(func() (string, error) {
		s.undoLatest = s.goBack("Back to before the reset")
		return answer, s.running.Reset()
	})
}

// undo also undoes itself, since every kind is a swap.
func (s *states) undo() {
	s.job(func() (string, error) {
		if s.undoLatest == nil {
			return "There is nothing to undo", nil
		}
		return s.undoLatest()
	})
}
