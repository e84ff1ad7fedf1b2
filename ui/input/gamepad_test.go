package input

import (
	"slices"
	"testing"

	"twoup/emu"
)

const (
	dragonRiseLinux   = "03000000790000001100000010010000"
	dragonRiseWindows = "03000000790000001100000000000000"
	iBuffaloWindows   = "03000000830500006020000000000000"
	xbox360Linux      = "030000005e0400008e02000014010000"
)

// saturnMapping is what Ebitengine's database makes of a DragonRise pad's buttons.
var saturnMapping = buttonLayout{"west", "south", "east", "north", "right-shoulder", "right-trigger", "left-shoulder", "left-trigger", "select", "start"}

// hardware is a pad with ten buttons, as Poller would follow it.
type hardware struct {
	*gamepad
	mapping buttonLayout
}

func plug(config *Config, sdlID string, mapping buttonLayout, axes ...float64) hardware {
	pad := Pad{Model: sdlID + " USB Gamepad", Name: "USB Gamepad", Standard: mapping != nil, Generic: isGeneric(sdlID, "linux")}
	return hardware{newGamepad(pad, sdlID, config.layoutFor(sdlID, pad.Model), &padReading{buttons: make([]bool, 10), axes: axes}), mapping}
}

func (h hardware) press(buttons ...int) *Snapshot {
	reading := padReading{buttons: make([]bool, 10), axes: make([]float64, len(h.axes))}
	for _, button := range buttons {
		if reading.buttons[button] = true; h.mapping != nil {
			reading.standardButtons[slices.Index(StandardButtons[:], h.mapping[button])] = true
		}
	}
	h.update(&reading)
	return pads(h.PadState)
}

func (h hardware) move(axes ...float64) []Control {
	h.update(&padReading{buttons: make([]bool, 10), axes: axes})
	return h.Held
}

func TestSNESStylePadsPressWhatIsPrintedOnThem(t *testing.T) {
	dragonRise := []emu.Buttons{emu.ButtonX, emu.ButtonA, emu.ButtonB, emu.ButtonY, emu.ButtonL, emu.ButtonR, 0, 0, emu.ButtonSelect, emu.ButtonStart}
	iBuffalo := []emu.Buttons{emu.ButtonA, emu.ButtonB, emu.ButtonX, emu.ButtonY, emu.ButtonL, emu.ButtonR, emu.ButtonSelect, emu.ButtonStart}
	for sdlID, printed := range map[string][]emu.Buttons{dragonRiseLinux: dragonRise, dragonRiseWindows: dragonRise, iBuffaloWindows: iBuffalo} {
		for _, mapping := range []buttonLayout{saturnMapping, nil} {
			d := newDevices()
			pad := plug(d.Config, sdlID, mapping, 0, 0)
			for button, want := range printed {
				if got := buttonsOf(d, pad.press(button))[0]; got != want || len(d.Hotkeys()) > 0 {
					t.Errorf("%s, button %d: %v and %v, want %v", sdlID, button, got, d.Hotkeys(), want)
				}
			}
		}
	}
}

func TestACorrectedPadKeepsItsDirections(t *testing.T) {
	config := DefaultConfig()
	if got := plug(&config, dragonRiseLinux, nil, 0, 0, 0, 0, 0).move(0, 0, 0, -1, 1); !slices.Equal(got, []Control{"dpad-left", "dpad-down"}) {
		t.Errorf("without a mapping: %v", got)
	}
	mapped, up := plug(&config, dragonRiseLinux, saturnMapping), padReading{buttons: make([]bool, 10)}
	up.standardButtons[slices.Index(StandardButtons[:], "dpad-up")] = true
	if mapped.update(&up); !slices.Equal(mapped.Held, []Control{"dpad-up"}) {
		t.Errorf("with a mapping: %v", mapped.Held)
	}
}

func TestAPadThatWasRepairedByHandStaysRight(t *testing.T) {
	d := newDevices()
	d.Config.Pads = map[string]Bindings{dragonRiseLinux + " USB Gamepad": {"a": "south", "b": "east", "l": "right-shoulder", "r": "right-trigger", FastForward: ""}}
	pad := plug(d.Config, dragonRiseLinux, saturnMapping)
	if got := buttonsOf(d, pad.press(1, 5, 8))[0]; got != emu.ButtonA|emu.ButtonR|emu.ButtonSelect || len(d.Hotkeys()) > 0 {
		t.Errorf("A, R and Select gave %v and %v", got, d.Hotkeys())
	}
}

