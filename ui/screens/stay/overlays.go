package stay

import (
	"fmt"
	"strconv"
	"time"

	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/ui/input"
	w "twoup/ui/widget"
)

// overlays is all that is drawn over a match. None of it takes the pads.
func (s *screen) overlays() w.Widget {
	if !s.sh.IsTop(s) {
		return nil
	}
	corner := []w.Widget{s.figures(), s.breakRequest(), s.knock(), s.hostsChoice()}
	for i, sign := range corner {
		if sign != nil {
			corner[i] = w.Align(w.End, w.Start, w.Float(sign))
		}
	}
	return w.Stack(w.Pad(12, 12, w.Column(w.Tight, corner...)), s.holdUp(), s.sh.MenuButton(s.openMenu))
}

// hint names the way to do something: its hotkey, or else the menu's.
func (s *screen) hint(hotkey input.Function, verb string) w.Widget {
	key := s.sh.HotkeyLabel(hotkey)
	if key == "" {
		key = s.sh.HotkeyLabel(input.Menu)
	}
	return w.Row(6, w.Key(key), w.Text{Text: verb, Style: w.Small, Lines: 1})
}

// holdUp says why the game stands still, if it does.
func (s *screen) holdUp() w.Widget {
	sign := func(icon w.Widget, title, detail string, bar, hint w.Widget) w.Widget {
		return w.Center(w.Float(w.Sized(320, 0, w.Pad(w.Tight, w.Gap, w.Column(10,
			w.Row(12, icon, w.Grow(w.Column(0, w.Text{Text: title, Style: w.Strong, Lines: 3}, w.Text{Text: detail, Style: w.Small}))), bar, hint,
		)))))
	}
	switch status := &s.status; {
	case s.closing != nil:
		return sign(w.Glyph{Icon: w.IconInfo, Color: w.Accent}, s.closing.Sentence, "", nil, nil)
	case status.Phase == session.Loading:
		detail, bar := "Waiting for every console", w.Widget(nil)
		if t := status.Transfer; t.Total > 0 {
			detail, bar = fmt.Sprintf("%d of %d kB", kilobytes(t.Done), kilobytes(t.Total)), w.Progress(float64(t.Done)/float64(t.Total))
		}
		return sign(w.Spinner(), "Loading the match", detail, bar, s.hint(input.Menu, "Cancel, in the menu"))
	case status.Match.WaitingFor != 0 || status.Reconnecting:
		verb := "Menu"
		if s.host != nil {
			verb = "Wait longer, in the menu"
		} else if status.Reconnecting {
			verb = "Stop waiting, in the menu"
		}
		return sign(w.Spinner(), s.awaited(), s.countdown(), w.If(status.Match.TimeLeft > 0, w.Progress(float64(status.Match.TimeLeft)/float64(session.DisconnectTimeout))), s.hint(input.Menu, verb))
	case status.Match.Paused:
		return sign(w.Glyph{Icon: w.IconPause, Color: w.Accent}, "On a break", "Any player can end it", nil, w.If(status.Me().Seats != 0, s.hint(input.Pause, s.breakVerb())))
	}
	return nil
}

func kilobytes(bytes int) int { return (bytes + 999) / 1000 }

func (s *screen) awaited() string {
	absent := s.status.Match.WaitingFor
	if s.status.Reconnecting {
		absent = room.Set(0).With(room.Host, true)
	}
	return "Waiting for " + s.status.Room.Names(absent)
}

func secondsLeft(status *session.Status) int {
	return int((status.Match.TimeLeft + time.Second - 1) / time.Second)
}

func (s *screen) countdown() string {
	switch {
	case s.status.Reconnecting:
		return "Connecting again"
	case s.status.Match.Paused || s.status.Match.TimeLeft == 0:
		return "Their connection is down"
	}
	return fmt.Sprintf("%d s left to come back", secondsLeft(&s.status))
}

func (s *screen) breakRequest() w.Widget {
	match := &s.status.Match
	if match.WantPause == 0 || match.Paused || s.status.Me().Seats == 0 {
		return nil
	}
	return w.Column(w.Tight, w.Text{Text: s.status.Room.Names(match.WantPause) + " would like a break"}, s.hint(input.Pause, s.breakVerb()))
}

func (s *screen) knock() w.Widget {
	if len(s.status.Requests) == 0 {
		return nil
	}
	return w.Column(w.Tight, w.Text{Text: s.status.Requests[0].Name + " wants to join"}, s.hint(input.Menu, "Answer, in the menu"))
}

// figures is the network overlay: each guest's link to the host, and what this
// computer has had to correct or wait for.
func (s *screen) figures() w.Widget {
	if !s.showsFigures {
		return nil
	}
	line := func(style w.Style, name string, values ...string) w.Widget {
		cells := []w.Widget{w.Grow(w.Text{Text: name, Style: style, Color: s.colorOf(name), Lines: 1})}
		for _, value := range values {
			cells = append(cells, w.Sized(54, 0, w.Text{Text: value, Style: style, Lines: 1, Align: w.End}))
		}
		return w.Row(w.Tight, cells...)
	}
	lines := []w.Widget{line(w.Heading, "", "Path", "Ping", "Jitter", "Loss", "Stalls")}
	for _, m := range s.status.Room.Members {
		switch peer := s.status.Links[m.ID]; {
		case m.Away:
			lines = append(lines, line(w.Small, m.Name, "away", "", "", "", strconv.Itoa(peer.Stalls)))
		case m.ID == room.Host:
			lines = append(lines, line(w.Small, m.Name, "host", "", "", "", strconv.Itoa(peer.Stalls)))
		default:
			loss := fmt.Sprintf("%.0f%%", 100*peer.Loss)
			lines = append(lines, line(w.Small, m.Name, string(peer.Path), milliseconds(peer.RTT), milliseconds(peer.Jitter), loss, strconv.Itoa(peer.Stalls)))
		}
	}
	match := &s.status.Match
	return w.Sized(380, 0, w.Column(w.Tight, w.Column(0, lines...), w.Column(0,
		w.Text{Text: s.terms(), Style: w.Small, Color: w.Ink},
		w.Text{Text: fmt.Sprintf("Rollbacks %d · deepest %d · frames stalled %d", match.Rollbacks, match.MaxRollback, match.StalledFrames), Style: w.Small, Color: w.Ink},
	)))
}
