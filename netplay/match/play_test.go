package match_test

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

func TestBadLinkChangesNeitherTheGameNorItsPace(t *testing.T) {
	const frames = 2400
	sim := play(t, toyMatch(2, frames, badLink))
	for _, peer := range sim.Peers {
		status := peer.Match.Status()
		if status.Rollbacks == 0 || status.MaxRollback > match.DefaultMaxPrediction {
			t.Errorf("peer %d rolled back %d times, by up to %d frames", peer.ID, status.Rollbacks, status.MaxRollback)
		}
		if peer.Shown != frames {
			t.Errorf("peer %d showed %d frames, want %d", peer.ID, peer.Shown, frames)
		}
		if limit := frames * period * 102 / 100; peer.OverAt > limit {
			t.Errorf("peer %d took %v, want at most %v", peer.ID, peer.OverAt, limit)
		}
	}
}

func TestScriptTakesEffectOnItsFrameAtAnyDelayInEitherMode(t *testing.T) {
	for _, maxPrediction := range []int{0, match.DefaultMaxPrediction} {
		for _, delay := range []int{0, 1, 7, int(room.MaxDelay)} {
			t.Run(fmt.Sprintf("maxPrediction %d delay %d", maxPrediction, delay), func(t *testing.T) {
				setup := toyMatch(3, 600, badLink)
				setup.Config.MaxPrediction, setup.Config.Delay = maxPrediction, delay
				if rollbacks := play(t, setup).Host().Match.Status().Rollbacks; maxPrediction == 0 && rollbacks > 0 {
					t.Errorf("lockstep rolled back %d times", rollbacks)
				}
			})
		}
	}
}

func TestLockstepWithoutDelayKeepsFullSpeedOnALAN(t *testing.T) {
	setup := toyMatch(2, 1200, netsim.Profile{RTT: 4 * ms, Jitter: ms})
	setup.Config.MaxPrediction, setup.Config.Delay = 0, 0
	if stalls := worstStalls(play(t, setup).Peers...); stalls > 0 {
		t.Errorf("stalled on %d frames", stalls)
	}
}

func TestPadsReachTheirOwnSeatsAfterTheDelayWithoutOpposites(t *testing.T) {
	setup := toyMatch(4, 300, badLink)
	setup.Config.Script, setup.Config.Delay = nil, 5
	setup.Config.Seating = wire.Seating{2, room.Host, room.Nobody, 2}
	setup.Guests = setup.Guests[:1]
	sim := sit(t, setup)
	sim.Run(2 * time.Second)

	guest := sim.Peer(2)
	pressedAt := guest.Match.Status().Frame
	guest.Pads = emu.Pads(emu.ButtonA, emu.ButtonUp, emu.ButtonStart).Ports
	finish(t, sim, func(frame int) emu.Input {
		if frame < pressedAt+5 {
			return emu.Input{}
		}
		return emu.Pads(emu.ButtonA, 0, 0, emu.ButtonUp)
	})
}

// Full spans of five such seats are twice what a link carries, and the
// simulation fails on a packet that is too large.
func TestFiveRestlessPointersFitThePackets(t *testing.T) {
	const frames = 400
	setup := withSpectator(toyMatch(emu.MaxSeats, frames, badLink), netsim.Profile{RTT: 700 * ms})
	setup.Config.Script = matchtest.Mashing{Seed: 1, Seats: emu.MaxSeats, Pointers: ^emu.PortInput(0), Hold: 1}.Script(0, frames)
	finish(t, sit(t, setup), setup.Config.Script)
}

func TestOnlyTheHostResetsAndOnlyOnce(t *testing.T) {
	setup := toyMatch(2, 300, badLink)
	setup.Config.Script = nil
	sim := sit(t, setup)
	sim.Run(time.Second)
	if sim.Peer(2).Match.Host != nil {
		t.Error("a guest has the host's controls")
	}
	sim.Run(time.Second)
	resetAt := sim.Host().Match.Status().Frame + setup.Config.Delay
	sim.Host().Match.Host.SendEvents(emu.EventReset)
	finish(t, sim, func(frame int) emu.Input { return emutest.ResetIf(frame == resetAt) })
}

func TestEveryPeerEndsWithTheLastFramesPictureAndRAMUnderLoss(t *testing.T) {
	lossy := netsim.Profile{RTT: 150 * ms, Jitter: 30 * ms, Loss: 0.25, Reorder: 0.1}
	for seed := range uint64(40) {
		frames := 1 + int(seed)*3
		setup := withSpectator(toyMatch(3, frames, lossy), lossy)
		setup.Seed = seed
		setup.Config.Script = matchtest.Mashing{Seed: seed, Seats: 3, Buttons: emu.AllButtons, Hold: 1}.Script(0, frames)
		offline := bootToy()
		for frame := range frames {
			offline.Step(setup.Config.Script(frame), emu.Shown)
		}
		for _, peer := range play(t, setup).Peers {
			if want := (match.Result{End: match.Finished, Frames: frames, Digest: offline.State().Digest()}); peer.Result != want {
				t.Errorf("seed %d: peer %d has the result %+v, want %+v", seed, peer.ID, peer.Result, want)
			}
			if !slices.Equal(peer.Console.Picture().Pixels, offline.Picture().Pixels) || !bytes.Equal(peer.Console.WorkRAM(), offline.WorkRAM()) {
				t.Errorf("seed %d: peer %d was left with another picture or RAM", seed, peer.ID)
			}
		}
	}
}

