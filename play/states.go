package play

import (
	"errors"
	"time"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/saves"
)

// State is the game as it is now, with its time and picture.
func (o *Offline) State() (*emu.StateFile, error) {
	var now capture
	if err := o.ask(func() error { now = o.capture(); return nil }); err != nil {
		return nil, err
	}
	return now.file(), nil
}

func (o *Offline) capture() capture { return captureOf(stateOf(o.console), o.shown) }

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
	return o.undoably(saves.StateLoaded, func() error {
		console, err := o.bootState(state)
		if err == nil {
			err = o.useConsole(console)
		}
		if err != nil {
			return err
		}
		o.events = 0
		o.preview()
		return nil
	})
}

// Reset presses the console's reset button. Like a load, it is taken back by
// loading saves.UndoSlot. It waits for the disk, but the game does not.
func (o *Offline) Reset() error {
	return o.undoably(saves.Reset, func() error { o.events |= emu.EventReset; return nil })
}

// undoably has jump take the game elsewhere, and keeps the moment before it in
// the save history and in saves.UndoSlot.
func (o *Offline) undoably(reason saves.Reason, jump func() error) error {
	var before capture
	err := o.ask(func() error {
		before = o.capture()
		if err := jump(); err != nil {
			return err
		}
		o.progress.end(before)
		if reason == saves.Reset {
			o.progress.beginLeaving(reason, o.console.CartridgeRAM())
		} else if o.progress.begin(reason, o.console); o.paused {
			o.autosaveIfDue() // no frame is coming that would do it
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

// beforeRewinding keeps the present in the save history, as a load does. People
// rewind often, so it does that no more often than resume points are written.
func (o *Offline) beforeRewinding() {
	if now := time.Now(); now.Sub(o.keptForRewind) >= resumeInterval {
		o.keptForRewind = now
		o.progress.end(o.capture())
		o.progress.beginLeaving(saves.Rewound, o.console.CartridgeRAM())
	}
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
