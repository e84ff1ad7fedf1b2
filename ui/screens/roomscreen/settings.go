package roomscreen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"twoup/emu"
	"twoup/netplay/room"
	"twoup/play"
	"twoup/play/library"
	"twoup/ui/screens/games"
	"twoup/ui/screens/ports"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// settingsPage is the room's settings, which guests can only read.
type settingsPage struct {
	*roomState
	game   *gameChooser
	states *sharedStates
	start  *groupStart
}

// SeatsChoice is the row for a room's number of seats. Without change, it can only be read.
func SeatsChoice(seats, most int, wants emu.Peripherals, change func(seats int)) w.Widget {
	row := w.Choice{Label: "Seats", Detail: "More than two attach the multiplayer adapter", Selected: seats - room.MinSeats}
	if most == room.MinSeats {
		row.Detail = "The multiplayer adapter needs port 2"
	} else if wants&(emu.WantsAdapter|emu.WantsFamicomPads) != 0 {
		row.Detail = "This game is for more than two players"
	}
	for n := room.MinSeats; n <= most; n++ {
		row.Options = append(row.Options, strconv.Itoa(n))
	}
	if change != nil {
		row.OnChange = func(i int) { change(room.MinSeats + i) }
	}
	return row
}

// wants is the peripherals that the room's game can use. Only the host is told.
func (p *settingsPage) wants() emu.Peripherals {
	if p.host == nil {
		return 0
	}
	return p.host.Game.Info.Wants
}

func (p *settingsPage) portRows(free bool) w.Widget {
	system := p.status.Room.Game.System
	var change func(emu.Controllers)
	if free {
		change = func(controllers emu.Controllers) {
			settings := p.status.Room.Settings
			settings.Controllers, settings.Seats = controllers, min(settings.Seats, controllers.MaxPlayers(system))
			p.room.Configure(settings)
		}
	}
	return ports.Rows(system, p.wants(), p.status.Room.Settings.Controllers, change)
}

// setter is a row's way to change the settings, or nil if this player may not.
func (p *settingsPage) setter(allowed bool, change func(settings *room.Settings, value int)) func(int) {
	if !allowed {
		return nil
	}
	return func(value int) {
		settings := p.status.Room.Settings
		change(&settings, value)
		p.room.Configure(settings)
	}
}

// show opens the room's settings, which guests can only read.
func (p *settingsPage) show() {
	p.sh.Dialogs.Show(func(dismiss func()) w.Widget {
		settings, free := p.status.Room.Settings, p.host != nil && !p.playing()
		subtitle := "The host chooses them, for everyone"
		if free {
			subtitle = "They hold for everyone, who must then be ready again"
		} else if p.host != nil {
			subtitle = "During a match, only the delay and the one pad can change"
		}
		more := w.Glyph{Icon: w.IconRight}
		music := w.Toggle{Label: "MSU-1 music", Detail: "Without it, the game plays its own", On: !settings.WithoutOptionalMedia}
		if free {
			music.OnChange = p.game.useMusic
		}
		rows := w.Column(w.Tight,
			p.delayChoice(), p.onePadToggle(),
			w.Choice{
				Label: "Mode", Detail: "Rollback guesses late input; lockstep waits for it", Options: []string{room.Rollback: "Rollback", room.Lockstep: "Lockstep"},
				Selected: int(settings.Mode), OnChange: p.setter(free, func(to *room.Settings, i int) { to.Mode = room.Mode(i) }),
			},
			SeatsChoice(settings.Seats, settings.Controllers.MaxPlayers(p.status.Room.Game.System), p.wants(), p.setter(free, func(to *room.Settings, seats int) { to.Seats = seats })),
			p.portRows(free),
			p.regionChoice(free),
			p.overclockToggle(free),
			w.If(p.status.Room.Game.OptionalMedia() != "", music),
			w.Item{Title: "Cheats", Detail: cmp.Or(settings.Cheats, "None"), Wrap: true, Trailing: w.If(free, more), OnPress: p.askCheats},
			w.Item{Title: "View", Detail: p.describeView(), Trailing: more, OnPress: p.picture.Show},
			w.If(!p.playing(), w.Item{Title: "The match starts from", Detail: p.describeStart(), Trailing: more, OnPress: p.offerStart}),
		)
		return w.Page{Title: "Room settings", Subtitle: subtitle, OnBack: dismiss, Body: w.Scroll{Child: rows}}
	})
}

