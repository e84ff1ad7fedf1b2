package watch

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"twoup/play"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

const skipSeconds = 10

// playerScreen is a replay being watched. Its controls keep out of the way
// while it runs, and it stands still while any screen covers it.
type playerScreen struct {
	sh       *shell.Shell
	replay   *saves.Replay
	hz       float64
	playback *play.Playback
	// status is the playback's, as of the last Tick.
	status play.PlaybackStatus
	paused bool // by the viewer
}

func startPlayer(sh *shell.Shell, replayer *play.Replayer) {
	info := replayer.Console().Info()
	sh.Frontend.Clear(info.Region)
	s := &playerScreen{sh: sh, replay: replayer.Replay, hz: info.FrameRate.Hz()}
	s.playback = play.StartPlayback(replayer, sh.Store, sh.Frontend)
	s.status = s.playback.Status()
	sh.Title = s.replay.Title + " (replay)"
	sh.SetGame(shell.Game{System: info.System, ROM: info.SHA256})
	sh.Push(s)
	if keys, ok := replayKeys[sh.Device()]; ok {
		sh.Feedback(keys)
	}
}

// replayKeys explain a replay's controls, which a mouse finds by moving.
var replayKeys = map[w.Device]string{w.Keyboard: "Enter pauses, ← → skip and Esc closes.", w.Gamepad: "A pauses, ← → skip and B closes."}

// Hotkey puts the game's picture behind the screen. Its keys go to the widgets.
func (s *playerScreen) Hotkey(input.Function) {}

func (s *playerScreen) Tick() {
	select {
	case <-s.playback.Done():
		s.sh.Remove(s)
		return
	default:
	}
	before := s.status
	if stopped := s.paused || !s.sh.IsTop(s); stopped != before.Paused {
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
		s.sh.AlertOnClose("The replay has stopped", err)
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
		s.sh.Feedback(s.clock(frame) + " of " + s.clock(s.replay.Frames))
	}
}

func (s *playerScreen) step(frames int) {
	s.paused = true
	s.playback.SetPaused(true)
	s.playback.Seek(s.playback.Status().Frame + frames)
}

func (s *playerScreen) togglePause() {
	if s.atEnd() {
		s.paused = false
		s.seekSecond(0)
	} else {
		s.paused = !s.paused
	}
	s.sh.Focus(s, "")
}

var speeds = []float64{1, 2, 4, 0.25, 0.5}

func (s *playerScreen) nextSpeed() {
	s.playback.SetSpeed(speeds[(slices.Index(speeds, s.playback.Status().Speed)+1)%len(speeds)])
}

func (s *playerScreen) clock(frame int) string {
	seconds := s.second(frame)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func (s *playerScreen) showsControls() bool { return s.paused || s.atEnd() || s.sh.PointerActive() }

func (s *playerScreen) close() { s.sh.Remove(s) }

func (s *playerScreen) View() w.Widget {
	leave := w.Shortcuts{{Action: w.Back, Do: s.close}}
	if !s.showsControls() {
		return append(leave,
			w.Shortcut{Action: w.Accept, Do: s.togglePause},
			w.Shortcut{Action: w.Confirm, Do: s.togglePause},
			w.Shortcut{Action: w.Type, Do: s.togglePause},
			w.Shortcut{Action: w.Left, Do: func() { s.skip(-skipSeconds) }},
			w.Shortcut{Action: w.Right, Do: func() { s.skip(skipSeconds) }})
	}
	panel := w.Float(w.Column(w.Gap, s.heading(), s.position(), s.buttons()))
	return w.Stack(leave, w.Pad(12, 12, w.Align(w.Middle, w.End, w.Sized(560, 0, panel))))
}

func (s *playerScreen) heading() w.Widget {
	names := slices.Compact(slices.DeleteFunc(slices.Clone(s.replay.Players), func(name string) bool { return name == "" }))
	verdict := w.Badge("Verified", w.IconShield, w.Good)
	if !s.status.Verified {
		verdict = w.Badge("Unverified", w.IconWarning, w.Caution)
	}
	return w.Row(w.Gap, w.Grow(w.Column(0,
		w.Text{Text: s.replay.Title, Style: w.Strong, Lines: 1},
		w.Text{Text: strings.Join(names, ", "), Style: w.Small, Lines: 1},
	)), verdict)
}

func (s *playerScreen) position() w.Widget {
	length := s.second(s.replay.Frames)
	detail := fmt.Sprintf("Frame %d · %s in all", s.status.Frame, s.clock(s.replay.Frames))
	if s.status.Seeking {
		detail = "Seeking…"
	}
	return w.Slider{
		Label: "Position", Detail: detail,
		Reading: s.clock(s.status.Frame), Value: s.second(s.status.Frame), Max: length, Step: max(length/100, 1),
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
		w.Sized(112, 0, toggle),
		w.Button{ID: "frame on", Icon: w.IconRight, OnPress: func() { s.step(1) }},
		w.Button{ID: "skip on", Icon: w.IconFastForward, OnPress: func() { s.skip(skipSeconds) }},
		w.Grow(nil),
		w.Button{ID: "speed", Label: fmt.Sprintf("Speed %g×", s.status.Speed), OnPress: s.nextSpeed},
		w.Button{Label: "Close", OnPress: s.close},
	)
}
