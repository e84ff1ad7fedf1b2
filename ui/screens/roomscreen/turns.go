package roomscreen

import (
	"strings"

	"twoup/netplay/room"
	"twoup/ui/input"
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

// turnQueue names those who wait for a turn, or is empty.
func (s *roomState) turnQueue() string {
	var names []string
	for _, m := range s.status.Room.TurnQueue() {
		if m.ID == s.status.Self {
			m.Name = "you"
		}
		names = append(names, m.Name)
	}
	if len(names) == 0 {
		return ""
	}
	return "Next: " + strings.Join(names, ", then ")
}

// announceQueue says who is next in a match, whenever that has changed from was.
func (s *roomState) announceQueue(was string) {
	queue := s.turnQueue()
	if queue == was || queue == "" || !s.playing() {
		return
	}
	if key := s.sh.Input.HotkeyLabel(input.PassPad); key != "" && s.canPassPad() {
		queue += ". " + s.turnVerb() + " with " + key
	}
	s.sh.Toasts.ShowAbout("turn queue", queue+".")
}
