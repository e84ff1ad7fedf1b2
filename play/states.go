package play

import (
	"bytes"
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/saves"
)

// State is the game as it is now, with its time and picture.
func (o *Offline) State() (*emu.StateFile, error) {
	var finish func() *emu.StateFile
	if err := o.ask(func() error { finish = o.capture(); return nil }); err != nil {
		return nil, err
	}
	return finish(), nil
}

// capture copies the present, and leaves the slow part for any goroutine to finish.
func (o *Offline) capture() (finish func() *emu.StateFile) {
	file := emu.NewStateFile(o.console, o.console.State().Save(nil), emu.StateNote{})
	var picture emu.Picture
	picture.CopyFrom(o.shown)
	return func() *emu.StateFile { return withPicture(file, picture) }
}

// SaveSlot waits for the disk, but the game does not. Slots().Undo takes it back.
func (o *Offline) SaveSlot(slot saves.Slot) error {
	state, err := o.State()
	if err != nil {
		return err
	}
	return o.slots.Write(slot, state)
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
	var before func() *emu.StateFile
	err := o.ask(func() error {
		before = o.capture()
		console, err := o.bootState(state)
		if err == nil {
			err = o.useConsole(console)
		}
		if err != nil {
			return err
		}
		o.preview()
		return nil
	})
	if err != nil {
		return err
	}
	if err := o.slots.Write(saves.UndoSlot, before()); err != nil {
		o.frontend.Notify(fmt.Sprintf("The state is loaded, but that cannot be undone: %v.", err))
	}
	return nil
}

// resume loads the resume point, unless the battery save has moved on since (in
// a match, or before a crash): the state would put the older progress back.
func (o *Offline) resume() {
	state, err := o.slots.Read(saves.ResumeSlot)
	if errors.Is(err, saves.ErrEmptySlot) {
		return
	}
	var resumed emu.Console
	if err == nil {
		resumed, err = o.bootState(state)
	}
	if err == nil && o.game.Info.Battery && o.hasNewerSave(resumed) {
		err = errors.New("the game's own save is newer")
	}
	if err == nil {
		err = o.useConsole(resumed)
	}
	if err != nil {
		o.frontend.Notify(fmt.Sprintf("Starting from power-on instead of where you quit, because %v.", err))
	}
}

// hasNewerSave reports whether the battery save differs from a resumed console's
// cartridge RAM. The sizes may differ, and the save may be missing, if the game's
// board has been corrected since.
func (o *Offline) hasNewerSave(resumed emu.Console) bool {
	if blank, err := o.game.Boot(o.config); err == nil && bytes.Equal(blank.CartridgeRAM(), o.console.CartridgeRAM()) {
		return false
	}
	saved, ram := o.console.CartridgeRAM(), resumed.CartridgeRAM()
	return len(ram) == 0 || !bytes.HasPrefix(saved, ram) && !bytes.HasPrefix(ram, saved)
}

func (o *Offline) saveResumePoint() error {
	o.battery.observe(o.console.CartridgeRAM())
	if err := o.slots.Write(saves.ResumeSlot, o.capture()()); err != nil {
		return fmt.Errorf("the game cannot be resumed from here (%w)", err)
	}
	return nil
}
