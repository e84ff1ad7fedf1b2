package lobby

import (
	"errors"

	"twoup/lobbyclient"
	"twoup/lobbyclient/invite"
	"twoup/netplay/auth"
	"twoup/play"
	"twoup/ui/screens/connection"
	"twoup/ui/shell"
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
	// interrupted is nil unless the player has just lost the group's room.
	interrupted *interruption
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
			sh.Screens.ReturnHome() // a match needs the picture and sound that a running game has
		}
		attempt{sh: sh, client: connection.NewClient(sh), target: text}.start()
	})
}

func (a attempt) start() {
	a.client.Name = a.sh.PlayerName()
	route, err := a.client.Route(a.target)
	switch {
	case err != nil:
		a.sh.Dialogs.Alert("That leads to no room", err)
	case route.Group() != nil && a.client.NeedsDHTConsent():
		connection.AskDHTConsent(a.sh, a.client, a.start) // a route keeps the preferences that it was made with
	default:
		a.join(route)
	}
}

func (a attempt) join(route *lobbyclient.Route) {
	if route.Wait = true; a.hostKey != nil {
		route.HostKey = *a.hostKey
	}
	a.options.Find, a.options.Has = a.sh.Library.Find, a.sh.Library.Has
	screen := &joining{attempt: a, progress: route.Progress()}
	if g := route.Group(); g != nil {
		screen.groupName = g.Name
	}
	screen.guest = route.Join(a.game, a.options, a.sh.Frontend)
	a.sh.Screens.Push(screen)
}
