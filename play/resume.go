package play

import (
	"bytes"
	"errors"
	"image"
	"time"

	"twoup/emu"
	"twoup/saves"
)

// clockSlack allows for file systems that keep times coarsely, as FAT does.
const clockSlack = 3 * time.Second

// Moment is when a state was saved, and what the screen showed. Either may be missing.
type Moment struct {
	At      time.Time
	Picture image.Image
}

func momentOf(state *emu.StateFile) Moment { return Moment{state.Note().SavedAt, Thumbnail(state)} }

// ResumePoint is where ResumeOffline continues a game, if it has such a place.
func ResumePoint(store *saves.Store, rom emu.Hash) (moment Moment, ok bool) {
	state, err := store.Save(saves.Own, rom).ResumePoint(saves.ResumeSlot)
	if err != nil {
		return Moment{}, false
	}
	return momentOf(state), true
}

// resume moves a console that has the battery save in it to the resume point, and
// begins a run there, unless that would put older progress back. It reports whether it did.
func (l *offlineLoop) resume(battery saves.Battery) bool {
	state, err := l.progress.save.ResumePoint(saves.ResumeSlot)
	if errors.Is(err, saves.ErrEmptySlot) {
		return false
	}
	var console emu.Console
	if err == nil {
		console, err = l.bootState(state)
	}
	if err == nil && console.Info().Region != l.game.Info.Region && l.game.Options.Region != emu.RegionAuto {
		l.frontend.Notify("The game starts from power-on, because you last played it in another region. That place is in the save history.")
		return false
	}
	if err != nil {
		l.frontend.Notify("The game starts from power-on, because the place where you stopped cannot be loaded.")
		return false
	}
	switch {
	case battery.RAM == nil || bytes.Equal(l.game.fitSave(console.CartridgeRAM()), l.console.CartridgeRAM()):
	case battery.Recovered && state.Note().SavedAt.After(battery.SavedAt.Add(-clockSlack)):
		l.frontend.Notify("The place where you stopped has a later save than the backup, so the game continues from there.")
	case wasInterrupted(state.Note(), battery):
		l.frontend.Notify("The game was not closed last time, so it continues from a few seconds earlier. Its last save is in the save history.")
	default:
		l.frontend.Notify("The game starts from power-on, because its own save is newer than the place where you stopped. That place is in the save history.")
		return false
	}
	if l.useConsole(console) != nil {
		return false
	}
	// The run descends from the file as it is. One that an earlier release wrote has
	// other bytes than the console would give now.
	l.progress.beginAt(saves.Resumed, state, console.CartridgeRAM())
	return true
}

// wasInterrupted reports whether a battery save differs from a resume point only
// because the program was killed before it wrote the next one. Many games work in
// their battery RAM, so the two rarely agree after a kill.
func wasInterrupted(point emu.StateNote, battery saves.Battery) bool {
	later := battery.SavedAt.Sub(point.SavedAt)
	return point.Autosave && !battery.Foreign && later > -clockSlack && later < resumeInterval+clockSlack
}
