package sweep

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

var (
	full      = flag.Bool("full", false, "run the whole matrix")
	firstSeed = flag.Uint64("seed", 1, "the first seed of every cell")
)

const (
	ms     = time.Millisecond
	period = time.Second / 60
)

// cell is one match being drawn up. It starts with a random but orderly link
// for each guest, the last of which is a spectator.
type cell struct {
	*rand.Rand
	matchtest.Setup
	frames int
}

func (c *cell) between(low, high time.Duration) time.Duration {
	return low + time.Duration(c.Int64N(int64(high-low)+1))
}

func (c *cell) moment() time.Duration { return c.between(0, time.Duration(c.frames)*period) }

func (c *cell) eachLink(change func(*netsim.Profile)) {
	for i := range c.Guests {
		change(&c.Guests[i].Link)
	}
}

func (c *cell) eachComputer(change func(*matchtest.Computer)) {
	change(&c.Host)
	for i := range c.Guests {
		change(&c.Guests[i])
	}
}

func jitter(c *cell) { c.eachLink(func(l *netsim.Profile) { l.Jitter = c.between(0, 30*ms) }) }

func loss(c *cell) { c.eachLink(func(l *netsim.Profile) { l.Loss = c.Float64() / 10 }) }

func heavyLoss(c *cell) { c.eachLink(func(l *netsim.Profile) { l.Loss = 0.25 }) }

func bursts(c *cell) { c.eachLink(func(l *netsim.Profile) { l.Loss, l.Burst = 0.1, 2+8*c.Float64() }) }

func duplicates(c *cell) { c.eachLink(func(l *netsim.Profile) { l.Duplicate = 0.3 }) }

func reordering(c *cell) { c.eachLink(func(l *netsim.Profile) { l.Reorder = 0.2 }) }

func oneWayFaults(c *cell) {
	c.eachLink(func(l *netsim.Profile) {
		l.Faults = append(l.Faults,
			netsim.Fault{Start: c.moment(), Length: c.between(100*ms, 2*time.Second), Only: netsim.Up + netsim.Direction(c.IntN(2))},
			netsim.Fault{Start: c.moment(), Length: time.Second, Every: 9 * time.Second, Delay: c.between(ms, 400*ms), Only: netsim.Up + netsim.Direction(c.IntN(2))})
	})
}

func outages(c *cell) {
	c.eachLink(func(l *netsim.Profile) {
		l.Faults = append(l.Faults, netsim.Fault{Start: c.moment(), Length: c.between(100*ms, 5*time.Second), Every: 40 * time.Second})
	})
}

func drift(c *cell) {
	c.eachComputer(func(r *matchtest.Computer) { r.Drift = (c.Float64() - 0.5) / 50 })
}

func slowMachine(c *cell) {
	slow := &c.Host
	if i := c.IntN(len(c.Guests) + 1); i < len(c.Guests) {
		slow = &c.Guests[i]
	}
	slow.FrameCost = c.between(2*ms, 10*ms)
}

// wraps starts just short of where stamps, sequence numbers and the rings of
// inputs and digests all come round.
func wraps(c *cell) {
	c.eachComputer(func(r *matchtest.Computer) { r.Origin, r.Late = 1<<16*wire.Tick-c.between(ms, 30*ms), 0 })
	c.Config.Start = rollback.History<<c.IntN(18) - 1 - c.IntN(c.frames)%rollback.History
}

func lockstep(c *cell) { c.Config.MaxPrediction = 0 }

// troubles are the rows of the matrix. In "churn", people come, go and move.
var troubles = []struct {
	name  string
	apply []func(*cell)
}{
	{"latency", nil},
	{"jitter", []func(*cell){jitter}},
	{"loss", []func(*cell){jitter, loss}},
	{"heavy-loss", []func(*cell){jitter, heavyLoss}},
	{"bursts", []func(*cell){jitter, bursts}},
	{"duplicates", []func(*cell){jitter, loss, duplicates}},
	{"reordering", []func(*cell){jitter, loss, reordering}},
	{"one-way", []func(*cell){jitter, loss, oneWayFaults}},
	{"outages", []func(*cell){jitter, loss, outages}},
	{"drift", []func(*cell){jitter, loss, drift}},
	{"slow-peer", []func(*cell){jitter, loss, slowMachine}},
	{"wraps", []func(*cell){jitter, loss, reordering, wraps}},
	{"lockstep", []func(*cell){jitter, loss, lockstep}},
	{"churn", []func(*cell){jitter, loss, reordering}},
	{"everything", []func(*cell){jitter, bursts, duplicates, reordering, oneWayFaults, outages, drift, slowMachine, wraps}},
}

