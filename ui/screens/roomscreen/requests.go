package roomscreen

import (
	"fmt"
	"slices"

	"twoup/netplay/admission"
	"twoup/netplay/auth"
	"twoup/netplay/room"
	"twoup/netplay/session"
	w "twoup/ui/widget"
)

// requests shows the host the first guest who asks to come in. It is no dialog, so that
// a stranger can neither interrupt nor be let in by a key meant for something else.
func (s *roomState) requests() w.Widget {
	if len(s.status.Requests) == 0 {
		return nil
	}
	request, detail := s.status.Requests[0], "You have not let them in before"
	if others := len(s.status.Requests) - 1; others > 0 {
		detail += fmt.Sprintf(" · %d more waiting", others)
	}
	return w.Card(w.Column(w.Gap,
		w.Column(0, w.Text{Text: request.Name + " wants to join", Style: w.Strong, Color: w.Accent, Lines: 2}, w.Text{Text: detail, Style: w.Small}),
		w.Row(w.Gap,
			w.Button{Label: "Let in", Kind: w.Primary, Default: true, OnPress: func() {
				s.room.Approve(request.ID)
				s.sh.Screens.Focus(s.root, "")
			}},
			w.Button{Label: "Turn away", OnPress: func() { s.room.Deny(request.ID) }},
			w.Button{Label: "Details", Kind: w.Quiet, OnPress: func() { s.showKey(request.Name, request.Key) }},
		),
	))
}

// announceRequests tells a host who is busy on another screen of each new request.
func (s *roomState) announceRequests(known []admission.Request) {
	for _, request := range s.status.Requests {
		if !s.sh.Screens.IsTop(s.root) && !slices.Contains(known, request) {
			s.sh.Toasts.Show(request.Name + " wants to join.")
		}
	}
}

// showKey lets a careful player check who somebody is.
func (s *roomState) showKey(name string, key auth.Key) {
	s.offer(func() (title, text string, choices []choice) {
		return name, "Key " + key.String() + ". Anybody can take any name, but not this key. They find it under Network, as Your key.", nil
	})
}

// latecomer is, for the host of a match that has a free seat, a spectator who would like one. It is mostly nil.
func (s *roomState) latecomer() *room.Member {
	r := &s.status.Room
	if s.host == nil || s.status.Phase != session.Playing || r.FreeSeats() == 0 {
		return nil
	}
	for i := range r.Members {
		if m := &r.Members[i]; m.CanPlay() && (r.Unseated().Has(m.ID) || m.Seats == 0 && m.QueuePlace != 0) {
			return m
		}
	}
	return nil
}

// announceLatecomer tells the host when latecomer has become another than was.
func (s *roomState) announceLatecomer(was *room.Member) {
	if m := s.latecomer(); m != nil && (was == nil || was.ID != m.ID) {
		s.sh.Toasts.Show(m.Name + " would like to play. The menu can give them the free seat.")
	}
}

// latecomerRow is for the top of the match's menu.
func (s *roomState) latecomerRow(dismiss func()) w.Widget {
	m := s.latecomer()
	if m == nil {
		return nil
	}
	id, seat := m.ID, room.Seat(s.status.Room.FreeSeats().Number()-1)
	give := w.Button{Label: "Give " + seat.String(), Kind: w.Primary, Default: true, OnPress: func() { dismiss(); s.room.Move(id, seat) }}
	return w.Item{Icon: w.IconUser, Title: m.Name + " would like to play", Trailing: give}
}
