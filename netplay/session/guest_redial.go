package session

import (
	"errors"
	"math"
	"time"

	"twoup/netplay/link"
	"twoup/netplay/room"
)

const (
	// forever is the time for which a person may keep dialling. They can cancel.
	forever = time.Duration(math.MaxInt64)
	// minRedialTime is how long a guest dials, at least, before it gives up.
	minRedialTime = 5 * time.Second
)

// redial is a guest's attempt to get back to a host that has fallen silent.
type redial struct {
	since time.Duration
	// refused says that the host's computer answered the latest attempt, and that
	// no program was listening there.
	refused bool
}

// watchHost dials again when the host falls silent, and gives up when the host
// can no longer be waiting or playing.
func (g *guest) watchHost() {
	silence := g.host.silence()
	switch {
	case !g.host.closed && silence < suspicious:
		g.hangUp() // the old link has recovered
	case g.stopDialling == nil:
		g.redial = redial{since: g.now()}
		g.dial()
	case g.timeToGiveUp() <= 0:
		g.abandon(HostLost, ErrHostLost)
	}
	if silence >= noticeable || g.stopDialling != nil {
		g.status.Match.WaitingFor, g.status.Match.TimeLeft = room.Set(0).With(room.Host, true), 0
	}
}

func (g *guest) onDialFailed(err error) { g.redial.refused = errors.Is(err, link.ErrRefused) }

func (g *guest) timeToGiveUp() time.Duration {
	dialled := g.now() - max(g.redial.since, g.resumedAt)
	return max(g.hostMayLast()-g.host.silence(), minRedialTime-dialled)
}

// hostMayLast is for how long, after its last packet, the host may still be
// waiting for this guest or playing without it.
func (g *guest) hostMayLast() time.Duration {
	least := idlePatience
	if g.round != nil {
		least = DisconnectTimeout
	}
	most := forever
	if g.player.Bot {
		most = maxPatience
	}
	switch {
	case g.redial.refused:
		return least
	case !g.player.Bot || !g.room.Host().Bot:
		return most // a person waits for as long as they like
	case !g.round.live() || !g.matchSurvivesWithoutUs():
		return least
	}
	status := g.round.match.Status()
	return min(least+time.Duration(status.End-status.Frame)*g.room.Game.FramePeriod, most)
}

func (g *guest) matchSurvivesWithoutUs() bool {
	others := 0
	for _, m := range g.room.Members {
		if m.ID != g.status.Self && !m.Away {
			others += m.Seats.Count()
		}
	}
	return others >= room.MinSeats
}
