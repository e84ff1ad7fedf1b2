package session

import (
	"context"
	"errors"
	"fmt"
	"time"

	"twoup/netplay/auth"
	"twoup/netplay/link"
	"twoup/netplay/room"
	"twoup/netplay/wait"
	"twoup/netplay/wire"
)

const redialPause = 500 * time.Millisecond

// dial connects to the host on a worker: once at first, and again and again to
// get back into a match.
func (g *guest) dial() {
	ctx, cancel := context.WithCancel(g.life)
	g.stopDialling = cancel
	again := g.entered
	proof := auth.Guest{
		Version: wire.Version, Key: g.player.Key, Name: g.player.Name,
		Password: g.config.Password, Pass: g.config.Pass, HostKey: g.config.HostKey,
	}
	if !again {
		proof.OnHold = func() { g.post(ctx, g.onHold) }
	}
	g.workers.Go(func() {
		for {
			err := g.connect(ctx, proof)
			if _, refused := errors.AsType[*room.Refusal](err); err != nil && (refused || !again) {
				g.post(ctx, func() { g.abandon(HostLost, err) })
				return
			}
			if err == nil || !g.post(ctx, func() { g.onDialFailed(err) }) || !wait.For(ctx, redialPause) {
				return
			}
		}
	})
}

func (g *guest) onHold() {
	g.status.Phase = AwaitingApproval
	g.notef("Waiting for the host to let you in.")
}

func (g *guest) connect(ctx context.Context, proof auth.Guest) error {
	conn, err := g.config.Dial(ctx)
	if err != nil {
		return err
	}
	hostKey, err := auth.Join(ctx, conn, proof)
	if err == nil {
		if taken, _ := ask(g.Session, func() bool { return ctx.Err() == nil && g.onConnected(conn, hostKey) }); taken {
			return nil
		}
	}
	conn.Close()
	if refusal, ok := errors.AsType[*auth.Refusal](err); ok {
		return room.RefusalOf(refusal)
	}
	if errors.Is(err, link.ErrClosed) || errors.Is(err, link.ErrLost) {
		return fmt.Errorf("the host went away before letting you in (%w)", err)
	}
	return err
}

func (g *guest) onConnected(conn link.Conn, hostKey auth.Key) (taken bool) {
	g.hangUp()
	hello := wire.Hello{Seats: g.player.Seats, Bot: g.player.Bot, Instance: g.instance}
	if g.entered {
		g.host.close()
		hello.Seats = room.RequestFor(g.status.Me().Seats)
		if g.round != nil && !g.round.shown {
			// The host may never have had our Booted, so the start is made again.
			g.closeRound(g.stop(Dropped, ""))
			g.reloading = true
		}
		if g.round != nil {
			hello.Match = g.round.id
		}
	} else if g.config.Cartridge != nil {
		game := g.config.Cartridge.Describe()
		hello.Game = &game
	}
	g.config.HostKey, g.declared, g.greeted = hostKey, wire.ReadyState{}, false
	g.host = g.attach(conn, room.Host)
	g.host.send(&hello)
	g.status.Phase = Connecting
	return true
}

func (g *guest) hangUp() {
	if g.stopDialling != nil {
		g.stopDialling()
		g.stopDialling = nil
	}
}
