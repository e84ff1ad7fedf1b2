package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/plaintext"
	"twoup/lobbyclient"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/netplay/wire"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/window"
)

type hostCommand struct {
	ROM string `arg:"" help:"The ROM."`
	roomFlags
	viewportFlags
	controllerFlags
	lobbyFlags
	Listen     string      `placeholder:"ADDR" help:"Where to listen (default: UDP port 7427 on all interfaces)."`
	Code       bool        `help:"Open the room under your group's code, which friends join by from anywhere: that of the group last hosted or joined, or a new one."`
	Group      string      `placeholder:"NAME" help:"As --code, for the group of this name, which is made if there is none."`
	Listed     bool        `xor:"listing" help:"With --server, put the room in the public list. Only an --open room is there without this."`
	Unlisted   bool        `xor:"listing" help:"With --server, keep an --open room out of the public list."`
	UPnP       bool        `name:"upnp" help:"Ask the router to forward the port."`
	Invite     bool        `help:"Open the room to invites, and make one. With --headless, print it, and read friends' replies from standard input."`
	Open       bool        `help:"Let anybody in. With neither this nor --password, you approve each guest."`
	Players    playerCount `default:"2" placeholder:"N" help:"Seats, 2 to 4, or 5 on the SNES; 3 or more attaches the Four Score or multitap (default ${default})."`
	Delay      room.Delay  `default:"auto" placeholder:"auto|N" help:"Input delay, 0 to 15 frames (default ${default}: 2 unless more is needed)."`
	Mode       room.Mode   `default:"rollback" placeholder:"rollback|lockstep" help:"Guess late input, or wait for it (default ${default})."`
	Cheat      []string    `placeholder:"CODE" help:"Apply a Game Genie or Pro Action Replay code for everyone."`
	Overclock  bool        `help:"Give the CPU about twice the time in each frame, for everyone."`
	NoMSUMusic bool        `name:"no-msu-music" help:"Hide the MSU-1 tracks from the game, so that it plays its own music to everyone."`
	Continue   bool        `xor:"origin" help:"Continue from where the last match of this game stopped."`
	LoadState  string      `xor:"origin" placeholder:"FILE" help:"Continue from this state."`
	Frames     *frameCount `placeholder:"N" help:"With --headless, end each match after exactly N frames."`
	Rounds     *int        `placeholder:"N" help:"With --headless, play N matches (default 1)."`
	SRAM       string      `name:"sram" placeholder:"FILE" help:"With --headless, start each match with this cartridge RAM."`
}

type listeningResult struct {
	Listening string `json:"listening"`
}

// Validate is called by the parser, which makes its error one of usage.
func (c *hostCommand) Validate() error {
	switch {
	case c.Open && c.Password != "":
		return errors.New("a room has a password (--password or TWOUP_PASSWORD) or is --open, not both")
	case (c.Listed || c.Unlisted) && c.Server == "":
		return errors.New("--listed and --unlisted need --server")
	case c.Headless && !c.Open && !c.Invite && !c.hasCode() && c.Password == "":
		return errors.New("a headless host cannot approve guests, so it needs --code, --password, --invite or --open")
	case !c.Headless && (c.Frames != nil || c.Rounds != nil || c.SRAM != ""):
		return errors.New("--frames, --rounds and --sram need --headless")
	case c.Frames != nil && (*c.Frames < 1 || *c.Frames > wire.MaxFrame/2):
		return fmt.Errorf("--frames must be from 1 to %d", wire.MaxFrame/2)
	case c.Rounds != nil && *c.Rounds < 1:
		return errors.New("--rounds must be at least 1")
	}
	return c.settings().Check()
}

func (c *hostCommand) hasCode() bool { return c.Code || c.Group != "" }

func (c *hostCommand) settings() room.Settings {
	return room.Settings{
		Seats: int(c.Players), Mode: c.Mode, Delay: c.Delay, Viewport: c.Viewport, Confined: c.Confine, WithoutOptionalMedia: c.NoMSUMusic,
		Controllers: emu.Controllers(c.controllerFlags), Overclock: c.Overclock,
		Cheats: strings.Join(strings.Fields(strings.Join(c.Cheat, " ")), " "),
	}
}

