package cli

import (
	"errors"
	"fmt"
	"strings"

	"twoup/emu"
	"twoup/lobbyclient"
	"twoup/lobbyclient/group"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/play"
	"twoup/ui/window"
)

type joinCommand struct {
	Target string `arg:"" help:"A group's code, the host's address as host[:port], a room's code on a service, or an invite."`
	ROM    string `arg:"" optional:"" help:"Your copy of the host's game. Without it, that is looked for among your games."`
	roomFlags
	lobbyFlags
	Seat        *int `xor:"place" placeholder:"N" help:"Take this seat, counted from 1 (default: the first free one)."`
	Spectate    bool `xor:"place" help:"Watch."`
	Stream      bool `help:"Take the host's picture and sound, which needs no ROM."`
	TrustNewKey bool `help:"With --headless, enter even if the host's key is not the one that this address or code had last time."`
}

// Validate is called by the parser, which makes its error one of usage.
func (c *joinCommand) Validate() error {
	switch {
	case c.Seat != nil && (*c.Seat < 1 || *c.Seat > emu.MaxSeats):
		return fmt.Errorf("--seat must be from 1 to %d", emu.MaxSeats)
	case c.Stream && (c.Record != "" || c.DumpRAM != ""):
		return errors.New("--record and --dump-ram need a console, and with --stream the game runs only on the host")
	case c.Spectate && c.Shared:
		return errors.New("--shared takes two seats, and --spectate none")
	}
	return nil
}

func (c *joinCommand) Run(a *app) error {
	reporter := c.newReporter(a, 0)
	options := play.JoinOptions{Target: session.Target{Password: c.Password}, Name: c.Name, Stream: c.Stream, Seats: room.SeatRequest{Shared: c.Shared, Spectate: c.Spectate}}
	if c.Seat != nil {
		options.Seats.Seat = *c.Seat
	}
	store, err := a.store()
	if err != nil {
		return err
	}
	if options.Automation, err = reporter.automation(); err != nil {
		return err
	}
	var game *play.Game
	if c.ROM != "" {
		if game, err = c.load(a, c.ROM); err != nil {
			return err
		}
	}
	target := lobbyclient.OnServer(c.Target, c.Server)
	codeText, _, _ := strings.Cut(target, "@")
	_, notCode := group.ParseCode(codeText)
	flags := c.preferences(notCode == nil)
	if !c.Headless {
		return a.openWindow(window.Join(game, options, target, flags))
	}
	guest := headlessGuest{
		app: a, flags: &c.roomFlags, store: store, client: a.lobby(store, c.Name, flags), target: target, game: game, options: options,
		trustNewKey: c.TrustNewKey, needsDHT: c.DHT != nil,
	}
	ctx, stop := interruptible()
	defer stop()
	return guest.run(ctx)
}
