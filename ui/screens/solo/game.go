// Package solo is the screens of a game played at this computer alone: the
// game itself, its menu, its states and its cheats.
package solo

import (
	"path/filepath"
	"slices"

	"twoup/emu"
	"twoup/emu/diskfile"
	"twoup/emu/romfile"
	"twoup/play"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/screens/clips"
	"twoup/ui/screens/games"
	"twoup/ui/screens/savedata"
	"twoup/ui/screens/view"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// gameScreen is the running game. On each update it passes on what its parts decide.
type gameScreen struct {
	*openGame
	time     *timeControls
	states   *states
	cheats   *cheats
	options  *gameOptions
	reopener *reopener
	view     *view.Game
	clips    *clips.Saver
	timer    *games.PlayTimer

	// told is what running was last told, and cheating says that it has cheats in force.
	told     orders
	cheating bool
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
	o := &openGame{sh: sh, game: game, jobs: sh.NewQueue()}
	g := &gameScreen{
		openGame: o, time: &timeControls{openGame: o}, reopener: &reopener{o},
		view: view.Load(sh, game.Info.SHA256), clips: clips.NewSaver(sh), timer: games.NewPlayTimer(sh),
	}
	choices, err := play.ChoicesFile(sh.Store, game.Info.SHA256).Load()
	sh.Toasts.Warn(err)
	g.states = &states{openGame: o, screen: g, slot: choices.QuickSlot()}
	g.options = &gameOptions{o, choices.ControllersFor(game), choices.Tweaks, choices.RunAhead}
	list, err := game.Cheats(sh.Store).Load()
	sh.Toasts.Warn(err)
	g.cheats = &cheats{o, list, g.reconfigure}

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
		g.options.offerController()
	}
	g.remember()
	if slot := g.states.slot; slot != saves.QuickSlot {
		sh.Toasts.Show("Quick save and quick load use " + slotName(slot) + ".")
	}
}

func (g *gameScreen) Route() shell.Route { return shell.ToGame }

func (g *gameScreen) wanted() orders {
	sh, settings := g.sh, g.sh.Settings.Play
	live := sh.Screens.IsTop(g) && (sh.Input.Focused() || !settings.PauseUnfocused)
	o := orders{
		stopped: g.time.paused || !live, rewinding: live && settings.Rewind && g.time.winds(input.Rewind), history: settings.Rewind, slowDisk: g.options.tweaks.SlowDisk,
		speed: play.NormalSpeed, runAhead: g.options.runAheadFrames(),
		wiring: wiring{g.options.controllers, sh.Devices.PlayerCount(), g.options.tweaks.Overclock, emu.Presentation{Palette: sh.Palette(), View: g.view.Config(), NoSpriteLimit: g.options.tweaks.NoSpriteLimit}},
	}
	if live {
		o.speed = g.time.speed()
	}
	return o
}

func (g *gameScreen) config() emu.Config {
	active, err := g.cheats.list.Active(g.game.Info.System)
	g.sh.Toasts.Warn(err)
	controllers := g.told.controllers
	machine := g.game.Machine().WithControllers(min(g.told.players, controllers.MaxPlayers(g.game.Info.System)), controllers)
	machine.Cheats, machine.Overclock = active, g.told.overclock
	g.cheating = len(active) > 0
	return emu.Config{Machine: machine, Presentation: g.told.presentation}
}

func (g *gameScreen) reconfigure() { g.sh.Toasts.Warn(g.running.Reconfigure(g.config())) }

func (g *gameScreen) Tick() {
	select {
	case <-g.running.Done():
		g.sh.Screens.Remove(g)
		return
	default:
	}
	if !g.sh.Screens.IsTop(g) || g.sh.Input.Device() != w.Mouse {
		g.time.winding = ""
	}
	was := g.told
	if g.told = g.wanted(); g.told != was {
		g.apply(was)
		g.sh.Refresh()
	}
	g.sh.SetGame(shell.Game{System: g.game.Info.System, ROM: g.game.Info.SHA256, Cheats: g.cheating})
	g.sh.Input.PlugMouse(g.options.controllers.Port1, g.options.controllers.Port2)
	g.view.ShowOwnPart(1)
	g.timer.Tick(g.game, !g.told.stopped)
}

func (g *gameScreen) apply(was orders) {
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
		g.reconfigure()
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

func (g *gameScreen) View() w.Widget {
	if !g.sh.Screens.IsTop(g) {
		return nil
	}
	return w.Stack(g.time.toolbar(g.openMenu, g.options.controllers), g.told.sign())
}

func (g *gameScreen) Hotkey(hotkey input.Function) {
	switch hotkey {
	case input.Menu:
		g.openMenu()
	case input.QuickSave:
		g.states.save(g.states.slot)
	case input.QuickLoad:
		g.states.load(g.states.slot)
	case input.Undo:
		g.states.undo()
	case input.PreviousSlot:
		g.states.selectSlot(g.states.slot + saves.SlotCount)
	case input.NextSlot:
		g.states.selectSlot(g.states.slot + 1)
	case input.Reset:
		g.states.reset()
	case input.Screenshot:
		g.screenshot()
	case input.Clip:
		g.clips.Save(g.running.Recent())
	default:
		g.time.press(hotkey)
	}
}

// Drop takes a patch, a save, cheats or a state for this game, and leaves other files to the home screen.
func (g *gameScreen) Drop(path string) bool {
	switch extension := romfile.Extension(path); {
	case romfile.IsPatchName(path):
		g.reopener.applyPatch(path)
	case slices.Contains(play.SaveExtensions(), extension):
		g.reopener.importSave(path)
	case extension == play.CheatExtension:
		g.cheats.importFile(path)
	case extension == "state":
		g.states.loadWith(filepath.Base(path), func() error {
			file, err := diskfile.Read(path, emu.MaxStateFileSize)
			if err != nil {
				return err
			}
			state, err := emu.DecodeStateFile(file)
			if err != nil {
				return err
			}
			return g.running.LoadState(state)
		})
	default:
		return false
	}
	return true
}
