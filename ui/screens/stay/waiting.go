package stay

import (
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/options"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

func (s *screen) waitingRoom() w.Widget {
	panes := w.Adaptive(func(width float32) w.Widget {
		people := w.Scroll{ID: "people", Edition: s.notices, Child: w.Column(w.Gap, s.requests(), s.connectionNotices(), s.missingGame(), s.missingMusic(), s.lastEnding(), s.roster())}
		return w.Panes(w.Wide, w.Grow(w.Column(w.Gap, w.Grow(people), s.outlook())), w.Sized(width*0.39, 0, s.chatPane()))
	})
	actions := w.Row(w.Gap,
		w.If(s.host != nil, w.Button{Label: "Game", Icon: w.IconLibrary, OnPress: s.pickGame}),
		w.Button{Label: "Settings", Icon: w.IconSettings, OnPress: s.showSettings},
		w.Button{Label: "Controls", Icon: w.IconGamepad, OnPress: s.showControls},
		w.Grow(nil),
		w.Sized(170, 0, s.readyButton()),
	)
	invite := w.Button{Label: "Invite friends", Icon: w.IconLink, OnPress: s.showInvites}
	if s.alone() && s.host != nil && !s.host.Connection.HasCode() {
		invite.Kind, invite.Default = w.Primary, true
	}
	return w.Page{
		Title: s.status.Room.Game.Title, Subtitle: s.whereabouts(), Trailing: w.If(s.host != nil, invite), Width: 900,
		OnBack: s.confirmLeave, BackLabel: "Leave", Body: w.Column(12, w.Grow(panes), actions),
		Shortcuts: []w.Shortcut{{Action: w.Extra, Label: "Chat", Do: s.showChat}},
	}
}

// alone reports whether the host has nobody to play with, or to let in.
func (s *screen) alone() bool {
	return len(s.status.Room.Members) == 1 && len(s.status.Requests) == 0 && s.status.Room.Obstacle() != nil
}

// whereabouts says whose room it is, and to the host how friends can name it.
func (s *screen) whereabouts() string {
	if s.host == nil {
		return s.status.Room.Member(room.Host).Name + "'s room"
	}
	return s.host.Connection.Summary()
}

func (s *screen) showInvites() {
	s.host.Connection.ShowInvites(connection.RoomScreen{Screen: s, Room: func() *room.Room { return &s.status.Room }, Requests: s.requests})
}

func (s *screen) connectionNotices() w.Widget {
	if s.host == nil {
		return nil
	}
	return s.host.Connection.Notices(s.alone())
}

// outlook is what the match is waiting for, and the terms that it will have.
func (s *screen) outlook() w.Widget {
	r := &s.status.Room
	next := "Waiting for the host to start."
	if err := r.Obstacle(); err != nil {
		next = shell.Sentence(err)
	} else if s.host != nil {
		next = "Everyone is ready."
	}
	return w.Pad(2, 0, w.Column(0, w.Text{Text: next, Lines: 1}, w.Text{Text: s.terms(), Style: w.Small, Lines: 2}))
}

func (s *screen) lastEnding() w.Widget {
	if s.ending == nil || s.status.Room.Continues {
		return nil
	}
	color := w.Caution
	switch s.ending.End {
	case session.Finished, session.Stopped:
		return w.Notice(s.ending.Sentence, w.Accent)
	case session.Desync, session.Crashed, session.BootFailed:
		color = w.Bad
	default:
	}
	resync := w.Button{Label: "Continue from my game", Icon: w.IconRefresh, OnPress: s.room.ContinueLastMatch}
	return w.Column(w.Tight, w.Notice(s.ending.Sentence, color), w.If(s.canResync(), resync))
}

func (s *screen) canResync() bool {
	return s.host != nil && s.ending != nil && s.ending.Frames > 0 && s.ending.End != session.Crashed
}

func (s *screen) readyButton() w.Widget {
	me, r := s.status.Me(), &s.status.Room
	button := w.Button{
		ID: "ready", Label: "Ready", Icon: w.IconCheck, Kind: w.Primary, Default: true,
		OnPress: func() { s.room.SetReady(!me.Ready) },
	}
	switch {
	case me.ROM != room.ROMFound:
		button.OnPress = nil
	case r.Playing:
		button.Label, button.Icon = "Rejoin", w.IconJoin
	case s.host == nil && me.Seats == 0:
		button.Label, button.Icon, button.OnPress = "Watching", w.IconEye, nil
	case me.Ready:
		button.Label, button.Icon, button.Kind = "Not ready", w.IconClose, w.Plain
	case r.Continues:
		button.Label, button.Icon = "Continue", w.IconPlay
	case s.ending != nil:
		button.Label, button.Icon = "Rematch", w.IconRefresh
	case s.host != nil:
		button.Label, button.Icon = "Start", w.IconPlay
	}
	if s.alone() {
		button.Kind = w.Plain
	}
	return button
}

// showControls opens the buttons of the player at this computer, or asks which of two.
func (s *screen) showControls() {
	if s.status.Me().Seats.Count() < room.MaxSharing {
		options.ShowPlayer(s.sh, 0)
		return
	}
	s.offer(func() (title, text string, choices []choice) {
		player := 0
		for seat := range s.status.Me().Seats.All() {
			local := player
			choices = append(choices, choice{w.IconGamepad, "The player in " + room.Seat(seat).String(), func() { options.ShowPlayer(s.sh, local) }})
			player++
		}
		return "Whose controls?", "", choices
	})
}
