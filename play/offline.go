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
	commands chan func(*offlineLoop)
	done     chan struct{}
	err      error // set before done closes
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
	l := &offlineLoop{
		game: game, frontend: frontend, config: config, console: console, controls: controls{speed: 1},
		epoch: time.Now(), pacer: emu.NewPacer(console.Info().FrameRate, 0),
		progress: progress{save: store.Save(saves.Own, game.Info.SHA256), slot: saves.ResumeSlot, notify: frontend.Notify},
	}
	var battery saves.Battery
	if game.Info.Battery {
		l.progress.keepBattery(store, game, saves.Own)
		if battery, err = insertBattery(console, game, store, saves.Own, frontend.Notify); err != nil {
			return nil, err
		}
	}
	if game.Info.Caveat != "" {
		frontend.Notify(game.Info.Caveat)
	}
	if !resume || !l.resume(battery) {
		l.progress.begin(saves.PoweredOn, l.console)
	}
	o := &Offline{
		game: game, store: store, slots: store.Slots(saves.Own, game.Info.SHA256), frontend: frontend,
		commands: make(chan func(*offlineLoop)), done: make(chan struct{}),
	}
	go func() {
		crash := Guard(store, game, func() error { l.run(o.commands); return nil })
		o.err = errors.Join(crash, l.progress.finish(crash != nil))
		close(o.done)
	}()
	return o, nil
}

// Stop ends the game, waits until its battery save and the moment to resume
// from are written, and returns Err.
func (o *Offline) Stop() error {
	o.do(func(l *offlineLoop) { l.stopped = true })
	<-o.done
	return o.err
}

// Region is the one that the game runs in. A state brings its own.
func (o *Offline) Region() emu.Region {
	region := make(chan emu.Region, 1)
	if o.ask(func(l *offlineLoop) error { region <- l.config.Region; return nil }) != nil {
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
func (o *Offline) do(command func(*offlineLoop)) {
	select {
	case o.commands <- command:
	case <-o.done:
	}
}

// ask is do for a command whose outcome the caller waits for.
func (o *Offline) ask(command func(*offlineLoop) error) error {
	outcome := make(chan error, 1)
	o.do(func(l *offlineLoop) { outcome <- command(l) })
	select {
	case err := <-outcome:
		return err
	case <-o.done:
		return ErrEnded
	}
}
