package sweep

import (
	"fmt"
	"testing"

	"twoup/assets/gamescript"
	"twoup/assets/gametest"
	"twoup/emu"
	"twoup/emu/emutest"
	"twoup/netplay/matchtest"
	"twoup/play"
)

// systems are the real consoles.
var systems = []emu.System{emu.NES, emu.SNES}

// subject is a console with a game in it.
type subject interface {
	mostSeats() int
	boot(seats int) emu.Console
	// script is lively play from power-on.
	script(seats, frames int, seed uint64) func(frame int) emu.Input
	// progress checks that the game got somewhere: peers can agree perfectly on a title screen.
	progress(console emu.Console, seats, frames int) error
}

type toy struct{}

func (toy) mostSeats() int { return emu.MaxSeats }

func (toy) boot(int) emu.Console { return emutest.NewToy("toy") }

func (toy) script(seats, frames int, seed uint64) func(int) emu.Input {
	// In every third match the seats move pointers too, which makes the packets longer.
	pointers := map[bool]emu.PortInput{true: emu.PointAt(255, 255)}[seed%3 == 0]
	return matchtest.Mashing{Seed: seed, Seats: seats, Buttons: emu.AllButtons, Pointers: pointers, Hold: 1 + int(seed%12), ResetEvery: 1000}.Script(0, frames)
}

func (toy) progress(console emu.Console, _, frames int) error {
	if ran := int(console.(*emutest.Toy).Core.Frames); ran != frames {
		return fmt.Errorf("the toy ran %d frames, want %d", ran, frames)
	}
	return nil
}

// builtin is a real console with its built-in game.
type builtin struct{ game *play.Game }

func loadBuiltin(t *testing.T, system emu.System) builtin {
	t.Helper()
	game, err := play.Load("builtin:"+string(system), play.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return builtin{game}
}

func (builtin) mostSeats() int { return 4 }

func (b builtin) boot(seats int) emu.Console {
	return must(b.game.Boot(emu.Config{Machine: emu.Machine{Players: seats}}))
}

func (builtin) script(seats, frames int, seed uint64) func(int) emu.Input {
	return must(emu.ParseScript(gamescript.Busy(seats, frames, seed))).At
}

func (builtin) progress(console emu.Console, seats, _ int) error {
	status, err := gametest.ReadStatus(console.WorkRAM())
	if err == nil && (status.Round == 0 || status.Humans() != seats) {
		return fmt.Errorf("%d players never got to race: %+v", seats, status)
	}
	return err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
