package roomscreen

import (
	"cmp"

	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// chat is this player's side of the room's log.
type chat struct {
	*roomState

	draft string
	// relayed is the serial of the latest entry that the player has had a chance to see.
	relayed int
	// panel is the dialog that show last opened. It may have been closed.
	panel shell.Screen
}

const chatField = "Message"

// phrases spare a player with a pad the on-screen keyboard.
var phrases = []string{"Good game!", "One more?", "Wait, please", "Ready"}

// relayLog shows new entries as toasts while the log is out of sight.
func (c *chat) relayLog() {
	log := c.status.Log
	if len(log) == 0 || log[len(log)-1].Serial == c.relayed {
		return
	}
	inSight := c.sh.Screens.IsTop(c.root) && !c.playing() || c.sh.Screens.IsTop(c.panel)
	for _, entry := range log {
		switch {
		case entry.Serial <= c.relayed || inSight:
		case entry.Topic == session.StartingTopic && c.status.Me().Seats != 0:
			// The waiting room has just said the same, and the game has begun.
		case entry.Kind == session.Chat:
			c.sh.Toasts.Show(entry.From + ": " + entry.Text)
		default:
			c.sh.Toasts.ShowAbout(cmp.Or(entry.Topic, entry.Text), entry.Text)
		}
	}
	c.relayed = log[len(log)-1].Serial
}

func (c *chat) log() w.Widget {
	var lines []w.Widget
	for _, entry := range c.status.Log {
		switch entry.Kind {
		case session.Chat:
			lines = append(lines, w.Column(0, w.Text{Text: entry.From, Style: w.Heading, Color: c.colorOf(entry.From), Lines: 1}, w.Text{Text: entry.Text}))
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

func (c *chat) messageField(send func()) w.Field {
	return w.Field{Label: chatField, Placeholder: "Say something", Value: &c.draft, Limit: room.MaxChat, OnSubmit: send}
}

func (c *chat) sendDraft() {
	c.room.Say(c.draft)
	c.draft = ""
}

func (c *chat) pane() w.Widget {
	return w.Column(w.Gap, w.Grow(w.Card(c.log())), c.messageField(c.sendDraft))
}

// show opens the chat over the match or the waiting room, for one message.
func (c *chat) show() {
	c.panel = c.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		var quick []w.Widget
		for _, phrase := range phrases {
			quick = append(quick, w.Button{Label: phrase, OnPress: func() { c.room.Say(phrase); dismiss() }})
		}
		field := c.messageField(func() { c.sendDraft(); dismiss() })
		field.Eager, field.Default = true, true
		return w.Dialog{Width: 520, OnBack: dismiss, Body: w.Column(w.Gap,
			w.Row(0, w.Grow(w.Text{Text: "Chat", Style: w.Title, Lines: 1}), w.Button{ID: "Close", Icon: w.IconClose, Kind: w.Quiet, OnPress: dismiss}),
			w.Sized(0, 180, w.Card(c.log())), field, w.Flow(w.Gap, quick...),
		)}
	})
}
