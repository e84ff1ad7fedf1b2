package cli

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"twoup/assets/gamescript"
	"twoup/emu"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/play"
)

type demoCommand struct {
	ROM string `arg:"" optional:"" default:"builtin:nes" help:"The ROM (default ${default})."`
	romFlags
	controllerFlags
	Input      string        `placeholder:"FILE" help:"Input script for all seats (default: one that plays a built-in game)."`
	Frames     frameCount    `default:"480" placeholder:"N" help:"Length of each match (default ${default})."`
	Rounds     int           `default:"1" placeholder:"N" help:"Number of matches (default ${default})."`
	Players    playerCount   `default:"2" placeholder:"N" help:"Seats, each played by a process (default ${default})."`
	Spectators int           `placeholder:"N" help:"Further processes that watch."`
	Delay      room.Delay    `default:"auto" placeholder:"auto|N" help:"Input delay in frames (default ${default})."`
	Mode       room.Mode     `default:"rollback" placeholder:"rollback|lockstep" help:"Guess late input, or wait for it (default ${default})."`
	Overclock  bool          `help:"Give the CPU about twice the time in each frame."`
	RTT        time.Duration `name:"rtt" default:"100ms" help:"Round trip of each guest's link."`
	Jitter     time.Duration `default:"15ms" help:"Jitter of each guest's link."`
	Loss       float64       `default:"5" placeholder:"PERCENT" help:"Packets lost, each way (default ${default})."`
	Seed       uint64        `default:"1" placeholder:"N" help:"Seed of the link's faults, and of the default script."`

	bios string // for the processes, whose data folders are empty
}

type demoResult struct {
	Agree bool `json:"agree"`
	// Digest is the offline run's.
	Digest emu.Digest `json:"digest"`
	// RealSeconds is how long a match takes at the console's own speed.
	RealSeconds float64 `json:"real_seconds"`
}

// Validate is called by the parser, which makes its error one of usage.
func (c *demoCommand) Validate() error {
	switch {
	case c.Frames < 1 || c.Rounds < 1:
		return errors.New("--frames and --rounds must be at least 1")
	case c.Spectators < 0 || c.Spectators > room.MaxSpectators:
		return fmt.Errorf("--spectators must be from 0 to %d", room.MaxSpectators)
	case c.RTT < 0 || c.Jitter < 0 || !(c.Loss >= 0 && c.Loss < 100):
		return errors.New("--rtt and --jitter cannot be negative, and --loss is a percentage below 100")
	}
	return room.Settings{Seats: int(c.Players)}.Check()
}

func (c *demoCommand) Run(a *app) error {
	game, err := c.load(a, c.ROM)
	if err != nil {
		return err
	}
	c.bios = game.BIOS
	folder, err := os.MkdirTemp("", "twoup-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if c.Input == "" && slices.Contains(play.BuiltinGames(), game.Source) {
		c.Input = filepath.Join(folder, "input.txt")
		if err := writeOutput(c.Input, gamescript.Busy(int(c.Players), int(c.Frames), c.Seed)); err != nil {
			return err
		}
	}
	verdict, err := c.playOffline(game)
	if err != nil {
		return err
	}
	a.sayf("%d processes play %s for %.0f s, through links with %v round trip, %v jitter and %g%% loss.",
		int(c.Players)+c.Spectators, game.Info.Title, verdict.RealSeconds*float64(c.Rounds), c.RTT, c.Jitter, c.Loss)

	ctx, stop := interruptible()
	defer stop()
	results, err := c.playTogether(ctx, folder)
	verdict.Agree = err == nil && len(results) == c.Rounds*(int(c.Players)+c.Spectators)
	for _, result := range results {
		verdict.Agree = verdict.Agree && result.Digest == verdict.Digest
		err = errors.Join(err, a.print(result))
	}
	if err = errors.Join(err, a.print(verdict)); err != nil {
		return err
	}
	if !verdict.Agree {
		return fmt.Errorf("not every process ended every match with the offline run's digest, %v", verdict.Digest)
	}
	a.sayf("Every process ended in the same state as an offline run of the same input (%v).", verdict.Digest)
	return nil
}

