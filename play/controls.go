package play

import "twoup/emu"

// MaxSpeed is the fastest that fast-forward goes, in times the console's speed.
const MaxSpeed = 16

// Speeds are in percent of the console's. MinSpeed is the slowest slow motion.
const (
	MinSpeed    = 25
	NormalSpeed = 100
)

// SetPaused stops or resumes time. Rewinding works during a pause.
func (o *Offline) SetPaused(paused bool) { o.do(func(l *offlineLoop) { l.paused = paused }) }

// SetSpeed takes a percentage of the console's speed. Above NormalSpeed, only
// whole multiples of it count.
func (o *Offline) SetSpeed(percent int) {
	o.do(func(l *offlineLoop) {
		l.speed, l.slowdown = min(max(percent/NormalSpeed, 1), MaxSpeed), NormalSpeed-min(max(percent, MinSpeed), NormalSpeed)
		l.pacer.SetSpeed(float64(NormalSpeed-l.slowdown) / NormalSpeed)
	})
}

// AdvanceFrame runs one frame of a paused game.
func (o *Offline) AdvanceFrame() {
	o.do(func(l *offlineLoop) {
		if l.paused {
			l.playFrame(o.frontend.Input())
		}
	})
}

// KeepHistory turns on the recording that rewinding needs, or frees it.
func (o *Offline) KeepHistory(keep bool) {
	o.do(func(l *offlineLoop) {
		if !keep {
			l.rewinder = nil
		} else if l.rewinder == nil {
			l.rewinder = &rewinder{}
		}
	})
}

// SetRewinding runs time backwards, as far as the history goes, until it is turned off.
func (o *Offline) SetRewinding(rewinding bool) {
	o.do(func(l *offlineLoop) { l.rewinding = rewinding })
}

// SetRunAhead shows the picture of 0 to MaxRunAhead frames later, which hides
// as much of a game's own delay.
func (o *Offline) SetRunAhead(frames int) error {
	return o.ask(func(l *offlineLoop) error { return l.runAhead.set(o.game, l.config, frames) })
}

// Reconfigure changes the cheats, controllers or presentation of the running
// game. The board, region and files stay, since the state depends on them.
func (o *Offline) Reconfigure(config emu.Config) error {
	return o.ask(func(l *offlineLoop) error {
		config.Board, config.Region, config.Media = l.config.Board, l.config.Region, l.config.Media
		console, err := o.game.Boot(config)
		if err == nil {
			err = console.State().Load(l.console.State().Save(nil))
		}
		if err != nil {
			return err
		}
		l.config = config
		if err := l.useConsole(console); err != nil {
			return err
		}
		l.preview()
		return nil
	})
}
