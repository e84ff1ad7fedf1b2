package sweep

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"twoup/emu/emutest"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
)

// These cells start from links on which the least delay is enough. Besides the
// digests, they hold the delay at the end and the players' stalls to a limit.
const (
	recoveryFrames = 60 * 60
	// Trouble ends by lastTrouble, which leaves the delay 30 s to come down.
	lastTrouble = 28 * time.Second
	// Trouble, and the counting of stalls, begin at firstTrouble. A loss just as the
	// match starts can cost a few frames on any link.
	firstTrouble = 2 * time.Second
)

// A hardship troubles a cell. It gives what must be done to the running match,
// if anything, and for how long the players may have to stand still.
type hardship func(*cell) (during func(*matchtest.Simulation), frozen time.Duration)

var hardships = map[string]hardship{
	"bad-spell": func(c *cell) (func(*matchtest.Simulation), time.Duration) {
		return nil, bufferbloat(c, time.Second, 3*time.Second)
	},
	"long-bad-spell": func(c *cell) (func(*matchtest.Simulation), time.Duration) {
		return nil, bufferbloat(c, 8*time.Second, 15*time.Second)
	},
	"frozen-process": frozenProcess,
	"thin-uplink":    thinUplink,
}

// bufferbloat delays one player's packets for a while, and gives how long that is.
func bufferbloat(c *cell, shortest, longest time.Duration) time.Duration {
	length := c.between(shortest, longest)
	spell := netsim.Fault{Start: c.between(firstTrouble, lastTrouble-length), Length: length, Delay: c.between(150*ms, 400*ms)}
	c.Guests[c.IntN(c.Config.Seats-1)].Link.Faults = []netsim.Fault{spell}
	return length + 2*spell.Delay
}

func frozenProcess(c *cell) (func(*matchtest.Simulation), time.Duration) {
	const times = 8
	length := c.between(100*ms, 2*time.Second)
	return func(sim *matchtest.Simulation) {
		for range times {
			sim.Run(length + time.Second)
			sim.Peers[c.IntN(c.Config.Seats)].Freeze(length)
		}
	}, times * length
}

// thinUplink gives the host 1 Mbit/s, and eight spectators.
func thinUplink(c *cell) (func(*matchtest.Simulation), time.Duration) {
	c.Guests = append(c.Guests, slices.Repeat(c.Guests[:1], 7)...)
	uplink := netsim.NewUplink(1_000_000)
	c.eachLink(func(l *netsim.Profile) { l.Uplink = uplink })
	return nil, 0
}

func runRecoveryCell(apply hardship, seats int, seed uint64) error {
	c := drawCell(toy{}, 0, seats, recoveryFrames, seed)
	c.Config.Delay, c.Config.AutoDelay = match.MinAutoDelay, true
	c.eachLink(func(l *netsim.Profile) { *l = netsim.Profile{RTT: c.between(10*ms, 80*ms), Jitter: 3 * ms, Loss: 0.01} })
	during, frozen := apply(c)
	sim, err := matchtest.NewSimulation(c.Setup)
	if err != nil {
		return err
	}
	sim.Run(firstTrouble)
	var startStalls []int
	for _, player := range sim.Peers[:seats] {
		startStalls = append(startStalls, player.Match.Status().StalledFrames)
	}
	if during != nil {
		during(sim)
	}
	if err := sim.Finish(2*recoveryFrames*period, c.Config.Script); err != nil {
		return err
	}
	for seat, player := range sim.Peers[:seats] {
		s := player.Match.Status()
		if stalls := s.StalledFrames - startStalls[seat]; s.Delay != match.MinAutoDelay || stalls > int(frozen/period) {
			return fmt.Errorf("peer %d ended with a delay of %d, and stalled %d frames for %v of trouble", player.ID, s.Delay, stalls, frozen)
		}
	}
	return nil
}

// With this seed, four pointers and their buttons change in every frame. That is
// more than the line carries at the usual rate of packets.
func TestAQueueOnTheHostsUplinkDoesNotSustainItself(t *testing.T) {
	if err := runRecoveryCell(thinUplink, 4, 12); err != nil {
		t.Fatal(err)
	}
}

func TestSweepRecovery(t *testing.T) {
	seeds := emutest.Seeds(t, 1)
	if *full {
		seeds = 50
	}
	for name, apply := range hardships {
		for seats := 2; seats <= 4; seats++ {
			t.Run(fmt.Sprintf("%s/%d-seats", name, seats), func(t *testing.T) {
				t.Parallel()
				for seed := *firstSeed; seed < *firstSeed+seeds; seed++ {
					if err := runRecoveryCell(apply, seats, seed); err != nil {
						t.Fatalf("seed %d: %v", seed, err)
					}
				}
			})
		}
	}
}
