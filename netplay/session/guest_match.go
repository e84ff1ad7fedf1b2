package session

import (
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/emu/plaintext"
	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// onBegin boots the game as the host did. The match then holds still until the
// host, having every player's digest, starts it.
func (g *guest) onBegin(m *wire.MatchStart) {
	if g.round != nil {
		g.onOffence(g.host, errors.New("it began a match during another"))
		return
	}
	r := &round{id: m.Match, number: m.Number}
	g.round, g.wantReady, g.reloading = r, false, false
	if g.cartridge == nil || m.Generation != g.room.Generation {
		g.quit(BootFailed, "The host began a match that this computer had not agreed to.")
		return
	}
	var begun *match.Match
	_, err := g.boot(func(console emu.Console) (err error) {
		r.console = console
		begun, err = g.enter(r, m)
		return err
	})
	if err != nil {
		g.quit(BootFailed, plaintext.Sentence("the match could not start: "+err.Error()))
		return
	}
	if m.Origin != wire.FromJoinSnapshot {
		digest := r.console.State().Digest()
		if g.host.send(&wire.Booted{Match: m.Match, Digest: digest}); digest != m.Digest {
			g.finish(g.stop(BootFailed, fmt.Sprintf("This console started differently from the host's (digest %v, not %v).", digest, m.Digest)))
			return
		}
	}
	g.open(r, begun)
	g.noteStart(begun.Status().Delay)
}

// enter brings a console that has just booted to where the host's is.
func (g *guest) enter(r *round, m *wire.MatchStart) (*match.Match, error) {
	config := g.matchConfig(r, func(_ room.ID, packet []byte) {
		if g.greeted {
			g.host.sendMatchPacket(packet)
		}
	})
	switch m.Origin {
	case wire.FromJoinSnapshot:
		return match.Join(config, m.Data, g.now())
	case wire.FromState:
		if err := emu.LoadStateFile(r.console, m.Data); err != nil {
			return nil, err
		}
	case wire.FromPowerOn:
		ram := r.console.CartridgeRAM()
		if len(m.Data) > len(ram) {
			return nil, fmt.Errorf("the host sent %d bytes for a cartridge RAM of %d", len(m.Data), len(ram))
		}
		clear(ram[copy(ram, m.Data):])
	}
	config.Seating, config.Delay, config.End = m.Seating, m.Delay, int(m.Frames)
	return match.New(config, g.now())
}

// onMatchOver leaves the last frame on screen until the host says what follows,
// unless this is the computer that went astray.
func (g *guest) onMatchOver(outcome match.Result) {
	if outcome.Desynced == g.status.Self {
		g.quit(endOf(outcome), g.explain(outcome))
	}
}

func (g *guest) onOver(m *wire.MatchEnd) {
	if g.round == nil || m.Match != g.round.id {
		return
	}
	result := g.stop(End(m.End), m.Sentence)
	if result.End == Finished && End(m.End) == Finished && (result.Frames != int(m.Frames) || result.Digest != m.Digest) {
		result.End, result.Sentence = Desync, g.explainDesync(g.status.Self)
	}
	if g.reloading = m.Reloading && result.End != Desync; g.reloading {
		g.closeRound(result)
		return
	}
	g.conclude(result)
}

func (g *guest) onDropped(_ room.ID, why error) {
	g.quit(Dropped, fmt.Sprintf("This computer gave up on the host: %v.", why))
}

func (g *guest) onCrash(err error) { g.quit(Crashed, plaintext.Sentence(err.Error())) }

// quit leaves the match, but not the room.
func (g *guest) quit(end End, sentence string) {
	g.host.send(&wire.LeaveMatch{Match: g.round.id, End: string(end)})
	g.conclude(g.stop(end, sentence))
}

// abandon ends the match, if there is one, and the session.
func (g *guest) abandon(end End, err error) {
	if g.round != nil {
		g.finish(g.stop(end, plaintext.Sentence(err.Error())))
	}
	if g.host != nil {
		g.host.close()
	}
	g.fail(err)
}
