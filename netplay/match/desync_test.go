package match_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// The toy overwrites the flipped byte within 16 frames, so only a digest of
// every frame can catch it.
func TestFlippedByteStopsEveryoneWithinASecond(t *testing.T) {
	for _, victim := range []room.ID{room.Host, 2, 3} {
		sim := sit(t, withSpectator(toyMatch(3, 3000, badLink), badLink))
		flipAt(sim.Peer(victim), 400)
		sim.Run(time.Minute)
		for _, peer := range sim.Peers {
			got := peer.Result
			if got.End != match.Desync || got.Frames > 400+60 || (victim != room.Host && got.Desynced != victim) {
				t.Errorf("with peer %d corrupted, peer %d ended with %+v", victim, peer.ID, got)
			}
			other := sim.Peer(victim)
			switch {
			case peer == other && victim == room.Host:
				other = sim.Peer(got.Desynced)
			case peer == other:
				other = sim.Host()
			}
			wantReport(t, peer, other, "First bad frame: 400\nParts: CPU and RAM\n", "toy.RAM[$5]")
		}
	}
}

func TestFlipOnTheLastFrameIsNotFinished(t *testing.T) {
	sim := sit(t, toyMatch(3, 200, badLink))
	flipAt(sim.Peer(3), 199)
	sim.Run(time.Minute)
	for _, peer := range sim.Peers {
		if peer.Result.End != match.Desync {
			t.Errorf("peer %d ended with %+v", peer.ID, peer.Result)
		}
	}
}

func TestDifferentBootsRunNoFrame(t *testing.T) {
	setup := toyMatch(2, 200, badLink)
	var boots byte
	setup.Boot = func() emu.Console {
		console := bootToy()
		boots++
		console.CartridgeRAM()[3] = boots
		return console
	}
	sim := sit(t, setup)
	sim.Run(time.Minute)
	for _, peer := range sim.Peers {
		if peer.Result.End != match.Desync || peer.Shown > 0 {
			t.Errorf("peer %d showed %d frames and ended with %+v", peer.ID, peer.Shown, peer.Result)
		}
	}
	wantReport(t, sim.Host(), sim.Peer(2), "from the start\nParts: cartridge\n", "battery[$3]")
}

func TestSpectatorsDesyncDropsOnlyThatSpectator(t *testing.T) {
	setup := withSpectator(toyMatch(2, 900, badLink), badLink)
	sim := sit(t, setup)
	spectator := sim.Peer(3)
	flipAt(spectator, 400)
	sim.Run(10 * time.Second)
	if spectator.Result.End != match.Desync {
		t.Errorf("the spectator ended with %+v", spectator.Result)
	}
	if event := onlyEvent(t, sim.Host(), match.Dropped); event.Peer != 3 || !errors.Is(event.Err, match.ErrDesync) {
		t.Errorf("dropped with %+v", event)
	}
	spectator.Kill()
	finish(t, sim, setup.Config.Script)
	wantReport(t, sim.Host(), spectator, "First bad frame: 400\n", "toy.RAM[$5]")
	wantReport(t, spectator, sim.Host(), "First bad frame: 400\n", "toy.RAM[$5]")
}

func TestStatesThatAgreeOrAreGarbageGiveNoReport(t *testing.T) {
	sim := sit(t, toyMatch(3, 600, badLink))
	flipAt(sim.Peer(3), 100)
	sim.Run(time.Minute)
	bystander := sim.Peer(2).Match
	if _, err := bystander.Report(sim.Host().Match.DesyncStates()); !errors.Is(err, match.ErrNoDifference) {
		t.Errorf("the host's states gave %v", err)
	}
	if _, err := bystander.Report([]byte("nonsense")); !errors.Is(err, wire.ErrMalformed) {
		t.Errorf("garbage gave %v", err)
	}
}

// wantReport checks that the two differ in just one field, and the report's text.
func wantReport(t *testing.T, peer, other *matchtest.Peer, text, field string) {
	t.Helper()
	report, err := peer.Match.Report(other.Match.DesyncStates())
	if err != nil || len(report.Differences) != 1 || !strings.Contains(report.String(), text) || !strings.Contains(report.String(), field) {
		t.Errorf("peer %d reports on peer %d (error %v):\n%s", peer.ID, other.ID, err, report)
	}
}
