package match_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"twoup/emu"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

func drawSpan(t *rapid.T, label string, mostMillis int) time.Duration {
	return time.Duration(rapid.IntRange(0, mostMillis).Draw(t, label)) * ms
}

func drawRig(t *rapid.T) matchtest.Computer {
	return matchtest.Computer{Late: drawSpan(t, "late", 1500), Link: netsim.Profile{
		RTT: drawSpan(t, "rtt", 300), Jitter: drawSpan(t, "jitter", 30), Reorder: 0.1,
		Loss:   float64(rapid.IntRange(0, 25).Draw(t, "loss")) / 100,
		Faults: []netsim.Fault{{Start: drawSpan(t, "outage", 5000), Length: drawSpan(t, "length", 2000), Every: 5 * time.Second}},
	}}
}

func TestAllWhoStayAgreeWhateverTheHostDoes(t *testing.T) {
	const lastGuest = 6
	rapid.Check(t, func(t *rapid.T) {
		seats := rapid.IntRange(2, 4).Draw(t, "seats")
		setup := toyMatch(seats, 20_000, netsim.Profile{})
		setup.Config.MaxPrediction = rapid.SampledFrom([]int{0, 8, 12}).Draw(t, "maxPrediction")
		for i := range setup.Guests {
			setup.Guests[i] = drawRig(t)
		}
		sim, err := matchtest.NewSimulation(setup)
		if err != nil {
			t.Fatal(err)
		}
		host := sim.Host().Match.Host
		guest := func(t *rapid.T) room.ID { return room.ID(rapid.IntRange(2, lastGuest).Draw(t, "guest")) }
		t.Repeat(map[string]func(*rapid.T){
			"wait":  func(t *rapid.T) { sim.Run(drawSpan(t, "span", 1500)) },
			"delay": func(t *rapid.T) { host.SetDelay(rapid.IntRange(0, int(room.MaxDelay)).Draw(t, "frames"), true) },
			"break": func(t *rapid.T) { host.SetPaused(rapid.IntRange(0, 3).Draw(t, "vote") == 3) },
			"reset": func(*rapid.T) { host.SendEvents(emu.EventReset) },
			"reseat": func(t *rapid.T) {
				var seating wire.Seating
				for seat := range seating {
					seating[seat] = room.ID(rapid.IntRange(0, lastGuest).Draw(t, "holder"))
				}
				host.Reseat(seating)
			},
			"admit": func(t *rapid.T) {
				if _, err := sim.Join(guest(t), drawRig(t)); err != nil {
					t.Fatal(err)
				}
			},
			"remove": func(t *rapid.T) {
				if peer := sim.Peer(guest(t)); peer != nil {
					peer.Kill()
					sim.Run(drawSpan(t, "unnoticed", 500))
					host.Remove(peer.ID)
				}
			},
		})
		host.Finish()
		if err := sim.Finish(time.Minute, nil); err != nil {
			t.Fatal(err)
		}
	})
}
