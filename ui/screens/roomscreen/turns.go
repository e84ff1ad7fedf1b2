package roomscreen

import (
	"strings"

	"twoup/netplay/room"
	w "twoup/ui/widget"
)

// turnVerb says what takeTurns would do.
func (s *roomState) turnVerb() string {
	switch me := s.status.Me(); {
	case me.Seats != 0:
		return "Pass the pad"
	case me.QueuePlace != 0:
		return "Leave the queue"
	}
	return "Ask for a turn"
}

// takeTurns passes a player's pad to whoever is next, or has a spectator join or leave the queue.
func (s *roomState) takeTurns() {
	if me := s.status.Me(); me.Seats != 0 {
		s.room.PassPad(room.Nobody)
	} else {
		s.room.RequestTurn(me.QueuePlace == 0)
	}
}

// turnQueue names those who wait for a turn, if anybody does.
func (s *roomState) turnQueue() w.Widget {
	var names []string
	for _, m := range s.status.Room.TurnQueue() {
		if m.ID == s.status.Self {
			m.Name = "you"
		}
		names = append(names, m.Name)
	}
	return w.If(len(names) > 0, w.Text{Text: "Next: " + strings.Join(names, ", then "), Lines: 2})
}
