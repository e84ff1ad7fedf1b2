package match

import (
	"time"

	"twoup/emu"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

const (
	// Speed changes by 1% for each frame of frame advantage, and never by more than 1%.
	slewDivisor = 100

	// maxCatchUp is how many missed frames a computer that was busy makes up at full speed.
	maxCatchUp = 8

	// A spectator buffers spectatorBacklog frames of input against jitter, and skips
	// ahead when it has more than spectatorMaxBacklog.
	spectatorBacklog    = 8
	spectatorMaxBacklog = 24
)

// clock says when frames are due.
type clock struct {
	*shared
	// pacer works out the frame length that would keep time with the display. It
	// does not decide when frames run.
	pacer   *emu.Pacer
	display emu.Refresh
	// catchingUp says that the clock follows the other players, and not the display.
	catchingUp bool

	// due is when the frame that position gives should run.
	due time.Duration
	// Frames before skipTo are in the past, and run hidden at full speed.
	skipTo int

	// held stops frames: before the start, in a pause, and on a guest until it
	// has set its clock by the host's.
	held bool

	// waiting says that the match is stalled: a frame came due without its input.
	// The stalled frames have been counted up to the time stallMark.
	waiting   bool
	stallMark time.Duration
	// progressAt is when the match last moved, or was last known to be held.
	progressAt time.Duration
}

// FollowDisplay gives the display's latest refresh, on the match's clock. The match
// locks on to the display as an offline game does, unless that would take it out of
// step with the other players.
func (m *Match) FollowDisplay(display emu.Refresh) { m.clock.display = display }

// advance schedules the frame after one that has run. A peer that is ahead of
// the others slows a little.
func (c *clock) advance(now, advantage time.Duration) {
	c.waiting = false
	c.due = max(c.due, now-maxCatchUp*c.period)
	c.pacer.Restart(c.due)
	c.pacer.AdvanceWith(c.display, c.due)
	// Locking on to the display can move each peer by half a frame, so a smaller
	// advantage is left alone. A larger one is mostly worked off before the display
	// is followed again, or the display would pull the clock straight back.
	c.catchingUp = advantage.Abs() >= c.period*3/4 || c.catchingUp && advantage.Abs() >= c.period/4
	if locked := c.pacer.Due() - c.due - c.period; locked != 0 && !c.catchingUp {
		c.due += c.period + clamp(locked, c.period/slewDivisor)
	} else {
		c.due += c.period + clamp(advantage, c.period)/slewDivisor
	}
}

// wait notes that the next frame lacks input, and gives the number of frames newly lost.
// A shorter wait than a frame costs nothing: the frame runs late, the next on time.
func (c *clock) wait(now time.Duration) (lost int) {
	if !c.waiting {
		c.waiting, c.stallMark = true, now
	}
	whole := (now - c.stallMark) / c.period
	c.stallMark += whole * c.period
	c.due += whole * c.period
	return int(whole)
}

func (c *clock) hold() { c.held, c.waiting = true, false }

func clamp(d, limit time.Duration) time.Duration { return min(max(d, -limit), limit) }

// position is the frame that clock.due refers to.
func (c *clock) position() int { return max(c.engine.Head(), c.skipTo) }

// advantageOver is how much earlier than the sender of a packet this peer runs the same frame.
func (c *clock) advantageOver(p *peer, packet *wire.Packet) time.Duration {
	theirDue := c.now - p.link.rtt.Mean/2 + packet.DueIn
	return theirDue + time.Duration(c.position()-packet.Frame)*c.period - c.due
}

// frameAdvantage is how far ahead of where it should be this peer is running.
func (c *clock) frameAdvantage() time.Duration {
	if c.spectating() {
		return time.Duration(spectatorBacklog-c.backlog()) * c.period / spectatorBacklog
	}
	var sum, players time.Duration
	for _, p := range c.peers {
		if c.isPlayer(p) {
			sum += p.advantage
			players++
		}
	}
	return sum / max(players, 1)
}

func (c *clock) followBacklog() {
	if c.spectating() && c.backlog() > spectatorMaxBacklog {
		c.skipTo = c.engine.Known() - spectatorBacklog
	}
}

// synchronize takes in the timing of the newest packet from a peer.
func (c *clock) synchronize(p *peer, packet *wire.Packet) {
	switch {
	case packet.Phase == wire.Holding:
		if p.advantage = 0; !c.isHost() {
			c.hold()
			c.progressAt = c.now
		}
	case !p.link.measured():
	case !c.held:
		// One late packet says little, so each may move the estimate only so far.
		p.advantage += clamp(c.advantageOver(p, packet)-p.advantage, c.period) / 16
	case !c.isHost():
		c.align(p, packet)
	}
}

// align sets a held guest's clock by the host's in one step. Nothing is moving
// on screen, so there is no need to slew.
func (c *clock) align(host *peer, packet *wire.Packet) {
	c.held, c.progressAt, host.advantage = false, c.now, 0
	if c.spectating() {
		c.due = c.now + max(packet.DueIn, 0) + spectatorBacklog*c.period
		return
	}
	c.due = min(c.due+c.advantageOver(host, packet), c.now+time.Second)
	if behind := (c.now - c.due) / c.period; behind > 0 {
		c.skipTo = min(c.position()+int(behind), c.end())
		c.due += behind * c.period
	}
}

// release starts the host's clock, late enough for every player to hear of it first.
func (c *clock) release() {
	var longest time.Duration
	for _, p := range c.peers {
		if c.isPlayer(p) {
			if !p.link.measured() {
				return
			}
			longest = max(longest, p.link.rtt.Mean)
		}
	}
	c.held, c.progressAt = false, c.now
	c.due = c.now + min(longest/2, time.Second/2) + 2*c.period
	c.sendToAllNow()
}

// hostSilence is the gap after which a guest blames the host for all that it
// lacks, since the other guests' inputs come the same way.
const hostSilence = 100 * time.Millisecond

// awaited says who holds the match up.
func (c *clock) awaited() (seats [emu.MaxSeats]bool, host bool) {
	if !c.waiting && !c.held {
		return seats, false
	}
	known := c.engine.Known()
	if !c.isHost() {
		silent := len(c.peers) == 0 || c.now-c.peers[0].link.heardAt > hostSilence
		host = silent || (c.waiting && c.engine.Queue(rollback.EventQueue).Next() == known)
	}
	for seat := range c.cfg.Seats {
		holder := c.schedule.Holder(seat, known)
		p := c.peer(holder)
		switch {
		case holder == c.cfg.Self || holder == room.Nobody || holder.IsViaHost():
		case host:
			seats[seat] = holder == room.Host
		case c.held:
			seats[seat] = c.isHost() && !p.link.measured()
		case known >= c.end():
			seats[seat] = c.isHost() && p.agreed < c.end()
		default:
			seats[seat] = c.engine.Queue(seat).Next() == known
		}
	}
	return seats, host
}
