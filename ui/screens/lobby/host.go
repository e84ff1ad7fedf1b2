// Package lobby is the screens on which players find each other: opening a room,
// looking for one, and getting in. The room's own screens take over from there.
package lobby

import (
	"twoup/lobbyclient"
	"twoup/netplay/room"
	"twoup/play"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/roomscreen"
	"twoup/ui/screens/savedata"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// Host opens a room. flags override the player's preferences.
func Host(sh *shell.Shell, options lobbyclient.HostOptions, flags lobbyclient.Preferences) {
	client := connection.NewClient(sh)
	client.Override(flags)
	host(sh, client, options)
}

func host(sh *shell.Shell, client *lobbyclient.Client, options lobbyclient.HostOptions) {
	client.Name = sh.PlayerName()
	open := func() {
		if options.Listen.Group == nil {
			openRoom(sh, client, options)
		} else {
			connection.AskDHTConsent(sh, client, func() { openRoom(sh, client, options) })
		}
	}
	if options.Room.From == nil {
		savedata.BeforePlaying(sh, options.Game, open)
	} else {
		open()
	}
}

// openRoom works in the background, since opening stretches the password and reads the game's files.
func openRoom(sh *shell.Shell, client *lobbyclient.Client, options lobbyclient.HostOptions) {
	waiting, hosting := sh.Dialogs.ShowProgress("Opening the room"), *client
	sh.Tasks.GoBeforeExit(func() {
		opened, listener, err := hosting.Host(options, sh.Frontend)
		sh.Tasks.Post(func() {
			cancelled := !sh.Screens.Has(waiting)
			switch sh.Screens.Remove(waiting); {
			case err != nil:
				sh.Dialogs.Alert("The room cannot be opened", err)
			case cancelled:
				roomscreen.Leave(sh, opened)
			default:
				ways := connection.NewHost(sh, client, listener, func() { joinRival(sh, client, options) })
				roomscreen.AsHost(sh, opened, roomscreen.Hosting{Connection: ways, Game: options.Game})
			}
		})
	})
}

// joinRival closes the player's room, and joins the one that another member opened first.
func joinRival(sh *shell.Shell, client *lobbyclient.Client, own lobbyclient.HostOptions) {
	sh.Screens.ReturnHome()
	sh.Toasts.Show("A friend has the group's room open already, so you are joining that one.")
	options := play.JoinOptions{Name: own.Room.Name, Seats: room.SeatRequest{Shared: own.Room.Shared}}
	attempt{sh: sh, client: client, target: own.Listen.Group.Code.String(), options: options}.start()
}

func nameField(sh *shell.Shell) w.Widget {
	return w.Field{Label: "Your name", Placeholder: "Your name: " + sh.PlayerName(), Icon: w.IconUser, Value: &sh.Settings.Name, Limit: room.MaxName}
}

func networkButton(sh *shell.Shell, client *lobbyclient.Client) w.Widget {
	return w.Button{Label: "Network", Icon: w.IconSettings, OnPress: func() { connection.ShowSettings(sh, client) }}
}
