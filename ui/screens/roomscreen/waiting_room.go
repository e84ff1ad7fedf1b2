package roomscreen

import (
	"fmt"

	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/ui/screens/games"
	"twoup/ui/screens/options"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// waitingRoom is the page between matches.
type waitingRoom struct {
	*roomState
	chat     *chat
	game     *gameChooser
	roster   *roster
	settings *settingsPage
	start    *groupStart

	// notices counts what has appeared above the seats, each of which scrolls them back to the top.
	notices int
}

func (wr *waitingRoom) view() w.Widget {
	panes := w.Adaptive(func(width float32) w.Widget {
		people := w.Scroll{ID: "people", Edition: wr.notices, Child: w.Column(w.Gap, wr.requests(), wr.connectionNotices(), wr.game.missingGame(), wr.game.missingMusic(), wr.lastEnding(), wr.moreSeats(), wr.start.row(), wr.roster.view())}
		return w.Panes(w.Wide, w.Grow(w.Column(w.Gap, w.Grow(people), wr.outlook())), w.Sized(width*0.39, 0, wr.chat.pane()))
	})
	actions := w.Row(w.Gap,
		w.If(wr.host != nil, w.Button{Label: "Game", Icon: w.IconLibrary, OnPress: wr.game.pick}),
		w.Button{Label: "Settings", Icon: w.IconSettings, OnPress: wr.settings.show},
		w.Button{Label: "Controls", Icon: w.IconGamepad, OnPress: wr.showControls},
		w.Grow(nil),
		w.Sized(170, 0, wr.readyButton()),
	)
	invite := w.Button{Label: "Invite friends", Icon: w.IconLink, OnPress: wr.showInvites}
	if wr.alone() && wr.host != nil && !wr.host.Connection.HasCode() {
		invite.Kind, invite.Default = w.Primary, true
	}
	return w.Page{
		Title: games.Title(wr.status.Room.Game.Title), Subtitle: wr.whereabouts(), Trailing: w.If(wr.host != nil, invite), Width: 900,
		OnBack: wr.confirmLeave, BackLabel: "Leave", Body: w.Column(12, w.Grow(panes), actions),
		Shortcuts: []w.Shortcut{{Action: w.Extra, Label: "Chat", Do: wr.chat.show}},
	}
}

// whereabouts says whose room it is, and to the host how friends can name it.
func (wr *waitingRoom) whereabouts() string {
	if wr.host == nil {
		return wr.status.Room.Member(room.Host).Name + "'s room"
	}
	return wr.host.Connection.Summary()
}

func (wr *waitingRoom) connectionNotices() w.Widget {
	switch {
	case wr.host != nil:
		return wr.host.Connection.Notices(wr.alone())
	case wr.status.Reconnecting:
		stop := w.Button{Label: "Stop waiting", OnPress: wr.room.StopWaiting}
		return w.Group(w.Item{Leading: w.Spinner(), Title: wr.awaited(), Detail: wr.countdown(), Trailing: stop})
	}
	return nil
}

// moreSeats offers the host seats for friends who came to play, and found them all taken.
func (wr *waitingRoom) moreSeats() w.Widget {
	r := &wr.status.Room
	settings, unseated := r.Settings, r.Unseated()
	settings.Seats = min(settings.Seats+unseated.Count(), settings.Controllers.MaxPlayers(r.Game.System))
	if wr.host == nil || settings.Seats <= r.Settings.Seats {
		return nil
	}
	return w.Item{
		ID: "more seats", Title: fmt.Sprintf("Play with %d seats", settings.Seats), Icon: w.IconPlus, Wrap: true,
		Detail: "None is free for " + r.Names(unseated) + ". Only some games take more than two",
		OnPress: func() {
			wr.room.Configure(settings)
			wr.sh.Screens.Focus(wr.root, "ready") // this row is about to go
		},
	}
}

// outlook is what the match is waiting for, and the settings that it will have.
func (wr *waitingRoom) outlook() w.Widget {
	return w.Pad(2, 0, w.Column(0, w.Text{Text: wr.nextStep(), Lines: 1}, w.Text{Text: wr.summary(), Style: w.Small, Lines: 2}))
}

func (wr *waitingRoom) nextStep() string {
	me, start, obstacle := wr.status.Me(), wr.status.GroupStart, wr.status.Room.Obstacle()
	switch hosting := wr.host != nil; {
	case wr.start.isUndecided() && hosting:
		return "Waiting for you to choose a save."
	case wr.start.isUndecided():
		return "A save must be chosen first."
	case !hosting && !wr.status.Room.Playing && me.Seats != 0 && me.CanPlay() && !me.Ready:
		return "Waiting for you to be ready."
	case !hosting && me.Seats == 0 && wr.status.Room.FreeSeats() == 0:
		return "You watch, as the seats are taken."
	case obstacle != nil:
		return shell.Sentence(obstacle)
	case start != nil && start.Fetching:
		return "Waiting for the group's save."
	case hosting:
		return "Everyone is ready."
	}
	return "Waiting for the host to start."
}

func (wr *waitingRoom) lastEnding() w.Widget {
	if wr.ending == nil || wr.status.Room.Continues {
		return nil
	}
	color := w.Caution
	switch wr.ending.End {
	case session.Finished, session.Stopped:
		color = w.Accent
	case session.Desync, session.Crashed, session.BootFailed:
		color = w.Bad
	default:
	}
	resume := w.Button{Label: "Continue where it stopped", Icon: w.IconPlay, OnPress: func() {
		wr.room.ContinueLastMatch()
		wr.sh.Screens.Focus(wr.root, "ready") // this button is about to go
	}}
	if wr.wasCutShort() {
		resume.Kind, resume.Default = w.Primary, true
	}
	return w.Column(w.Tight, w.Notice(wr.ending.Sentence, color), w.If(wr.canContinueLast(), resume))
}

// wasCutShort reports whether the host's last match ended against everybody's
// will, so that the host most likely wants to continue it.
func (wr *waitingRoom) wasCutShort() bool {
	return wr.canContinueLast() && !wr.status.Room.Continues && wr.ending.End != session.Finished && wr.ending.End != session.Stopped
}

func (wr *waitingRoom) readyButton() w.Widget {
	me, r := wr.status.Me(), &wr.status.Room
	button := w.Button{
		ID: "ready", Label: "Ready", Icon: w.IconCheck, Kind: w.Primary, Default: true,
		OnPress: func() { wr.room.SetReady(!me.Ready) },
	}
	switch {
	case !me.CanPlay():
		button.OnPress = nil
	case r.Playing:
		button.Label, button.Icon = "Rejoin", w.IconJoin
	case wr.host == nil && me.Seats == 0:
		button.Label, button.Icon, button.OnPress = "Watching", w.IconEye, nil
	case wr.host != nil && wr.start.isUndecided():
		button.Label, button.Icon, button.OnPress = "Choose a save", w.IconSave, wr.start.show
	case me.Ready:
		button.Label, button.Icon, button.Kind = "Not ready", w.IconClose, w.Plain
	case r.Continues:
		button.Label, button.Icon = "Continue", w.IconPlay
	case wr.ending != nil:
		button.Label, button.Icon = "Rematch", w.IconRefresh
	case wr.host != nil:
		button.Label, button.Icon = "Start", w.IconPlay
	}
	if wr.alone() || wr.wasCutShort() {
		button.Kind, button.Default = w.Plain, !wr.wasCutShort()
	}
	return button
}

// showControls opens the buttons of the player at this computer, or asks which of two.
func (wr *waitingRoom) showControls() {
	if wr.status.Me().Seats.Count() < room.MaxSharing {
		options.ShowPlayer(wr.sh, 0)
		return
	}
	wr.offer(func() (title, text string, choices []choice) {
		player := 0
		for seat := range wr.status.Me().Seats.All() {
			local := player
			choices = append(choices, choice{w.IconGamepad, "The player in " + room.Seat(seat).String(), func() { options.ShowPlayer(wr.sh, local) }})
			player++
		}
		return "Whose controls?", "", choices
	})
}