func TestConfirmedConsoleHoldsNoGuessAndLeavesTheMatchUndisturbed(t *testing.T) {
	setup := toyMatch(2, 600, badLink)
	sim := sit(t, setup)
	sim.Run(time.Second)
	host, guessing := sim.Host(), 0
	for range 50 {
		sim.Run(110 * ms)
		if status := host.Match.Status(); status.Frame > status.Confirmed {
			guessing++
		}
		host.Match.WithConfirmed(func(console emu.Console) {
			if got, want := console.State().Digest(), host.Digests[len(host.Digests)-1]; got != want {
				t.Errorf("lent the state %s, want %s", got, want)
			}
		})
	}
	if guessing == 0 {
		t.Error("the host was never ahead of its confirmed frame")
	}
	finish(t, sim, setup.Config.Script)
}

func TestPlayersStartTogetherHoweverLateTheyBoot(t *testing.T) {
	setup := toyMatch(3, 300, netsim.Profile{RTT: 120 * ms})
	setup.Host.Late, setup.Guests[1].Late = 20*time.Second, 23*time.Second
	sim := play(t, setup)
	for _, peer := range sim.Peers {
		if apart := (peer.FirstShownAt - sim.Host().FirstShownAt).Abs(); apart > 2*ms || peer.Shown != 300 {
			t.Errorf("peer %d began %v from the host and showed %d frames", peer.ID, apart, peer.Shown)
		}
	}
	if stalls := worstStalls(sim.Peers...); stalls > 0 {
		t.Errorf("stalled on %d frames", stalls)
	}
}

func TestDriftIsSlewedAwayByAtMostOnePercent(t *testing.T) {
	setup := toyMatch(2, 60*120, netsim.Profile{RTT: 100 * ms, Jitter: 10 * ms})
	setup.Guests[0].Drift = 0.012 // 86 frames over the match
	sim := sit(t, setup)
	host := sim.Host()
	var last time.Duration
	host.OnOutput = func(out match.Output) {
		if gap := sim.Now - last; out.Frame > 0 && (gap-period).Abs() > period/100+time.Microsecond {
			t.Fatalf("frame %d came %v after the last", out.Frame, gap)
		}
		last = sim.Now
		if apart := out.Frame - sim.Peer(2).Match.Status().Frame; apart < -2 || apart > 2 {
			t.Fatalf("at frame %d the peers are %d frames apart", out.Frame, apart)
		}
	}
	finish(t, sim, setup.Config.Script)
}

func TestPlayersLockOnToTheirDisplaysAndStayInStep(t *testing.T) {
	const frames = 3600
	for name, tc := range map[string]struct {
		refreshes  [2]time.Duration
		maxJudders int
	}{
		"alike":            {[2]time.Duration{period * 1002 / 1000, period * 1002 / 1000}, 0},
		"one is headless":  {[2]time.Duration{period * 1002 / 1000, 0}, 0},
		"they drift apart": {[2]time.Duration{period * 1002 / 1000, period * 1001 / 1000}, 8},
	} {
		for offset := time.Duration(0); offset < period; offset += period / 5 {
			setup := toyMatch(2, frames, badLink)
			sim := sit(t, setup)
			judders := 0
			for i, peer := range sim.Peers {
				display, last := emu.Refresh{At: offset * time.Duration(i), Period: tc.refreshes[i]}, time.Duration(0)
				peer.Match.FollowDisplay(display)
				peer.OnOutput = func(out match.Output) {
					refresh := (sim.Now - display.At) / max(display.Period, 1)
					if display.Period > 0 && out.Frame > 600 && refresh != last+1 {
						judders++
					}
					last = refresh
				}
			}
			finish(t, sim, setup.Config.Script)
			if stalls := worstStalls(sim.Peers...); judders > tc.maxJudders || stalls > 0 {
				t.Errorf("%s, %v apart: %d frames missed their refresh, and %d stalled", name, offset, judders, stalls)
			}
		}
	}
}

func TestMachineThatWasBusyMakesUpTheTime(t *testing.T) {
	setup := toyMatch(2, 600, netsim.Profile{RTT: 20 * ms})
	sim := sit(t, setup)
	sim.Run(2 * time.Second)
	sim.Peer(2).Freeze(100 * ms)
	sim.Run(200 * ms)
	if host, guest := sim.Host().Match.Status(), sim.Peer(2).Match.Status(); host.Frame-guest.Frame > 1 || host.StalledFrames+guest.StalledFrames > 0 {
		t.Errorf("the host is at %+v and the guest at %+v", host, guest)
	}
	finish(t, sim, setup.Config.Script)
}

func TestAnHourOfPlayAllocatesNothing(t *testing.T) {
	const hour = 60 * 60 * 60
	setup := withSpectator(toyMatch(2, hour+1200, badLink), badLink)
	setup.Config.AutoDelay = true
	sim := sit(t, setup)
	sim.Run(10 * time.Second)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	sim.Run(time.Hour)
	runtime.ReadMemStats(&after)
	// The simulated wires grow a buffer when they set a record, and the runtime has its chores.
	if allocations := after.Mallocs - before.Mallocs; allocations > 200 {
		t.Errorf("%d frames on three peers allocated %d times", hour, allocations)
	}
	finish(t, sim, setup.Config.Script)
}

func TestImpossibleConfigsAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(*match.Config){
		"no self":            func(c *match.Config) { c.Self = room.Nobody },
		"six seats":          func(c *match.Config) { c.Seats = 6 },
		"beyond seats":       func(c *match.Config) { c.Seating[2] = 3 },
		"long maxPrediction": func(c *match.Config) { c.MaxPrediction = 13 },
		"long delay":         func(c *match.Config) { c.Delay = 16 },
		"end then start":     func(c *match.Config) { c.Start = 11 },
	} {
		cfg := toyMatch(2, 10, badLink).Config
		cfg.Self, cfg.Console = room.Host, bootToy()
		spoil(&cfg)
		if _, err := match.New(cfg, 0); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
