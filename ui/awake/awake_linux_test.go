package awake

import (
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"twoup/ui/uitest/bustest"
)

// screenSaver is a desktop's, on a bus of the test's own.
type screenSaver struct{ inhibitors chan dbus.Sender }

func (s screenSaver) Inhibit(sender dbus.Sender, _, _ string) (uint32, *dbus.Error) {
	s.inhibitors <- sender
	return 1, nil
}

func TestTheDesktopIsHeldAwakeUntilPlayEnds(t *testing.T) {
	const service = "org.freedesktop.ScreenSaver"
	bus, desktop := bustest.Start(t), screenSaver{make(chan dbus.Sender, 2)}
	if err := bus.Export(desktop, "/org/freedesktop/ScreenSaver", service); err != nil {
		t.Fatal(err)
	}
	if _, err := bus.RequestName(service, 0); err != nil {
		t.Fatal(err)
	}

	var keeper Keeper
	keeper.Set(true)
	keeper.Set(true)
	holder := <-desktop.inhibitors
	holds := func() (connected bool) {
		if err := bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, string(holder)).Store(&connected); err != nil {
			t.Fatal(err)
		}
		return connected
	}
	if !holds() {
		t.Error("the request was dropped at once")
	}
	keeper.Set(false)
	for start := time.Now(); holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("the request outlived the game")
		}
	}
	if len(desktop.inhibitors) > 0 {
		t.Error("the desktop was asked twice")
	}
}
