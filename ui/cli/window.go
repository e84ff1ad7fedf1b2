package cli

import (
	"reflect"

	"context"
	"errors"
	"fmt"

	"twoup/ui/window"
)

type playCommand struct {
	ROM string `arg:"" optional:"" help:"The game to start at once."`
	romFlags
	OrDemo bool `hidden:"" help:"Without a display, run the demo instead."`
	// FromDesktop is passed by the Linux desktop file.
	FromDesktop bool `hidden:"" help:"Open the file as if it were dropped on the window."`
}

func (c *playCommand) Run(a *app) error {
	start := window.Home()
	switch {
	case c.ROM == "":
	case (c.FromDesktop || a.unheard) && reflect.ValueOf(c.romFlags).IsZero():
		// Only the window can ask which ROM of an archive is meant, or say what is wrong.
		start = window.Open(c.ROM)
	default:
		game, err := c.load(a, c.ROM)
		if err != nil {
			return err
		}
		start = window.Play(game)
	}
	err := a.openWindow(window.OfferingSaves(start))
	if c.OrDemo && errors.Is(err, window.ErrNoDisplay) {
		a.sayf("There is no display to open a window on, so here is a match without one.")
		return a.dispatch([]string{"demo"})
	}
	return err
}

// openWindow runs the window until it is closed.
func (a *app) openWindow(start window.Start) error {
	store, err := a.store()
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	err = window.Run(ctx, store, start)
	if errors.Is(err, window.ErrNoDisplay) {
		return fmt.Errorf("%w; twoup run, and host or join with --headless, need none", err)
	}
	return err
}
