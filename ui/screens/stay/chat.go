package stay

import (
	"cmp"

	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/ui/paint"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

const chatField = "Message"

// phrases spare a player with a pad the on-screen keyboard.
var phrases = []string{"Good game!", "One more?", "Wait, please", "Ready"}

// chat is this player's side of the room's log.
type chat struct {
	draft string
	// relayed is the serial of the latest entry that the player has had a chance to see.
	relayed int
	// panel is the screen of showChat, which may have gone.
	panel shell.Screen
}

// relayLog shows new entries as toasts while the log is out of sight.
func (s *screen) relayLog() {
	log := s.status.Log
	if len(log) == 0 || log[len(log)-1].Serial == s.chat.relayed {
		return
	}
	inSight := s.sh.IsTop(s) && !s.playing() || s.sh.IsTop(s.chat.panel)
	for _, entry := range log {
		switch {
		case entry.Serial <= s.chat.relayed || inSight:
		case entry.Kind == session.Chat:
			s.sh.Toast(entry.From + ": " + entry.Text)
		default:
			s.sh.ToastAbout(cmp.Or(entry.Topic, entry.Text), entry.Text)
		}
	}
	s.chat.relayed = log[len(log)-1].Serial
}

func (s *screen) log() w.Widget {
	var lines []w.Widget
	for _, entry := range s.status.Log {
		switch entry.Kind {
		case session.Chat:
			lines = append(lines, w.Column(0, w.Text{Text: entry.From, Style: w.Heading, Color: s.colorOf(entry.From), Lines: 1}, w.Text{Text: entry.Text}))
		case session.Announcement:
			lines = append(lines, w.Text{Text: entry.Text, Style: w.Small})
		case session.Warning:
			lines = append(lines, w.Text{Text: entry.Text, Style: w.Small, Color: w.Caution})
		}
	}
	if len(lines) == 0 {
		return w.Center(w.Text{Text: "Chat and news show here.", Style: w.Small, Color: w.Faint, Align: w.Middle})
	}
	return w.Scroll{ID: "log", Follow: true, Child: w.Column(6, lines...)}
}

// colorOf is the colour of a speaker's seat.
func (s *screen) colorOf(name string) paint.Color {
	for _, m := range s.status.Room.Members {
		if m.Name == name && m.Seats != 0 {
			return w.SeatColors[m.Seats.Number()-1]
		}
	}
	return w.Muted
}

func (s *screen) messageField(send func()) w.Field {
	return w.Field{Label: chatField, Placeholder: "Say something", Value: &s.chat.draft, Limit: room.MaxChat, OnSubmit: send}
}

func (s *screen) sendDraft() {
	s.room.Say(s.chat.draft)
	s.chat.draft = ""
}

func (s *screen) chatPane() w.Widget {
	return w.Column(w.Gap, w.Grow(w.Card(s.log())), s.messageField(s.sendDraft))
}

// showChat opens the chat over the match or the waiting room, for one message.
func (s *screen) showChat() {
	s.chat.panel = s.sh.Show(func(dismiss func()) w.Widget {
		var quick []w.Widget
		for _, phrase := range phrases {
			quick = append(quick, w.Button{Label: phrase, OnPress: func() { s.room.Say(phrase); dismiss() }})
		}
		field := s.messageField(func() { s.sendDraft(); dismiss() })
		field.Eager, field.Default = true, true
		return w.Dialog{Width: 520, OnBack: dismiss, Body: w.Column(w.Gap,
			w.Row(0, w.Grow(w.Text{Text: "Chat", Style: w.Title, Lines: 1}), w.Button{ID: "Close", Icon: w.IconClose, Kind: w.Quiet, OnPress: dismiss}),
			w.Sized(0, 180, w.Card(s.log())), field, w.Flow(w.Gap, quick...),
		)}
	})
}
