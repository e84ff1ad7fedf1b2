package sweep

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"twoup/assets/gamescript"
	"twoup/assets/gametest"
	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// duel seats two players of the built-in NES game across a bad link.
func duel(t *testing.T, game builtin, frames int, script func(int) emu.Input) *matchtest.Simulation {
	t.Helper()
	return must(matchtest.NewSimulation(matchtest.Setup{
		Seed: 1,
		Boot: func() emu.Console { return game.boot(2) },
		Config: match.Config{
			Seats: 2, Seating: wire.Seating{room.Host, 2}, MaxPrediction: match.DefaultMaxPrediction, Delay: 2, End: frames, Script: script,
		},
		Guests: []matchtest.Computer{{Link: netsim.Profile{RTT: 100 * ms, Jitter: 15 * ms, Loss: 0.05}}},
	}))
}

func runOffline(game builtin, frames int, script func(int) emu.Input) emu.Console {
	console := game.boot(2)
	for frame := range frames {
		console.Step(script(frame), emu.Shown)
	}
	return console
}

func TestRealGameOverABadLinkIsTheOfflineGameInRealTime(t *testing.T) {
	const frames = 600
	game := loadBuiltin(t, emu.NES)
	script := game.script(2, frames, 1)
	sim := duel(t, game, frames, script)
	if err := sim.Finish(frames*game.game.Info.FrameRate.Period()*105/100, script); err != nil {
		t.Fatal(err)
	}
	offline := runOffline(game, frames, script)
	for _, peer := range sim.Peers {
		if err := game.progress(peer.Console, 2, frames); err != nil {
			t.Error(err)
		}
		if peer.Result.Digest != offline.State().Digest() || !slices.Equal(peer.Console.Picture().Pixels, offline.Picture().Pixels) {
			t.Errorf("peer %d ended with another state or picture than the offline run", peer.ID)
		}
		if peer.Match.Status().Rollbacks == 0 {
			t.Errorf("peer %d never rolled back", peer.ID)
		}
	}
}

func TestEachSeatSteersItsOwnCycle(t *testing.T) {
	const frames = gamescript.RaceFrame + 40
	game := loadBuiltin(t, emu.NES)
	script := game.script(2, frames, 1)
	sim := duel(t, game, frames, script)
	if err := sim.Finish(time.Minute, script); err != nil {
		t.Fatal(err)
	}
	played := must(gametest.ReadStatus(sim.Peer(2).Console.WorkRAM()))
	for seat := range 2 {
		idle := must(gametest.ReadStatus(runOffline(game, frames, func(frame int) emu.Input {
			in := script(frame)
			if frame >= gamescript.RaceFrame {
				in.Ports[seat] = 0
			}
			return in
		}).WorkRAM()))
		if played.Seats[seat] == idle.Seats[seat] {
			t.Errorf("seat %d ends as %+v with or without its input", seat+1, idle.Seats[seat])
		}
	}
}

func TestFlippedByteInTheRealGameIsADesync(t *testing.T) {
	game := loadBuiltin(t, emu.NES)
	sim := duel(t, game, 600, game.script(2, 600, 1))
	host, guest := sim.Host(), sim.Peer(2)
	guest.AfterStep = func(frame int) {
		if frame == 150 {
			guest.Console.WorkRAM()[0x7F3] ^= 1
		}
	}
	sim.Run(time.Minute)
	if host.Result.End != match.Desync || guest.Result.End != match.Desync || host.Result.Frames > 150+60 {
		t.Fatalf("the host ended with %+v and the guest with %+v", host.Result, guest.Result)
	}
	report, err := host.Match.Report(guest.Match.DesyncStates())
	if err != nil || report.Frame != 150 || len(report.Differences) != 1 || !strings.Contains(report.String(), "[$7F3]") {
		t.Errorf("the report (error %v) is:\n%s", err, report)
	}
}

func TestBatteryRAMIsLentOnlyOnceItsWriteIsConfirmed(t *testing.T) {
	game := loadBuiltin(t, emu.NES)
	script := must(emu.ParseScript(gamescript.QuickRound(2))).At
	sim := duel(t, game, gamescript.QuickRoundFrames+30, script)
	host, offline := sim.Host(), game.boot(2)
	var ran, guessedWrites int
	for host.Result.End == 0 && sim.Now < time.Minute {
		sim.Run(period)
		for ; ran < host.Match.Status().Confirmed; ran++ {
			offline.Step(script(ran), emu.Hidden)
		}
		if !bytes.Equal(host.Console.CartridgeRAM(), offline.CartridgeRAM()) {
			guessedWrites++
		}
		host.Match.WithConfirmed(func(console emu.Console) {
			if !bytes.Equal(console.CartridgeRAM(), offline.CartridgeRAM()) {
				t.Fatalf("lent cartridge RAM that is not that of frame %d", ran)
			}
		})
	}
	if tally, err := gametest.ReadTally(host.Console.CartridgeRAM()); err != nil || tally.RoundWins[0] != 1 || guessedWrites == 0 {
		t.Errorf("the tally is %+v (%v), after %d frames ahead of the confirmed one", tally, err, guessedWrites)
	}
}
