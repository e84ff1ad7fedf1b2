package play

import (
	"errors"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/saves"
)

// State is the game as it is now, with its time and picture.
func (o *Offline) State() (*emu.StateFile, error) {
	var now capture
	if err := o.ask(func(l *offlineLoop) error { now = l.capture(); return nil }); err != nil {
		return nil, err
	}
	return now.file(), nil
}

// SaveSlot waits for the disk, but the game does not. Slots().Undo takes it back.
func (o *Offline) SaveSlot(slot saves.Slot) error {
	state, err := o.State()
	if err != nil {
		return err
	}
	return saves.Plain("the state is not saved", o.slots.Write(slot, state))
}

// Slots is this game's states.
func (o *Offline) Slots() saves.Slots { return o.slots }

// LoadSlot switches to a slot's state, or leaves the game untouched. The moment
// before goes to saves.UndoSlot, so loading that slot takes it back.
func (o *Offline) LoadSlot(slot saves.Slot) error {
	state, err := o.slots.Read(slot)
	if err != nil {
		return err
	}
	return o.LoadState(state)
}

// LoadState is LoadSlot for a state from anywhere.
func (o *Offline) LoadState(state *emu.StateFile) error {
	return o.undoably(saves.StateLoaded, func(l *offlineLoop) error {
		console, err := l.bootState(state)
		if err == nil {
			err = l.useConsole(console)
		}
		if err != nil {
			return err
		}
		l.events = 0
		l.preview()
		return nil
	})
}

// Reset presses the console's reset button. Like a load, it is taken back by
// loading saves.UndoSlot. It waits for the disk, but the game does not.
func (o *Offline) Reset() error {
	return o.undoably(saves.Reset, func(l *offlineLoop) error { l.events |= emu.EventReset; return nil })
}

// undoably has jump take the game elsewhere, and keeps the moment before it in
// the save history and in saves.UndoSlot.
func (o *Offline) undoably(reason saves.Reason, jump func(*offlineLoop) error) error {
	var before capture
	err := o.ask(func(l *offlineLoop) error {
		before = l.capture()
		if err := jump(l); err != nil {
			return err
		}
		l.progress.end(before)
		if reason == saves.Reset {
			l.progress.beginLeaving(reason, l.console.CartridgeRAM())
		} else if l.progress.begin(reason, l.console); l.paused {
			l.autosaveIfDue() // no frame is coming that would do it
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := saves.Plain("undo will not go back to before this", o.slots.Write(saves.UndoSlot, before.file())); err != nil {
		o.frontend.Notify(plaintext.Sentence(err.Error()))
	}
	return nil
}

// StartOver is StartOffline, after which saves.UndoSlot goes back to the resume point.
func StartOver(game *Game, config emu.Config, store *saves.Store, frontend Frontend) (*Offline, error) {
	state, err := store.Save(saves.Own, game.Info.SHA256).ResumePoint(saves.ResumeSlot)
	if err == nil {
		err = store.Slots(saves.Own, game.Info.SHA256).Write(saves.UndoSlot, state)
	}
	if err != nil && !errors.Is(err, saves.ErrEmptySlot) {
		frontend.Notify(plaintext.Sentence(saves.Plain("undo will not go back to before this", err).Error()))
	}
	return StartOffline(game, config, store, frontend)
}
