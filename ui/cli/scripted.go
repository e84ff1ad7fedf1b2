package cli

import (
	"fmt"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/play"
)

// scriptedRun is the flags with which run and probe say what to play.
type scriptedRun struct {
	ROM string `arg:"" help:"The ROM."`
	romFlags
	viewFlags
	controllerFlags
	Frames    frameCount  `default:"600" placeholder:"N" help:"Run frames 0 to N-1 (default ${default})."`
	Input     string      `placeholder:"FILE" help:"Input script."`
	Players   playerCount `default:"2" placeholder:"N" help:"3 or more attaches the Four Score or multitap; the SNES takes 5 (default ${default})."`
	Overclock bool        `help:"Give the CPU about twice the time in each frame."`
	SRAM      string      `name:"sram" placeholder:"FILE" help:"Start with this cartridge RAM."`
	LoadState string      `placeholder:"FILE" help:"Start from this state, and count frames from there."`
}

func (r *scriptedRun) open(a *app) (*play.Game, emu.Script, error) {
	game, err := r.load(a, r.ROM)
	if err != nil {
		return nil, emu.Script{}, err
	}
	if game.Info.Caveat != "" {
		a.sayf("twoup: %s", game.Info.Caveat)
	}
	script, err := readScript(r.Input)
	if ports := script.Ports(); ports > 2 && r.Players <= 2 || ports == emu.MaxSeats && r.Players < emu.MaxSeats {
		a.sayf("twoup: the script plays port %d, which is connected only with --players %d", ports, ports)
	}
	return game, script, err
}

// boot powers on a console and brings it to where the run starts.
func (r *scriptedRun) boot(game *play.Game, config emu.Config) (emu.Console, error) {
	config.Machine, config.View = game.Machine().WithControllers(int(r.Players), emu.Controllers(r.controllerFlags)), r.view()
	config.Overclock = r.Overclock
	console, err := r.powerOn(game, config)
	if err != nil {
		return nil, err
	}
	ram, err := readCartridgeRAM(r.SRAM)
	if err != nil {
		return nil, err
	}
	if err := play.InsertSave(console, ram); err != nil {
		return nil, fmt.Errorf("%s: %w", r.SRAM, err)
	}
	return console, nil
}

func (r *scriptedRun) powerOn(game *play.Game, config emu.Config) (emu.Console, error) {
	if r.LoadState == "" {
		return game.Boot(config)
	}
	file, err := diskfile.Read(r.LoadState, emu.MaxStateFileSize)
	if err != nil {
		return nil, err
	}
	var console emu.Console
	state, err := emu.DecodeStateFile(file)
	if err == nil {
		config.Region = r.Region // unless the flag names one, the region is the state's
		console, err = game.BootState(config, state)
	}
	if err != nil {
		return nil, diskfile.Error("load", r.LoadState, err)
	}
	return console, nil
}
