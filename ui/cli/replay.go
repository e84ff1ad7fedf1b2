package cli

import (
	"errors"

	"twoup/emu"
	"twoup/play"
	"twoup/play/library"
	"twoup/saves"
	"twoup/ui/settings"
	"twoup/ui/window"
)

type replayCommand struct {
	File string `arg:"" help:"A recorded match."`
	ROM  string `arg:"" optional:"" help:"Its ROM, unless that is built in, was played lately or is in the library."`
	romFlags
	Headless   bool   `help:"Check it without a window, as fast as possible."`
	Screenshot string `placeholder:"FILE" help:"With --headless, write the last frame as a PNG."`
	DumpRAM    string `name:"dump-ram" placeholder:"FILE" help:"With --headless, write work RAM after the last frame."`
	exportFlags
}

type replayResult struct {
	Frames   int        `json:"frames"`
	Digest   emu.Digest `json:"digest"`
	End      string     `json:"end"`
	Verified bool       `json:"verified"`
}

func (c *replayCommand) Run(a *app) error {
	if err := c.check(); err != nil {
		return usageError{err}
	}
	if c.Export != "" && c.Screenshot+c.DumpRAM != "" {
		return usageError{errors.New("--screenshot and --dump-ram cannot go with --export")}
	}
	if !c.Headless && c.Screenshot+c.DumpRAM != "" {
		return usageError{errors.New("--screenshot and --dump-ram need --headless")}
	}
	replay, err := saves.ReadReplay(c.File)
	if err != nil {
		return err
	}
	game, err := c.findGame(a, replay)
	if err != nil {
		return err
	}
	if !c.Headless && c.Export == "" {
		return a.openWindow(window.Replay(replay, game))
	}
	replayer, err := play.NewReplayer(replay, game, emu.Presentation{})
	if err != nil {
		return err
	}
	if c.Export != "" {
		return c.export(a, replayer)
	}
	return play.Guard(nil, game, func() error { return c.verify(a, replayer) })
}

// findGame gives nil if no ROM was named and the player's games lack it.
func (c *replayCommand) findGame(a *app, replay *saves.Replay) (*play.Game, error) {
	if c.ROM != "" {
		return c.load(a, c.ROM)
	}
	store, err := a.store()
	if err != nil {
		return nil, err
	}
	return a.withBIOS(findInLibrary(store, replay))
}

// findInLibrary gives nil if a replay's game is neither built in, nor recent, nor in the
// library's folders. It scans the folders only if it must.
func findInLibrary(store *saves.Store, replay *saves.Replay) *play.Game {
	games := library.New(store)
	if game := games.Find(replay.SHA256, replay.Machine.Board); game != nil {
		return game
	}
	stored, _ := settings.Open(store, nil) // the window reports unreadable settings, and nothing is written here
	games.Scan(stored.Folders)
	games.Wait()
	return games.Find(replay.SHA256, replay.Machine.Board)
}

func (c *replayCommand) verify(a *app, replayer *play.Replayer) error {
	if err := replayer.RunToEnd(); err != nil {
		return err
	}
	replay, console := replayer.Replay, replayer.Console()
	flaw := replay.Flaw
	if divergence := replayer.Divergence(); divergence != nil {
		flaw = divergence
	}
	if !replayer.Verifiable {
		a.sayf("This replay is from another version of twoup, so it plays unverified.")
	}
	return errors.Join(flaw,
		writeScreenshot(c.Screenshot, console.Picture()),
		writeOutput(c.DumpRAM, console.WorkRAM()),
		a.print(replayResult{
			Frames: replayer.Frame(), Digest: console.State().Digest(), End: replay.End, Verified: replayer.Verifiable && flaw == nil,
		}))
}
