package stay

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

// delay is the input delay of the running match, or the one that the next would have.
func (s *screen) delay() int {
	switch chosen := s.status.Room.Settings.Delay; {
	case s.playing():
		return s.status.Match.Delay
	case chosen == room.AutoDelay:
		return s.status.SuggestedDelay
	default:
		return int(chosen)
	}
}

// terms sums up what the players agree to by being ready.
func (s *screen) terms() string {
	r := &s.status.Room
	parts := []string{"Delay " + r.Game.DescribeDelay(s.delay()), r.Settings.Mode.String(), games.Console(r.Game.System, r.Game.Machine.Region)}
	if r.Settings.Viewport != emu.Standard {
		parts = append(parts, r.Settings.Viewport.String())
	}
	parts = append(parts, ports.Describe(r.Settings.Controllers)...)
	if r.Settings.Cheats != "" {
		parts = append(parts, "cheats")
	}
	if r.Settings.WithoutOptionalMedia && r.Game.OptionalMedia() != "" {
		parts = append(parts, "no "+r.Game.OptionalMedia())
	}
	if r.Continues {
		parts = append(parts, "continues a game")
	}
	return strings.Join(parts, " · ")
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
func (s *screen) wants() emu.Peripherals {
	if s.host == nil {
		return 0
	}
	return s.host.Game.Info.Wants
}

func (s *screen) portRows(free bool) w.Widget {
	system := s.status.Room.Game.System
	var change func(emu.Controllers)
	if free {
		change = func(controllers emu.Controllers) {
			settings := s.status.Room.Settings
			settings.Controllers, settings.Seats = controllers, min(settings.Seats, controllers.MaxPlayers(system))
			s.room.Configure(settings)
		}
	}
	return ports.Rows(system, s.wants(), s.status.Room.Settings.Controllers, change)
}

// setter is a row's way to change the settings, or nil if this player may not.
func (s *screen) setter(allowed bool, change func(settings *room.Settings, value int)) func(int) {
	if !allowed {
		return nil
	}
	return func(value int) {
		settings := s.status.Room.Settings
		change(&settings, value)
		s.room.Configure(settings)
	}
}

// showSettings opens the room's settings, which guests can only read.
func (s *screen) showSettings() {
	s.sh.Show(func(dismiss func()) w.Widget {
		settings, free := s.status.Room.Settings, s.host != nil && !s.playing()
		subtitle := "The host chooses them, for everyone"
		if free {
			subtitle = "They hold for everyone, who must then be ready again"
		} else if s.host != nil {
			subtitle = "During a match, only the delay can change"
		}
		more := w.Glyph{Icon: w.IconRight}
		music := w.Toggle{Label: "MSU-1 music", Detail: "Without it, the game plays its own", On: !settings.WithoutOptionalMedia}
		if free {
			music.OnChange = s.useMusic
		}
		rows := w.Column(w.Tight,
			s.delayChoice(),
			w.Choice{
				Label: "Mode", Detail: "Rollback guesses late input; lockstep waits for it", Options: []string{room.Rollback: "Rollback", room.Lockstep: "Lockstep"},
				Selected: int(settings.Mode), OnChange: s.setter(free, func(to *room.Settings, i int) { to.Mode = room.Mode(i) }),
			},
			SeatsChoice(settings.Seats, settings.Controllers.MaxPlayers(s.status.Room.Game.System), s.wants(), s.setter(free, func(to *room.Settings, seats int) { to.Seats = seats })),
			s.portRows(free),
			s.regionChoice(free),
			w.If(s.status.Room.Game.OptionalMedia() != "", music),
			w.Item{Title: "Cheats", Detail: cmp.Or(settings.Cheats, "None"), Wrap: true, Trailing: w.If(free, more), OnPress: s.askCheats},
			w.Item{Title: "View", Detail: s.describeView(), Trailing: more, OnPress: s.view.Show},
			w.If(!s.playing(), w.Item{Title: "The match starts from", Detail: s.describeStart(), Trailing: more, OnPress: s.offerStart}),
		)
		return w.Page{Title: "Room settings", Subtitle: subtitle, OnBack: dismiss, Body: w.Scroll{Child: rows}}
	})
}

func (s *screen) delayChoice() w.Widget {
	game := s.status.Room.Game
	row := w.Choice{
		Label: "Input delay", Detail: "Suggested now: " + game.DescribeDelay(s.status.SuggestedDelay),
		Options: []string{"Auto"}, Selected: int(s.status.Room.Settings.Delay - room.AutoDelay),
		OnChange: s.setter(s.host != nil, func(to *room.Settings, i int) { to.Delay = room.AutoDelay + room.Delay(i) }),
	}
	for frames := range int(room.MaxDelay) + 1 {
		row.Options = append(row.Options, game.DescribeDelay(frames))
	}
	return row
}

func (s *screen) regionChoice(free bool) w.Widget {
	game := s.status.Room.Game
	regions, names := []emu.Region{emu.NTSC, emu.PAL}, []string{"NTSC", "PAL"}
	if game.System == emu.NES {
		regions, names = append(regions, emu.Dendy), append(names, "Dendy")
	}
	row := w.Choice{Label: "Region", Options: names, Selected: slices.Index(regions, game.Machine.Region)}
	if free {
		row.OnChange = func(i int) {
			entry := library.EntryOf(s.host.Game)
			entry.Options.Region = regions[i]
			games.Load(s.sh, entry, func(regional *play.Game) {
				s.host.Game = regional
				s.room.UseGame(regional)
			})
		}
	}
	return row
}

func (s *screen) describeView() string {
	if r := &s.status.Room; r.Game.System == emu.SNES {
		return "The viewport is " + r.Settings.Viewport.String() + " for everyone. The rest is your own choice"
	}
	return "Your own part of a split screen"
}

func (s *screen) askCheats() {
	if s.host == nil || s.playing() {
		s.sh.Feedback("Your own cheats are off in a match. The host sets them for everyone, before it starts")
		return
	}
	codes := cmp.Or(s.status.Room.Settings.Cheats, s.ownCheats())
	s.sh.Ask(shell.Question{
		Title: "Cheats for everyone", Icon: w.IconWand, Verb: "Keep", Text: "Game Genie or Pro Action Replay codes, with spaces between them. Leave it empty for none.",
		Field: w.Field{Label: "Codes", Value: &codes, Limit: room.MaxCheats},
		Take: func(text string) error {
			settings := s.status.Room.Settings
			settings.Cheats = strings.ToUpper(strings.Join(strings.Fields(text), " "))
			_, err := settings.Config(s.status.Room.Game)
			if err == nil {
				s.room.Configure(settings)
			}
			return err
		},
	})
}

// ownCheats are the codes that the host has switched on for playing alone.
func (s *screen) ownCheats() string {
	list, _ := s.host.Game.Cheats(s.sh.Store).Load() // they are only a suggestion
	var codes []string
	for _, entry := range list.Entries {
		if entry.Enabled {
			codes = append(codes, entry.Codes)
		}
	}
	return strings.Join(codes, " ")
}

func (s *screen) describeStart() string {
	if s.status.Room.Continues {
		return "A state of the host's"
	}
	return "Power-on, with the host's battery save"
}

func (s *screen) offerStart() {
	if s.host == nil {
		s.showStates()
		return
	}
	s.offer(func() (title, text string, choices []choice) {
		choices = []choice{{w.IconPower, "Power-on", func() { s.room.UseGame(s.host.Game) }}, {w.IconSave, "A shared state", s.showStates}}
		if s.canResync() {
			choices = append(choices, choice{w.IconRefresh, "Where the last match ended", s.room.ContinueLastMatch})
		}
		return "Start from", "", choices
	})
}
