package match_test

import (
	"testing"
	"time"

	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

func TestAutoDelayIsTwoUntilSomethingNeedsMore(t *testing.T) {
	rtt := func(millis time.Duration) match.Path { return match.Path{RTT: millis * ms} }
	for name, tc := range map[string]struct {
		maxPrediction int
		paths         []match.Path
		want          int
	}{
		"alone":              {8, nil, 2},
		"two, far apart":     {8, []match.Path{rtt(250)}, 2},
		"guest to guest":     {8, []match.Path{rtt(210), rtt(20), rtt(210)}, 6},
		"one far guest":      {8, []match.Path{rtt(20), rtt(210), rtt(20)}, 2},
		"jitter":             {8, []match.Path{{RTT: 250 * ms, Jitter: 25 * ms}}, 4},
		"a slow peer":        {8, []match.Path{{FrameCost: 4 * ms}, rtt(150)}, 4},
		"a slow peer on LAN": {8, []match.Path{{RTT: ms, FrameCost: 12 * ms}}, 2},
		"lockstep":           {0, []match.Path{rtt(110)}, 5},
		"hopeless":           {8, []match.Path{rtt(2000)}, int(room.MaxDelay)},
	} {
		if got := match.AutoDelay(tc.maxPrediction, period, tc.paths); got != tc.want {
			t.Errorf("%s: delay %d, want %d", name, got, tc.want)
		}
	}
}

const fiveMinutes = 5 * 60 * 60

func automatic(setup matchtest.Setup) matchtest.Setup {
	setup.Config.AutoDelay, setup.Config.Delay = true, match.MinAutoDelay
	return setup
}

// spiky gives each guest a Wi-Fi spike every ten seconds, at a moment of its own.
func spiky(setup matchtest.Setup) matchtest.Setup {
	for i := range setup.Guests {
		start := time.Duration(2+3*i) * time.Second
		setup.Guests[i].Link.Faults = []netsim.Fault{{Start: start, Length: 150 * ms, Every: 10 * time.Second, Delay: 150 * ms}}
	}
	return setup
}

func TestStallsAndTrafficStayWithinTheirBudgets(t *testing.T) {
	const maxBytesPerSecond = 10_000
	for name, tc := range map[string]struct {
		setup     matchtest.Setup
		maxStalls float64
		maxDelay  int
	}{
		"two at 150 ms with 5% loss":  {toyMatch(2, fiveMinutes, netsim.Profile{RTT: 150 * ms, Jitter: 15 * ms, Loss: 0.05}), 0.005, 2},
		"four at 80 ms with spikes":   {spiky(automatic(toyMatch(4, fiveMinutes, netsim.Profile{RTT: 80 * ms, Jitter: 5 * ms}))), 0.01, 7},
		"four at 200 ms with 2% loss": {automatic(toyMatch(4, fiveMinutes, netsim.Profile{RTT: 200 * ms, Jitter: 10 * ms, Loss: 0.02})), 0.01, 9},
	} {
		sim := play(t, tc.setup)
		share := float64(worstStalls(sim.Peers...)) / fiveMinutes
		delay, traffic := sim.Host().Match.Status().Delay, 0
		for _, guest := range sim.Peers[1:] {
			traffic = max(traffic, max(guest.BytesUp, guest.BytesDown)/int(sim.Now.Seconds()))
		}
		t.Logf("%s: %.2f%% of frames stalled, delay %d, %d bytes a second", name, 100*share, delay, traffic)
		if share >= tc.maxStalls || delay > tc.maxDelay || traffic >= maxBytesPerSecond {
			t.Errorf("%s is over budget", name)
		}
	}
}

func TestOutagesDoNotRaiseTheDelay(t *testing.T) {
	link := badLink
	link.Faults = []netsim.Fault{{Start: 3 * time.Second, Length: 2 * time.Second, Every: 7 * time.Second}}
	host := play(t, automatic(toyMatch(2, 3600, link))).Host()
	if s := host.Match.Status(); s.StalledFrames < 600 || s.Delay != match.MinAutoDelay {
		t.Errorf("ended with %+v", s)
	}
}

func TestMachineThatCannotKeepUpRaisesTheDelayAndAllAreTold(t *testing.T) {
	setup := automatic(toyMatch(2, 3600, netsim.Profile{RTT: 200 * ms}))
	setup.Guests[0].FrameCost = 4 * ms
	for _, peer := range play(t, setup).Peers {
		changes := eventsOf(peer, match.DelayChanged)
		if len(changes) == 0 || changes[0].Cause != wire.DelayForMachine || peer.Match.Status().Delay > 6 {
			t.Errorf("peer %d was told %+v", peer.ID, changes)
		}
	}
}

func TestFixedDelayNeverMoves(t *testing.T) {
	host := play(t, toyMatch(3, 1200, netsim.Profile{RTT: 300 * ms})).Host()
	if s := host.Match.Status(); s.StalledFrames == 0 || s.Delay != 2 {
		t.Errorf("ended with %+v", s)
	}
}

func TestABadSpellDoesNotRaiseTheDelay(t *testing.T) {
	for start := 5 * time.Second; start < 6*time.Second; start += 130 * ms {
		link := netsim.Profile{RTT: 30 * ms, Faults: []netsim.Fault{{Start: start, Length: 3 * time.Second, Delay: 300 * ms}}}
		host := play(t, automatic(toyMatch(2, 1800, link))).Host()
		if changes := eventsOf(host, match.DelayChanged); len(changes) != 0 || worstStalls(host) == 0 {
			t.Errorf("a spell at %v stalled %d frames, and led to %+v", start, worstStalls(host), changes)
		}
	}
}

func TestAProcessThatKeepsFreezingDoesNotRaiseTheDelay(t *testing.T) {
	for _, freeze := range []time.Duration{200 * ms, 700 * ms} {
		for frozen := range 2 {
			sim := sit(t, automatic(toyMatch(2, 3600, netsim.Profile{RTT: 60 * ms})))
			for range 40 {
				sim.Run(time.Second)
				sim.Peers[frozen].Freeze(freeze)
			}
			if changes := eventsOf(sim.Host(), match.DelayChanged); len(changes) != 0 || worstStalls(sim.Peers...) < 40 {
				t.Errorf("freezing peer %d for %v stalled %d frames, and led to %+v", frozen, freeze, worstStalls(sim.Peers...), changes)
			}
		}
	}
}

func TestTheDelayRisesForALastingNeedAndComesBackDown(t *testing.T) {
	const start, length = 5 * time.Second, 20 * time.Second
	link := netsim.Profile{RTT: 30 * ms, Faults: []netsim.Fault{{Start: start, Length: length, Delay: 220 * ms}}}
	sim := sit(t, automatic(toyMatch(2, 7200, link)))
	sim.Run(start + length/2)
	stalls := worstStalls(sim.Peers...)
	sim.Run(length/2 + 30*time.Second)
	for _, peer := range sim.Peers {
		changes := eventsOf(peer, match.DelayChanged)
		if len(changes) < 2 || changes[0].Cause != wire.DelayForLink || changes[0].Delay < 6 {
			t.Fatalf("peer %d was told %+v", peer.ID, changes)
		}
		if last := changes[len(changes)-1]; last.Cause != wire.DelayNoLongerNeeded || last.Delay != match.MinAutoDelay {
			t.Errorf("after 30 s of calm, peer %d has been told %+v", peer.ID, changes)
		}
	}
	if more := worstStalls(sim.Peers...) - stalls; more > 6 {
		t.Errorf("%d frames stalled after the delay had risen", more)
	}
}

func TestPadsAreReadOnceForEachFrameHoweverTheMatchStalls(t *testing.T) {
	const frames = 600
	setup := toyMatch(2, frames, badLink)
	setup.Config.MaxPrediction, setup.Config.Script = 0, nil
	sim := sit(t, setup)
	finish(t, sim, nil)
	for _, peer := range sim.Peers {
		if peer.Samples != frames || worstStalls(peer) < 100 {
			t.Errorf("peer %d read its pads %d times for %d frames, and stalled %d", peer.ID, peer.Samples, frames, worstStalls(peer))
		}
	}
}
