package play

import "twoup/emu"

// MaxRunAhead is the most frames that run-ahead hides.
const MaxRunAhead = 3

// runAhead draws the near future on a second console. The first is then never
// rolled back, so its sound has no seams.
type runAhead struct {
	frames   int
	ahead    emu.Console
	snapshot []byte
}

func (r *runAhead) set(game *Game, config emu.Config, frames int) error {
	if frames <= 0 {
		*r = runAhead{}
		return nil
	}
	ahead, err := game.Boot(config)
	if err == nil {
		r.frames, r.ahead = min(frames, MaxRunAhead), ahead
	}
	return err
}

// picture is what console, which has just shown a frame, will show if input stays held.
func (r *runAhead) picture(console emu.Console, input emu.Input) emu.Picture {
	if r.frames == 0 {
		return console.Picture()
	}
	r.snapshot = console.State().Save(r.snapshot)
	r.ahead.State().Restore(r.snapshot)
	for remaining := r.frames; remaining > 0; remaining-- {
		input = console.Machine().Controllers.Predict(input)
		r.ahead.Step(input, remaining == 1)
	}
	return r.ahead.Picture()
}
