package roomscreen

import (
	"fmt"
	"strings"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/ui/paint"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/games"
	"twoup/ui/screens/ports"
	"twoup/ui/screens/view"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// roomState is what every part of the room's screens reads, and gives commands to.
type roomState struct {
	sh   *shell.Shell
	room *play.Room
	// host is nil for a guest.
	host *Hosting
	// root is the screen that the others lie over.
	root    shell.Screen
	picture *view.Room

	status session.Status
	// ending is how the latest match of the room's present game ended, or nil.
	ending *session.Result
}

// colorOf is the colour of a speaker's seat.
func (s *roomState) colorOf(name string) paint.Color {
	for _, m := range s.status.Room.Members {
		if m.Name == name && m.Seats != 0 {
			return w.SeatColors[m.Seats.Number()-1]
		}
	}
	return w.Muted
}

// ownDevices is what the people at this computer play with, in the order of their seats.
func (s *roomState) ownDevices() (devices []emu.Device) {
	for seat := range s.status.Me().Seats.All() {
		devices = append(devices, s.status.Room.Settings.Controllers.Device(seat))
	}
	return devices
}

// pauseVerb says what togglePause would do.
func (s *roomState) pauseVerb() string {
	switch match := &s.status.Match; {
	case match.Paused:
		return "End the break"
	case s.status.Me().WantsPause:
		return "Do without a break"
	case match.WantPause != 0:
		return "Agree to a break"
	}
	return "Ask for a break"
}

// namesWithYou lists members for the start of a sentence, with this player first, as "You".
func (s *roomState) namesWithYou(set room.Set) string {
	var names []string
	if set.Has(s.status.Self) {
		names = append(names, "You")
	}
	for _, m := range s.status.Room.Members {
		if set.Has(m.ID) && m.ID != s.status.Self {
			names = append(names, m.Name)
		}
	}
	return room.JoinNames(names)
}

// matchHeadline tells a player whose screen covers the match whether it is running.
func (s *roomState) matchHeadline() string {
	switch match := &s.status.Match; {
	case match.Paused:
		return "On a break"
	case match.WaitingFor != 0 || s.status.Reconnecting || s.status.Phase != session.Playing:
		return "The match is held up"
	}
	return "The match goes on"
}

func (s *roomState) awaited() string {
	absent := s.status.Match.WaitingFor
	if s.status.Reconnecting {
		absent = room.Set(0).With(room.Host, true)
	}
	return "Waiting for " + s.status.Room.Names(absent)
}

func (s *roomState) countdown() string {
	switch {
	case s.status.Reconnecting:
		return "Connecting again"
	case s.status.Match.Paused || s.status.Match.TimeLeft == 0:
		return "Their connection is down"
	}
	return fmt.Sprintf("%d s left to come back", secondsLeft(&s.status))
}

// offer opens a dialog of choices, which follow the room as it changes.
func (s *roomState) offer(describe func() (title, text string, choices []choice)) {
	s.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		title, text, choices := describe()
		var rows []w.Widget
		for _, c := range choices {
			rows = append(rows, w.MenuItem(c.icon, c.title, func() { dismiss(); c.do() }))
		}
		return w.Dialog{
			Title: title, Text: text, Body: w.If(len(rows) > 0, w.Group(rows...)), OnBack: dismiss,
			Buttons: []w.Widget{w.Button{Label: "Close", OnPress: dismiss}},
		}
	})
}

// delay is the input delay of the running match, or the one that the next would have.
func (s *roomState) delay() int {
	switch chosen := s.status.Room.Settings.Delay; {
	case s.playing():
		return s.status.Match.Delay
	case chosen == room.AutoDelay:
		return s.status.SuggestedDelay
	default:
		return int(chosen)
	}
}

// summary sums up what the players agree to by being ready.
func (s *roomState) summary() string {
	r := &s.status.Room
	parts := []string{"Delay " + r.Game.DescribeDelay(s.delay()), r.Settings.Mode.String(), games.Console(r.Game.System, r.Game.Machine.Region)}
	if r.Settings.Viewport != emu.Standard {
		parts = append(parts, r.Settings.Viewport.String())
	}
	parts = append(parts, ports.Describe(r.Settings.Controllers)...)
	if r.Settings.Overclock {
		parts = append(parts, "overclock")
	}
	if r.Settings.OnePad {
		parts = append(parts, "one pad for all")
	}
	if r.Settings.Cheats != "" {
		parts = append(parts, "cheats")
	}
	if r.Settings.WithoutOptionalMedia && r.Game.OptionalMedia() != "" {
		parts = append(parts, "no "+r.Game.OptionalMedia())
	}
	if r.Continues && s.status.GroupStart == nil { // in a group's room, a row of its own says so
		parts = append(parts, "continues a game")
	}
	return strings.Join(parts, " · ")
}

func (s *roomState) playing() bool { return inMatch(s.status.Phase) }

func (s *roomState) confirmLeave() {
	leave := func() { s.sh.UnlessUnsaved("Leave anyway", func() { s.sh.Screens.Remove(s.root) }) }
	switch {
	case s.host == nil:
		s.sh.Dialogs.Confirm("Leave the room?", "It stays among your past rooms.", "Leave", leave)
	case len(s.status.Room.Members) == 1:
		s.sh.Dialogs.Confirm("Close the room?", "Nobody else is in it.", "Close the room", leave)
	default:
		s.sh.Dialogs.Confirm("Close the room?", "You are the host, so it closes for everyone.", "Close the room", leave)
	}
}

// alone reports whether the host has nobody to play with, or to let in.
func (s *roomState) alone() bool {
	return len(s.status.Room.Members) == 1 && len(s.status.Requests) == 0 && s.status.Room.Obstacle() != nil
}

func (s *roomState) showInvites() {
	s.host.Connection.ShowInvites(connection.RoomScreen{Screen: s.root, Room: func() *room.Room { return &s.status.Room }, Requests: s.requests})
}

func (s *roomState) canContinueLast() bool {
	return s.host != nil && s.ending != nil && s.ending.Frames > 0 && s.ending.End != session.Crashed
}
