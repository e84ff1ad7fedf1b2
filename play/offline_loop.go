package play

import (
	"time"

	"twoup/emu"
	"twoup/saves"
)

// offlineLoop runs an Offline game's frames on time. It belongs to one goroutine,
// which lends it to each command between two frames.
type offlineLoop struct {
	game     *Game
	frontend Frontend
	config   emu.Config
	console  emu.Console
	progress progress
	epoch    time.Time
	pacer    *emu.Pacer
	controls
	rewinder *rewinder
	// keptForRewind is when beforeRewinding last kept the present.
	keptForRewind time.Time
	runAhead      runAhead
	// shown is the last picture, for screenshots and thumbnails.
	shown  emu.Picture
	recent recentPlay
	// followsRecent says that the console's state is the one after recent's last frame.
	followsRecent bool
}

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

func (l *offlineLoop) now() time.Duration { return time.Since(l.epoch) }

func (l *offlineLoop) run(commands <-chan func(*offlineLoop)) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for !l.stopped {
		standing := l.paused && !l.rewinding
		if standing {
			timer.Stop()
		} else {
			timer.Reset(l.pacer.Due() - l.now())
		}
		select {
		case command := <-commands:
			command(l)
			if standing {
				l.pacer.Restart(l.now())
			} else if l.paused {
				l.progress.autosave(l.capture()) // a pause can outlast a laptop's battery
			}
		case <-timer.C:
			l.tick()
			at, period := l.frontend.Refresh()
			l.pacer.AdvanceWith(emu.Refresh{At: at.Sub(l.epoch), Period: period}, l.now())
		}
	}
	l.progress.end(l.capture())
}

// tick is all that happens in one frame's time.
func (l *offlineLoop) tick() {
	if l.rewinding {
		l.stepBack()
		return
	}
	input := l.frontend.Input()
	for range l.speed - 1 {
		l.step(input, emu.Hidden)
		input = l.config.Controllers.Predict(input)
	}
	l.skipLoading(input)
	l.playFrame(input)
}

func (l *offlineLoop) playFrame(input emu.Input) {
	l.step(input, emu.Shown)
	l.frontend.Play(l.console.Sound(), l.sampleRate())
	l.show(l.runAhead.picture(l.console, input))
	l.autosaveIfDue()
}

func (l *offlineLoop) step(input emu.Input, visibility emu.Visibility) {
	input.Events, l.events = l.events, 0
	if l.rewinder != nil {
		l.rewinder.record(l.console.State(), input)
	}
	l.stepRecorded(input, visibility)
	l.progress.observe(l.console.CartridgeRAM())
}

// stepBack runs one frame from an earlier moment, since a state holds no picture.
func (l *offlineLoop) stepBack() {
	if l.rewinder == nil {
		return
	}
	l.beforeRewinding()
	if input, ok := l.rewinder.back(l.console.State()); ok {
		l.followsRecent = false
		l.console.Step(input, emu.Shown)
		l.progress.observe(l.console.CartridgeRAM())
		l.show(l.console.Picture())
		l.autosaveIfDue()
	}
}

func (l *offlineLoop) show(picture emu.Picture) {
	l.shown.CopyFrom(picture)
	l.frontend.Show(picture)
}

func (l *offlineLoop) autosaveIfDue() {
	if l.progress.wantsResumePoint() {
		l.progress.autosave(l.capture())
	}
}

// sampleRate is the rate at which to play the console's sound. In slow motion
// it is lower, as on a slowed tape, so that the sound has no gaps.
func (l *offlineLoop) sampleRate() int {
	return l.console.Info().SampleRate * (NormalSpeed - l.slowdown) / NormalSpeed
}

// preview shows a paused game as it now is, without moving it on.
func (l *offlineLoop) preview() {
	if !l.paused {
		return
	}
	state := l.console.State()
	snapshot := state.Save(nil)
	l.console.Step(emu.Input{}, emu.Shown)
	l.show(l.console.Picture())
	state.Restore(snapshot)
}

func (l *offlineLoop) capture() capture { return captureOf(emu.StateFileOf(l.console), l.shown) }

// beforeRewinding keeps the present in the save history, as a load does. People
// rewind often, so it does that no more often than resume points are written.
func (l *offlineLoop) beforeRewinding() {
	if now := time.Now(); now.Sub(l.keptForRewind) >= resumeInterval {
		l.keptForRewind = now
		l.progress.end(l.capture())
		l.progress.beginLeaving(saves.Rewound, l.console.CartridgeRAM())
	}
}

// skipLoading runs ahead, unseen, for as long as the game is waiting for its disk.
func (l *offlineLoop) skipLoading(input emu.Input) {
	drive, ok := l.console.(emu.DiskDrive)
	for frames := 1; ok && !l.slowDisk && frames < diskSpeed && drive.DiskLoading(); frames++ {
		l.step(input, emu.Hidden)
	}
}

// stepRecorded runs a frame, and keeps it for Recent.
func (l *offlineLoop) stepRecorded(input emu.Input, visibility emu.Visibility) {
	if !l.followsRecent {
		l.recent.cut(l.game, l.console)
		l.followsRecent = true
	}
	l.console.Step(input, visibility)
	l.recent.add(input, func() []byte { return l.console.State().Save(nil) })
}
