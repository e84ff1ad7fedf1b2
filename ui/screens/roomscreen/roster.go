package roomscreen

import (
	"fmt"
	"strings"
	"time"

	"twoup/netplay/room"
	"twoup/netplay/session"
	w "twoup/ui/widget"
)

// roster lists who is in the room, and who wants to come in.
type roster struct {
	*roomState
	seats *seatDialogs
}

// view lists the seats, and then the spectators.
func (ro *roster) view() w.Widget {
	return w.Adaptive(func(width float32) w.Widget {
		const roomy = 420
		r := &ro.status.Room
		var seats, spectators []w.Widget
		for seat := range r.Settings.Seats {
			seats = append(seats, ro.seatRow(seat, width >= roomy))
		}
		for _, m := range r.Members {
			if m.Seats == 0 {
				row := ro.memberRow(m)
				row.Icon = w.IconEye
				spectators = append(spectators, row)
			}
		}
		queue := ro.turnQueue()
		return w.Column(12, w.Column(w.Tight, seats...), w.If(len(spectators) > 0, w.Section("Watching", spectators...)), w.If(queue != "", w.Text{Text: queue, Lines: 2}))
	})
}

func (ro *roster) seatRow(seat int, roomy bool) w.Widget {
	row := w.Item{Title: "Free seat", OnPress: func() { ro.seats.offerSeat(seat) }}
	if m := ro.status.Room.InSeat(seat); m != nil {
		row = ro.memberRow(*m)
		if !ro.status.Room.Playing {
			row.Trailing = w.Row(w.Gap, readiness(m, roomy), w.LivePad(ro.status.Links[m.ID].Buttons, w.SeatColors[seat]))
		}
	}
	row.ID, row.Leading = room.Seat(seat).String(), w.Seat(seat)
	return row
}

func readiness(m *room.Member, roomy bool) w.Widget {
	switch {
	case m.ROM != room.ROMSearching && !m.CanPlay():
		return w.Badge("", w.IconWarning, w.Caution)
	case !m.Ready:
		return nil
	case roomy:
		return w.Badge("Ready", w.IconCheck, w.Good)
	}
	return w.Badge("", w.IconCheck, w.Good)
}

func (ro *roster) memberRow(m room.Member) w.Item {
	var facts []string
	if m.ID == ro.status.Self {
		facts = append(facts, "You")
	}
	switch {
	case m.Away:
		facts = append(facts, "Away, seat kept")
	case m.ID == room.Host:
		facts = append(facts, "Host")
	case m.Streamed:
		facts = append(facts, "Streamed, "+milliseconds(ro.streamLag(m.ID))+" lag")
	case m.ROM != room.ROMFound:
		facts = append(facts, copyWords[m.ROM])
	default:
		facts = append(facts, describeLink(ro.status.Links[m.ID]))
	}
	if m.Bot {
		facts = append(facts, "bot")
	}
	return w.Item{ID: "member " + m.Name, Title: m.Name, Detail: strings.Join(facts, " · "), OnPress: func() { ro.seats.offerMember(m) }}
}

// streamLag is about how long a streamed member waits to see a press take effect.
func (ro *roster) streamLag(id room.ID) time.Duration {
	return ro.status.Links[id].RTT + time.Duration(ro.delay()+1)*ro.status.Room.Game.FramePeriod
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

// show opens the roster as a page, during a match.
func (ro *roster) show() {
	ro.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		subtitle := ro.matchHeadline()
		if ro.host != nil {
			subtitle += ". Choose somebody to seat, swap or remove"
		} else if ro.status.Me().Seats != 0 {
			subtitle += ". Choose somebody to pass your pad to"
		}
		return w.Page{Title: "Players", Subtitle: subtitle, OnBack: dismiss, Body: w.Scroll{Child: w.Column(w.Gap, ro.requests(), ro.view())}}
	})
}
