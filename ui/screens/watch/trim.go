package watch

import (
	"math"
	"slices"

	"twoup/ui/clip"
	"twoup/ui/screens/clips"
	w "twoup/ui/widget"
)

// trimScreen chooses the part of a replay to export. The picture behind it
// shows whichever end was moved last.
type trimScreen struct {
	player *playerScreen
	// from, to and length are in seconds, and length is rounded up.
	from, to, length int
	format           clip.Format
}

var (
	formats      = []clip.Format{clip.MP4, clip.WebM, clip.GIF}
	formatLabels = map[clip.Format]string{clip.MP4: "MP4", clip.WebM: "WebM", clip.GIF: "GIF, no sound"}
)

// showTrim begins with the seconds that the viewer has just seen.
func showTrim(player *playerScreen) {
	const usualSeconds = 10
	secondsUpTo := func(frame int) int { return int(math.Ceil(float64(frame-player.replay.Start) / player.hz)) }
	s := &trimScreen{player: player, length: secondsUpTo(player.replay.Frames), format: clip.MP4}
	s.to = min(max(secondsUpTo(player.status.Frame), usualSeconds), s.length)
	s.from = max(s.to-usualSeconds, 0)
	if s.format.Check() != nil {
		s.format = clip.GIF
	}
	player.paused = true
	player.sh.Screens.Push(s)
}

func (s *trimScreen) setFrom(second int) {
	s.from = min(second, s.length-1)
	s.to = max(s.to, s.from+1)
	s.player.seekSecond(s.from)
}

func (s *trimScreen) setTo(second int) {
	s.to = max(second, 1)
	s.from = min(s.from, s.to-1)
	s.player.seekSecond(s.to)
}

func (s *trimScreen) nextFormat() {
	s.format = formats[(slices.Index(formats, s.format)+1)%len(formats)]
}

func (s *trimScreen) export() {
	frameAt := func(second int) int { return s.player.replay.Start + int(float64(second)*s.player.hz) }
	if footage, err := s.player.replayer.Footage(frameAt(s.from), frameAt(s.to)); err != nil {
		s.player.sh.Dialogs.Alert("The clip is not saved", err)
	} else {
		clips.Export(s.player.sh, footage, s.format)
	}
}

func (s *trimScreen) View() w.Widget {
	if !s.player.sh.Screens.IsTop(s) {
		return nil
	}
	back := func() { s.player.sh.Screens.Remove(s) }
	end := func(label string, second int, set func(int)) w.Widget {
		return w.Slider{Label: label, Detail: label, Wide: true, Reading: clock(second), Value: second, Max: s.length, Step: 1, OnChange: set}
	}
	return w.Stack(w.Shortcuts{{Action: w.Back, Do: back}}, atFoot(w.Column(w.Tight,
		end("From", s.from, s.setFrom),
		end("To", s.to, s.setTo),
		w.Row(w.Tight,
			w.Button{ID: "format", Label: "Format: " + formatLabels[s.format], OnPress: s.nextFormat},
			w.Grow(w.Text{Text: clock(s.to-s.from) + " long", Color: w.Muted, Align: w.Middle, Lines: 1}),
			w.Button{Label: "Back", OnPress: back},
			w.Button{Label: "Export", Icon: w.IconFilm, Kind: w.Primary, OnPress: s.export},
		),
	)))
}
