package roomscreen

import (
	"fmt"
	"strconv"
	"time"

	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/ui/input"
	w "twoup/ui/widget"
)

// matchOverlay is what is drawn over a match. None of it takes the pads.
type matchOverlay struct {
	*roomState
	menu   *matchMenu
	states *sharedStates

	// closing is the result of a match that ended at closingAt, and is still on screen.
	closing   *session.Result
	closingAt time.Time
}

func (o *matchOverlay) view() w.Widget {
	if !o.sh.Screens.IsTop(o.root) {
		return nil
	}
	corner := []w.Widget{o.networkFigures(), o.pauseRequest(), o.joinRequest(), o.states.hostsChoice()}
	for i, sign := range corner {
		if sign != nil {
			corner[i] = w.Align(w.End, w.Start, w.Float(sign))
		}
	}
	return w.Stack(w.Pad(w.Tight, w.Tight, w.Column(w.Tight, o.queueSign(), w.Pad(w.Gap, w.Gap, w.Column(w.Tight, corner...)))), o.stallSign(), o.sh.Input.MenuButton(o.menu.open))
}

// hint names the way to do something: its hotkey, or else the menu's.
func (o *matchOverlay) hint(hotkey input.Function, verb string) w.Widget {
	key := o.sh.Input.HotkeyLabel(hotkey)
	if key == "" {
		key = o.sh.Input.HotkeyLabel(input.Menu)
	}
	return w.Row(6, w.Key(key), w.Text{Text: verb, Style: w.Small, Lines: 1})
}

// stallSign says why the game stands still, if it does.
func (o *matchOverlay) stallSign() w.Widget {
	sign := func(icon w.Widget, title, detail string, bar, hint w.Widget) w.Widget {
		return w.Center(w.Float(w.Sized(320, 0, w.Pad(w.Tight, w.Gap, w.Column(10,
			w.Row(12, icon, w.Grow(w.Column(0, w.Text{Text: title, Style: w.Strong, Lines: 3}, w.Text{Text: detail, Style: w.Small}))), bar, hint,
		)))))
	}
	switch status := &o.status; {
	case o.closing != nil:
		return sign(w.Glyph{Icon: w.IconInfo, Color: w.Accent}, o.closing.Sentence, "", nil, nil)
	case status.Phase == session.Loading:
		detail, bar := "Waiting for every console", w.Widget(nil)
		if t := status.Transfer; t.Total > 0 {
			detail, bar = fmt.Sprintf("%d of %d kB", kilobytes(t.Done), kilobytes(t.Total)), w.Progress(float64(t.Done)/float64(t.Total))
		}
		return sign(w.Spinner(), "Loading the match", detail, bar, o.hint(input.Menu, "Cancel, in the menu"))
	case status.Match.WaitingFor != 0 || status.Reconnecting:
		verb := "Menu"
		if o.host != nil {
			verb = "Wait longer, in the menu"
		} else if status.Reconnecting {
			verb = "Stop waiting, in the menu"
		}
		return sign(w.Spinner(), o.awaited(), o.countdown(), w.If(status.Match.TimeLeft > 0, w.Progress(float64(status.Match.TimeLeft)/float64(session.DisconnectTimeout))), o.hint(input.Menu, verb))
	case status.Match.Paused:
		return sign(w.Glyph{Icon: w.IconPause, Color: w.Accent}, "On a break", "Any player can end it", nil, w.If(status.Me().Seats != 0, o.hint(input.Pause, o.pauseVerb())))
	}
	return nil
}

func kilobytes(bytes int) int { return (bytes + 999) / 1000 }

func secondsLeft(status *session.Status) int {
	return int((status.Match.TimeLeft + time.Second - 1) / time.Second)
}

// queueSign counts those who wait for a turn. It may stay for a whole match, so
// it is small enough for the corner that games leave empty.
func (o *matchOverlay) queueSign() w.Widget {
	waiting := len(o.status.Room.TurnQueue())
	return w.If(waiting > 0, w.Align(w.End, w.Start, w.Tag(w.IconUsers, strconv.Itoa(waiting))))
}

func (o *matchOverlay) pauseRequest() w.Widget {
	match := &o.status.Match
	if match.WantPause == 0 || match.Paused || o.status.Me().Seats == 0 {
		return nil
	}
	return w.Column(w.Tight, w.Text{Text: o.namesWithYou(match.WantPause) + " would like a break"}, o.hint(input.Pause, o.pauseVerb()))
}

func (o *matchOverlay) joinRequest() w.Widget {
	if len(o.status.Requests) == 0 {
		return nil
	}
	return w.Column(w.Tight, w.Text{Text: o.status.Requests[0].Name + " wants to join"}, o.hint(input.Menu, "Answer, in the menu"))
}

// networkFigures is the network overlay: each guest's link to the host, and what this
// computer has had to correct or wait for.
func (o *matchOverlay) networkFigures() w.Widget {
	if !o.menu.showsFigures {
		return nil
	}
	line := func(style w.Style, name string, values ...string) w.Widget {
		cells := []w.Widget{w.Grow(w.Text{Text: name, Style: style, Color: o.colorOf(name), Lines: 1})}
		for _, value := range values {
			cells = append(cells, w.Sized(60, 0, w.Text{Text: value, Style: style, Lines: 1, Align: w.End}))
		}
		return w.Row(w.Tight, cells...)
	}
	lines := []w.Widget{line(w.Heading, "", "Path", "Ping", "Jitter", "Loss", "Stalls")}
	for _, m := range o.status.Room.Members {
		switch peer := o.status.Links[m.ID]; {
		case m.Away:
			lines = append(lines, line(w.Small, m.Name, "away", "", "", "", strconv.Itoa(peer.Stalls)))
		case m.ID == room.Host:
			lines = append(lines, line(w.Small, m.Name, "host", "", "", "", strconv.Itoa(peer.Stalls)))
		default:
			path := string(peer.Path)
			if m.Streamed {
				path = "streamed"
			}
			loss := fmt.Sprintf("%.0f%%", 100*peer.Loss)
			lines = append(lines, line(w.Small, m.Name, path, milliseconds(peer.RTT), milliseconds(peer.Jitter), loss, strconv.Itoa(peer.Stalls)))
		}
	}
	match := &o.status.Match
	return w.Sized(410, 0, w.Column(w.Tight, w.Column(0, lines...), w.Column(0,
		w.Text{Text: o.summary(), Style: w.Small, Color: w.Ink},
		w.Text{Text: fmt.Sprintf("Rollbacks %d · deepest %d · frames stalled %d", match.Rollbacks, match.MaxRollback, match.StalledFrames), Style: w.Small, Color: w.Ink},
	)))
}
