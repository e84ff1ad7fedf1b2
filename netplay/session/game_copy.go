package session

import (
	"slices"
	"time"

	"twoup/emu"
	"twoup/netplay/room"
)

// gameCopy is this computer's copy of a game, with what is slow to find out about it.
type gameCopy struct {
	source      GameSource
	description room.Game
	// frameCost is how long a hidden frame takes here, for the automatic delay.
	frameCost time.Duration
	// fellBehind says that this computer has been dropped from a match of this game for being slow.
	fellBehind bool
}

// crashAsError is deferred round a console that is in no match yet, and turns its panic into an error.
func crashAsError(source GameSource, err *error) {
	if cause := recover(); cause != nil {
		*err = source.ReportCrash(cause)
	}
}

// inspect hashes a game's files and times its frames, so it must not run on the loop.
// It fails if the machine does not fit the game. The zero machine is the copy's own.
func inspect(source GameSource, machine emu.Machine) (game gameCopy, err error) {
	defer crashAsError(source, &err)
	console, err := source.Boot(emu.Config{Machine: machine})
	if err != nil {
		return gameCopy{}, err
	}
	var costs [15]time.Duration
	for i := range costs {
		start := time.Now()
		console.Step(emu.Input{}, emu.Hidden)
		costs[i] = time.Since(start)
	}
	// So few frames have no useful percentile. The match measures that later.
	slices.Sort(costs[:])
	return gameCopy{source: source, description: source.Describe(), frameCost: costs[len(costs)/2]}, nil
}