func drawCell(s subject, trouble, seats, frames int, seed uint64) *cell {
	c := &cell{Rand: rand.New(rand.NewPCG(seed, uint64(trouble<<8|seats))), frames: frames}
	c.Seed = c.Uint64()
	c.Boot = func() emu.Console { return s.boot(seats) }
	c.Config = match.Config{ID: wire.MatchID(c.Uint32()), Seats: seats, MaxPrediction: match.DefaultMaxPrediction, Delay: match.MinAutoDelay, AutoDelay: true}
	if c.IntN(2) == 0 {
		c.Config.Delay, c.Config.AutoDelay = c.IntN(int(room.MaxDelay)+1), false
	}
	for seat, id := range c.Perm(seats) {
		c.Config.Seating[seat] = room.ID(1 + id)
		rtt := min(max(c.between(-30*ms, 330*ms), 0), 300*ms) // often one of the extremes
		c.Guests = append(c.Guests, matchtest.Computer{Link: netsim.Profile{RTT: rtt}})
	}
	c.eachComputer(func(r *matchtest.Computer) { r.Origin, r.Late = c.between(0, time.Hour), c.between(0, time.Second) })
	for _, apply := range troubles[trouble].apply {
		apply(c)
	}
	start, script := c.Config.Start, s.script(seats, frames, seed)
	c.Config.End = start + frames
	c.Config.Script = func(frame int) emu.Input { return script(frame - start) }
	return c
}

// churn has the host do all that it can, short of emptying a seat, so the
// script still decides every input.
func (c *cell) churn(sim *matchtest.Simulation) error {
	host := sim.Host().Match
	for host.Status().Frame < c.Config.End-100 && sim.Now < time.Hour {
		switch c.IntN(4) {
		case 0:
			var seating wire.Seating
			for seat := range c.Config.Seats {
				seating[seat] = room.ID(1 + c.IntN(1+len(c.Guests)))
			}
			host.Host.Reseat(seating)
		case 1:
			restarted := c.IntN(len(c.Guests))
			if _, err := sim.Join(room.ID(2+restarted), c.Guests[restarted]); err != nil {
				return err
			}
		case 2:
			host.Host.SetDelay(c.IntN(int(room.MaxDelay)+1), c.IntN(2) == 0)
		case 3:
			host.Host.SetPaused(true)
			sim.Run(c.between(0, time.Second))
			host.Host.SetPaused(false)
		}
		sim.Run(c.between(0, 1500*ms))
	}
	return nil
}

func runCell(s subject, trouble, seats, frames int, seed uint64) error {
	c := drawCell(s, trouble, seats, frames, seed)
	sim, err := matchtest.NewSimulation(c.Setup)
	if err != nil {
		return err
	}
	if troubles[trouble].name == "churn" {
		if err := c.churn(sim); err != nil {
			return err
		}
	}
	// Lockstep with no delay over the longest path runs at a twentieth of full speed.
	if err := sim.Finish(30*time.Duration(frames)*period, c.Config.Script); err != nil {
		return err
	}
	return s.progress(sim.Host().Console, seats, frames)
}

// sweep runs the cells that pick accepts, and logs how many frames passed.
func sweep(t *testing.T, s subject, frames, seeds int, pick func(trouble string, seats int) bool) {
	t.Helper()
	var matches atomic.Int64
	t.Cleanup(func() { t.Logf("%d matches passed, of %d frames in all", matches.Load(), matches.Load()*int64(frames)) })
	for trouble := range troubles {
		for seats := 2; seats <= s.mostSeats(); seats++ {
			if !*full && !pick(troubles[trouble].name, seats) {
				continue
			}
			t.Run(fmt.Sprintf("%s/%d-seats", troubles[trouble].name, seats), func(t *testing.T) {
				t.Parallel()
				for seed := *firstSeed; seed < *firstSeed+uint64(seeds); seed++ {
					if err := runCell(s, trouble, seats, frames, seed); err != nil {
						t.Fatalf("seed %d: %v", seed, err)
					}
					matches.Add(1)
				}
			})
		}
	}
}

func TestSweepStandIn(t *testing.T) {
	frames, seeds := 1000, int(emutest.Seeds(t, 1))
	if *full {
		frames, seeds = 5000, 50
	}
	sweep(t, toy{}, frames, seeds, func(string, int) bool { return true })
}

func TestSweepRealConsoles(t *testing.T) {
	frames := 200
	if *full {
		frames = 1200
	}
	for _, system := range systems {
		t.Run(string(system), func(t *testing.T) {
			sweep(t, loadBuiltin(t, system), frames, 1, func(trouble string, seats int) bool {
				return (trouble == "everything" && seats == 3) || (trouble == "churn" && seats == 2)
			})
		})
	}
}
