// Package solo is the screens of a game played at this computer alone: the
// game itself, its menu, its states and its cheats.
package solo

import (
	"twoup/emu"
	"twoup/play"
	"twoup/play/library"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/screens/clips"
	"twoup/ui/screens/games"
	"twoup/ui/screens/savedata"
	"twoup/ui/screens/view"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// gameScreen is the running game.
type gameScreen struct {
	sh      *shell.Shell
	game    *play.Game
	running *play.Offline

	controllers emu.Controllers
	view        *view.Game
	tweaks      play.Tweaks
	cheats      play.CheatList
	states      states
	clips       *clips.Saver
	// paused is the player's own pause, which nothing else ends.
	paused bool
	// winding is Rewind or FastForward while the mouse has that switched on.
	winding input.Function
	// speedMode is one of speedModes, which stays on until it is switched off.
	speedMode input.Function
	// runAhead is as in play.Choices, and cheating says that cheats are in force.
	runAhead *int
	cheating bool
	// told is what running was last told.
	told  orders
	jobs  *shell.Queue
	timer *games.PlayTimer
}

// orders are all that the window decides about a running game.
type orders struct {
	stopped, rewinding, history, slowDisk bool
	speed, runAhead                       int
	wiring
}

// wiring is the part of emu.Config that follows the settings.
type wiring struct {
	controllers  emu.Controllers
	players      int
	overclock    bool
	presentation emu.Presentation
}

// powerOn is one of play's ways to start a game.
type powerOn func(*play.Game, emu.Config, *saves.Store, play.Frontend) (*play.Offline, error)

// Play starts a game in place of whatever is open, where the player last stopped
// if the settings say so.
func Play(sh *shell.Shell, game *play.Game) {
	if sh.Settings.Play.Resume {
		open(sh, game, play.ResumeOffline)
	} else {
		open(sh, game, play.StartOffline)
	}
}

// StartOver is Play from power-on, once the player has confirmed it.
func StartOver(sh *shell.Shell, game *play.Game) {
	sh.Dialogs.Confirm("Start over?", "The console is switched off and on. The game's own save and your states stay, and the save history keeps where you were.", "Start over",
		func() { open(sh, game, play.StartOver) })
}

// open starts a game as the player chose it, after asking about any save from elsewhere.
func open(sh *shell.Shell, game *play.Game, how powerOn) {
	sh.Screens.ReturnHome() // a running game writes where it was as it closes
	game, err := game.AsChosen(sh.Store)
	sh.Toasts.Warn(err)
	if game.LacksBIOS() {
		games.WithBIOS(sh, game, func(game *play.Game) { open(sh, game, how) })
		return
	}
	savedata.BeforePlaying(sh, game, func() { start(sh, game, how) })
}

func start(sh *shell.Shell, game *play.Game, how powerOn) {
	g := &gameScreen{sh: sh, game: game, view: view.Load(sh, game.Info.SHA256), jobs: sh.NewQueue(), timer: games.NewPlayTimer(sh)}
	g.clips = clips.NewSaver(sh)
	choices, err := play.ChoicesFile(sh.Store, game.Info.SHA256).Load()
	g.sh.Toasts.Warn(err)
	g.controllers, g.states.slot = choices.ControllersFor(game), choices.QuickSlot()
	g.tweaks = choices.Tweaks
	g.runAhead = choices.RunAhead
	g.cheats, err = game.Cheats(sh.Store).Load()
	g.sh.Toasts.Warn(err)

	g.told = orders{speed: play.NormalSpeed, wiring: g.wanted().wiring}
	sh.Frontend.Clear(game.Info.Region)
	if g.running, err = how(game, g.config(), sh.Store, sh.Frontend); err != nil {
		sh.Dialogs.Alert("The game cannot start", err)
		return
	}
	if region := g.running.Region(); region != game.Info.Region {
		sh.Frontend.Clear(region)
	}
	sh.Title = game.Info.Title
	sh.Screens.Push(g)
	if choices.Controllers == nil {
		g.offerController()
	}
	g.remember()
	if slot := g.states.slot; slot != saves.QuickSlot {
		sh.Toasts.Show("Quick save and quick load use " + slotName(slot) + ".")
	}
}

// remember puts the game on the recent list, and explains the keys with the very first.
func (g *gameScreen) remember() {
	advice := g.sh.Input.KeyboardHint() + g.sh.Input.HotkeyLabel(input.Menu) + " opens the menu."
	g.job(func() (string, error) {
		if before, err := library.Recent(g.sh.Store); err != nil || len(before) > 0 {
			advice = ""
		}
		return advice, library.Remember(g.sh.Store, g.game)
	})
}

// choose stores a change to the player's choices for this game.
func (g *gameScreen) choose(change func(*play.Choices)) {
	g.jobs.Do(func() error {
		return saves.Plain("that choice is not remembered", play.ChoicesFile(g.sh.Store, g.game.Info.SHA256).Update(change))
	})
}

// job does work that waits for the disk, in the background and in order. Its
// answer or its error is shown.
func (g *gameScreen) job(work func() (answer string, err error)) {
	g.jobs.Do(func() error {
		answer, err := work()
		if err == nil && answer != "" {
			g.sh.Tasks.Post(func() { g.sh.Toasts.Feedback(answer) })
		}
		return err
	})
}

func (g *gameScreen) Route() shell.Route { return shell.ToGame }

func (g *gameScreen) wanted() orders {
	sh, settings := g.sh, g.sh.Settings.Play
	live := sh.Screens.IsTop(g) && (sh.Input.Focused() || !settings.PauseUnfocused)
	o := orders{
		stopped: g.paused || !live, rewinding: live && settings.Rewind && g.winds(input.Rewind), history: settings.Rewind, slowDisk: g.tweaks.SlowDisk,
		speed: play.NormalSpeed, runAhead: g.runAheadFrames(),
		wiring: wiring{g.controllers, sh.Devices.PlayerCount(), g.tweaks.Overclock, emu.Presentation{Palette: sh.Palette(), View: g.view.Config(), NoSpriteLimit: g.tweaks.NoSpriteLimit}},
	}
	if live {
		o.speed = g.speed()
	}
	return o
}

func (g *gameScreen) config() emu.Config {
	cheats, err := g.cheats.Active(g.game.Info.System)
	g.sh.Toasts.Warn(err)
	controllers := g.told.controllers
	machine := g.game.Machine().WithControllers(min(g.told.players, controllers.MaxPlayers(g.game.Info.System)), controllers)
	machine.Cheats, machine.Overclock = cheats, g.told.overclock
	g.cheating = len(cheats) > 0
	return emu.Config{Machine: machine, Presentation: g.told.presentation}
}

func (g *gameScreen) Tick() {
	select {
	case <-g.running.Done():
		g.sh.Screens.Remove(g)
		return
	default:
	}
	if !g.sh.Screens.IsTop(g) || g.sh.Input.Device() != w.Mouse {
		g.winding = ""
	}
	was := g.told
	if g.told = g.wanted(); g.told != was {
		g.obey(was)
		g.sh.Refresh()
	}
	g.sh.SetGame(shell.Game{System: g.game.Info.System, ROM: g.game.Info.SHA256, Cheats: g.cheating})
	g.sh.Input.PlugMouse(g.controllers.Port1, g.controllers.Port2)
	g.view.ShowOwnPart(1)
	g.timer.Tick(g.game, !g.told.stopped)
}

func (g *gameScreen) obey(was orders) {
	now := g.told
	g.running.SetPaused(now.stopped)
	g.running.KeepHistory(now.history)
	g.running.SetRewinding(now.rewinding)
	g.running.SetSpeed(now.speed)
	g.running.SetSlowDisk(now.slowDisk)
	if now.stopped && !was.stopped || now.rewinding && !was.rewinding {
		g.sh.Frontend.FadeOut()
	}
	if now.wiring != was.wiring {
		g.sh.Toasts.Warn(g.running.Reconfigure(g.config()))
	}
	if now.runAhead != was.runAhead {
		g.sh.Toasts.Warn(g.running.SetRunAhead(now.runAhead))
	}
}

func (g *gameScreen) Close() {
	g.jobs.Wait()
	g.timer.Close()
	if err := g.running.Stop(); err != nil {
		g.sh.Dialogs.AlertOnClose("The game has stopped", err)
	}
	g.sh.Frontend.FadeOut()
	g.sh.Title = ""
	g.sh.Input.PlugMouse()
}
