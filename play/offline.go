package play

import (
	"errors"
	"time"

	"twoup/emu"
	"twoup/saves"
)

// Offline is a game played at this computer alone, on a goroutine and a clock
// of its own. Its methods may be called from any goroutine. Once the game has
// ended they do nothing, and those with an error give ErrEnded.
type Offline struct {
	game     *Game
	store    *saves.Store
	slots    saves.Slots
	frontend Frontend
	commands chan func()
	done     chan struct{}
	err      error // set before done closes
	recent   recentPlay

	// The rest belongs to the loop's goroutine.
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
	shown emu.Picture
	// followsRecent says that the console's state is the one after recent's last frame.
	followsRecent bool
}

// ErrEnded is the answer of a game that has stopped.
var ErrEnded = errors.New("the game has ended")

// StartOffline powers on the game with the player's battery save.
func StartOffline(game *Game, config emu.Config, store *saves.Store, frontend Frontend) (*Offline, error) {
	return startOffline(game, config, store, frontend, false)
}

// ResumeOffline is StartOffline from the moment at which the player last stopped,
// if there is one and no progress would be lost by it.
func ResumeOffline(game *Game, config emu.Config, store *saves.Store, frontend Frontend) (*Offline, error) {
	return startOffline(game, config, store, frontend, true)
}

func startOffline(game *Game, config emu.Config, store *saves.Store, frontend Frontend, resume bool) (*Offline, error) {
	console, err := game.Boot(config)
	if err != nil {
		return nil, err
	}
	config.Machine = console.Machine()
	o := &Offline{
		game: game, store: store, slots: store.Slots(saves.Own, game.Info.SHA256), frontend: frontend,
		commands: make(chan func()), done: make(chan struct{}),
		config: config, console: console, controls: controls{speed: 1},
		epoch: time.Now(), pacer: emu.NewPacer(console.Info().FrameRate, 0),
		progress: progress{save: store.Save(saves.Own, game.Info.SHA256), slot: saves.ResumeSlot, notify: frontend.Notify},
	}
	var battery saves.Battery
	if game.Info.Battery {
		o.progress.keepBattery(store, game, saves.Own)
		if battery, err = insertBattery(console, game, store, saves.Own, frontend.Notify); err != nil {
			return nil, err
		}
	}
	if game.Info.Caveat != "" {
		frontend.Notify(game.Info.Caveat)
	}
	if !resume || !o.resume(battery) {
		o.progress.begin(saves.PoweredOn, o.console)
	}
	go func() {
		crash := Guard(store, game, o.loop)
		o.err = errors.Join(crash, o.progress.finish(crash != nil))
		close(o.done)
	}()
	return o, nil
}

// Stop ends the game, waits until its battery save and the moment to resume
// from are written, and returns Err.
func (o *Offline) Stop() error {
	o.do(func() { o.stopped = true })
	<-o.done
	return o.err
}

// Region is the one that the game runs in. A state brings its own.
func (o *Offline) Region() emu.Region {
	region := make(chan emu.Region, 1)
	if o.ask(func() error { region <- o.config.Region; return nil }) != nil {
		return o.game.Info.Region
	}
	return <-region
}

// Done closes when the game has ended, by Stop or by a crash.
func (o *Offline) Done() <-chan struct{} { return o.done }

// Err is, after Done, a *CrashError, a failure to save, or nil.
func (o *Offline) Err() error {
	select {
	case <-o.done:
		return o.err
	default:
		return nil
	}
}

// do runs a command on the loop's goroutine, between two frames.
func (o *Offline) do(command func()) {
	select {
	case o.commands <- command:
	case <-o.done:
	}
}

// ask is do for a command whose outcome the caller waits for.
func (o *Offline) ask(command func() error) error {
	outcome := make(chan error, 1)
	o.do(func() { outcome <- command() })
	select {
	case err := <-outcome:
		return err
	case <-o.done:
		return ErrEnded
	}
}

func (o *Offline) now() time.Duration { return time.Since(o.epoch) }

func (o *Offline) loop() error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for !o.stopped {
		standing := o.paused && !o.rewinding
		if standing {
			timer.Stop()
		} else {
			timer.Reset(o.pacer.Due() - o.now())
		}
		select {
		case command := <-o.commands:
			command()
			if standing {
				o.pacer.Restart(o.now())
			} else if o.paused {
				o.progress.autosave(o.capture()) // a pause can outlast a laptop's battery
			}
		case <-timer.C:
			o.tick()
			at, period := o.frontend.Refresh()
			o.pacer.AdvanceWith(emu.Refresh{At: at.Sub(o.epoch), Period: period}, o.now())
		}
	}
	o.progress.end(o.capture())
	return nil
}

// tick is all that happens in one frame's time.
func (o *Offline) tick() {
	if o.rewinding {
		o.stepBack()
		return
	}
	input := o.frontend.Input()
	for range o.speed - 1 {
		o.step(input, emu.Hidden)
		input = o.config.Controllers.Predict(input)
	}
	o.skipLoading(input)
	o.playFrame(input)
}

func (o *Offline) playFrame(input emu.Input) {
	o.step(input, emu.Shown)
	o.frontend.Play(o.console.Sound(), o.sampleRate())
	o.show(o.runAhead.picture(o.console, input))
	o.autosaveIfDue()
}

func (o *Offline) step(input emu.Input, visibility emu.Visibility) {
	input.Events, o.events = o.events, 0
	if o.rewinder != nil {
		o.rewinder.record(o.console.State(), input)
	}
	o.stepRecorded(input, visibility)
	o.progress.observe(o.console.CartridgeRAM())
}

// stepBack runs one frame from an earlier moment, since a state holds no picture.
func (o *Offline) stepBack() {
	if o.rewinder == nil {
		return
	}
	o.beforeRewinding()
	if input, ok := o.rewinder.back(o.console.State()); ok {
		o.followsRecent = false
		o.console.Step(input, emu.Shown)
		o.progress.observe(o.console.CartridgeRAM())
		o.show(o.console.Picture())
		o.autosaveIfDue()
	}
}

func (o *Offline) show(picture emu.Picture) {
	o.shown.CopyFrom(picture)
	o.frontend.Show(picture)
}

func (o *Offline) autosaveIfDue() {
	if o.progress.wantsResumePoint() {
		o.progress.autosave(o.capture())
	}
}
