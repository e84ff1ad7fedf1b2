package match

import (
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/wire"
)

// Once a second the governor works out the delay that the last second needed,
// and it judges by the last historyLength of those figures.
const (
	reviewEvery   = time.Second
	historyLength = 27

	// The delay rises to what risingSeconds of the history have needed. A bad
	// spell of three seconds touches five at most, and so changes nothing.
	risingSeconds = 7
	// It falls to what fallingSeconds have needed, which is the calm level after
	// 25 s of calm. The gap between the two numbers keeps it from wandering.
	fallingSeconds = 3

	// The delay rises only if more than this many frames of the history were
	// really lost or late, which is about one in 200.
	toleratedFrames = 8
)

// needHistory is what one cause of trouble, links or machines, has lately needed.
type needHistory struct {
	// delays and badFrames have an element for each second, the newest first.
	delays, badFrames [historyLength]int
}

func (h *needHistory) add(delay, badFrames int) {
	copy(h.delays[1:], h.delays[:])
	copy(h.badFrames[1:], h.badFrames[:])
	h.delays[0], h.badFrames[0] = delay, badFrames
}

// neededFor is the longest delay that at least this many seconds have needed.
func (h *needHistory) neededFor(seconds int) int {
	sorted := h.delays
	slices.Sort(sorted[:])
	return sorted[historyLength-seconds]
}

// lastingNeed is the delay to rise to, or 0 if the trouble does no harm.
func (h *needHistory) lastingNeed() int {
	badFrames := 0
	for _, frames := range h.badFrames {
		badFrames += frames
	}
	if badFrames <= toleratedFrames {
		return 0
	}
	// Trouble that is over needs no delay, however long it lasted.
	return min(h.neededFor(risingSeconds), h.delays[0])
}

// governor moves an automatic delay. Outages and frozen processes do not move
// it, because they lengthen no round trip that linkMeter counts.
type governor struct {
	*shared
	on              bool
	nextReview      time.Duration
	reviewed        wire.LoadStats // the host's own counters at the last review
	links, machines needHistory
}

// newGovernor fills the history with the starting delay, so that the delay does not
// fall before the links have been calm for as long as it otherwise takes.
func newGovernor(s *shared, on bool, delay int) governor {
	g := governor{shared: s, on: on}
	for range historyLength {
		g.links.add(delay, 0)
	}
	return g
}

// next is the delay that should follow the present one, and why.
func (g *governor) next(delay int) (int, wire.DelayCause) {
	links, machines := g.links.lastingNeed(), g.machines.lastingNeed()
	if max(links, machines) > delay {
		// A further rise needs proof that the new delay is too short as well.
		clear(g.links.badFrames[:])
		clear(g.machines.badFrames[:])
		if links >= machines {
			return links, wire.DelayForLink
		}
		return machines, wire.DelayForMachine
	}
	return min(delay, max(g.links.neededFor(fallingSeconds), g.machines.neededFor(fallingSeconds))), wire.DelayNoLongerNeeded
}

// review is the delay that the schedule should have, and the cause if that is a change.
func (g *governor) review() (int, wire.DelayCause) {
	if !g.on || g.now < g.nextReview {
		return g.schedule.Delay, g.schedule.DelayCause
	}
	g.nextReview = g.now + reviewEvery
	stalls, overruns := g.newBadFrames()
	forLinks, forMachines := g.neededDelays()
	g.links.add(forLinks, stalls)
	g.machines.add(forMachines, overruns)
	if lastChangeApplied := g.engine.Confirmed() >= g.schedule.DelayFrom; lastChangeApplied {
		return g.next(g.schedule.Delay)
	}
	return g.schedule.Delay, g.schedule.DelayCause
}

// newBadFrames is the most frames that any player has lost by waiting, and by
// being slow, since the last review.
func (g *governor) newBadFrames() (stalls, overruns int) {
	review := func(now wire.LoadStats, last *wire.LoadStats) {
		stalls = max(stalls, int(now.Stalls-last.Stalls))
		overruns = max(overruns, int(now.Overruns-last.Overruns))
		*last = now
	}
	review(g.meter.loadStats(), &g.reviewed)
	for _, p := range g.peers {
		if g.isPlayer(p) {
			review(p.load, &p.reviewedLoad)
		} else {
			p.reviewedLoad = p.load
		}
	}
	return stalls, overruns
}

// neededDelays is AutoDelay for the links at their worst since the last review,
// and for the usual links with the speed of the machines counted in.
func (g *governor) neededDelays() (forLinks, forMachines int) {
	const most = 2*emu.MaxSeats + 1 // during a handover, with a seatless host
	var worst, usual [most]Path
	usual[0].FrameCost = g.meter.frameCost
	n := 1
	for _, p := range g.peers {
		if peak, rtt := p.link.takePeak(), &p.link.rtt; g.isPlayer(p) {
			// A spike may lie all on one leg of the round trip.
			worst[n] = Path{RTT: 2*peak - rtt.Mean}
			usual[n] = Path{RTT: rtt.Mean, Jitter: rtt.Jitter, FrameCost: p.load.FrameCost}
			n++
		}
	}
	return AutoDelay(g.cfg.MaxPrediction, g.period, worst[:n]), AutoDelay(g.cfg.MaxPrediction, g.period, usual[:n])
}
