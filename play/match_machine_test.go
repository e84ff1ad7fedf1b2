package play

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"twoup/emu"
	"twoup/netplay/netsim"
	"twoup/netplay/room"
	"twoup/netplay/session"
	"twoup/saves"
)

const scriptedFrames = 100

// controllerTest is our cartridge that reads the ports, with some bytes of its header changed.
func controllerTest(t *testing.T, system emu.System, header map[int]byte) *Game {
	t.Helper()
	name := map[emu.System]string{emu.NES: "nes/controllers.nes", emu.SNES: "controllers.sfc"}[system]
	rom := []byte(contentsOf(t, filepath.Join(cartridgeFolder, name)))
	for offset, value := range header {
		rom[offset] = value
	}
	game, err := LoadBytes(name, rom, LoadOptions{})
	must(t, err)
	return game
}

// scriptedMatch plays a script over a lossy link, and gives the guest's console at
// the end. The host must agree with it, and so must the guest's replay.
func scriptedMatch(t *testing.T, hostGame, guestGame *Game, options HostOptions, script emu.Script, own emu.Presentation) (last emu.Console) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "replay")
	synctest.Test(t, func(t *testing.T) {
		host, guest := newSide(t, hostGame), newSide(t, guestGame)
		options.Automation = Automation{Headless: true, Frames: scriptedFrames, Script: &script}
		meet(host, guest, options, Automation{
			Headless: true, Script: &script, Record: path,
			OnResult: func(_ session.Result, console emu.Console) { last = cmp.Or(last, console) },
		})
		guest.Present(own)
		if ours, theirs := host.result(), guest.result(); ours.End != session.Finished || ours.Digest != theirs.Digest || ours.Rollbacks == 0 {
			t.Fatalf("the host ended with %+v, and the guest with %+v", ours, theirs)
		}
	})
	replay, err := saves.ReadReplay(path)
	must(t, err)
	replayer, err := NewReplayer(replay, guestGame, emu.Presentation{})
	must(t, err)
	must(t, replayer.RunToEnd())
	if !replayer.Verifiable || replayer.Divergence() != nil || replayer.Console().State().Digest() != last.State().Digest() {
		t.Errorf("the replay does not end as the match did: %v", replayer.Divergence())
	}
	return last
}

func scriptOf(t *testing.T, text string) emu.Script {
	t.Helper()
	script, err := emu.ParseScript([]byte(text))
	must(t, err)
	return script
}

func TestGuestsPlayOnTheHostsBoardAndWiring(t *testing.T) {
	plain := controllerTest(t, emu.NES, nil)
	nes2 := func(device byte) *Game { return controllerTest(t, emu.NES, map[int]byte{7: 0x08, 15: device}) }
	for name, tc := range map[string]struct {
		host, guest *Game
		chosen      emu.Controllers
		famicom     bool
	}{
		"only the host's header asks for Famicom wiring":  {host: nes2(3), guest: nes2(1), famicom: true},
		"only the guest's header asks for Famicom wiring": {host: nes2(1), guest: nes2(3)},
		"the host chooses Famicom wiring":                 {host: plain, guest: plain, chosen: emu.Controllers{FamicomPads: true}, famicom: true},
		"the guest's header has another board":            {host: nes2(1), guest: controllerTest(t, emu.NES, map[int]byte{6: 0x43})},
	} {
		t.Run(name, func(t *testing.T) {
			options := HostOptions{Shared: true, Settings: room.Settings{Seats: 3, Controllers: tc.chosen}}
			last := scriptedMatch(t, tc.host, tc.guest, options, scriptOf(t, "50 3 a"), emu.Presentation{})
			// The cartridge keeps the second line of port 1 here, which is the Famicom's pad 3.
			if seen := last.WorkRAM()[1] == 0x80; seen != tc.famicom || last.Machine().Board != tc.host.Info.Resolved {
				t.Errorf("the guest ran on %+v, and its pad 3 gave $%02X", last.Machine(), last.WorkRAM()[1])
			}
		})
	}
}

