package input

import (
	"slices"
	"testing"
	"time"

	"twoup/emu"
	"twoup/ui/widget"
)

var (
	red   = Pad{ID: 0, Model: "red", Name: "Red", Standard: true}
	blue  = Pad{ID: 1, Model: "blue", Name: "Blue", Standard: true}
	cheap = Pad{ID: 2, Model: "cheap", Name: "Cheap"}
)

func newDevices() *Devices {
	config := DefaultConfig()
	return &Devices{Config: &config}
}

func keys(controls ...Control) *Snapshot { return &Snapshot{Focused: true, Keys: controls} }

func pads(states ...PadState) *Snapshot { return &Snapshot{Focused: true, Pads: states} }

func on(pad Pad, held ...Control) PadState { return PadState{pad, held} }

func buttonsOf(d *Devices, s *Snapshot) (buttons [emu.MaxSeats]emu.Buttons) {
	d.Update(s)
	for i, held := range d.Players() {
		buttons[i] = held.Buttons
	}
	return buttons
}

func TestEachPlayerHasKeysAndAPad(t *testing.T) {
	s := pads(on(red, "east"), on(blue, "left-stick-left"), on(cheap, "button-9", "axis-1-plus"))
	s.Keys = []Control{"arrowup", "m"}
	want := [emu.MaxSeats]emu.Buttons{emu.ButtonA | emu.ButtonUp, emu.ButtonLeft | emu.ButtonA, emu.ButtonStart | emu.ButtonDown}
	d := newDevices()
	if got := buttonsOf(d, s); got != want || d.PlayerCount() != 4 {
		t.Errorf("%d players hold %v, want %v", d.PlayerCount(), got, want)
	}
}

func TestTwoCopiesCanTakeOneSourceEach(t *testing.T) {
	s := pads(on(red, "east"))
	s.Keys = []Control{"z"}
	for source, want := range map[Source]emu.Buttons{KeyboardOnly: emu.ButtonB, PadOnly: emu.ButtonA} {
		d := newDevices()
		d.Config.Players[0].Source = source
		if got := buttonsOf(d, s)[0]; got != want {
			t.Errorf("with the source %s, player 1 holds %v", source, got)
		}
	}
}

func TestPadsKeepSeatAndBindingsWhenTheyComeBackUnderOtherIDs(t *testing.T) {
	d := newDevices()
	d.Update(pads(on(red, "start"), on(blue, "start")))
	d.Config.BindPad(blue, "a", "north")
	if changes := d.Update(pads()); !slices.Equal(changes, []Change{{red, Disconnected, 0}, {blue, Disconnected, 1}}) {
		t.Errorf("unplugging both gave %v", changes)
	}
	blueAgain, redAgain := blue, red
	blueAgain.ID, redAgain.ID = red.ID, blue.ID
	d.Update(pads(on(blueAgain)))
	want := [emu.MaxSeats]emu.Buttons{emu.ButtonX, emu.ButtonA}
	if got := buttonsOf(d, pads(on(blueAgain, "north"), on(redAgain, "north"))); got != want {
		t.Errorf("the players hold %v, want %v", got, want)
	}
}

func TestAChosenPadIsThatPlayersOnTheNextRun(t *testing.T) {
	d := newDevices()
	d.Update(pads(on(red, "start"), on(blue, "start")))
	d.Assign(d.Pads[1], 0)
	next := &Devices{Config: d.Config}
	if next.Update(pads(on(red), on(blue))); next.PadOf(0).Pad != blue || next.PadOf(1).Pad != red {
		t.Errorf("player 1 has %v", next.PadOf(0).Pad)
	}
}

func TestOnePressNeverDoesTwoThings(t *testing.T) {
	d := newDevices()
	d.Config.BindKey(0, "a", "p")
	d.Config.BindKey(0, "b", "m")
	d.Config.BindKey(0, QuickLoad, "shift+f5")
	if got := buttonsOf(d, keys("p", "m")); got != [emu.MaxSeats]emu.Buttons{emu.ButtonA | emu.ButtonB} || len(d.Hotkeys()) > 0 {
		t.Errorf("buttons %v, hotkeys %v", got, d.Hotkeys())
	}
	if d.Update(keys("shiftleft", "f5")); !slices.Equal(d.Hotkeys(), []Function{QuickLoad}) {
		t.Errorf("Shift+F5 gave %v", d.Hotkeys())
	}
	if got := buttonsOf(d, keys("altright", "enter")); got[0] != 0 || !slices.Equal(d.Hotkeys(), []Function{Fullscreen}) {
		t.Errorf("Alt+Enter gave %v and %v", got, d.Hotkeys())
	}
}

