package session

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/uplink"
	"twoup/netplay/wire"
)

// rejoinInterval is how often one guest may enter a running match. Each entry costs
// the host a snapshot or a new stream, and each exit is announced to everybody.
const rejoinInterval = 2 * time.Second

// matchControl starts the host's matches, brings guests into them, and ends them.
// This file has the starting, and host_match_end.go the ending.
type matchControl struct {
	local   *local
	guests  *guestList
	streams *streamHost
	chooser *startChooser
	// length is that of every match in frames, or 0 for no set end.
	length int

	// start is what the guests were sent for the present match.
	start wire.MatchStart
	// deadline is when the host stops waiting in phaseBooting or phaseFinishing.
	deadline time.Duration
	// sentSpectatorStates says that a spectator's desync has been answered in this match.
	sentSpectatorStates bool

	// nextState, unless nil, is the state file that the next match starts from. It
	// is kept until that match has really started. If it is set during a match, the
	// next one follows without a return to the waiting room.
	nextState []byte
	// lastConsole is as the last match left it, and lastEnd is what the guests were told.
	lastConsole emu.Console
	lastEnd     wire.MatchEnd
	// lastNote goes with lastConsole.
	lastNote emu.StateNote
}

// update takes the next step towards a match, or in one.
func (c *matchControl) update() {
	l := c.local
	delayIsKnown := l.room.Settings.Delay != room.AutoDelay || c.guests.measured()
	if l.match.phase == phaseIdle && delayIsKnown && c.chooser.isSettled() && l.room.StartMatch() {
		c.boot()
	}
	c.reloadOncePlayersHaveFinished()
	if l.match.phase == phaseBooting {
		c.startOncePlayersHaveBooted()
	}
	c.streams.update()
	for g := range c.guests.all {
		l.room.Member(g.id).SitsOut = l.match.active() && g.state == guestExcluded
	}
	if l.match.phase == phaseSyncing || l.match.phase == phaseRunning {
		c.sendOneSnapshot()
		l.match.engine.Host.Reseat(c.guests.seating())
		l.match.engine.Host.SetOnePad(l.room.Settings.OnePad, c.guests.spectatorButtons())
		l.match.engine.Host.SetPaused(l.room.Paused())
	}
}

func (c *matchControl) onFrame(out match.Output) { c.streams.onFrame(out) }

func (c *matchControl) delay() int {
	if chosen := c.local.room.Settings.Delay; chosen != room.AutoDelay {
		return int(chosen)
	}
	return c.guests.suggestDelay()
}

func (c *matchControl) configure(settings room.Settings) error {
	l := c.local
	if !l.match.live() {
		return l.room.SetSettings(settings)
	}
	was := l.room.Settings
	if err := l.room.SetLiveSettings(settings); err != nil {
		return err
	}
	if settings.Delay != was.Delay {
		l.match.engine.Host.SetDelay(c.delay(), settings.Delay == room.AutoDelay)
	}
	if settings.OnePad && !was.OnePad {
		c.guests.announce(l.event(wire.OnePadOn, room.Host))
	} else if was.OnePad && !settings.OnePad {
		c.guests.announce(l.event(wire.OnePadOff, room.Host))
	}
	return nil
}

// boot powers on the host's console, and has the guests boot theirs alike.
func (c *matchControl) boot() {
	l := c.local
	c.start = wire.MatchStart{
		Match: 1 + rand.N[wire.MatchID](math.MaxUint32), Number: 1,
		Generation: l.room.Generation, Delay: c.delay(), Frames: uint32(c.length),
	}
	if l.lastResult != nil {
		c.start.Number = l.lastResult.Number + 1
	}
	c.sentSpectatorStates = false
	l.match.begin(c.start.Match, c.start.Number, l.game.source)
	l.match.group.lineage = c.chooser.lineageOf(c.start.Match)
	for g := range c.guests.all {
		switch m := l.room.Member(g.id); {
		case m.Streamed:
			g.state = guestStreamed
		case m.ROM == room.ROMFound:
			g.state = guestBooting
		default:
			g.state = guestOutside
		}
	}
	console, err := l.bootConsole(c.prepareFirstFrame)
	if err != nil {
		cause := l.event(wire.BootFailed, room.Host)
		c.end(ending{end: BootFailed, cause: cause, err: fmt.Errorf("the match could not start: %w", err)})
		c.guests.broadcast(&wire.Announce{Event: cause}) // the guests know of no match to end
		return
	}
	l.match.console = console
	c.start.Seating, c.start.Digest = c.guests.seating(), console.State().Digest()
	c.deadline = l.clock.now() + bootTimeout + time.Duration(len(c.start.Data))*time.Second/uplink.MinRate
	l.log.add(l.words().starting(c.start.Delay))
	c.guests.sendRoster()
	for g := range c.guests.all {
		if g.state == guestBooting {
			c.sendStart(g)
		}
	}
}