func TestEveryDevicePlaysALossyMatch(t *testing.T) {
	for _, tc := range []struct {
		system      emu.System
		controllers emu.Controllers
	}{
		{emu.NES, emu.Controllers{Port1: emu.DeviceZapper, Port2: emu.DeviceZapper}},
		{emu.NES, emu.Controllers{Port1: emu.DeviceFamicomPaddle, Port2: emu.DevicePaddle}},
		{emu.SNES, emu.Controllers{Port1: emu.DeviceMouse, Port2: emu.DeviceMouse}},
		{emu.SNES, emu.Controllers{Port2: emu.DeviceSuperScope}},
	} {
		t.Run(tc.controllers.Port2.String(), func(t *testing.T) {
			var text strings.Builder
			random := rand.New(rand.NewPCG(1, 2))
			for line := 2 * 30; line < 2*scriptedFrames; line++ {
				port := line % 2
				how := map[bool]string{true: "by", false: "at"}[tc.controllers.Device(port) == emu.DeviceMouse]
				fmt.Fprintf(&text, "%d %d %s %s %d,%d\n", line/2, port+1, []string{"-", "primary", "secondary"}[random.IntN(3)], how, 64+random.IntN(64), 64+random.IntN(64))
			}
			game, script := controllerTest(t, tc.system, nil), scriptOf(t, text.String())
			last := scriptedMatch(t, game, game, HostOptions{Settings: room.Settings{Seats: 2, Controllers: tc.controllers}}, script, emu.Presentation{})

			offline := func(controllers emu.Controllers) emu.Console {
				console, err := game.Boot(emu.Config{Machine: game.Machine().WithControllers(2, controllers)})
				must(t, err)
				for frame := range scriptedFrames {
					console.Step(script.At(frame), emu.Hidden)
				}
				return console
			}
			if offline(tc.controllers).State().Digest() != last.State().Digest() {
				t.Error("the match differs from an offline run")
			}
			if slices.Equal(offline(emu.Controllers{Port1: tc.controllers.Port1}).WorkRAM(), last.WorkRAM()) {
				t.Error("the game never saw the guest's device")
			}
		})
	}
}

func TestEachPlayerKeepsTheirOwnPresentation(t *testing.T) {
	red := emu.RGB(200, 0, 0)
	game, palette := controllerTest(t, emu.NES, nil), emu.Palette(slices.Repeat([]emu.Pixel{red}, len(emu.Palette{})))
	last := scriptedMatch(t, game, game, HostOptions{Settings: room.Settings{Seats: 2}}, scriptOf(t, "50 2 a"), emu.Presentation{Palette: &palette})
	if got := last.Picture().Pixels[0]; got != red {
		t.Errorf("the guest's picture begins with %08X", got)
	}

	// The viewport is the room's, whatever the player asks for.
	game = controllerTest(t, emu.SNES, nil)
	options := HostOptions{Settings: room.Settings{Seats: 2, Viewport: emu.Wide}}
	last = scriptedMatch(t, game, game, options, scriptOf(t, "50 2 a"), emu.Presentation{View: emu.View{Viewport: emu.UltraWide}})
	if got := last.Picture().Viewport; got != emu.Wide {
		t.Errorf("the guest saw %v", got)
	}
}

func TestARoomStartsWithTheHostsControllersOrTheContinuedMatchs(t *testing.T) {
	game, host := controllerTest(t, emu.NES, nil), &Room{store: tempStore(t), hosting: true}
	chosen, played := emu.Controllers{Port2: emu.DevicePaddle}, emu.Controllers{Port2: emu.DeviceZapper}
	must(t, ChoicesFile(host.store, game.Info.SHA256).Update(func(choices *Choices) { choices.Controllers = &chosen }))
	console, err := game.Boot(emu.Config{Machine: emu.Machine{Controllers: played}})
	must(t, err)
	run, err := ContinueFrom(game, emu.StateFileOf(console))
	must(t, err)
	for game, want := range map[*Game]emu.Controllers{game: chosen, run.Game: played} {
		if got := (&gameSource{room: host, game: game}).Describe().Machine.Controllers; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestASharedStateTakesTheRoomBackToItsMachine(t *testing.T) {
	game, err := Load("builtin:nes", LoadOptions{})
	must(t, err)
	saved := playedFor(t, game, 10)
	saved.CartridgeRAM()[100] = 0x5A
	later := corrected(game, func(info *emu.Info) { info.Region, info.Resolved.RAMSize, info.Resolved.BatteryRAMSize = emu.PAL, 0, 0 })
	synctest.Test(t, func(t *testing.T) {
		host := newSide(t, later)
		must(t, matchStates(host.store, game).Write(1, emu.StateFileOf(unnamedBoard{saved})))
		host.Room, err = Host(host.store, later, HostOptions{Access: session.Access{Listener: netsim.NewListener()}, Settings: room.DefaultSettings()}, host.frontend)
		must(t, err)
		t.Cleanup(host.leave)
		host.LoadShared(0)
		got := host.await(func(s session.Status) bool { return s.Room.Continues }).Room.Game.Machine
		if got.Board != game.Info.Resolved || got.Region != emu.NTSC {
			t.Errorf("the room continues on %+v", got)
		}
	})
}