func (c *hostCommand) Run(a *app) error {
	reporter := c.newReporter(a, 1)
	if c.Rounds != nil {
		reporter.rounds = *c.Rounds
	}
	store, err := a.store()
	if err != nil {
		return err
	}
	game, err := c.load(a, c.ROM)
	if err != nil {
		return err
	}
	if !c.Headless {
		if game, err = game.AsChosen(store); err != nil {
			a.sayf("%v", err)
		}
	}
	roomOptions, err := c.options(store, game, reporter)
	if err != nil {
		return err
	}
	if from := roomOptions.From; from != nil && from.Outdated && !c.Headless && !c.hasCode() {
		a.sayf("The game has been saved since that match. The newer save goes to the save history.")
	}
	flags := c.preferences(c.hasCode())
	flags.MapPort = c.UPnP
	client := a.lobby(store, c.Name, flags)
	options := lobbyclient.HostOptions{Game: game, Room: roomOptions, Listen: lobbyclient.ListenOptions{
		Address: c.Listen, AnyPort: c.Server != "" || c.hasCode(), Online: c.Server != "", Listed: c.Listed || c.Open && !c.Unlisted, Invite: c.Invite,
	}}
	if c.hasCode() {
		options.Listen.Group = new(client.Groups().Named(c.Group))
	}
	if !c.Headless {
		return a.openWindow(window.Host(options, flags))
	}
	return c.runHeadless(a, store, client, options, reporter)
}

func (c *hostCommand) runHeadless(a *app, store *saves.Store, client *lobbyclient.Client, options lobbyclient.HostOptions, reporter *roomReporter) error {
	ctx, stop := interruptible()
	defer stop()
	r, listener, err := client.Host(options, nil)
	if err != nil {
		return err
	}
	if c.Invite {
		go a.takeReplies(listener, os.Stdin)
	}
	err = reporter.awaitReporting(r, ctx.Done(), func() error {
		if err := a.print(listeningResult{listener.Addr().String()}); err != nil {
			return err
		}
		return a.reportListener(listener, r.Done())
	})
	if !errors.Is(err, errSuperseded) {
		return err
	}
	a.sayf("* %s", plaintext.Sentence(err.Error()))
	guest := headlessGuest{
		app: a, flags: &c.roomFlags, store: store, client: client, target: listener.Status().Group.Code.String(), game: options.Game,
		options: play.JoinOptions{Name: c.Name, Seats: room.SeatRequest{Shared: c.Shared}},
	}
	return guest.run(ctx)
}

func (c *hostCommand) options(store *saves.Store, game *play.Game, reporter *roomReporter) (options play.HostOptions, err error) {
	options = play.HostOptions{Name: c.Name, Shared: c.Shared, Settings: c.settings(), Access: session.Access{Password: c.Password, Open: c.Open}}
	if options.Automation, err = reporter.automation(); err != nil {
		return options, err
	}
	if c.Frames != nil {
		options.Automation.Frames = int(*c.Frames)
	}
	if options.Automation.CartridgeRAM, err = readFittingRAM(c.SRAM, game); err != nil {
		return options, err
	}
	options.From, err = c.continuation(store, game)
	return options, err
}

// readFittingRAM finds out now, and not when the guests have come, whether a
// save fits the game.
func readFittingRAM(path string, game *play.Game) ([]byte, error) {
	ram, err := readCartridgeRAM(path)
	if err != nil {
		return nil, err
	}
	console, err := game.Boot(emu.Config{})
	if err != nil {
		return nil, err
	}
	if err := play.InsertSave(console, ram); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return ram, nil
}

func (c *hostCommand) continuation(store *saves.Store, game *play.Game) (*play.Continuation, error) {
	switch {
	case c.Continue:
		return play.LastMatch(store, game)
	case c.LoadState == "":
		return nil, nil
	}
	file, err := diskfile.Read(c.LoadState, emu.MaxStateFileSize)
	if err != nil {
		return nil, err
	}
	var from *play.Continuation
	state, err := emu.DecodeStateFile(file)
	if err == nil {
		from, err = play.ContinueFrom(game, state)
	}
	if err != nil {
		return nil, diskfile.Error("load", c.LoadState, err)
	}
	return from, nil
}
