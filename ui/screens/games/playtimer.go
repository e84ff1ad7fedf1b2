package games

import (
	"time"

	"twoup/play"
	"twoup/play/library"
	"twoup/ui/shell"
)

// PlayTimer adds the time for which a screen plays games to their play time, and
// keeps them at the head of the recent list. It is used on the window's goroutine.
type PlayTimer struct {
	sh     *shell.Shell
	writes *shell.Queue
	// hasFailed keeps a full disk from being reported every minute. Only the queue uses it.
	hasFailed bool

	// game is the one that was running at lastTick, or nil.
	game     *play.Game
	lastTick time.Time
	unsaved  time.Duration
}

// NewPlayTimer returns a timer that must be closed with its screen.
func NewPlayTimer(sh *shell.Shell) *PlayTimer { return &PlayTimer{sh: sh, writes: sh.NewQueue()} }

// Tick is told on every update which game the screen has, and whether it is running.
func (t *PlayTimer) Tick(game *play.Game, running bool) {
	if !running {
		game = nil
	}
	// A longer gap between two updates means that the computer was asleep.
	const longestGap, saveInterval = 2 * time.Second, time.Minute
	now := time.Now()
	if t.game != nil {
		t.unsaved += min(now.Sub(t.lastTick), longestGap)
	}
	if game != t.game || t.unsaved >= saveInterval {
		t.save()
	}
	t.game, t.lastTick = game, now
}

// Close returns once all the time is saved.
func (t *PlayTimer) Close() {
	t.Tick(nil, false)
	t.writes.Wait()
}

func (t *PlayTimer) save() {
	game, played := t.game, t.unsaved
	if t.unsaved = 0; game == nil {
		return
	}
	t.writes.Do(func() error {
		err := library.AddPlayTime(t.sh.Store, game, played)
		if t.hasFailed {
			return nil
		}
		t.hasFailed = err != nil
		return err
	})
}
