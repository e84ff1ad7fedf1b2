// Package lobby is the screens on which players find each other: opening a room,
// looking for one, and getting in. Package stay takes over from there.
package lobby

import (
	"slices"
	"strconv"
	"strings"

	"twoup/emu"
	"twoup/lobbyclient"
	"twoup/lobbyclient/listing"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/play"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/games"
	"twoup/ui/screens/savedata"
	"twoup/ui/screens/stay"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// Host opens a room for a game. flags override the player's preferences.
func Host(sh *shell.Shell, game *play.Game, options play.HostOptions, listen lobbyclient.ListenOptions, flags lobbyclient.Preferences) {
	client := connection.NewClient(sh)
	client.Override(flags)
	host(sh, client, game, options, listen)
}

func host(sh *shell.Shell, client *lobbyclient.Client, game *play.Game, options play.HostOptions, listen lobbyclient.ListenOptions) {
	if options.From != nil {
		openRoom(sh, client, game, options, listen)
	} else {
		savedata.BeforePlaying(sh, game, func() { openRoom(sh, client, game, options, listen) })
	}
}

func openRoom(sh *shell.Shell, client *lobbyclient.Client, game *play.Game, options play.HostOptions, listen lobbyclient.ListenOptions) {
	client.Name = sh.PlayerName()
	opened, listener, err := client.Host(game, options, listen, sh.Frontend)
	if err != nil {
		sh.Alert("The room cannot be opened", err)
		return
	}
	stay.AsHost(sh, opened, stay.Hosting{Client: client, Listener: listener, Game: game})
}

// visibility is how a room shows on the online service.
type visibility int

const (
	offline visibility = iota
	unlisted
	listed
)

// hostForm asks what to host, and how. Its defaults suit two friends.
type hostForm struct {
	sh     *shell.Shell
	client *lobbyclient.Client

	game *play.Game
	// run is a game in progress that the room could take up, and resumes says that it will.
	run     *play.Continuation
	resumes bool

	seats          int
	shared         bool
	access         listing.Access
	visibility     visibility
	password, port string
}

// AskHost asks what to host, and how. The first match continues from, unless that is nil.
func AskHost(sh *shell.Shell, from *play.Continuation) {
	f := &hostForm{sh: sh, client: connection.NewClient(sh), seats: room.MinSeats, access: listing.Approval}
	if f.client.Server != "" {
		f.visibility = unlisted
	}
	if from != nil {
		f.game, f.run, f.resumes = from.Game, from, true
		sh.Push(f)
		return
	}
	waiting := sh.ShowProgress("Opening the game")
	sh.Go(waiting, func() func() {
		game := latestGame(sh)
		return func() {
			sh.Remove(waiting)
			sh.Push(f)
			f.use(game)
		}
	})
}

// latestGame is the one played last that still opens. The built-in ones always do.
func latestGame(sh *shell.Shell) (game *play.Game) {
	atHand, _ := games.AtHand(sh.Store) // the home screen reports a damaged list
	for _, played := range atHand {
		if game, _ = played.Load(); game != nil {
			break
		}
	}
	return game
}

func (f *hostForm) use(game *play.Game) {
	game, err := game.AsChosen(f.sh.Store)
	f.sh.Warn(err)
	f.game, f.run, f.resumes = game, nil, false
	f.sh.Focus(f, "")
	f.sh.Go(f, func() func() {
		run, _ := play.LastMatch(f.sh.Store, game) // most games have none
		return func() {
			if f.game == game {
				f.run = run
			}
		}
	})
}

func (f *hostForm) open() {
	options := play.HostOptions{Settings: room.DefaultSettings(), Shared: f.shared, Open: f.access == listing.Open}
	options.Settings.Seats = f.seats
	if f.access == listing.Password {
		if options.Password = f.password; f.password == "" {
			f.sh.Focus(f, "Password")
			f.sh.Feedback("Choose a password first")
			return
		}
	}
	game := f.game
	if f.resumes {
		game, options.From = f.run.Game, f.run
	}
	online := f.visibility != offline && f.client.Server != ""
	host(f.sh, f.client, game, options, lobbyclient.ListenOptions{
		Listen: strings.TrimSpace(f.port), AnyPort: true, Online: online, Listed: f.visibility == listed,
	})
}

func (f *hostForm) Drop(path string) bool {
	games.Open(f.sh, path, f.use)
	return true
}

func (f *hostForm) View() w.Widget {
	info := f.game.Info
	game := w.Item{
		ID: "Game", Title: info.Title, Detail: games.Console(info.System, info.Region), Icon: w.IconGamepad,
		Trailing: w.Row(w.Tight, w.Text{Text: "Change", Color: w.Muted, Lines: 1}, w.Glyph{Icon: w.IconRight}),
		OnPress:  func() { games.Pick(f.sh, "Choose a game", f.use) },
	}
	rows := w.Column(w.Tight,
		game,
		savedata.ContinueToggle(f.run, f.resumes, func(on bool) { f.resumes = on }),
		stay.SeatsChoice(f.seats, func(seats int) { f.seats = seats }),
		f.accessRows(),
		f.visibilityRow(),
		w.Toggle{Label: "Two players at this computer", On: f.shared, OnChange: f.share},
		w.Item{Title: "UDP port", Trailing: w.Sized(220, 30, w.Field{Label: "UDP port", Placeholder: strconv.Itoa(link.DefaultPort), Value: &f.port, Limit: 64})},
	)
	open := w.Button{Label: "Open the room", Icon: w.IconUsers, Kind: w.Primary, Default: true, OnPress: f.open}
	return w.Page{
		Title: "Host a game", OnBack: func() { f.sh.Remove(f) }, Trailing: networkButton(f.sh, f.client),
		Body: w.Column(12, w.Grow(w.Scroll{Child: rows}), w.Row(12, w.Grow(nameField(f.sh)), open)),
	}
}

// share leaves a seat for a friend.
func (f *hostForm) share(on bool) {
	if f.shared = on; on {
		f.seats = min(max(f.seats, room.MaxSharing+1), emu.MaxSeats)
	}
}

func (f *hostForm) accessRows() w.Widget {
	kinds := []listing.Access{listing.Approval, listing.Password, listing.Open}
	password := w.Field{Label: "Password", Placeholder: "Tell it to your friends", Value: &f.password, Secret: true}
	return w.Column(w.Tight,
		w.Choice{
			Label: "Who gets in", Detail: "An invite always does", Options: []string{"Those you approve", "By password", "Anybody"},
			Selected: slices.Index(kinds, f.access), OnChange: func(i int) { f.access = kinds[i] },
		},
		w.If(f.access == listing.Password, w.Item{Title: "Password", Trailing: w.Sized(220, 30, password)}),
	)
}

func (f *hostForm) visibilityRow() w.Widget {
	if f.client.Server == "" {
		return w.Item{
			Title: "Online", Detail: "Room codes need a service. Invites and the LAN do not", Trailing: w.Glyph{Icon: w.IconRight},
			OnPress: func() {
				f.visibility = unlisted
				connection.AskService(f.sh, f.client)
			},
		}
	}
	return w.Choice{
		Label: "Online", Detail: "On " + f.client.Server.Name(), Options: []string{offline: "Off", unlisted: "By its code", listed: "Listed publicly"},
		Selected: int(f.visibility), OnChange: func(i int) { f.visibility = visibility(i) },
	}
}

func nameField(sh *shell.Shell) w.Widget {
	return w.Field{Label: "Your name", Placeholder: "Your name: " + sh.PlayerName(), Icon: w.IconUser, Value: &sh.Settings.Name, Limit: room.MaxName}
}

func networkButton(sh *shell.Shell, client *lobbyclient.Client) w.Widget {
	return w.Button{Label: "Network", Icon: w.IconSettings, OnPress: func() { connection.ShowSettings(sh, client) }}
}
