package sweep

import (
	"fmt"
	"testing"
	"time"

	"twoup/emu"
	"twoup/netplay/match"
	"twoup/netplay/matchtest"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// ownButton is the button that only one peer presses.
func ownButton(id room.ID) emu.Buttons {
	return [...]emu.Buttons{emu.ButtonA, emu.ButtonB, emu.ButtonX, emu.ButtonY, emu.ButtonL}[id-room.Host]
}

// runTurnsCell passes one pad round five peers on lossy links, and now and then
// puts everybody on one pad.
func runTurnsCell(seed uint64) error {
	const frames, peers = 3600, 5
	c := drawCell(toy{}, 0, peers-1, frames, seed)
	jitter(c)
	loss(c)
	reordering(c)
	c.Config.Seats, c.Config.Seating, c.Config.Script = room.MinSeats, wire.Seating{room.Host}, nil
	sim, err := matchtest.NewSimulation(c.Setup)
	if err != nil {
		return err
	}
	for _, peer := range sim.Peers {
		peer.Pads[0] = emu.PortInput(ownButton(peer.ID))
	}
	host := sim.Host()
	for host.Match.Status().Frame < frames-400 && sim.Now < time.Hour {
		host.Match.Host.Reseat(wire.Seating{room.Host + room.ID(c.IntN(peers))})
		host.Match.Host.SetOnePad(c.IntN(4) == 0, emu.ButtonR)
		sim.Run(c.between(0, 3*time.Second))
	}
	if err := sim.Finish(30*frames*period, nil); err != nil {
		return err
	}
	return checkTurns(host, frames)
}

// checkTurns holds every frame's input to the seating that was announced for it.
func checkTurns(host *matchtest.Peer, frames int) error {
	holder, passes, sharedFrames := room.Host, 0, 0
	for frame := range frames {
		for _, event := range host.Events {
			if event.Kind == match.Reseated && event.Frame == frame {
				holder = event.Seating[0]
				passes++
			}
		}
		pressed := host.InputAt(frame).Ports[0].Buttons()
		if pressed&emu.ButtonR != 0 {
			sharedFrames++
		}
		if pressed&^emu.ButtonR != ownButton(holder) {
			return fmt.Errorf("on frame %d peer %d had the pad, which pressed %v", frame, holder, pressed)
		}
	}
	if passes < 10 || sharedFrames == 0 {
		return fmt.Errorf("the pad was passed only %d times, and shared for %d frames", passes, sharedFrames)
	}
	return nil
}

func TestSweepPassingThePad(t *testing.T) {
	seeds := uint64(3)
	if *full {
		seeds = 100
	}
	for seed := *firstSeed; seed < *firstSeed+seeds; seed++ {
		if err := runTurnsCell(seed); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}
