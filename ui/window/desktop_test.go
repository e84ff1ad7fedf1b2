package window

import (
	"errors"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"twoup/ui/settings"
)

func TestTheFullscreenSettingFollowsTheSystem(t *testing.T) {
	var actual, requested, setting bool
	sync := fullscreenSync{get: func() bool { return actual }, set: func(on bool) { requested = on }}
	now := time.Now()
	step := func() {
		now = now.Add(fullscreenPoll)
		setting = sync.update(setting, now)
	}

	actual, requested = true, true // the green button
	if step(); !setting {
		t.Error("the setting did not follow the window")
	}
	setting = false // F11, which the window is slow to obey
	step()
	if step(); setting || requested {
		t.Errorf("after F11 the setting is %v, and the request %v", setting, requested)
	}
}

func TestTheWindowReturnsToItsMonitorAmongNamesakes(t *testing.T) {
	const generic = "Generic PnP Monitor"
	names := []string{generic, "Laptop", generic, generic}
	for at := range names {
		if got := findMonitor(names, settings.Window{Monitor: names[at], MonitorOrdinal: monitorOrdinal(names, at)}); got != at {
			t.Errorf("monitor %d is found as %d", at, got)
		}
	}
	if got := findMonitor(names[:2], settings.Window{Monitor: generic, MonitorOrdinal: 2}); got != 0 {
		t.Errorf("with its own unplugged, the window goes to %d", got)
	}
	if got := findMonitor(names, settings.Window{Monitor: "Gone"}); got != -1 {
		t.Errorf("an unknown monitor is found as %d", got)
	}
}

func TestAFailureOfThePadsIsNotBlamedOnTheDisplay(t *testing.T) {
	err := startError(fmt.Errorf("gamepad: InotifyInit1 failed: %w", syscall.EMFILE))
	if errors.Is(err, ErrNoDisplay) || !strings.Contains(err.Error(), "max_user_instances") {
		t.Error(err)
	}
	if err := startError(errors.New("glfw: no X server")); !errors.Is(err, ErrNoDisplay) {
		t.Error(err)
	}
}
