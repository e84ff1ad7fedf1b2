package match_test

import (
	"errors"
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

func TestSilentPlayerFreezesTheMatchAndIsNamed(t *testing.T) {
	sim := sit(t, toyMatch(3, 1200, badLink))
	sim.Run(3 * time.Second)
	sim.Peer(3).Kill()
	sim.Run(5 * time.Second)
	for _, peer := range sim.Peers[:2] {
		s := peer.Match.Status()
		if s.WaitingFor != [emu.MaxSeats]bool{2: true} || s.WaitingForHost || s.Waited < 4500*ms {
			t.Errorf("peer %d waits with %+v", peer.ID, s)
		}
		if s.Frame != s.Confirmed+match.DefaultMaxPrediction || s.StallsBySeat[2] < 270 || s.StallsBySeat[0]+s.StallsBySeat[1] > 10 {
			t.Errorf("peer %d froze with %+v", peer.ID, s)
		}
	}
}

func TestSilentHostIsNamedInsteadOfTheGuestsBehindIt(t *testing.T) {
	sim := sit(t, toyMatch(3, 1200, badLink))
	sim.Run(3 * time.Second)
	sim.Host().Kill()
	sim.Run(time.Second)
	guest := sim.Peer(2)
	if s := guest.Match.Status(); s.WaitingFor != [emu.MaxSeats]bool{0: true} || !s.WaitingForHost {
		t.Errorf("waits with %+v", s)
	}
	guest.Match.Stop(match.Stopped)
	want := match.Result{End: match.Stopped, Frames: len(guest.Digests), Digest: guest.Digests[len(guest.Digests)-1]}
	if got, over := guest.Match.Result(); !over || got != want || guest.Console.State().Digest() != want.Digest {
		t.Errorf("stopped with %+v, want its last confirmed state %+v", got, want)
	}
}

func TestRemovedPlayersSeatIsNeutralFromTheNamedFrame(t *testing.T) {
	setup := withSpectator(toyMatch(3, 1200, badLink), badLink)
	sim := sit(t, setup)
	sim.Run(3 * time.Second)
	sim.Peer(2).Kill()
	sim.Run(2 * time.Second)
	sim.Host().Match.Host.Remove(2)
	sim.Run(time.Second)
	emptied := onlyEvent(t, sim.Host(), match.Reseated)
	finish(t, sim, func(frame int) emu.Input {
		in := setup.Config.Script(frame)
		if frame >= emptied.Frame {
			in.Ports[1] = 0
		}
		return in
	})
	for _, id := range []room.ID{1, 3, 4} {
		if got := onlyEvent(t, sim.Peer(id), match.Reseated).Seating; got != (wire.Seating{1, 0, 3}) {
			t.Errorf("peer %d was told of the seating %v", id, got)
		}
	}
}

func TestRestartedPlayerResumesWithoutLosingAFrame(t *testing.T) {
	setup := toyMatch(3, 1200, badLink)
	sim := sit(t, setup)
	sim.Run(3 * time.Second)
	sim.Peer(2).Kill()
	sim.Run(10 * time.Second)
	join(t, sim, 2, badLink)
	sim.Run(2 * time.Second)
	stalls := worstStalls(sim.Host())
	finish(t, sim, setup.Config.Script)
	if more := worstStalls(sim.Host()) - stalls; more > 10 {
		t.Errorf("stalled on %d more frames after the return", more)
	}
}

func TestNobodyWaitsForSpectators(t *testing.T) {
	setup := toyMatch(2, 1800, netsim.Profile{RTT: 40 * ms})
	flaky := netsim.Profile{RTT: 300 * ms, Jitter: 30 * ms, Loss: 0.1, Faults: []netsim.Fault{{Start: 5 * time.Second, Length: 8 * time.Second}}}
	sim := sit(t, withSpectator(setup, flaky))
	sim.Run(10 * time.Second)
	late := join(t, sim, 4, badLink)
	sim.Run(3 * time.Second)
	if behind := sim.Host().Match.Status().Frame - late.Match.Status().Frame; behind > 20 {
		t.Errorf("the late spectator is still %d frames behind", behind)
	}
	finish(t, sim, setup.Config.Script)
	if stalls := worstStalls(sim.Peers[:2]...); stalls > 0 {
		t.Errorf("the players stalled on %d frames", stalls)
	}
	if rollbacks := late.Match.Status().Rollbacks; rollbacks > 0 {
		t.Errorf("a spectator rolled back %d times", rollbacks)
	}
}

func TestSpectatorThatCannotKeepUpIsDropped(t *testing.T) {
	setup := withSpectator(toyMatch(2, 6000, badLink), badLink)
	sim := sit(t, setup)
	sim.Run(time.Second)
	sim.Peer(3).Kill()
	finish(t, sim, setup.Config.Script)
	if event := onlyEvent(t, sim.Host(), match.Dropped); event.Peer != 3 || !errors.Is(event.Err, match.ErrTooFarBehind) {
		t.Errorf("dropped with %+v", event)
	}
}

func TestSeatsChangeHandsAtTheNamedFrame(t *testing.T) {
	for name, after := range map[string]wire.Seating{
		"a spectator for a player": {1, 3},
		"a newcomer for the host":  {4, 2},
		"two players swap":         {2, 1},
		"one takes both":           {3, 3},
		"a seat is left empty":     {0, 2},
	} {
		t.Run(name, func(t *testing.T) {
			setup := withSpectator(toyMatch(2, 900, badLink), badLink)
			setup.Config.Script = nil
			sim := sit(t, setup)
			sim.Run(2 * time.Second)
			join(t, sim, 4, badLink)
			sim.Host().Match.Host.Reseat(after)

			for _, peer := range sim.Peers {
				peer.Pads = emu.Pads(signature(peer.ID), signature(peer.ID)).Ports
			}
			finish(t, sim, nil)

			handover := onlyEvent(t, sim.Host(), match.Reseated).Frame
			for _, peer := range sim.Peers {
				if got := onlyEvent(t, peer, match.Reseated); got.Frame != handover || got.Seating != after {
					t.Errorf("peer %d was told %+v, and the host frame %d", peer.ID, got, handover)
				}
			}
			for frame, seating := range map[int]wire.Seating{handover - 1: setup.Config.Seating, handover: after, 899: after} {
				if got, want := sim.Host().InputAt(frame), emu.Pads(signature(seating[0]), signature(seating[1])); got != want {
					t.Errorf("frame %d has the pads %v, want %v", frame, got, want)
				}
			}
			if stalls := worstStalls(sim.Host()); stalls > 10 {
				t.Errorf("the host stalled on %d frames", stalls)
			}
		})
	}
}

// signature is the button by which a peer's input is recognised.
func signature(id room.ID) emu.Buttons { return 1 << id >> 1 }

func TestDelayChangesForEveryoneAtOneFrame(t *testing.T) {
	setup := toyMatch(3, 900, badLink)
	sim := sit(t, setup)
	for _, delay := range []int{9, 0} {
		sim.Run(3 * time.Second)
		sim.Host().Match.Host.SetDelay(delay, false)
	}
	finish(t, sim, setup.Config.Script)
	want := eventsOf(sim.Host(), match.DelayChanged)
	for _, peer := range sim.Peers {
		got := eventsOf(peer, match.DelayChanged)
		if len(got) != 2 || got[0] != want[0] || got[1] != want[1] || got[0].Delay != 9 || got[1].Delay != 0 || got[0].Cause != wire.DelayByHost {
			t.Errorf("peer %d was told %+v, and the host %+v", peer.ID, got, want)
		}
	}
}

func TestPauseStopsEveryoneAndBlamesNobody(t *testing.T) {
	setup := withSpectator(toyMatch(3, 900, badLink), badLink)
	setup.Config.Delay = 4
	sim := sit(t, setup)
	sim.Run(3 * time.Second)
	sim.Host().Match.Host.SetPaused(true)
	sim.Run(time.Minute)
	for _, peer := range sim.Peers {
		if s := peer.Match.Status(); !s.Held || s.Frame > 200 || s.Waited > 200*ms {
			t.Errorf("peer %d is at %+v", peer.ID, s)
		}
	}
	sim.Host().Match.Host.SetPaused(false)
	finish(t, sim, setup.Config.Script)
	if stalls := worstStalls(sim.Peers[:3]...); stalls > 3 {
		t.Errorf("stalled on %d frames", stalls)
	}
}

func TestFinishStopsAnOpenMatchOnOneFrame(t *testing.T) {
	for _, paused := range []bool{false, true} {
		setup := withSpectator(toyMatch(4, 900, badLink), badLink)
		setup.Config.End = 0
		sim := sit(t, setup)
		sim.Run(3 * time.Second)
		sim.Host().Match.Host.SetPaused(paused)
		sim.Run(time.Second)
		asked := sim.Host().Match.Status().Frame
		sim.Host().Match.Host.Finish()
		finish(t, sim, setup.Config.Script)
		if frames := sim.Host().Result.Frames; frames < asked || frames > asked+5 {
			t.Errorf("asked at frame %d, finished at %d", asked, frames)
		}
	}
}

func TestMatchContinuesFromAStateAtAnyFrame(t *testing.T) {
	const start, end = 1_000_003, 1_000_603
	saved := emu.StateFileOf(play(t, toyMatch(2, 100, badLink)).Host().Console).Encode()
	setup := toyMatch(2, 0, badLink)
	setup.Config.Start, setup.Config.End = start, end
	setup.Config.Script = matchtest.Mashing{Seats: 2, Buttons: emu.AllButtons, Hold: 3}.Script(start, end)
	setup.Boot = func() emu.Console {
		console := bootToy()
		if err := emu.LoadStateFile(console, saved); err != nil {
			t.Fatal(err)
		}
		return console
	}
	if got := play(t, setup).Host().Result.Frames; got != end {
		t.Errorf("finished at frame %d", got)
	}
}

func TestStoppingAsFinishedRunsWhatASpectatorHolds(t *testing.T) {
	for _, cutAt := range []time.Duration{time.Second, time.Hour} {
		sim := sit(t, withSpectator(toyMatch(2, 300, netsim.Profile{}), netsim.Profile{Faults: []netsim.Fault{{Start: cutAt, Length: time.Hour}}}))
		for sim.Host().Match.Status().Confirmed < 300 {
			sim.Run(ms)
		}
		spectator := sim.Peer(3).Match
		spectator.Stop(match.Finished)
		got, _ := spectator.Result()
		if complete := cutAt == time.Hour; complete != (got.End == match.Finished) || complete != (got.Frames == 300) || complete == (got.End == match.FellBehind) {
			t.Errorf("cut off at %v, it stopped with %+v", cutAt, got)
		}
	}
}
