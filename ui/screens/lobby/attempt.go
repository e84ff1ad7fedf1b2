package lobby

import (
	"errors"

	"twoup/lobbyclient"
	"twoup/lobbyclient/invite"
	"twoup/netplay/auth"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/stay"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// attempt is all that it takes to try a room, and to try it again.
type attempt struct {
	sh      *shell.Shell
	client  *lobbyclient.Client
	target  string
	game    *play.Game
	options play.JoinOptions
	// hostKey, unless nil, replaces the remembered one. The zero key trusts any.
	hostKey *auth.Key
}

// Join enters the room at an address, code or invite. game may be nil, and flags
// override the player's preferences.
func Join(sh *shell.Shell, game *play.Game, options play.JoinOptions, target string, flags lobbyclient.Preferences) {
	client := connection.NewClient(sh)
	client.Override(flags)
	attempt{sh: sh, client: client, target: target, game: game, options: options}.start()
}

// OpenInvite joins by the invite in a text file, or else calls otherwise.
func OpenInvite(sh *shell.Shell, path string, otherwise func()) {
	connection.OpenText(sh, path, func(text string) {
		_, inviteErr := invite.Parse(text)
		_, replyErr := invite.ParseReply(text)
		if errors.Is(inviteErr, invite.ErrAbsent) && errors.Is(replyErr, invite.ErrAbsent) {
			otherwise()
			return
		}
		if inviteErr == nil {
			sh.ReturnHome() // a match needs the picture and sound that a running game has
		}
		attempt{sh: sh, client: connection.NewClient(sh), target: text}.start()
	})
}

func (a attempt) start() {
	a.client.Name = a.sh.PlayerName()
	route, err := a.client.Route(a.target)
	if err != nil {
		a.sh.Alert("That leads to no room", err)
		return
	}
	if a.hostKey != nil {
		route.HostKey = *a.hostKey
	}
	a.options.Find = a.sh.Library.Find
	a.sh.Push(&joining{attempt: a, guest: route.Join(a.game, a.options, a.sh.Frontend), progress: route.Progress()})
}

// joining is the wait between choosing a room and being in it.
type joining struct {
	attempt
	guest            *lobbyclient.Guest
	progress         lobbyclient.Progress
	awaitingApproval bool
	entered          bool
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
		j.sh.Remove(j)
		j.failed(j.guest.Route, status.Err)
	default:
		j.entered = true
		j.hostKey = nil // the room is a past one now, with the key that it proved
		j.sh.GoBeforeExit(func() {
			if err := <-j.guest.Remembered(); err != nil {
				j.sh.Toast("This room will not be among the past ones: " + err.Error() + ".")
			}
		})
		stay.AsGuest(j.sh, j.guest.Room, j.disconnected)
	}
}

func (j *joining) Close() {
	if !j.entered {
		stay.Leave(j.sh, j.guest.Room)
	}
}

func (j *joining) View() w.Widget {
	cancel := func() { j.sh.Remove(j) }
	button := w.Button{Label: "Cancel", OnPress: cancel}
	page := w.Page{Title: "Joining a room", Subtitle: "By " + j.guest.Route.Via, OnBack: cancel, BackLabel: "Cancel"}
	switch {
	case j.awaitingApproval:
		key := w.Text{Text: j.client.Key().String(), Color: w.Accent, Lines: 1}
		page.Body = w.Empty(w.IconShield, "Waiting for the host to let you in", "The host sees your name, and this key:", w.Column(w.Wide, key, w.Spinner(), w.Center(button)))
	case j.progress.Reply != "":
		check := w.Button{Label: "Check my connection", Icon: w.IconActivity, OnPress: func() { connection.Check(j.sh, j.client) }}
		page.Body = w.Scroll{Child: w.Column(w.Wide,
			w.Text{Text: "One more step: send this reply to the host", Style: w.Strong},
			w.Text{Text: "The host did not answer, as is usual behind a router. Once it pastes your reply into its open room, you are in. Keep this screen open meanwhile.", Color: w.Muted},
			connection.Handout(j.sh, "reply", j.progress.Reply),
			w.Busy(j.progress.Step),
			w.Flow(w.Gap, button, check),
		)}
	default:
		page.Body = w.Empty(w.IconJoin, j.progress.Step, "", w.Column(w.Wide, w.Spinner(), button))
	}
	return page
}
