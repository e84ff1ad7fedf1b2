package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"twoup/emu/plaintext"
	"twoup/lobbyclient"
	"twoup/lobbyclient/dht"
	"twoup/netplay/auth"
	"twoup/netplay/room"
	"twoup/play"
	"twoup/play/library"
	"twoup/saves"
)

const (
	progressPoll = 100 * time.Millisecond
	// reopenTimeout is how long a headless guest waits for another member to reopen
	// a group's room that was cut short.
	reopenTimeout = 30 * time.Second
)

var errNotReopened = errors.New("no member reopened the room")

// headlessGuest joins a room without a window, and follows a group's room to its next host.
type headlessGuest struct {
	app     *app
	flags   *roomFlags
	store   *saves.Store
	client  *lobbyclient.Client
	target  string
	game    *play.Game
	options play.JoinOptions

	trustNewKey bool
	// needsDHT makes it a failure that the DHT does not answer, where the command has named its nodes.
	needsDHT bool
}

func (g *headlessGuest) run(ctx context.Context) error {
	games := library.New(g.store)
	g.options.Find, g.options.Has = games.Find, games.Has
	var giveUp <-chan time.Time
	var interruption error
	for {
		follow, err := g.enter(ctx, giveUp)
		switch {
		case errors.Is(err, errNotReopened):
			return errors.Join(interruption, err)
		case err == nil || !follow || ctx.Err() != nil:
			return err
		}
		g.app.sayf("* Waiting for a member to reopen the room.")
		interruption, giveUp = err, time.After(reopenTimeout)
	}
}

// enter sees one session through.
func (g *headlessGuest) enter(ctx context.Context, giveUp <-chan time.Time) (follow bool, err error) {
	reporter := g.flags.newReporter(g.app, 0)
	if g.options.Automation, err = reporter.automation(); err != nil {
		return false, err
	}
	route, err := g.client.Route(g.target)
	if err != nil {
		return false, err
	}
	if g.trustNewKey && route.Remembered {
		route.HostKey = auth.Key{}
	}
	guest := route.Join(g.game, g.options, nil)
	err = reporter.awaitReporting(guest.Room, ctx.Done(), func() error { return g.reportEntry(guest, giveUp) })
	if refusal, ok := errors.AsType[*room.Refusal](err); ok && refusal.Reason == auth.HostKeyChanged && route.Remembered {
		err = fmt.Errorf("%w; if you know why, join with --trust-new-key", err)
	}
	if follow = guest.ReasonToFollow() != nil; follow {
		g.target = route.GroupTarget()
	}
	return follow, err
}

// reportEntry follows a guest until it is in the room. It prints a reply if one is
// needed, and says what the guest is waiting for.
func (g *headlessGuest) reportEntry(guest *lobbyclient.Guest, giveUp <-chan time.Time) error {
	var said lobbyclient.Progress
	for {
		select {
		case err := <-guest.Remembered():
			if err != nil {
				g.app.sayf("* %v", err)
			}
			return nil
		case <-giveUp:
			return errNotReopened
		case <-time.After(progressPoll):
		}
		now := guest.Route.Progress()
		if g.needsDHT && errors.Is(now.Warning, dht.ErrUnreachable) {
			return now.Warning
		}
		if now.Waiting && !said.Waiting && giveUp == nil {
			said.Waiting = true
			g.app.sayf("* No room is open under this code. Waiting for a member to open one.")
		}
		if now.Warning != nil && said.Warning == nil {
			said.Warning = now.Warning
			g.app.sayf("* %s", plaintext.Sentence(now.Warning.Error()))
		}
		if now.Reply != "" && said.Reply == "" {
			said.Reply = now.Reply
			g.app.sayf("* The host cannot be reached yet. Send it this reply, and keep waiting.")
			if err := g.app.print(replyResult{now.Reply}); err != nil {
				return err
			}
		}
	}
}