func TestTheMenuCannotBeLeftWithoutAKey(t *testing.T) {
	d := newDevices()
	d.Config.BindKey(0, Menu, "f2")
	d.Config.BindKey(0, Pause, "f2")
	if got := d.Config.KeyboardHotkeys().Of(Menu); got != "escape" {
		t.Errorf("the menu is on %q", got)
	}
}

func TestUnfocusedPadsPlayButWorkNoMenu(t *testing.T) {
	d, s := newDevices(), pads(on(red, "south", "guide"))
	s.Focused = false
	held := buttonsOf(d, s)[0]
	if events := new(Navigator).Events(d, s, 1, 0); held != emu.ButtonB || len(d.Hotkeys())+len(events) > 0 {
		t.Errorf("buttons %v, hotkeys %v, events %v", held, d.Hotkeys(), events)
	}
}

func TestIgnoredControlsCountAgainOnceReleased(t *testing.T) {
	d := newDevices()
	d.Update(keys("enter"))
	d.IgnoreHeld()
	stillHeld := buttonsOf(d, keys("enter", "x"))[0]
	d.Update(keys())
	if again := buttonsOf(d, keys("enter"))[0]; stillHeld != emu.ButtonA || again != emu.ButtonStart {
		t.Errorf("first %v, then %v", stillHeld, again)
	}
}

func TestBindingsAreNamedAsPrinted(t *testing.T) {
	d, azerty := newDevices(), keys()
	azerty.KeyCap = func(c Control) string { return map[Control]string{"z": "w", "digit1": "&"}[c] }
	d.Update(azerty)
	for binding, want := range map[Binding]string{
		"z": "W", "digit1": "1", "Control + R , f2": "Ctrl + R", "dpad-up": "D-pad up", "axis-1-minus": "Axis 1 −", "": "",
	} {
		if got := d.Label(binding); got != want {
			t.Errorf("%q is named %q, want %q", binding, got, want)
		}
	}
}

func TestHeldDirectionsRepeatAndOtherPressesDoNot(t *testing.T) {
	d, counts := newDevices(), map[widget.Action]int{}
	var navigator Navigator
	for now := time.Duration(0); now < time.Second; now += 20 * time.Millisecond {
		s := pads(on(cheap, "axis-1-plus", "button-1"))
		s.Keys = []Control{"controlleft", "tab"}
		d.Update(s)
		for _, event := range navigator.Events(d, s, 1, now) {
			counts[event.Action]++
		}
	}
	if len(counts) != 3 || counts[widget.Down] != 11 || counts[widget.Accept] != 1 || counts[widget.NextTab] != 1 {
		t.Errorf("a second gave %v", counts)
	}
}

func TestLatchKeepsTapsFiresAndGoesNeutral(t *testing.T) {
	var latch Latch
	set := func(held Held) { latch.Set([emu.MaxSeats]Held{held}, Pointer{}) }
	expect := func(what string, frames ...emu.Buttons) {
		for i, want := range frames {
			if got := latch.Input().Ports[0].Buttons(); got != want {
				t.Errorf("%s, frame %d: %v, want %v", what, i, got, want)
			}
		}
	}
	set(Held{Buttons: emu.ButtonB})
	set(Held{})
	expect("a tap between frames", emu.ButtonB, 0)
	set(Held{Buttons: emu.ButtonLeft | emu.ButtonRight, Autofire: emu.ButtonA})
	expect("autofire and opposites", emu.ButtonA, emu.ButtonA, 0, 0, emu.ButtonA)
	set(Held{Buttons: emu.ButtonUp})
	expect("a held button", slices.Repeat([]emu.Buttons{emu.ButtonUp}, staleFrames)...)
	expect("after the window fell silent", 0)
}