func TestNoButtonsOfAGenericPadSaveOrLoadAState(t *testing.T) {
	touchesStates := func(sdlID string, mapping buttonLayout) (touches bool) {
		d := newDevices()
		pad := plug(d.Config, sdlID, mapping)
		for combination := range 1 << 10 {
			var buttons []int
			for button := range 10 {
				if combination>>button&1 != 0 {
					buttons = append(buttons, button)
				}
			}
			d.Update(pad.press())
			d.Update(pad.press(buttons...))
			touches = touches || slices.ContainsFunc(d.Hotkeys(), func(f Function) bool { return f == QuickSave || f == QuickLoad || f == Undo })
		}
		return touches
	}
	for _, sdlID := range []string{dragonRiseLinux, iBuffaloWindows, "03000000790000000600000010010000", "nonsense"} {
		if touchesStates(sdlID, saturnMapping) || touchesStates(sdlID, nil) {
			t.Errorf("%s can save or load a state", sdlID)
		}
	}
	if !touchesStates(xbox360Linux, saturnMapping) {
		t.Error("an Xbox pad has lost its quick save")
	}
	const switchPro, xinput = "030000007e0500000920000000000000", "78696e70757401000000000000000000"
	if !isGeneric(switchPro, "windows") || isGeneric(switchPro, "linux") || isGeneric(xinput, "windows") {
		t.Error("on Windows an XInput pad is reliable, and a Switch pad is not")
	}
}

func TestAxesAreNotMisledByTheReadingBeforeTheFirstReport(t *testing.T) {
	type step struct {
		axes []float64
		want []Control
	}
	centred := slices.Repeat([]step{{axes: []float64{0, 0, 0}}}, centrePolls)
	for name, steps := range map[string][]step{
		"starts at top left": {
			{axes: []float64{-1, -1, -1}}, {axes: []float64{0, 0, 0}},
			{[]float64{-1, -1, -1}, []Control{"axis-0-minus", "axis-1-minus", "axis-2-minus"}},
		},
		"a trigger starts in the centre": {
			{axes: []float64{0, 0, 0}}, {axes: []float64{0, 0, -1}}, {axes: []float64{0, 0, 0}},
			{[]float64{0, 0, 1}, []Control{"axis-2-plus"}}, {axes: []float64{0, 0, -1}},
		},
		"a trigger is pulled first": {
			{axes: []float64{0, 0, -1}}, {[]float64{0, 0, 1}, []Control{"axis-2-plus"}}, {axes: []float64{0, 0, -1}},
		},
		"held while it is plugged in": slices.Concat(
			[]step{{axes: []float64{-1, 0, -1}}}, centred, []step{{[]float64{-1, 0, -1}, []Control{"axis-0-minus", "axis-2-minus"}}},
		),
	} {
		pad := plug(&Config{}, "unknown", nil, steps[0].axes...)
		for i, step := range steps {
			if got := pad.move(step.axes...); !slices.Equal(got, step.want) {
				t.Errorf("%s, step %d: %v, want %v", name, i, got, step.want)
			}
		}
	}
}

func TestSensorsAndTouchpadsAreNotPads(t *testing.T) {
	if isPad("DualSense Wireless Controller Motion Sensors", 0) || isPad("SynPS/2 Synaptics TouchPad", 7) || !isPad("Open Arcade Stick", 8) {
		t.Error("a device is mistaken")
	}
}

func TestAPadTakesASeatAtItsFirstPress(t *testing.T) {
	d := newDevices()
	if changes := d.Update(pads(on(red), on(blue), on(cheap))); len(changes) != 3 || changes[2].Kind != Connected || d.PadOf(0) != nil {
		t.Errorf("plugging in gave %v", changes)
	}
	changes := d.Update(pads(on(red), on(blue), on(cheap, "button-1")))
	if !slices.Equal(changes, []Change{{cheap, Joined, 0}}) || d.Players()[0].Buttons != emu.ButtonA || d.PlayerCount() != 2 {
		t.Errorf("the first press gave %v, and %d players who hold %v", changes, d.PlayerCount(), d.Players())
	}
}