// prepareFirstFrame loads the state or the battery save that the match starts
// from, and puts the same in the message for the guests.
func (c *matchControl) prepareFirstFrame(console emu.Console) error {
	if c.nextState != nil {
		c.start.Origin, c.start.Data = wire.FromState, c.nextState
		return emu.LoadStateFile(console, c.nextState)
	}
	err := c.chooser.insertSave(console)
	if len(c.local.room.Game.Machine.Media) > 0 {
		// A guest that lacks an optional file stays in step only from the host's state.
		c.start.Origin, c.start.Data = wire.FromState, emu.StateFileOf(console).Encode()
	} else {
		c.start.Data = bytes.Clone(bytes.TrimRight(console.CartridgeRAM(), "\x00"))
	}
	return err
}

func (c *matchControl) sendStart(g *guestConn) {
	g.state = guestBooting
	c.chooser.sendStart(g, c.start)
}

// bootProgress is how much of the start has been sent to the players.
func (c *matchControl) bootProgress() (progress Progress) {
	size := len(c.start.Data)
	for g := range c.guests.all {
		if c.local.match.phase == phaseBooting && c.guests.isRemotePlayer(g) {
			progress.Done += max(0, size-g.link.Unsent())
			progress.Total += size
		}
	}
	return progress
}

func (c *matchControl) onBooted(g *guestConn, m *wire.Booted) {
	switch {
	case !c.local.match.is(m.Match) || g.state != guestBooting:
	case m.Digest == c.start.Digest:
		g.state = guestInside
	default:
		c.exclude(g, BootFailed, wire.BootDiffered)
	}
}

// startOncePlayersHaveBooted makes the match when every player's console is known
// to equal the host's. Nobody waits for spectators.
func (c *matchControl) startOncePlayersHaveBooted() {
	l := c.local
	config := l.matchConfig(l.match.console, c.guests.sendMatchPacket)
	config.StreamedInput = c.streams.input
	config.Seating, config.Delay, config.End = c.start.Seating, c.start.Delay, c.length
	for g := range c.guests.all {
		switch {
		case g.state == guestBooting && c.guests.seated(g):
			if l.clock.now() >= c.deadline {
				c.exclude(g, BootFailed, wire.BootTimedOut)
			}
			return
		case g.state.inMatch() && g.state != guestStreamed:
			config.Spectators = append(config.Spectators, g.id)
		}
	}
	engine, err := match.New(config, l.clock.now())
	if err != nil {
		c.end(ending{end: BootFailed, cause: l.event(wire.BootFailed, room.Host), err: err})
		return
	}
	c.nextState = nil
	l.startSyncing(engine)
}

// sendOneSnapshot brings a latecomer or a returning player into the running
// match. Packing a state takes time, so it does only one on each turn of the loop.
func (c *matchControl) sendOneSnapshot() {
	l := c.local
	for g := range c.guests.all {
		switch m := l.room.Member(g.id); {
		case !g.state.needsSnapshot() || m.ROM != room.ROMFound || m.Streamed:
			continue
		case l.clock.now() < g.mayRejoinAt || g.link.Unsent() > 0 || g.link.Closed():
			continue // snapshots are large, and must not pile up for a guest that does not read
		case !c.guests.seated(g) && l.links.Uplink.Busy():
			continue // spectators take turns, so that each snapshot is still fresh when it arrives
		}
		snapshot, err := l.match.engine.Host.AddPeer(g.id)
		if err != nil {
			return // the match is ending
		}
		g.state, g.mayRejoinAt = guestInside, l.clock.now()+rejoinInterval
		c.guests.sendRoster()
		c.chooser.sendStart(g, wire.MatchStart{
			Match: l.match.id, Number: l.match.number, Generation: l.room.Generation, Origin: wire.FromJoinSnapshot, Data: snapshot,
		})
		return
	}
}

// continueFrom is prepareState for a state that the host's player has picked.
func (c *matchControl) continueFrom(state *emu.StateFile) error {
	err := c.prepareState(state)
	if err == nil {
		c.chooser.onStateChosen(state.Note().Lineage)
	}
	return err
}

// prepareState has the next match start from a state, if that loads. A running
// match makes way for it.
func (c *matchControl) prepareState(state *emu.StateFile) error {
	l := c.local
	console, err := l.bootConsole(state.LoadInto)
	if err != nil {
		return err
	}
	if l.match.live() {
		c.finish()
	} else if err := l.room.Continue(); err != nil {
		return err
	}
	// Made afresh, the file is in this version's layout and has no picture to send.
	c.nextState = emu.StateFileOf(console).Encode()
	return nil
}

func (c *matchControl) continueLast() error {
	switch {
	case c.local.match.active():
		return room.ErrPlaying
	case c.lastConsole == nil:
		return errors.New("there is no match of this game to continue")
	}
	return c.continueFrom(emu.StateFileOf(c.lastConsole).WithNote(c.lastNote))
}

// forgetLastMatch has the next match start from power-on.
func (c *matchControl) forgetLastMatch() { c.nextState, c.lastConsole = nil, nil }
