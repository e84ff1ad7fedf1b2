package solo

import (
	"fmt"
	"slices"

	"twoup/emu"
	"twoup/play"
	"twoup/ui/input"
	w "twoup/ui/widget"
)

// speedModes are the values of timeControls.speedMode.
var speedModes = []input.Function{"", input.ToggleFastForward, input.SlowMotion}

// timeControls are the player's pause, speed and rewind.
type timeControls struct {
	*openGame
	// paused is the player's own pause, which nothing else ends.
	paused bool
	// winding is Rewind or FastForward while the mouse has that switched on.
	winding input.Function
	// speedMode is one of speedModes, which stays on until it is switched off.
	speedMode input.Function
}

func (t *timeControls) press(hotkey input.Function) {
	switch hotkey {
	case input.Pause:
		t.paused = !t.paused
	case input.FrameAdvance:
		if t.paused {
			t.running.AdvanceFrame()
		}
		t.paused = true
	case input.FastForward:
		if t.paused { // a pad has no button to spare for it
			t.running.AdvanceFrame()
		}
	case input.ToggleFastForward, input.SlowMotion:
		t.toggleSpeed(hotkey)
	case input.Rewind:
		if !t.sh.Settings.Play.Rewind {
			t.sh.Toasts.Feedback("Rewind is turned off in the settings")
		}
	}
}

func (t *timeControls) toggleSpeed(mode input.Function) {
	if t.speedMode == mode {
		mode = ""
	}
	t.speedMode = mode
}

// speed is the speed that the player asks for, in percent of the console's.
func (t *timeControls) speed() int {
	switch settings := t.sh.Settings.Play; {
	case t.winds(input.FastForward) || t.speedMode == input.ToggleFastForward:
		return min(max(settings.FastForward, 2), play.MaxSpeed) * play.NormalSpeed
	case t.speedMode == input.SlowMotion:
		return min(max(settings.SlowMotion, play.MinSpeed), play.NormalSpeed)
	default:
		return play.NormalSpeed
	}
}

// speedRow is a pad's way to the speeds that keys switch on.
func (t *timeControls) speedRow() w.Widget {
	return w.Choice{
		Label: "Speed", Detail: "Until you close the game", Options: []string{"Normal", "Fast-forward", "Slow motion"},
		Selected: slices.Index(speedModes, t.speedMode), OnChange: func(i int) { t.speedMode = speedModes[i] },
	}
}

// winds reports whether Rewind or FastForward is held, or switched on.
func (t *timeControls) winds(way input.Function) bool {
	return t.winding == way || t.sh.Devices.Holds(way)
}

// toolbar is the mouse's hold on time. A light gun has no use for it, and would shoot it.
func (t *timeControls) toolbar(openMenu func(), plugged emu.Controllers) w.Widget {
	if plugged.Port1 != emu.DevicePad || plugged.Port2 != emu.DevicePad {
		return t.sh.Input.MenuButton(openMenu)
	}
	button := func(hotkey input.Function, icon w.Icon) w.Widget {
		b := w.Button{ID: string(hotkey), Icon: icon, OnPress: func() { t.click(hotkey) }}
		if t.winding == hotkey {
			b.Kind = w.Primary
		}
		return b
	}
	pause, onward := w.IconPause, w.IconFastForward
	if t.paused {
		pause, onward = w.IconPlay, w.IconStepForward
	}
	return t.sh.Input.MenuButton(openMenu, button(input.Rewind, w.IconRewind), button(input.Pause, pause), button(input.FastForward, onward))
}

// click is press for the mouse, which switches on what a key holds.
func (t *timeControls) click(hotkey input.Function) {
	held := hotkey == input.Rewind || hotkey == input.FastForward && !t.paused
	if held && t.winding != hotkey {
		t.winding = hotkey
	} else {
		t.winding = ""
	}
	t.press(hotkey)
}

// sign says how time runs, unless that is as usual.
func (o orders) sign() w.Widget {
	var icon w.Icon
	var label string
	switch {
	case o.rewinding:
		icon, label = w.IconRewind, "Rewind"
	case o.stopped:
		icon, label = w.IconPause, "Paused"
	case o.speed > play.NormalSpeed:
		icon, label = w.IconFastForward, fmt.Sprintf("%d×", o.speed/play.NormalSpeed)
	case o.speed < play.NormalSpeed:
		icon, label = w.IconClock, "Slow motion"
	default:
		return nil
	}
	sign := w.Float(w.Row(w.Gap, w.Glyph{Icon: icon, Color: w.Accent}, w.Text{Text: label, Style: w.Strong}))
	return w.Pad(12, 12, w.Align(w.End, w.Start, sign))
}
