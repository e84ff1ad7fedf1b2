package match_test

import (
	"slices"
	"testing"
	"time"

	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
)

const (
	ms     = time.Millisecond
	period = time.Second / 60 // the toy's
)

var badLink = netsim.Profile{RTT: 100 * ms, Jitter: 15 * ms, Loss: 0.05}

func bootToy() emu.Console { return emutest.NewToy("toy") }

// toyMatch has a peer in each seat, the host first, and lively players.
func toyMatch(seats, frames int, link netsim.Profile) matchtest.Setup {
	setup := matchtest.Setup{Seed: 1, Boot: bootToy, Config: match.Config{
		ID: 7, Seats: seats, MaxPrediction: match.DefaultMaxPrediction, Delay: 2, End: frames,
		Script: matchtest.Mashing{Seed: 1, Seats: seats, Buttons: emu.AllButtons, Hold: 8, ResetEvery: 500}.Script(0, frames),
	}}
	for seat := range seats {
		setup.Config.Seating[seat] = room.ID(1 + seat)
	}
	setup.Guests = slices.Repeat([]matchtest.Computer{{Link: link}}, seats-1)
	return setup
}

func withSpectator(setup matchtest.Setup, link netsim.Profile) matchtest.Setup {
	setup.Guests = append(setup.Guests, matchtest.Computer{Link: link})
	return setup
}

func sit(t *testing.T, setup matchtest.Setup) *matchtest.Simulation {
	t.Helper()
	sim, err := matchtest.NewSimulation(setup)
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

func join(t *testing.T, sim *matchtest.Simulation, id room.ID, link netsim.Profile) *matchtest.Peer {
	t.Helper()
	peer, err := sim.Join(id, matchtest.Computer{Link: link, Late: time.Second})
	if err != nil {
		t.Fatal(err)
	}
	return peer
}

// finish plays on to the end, which must be that of an offline run with input.
func finish(t *testing.T, sim *matchtest.Simulation, input func(int) emu.Input) {
	t.Helper()
	if err := sim.Finish(2*time.Hour, input); err != nil {
		t.Fatal(err)
	}
}

func play(t *testing.T, setup matchtest.Setup) *matchtest.Simulation {
	t.Helper()
	sim := sit(t, setup)
	finish(t, sim, setup.Config.Script)
	return sim
}

// worstStalls is the most frames that any of the peers lost.
func worstStalls(peers ...*matchtest.Peer) (worst int) {
	for _, peer := range peers {
		worst = max(worst, peer.Match.Status().StalledFrames)
	}
	return worst
}

func eventsOf(peer *matchtest.Peer, kind match.EventKind) []match.Event {
	return slices.DeleteFunc(slices.Clone(peer.Events), func(e match.Event) bool { return e.Kind != kind })
}

func onlyEvent(t *testing.T, peer *matchtest.Peer, kind match.EventKind) match.Event {
	t.Helper()
	events := eventsOf(peer, kind)
	if len(events) != 1 {
		t.Fatalf("peer %d has the events %+v, want one of kind %d", peer.ID, peer.Events, kind)
	}
	return events[0]
}

// flipAt corrupts a byte of the peer's RAM whenever it runs a frame.
func flipAt(peer *matchtest.Peer, frame int) {
	peer.AfterStep = func(ran int) {
		if ran == frame {
			peer.Console.WorkRAM()[5] ^= 0x10
		}
	}
}
