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

	game     *play.Game
	lastTick time.Time
	unsaved  time.Duration
}

// NewPlayTimer returns a timer that must be closed with its screen.
func NewPlayTimer(sh *shell.Shell) *PlayTimer { return &PlayTimer{sh: sh, writes: sh.NewQueue()} }

// Tick is given, on every update, the game that is running, or nil during a pause.
func (t *PlayTimer) Tick(running *play.Game) {
	// A longer gap between two updates means that the computer was asleep.
	const longestGap, saveInterval = 2 * time.Second, time.Minute
	now := time.Now()
	if t.game != nil {
		t.unsaved += min(now.Sub(t.lastTick), longestGap)
	}
	if running != t.game || t.unsaved >= saveInterval {
		t.save()
	}
	t.game, t.lastTick = running, now
}

// Close returns once all the time is saved.
func (t *PlayTimer) Close() {
	t.Tick(nil)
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
