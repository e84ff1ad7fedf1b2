package stay

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"twoup/netplay/admission"
	"twoup/netplay/room"
	"twoup/netplay/session"
	w "twoup/ui/widget"
)

// roster lists the seats, and then the spectators.
func (s *screen) roster() w.Widget {
	return w.Adaptive(func(width float32) w.Widget {
		const roomy = 420
		r := &s.status.Room
		var seats, spectators []w.Widget
		for seat := range r.Settings.Seats {
			seats = append(seats, s.seatRow(seat, width >= roomy))
		}
		for _, m := range r.Members {
			if m.Seats == 0 {
				row := s.memberRow(m)
				row.Icon = w.IconEye
				spectators = append(spectators, row)
			}
		}
		return w.Column(12, w.Column(w.Tight, seats...), w.If(len(spectators) > 0, w.Section("Watching", spectators...)))
	})
}

func (s *screen) seatRow(seat int, roomy bool) w.Widget {
	row := w.Item{Title: "Free seat", OnPress: func() { s.offerSeat(seat) }}
	if m := s.status.Room.InSeat(seat); m != nil {
		row = s.memberRow(*m)
		if !s.status.Room.Playing {
			row.Trailing = w.Row(w.Gap, readiness(m, roomy), w.LivePad(s.status.Links[m.ID].Buttons, w.SeatColors[seat]))
		}
	}
	row.ID, row.Leading = room.Seat(seat).String(), w.Seat(seat)
	return row
}

func readiness(m *room.Member, roomy bool) w.Widget {
	switch {
	case m.ROM == room.ROMAbsent || m.ROM == room.ROMIncompatible:
		return w.Badge("", w.IconWarning, w.Caution)
	case !m.Ready:
		return nil
	case roomy:
		return w.Badge("Ready", w.IconCheck, w.Good)
	}
	return w.Badge("", w.IconCheck, w.Good)
}

func (s *screen) memberRow(m room.Member) w.Item {
	var facts []string
	if m.ID == s.status.Self {
		facts = append(facts, "You")
	}
	switch {
	case m.Away:
		facts = append(facts, "Away, seat kept")
	case m.ID == room.Host:
		facts = append(facts, "Host")
	case m.ROM != room.ROMFound:
		facts = append(facts, copyWords[m.ROM])
	default:
		facts = append(facts, describeLink(s.status.Links[m.ID]))
	}
	if m.Bot {
		facts = append(facts, "bot")
	}
	return w.Item{ID: "member " + m.Name, Title: m.Name, Detail: strings.Join(facts, " · "), OnPress: func() { s.offerMember(m.ID) }}
}

// describeLink gives a guest's ping to the host, and its path where that is known.
func describeLink(peer session.LinkInfo) string {
	if peer.Path == "" {
		return milliseconds(peer.RTT)
	}
	return milliseconds(peer.RTT) + " · " + string(peer.Path)
}

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

// showRoster is the seats during a match.
func (s *screen) showRoster() {
	s.sh.Show(func(dismiss func()) w.Widget {
		subtitle := "The match goes on. Only the host can change seats now"
		if s.host != nil {
			subtitle = "The match goes on. Choose somebody to seat, swap or remove"
		}
		return w.Page{Title: "Players", Subtitle: subtitle, OnBack: dismiss, Body: w.Scroll{Child: w.Column(w.Gap, s.requests(), s.roster())}}
	})
}

// requests shows the host the first guest at the door. It is no dialog, so that
// a stranger can neither interrupt nor be let in by a key meant for something else.
func (s *screen) requests() w.Widget {
	if len(s.status.Requests) == 0 {
		return nil
	}
	request, detail := s.status.Requests[0], "Key "+s.status.Requests[0].Key.String()
	if others := len(s.status.Requests) - 1; others > 0 {
		detail += fmt.Sprintf(" · %d more waiting", others)
	}
	return w.Card(w.Column(w.Gap,
		w.Column(0, w.Text{Text: request.Name + " wants to join", Style: w.Strong, Color: w.Accent, Lines: 2}, w.Text{Text: detail, Style: w.Small}),
		w.Row(w.Gap,
			w.Button{Label: "Let in", Kind: w.Primary, Default: true, OnPress: func() {
				s.room.Approve(request.ID)
				s.sh.Focus(s, "")
			}},
			w.Button{Label: "Turn away", OnPress: func() { s.room.Deny(request.ID) }},
		),
	))
}

// announceRequests tells a host who is busy on another screen of each new guest at the door.
func (s *screen) announceRequests(known []admission.Request) {
	for _, request := range s.status.Requests {
		if !s.sh.IsTop(s) && !slices.Contains(known, request) {
			s.sh.Toast(request.Name + " wants to join.")
		}
	}
}
