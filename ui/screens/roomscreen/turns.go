package roomscreen

import (
	"strings"

	"twoup/netplay/room"
	w "twoup/ui/widget"
)

func (s *roomState) canPassPad() bool {
	return s.status.Room.NextTurn(s.status.Self, func(room.ID) bool { return true }) != room.Nobody
}

// turnVerb says what takeTurns would do.
func (s *roomState) turnVerb() string {
	switch me := s.status.Me(); {
	case s.canPassPad():
		return "Pass the pad"
	case me.QueuePlace != 0:
		return "Leave the queue"
	}
	return "Ask for a turn"
}

// takeTurns passes a player's pad to whoever is next, or else joins or leaves the queue.
func (s *roomState) takeTurns() {
	if s.canPassPad() {
		s.room.PassPad(room.Nobody)
	} else {
		s.room.RequestTurn(s.status.Me().QueuePlace == 0)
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