func (p *settingsPage) onePadToggle() w.Widget {
	settings := p.status.Room.Settings
	row := w.Toggle{Label: "Everyone on one pad", Detail: "All press the first pad, those who watch too", On: settings.OnePad}
	if p.host != nil {
		row.OnChange = func(on bool) {
			settings.OnePad = on
			p.room.Configure(settings)
		}
	}
	return row
}

func (p *settingsPage) delayChoice() w.Widget {
	game := p.status.Room.Game
	row := w.Choice{
		Label: "Input delay", Detail: "Suggested now: " + game.DescribeDelay(p.status.SuggestedDelay),
		Options: []string{"Auto"}, Selected: int(p.status.Room.Settings.Delay - room.AutoDelay),
		OnChange: p.setter(p.host != nil, func(to *room.Settings, i int) { to.Delay = room.AutoDelay + room.Delay(i) }),
	}
	for frames := range int(room.MaxDelay) + 1 {
		row.Options = append(row.Options, game.DescribeDelay(frames))
	}
	return row
}

func (p *settingsPage) regionChoice(free bool) w.Widget {
	game := p.status.Room.Game
	regions, names := []emu.Region{emu.NTSC, emu.PAL}, []string{"NTSC", "PAL"}
	if game.System == emu.NES {
		regions, names = append(regions, emu.Dendy), append(names, "Dendy")
	}
	row := w.Choice{Label: "Region", Options: names, Selected: slices.Index(regions, game.Machine.Region)}
	if free {
		row.OnChange = func(i int) {
			entry := library.EntryOf(p.host.Game)
			entry.Options.Region = regions[i]
			games.Load(p.sh, entry, func(regional *play.Game) {
				p.host.Game = regional
				p.room.UseGame(regional)
			})
		}
	}
	return row
}

func (p *settingsPage) overclockToggle(free bool) w.Widget {
	settings := p.status.Room.Settings
	row := w.Toggle{Label: "Overclock", Detail: "Removes slowdown, for everyone", On: settings.Overclock}
	if free {
		row.OnChange = func(on bool) {
			settings.Overclock = on
			p.room.Configure(settings)
		}
	}
	return row
}

func (p *settingsPage) describeView() string {
	if r := &p.status.Room; r.Game.System == emu.SNES {
		return "The viewport is " + r.Settings.Viewport.String() + " for everyone. The rest is your own choice"
	}
	return "Your own part of a split screen"
}

func (p *settingsPage) askCheats() {
	if p.host == nil || p.playing() {
		p.sh.Toasts.Feedback("Your own cheats are off in a match. The host sets them for everyone, before it starts")
		return
	}
	codes := cmp.Or(p.status.Room.Settings.Cheats, p.ownCheats())
	p.sh.Dialogs.Ask(shell.Question{
		Title: "Cheats for everyone", Icon: w.IconWand, Verb: "Keep", Text: "Game Genie or Pro Action Replay codes, with spaces between them. Leave it empty for none.",
		Field: w.Field{Label: "Codes", Value: &codes, Limit: room.MaxCheats},
		Take: func(text string) error {
			settings := p.status.Room.Settings
			settings.Cheats = strings.ToUpper(strings.Join(strings.Fields(text), " "))
			_, err := settings.Config(p.status.Room.Game)
			if err == nil {
				p.room.Configure(settings)
			}
			return err
		},
	})
}

// ownCheats are the codes that the host has switched on for playing alone.
func (p *settingsPage) ownCheats() string {
	list, _ := p.host.Game.Cheats(p.sh.Store).Load() // they are only a suggestion
	var codes []string
	for _, entry := range list.Entries {
		if entry.Enabled {
			codes = append(codes, entry.Codes)
		}
	}
	return strings.Join(codes, " ")
}

func (p *settingsPage) describeStart() string {
	if p.status.GroupStart != nil {
		name, _ := p.start.describe()
		return strings.ToUpper(name[:1]) + name[1:]
	}
	if p.status.Room.Continues {
		return "A state of the host's"
	}
	return "Power-on, with the host's battery save"
}

func (p *settingsPage) offerStart() {
	if p.host == nil {
		p.states.show()
		return
	}
	if p.status.GroupStart != nil {
		p.start.show()
		return
	}
	p.offer(func() (title, text string, choices []choice) {
		choices = []choice{{w.IconPower, "Power-on", func() { p.room.UseGame(p.host.Game) }}, {w.IconSave, "A shared state", p.states.show}}
		if p.canContinueLast() {
			choices = append(choices, choice{w.IconRefresh, "Where the last match ended", p.room.ContinueLastMatch})
		}
		return "Start from", "", choices
	})
}
