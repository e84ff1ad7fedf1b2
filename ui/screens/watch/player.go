package watch

import (
	"fmt"
	"math"
	"slices"

	"twoup/play"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/screens/games"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

const skipSeconds = 10

// playerScreen is a replay being watched. Its controls keep out of the way
// while it runs, and it stands still while any screen covers it.
type playerScreen struct {
	sh     *shell.Shell
	replay *saves.Replay
	hz     float64
	// replayer is the playback's to run. The screen only asks it for footage.
	replayer *play.Replayer
	playback *play.Playback
	// status is the playback's, as of the last Tick.
	status play.PlaybackStatus
	paused bool // by the viewer
	// stepping shows the frame's number, to a viewer who goes frame by frame.
	stepping bool
}

func startPlayer(sh *shell.Shell, replayer *play.Replayer) {
	info := replayer.Console().Info()
	sh.Frontend.Clear(info.Region)
	s := &playerScreen{sh: sh, replayer: replayer, replay: replayer.Replay, hz: info.FrameRate.Hz()}
	s.playback = play.StartPlayback(replayer, sh.Store, sh.Frontend)
	s.status = s.playback.Status()
	sh.Title = s.replay.Title + " (replay)"
	sh.SetGame(shell.Game{System: info.System, ROM: info.SHA256})
	sh.Screens.Push(s)
	if keys, ok := replayKeys[sh.Input.Device()]; ok {
		sh.Toasts.Feedback(keys)
	}
}

// replayKeys explain a replay's controls, which a mouse finds by moving.
var replayKeys = map[w.Device]string{w.Keyboard: "Enter pauses, ← → skip and Esc closes.", w.Gamepad: "A pauses, ← → skip and B closes."}

// Hotkey puts the game's picture behind the screen. Its keys go to the widgets.
func (s *playerScreen) Hotkey(input.Function) {}

func (s *playerScreen) Tick() {
	select {
	case <-s.playback.Done():
		s.sh.Screens.Remove(s)
		return
	default:
	}
	before := s.status
	if stopped := s.paused || !s.sh.Screens.IsTop(s); stopped != before.Paused {
		s.playback.SetPaused(stopped)
	}
	s.status = s.playback.Status()
	if s.audible(before) && !s.audible(s.status) {
		s.sh.Frontend.FadeOut()
	}
	if s.status != before && (s.showsControls() || before.Frame == s.replay.Frames) {
		s.sh.Refresh()
	}
}

func (s *playerScreen) Close() {
	if err := s.playback.Stop(); err != nil {
		s.sh.Dialogs.AlertOnClose("The replay has stopped", err)
	}
	s.sh.Frontend.FadeOut()
	s.sh.Title = ""
}

func (s *playerScreen) audible(status play.PlaybackStatus) bool {
	return !status.Paused && !status.Seeking && status.Speed == 1 && status.Frame < s.replay.Frames
}

func (s *playerScreen) atEnd() bool { return s.status.Frame == s.replay.Frames }

func (s *playerScreen) second(frame int) int { return int(float64(frame-s.replay.Start) / s.hz) }

func (s *playerScreen) seekSecond(second int) {
	s.playback.Seek(s.replay.Start + int(math.Ceil(float64(second)*s.hz)))
}

func (s *playerScreen) skip(seconds int) {
	s.playback.Seek(s.playback.Status().Frame + int(float64(seconds)*s.hz))
	if frame := s.playback.Status().Frame; frame < s.replay.Frames && !s.showsControls() {
		s.sh.Toasts.Feedback(s.clock(frame) + " of " + s.clock(s.replay.Frames))
	}
}

func (s *playerScreen) step(frames int) {
	s.paused, s.stepping = true, true
	s.playback.SetPaused(true)
	s.playback.Seek(s.playback.Status().Frame + frames)
}

func (s *playerScreen) togglePause() {
	s.stepping = false
	if s.atEnd() {
		s.paused = false
		s.seekSecond(0)
	} else {
		s.paused = !s.paused
	}
	s.sh.Screens.Focus(s, "")
}

var speeds = []float64{1, 2, 4, 0.25, 0.5}

func (s *playerScreen) nextSpeed() {
	s.playback.SetSpeed(speeds[(slices.Index(speeds, s.playback.Status().Speed)+1)%len(speeds)])
}

func (s *playerScreen) clock(frame int) string { return clock(s.second(frame)) }

func (s *playerScreen) showsControls() bool {
	return s.paused || s.atEnd() || s.sh.Input.PointerActive()
}

func (s *playerScreen) close() { s.sh.Screens.Remove(s) }

func (s *playerScreen) View() w.Widget {
	if !s.sh.Screens.IsTop(s) {
		return nil
	}
	leave := w.Shortcuts{{Action: w.Back, Do: s.close}}
	if !s.showsControls() {
		return append(leave,
			w.Shortcut{Action: w.Accept, Do: s.togglePause},
			w.Shortcut{Action: w.Confirm, Do: s.togglePause},
			w.Shortcut{Action: w.Type, Do: s.togglePause},
			w.Shortcut{Action: w.Left, Do: func() { s.skip(-skipSeconds) }},
			w.Shortcut{Action: w.Right, Do: func() { s.skip(skipSeconds) }})
	}
	return w.Stack(leave, atFoot(w.Column(w.Gap, s.heading(), s.position(), s.buttons())))
}

// atFoot floats controls over the foot of the picture, across the whole window.
func atFoot(controls w.Widget) w.Widget {
	return w.Pad(12, 12, w.Column(0, w.Grow(nil), w.Float(controls)))
}

func (s *playerScreen) heading() w.Widget {
	subtitle := playerNames(s.replay)
	if s.status.Seeking {
		subtitle = "Seeking…"
	} else if s.stepping {
		subtitle = fmt.Sprintf("Frame %d", s.status.Frame)
	}
	verdict := w.Badge("Verified", w.IconShield, w.Good)
	if !s.status.Verified {
		verdict = w.Badge("Unverified", w.IconWarning, w.Caution)
	}
	return w.Row(w.Gap, w.Grow(w.Column(0,
		w.Text{Text: games.Title(s.replay.Title), Style: w.Strong, Lines: 1},
		w.Text{Text: subtitle, Style: w.Small, Lines: 1},
	)), verdict)
}

func (s *playerScreen) position() w.Widget {
	length := s.second(s.replay.Frames)
	return w.Slider{
		Label: "Position", Wide: true, Detail: s.clock(s.status.Frame), Reading: s.clock(s.replay.Frames),
		Value: s.second(s.status.Frame), Max: length, Step: max(length/100, 1),
		OnChange: s.seekSecond,
	}
}

func (s *playerScreen) buttons() w.Widget {
	toggle := w.Button{ID: "play", Label: "Pause", Icon: w.IconPause, Kind: w.Primary, Default: true, OnPress: s.togglePause}
	if s.atEnd() {
		toggle.Label, toggle.Icon = "Again", w.IconReset
	} else if s.paused {
		toggle.Label, toggle.Icon = "Play", w.IconPlay
	}
	return w.Row(w.Tight,
		w.Button{ID: "skip back", Icon: w.IconRewind, OnPress: func() { s.skip(-skipSeconds) }},
		w.Button{ID: "frame back", Icon: w.IconLeft, OnPress: func() { s.step(-1) }},
		w.Sized(104, 0, toggle),
		w.Button{ID: "frame on", Icon: w.IconRight, OnPress: func() { s.step(1) }},
		w.Button{ID: "skip on", Icon: w.IconFastForward, OnPress: func() { s.skip(skipSeconds) }},
		w.Grow(nil),
		w.Button{ID: "speed", Label: fmt.Sprintf("Speed %g×", s.status.Speed), OnPress: s.nextSpeed},
		w.Button{Label: "Clip", Icon: w.IconFilm, OnPress: func() { showTrim(s) }},
		w.Button{Label: "Close", OnPress: s.close},
	)
}
