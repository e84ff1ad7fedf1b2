package play

import "twoup/emu"

// MaxSpeed is the fastest that fast-forward goes, in times the console's speed.
const MaxSpeed = 16

// Speeds are in percent of the console's. MinSpeed is the slowest slow motion.
const (
	MinSpeed    = 25
	NormalSpeed = 100
)

// controls are the player's hold on an offline game's time.
type controls struct {
	paused, rewinding, stopped bool
	// events wait for the next frame.
	events emu.Events
	// speed is the number of frames that run in one frame's time.
	speed int
	// slowdown is the percent by which slow motion falls short of NormalSpeed.
	slowdown int
	slowDisk bool
}

// SetPaused stops or resumes time. Rewinding works during a pause.
func (o *Offline) SetPaused(paused bool) { o.do(func() { o.paused = paused }) }

// SetSpeed takes a percentage of the console's speed. Above NormalSpeed, only
// whole multiples of it count.
func (o *Offline) SetSpeed(percent int) {
	o.do(func() {
		o.speed, o.slowdown = min(max(percent/NormalSpeed, 1), MaxSpeed), NormalSpeed-min(max(percent, MinSpeed), NormalSpeed)
		o.pacer.SetSpeed(float64(NormalSpeed-o.slowdown) / NormalSpeed)
	})
}

// sampleRate is the rate at which to play the console's sound. In slow motion
// it is lower, as on a slowed tape, so that the sound has no gaps.
func (o *Offline) sampleRate() int {
	return o.console.Info().SampleRate * (NormalSpeed - o.slowdown) / NormalSpeed
}

// AdvanceFrame runs one frame of a paused game.
func (o *Offline) AdvanceFrame() {
	o.do(func() {
		if o.paused {
			o.playFrame(o.frontend.Input())
		}
	})
}

// KeepHistory turns on the recording that rewinding needs, or frees it.
func (o *Offline) KeepHistory(keep bool) {
	o.do(func() {
		if !keep {
			o.rewinder = nil
		} else if o.rewinder == nil {
			o.rewinder = &rewinder{}
		}
	})
}

// SetRewinding runs time backwards, as far as the history goes, until it is turned off.
func (o *Offline) SetRewinding(rewinding bool) { o.do(func() { o.rewinding = rewinding }) }

// SetRunAhead shows the picture of 0 to MaxRunAhead frames later, which hides
// as much of a game's own delay.
func (o *Offline) SetRunAhead(frames int) error {
	return o.ask(func() error { return o.runAhead.set(o.game, o.config, frames) })
}

// Reconfigure changes the cheats, controllers or presentation of the running
// game. The board, region and files stay, since the state depends on them.
func (o *Offline) Reconfigure(config emu.Config) error {
	return o.ask(func() error {
		config.Board, config.Region, config.Media = o.config.Board, o.config.Region, o.config.Media
		console, err := o.game.Boot(config)
		if err == nil {
			err = console.State().Load(o.console.State().Save(nil))
		}
		if err != nil {
			return err
		}
		o.config = config
		if err := o.useConsole(console); err != nil {
			return err
		}
		o.preview()
		return nil
	})
}

// preview shows a paused game as it now is, without moving it on.
func (o *Offline) preview() {
	if !o.paused {
		return
	}
	state := o.console.State()
	snapshot := state.Save(nil)
	o.console.Step(emu.Input{}, emu.Shown)
	o.show(o.console.Picture())
	state.Restore(snapshot)
}
