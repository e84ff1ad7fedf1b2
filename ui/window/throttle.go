package window

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// idleAfter is how long nothing must happen before the window is idle.
	idleAfter = 500 * time.Millisecond
	// While idle, keys and the mouse wake the window at once. Pads and work in the
	// background cannot, so it also wakes now and then to look.
	idlePoll, idlePollWithPad = 125 * time.Millisecond, 33 * time.Millisecond
)

// throttle stops the loop from running sixty times a second for nothing.
type throttle struct {
	busyAt time.Time
	// poll is the time between wake-ups, or zero while the loop runs freely.
	poll       time.Duration
	stopTicker chan struct{}
}

func (t *throttle) update(busy, padConnected bool) {
	if busy || t.busyAt.IsZero() {
		t.busyAt = time.Now()
	}
	switch {
	case time.Since(t.busyAt) < idleAfter:
		t.setPoll(0)
	case padConnected:
		t.setPoll(idlePollWithPad)
	default:
		t.setPoll(idlePoll)
	}
}

//nolint:staticcheck // the suggested replacement only skips drawing, and leaves the loop running
func (t *throttle) setPoll(poll time.Duration) {
	if poll == t.poll {
		return
	}
	if t.poll != 0 {
		close(t.stopTicker)
	}
	if t.poll = poll; poll == 0 {
		ebiten.SetFPSMode(ebiten.FPSModeVsyncOn)
		return
	}
	ebiten.SetFPSMode(ebiten.FPSModeVsyncOffMinimum)
	stop := make(chan struct{})
	t.stopTicker = stop
	// The wake-up repeats, since Ebitengine can lose one that comes during a frame.
	go func() {
		for ticks := time.Tick(poll); ; {
			select {
			case <-ticks:
				ebiten.ScheduleFrame()
			case <-stop:
				return
			}
		}
	}()
}
