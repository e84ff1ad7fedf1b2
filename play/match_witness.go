package play

import (
	"fmt"
	"os"
	"slices"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/netplay/rollback"
	"twoup/netplay/session"
	"twoup/saves"
)

// witness keeps what should outlast one match, from its confirmed frames.
type witness struct {
	*cartridge
	session.MatchInfo
	progress progress
	recorder *recorder

	// A reset is known only once it has happened, so a recent state and picture are
	// at hand for the save history.
	recentState   []byte
	recentPicture emu.Picture
}

const framesPerRecentState = 30

func (c *cartridge) Record(opening session.MatchInfo) session.Recorder {
	w := &witness{cartridge: c, MatchInfo: opening, recorder: recordMatch(c.room.store, c.game, opening, c.room.automation.Record)}
	if caveat := c.game.Info.Caveat; caveat != "" {
		c.caveatTold.Do(func() { w.Warn(caveat) })
	}
	w.progress = progress{save: c.room.store.Save(c.owner(), c.game.Info.SHA256), slot: c.owner().MatchSlot(), notify: w.Warn}
	if c.usesBattery() {
		w.progress.keepBattery(c.room.store, c.game, c.owner())
	}
	w.progress.begin(saves.MatchBegan, w.Console)
	return w
}

func (w *witness) Confirmed(frame rollback.Confirmed) {
	w.recorder.add(frame)
	ram := w.Console.State().Within(frame.State, w.Console.CartridgeRAM())
	if frame.Input.Reset && w.recentState != nil {
		w.progress.end(w.capture(w.recentState, w.recentPicture))
		w.progress.beginLeaving(saves.Reset, ram)
	}
	// The console has run ahead on predictions, so its picture is a few frames later than the state.
	if w.progress.observe(ram); w.progress.wantsResumePoint() {
		w.progress.autosave(w.capture(frame.State, w.Console.Picture()))
	}
	if w.recorder.frames%framesPerRecentState == 1 {
		w.recentState = append(w.recentState[:0], frame.State...)
		w.recentPicture.CopyFrom(w.Console.Picture())
	}
}

func (w *witness) capture(snapshot []byte, picture emu.Picture) capture {
	return captureOf(emu.NewStateFile(w.Console, slices.Clone(snapshot), emu.StateNote{}), picture)
}

func (w *witness) Ended(result session.Result, last emu.Console) {
	w.warnIf(w.recorder.close(string(result.End)))
	if w.recorder.frames == 0 && result.End != session.Desync {
		os.Remove(w.recorder.path()) // a match that never started is not worth listing
	} else if last != nil {
		end := captureOf(stateOf(last), last.Picture())
		w.progress.end(end)
		w.room.last.Store(&Continuation{Game: w.game.as(last), Moment: Moment{end.at, end.picture.Image()}, scope: w.owner(), state: end.state})
	}
	if err := w.progress.finish(last == nil); err != nil {
		w.Warn(plaintext.Sentence(err.Error()) + " Saving is tried again every second, until you quit.")
	}
}

func (w *witness) Report(text string) (path string, err error) {
	settings := w.Room.Settings
	return w.room.store.WriteReport("desync", fmt.Sprintf("%smatch:   %d seats, %v, delay %v, cheats %q\nreplay:  %s\n\n%s",
		reportHeading("desync", w.game.as(w.Console)), settings.Seats, settings.Mode, settings.Delay, settings.Cheats, w.recorder.path(), text))
}

func (w *witness) warnIf(err error) {
	if err != nil {
		w.Warn(plaintext.Sentence(err.Error()))
	}
}
