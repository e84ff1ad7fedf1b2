package solo

import (
	"path/filepath"

	"twoup/play"
	"twoup/play/library"
	"twoup/saves"
	"twoup/ui/input"
	"twoup/ui/shell"
)

// openGame is what the parts of a gameScreen share: the game, and a queue for
// the work on it that waits for the disk.
type openGame struct {
	sh      *shell.Shell
	game    *play.Game
	running *play.Offline
	jobs    *shell.Queue
}

// remember puts the game on the recent list, and explains the keys with the very first.
func (o *openGame) remember() {
	advice := o.sh.Input.KeyboardHint() + o.sh.Input.HotkeyLabel(input.Menu) + " opens the menu."
	o.job(func() (string, error) {
		if before, err := library.Recent(o.sh.Store); err != nil || len(before) > 0 {
			advice = ""
		}
		return advice, library.Remember(o.sh.Store, o.game)
	})
}

// choose stores a change to the player's choices for this game.
func (o *openGame) choose(change func(*play.Choices)) {
	o.jobs.Do(func() error {
		return saves.Plain("that choice is not remembered", play.ChoicesFile(o.sh.Store, o.game.Info.SHA256).Update(change))
	})
}

// job does work that waits for the disk, in the background and in order. Its
// answer or its error is shown.
func (o *openGame) job(work func() (answer string, err error)) {
	o.jobs.Do(func() error {
		answer, err := work()
		if err == nil && answer != "" {
			o.sh.Tasks.Post(func() { o.sh.Toasts.Feedback(answer) })
		}
		return err
	})
}

func (o *openGame) screenshot() {
	o.job(func() (string, error) {
		path, err := o.running.Screenshot()
		return "Saved in the screenshots folder as " + filepath.Base(path), saves.Plain("the screenshot is not saved", err)
	})
}
