package session

import (
	"errors"
	"fmt"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// guestMatch starts and ends a guest's matches, as the host says.
type guestMatch struct {
	local *local
	host  *hostLink
}

// onStart boots the game as the host did. The match then stands still until the
// host, having every player's digest, starts it.
func (gm *guestMatch) onStart(m *wire.MatchStart) {
	l := gm.local
	l.match.begin(m.Match, m.Number, l.game.source)
	if l.game.source == nil || m.Generation != l.room.Generation {
		gm.quit(ending{end: BootFailed, err: errors.New("the host began a match that this computer had not agreed to")})
		return
	}
	var engine *match.Match
	console, err := l.bootConsole(func(console emu.Console) (err error) {
		engine, err = gm.prepareFirstFrame(console, m)
		return err
	})
	if err != nil {
		gm.quit(ending{end: BootFailed, err: fmt.Errorf("the match could not start: %w", err)})
		return
	}
	if m.Origin != wire.FromJoinSnapshot {
		digest := console.State().Digest()
		if gm.host.send(&wire.Booted{Match: m.Match, Digest: digest}); digest != m.Digest {
			l.closeMatch(l.stopMatch(ending{end: BootFailed, cause: l.event(wire.BootDiffered, l.self)}))
			return
		}
	}
	if l.match.console = console; l.player.Group != nil {
		l.match.group.lineage = m.Lineage
	}
	l.startSyncing(engine)
	l.log.add(l.words().starting(engine.Status().Delay))
}

// prepareFirstFrame brings a console that has just booted to where the host's is.
func (gm *guestMatch) prepareFirstFrame(console emu.Console, m *wire.MatchStart) (*match.Match, error) {
	l := gm.local
	config := l.matchConfig(console, gm.host.sendMatchPacket)
	switch m.Origin {
	case wire.FromJoinSnapshot:
		return match.Join(config, m.Data, l.clock.now())
	case wire.FromState:
		if err := emu.LoadStateFile(console, m.Data); err != nil {
			return nil, err
		}
	case wire.FromPowerOn:
		ram := console.CartridgeRAM()
		if len(m.Data) > len(ram) {
			return nil, fmt.Errorf("the host sent %d bytes for a cartridge RAM of %d", len(m.Data), len(ram))
		}
		clear(ram[copy(ram, m.Data):])
	}
	config.Seating, config.Delay, config.End = m.Seating, m.Delay, int(m.Frames)
	return match.New(config, l.clock.now())
}

// onEnd is the host's word that the match is over for this guest.
func (gm *guestMatch) onEnd(m *wire.MatchEnd) {
	l := gm.local
	if !l.match.is(m.Match) {
		return
	}
	result := l.stopMatch(ending{end: End(m.End), cause: m.Cause})
	if result.End == Dropped && m.Cause.Kind == wire.FellBehind {
		l.game.fellBehind = true
	}
	bothFinished := result.End == Finished && End(m.End) == Finished
	if bothFinished && result.Stream != nil {
		result.Frames = int(m.Frames)
	} else if bothFinished && (result.Frames != int(m.Frames) || result.Digest != m.Digest) {
		result = l.explained(result, ending{end: Desync, cause: l.event(wire.Desync, l.self)})
	}
	if m.Reloading && result.End != Desync {
		l.reloadMatch(result)
		return
	}
	gm.close(result)
}

// onEnded leaves the last frame on screen until the host says what follows,
// unless the fault is this computer's.
func (gm *guestMatch) onEnded(why ending) {
	if why.end == Crashed || why.end == Desync && why.cause.Member == gm.local.self {
		gm.quit(why)
	}
}

func (gm *guestMatch) onFrame(match.Output) {}

func (gm *guestMatch) onPeerDropped(_ room.ID, why error) {
	gm.quit(ending{end: Dropped, err: fmt.Errorf("this computer gave up on the host: %w", why)})
}

func (gm *guestMatch) leave() {
	l := gm.local
	l.closeMatch(l.stopMatch(ending{end: Left, cause: l.event(wire.Left, l.self)}))
}

// quit leaves the match, but not the room.
func (gm *guestMatch) quit(why ending) {
	gm.host.send(&wire.LeaveMatch{Match: gm.local.match.id, End: string(why.end)})
	gm.close(gm.local.stopMatch(why))
}

// close is local.closeMatch, with a guest's part in the report of any desync.
func (gm *guestMatch) close(result Result) {
	l := gm.local
	if l.beginDesyncReport(result) && result.cause.Member == l.self && result.Seats != 0 {
		gm.host.send(l.match.desyncStates())
	}
	l.closeMatch(result)
}
