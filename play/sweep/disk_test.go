package sweep

import (
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/wire"
	"twoup/play"
)

func TestDiskGameLoadsSavesAndChangesSidesOverABadLink(t *testing.T) {
	const frames, saves, payload, red = 640, 0x301, 0x304, 0x16
	game := must(must(play.Load("../../testdata/disks/game.fds", play.LoadOptions{})).UsingBIOS("../../testdata/disks/bios.rom"))
	// The guest saves and then asks for the last side, which the host inserts. The
	// other presses make the peers guess wrongly while the drive runs.
	script := must(emu.ParseScript([]byte(`
		160 2 a
		163 2 -
		200 1 up
		230 2 up
		250 1 -
		330 2 start
		333 2 -
		350 disk 4
		440 2 up
		460 1 up`)))
	for _, overclock := range []bool{false, true} {
		machine := game.Machine()
		machine.Overclock = overclock
		sim := must(matchtest.NewSimulation(matchtest.Setup{
			Seed: 1,
			Boot: func() emu.Console { return must(game.Boot(emu.Config{Machine: machine})) },
			Config: match.Config{
				Seats: 2, Seating: wire.Seating{room.Host, 2}, MaxPrediction: match.DefaultMaxPrediction, Delay: 1, End: frames, Script: script.At,
			},
			Guests: []matchtest.Computer{{Link: netsim.Profile{RTT: 100 * ms, Jitter: 15 * ms, Loss: 0.05}}},
		}))
		// Finish compares every peer with an offline run.
		if err := sim.Finish(15*time.Second, script.At); err != nil {
			t.Fatal(err)
		}
		for _, peer := range sim.Peers {
			if ram := peer.Console.WorkRAM(); ram[saves] != 2 || ram[payload] != red || peer.Match.Status().Rollbacks == 0 {
				t.Errorf("overclock %v, peer %d: %d saves, payload $%02X, %d rollbacks", overclock, peer.ID, ram[saves], ram[payload], peer.Match.Status().Rollbacks)
			}
		}
	}
}
