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

// matchRecorder keeps what should outlast one match, from its confirmed frames.
type matchRecorder struct {
	*gameSource
	session.MatchInfo
	// owner is the save that the match is kept in.
	owner    saves.Owner
	progress progress
	recorder *recorder

	// A reset is known only once it has happened, so a recent state and picture are
	// at hand for the save history.
	recentState   []byte
	recentPicture emu.Picture
}

const framesPerRecentState = 30

func (s *gameSource) Record(info session.MatchInfo) session.Recorder {
	r := &matchRecorder{gameSource: s, MatchInfo: info, recorder: recordMatch(s.room.store, s.game, info, s.room.automation.Record)}
	s.room.playing.Store(s.game)
	s.room.recent.cut(s.game, info.Console)
	if caveat := s.game.Info.Caveat; caveat != "" {
		s.caveatTold.Do(func() { r.Warn(caveat) })
	}
	reason := saves.MatchBegan
	r.owner = s.owner()
	if lineage := info.Note().Lineage; len(lineage) > 0 {
		r.owner = s.room.group.owner()
		reason = s.room.group.enterMatch(s.room.store.Save(r.owner, s.game.Info.SHA256), lineage)
	}
	if reason == saves.Diverged && info.Frame > 0 {
		r.Warn("Your copy of the group's save has progress that this match lacks. It is kept, and the host can choose it for the next match.")
	}
	r.progress = progress{save: s.room.store.Save(r.owner, s.game.Info.SHA256), slot: r.owner.MatchSlot(), notify: r.Warn}
	if s.usesBattery(r.Console) {
		r.progress.keepBattery(s.room.store, s.game, r.owner)
	}
	r.progress.begin(reason, r.Console)
	return r
}

func (r *matchRecorder) Confirmed(frame rollback.Confirmed) {
	r.recorder.add(frame)
	r.room.recent.add(frame.Input, func() []byte { return slices.Clone(frame.State) })
	ram := r.Console.State().Within(frame.State, r.Console.CartridgeRAM())
	if frame.Input.Events.Reset() && r.recentState != nil {
		r.progress.end(r.capture(r.recentState, r.recentPicture))
		r.progress.beginLeaving(saves.Reset, ram)
	}
	// The console has run ahead on predictions, so its picture is a few frames later than the state.
	if r.progress.observe(ram); r.progress.wantsResumePoint() {
		r.progress.autosave(r.capture(frame.State, r.Console.Picture()))
	}
	if r.recorder.frames%framesPerRecentState == 1 {
		r.recentState = append(r.recentState[:0], frame.State...)
		r.recentPicture.CopyFrom(r.Console.Picture())
	}
}

func (r *matchRecorder) Seated(name string) { r.recorder.seated = append(r.recorder.seated, name) }

func (r *matchRecorder) capture(snapshot []byte, picture emu.Picture) capture {
	return captureOf(emu.NewStateFile(r.Console, slices.Clone(snapshot), r.Note()), picture)
}

func (r *matchRecorder) Ended(result session.Result, last emu.Console) {
	r.warnIf(r.recorder.close(string(result.End)))
	if r.recorder.frames == 0 && result.End != session.Desync {
		os.Remove(r.recorder.path()) // a match that never started is not worth listing
	} else if last != nil {
		end := captureOf(emu.StateFileOf(last).WithNote(r.Note()), last.Picture())
		r.progress.end(end)
		r.room.last.Store(&Continuation{Game: r.game.as(last), Moment: Moment{end.at, end.picture.Image()}, runOwner: r.owner, state: end.state})
	}
	if err := r.progress.finish(last == nil); err != nil {
		r.Warn(plaintext.Sentence(err.Error()) + " Saving is tried again every second, until you quit.")
	}
}

func (r *matchRecorder) Report(text string) (path string, err error) {
	settings := r.Room.Settings
	return r.room.store.WriteReport("desync", fmt.Sprintf("%smatch:   %d seats, %v, delay %v, cheats %q\nreplay:  %s\n\n%s",
		reportHeading("desync", r.game.as(r.Console)), settings.Seats, settings.Mode, settings.Delay, settings.Cheats, r.recorder.path(), text))
}

func (r *matchRecorder) warnIf(err error) {
	if err != nil {
		r.Warn(plaintext.Sentence(err.Error()))
	}
}
