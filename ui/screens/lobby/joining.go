package lobby

import (
	"twoup/lobbyclient"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/roomscreen"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// joining is the wait between choosing a room and being in it.
type joining struct {
	attempt
	guest *lobbyclient.Guest
	// groupName is empty unless the player is a member of the group that is being joined.
	groupName        string
	progress         lobbyclient.Progress
	awaitingApproval bool
	entered          bool
}

// interruption is how a group's room ended, while its guest waits for it to open again.
type interruption struct {
	why error
	// run is the match that was cut short, or nil, and settings are that room's.
	run      *play.Continuation
	settings room.Settings
}

func (j *joining) Tick() {
	status := j.guest.Status()
	switch status.Phase {
	case session.Connecting, session.AwaitingApproval:
		progress, awaitingApproval := j.guest.Route.Progress(), status.Phase == session.AwaitingApproval
		if progress != j.progress || awaitingApproval != j.awaitingApproval {
			j.progress, j.awaitingApproval = progress, awaitingApproval
			j.sh.Refresh()
		}
	case session.Closed:
		j.sh.Screens.Remove(j)
		j.failed(j.guest.Route, status.Err)
	default:
		j.enter()
	}
}

func (j *joining) enter() {
	j.entered = true
	j.hostKey, j.interrupted = nil, nil // the room is a past one now, with the key that it proved
	j.sh.Tasks.GoBeforeExit(func() {
		if err := <-j.guest.Remembered(); err != nil {
			j.sh.Toasts.Show("This room will not be in your list next time: " + err.Error() + ".")
		}
	})
	if server := j.guest.Route.Server; server != "" && j.client.Server == "" {
		connection.UseService(j.sh, j.client, server)
		j.sh.Toasts.Show(server.Short() + " is now your online service. Network can change that.")
	}
	roomscreen.AsGuest(j.sh, j.guest.Room, func(why error, run *play.Continuation) {
		reason := j.guest.ReasonToFollow()
		if reason == nil {
			j.disconnected(why, run)
			return
		}
		again := j.attempt
		again.target = j.guest.Route.GroupTarget()
		again.game, again.interrupted = nil, &interruption{reason, run, j.guest.Status().Room.Settings}
		again.start()
	})
}

func (j *joining) Close() {
	if !j.entered {
		roomscreen.Leave(j.sh, j.guest.Room)
	}
}

func (j *joining) View() w.Widget {
	cancel := func() { j.sh.Screens.Remove(j) }
	button := w.Button{Label: "Cancel", OnPress: cancel}
	page := w.Page{Title: "Joining a room", Subtitle: "By " + j.guest.Route.Via, OnBack: cancel, BackLabel: "Cancel"}
	if j.groupName != "" {
		page.Subtitle = j.groupName
	}
	switch {
	case j.awaitingApproval:
		details := w.Button{Label: "Details", Kind: w.Quiet, OnPress: j.showKey}
		button.Default = true
		page.Body = w.Empty(w.IconShield, "Waiting for the host to let you in", "The host sees you as "+j.sh.PlayerName()+".", w.Column(w.Wide, w.Spinner(), w.Center(w.Row(w.Gap, button, details))))
	case j.progress.Reply != "":
		check := w.Button{Label: "Check my connection", Icon: w.IconActivity, OnPress: func() { connection.Check(j.sh, j.client) }}
		page.Body = w.Scroll{Child: w.Column(w.Wide,
			w.Text{Text: "One more step: send this reply to the host", Style: w.Strong},
			w.Text{Text: "The host did not answer, as is usual behind a router. Once it pastes your reply into its open room, you are in. Keep this screen open meanwhile.", Color: w.Muted},
			connection.ShareCard(j.sh, "reply", j.progress.Reply),
			w.Busy(j.progress.Step),
			w.Flow(w.Gap, button, check),
		)}
	case j.progress.Waiting || j.interrupted != nil:
		page.Body = j.waitingForRoom(button)
	default:
		page.Body = w.Empty(w.IconJoin, j.progress.Step, "", w.Column(w.Wide, w.Spinner(), button))
	}
	return page
}

// showKey lets a guest prove to a careful host who is asking.
func (j *joining) showKey() {
	j.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		return w.Dialog{
			Title: "Your key", Text: j.client.Key().String() + ". The host finds the same key under Details, and nobody else can show it.", OnBack: dismiss,
			Buttons: []w.Widget{w.Button{Label: "Close", OnPress: dismiss}},
		}
	})
}

// waitingForRoom is for a guest who is early, or whose group's room has closed.
func (j *joining) waitingForRoom(cancel w.Button) w.Widget {
	text := "No room is open under this code. You will be in as soon as there is one."
	buttons := []w.Widget{cancel}
	switch lost := j.interrupted; {
	case lost != nil && lost.run != nil:
		text = shell.Sentence(lost.why) + " The group's progress is kept for next time. To play on now, one of you reopens the room, and the others follow by themselves."
		buttons = append(buttons, w.Button{Label: "Reopen the room", Icon: w.IconUsers, Kind: w.Primary, Default: true, OnPress: j.reopen})
	case lost != nil:
		text = shell.Sentence(lost.why) + " You will be back in as soon as any member opens the room."
		fallthrough
	case j.groupName != "":
		buttons = append(buttons, w.Button{Label: "Host it myself", Icon: w.IconUsers, OnPress: func() {
			j.sh.Screens.Remove(j)
			askHost(j.sh, j.client, nil, j.guest.Route.Group())
		}})
	}
	if j.progress.Warning != nil {
		buttons = append(buttons, w.Button{Label: "Paste an invite", Icon: w.IconPaste, OnPress: j.pasteInvite})
	}
	return w.Scroll{Child: w.Pad(0, w.Wide, w.Column(w.Wide,
		w.Empty(w.IconClock, "Waiting for the room to open", text, w.Spinner()),
		connection.Problem(j.progress.Warning),
		w.Center(w.Row(w.Gap, buttons...)),
	))}
}

// reopen hosts the group's room from the last confirmed frame, with the settings that it had.
func (j *joining) reopen() {
	lost := j.interrupted
	j.sh.Screens.Remove(j)
	host(j.sh, j.client, lobbyclient.HostOptions{
		Game:   lost.run.Game,
		Room:   play.HostOptions{Name: j.options.Name, Shared: j.options.Seats.Shared, Settings: lost.settings, From: lost.run},
		Listen: lobbyclient.ListenOptions{AnyPort: true, Group: j.guest.Route.Group()},
	})
}

func (j *joining) pasteInvite() {
	connection.Paste(j.sh, func(text string) {
		j.sh.Screens.Remove(j)
		attempt{sh: j.sh, client: j.client, target: text, game: j.game, options: j.options}.start()
	})
}
