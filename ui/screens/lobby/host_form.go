package lobby

import (
	"slices"
	"strconv"
	"strings"

	"twoup/emu"
	"twoup/lobbyclient"
	"twoup/lobbyclient/group"
	"twoup/lobbyclient/listing"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/connection"
	"twoup/ui/screens/games"
	"twoup/ui/screens/roomscreen"
	"twoup/ui/screens/savedata"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// visibility is how a room shows on the online service, apart from its group's code.
type visibility int

const (
	offService visibility = iota
	unlisted
	listed
)

// hostForm asks what to host, and for whom. Its defaults suit two friends, and the
// group that the player was last with.
type hostForm struct {
	sh     *shell.Shell
	client *lobbyclient.Client

	game *play.Game
	// run is a game in progress that the room could take up, and resumes says that it will.
	run     *play.Continuation
	resumes bool
	// chosenSeats is zero until the player has chosen.
	chosenSeats int
	// groups are the player's, and then a new one. chosen is past their end for no group.
	groups []group.Group
	chosen int

	showsMore      bool
	shared         bool
	access         listing.Access
	visibility     visibility
	password, port string
}

// AskHost asks what to host, and how. The first match continues from, unless that is nil.
func AskHost(sh *shell.Shell, from *play.Continuation) {
	askHost(sh, connection.NewClient(sh), from, nil)
}

// askHost is AskHost with a group already chosen, unless that is nil.
func askHost(sh *shell.Shell, client *lobbyclient.Client, from *play.Continuation, chosen *group.Group) {
	f := &hostForm{sh: sh, client: client, access: listing.Approval}
	f.groups, _ = client.Groups().All() // connection.NewClient has reported what is wrong with the file
	f.groups = append(f.groups, group.Group{Code: group.NewCode()})
	if chosen != nil {
		f.chosen = max(slices.IndexFunc(f.groups, func(g group.Group) bool { return g.HasCode(chosen.Code) }), 0)
	}
	if from != nil {
		f.game, f.run, f.resumes = from.Game, from, true
		sh.Screens.Push(f)
		return
	}
	waiting := sh.Dialogs.ShowProgress("Opening the game")
	sh.Tasks.Go(waiting, func() func() {
		game := latestGame(sh)
		return func() {
			sh.Screens.Remove(waiting)
			sh.Screens.Push(f)
			f.use(game)
		}
	})
}

// latestGame is the one played last that still opens. The built-in ones always do.
func latestGame(sh *shell.Shell) (game *play.Game) {
	history, _ := library.ReadHistory(sh.Store) // the home screen reports a damaged list
	for _, played := range history.RecentAndBuiltin {
		if game, _ = played.Load(); game != nil {
			game = game.WithBIOS(sh.Store)
			break
		}
	}
	return game
}

func (f *hostForm) use(game *play.Game) {
	game, err := game.AsChosen(f.sh.Store)
	f.sh.Toasts.Warn(err)
	f.game, f.run, f.resumes = game, nil, false
	f.sh.Screens.Focus(f, "")
	f.sh.Tasks.Go(f, func() func() {
		run, _ := play.LastMatch(f.sh.Store, game) // most games have none
		return func() {
			if f.game == game {
				f.run = run
			}
		}
	})
}

func (f *hostForm) hasGroup() bool { return f.chosen < len(f.groups) }

// isGroupsRun reports whether run is this computer's copy of the chosen group's save.
func (f *hostForm) isGroupsRun() bool {
	return f.run != nil && f.hasGroup() && f.run.Owner() == lobbyclient.SavesOf(f.groups[f.chosen])
}

// offeredRun leaves out the chosen group's own save, since its room starts from the
// newest copy that any member brings.
func (f *hostForm) offeredRun() *play.Continuation {
	if f.run == nil || !f.hasGroup() {
		return f.run
	}
	if !f.resumes && f.isGroupsRun() {
		return nil
	}
	run := *f.run
	run.Outdated = false // a group's room writes only the group's save
	return &run
}

func (f *hostForm) open() {
	options := lobbyclient.HostOptions{
		Game: f.game,
		Room: play.HostOptions{Settings: room.DefaultSettings(), Shared: f.shared, Access: session.Access{Open: f.access == listing.Open}},
		Listen: lobbyclient.ListenOptions{
			Address: strings.TrimSpace(f.port), AnyPort: true,
			Online: f.visibility != offService && f.client.Server != "", Listed: f.visibility == listed,
		},
	}
	options.Room.Settings.Seats = f.seats()
	if f.access == listing.Password {
		if options.Room.Password = f.password; f.password == "" {
			f.sh.Screens.Focus(f, "Password")
			f.sh.Toasts.Feedback("Choose a password first")
			return
		}
	}
	if f.resumes {
		options.Game, options.Room.From = f.run.Game, f.run
	}
	if f.hasGroup() {
		options.Listen.Group = &f.groups[f.chosen]
	}
	host(f.sh, f.client, options)
}

func (f *hostForm) Drop(path string) bool {
	games.Open(f.sh, path, f.use)
	return true
}

func (f *hostForm) View() w.Widget {
	info := f.game.Info
	game := w.Item{
		ID: "Game", Title: games.Title(info.Title), Detail: games.Console(info.System, info.Region), Icon: w.IconGamepad,
		Trailing: w.Row(w.Tight, w.Text{Text: "Change", Color: w.Muted, Lines: 1}, w.Glyph{Icon: w.IconRight}),
		OnPress:  func() { games.Pick(f.sh, "Choose a game", f.use) },
	}
	rows := w.Column(w.Tight,
		game,
		savedata.ContinueToggle(f.offeredRun(), f.resumes, func(on bool) { f.resumes = on }),
		roomscreen.SeatsChoice(f.seats(), f.mostSeats(), f.game.Info.Wants, func(seats int) { f.chosenSeats = seats }),
		f.groupRow(),
		f.moreRows(),
	)
	open := w.Button{Label: "Open the room", Icon: w.IconUsers, Kind: w.Primary, Default: true, OnPress: f.open}
	return w.Page{
		Title: "Host a game", OnBack: func() { f.sh.Screens.Remove(f) }, Trailing: networkButton(f.sh, f.client),
		Body: w.Column(12, w.Grow(w.Scroll{Child: rows}), w.Row(12, w.Grow(nameField(f.sh)), open)),
	}
}

func (f *hostForm) groupRow() w.Widget {
	var names []string
	for _, g := range f.groups[:len(f.groups)-1] {
		names = append(names, g.Name)
	}
	detail := "No code: by LAN, address or invite"
	if f.chosen < len(names) {
		detail = "Its members need no message"
	} else if f.hasGroup() {
		detail = "You get a code to tell your friends"
	}
	return w.Choice{
		Label: "Group", Detail: detail, Options: append(names, "A new group", "None"), Selected: f.chosen,
		OnChange: func(i int) {
			if f.chosen = i; !f.hasGroup() && !f.showsMore {
				f.showsMore, f.visibility = true, unlisted // without a group, these are the ways in
			}
		},
	}
}

func (f *hostForm) moreRows() w.Widget {
	if !f.showsMore {
		return w.Item{Title: "More options", Icon: w.IconSliders, Quiet: true, OnPress: func() {
			f.showsMore = true
			f.sh.Screens.Focus(f, accessLabel)
		}}
	}
	return w.Column(w.Tight,
		f.accessRows(),
		f.serviceRow(),
		w.Toggle{Label: "Two players at this computer", On: f.shared, OnChange: f.share},
		w.Item{Title: "UDP port", Trailing: w.Sized(220, 30, w.Field{Label: "UDP port", Placeholder: strconv.Itoa(link.DefaultPort), Value: &f.port, Limit: 64})},
	)
}

// seats is the player's choice, or else as many as the game that the room will take up was played with.
func (f *hostForm) seats() int {
	seats := f.chosenSeats
	if seats == 0 && (f.resumes || f.isGroupsRun()) {
		seats = f.run.Seats()
	}
	return min(max(seats, room.MinSeats), f.mostSeats())
}

func (f *hostForm) mostSeats() int { return emu.Controllers{}.MaxPlayers(f.game.Info.System) }

// share leaves a seat for a friend.
func (f *hostForm) share(on bool) {
	if f.shared = on; on {
		f.chosenSeats = max(f.seats(), room.MaxSharing+1)
	}
}

const accessLabel = "Who gets in"

func (f *hostForm) accessRows() w.Widget {
	kinds := []listing.Access{listing.Approval, listing.Password, listing.Open}
	password := w.Field{Label: "Password", Placeholder: "Tell it to your friends", Value: &f.password, Secret: true}
	choice := w.Choice{
		Label: accessLabel, Options: []string{"Those you approve", "By password", "Anybody"},
		Selected: slices.Index(kinds, f.access), OnChange: func(i int) { f.access = kinds[i] },
	}
	if f.hasGroup() {
		choice.Detail = "Besides whoever has the code"
	}
	return w.Column(w.Tight, choice, w.If(f.access == listing.Password, w.Item{Title: "Password", Trailing: w.Sized(220, 30, password)}))
}

func (f *hostForm) serviceRow() w.Widget {
	return w.If(f.client.Server != "", w.Choice{
		Label: "On the service", Detail: f.client.Server.Short(), Options: []string{offService: "No", unlisted: "By its own code", listed: "Listed publicly"},
		Selected: int(f.visibility), OnChange: func(i int) { f.visibility = visibility(i) },
	})
}