func (c *demoCommand) playOffline(game *play.Game) (result demoResult, err error) {
	script, err := readMatchScript(c.Input)
	if err != nil {
		return result, err
	}
	machine := game.Machine().WithControllers(int(c.Players), emu.Controllers(c.controllerFlags))
	machine.Overclock = c.Overclock
	console, err := game.Boot(emu.Config{Machine: machine})
	if err != nil {
		return result, err
	}
	err = play.Guard(nil, game, func() error {
		for frame := range int(c.Frames) {
			console.Step(script.At(frame), emu.Shown)
		}
		return nil
	})
	length := time.Duration(c.Frames) * game.Info.FrameRate.Period()
	return demoResult{Digest: console.State().Digest(), RealSeconds: inUnits(length, time.Second)}, err
}

// playTogether gives every process's results. When one fails it ends the others.
func (c *demoCommand) playTogether(ctx context.Context, folder string) ([]matchResult, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	host, err := c.start(ctx, folder, "Host", append([]string{"host", "--listen", "127.0.0.1:0", "--open",
		"--players", strconv.Itoa(int(c.Players)), "--delay", c.Delay.String(), "--mode", c.Mode.String(), "--overclock=" + strconv.FormatBool(c.Overclock),
		"--frames", strconv.Itoa(int(c.Frames)), "--rounds", strconv.Itoa(c.Rounds)}, c.controllerFlags.args()...)...)
	if err != nil {
		return nil, err
	}
	children := []*child{host}
	if proxy, err := c.startLink(host); err == nil {
		defer proxy.Close()
		guests, err := c.startGuests(ctx, folder, proxy.Addr())
		if children = append(children, guests...); err != nil {
			cancel(err)
		}
	} else if !errors.Is(err, errHostSilent) {
		cancel(err)
	}

	results := make([][]matchResult, len(children))
	var waiting sync.WaitGroup
	for i, child := range children {
		waiting.Go(func() {
			var err error
			if results[i], err = child.wait(); err != nil {
				cancel(err)
			}
		})
	}
	waiting.Wait()
	return slices.Concat(results...), context.Cause(ctx)
}

// errHostSilent means that the host has ended, and will say why.
var errHostSilent = errors.New("the host did not start listening")

func (c *demoCommand) startLink(host *child) (*netsim.Proxy, error) {
	var listening struct{ Listening netip.AddrPort }
	if host.results.Decode(&listening) != nil {
		return nil, errHostSilent
	}
	return netsim.NewProxy(listening.Listening, netsim.Profile{RTT: c.RTT, Jitter: c.Jitter, Loss: c.Loss / 100}, c.Seed)
}

func (c *demoCommand) startGuests(ctx context.Context, folder string, target netip.AddrPort) (guests []*child, err error) {
	for i := range c.Spectators + int(c.Players) - 1 {
		name, place := fmt.Sprintf("Spectator %d", i+1), "--spectate"
		if seat := i - c.Spectators + 2; seat >= 2 {
			name, place = fmt.Sprintf("Player %d", seat), fmt.Sprintf("--seat=%d", seat)
		}
		guest, err := c.start(ctx, folder, name, "join", target.String(), place)
		if err != nil {
			return guests, err
		}
		guests = append(guests, guest)
	}
	return guests, nil
}

func (c *demoCommand) start(ctx context.Context, folder, name string, args ...string) (*child, error) {
	args = append(args, "--headless", "--name", name, "--data-dir", filepath.Join(folder, name), "--input="+c.Input, "--bios="+c.bios)
	return startChild(ctx, name, slices.Concat(args, c.romFlags.args(), []string{"--", c.ROM})...)
}
