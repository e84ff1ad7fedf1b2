package roomscreen

import (
	"fmt"
	"slices"

	"twoup/netplay/admission"
	"twoup/netplay/auth"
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
